"""A party as it is given, and each member's own course."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from ..harm.victim import Victim
from ..inputs import shown, text
from ..poison.systems import AnyPoison, analyse
from ..result import Result
from ..words import Summary

MOST_MEMBERS = 200

Member = Victim | Mapping[str, int]
"""A victim, or just the pools of one."""
Party = Mapping[str, Member] | Iterable[Member]
Hazard = AnyPoison | Result
"""A poison of any system, or its result."""


def members(party: Party) -> list[Victim]:
    """The victims of a list, or of a table by name."""
    given: Iterable[tuple[str, Member]] = ()
    if isinstance(party, Mapping):
        given = ((text("A member's name", name), each) for name, each in party.items())
    elif isinstance(party, Iterable) and not isinstance(party, str):
        given = (("", each) for each in party)
    named = list(islice(given, MOST_MEMBERS + 1))
    if not 1 <= len(named) <= MOST_MEMBERS or not all(
        isinstance(each, Victim | Mapping) for _, each in named
    ):
        raise ValueError(
            f"A party must be 1 to {MOST_MEMBERS} victims, in a list or by name, such as "
            f"{{'Knight': Victim({{'HP': 30}})}}, not {shown(party)}."
        )
    victims = []
    for place, (name, member) in enumerate(named, 1):
        try:
            victim = member if isinstance(member, Victim) else Victim(member)
        except ValueError as error:
            raise ValueError(f"{name or f'Victim {place}'}: {error}") from None
        victims.append(victim.but(name=name) if name else victim)
    return victims


def names(victims: Iterable[Victim]) -> list[str]:
    """What each is called."""
    return [each.name or f"Victim {place}" for place, each in enumerate(victims, 1)]


def as_read(victims: Sequence[Victim], hazards: Sequence[Hazard]) -> Summary:
    """Each member in words, with what the poison does to their points if there is just one."""
    types = damage_types(hazards[0]) if len(hazards) == 1 else []
    lines = []
    for name, victim in zip(names(victims), victims, strict=True):
        saves = f" Saves at {victim.save:+}." * bool(victim.save)
        saves += f" Has {'dis' * (victim.advantage < 0)}advantage." * bool(victim.advantage)
        lines.append((name, victim.but(name="").in_words(types) + saves))
    return Summary("The party, as it was read", tuple(lines))


def damage_types(hazard: Hazard) -> list[str]:
    """The types of harm that it deals."""
    if isinstance(hazard, Result):
        hazard.require_all_runs("against")
        return list(hazard.rewards)
    if not isinstance(hazard, AnyPoison):
        raise ValueError(
            f"Give a poison, such as load('my.toml'), or its course, not {shown(hazard)}."
        )
    return list(hazard.levels)


def course_in(hazard: Hazard, victim: Victim) -> Result:
    """The course in a victim. One whom its harm cannot reach still makes the rolls."""
    types = damage_types(hazard)
    if types and not victim.drained_by(types):
        # A poison refuses such a victim as a likely slip, so a pool that cannot kill stands in.
        stand_in = {"pools": {**victim.pools, "(unharmed)": 1}, "fatal": victim.fatal}
        victim = victim.but(**stand_in, drains={**victim.drains, types[0]: "(unharmed)"})
    if isinstance(hazard, Result):
        return hazard.against(victim)
    return analyse(hazard, victim=victim)
