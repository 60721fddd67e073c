"""One poison against a whole party."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import TYPE_CHECKING

from ..harm.victim import Victim
from ..inputs import shown, text
from .course import Course
from .poison import Poison
from .pools import OUTCOMES

if TYPE_CHECKING:
    import pandas as pd

MOST_MEMBERS = 200

Member = Victim | Mapping[str, int]
"""A victim, or just the pools of one."""


def against(poison: Poison, victims: Mapping[str, Member] | Iterable[Member]) -> pd.DataFrame:
    """A row for each member, who takes the place of the poison's own victim and rolls alone.

    The columns are the chance of death, of each other outcome that can happen and that each pool
    which does not kill runs out, and then the mean rolls and the mean harm of each type.

    >>> bite = Poison(4, 4, harm={"BODY": [0, 1, 3, 8, 12]})
    >>> against(bite, {"Knight": {"BODY": 20}, "Mage": {"BODY": 12}})["dead"].round(3).to_dict()
    {'Knight': 0.012, 'Mage': 0.102}
    """
    import pandas as pd

    if not isinstance(poison, Poison):
        raise ValueError(f"against takes a Poison, such as load('my.toml'), not {shown(poison)}.")
    names, courses = [], []
    for place, (name, member) in enumerate(_members(victims), 1):
        names.append(name or getattr(member, "name", "") or f"Victim {place}")
        try:
            victim = member if isinstance(member, Victim) else Victim(member)
            courses.append(Course(poison.but(victim=victim)))
        except ValueError as error:
            raise ValueError(f"{names[-1]}: {error}") from None

    columns = {"dead": [course.chances["dead"] for course in courses]}
    for outcome in OUTCOMES:
        if any(chances := [course.chances[outcome] for course in courses]):
            columns[outcome] = chances
    spelling: dict[str, str] = {}
    for pool in chain(poison.levels, *(course.poison.harmed for course in courses)):
        spelling.setdefault(pool.casefold(), pool)
    for pool in spelling.values():
        if any(_survives_losing(course.poison.victim, pool) for course in courses):
            columns[f"{pool} runs out"] = [course.drained.get(pool, 0.0) for course in courses]
    columns["mean rolls"] = [course.rolls.mean for course in courses]
    for damage in poison.levels:
        columns[f"mean {damage} harm"] = [course.harm[damage].mean for course in courses]
    return pd.DataFrame(columns, pd.Index(names, name="victim"))


def _members(victims: Mapping[str, Member] | Iterable[Member]) -> list[tuple[str, Member]]:
    members: Iterable[tuple[str, Member]] = ()
    if isinstance(victims, Mapping):
        members = ((text("A member's name", name), each) for name, each in victims.items())
    elif isinstance(victims, Iterable) and not isinstance(victims, str):
        members = (("", each) for each in victims)
    party = list(islice(members, MOST_MEMBERS + 1))
    if not 1 <= len(party) <= MOST_MEMBERS or not all(
        isinstance(each, Victim | Mapping) for _, each in party
    ):
        raise ValueError(
            f"victims must be 1 to {MOST_MEMBERS} victims, in a list or by name, such as "
            f"{{'Knight': Victim({{'HP': 30}})}}, not {shown(victims)}."
        )
    return party


def _survives_losing(victim: Victim | None, pool: str) -> bool:
    if victim is None or pool not in victim.pools:
        return False
    return pool.casefold() not in map(str.casefold, victim.fatal)
