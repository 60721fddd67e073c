"""A course with events as a table of moves: each is a roll, or idling, and the events after it.

A phase is a `Date`, the dice (or how the poison went idle), and perhaps the need. The need is the
ladder's level where it can be. But a level that is used up ends the run, so while a dose may still
come the phase holds the need, and the level stays at T. So it does after a reset that an event
has followed, as a restart leads to T alone.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..dice import Dice
from ..markov import Gauge, Ladder, Moves, Reward, TooLargeError, limits
from ..markov.arrays import Array, Floats, Ints, groups, joined, offsets, ranges
from ..markov.model.moves import UNBOUNDED
from .events import Event
from .poison import Poison
from .pools import moves_of, moves_under
from .roll import Rules
from .state import ACTIVE, IDLE, State, dosed, happened
from .timetable import ADVICE, Branch, Date, Timetable

_LEVEL = 1 << 30
"""Stands in for a need that the level holds, so that what a turn does to it can be read off."""


def plain_ladder(poison: Poison, start: State, timetable: Timetable) -> Ladder:
    """The ladder of a course that no event is left to change: a move is a roll."""
    rules = Rules.of(poison, timetable.first.victim)
    if start == State.start(poison):
        return Ladder(moves_of(rules), poison.t, timetable.deadline)
    pools, (moves,) = moves_under(rules, (rules.faces,), (), (tuple(map(int, start.dice)),))
    phase = np.equal(np.array(pools).T, start.dice).all(1).argmax()
    return Ladder(moves, poison.t, timetable.deadline).starting(phase, start.need)


class _Rolls(NamedTuple):
    """The moves of a roll under each toughness, end to end. An idle poison has one move."""

    source: Ints
    target: Ints
    chance: Floats
    k: Ints
    spare: Ints
    shift: Ints
    reach: Ints
    restart: Array


class _Rows(NamedTuple):
    """Moves, each made of one of the `_Rolls` and one of the branches."""

    source: Ints
    target: Ints
    shift: Ints
    reach: Ints
    restart: Array
    roll: Ints
    branch: Ints
    goes_on: Array
    """Whether the course lasts until the branch's events."""
    over_at: Ints
    """The level at or below which the roll itself ends the course."""


