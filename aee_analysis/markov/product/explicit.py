"""A chain with gauges written out as one table of moves, for fractions and small cases."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from .. import limits
from ..arrays import Array, Ints, Register, groups, joined, offsets, ranges
from ..model.gauge import Gauge
from ..model.ladder import Ladder
from ..model.moves import Moves
from ..model.reward import Reward

if TYPE_CHECKING:
    from ..exact.totals import ExactTotal


def _draws(gauges: Sequence[Gauge]) -> list[Reward]:
    return [reward for gauge in gauges for reward in gauge.draws]


def falls(gauges: Sequence[Gauge]) -> float:
    """The rows that the table has for each combination of loads."""
    ways = (
        np.array([len(each) for each in draw.ways], float)[draw.kind] for draw in _draws(gauges)
    )
    return float(np.sum(math.prod(ways)))


class Explicit:
    """Each phase is repeated for each combination of loads, and each move for each draw."""

    def __init__(self, ladder: Ladder, gauges: Sequence[Gauge]) -> None:
        base, draws = ladder.moves, _draws(gauges)
        if falls(gauges) > limits.MOVES / 10:
            raise limits.TooLargeError("ways for one step to fall", limits.MOVES / 10, base.advice)
        sample, term = groups(*(draw.kind for draw in draws))
        owner, amounts, weight, total = _falls(draws, sample)
        drawn = dict(zip(draws, amounts.T, strict=True))
        first = offsets(owner, len(sample))
        count = np.diff(first)[term]
        move, fall = np.arange(len(term)).repeat(count), ranges(first[term], count)
        loads, after = _follow(gauges, drawn, base, limits.MOVES // len(move))
        self.origin = origin = np.tile(move, len(loads))
        """The move of the chain alone that each move is made from."""
        self._drawn, self._fall = drawn, np.tile(fall, len(loads))
        self._loads = dict(zip(gauges, loads.T, strict=True))
        after, target = after[:, fall].ravel(), base.target[origin]
        left = after >= 0

        def label(phase: int, level: int | None) -> str:
            parts = zip(gauges, loads[phase // base.size], strict=True)
            lost = (f"{load} {gauge.name} lost" for gauge, load in parts)
            return ", ".join([base.label(phase % base.size, level), *lost])

        moves = replace(
            base,
            size=len(loads) * base.size,
            source=np.add.outer(np.arange(len(loads)) * base.size, base.source[move]).ravel(),
            target=np.where(left, np.where(target < 0, target, after * base.size + target), after),
            chance=np.tile(base.chance[move] * (weight / total).astype(float)[fall], len(loads)),
            weights=lambda: np.tile(base.exact_weights[move] * weight[fall], len(loads)),
            marks={},
            dice={},
            shift=base.shift[origin],
            reach=base.reach[origin] * left,
            restart=base.restart[origin] & left,
            label=label,
            base=base,
        )
        self.ladder = replace(ladder, moves=moves)

    def loads(self, gauge: Gauge) -> tuple[Ints, Ints]:
        """A gauge's load before and after each move."""
        before = self._loads[gauge].repeat(len(self.origin) // len(self._loads[gauge]))
        return before, gauge.after(before, {d: self._drawn[d][self._fall] for d in gauge.draws})

    def lifted(self, reward: Reward) -> Reward:
        """A reward of the chain alone, on this table. A gain has been drawn as part of the move."""
        if reward in self._drawn:
            amounts = sorted(set().union(*reward.ways))
            kind = np.searchsorted(amounts, self._drawn[reward])[self._fall]
            return Reward(kind, [{amount: 1} for amount in amounts])
        return replace(reward, kind=reward.kind[self.origin])


class ExactProduct:
    """The written-out table in fractions, asked about the moves of the chain alone."""

    def __init__(self, explicit: Explicit) -> None:
        from ..exact.totals import ExactSolution

        self.ladder = explicit.ladder
        self._explicit, self._solution = explicit, ExactSolution(explicit.ladder)

    @property
    def chances(self) -> dict[str, Fraction]:
        """The chance of each outcome."""
        return self._solution.chances

    def counts(self, kind: Ints, kinds: int) -> list[Fraction | float]:
        """The mean number of moves of each kind."""
        return self._solution.counts(kind[self._explicit.origin], kinds)

    def total(self, reward: Reward) -> "ExactTotal":
        """The total of a reward."""
        return self._solution.total(self._explicit.lifted(reward))


def _falls(draws: Sequence[Reward], sample: Ints) -> tuple[Ints, Ints, Array, int]:
    """Each way that some moves' draws can fall: whose it is, its amounts, weight and total."""
    ways = [[draw.ways[draw.kind[move]] for draw in draws] for move in sample]
    totals = [math.prod(sum(way.values()) for way in each) for each in ways]
    total = math.lcm(*totals)
    owner, amounts, weight = [], [], []
    for index, each in enumerate(ways):
        for fall in itertools.product(*(way.items() for way in each)):
            owner.append(index)
            amounts.append([amount for amount, _ in fall])
            weight.append(math.prod(way for _, way in fall) * (total // totals[index]))
    return np.array(owner), np.array(amounts), np.array(weight, object), total


def _follow(
    gauges: Sequence[Gauge], drawn: Mapping[Reward, Ints], base: Moves, most: int
) -> Sequence[Ints]:
    """The loads that can be reached, and where each fall takes each: a number, or ``~outcome``."""
    shape = tuple(gauge.size for gauge in gauges)
    if math.prod(shape) > limits.KEYS:
        raise limits.TooLargeError("combinations of points", limits.KEYS, base.advice)
    register, found = Register(math.prod(shape)), []
    frontier = register.add(np.ravel_multi_index([[gauge.start] for gauge in gauges], shape))
    while len(frontier):
        if register.count > most:
            raise limits.TooLargeError("moves", limits.MOVES, base.advice)
        before = np.unravel_index(frontier, shape)
        loads = [
            gauge.after(load[:, None], drawn) for gauge, load in zip(gauges, before, strict=True)
        ]
        full = [load == gauge.size for gauge, load in zip(gauges, loads, strict=True)]
        after = np.select(full, [~base.outcomes.index(gauge.outcome) for gauge in gauges])
        key = np.ravel_multi_index([load[after == 0] for load in loads], shape)
        frontier = register.add(key)
        after[after == 0] = register[key]
        found.append((np.stack(before, -1), after))
    return joined(found)
