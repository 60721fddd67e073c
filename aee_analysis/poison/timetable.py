"""When events fall due and whether they happen: a small chain of its own, which no die affects."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from ..harm.victim import Victim
from ..markov import TooLargeError
from .events import Event, called
from .moment import Moment, known_past, toughened
from .poison import Poison

MOST_DATES = 2_000
MOST_BRANCHES = 20_000
ADVICE = "Use fewer events, or earlier ones, or lower N or T, or stop after fewer rolls."
_PAST, _PENDING = 0, -1


class Date(NamedTuple):
    """All that the events have settled, as a turn begins."""

    turn: int | None
    """Its number, while that matters."""
    waits: tuple[int, ...]
    """For each event: the turns until it is due again, or else past, or pending its first time."""
    victim: Victim | None
    """With the toughness in force."""


class Branch(NamedTuple):
    """One way that the events after a turn can go."""

    chance: Fraction
    events: tuple[Event, ...]
    next: Date


class Timetable:
    """Turns count from the moment. Turn 0 has only events, and the deadline's turn has none."""

    def __init__(self, poison: Poison, moment: Moment | None) -> None:
        self._poison, victim = poison, poison.victim
        self.deadline = poison.max_rolls and poison.max_rolls - (moment.rolls if moment else 0)
        timed = [(event, event.due.ways) for event in poison.events]
        if moment:
            timed = [(event, _to_come(i, event, moment)) for i, event in enumerate(poison.events)]
            timed += [(event, event.due.ways) for event in moment.then]
            for event in known_past(poison.events, moment.rolls, moment.done):
                victim = toughened(poison, victim, event)
        self._timed = [(event, ways) for event, ways in timed if event.odds and ways]
        self.first = self._date(0, (_PENDING,) * len(self._timed), victim)
        self.branches: dict[Date, list[Branch]] = {}
        dates, count = [self.first], 0
        for date in dates:
            if date not in self.branches:
                self.branches[date] = self._branches(date, MOST_BRANCHES - count)
                count += len(self.branches[date])
                dates += [branch.next for branch in self.branches[date]]
            if len(self.branches) > MOST_DATES:
                raise TooLargeError("states of the events", MOST_DATES, ADVICE)

    @property
    def is_empty(self) -> bool:
        """Whether nothing can happen any more."""
        return not any(self.first.waits)

    def may_dose(self, date: Date) -> bool:
        """Whether a dose can come after this date's turn, or a later one."""
        return any(wait and event.dose for (event, _), wait in self._each(date.waits))

    def _each(self, waits: tuple[int, ...]) -> Iterator[tuple[tuple[Event, dict[int, int]], int]]:
        return zip(self._timed, waits, strict=True)

    def _date(self, turn: int | None, waits: tuple[int, ...], victim: Victim | None) -> Date:
        """Forget what can no longer happen, and the turn once nothing depends on it."""
        if turn is None:
            return Date(None, waits, victim)
        kept, needs_turn = [], False
        for (event, ways), wait in self._each(waits):
            times = [each for each in ways if each >= turn] if wait < 0 else [turn + wait - 1]
            comes = wait and times and not (self.deadline and min(times) >= self.deadline)
            kept.append(wait if comes else _PAST)
            # A cure must not come after the last turn. Nothing else would show there.
            can_cure = self.deadline and (event.cure or event.sixes > 0)
            needs_turn |= bool(comes and (wait == _PENDING or can_cure))
        return Date(turn if needs_turn else None, tuple(kept), victim)

    def _branches(self, date: Date, most: int) -> list[Branch]:
        found: Mapping[tuple[tuple[Event, ...], tuple[int, ...]], Fraction] = {
            ((), ()): Fraction(1)
        }
        for (event, ways), wait in self._each(date.waits):
            due = Fraction(wait == 1)
            if wait == _PENDING:  # the hazard: its time is now, given that it was not earlier
                now = date.turn or 0
                due = Fraction(ways.get(now, 0), sum(ways[each] for each in ways if each >= now))
            again = event.every or _PAST
            ways_on = (
                (due * event.odds, (event,), again),
                (due * (1 - event.odds), (), again),
                (1 - due, (), wait - (wait > 0)),
            )
            before, found = found, defaultdict(Fraction)
            for (events, waits), chance in before.items():
                for share, more, left in (each for each in ways_on if each[0]):
                    found[events + more, (*waits, left)] += chance * share
            if len(found) > most:
                raise TooLargeError("ways for the events to go", MOST_BRANCHES, ADVICE)
        branches = []
        for (events, waits), chance in found.items():
            victim = date.victim
            for event in events:
                victim = toughened(self._poison, victim, event)
            turn = None if date.turn is None else date.turn + 1
            branches.append(Branch(chance, events, self._date(turn, waits, victim)))
        return branches


def _to_come(place: int, event: Event, moment: Moment) -> dict[int, int]:
    """The ways for each number of turns until an event is next due."""
    now, ways = moment.rolls, event.due.ways
    later = {turn - now: ways[turn] for turn in ways if turn > now}
    if later and place not in moment.done:
        return later
    again: Counter[int] = Counter()
    if every := event.every:
        for turn in (turn for turn in ways if turn <= now):
            again[every - (now - turn) % every] += ways[turn]
        if not again:
            raise ValueError(f"{called(place + 1, event.name)} cannot have begun by turn {now}.")
    return again
