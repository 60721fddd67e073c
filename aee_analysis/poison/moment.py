"""A moment in the middle of a course, as it is stated or as the faces that fell lead to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..dice import Dice
from ..harm.kinds import Pools
from ..harm.types import ByType
from ..harm.victim import Victim
from ..inputs import InputError, choice, nearest, plain, shown, typed, whole
from ..inputs.kinds import Kind
from ..words import counted
from .events import Event, between_commas, called, read_keyed
from .poison import MOST_ROLLS, Poison
from .state import IDLE, State, happened, ones_and_sixes, played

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
    drained: tuple[str, ...] = ()
    """Pools that have run out already, without killing."""

    def __str__(self) -> str:
        state = self.state
        dice = zip(
            map(int, state.dice), ("to roll", "locked", "held", "scoring by itself"), strict=True
        )
        parts = [f"{state.need} more needed for the cure"]
        parts += [f"{counted(count, 'die', 'dice')} {kept}" for count, kept in dice if count]
        parts = [f"{state.outcome.replace('_', ' ')} for now"] if state.outcome else parts
        parts += [f"{pool} has run out" for pool in self.drained]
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


def wounded(poison: Poison, wounds: Any) -> tuple[Poison, tuple[str, ...]]:
    """The poison with its victim so wounded, and the pools that have run out without killing."""
    if wounds is None:
        return poison, ()
    if not (victim := poison.victim):
        raise InputError("wounds", " are given, but there is no victim.")
    each = Victim.declared()["wounds"]
    wounds = each.check("wounds", each.read("wounds", wounds) if type(wounds) is str else wounds)
    lost = {victim.pools.chosen("A pool in wounds", pool): wounds[pool] for pool in wounds}
    drained = tuple(pool for pool in lost if lost[pool] >= victim.pools[pool])
    if fatal := [pool for pool in drained if pool in victim.fatal]:
        raise ValueError(f"The course is over: {fatal[0]} has run out, so the victim is dead.")
    lost |= {pool: victim.pools[pool] - 1 for pool in drained}
    return poison.but(victim={"wounds": lost}), drained


class Replay:
    """Follows a course through the faces that fell, and the events that were sure to happen."""

    def __init__(
        self, poison: Poison, moment: Moment | None, victim: Victim | None, keeps_wounds: bool
    ) -> None:
        """``victim`` has the toughness that is in force at the moment."""
        self.poison, self.victim = poison, victim
        self.moment = moment or Moment(State.start(poison))
        self.state, self.turn = self.moment.state, self.moment.rolls
        self.drained = set(self.moment.drained)
        before = poison.victim.wounds if poison.victim else ByType[int]()
        self.wounds = {pool: before.get(pool, 0) for pool in poison.harmed if keeps_wounds}
        if self.moment.then:
            raise ValueError("The events in then count from one moment. Add them after the faces.")
        if not moment:
            self._events()

    def roll(self, faces: Any, name: str) -> None:
        """One roll, after any idle turns that come before it, and the rest of its turn."""
        while self.state.outcome:
            self._rest()
        poison = self.poison.but(victim=self.victim)
        rolled = played(poison, self.state, *ones_and_sixes(poison, self.state, faces, name))
        for pool, lost in self.wounds.items():
            harm = (poison.taken.amount(damage, rolled.k) for damage in poison.harmed[pool])
            lost += sum(map(_known, harm)) - rolled.spare * poison.healing(pool)
            self.wounds[pool] = max(lost, 0)
        self.drained.update(wounded(self.poison, self.wounds or None)[1])
        self.state = rolled.state
        if self.state.outcome == "failed":
            raise ValueError(f"The course is over: it failed on {name.lower()}.")
        self._rest()

    def result(self, wounds: Any) -> tuple[Poison, Moment]:
        """The poison, with the wounds given or else those followed, and the moment."""
        poison, drained = wounded(self.poison, (self.wounds or None) if wounds is None else wounds)
        drained = tuple(sorted(self.drained.union(drained)))
        return poison, Moment(self.state, self.turn, self.moment.done, drained=drained)

    def _rest(self) -> None:
        doses = (event for event in self.poison.events if event.dose and event.odds)
        if self.state.outcome and not any(event.due.most > self.turn for event in doses):
            ending = self.poison.ending(self.state.outcome)
            raise ValueError(f"The course is over by turn {self.turn + 1}: {ending}.")
        self.turn = turns_over(self.poison, self.turn + 1)
        self._lessen(self.victim.recovery if self.victim else {})
        self._events()

    def _lessen(self, points: Mapping[str, int]) -> None:
        self.wounds = {k: max(lost - points.get(k, 0), 0) for k, lost in self.wounds.items()}

    def _is_due(self, event: Event, is_done: bool) -> bool:
        """Whether it is due now, or may be. A rolled time is taken to be as late as it can be."""
        since = self.turn - event.due.most
        if not event.every:
            return since == 0 and not is_done
        if event.due.count:
            return since >= 0 or is_done
        return since >= 0 and since % event.every == 0

    def _events(self) -> None:
        for place, event in enumerate(self.poison.events):
            matters = self.wounds or event.toughness or event.dose or event.sixes or event.cure
            if not (matters and event.odds and self._is_due(event, place in self.moment.done)):
                continue
            if event.odds < 1 or event.due.count:
                raise ValueError(
                    f"{called(place + 1, event.name)} was due by turn {self.turn}, and the faces "
                    "do not say whether it happened, or when. Give the state to now."
                )
            self.victim = toughened(self.poison, self.victim, event)
            self._lessen({pool: _known(event.healing(pool)) for pool in self.wounds})
            self.state = happened(self.poison, self.state, event)


def _known(amount: Dice) -> int:
    if amount.least != amount.most:
        raise InputError("wounds", f" must be given, as the faces do not say what {amount} rolled.")
    return amount.least
