"""The `Solution` of a chain with gauges: factored, or written out where that is the better way."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np

from .. import limits
from ..arrays import Floats, Ints
from ..distributions.table import Table
from ..distributions.timeline import Sorting, Timeline
from ..model.gauge import Gauge
from ..model.ladder import Ladder
from ..model.moves import NEVER
from ..model.reward import Reward
from ..model.tabulation import stopped
from ..solution import DirectSolution, Solution
from ..states.chain import unroll
from ..truncation import NEGLIGIBLE
from .explicit import ExactProduct, Explicit, falls
from .factored import Factored, factored
from .operator import least_to_fill
from .stepped import ROUGH, SteppedTable, is_over_by, timeline

_SMALL = 40_000  # moves, up to which writing them out is quicker
_WALK = 10  # times as much, that a move costs on an infinite ladder
_LARGEST = 1_000  # loads of one gauge, past which its dense matrices are slower than sparse ones
LOST = 1e-13  # a variance loses up to a thousand times what a chance does
_NOISE = 1e-15  # a chance that may be only the rounding of a block's inverse
_AGES = 1e6  # mean steps, past which the tail takes seconds and tells a reader nothing
_FULL = "full"


class ProductSolution:
    """Each question is about the moves of the chain alone, whichever way it is answered.

    A factored solve needs the level to stay low, and its cycles to be left within some thousands
    of steps. Otherwise the product is written out, for the methods that take any chain.
    """

    def __init__(self, ladder: Ladder, gauges: Sequence[Gauge], chance: float = 1.0) -> None:
        """What is left out is negligible beside ``chance``."""
        self._ladder, self._every, self._chance = ladder, gauges, chance
        self._tables: dict[object, SteppedTable] = {}

    @cached_property
    def _gauges(self) -> Sequence[Gauge]:
        """On an infinite ladder, where each is costly, only those that might ever fill."""
        ladder, moves, negligible = self._ladder, self._ladder.moves, LOST * self._chance
        if ladder.is_finite:
            return self._every
        rarity = {gauge: gauge.rarity(moves.source, moves.chance) for gauge in self._every}
        rare = [g for g in self._every if rarity[g] < negligible and g.outcome != NEVER]
        none = Reward.of(0 * moves.source)
        # Each step may begin a new climb from empty.
        steps = DirectSolution(ladder).mean(Reward.of(none.kind + 1), None) if rare else math.inf
        kept = [g for g in self._every if not (g in rare and rarity[g] < negligible / steps)]
        return kept or [Gauge.fed_by(1, none)]

    @cached_property
    def explicit(self) -> Explicit:
        """The product, written out."""
        return Explicit(self._ladder, self._gauges)

    @cached_property
    def _direct(self) -> DirectSolution:
        return DirectSolution(self.explicit.ladder, NEGLIGIBLE * self._chance)

    @cached_property
    def is_small(self) -> bool:
        """Whether it is quicker to write the product out."""
        ladder, loads = self._ladder, math.prod(gauge.size for gauge in self._gauges)
        repeats = ladder.deadline or (1 if ladder.is_finite else _WALK)
        return falls(self._gauges) * loads * repeats <= _SMALL

    @cached_property
    def factored(self) -> Factored | None:
        """The factored solution, where that is the better way."""
        with suppress(limits.TooLargeError):  # written out, it has no chances past the largest mean
            if self.is_small and self._direct.outcomes.size:
                return None
        negligible = LOST * self._chance
        if max(gauge.size for gauge in self._gauges) <= _LARGEST:
            with suppress(limits.TooLargeError):
                return factored(self._ladder, self._gauges, negligible)
            with suppress(limits.TooLargeError):
                if deadline := self._ladder.deadline:  # it may be too late for any run to meet
                    ladder = replace(self._ladder, deadline=None)
                    solution = factored(ladder, self._gauges, negligible)
                    if is_over_by(solution, deadline):
                        solution.lost += negligible
                        return solution
        return None

    @cached_property
    def outcomes(self) -> Floats:
        """The chance of each outcome. That of a gauge's is 0 just if no gauge can fill."""
        chances = (self.factored or self._direct).outcomes.copy()
        moves = self._ladder.moves
        for name in {gauge.outcome for gauge in self._every}:
            if chances[outcome := moves.outcomes.index(name)] > _NOISE:
                continue
            if any(self._can_fill(gauge) for gauge in self._every if gauge.outcome == name):
                chances[outcome] = chances[outcome] or math.ulp(0)
            elif name != NEVER and ~outcome not in moves.target:
                chances[outcome] = 0
        return chances

    def _can_fill(self, gauge: Gauge) -> bool:
        ladder = self._ladder
        # A few jumps up, the moves and their cycles are those of every higher level.
        chain = unroll(ladder, min(ladder.top, ladder.highest_start + 4 * ladder.jump))
        return bool(least_to_fill(chain, gauge, ladder.deadline)[0] <= gauge.start)

    @property
    def lost(self) -> float:
        """The chance that was left out."""
        left_out = sum(gauge not in self._gauges for gauge in self._every)
        return (self.factored or self._direct).lost + left_out * LOST * self._chance

    @cached_property
    def exact(self) -> ExactProduct:
        """The same chain in fractions."""
        return ExactProduct(Explicit(self._ladder, self._every))

    def finer(self, chance: float) -> Solution:
        """The same chain, solved to suit a rare outcome."""
        return ProductSolution(self._ladder, self._every, chance)

    def counts(self, kind: Ints, kinds: int, outcome: int | None) -> Floats:
        """The mean number of moves of each kind."""
        if not self.factored:
            return self._direct.counts(kind[self.explicit.origin], kinds, outcome)
        return np.array([self.mean(Reward.of(kind == each), outcome) for each in range(kinds)])

    def mean(self, reward: Reward, outcome: int | None) -> float:
        """The mean of a total."""
        if self.factored:
            return self.factored.mean(reward, outcome)
        return self._direct.mean(self.explicit.lifted(reward), outcome)

    def variance(self, reward: Reward, outcome: int | None, brief: bool) -> float:
        """The variance of a total whose mean is finite."""
        if self.factored:
            return self.factored.variance(reward, outcome)
        return self._direct.variance(self.explicit.lifted(reward), outcome, brief)

    def pays(self, reward: Reward, outcome: int | None) -> float:
        """The chance of collecting anything."""
        if not self.factored:
            return self._direct.pays(self.explicit.lifted(reward), outcome)
        first = Gauge.fed_by(1, reward)
        return chance_to_fill(first, self._ladder, self._gauges, self, outcome)

    def table(self, reward: Reward, outcome: int | None, rough: bool) -> Table:
        """The chances of a total. It is kept, so that each budget adds to the last."""

        def written_out() -> Table:
            return self._direct.table(self.explicit.lifted(reward), outcome, rough)

        if not (solution := self.factored) or outcome == len(self.outcomes) - 1:
            return written_out()
        if (is_far := solution.is_far(reward)) and not (rough and solution.stays.sum() > _AGES):
            with suppress(limits.TooLargeError):
                return written_out()
        if (key := (outcome, reward)) not in self._tables:
            # A rough table settles most quantiles, if it is good to a share of one total's chance.
            mean = np.inf if is_far else solution.mean(reward, None) / reward.unit
            tolerance = min(ROUGH, max(0.03 / (mean + 1), ROUGH / 100))
            about = solution, reward, outcome, tolerance
            self._tables[key] = SteppedTable(*about, lambda: written_out().largest())
        return self._tables[key] if rough else self._tables[key].finest

    def timeline(self, steps: int, sortings: Sequence[Sorting], outcome: int | None) -> Timeline:
        """What happens on each of the first steps."""
        if self.factored:
            return timeline(self.factored, steps, sortings, outcome)
        lifted = [
            self.explicit.lifted(each)
            if isinstance(each, Reward)
            else (each[0][self.explicit.origin], each[1])
            for each in sortings
        ]
        return self._direct.timeline(steps, lifted, outcome)


def watching(
    watched: Gauge, ladder: Ladder, gauges: Sequence[Gauge]
) -> tuple[Ladder, Sequence[Gauge]]:
    """The same runs, but stopped when a gauge fills, by a new outcome just before "never"."""
    for gain in watched.gains:  # the runs that are followed end before these could matter
        gauges = [gauge.without(gain) for gauge in gauges]
    gauges = [replace(watched, outcome=_FULL), *(gauge for gauge in gauges if gauge.gains)]
    moves = stopped(ladder.moves, np.zeros(len(ladder.moves.source), bool), _FULL)
    return replace(ladder, moves=moves), gauges


def chance_to_fill(
    watched: Gauge, ladder: Ladder, gauges: Sequence[Gauge], whole: Solution, outcome: int | None
) -> float:
    """The chance that a gauge fills at some time, joint with an outcome of the ``whole`` run."""
    chance = 1.0 if outcome is None else float(whole.outcomes[outcome])
    *others, full, never = ProductSolution(*watching(watched, ladder, gauges), chance).outcomes
    if outcome is None:
        return float(full)
    return float(np.clip(chance - [*others, never][outcome], 0, full))