class Turns:
    """The ladder, and for each move the toughness of its roll and the healing around it."""

    def __init__(self, poison: Poison, start: State, timetable: Timetable) -> None:
        self._poison, self._timetable = poison, timetable
        self.victims = list(dict.fromkeys(date.victim for date in timetable.branches))
        """The victim under each toughness."""
        self._tabulate_rolls(start)
        self._phases: list[tuple[Date, int, int]] = [(timetable.first, 0, 0)]
        self._numbers: dict[Date, dict[int, int]] = defaultdict(dict)
        self._waiting: dict[Date, list[int]] = defaultdict(list)
        self._branches: list[Branch] = []
        self._scales: list[int] = []
        self._openings = timetable.branches[timetable.first]
        self._starts = [self._opened(start, branch) for branch in self._openings]
        later = self._follow()

        # Phase 0 is the events of turn 0 and the whole of turn 1, so that a move is always a turn.
        first = offsets(later.source, len(self._phases))
        self._counts = np.diff(first)[self._starts]
        self._copied = ranges(first[self._starts], self._counts)
        rows = _Rows(*(np.concatenate([each[self._copied], each]) for each in later))
        rows.source[: len(self._copied)] = 0
        opening = np.arange(len(self._starts)).repeat(self._counts)
        self._opening = np.pad(opening, (0, len(later.source)), constant_values=len(self._starts))
        self._rows, rolls = rows, self._rolls

        self.toughness = rolls.source[rows.roll] // len(self._places.need)
        """Each move's place in `victims`."""
        marks = {"k": rolls.k[rows.roll], "spare": rolls.spare[rows.roll], "_over_at": rows.over_at}
        if (is_idle := marks["k"] > poison.n).any():
            marks["rolls"] = np.where(is_idle, 0, 1)
        shares = np.array([float(branch.chance) for branch in self._branches])[rows.branch]
        shares *= np.array([*(float(each.chance) for each in self._openings), 1])[self._opening]
        moves = Moves(
            size=len(self._phases),
            outcomes=Poison.outcomes,
            source=rows.source,
            target=rows.target,
            chance=rolls.chance[rows.roll] * shares,
            weights=self._weights,
            marks=marks,
            shift=rows.shift,
            reach=rows.reach,
            restart=rows.restart,
            label=self._label,
            advice=ADVICE,
        )
        self.ladder = Ladder(moves, poison.t, timetable.deadline)

    def tended(self, gauge: Gauge) -> Gauge:
        """A pool's gauge, with what the events heal.

        After a roll that goes with the recovery. Before the first it is relief, up to the wounds
        that there are.
        """
        after = [*(_healing(each.events, gauge.name) for each in self._branches), Dice()]
        before = [*(_healing(each.events, gauge.name) for each in self._openings), Dice()]
        branch = np.where(self._rows.goes_on, self._rows.branch, len(self._branches))
        relief = _plus(gauge.relief, self._opening, before, gauge.start)
        return replace(gauge, relief=relief, decay=_plus(gauge.decay, branch, after, gauge.size))

    def _tabulate_rolls(self, start: State) -> None:
        """The *places* are the pools of dice, and then the ways to be idle."""
        poison, also = self._poison, [] if start.outcome else [start]
        if self._timetable.may_dose(self._timetable.first):
            lockable = range(poison.n if poison.continual else 1)
            also += [dosed(poison, State(0, 0, locked)) for locked in lockable]
        faces = [Rules.of(poison, victim).faces for victim in self.victims]
        kinds, others = tuple(dict.fromkeys(faces)), (tuple(map(int, each.dice)) for each in also)
        pools, tables = moves_under(Rules.of(poison), kinds, (), tuple(others))
        self._tables = [tables[kinds.index(each)] for each in faces]
        idle = np.array([State.over(outcome) for outcome in IDLE]).T
        active = 0 * pools.live, *pools, np.full_like(pools.live, ACTIVE)
        self._places = State(*joined([active, list(idle)]))
        self._pools, count = len(pools.live), len(self._places.need)
        self._place_of = np.zeros((poison.n + 1, poison.n + 1, poison.held + 1, 2), np.int32)
        self._place_of[pools] = np.arange(self._pools)
        none, ended, parts = idle[0], idle[-1], []
        for number, each in enumerate(self._tables):
            rolled = each.source + number * count, each.target, each.chance, each.marks["k"]
            idling = self._pools + ended + number * count, ~ended, none + 1.0, none + poison.n + 1
            parts += [(*rolled, each.marks["spare"], each.shift, each.reach, each.restart)]
            parts += [(*idling, none, none, none, none > 0)]
        self._rolls = _Rolls(*joined(parts))
        self._first_roll = offsets(self._rolls.source, count * len(self._tables))

    def _opened(self, state: State, branch: Branch) -> int:
        for event in branch.events:
            state = happened(self._poison, state, event)
        return int(self._numbered(branch.next, State(*np.array([state]).T))[0])

    def _numbered(self, date: Date, state: State) -> Ints:
        """The phase of each of these states. Those that are new wait for their moves."""
        is_active, count = state.ended == ACTIVE, len(self._places.need)
        place = np.where(is_active, self._place_of[state.dice], self._pools + state.ended)
        keys, each = np.unique(state.need * is_active * count + place, return_inverse=True)
        numbers = self._numbers[date]
        for key in keys.tolist():
            if key not in numbers:
                numbers[key] = len(self._phases)
                self._waiting[date].append(len(self._phases))
                self._phases.append((date, key // count, key % count))
        return np.array([numbers[key] for key in keys.tolist()], np.intp)[each]

    def _follow(self) -> _Rows:
        found, size = [], 0
        while self._waiting:
            date = next(iter(self._waiting))
            phases, branches = np.array(self._waiting.pop(date)), self._timetable.branches[date]
            need, place = np.array([self._phases[each][1:] for each in phases]).T
            source = self.victims.index(date.victim) * len(self._places.need) + place
            count = np.diff(self._first_roll)[source]
            if (size := size + int(count.sum()) * len(branches)) > limits.MOVES:
                raise TooLargeError("moves", limits.MOVES, ADVICE)
            roll = ranges(self._first_roll[source], count)
            found += self._turn(date, phases.repeat(count), need.repeat(count), roll)
        columns = joined(found)
        order = columns[0].argsort(kind="stable")
        return _Rows(*(each[order] for each in columns))

    def _turn(self, date: Date, source: Ints, need: Ints, roll: Ints) -> list[_Rows]:
        """The moves that these rolls begin. A need of 0 is one that the level holds."""
        poison, timetable = self._poison, self._timetable
        rolls = _Rolls._make(each[roll] for each in self._rolls)
        in_level, ends = need == 0, rolls.target < 0
        need = np.where(in_level, _LEVEL, need)
        rolled = (
            State(*(each[np.maximum(rolls.target, 0)] for each in self._places))
            ._replace(need=need + rolls.shift, ended=np.where(ends, ~rolls.target, ACTIVE))
            .unless(rolls.restart, State.start(poison))
            .unless(need <= rolls.reach, State.over("cured"))
        )
        can_idle = (rolled.ended < len(IDLE)) & timetable.may_dose(date)
        goes_on = (rolled.ended == ACTIVE) | can_idle
        over_at = np.where(goes_on, rolls.reach * in_level, UNBOUNDED)
        follows, restarts = in_level & ~ends & ~rolls.restart, in_level & rolls.restart
        branches, found = timetable.branches[date], []
        scale = math.lcm(*(branch.chance.denominator for branch in branches))
        for branch in branches:
            state, reach = rolled, rolls.reach * in_level
            for event in branch.events:
                state = happened(poison, state, event)
                falls = follows & (state.ended == ACTIVE)
                reach = np.maximum(reach, (_LEVEL - state.need) * falls)
            state = rolled.unless(goes_on, state)
            holds = timetable.may_dose(branch.next)
            lasts = goes_on & ((state.ended == ACTIVE) | holds)
            stays = holds | (restarts & (state.need != poison.t))
            shift = np.where(follows, state.need - _LEVEL, state.need - poison.t) * (lasts & ~stays)
            after, target = state._replace(need=state.need * stays), ~state.ended
            target[lasts] = self._numbered(branch.next, State(*(each[lasts] for each in after)))
            number = np.full(len(roll), len(self._branches))
            reach, restart = np.maximum(reach, -shift), restarts & lasts
            made = source, target, shift, reach, restart
            found.append(_Rows(*made, roll, number, goes_on, over_at))
            self._branches.append(branch)
            self._scales.append(int(branch.chance * scale))
        return found

    def _weights(self) -> Array:
        idling = np.ones(len(IDLE), object)
        rolls = np.concatenate([part for t in self._tables for part in (t.exact_weights, idling)])
        weights = rolls[self._rows.roll] * np.array(self._scales, object)[self._rows.branch]
        opening = weights[: len(self._copied)]
        totals = np.add.reduceat(opening, self._counts.cumsum() - self._counts)
        shares = [each.chance / total for each, total in zip(self._openings, totals, strict=True)]
        scale = math.lcm(*(share.denominator for share in shares))
        opening *= np.array([int(share * scale) for share in shares], object).repeat(self._counts)
        return np.asarray(weights)

    def _label(self, phase: int, level: int | None) -> str:
        if not phase:
            return "the start"
        date, need, place = self._phases[phase]
        if place >= self._pools:
            dice = f"{IDLE[place - self._pools].replace('_', ' ')} for now"
        else:
            dice = self._tables[0].label(place, need or level).replace("no cure", "need too high")
        return ", ".join(filter(None, [dice, self._dates[date]]))

    @cached_property
    def _dates(self) -> dict[Date, str]:
        """Each date's turn, and a number where dates would otherwise read the same."""
        alike: dict[str, list[Date]] = defaultdict(list)
        for date in self._numbers:
            alike["" if date.turn is None else f"turn {date.turn}"].append(date)
        return {
            date: f"{turn} (case {case})".strip() if len(dates) > 1 else turn
            for turn, dates in alike.items()
            for case, date in enumerate(dates, 1)
        }


def _healing(events: Sequence[Event], pool: str) -> Dice:
    return sum((event.healing(pool) for event in events if event.heal), Dice())


def _plus(reward: Reward, kind: Ints, amounts: Sequence[Dice], most: int) -> Reward:
    """A reward of fixed amounts, with more for each kind of move: dice, held to ``most``."""
    if not (most and any(amounts)):
        return reward
    sample, term = groups(reward.kind, kind)
    ways: list[Counter[int]] = [Counter() for _ in sample]
    for each, move in zip(ways, sample, strict=True):
        (fixed,) = reward.ways[reward.kind[move]]
        for amount, way in amounts[kind[move]].ways.items():
            each[fixed + min(amount, most)] += way
    return Reward.rolled(term, ways)
