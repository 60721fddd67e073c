"""A moment in the middle of a course, and how one is stated."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..harm.kinds import Pools
from ..harm.victim import Victim
from ..inputs import InputError, choice, nearest, plain, shown, typed, whole
from ..inputs.kinds import Kind
from ..words import counted
from .events import Event, between_commas, read_keyed
from .poison import MOST_ROLLS, Poison
from .state import IDLE, State

MOST_NEED = 10_000


@dataclass(frozen=True)
class Moment:
    """Where a course counts from. The wounds and the toughness by then are its victim's."""

    state: State
    rolls: int = 0
    """The turns that are over, with the events that were due by then."""
    done: frozenset[int] = frozenset()
    """The places, among the poison's events, of those that are known to have happened."""
    then: tuple[Event, ...] = ()
    """Further events, whose times count from this moment."""
    drained: frozenset[str] = frozenset()
    """Pools that have run out already, without killing."""
    empty: frozenset[str] = frozenset()
    """Those of them that are still at 0, which a victim's own wounds cannot say."""

    def __str__(self) -> str:
        state = self.state
        dice = zip(
            map(int, state.dice), ("to roll", "locked", "held", "scoring by itself"), strict=True
        )
        parts = [f"{state.need} more needed for the cure"]
        parts += [f"{counted(count, 'die', 'dice')} {kept}" for count, kept in dice if count]
        parts = [f"{state.outcome.replace('_', ' ')} for now"] if state.outcome else parts
        parts += [
            f"{pool} has run out{' and come back' * (pool not in self.empty)}"
            for pool in sorted(self.drained)
        ]
        return f"After turn {self.rolls}: " * bool(self.rolls) + f"{', '.join(parts)}."


def read_state(line: str) -> dict[str, Any]:
    """Read the arguments of `Course.now`: ``need=2, locked=1, wounds=7 CON``."""
    numbers = dict.fromkeys(("need", "live", "locked", "held", "auto", "rolls"), Kind())
    lists = dict.fromkeys(("wounds", "done"), Pools())
    try:
        found = read_keyed(line, {**numbers, **lists, "outcome": Kind()})
    except ValueError as error:
        raise ValueError(f"In the state, {error}") from None
    if "done" in found:
        found["done"] = [each.strip('"') for each in between_commas(found["done"])]
    return found | {key: typed(found[key]) for key in numbers if key in found}


def stated(poison: Poison, given: Mapping[str, Any], outcome: str | None = None) -> State:
    """The state that some of its parts describe. Those that are None follow from the rules."""
    need = whole("need", poison.t if given["need"] is None else given["need"], 0, MOST_NEED)
    if outcome or not need:
        return State.over(choice("outcome", outcome or "cured", IDLE))
    for name, rule in ("live", poison.exhaustion), ("held", poison.bang):
        if rule and given[name] is None:
            why = "Exhaustion takes dice away" if name == "live" else "a Bang frees its dice"
            raise InputError(name, f" must be given, as {why}.")
    limits = {
        "locked": (poison.continual * (poison.n - 1), "Continual locks dice"),
        "held": (poison.held, "a Bang holds dice"),
        "auto": (int(poison.bang == "over-soon"), "Over Soon has an automatic six"),
    }
    kept = []
    for name, (most, rule) in limits.items():
        if given[name] and not most:
            raise InputError(name, f" is {shown(given[name])}, but only {rule}.")
        kept.append(whole(name, 0 if given[name] is None else given[name], 0, most))
    locked, held, auto = kept
    most = poison.n - sum(kept)
    usual = poison.n - locked - poison.held if poison.bang == "over-soon" else most
    live = max(usual, 0) if given["live"] is None else whole("live", given["live"], 0)
    comes_back = poison.refill or any(event.dose for event in poison.events)
    least, most = 0 if poison.exhaustion else usual, most if comes_back else min(usual, most)
    if not least <= live <= most or held + auto > poison.held:
        raise ValueError(
            f"The dice do not add up: of {poison.n}, with {poison.held} fixed at the start, there "
            f"cannot be {live} live, {locked} locked, {held} held and {auto} automatic."
        )
    if not live and (poison.bang == "bigger" or not held + auto):
        raise InputError("live", " is 0, so the poison is out of dice.")
    return State(need, live, locked, held, auto)


def turns_over(poison: Poison, rolls: object) -> int:
    """A number of turns that leaves at least one before any deadline."""
    over = whole("rolls", rolls, 0, MOST_ROLLS)
    if poison.max_rolls and over >= poison.max_rolls:
        raise ValueError(f"The course is over: it stops after turn {poison.max_rolls:,}.")
    return over


def named(events: Sequence[Event], done: Any) -> frozenset[int]:
    """The places of the events that ``done`` gives, by name or by number from 1."""
    places = set()
    for word in done if isinstance(done, list | tuple | set | frozenset) else [done]:
        said = plain(str(word))
        found = [i for i, each in enumerate(events) if said in (plain(each.name), str(i + 1))]
        if len(found) != 1 or not said:
            hint = "" if found else nearest(word, [each.name for each in events])
            fault = f" must name one event, or give its number, not {shown(word)}.{hint}"
            raise InputError("done", fault)
        places.add(found[0])
    return frozenset(places)


def toughened(poison: Poison, victim: Victim | None, event: Event) -> Victim | None:
    """The victim after an event's ``toughness``. With no victim, a stand-in bears it."""
    if not event.toughness:
        return victim
    return (victim or Victim(dict.fromkeys(poison.levels or ["HP"], 1))).but(**event.toughness)


def wounded(poison: Poison, moment: Moment, wounds: Any) -> tuple[Poison, Moment]:
    """The poison and the moment, with these wounds in the pools that they list."""
    if wounds is None:
        return poison, moment
    if not (victim := poison.victim):
        raise InputError("wounds", " are given, but there is no victim.")
    each = Victim.declared()["wounds"]
    wounds = each.check("wounds", each.read("wounds", wounds) if type(wounds) is str else wounds)
    lost = {
        victim.pools.chosen("A kind of points in wounds", pool): wounds[pool] for pool in wounds
    }
    empty = {pool for pool in lost if lost[pool] >= victim.pools[pool]}
    if fatal := [pool for pool in victim.fatal if pool in empty]:
        raise ValueError(f"The course is over: {fatal[0]} has run out, so the victim is dead.")
    moment = replace(moment, drained=moment.drained | empty, empty=moment.empty - {*lost} | empty)
    lost |= {pool: victim.pools[pool] - 1 for pool in empty}
    return poison.but(victim={"wounds": lost}), moment


def known_past(events: Sequence[Event], turns: int, done: Container[int] = ()) -> list[Event]:
    """The events that surely happened in so many turns, in the order that they last did."""

    def last(event: Event) -> int:
        first = min(event.due.most, turns)
        return turns - (turns - first) % event.every if event.every else first

    past = [
        event
        for place, event in enumerate(events)
        if place in done or (event.odds == 1 and event.due.most <= turns)
    ]
    return sorted(past, key=last)
