"""Outcome chances, means and variances of a chain with gauges, from its factored `Operator`."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from .. import limits
from ..arrays import Flags, Floats, Ints, sums
from ..linalg.kronecker import TRICKLE, Sense
from ..model.gauge import Gauge
from ..model.ladder import Ladder
from ..model.reward import Reward
from ..qbd.lundberg import capped
from ..states import time_expansion
from ..states.chain import Chain, unroll
from ..threads import one_thread
from .box import Box
from .operator import Operator, least_to_fill

_FIRST_HEIGHT = 48  # enough for most runs that a gauge ends within 50 steps
_HIGHEST = 600  # past this a cycle's factors take seconds, and the far levels need a walk
ENDLESS = 1e100  # only `TRICKLE` ends so many visits
_FAR = 1_000  # mean steps, and mean units of a total
_PER_SERIES = 0.01  # a solve sums some tens of series, and each may leave a little out


@one_thread
def factored(ladder: Ladder, gauges: Sequence[Gauge], negligible: float) -> "Factored":
    """Solve on ever more levels, until the runs that climb past them are negligible."""
    # Matrices multiply fastest along the last axis. Only gauges with one outcome may change places.
    outcomes = [gauge.outcome for gauge in gauges]
    gauges = sorted(gauges, key=lambda gauge: (outcomes.index(gauge.outcome), gauge.size))
    if ladder.deadline:
        return Factored(time_expansion.timed(ladder, negligible / 1e4), gauges, negligible)
    if ladder.is_finite:
        return Factored(unroll(ladder), gauges, negligible)
    low = None
    if not ladder.moves.links.restart.any():  # each restart would be one more try at the cap
        with suppress(limits.TooLargeError):
            low = capped(ladder, negligible)
    ladder, height = low or ladder, _FIRST_HEIGHT
    while height <= _HIGHEST:
        top = ladder.highest_start + height
        solution = Factored(
            unroll(ladder, top if 1.5 * top < ladder.top else None), gauges, negligible
        )
        if (climbed := solution.ends[-1]) <= negligible:
            solution.lost += negligible * bool(low)
            return solution
        # The chance of climbing falls off at least exponentially.
        enough = 1.1 * height * math.log(negligible) / math.log(min(climbed, 0.5))
        if height > _FIRST_HEIGHT and enough > 1.5 * _HIGHEST:
            break
        height = int(min(enough, 3 * height))
    raise limits.TooLargeError("levels", _HIGHEST, ladder.moves.advice)


class Factored:
    """With v = e (I - A)^-1 the mean visits, and f the chance of going on to an outcome, a total
    has the mean v A1 f and the second moment v (A2 f + 2 A1 (I - A)^-1 A1 f), joint with it.

    A1 and A2 weigh each step of A by what it pays, and by the square of that.
    """

    def __init__(self, chain: Chain, gauges: Sequence[Gauge], negligible: float) -> None:
        self.chain, self.gauges, self.negligible = chain, gauges, negligible
        self.operator, self.moves = Operator(chain, gauges), chain.ladder.moves
        start = np.zeros(self.operator.shape)
        start[0, *(gauge.start for gauge in gauges)] = 1
        self.visits = self.operator.solve(start, Sense(False, negligible * _PER_SERIES))
        self.stays: Floats = self.visits.reshape(chain.size, -1).sum(1)
        """The mean visits to each state of the chain."""
        kernel = self.operator.kernels[0]
        told = np.stack([kernel[..., :-1].sum(-1).T, kernel[..., -1].T])
        self.ends = np.tensordot(told, self.operator.flows(Box.of(self.visits), 0), 3)
        """The chance of each of the chain's exits."""
        self.lost = (
            float(self.ends[-1] + self.stays @ chain.leak) + negligible * self.operator.has_series
        )
        self._finishes: dict[int, Floats] = {}

    @cached_property
    def fates(self) -> Ints:
        """For each state, the outcome of runs that stay in it beyond counting, or else -1.

        Where a gauge can fill from empty they end so at last, though it takes 1e100 steps.
        """
        stuck = self.stays > ENDLESS
        fates = np.where(stuck, len(self.moves.outcomes) - 1, -1)
        for gauge, outcome in zip(self.gauges, self.operator.outcomes, strict=True):
            if stuck.any():
                fates[stuck & (least_to_fill(self.chain, gauge) == 0)] = outcome
        return fates

    @cached_property
    def outcomes(self) -> Floats:
        """The chance of each outcome."""
        stuck = self.fates >= 0
        ends = (
            self.ends[:-1]
            + sums(self.fates[stuck], self.stays[stuck], len(self.ends) - 1) * TRICKLE
        )
        # Scaling undoes rounding, so that the only possible outcome has the chance 1.
        return np.asarray(ends / ends.sum())

    def exits(self, outcome: int | None) -> Floats:
        """1 for each exit that is this outcome, or for them all."""
        return np.where((np.arange(len(self.ends)) == outcome) | (outcome is None), 1.0, 0.0)

    def _backward(self, gains: Floats) -> Floats:
        return self.operator.solve(gains, Sense(True, self.negligible * _PER_SERIES * gains.max()))

    def finishes(self, outcome: int) -> Floats:
        """f: from each state and load, the chance of going on to an outcome."""
        if outcome not in self._finishes:
            gains = self.operator.expected(None, self.exits(outcome), None, 0)
            gains[self.fates == outcome] += TRICKLE
            self._finishes[outcome] = self._backward(gains)
        return self._finishes[outcome]

    def paid(self, reward: Reward, outcome: int | None, power: int = 1) -> Floats:
        """A1 f, or A2 f. With no outcome it is the same for all loads, whose axes are 1 long."""
        if outcome is not None:
            return self.operator.expected(
                self.finishes(outcome), self.exits(outcome), reward, power
            )
        moves = self.moves
        by_phase = sums(moves.source, moves.chance * reward.moment(power), moves.size)
        return np.asarray(by_phase[self.chain.phase].reshape(-1, *[1] * len(self.gauges)))

    def _total(self, paid: Floats) -> Floats:
        """v times some values, for each state of the chain."""
        visits = self.visits if paid.shape == self.visits.shape else self.stays.reshape(paid.shape)
        return np.asarray((visits * paid).reshape(len(paid), -1).sum(1))

    @property
    def endless(self) -> Flags:
        """The states that hold the runs that never end."""
        return np.equal(self.fates, len(self.moves.outcomes) - 1)

    def is_far(self, reward: Reward) -> bool:
        """Whether the runs that end take so long, and collect so much, that ticks are too slow."""
        steps, totals = self.stays, self._total(self.paid(reward, None)) / reward.unit
        return bool(min(steps[~self.endless].sum(), totals[~self.endless].sum()) > _FAR)

    def mean(self, reward: Reward, outcome: int | None) -> float:
        """The mean total, joint with an outcome."""
        totals = self._total(self.paid(reward, outcome))
        if (totals[self.endless] > ENDLESS).any():
            return math.inf
        if totals.sum() > limits.MEAN:
            raise limits.TooLargeError("digits for a mean", 90, self.moves.advice)
        return float(totals.sum())

    def variance(self, reward: Reward, outcome: int | None) -> float:
        """The variance of a total whose mean is finite, times the chance of the outcome."""
        first = self.paid(reward, outcome)
        ahead = self._backward(np.broadcast_to(first, self.visits.shape))
        onward = self.operator.expected(ahead, 0 * self.ends, reward, 1)
        second = self._total(self.paid(reward, outcome, 2)).sum() + 2 * self._total(onward).sum()
        chance = 1 if outcome is None else self.outcomes[outcome]
        spread = float(second - self._total(first).sum() ** 2 / chance)
        return spread if spread > 1e-14 * second else 0.0  # less is only rounding
