"""The distribution of a total: steps, a count, or an amount."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from numbers import Real
from typing import overload

import numpy as np

from ...inputs import shown
from ..absorption import Absorption
from ..arrays import Array, Floats
from ..model.reward import Reward
from .accumulation import Tally
from .sketching import About, SketchTally

_TIE = 1e-14  # a chance of exactly one half may come out a rounding error short


def numbers(x: object) -> Floats:
    """One number or several, as an array."""
    with suppress(TypeError, ValueError, OverflowError):
        given = np.asarray(x)
        if given.dtype.kind in "iufO" and not np.isnan(floats := given.astype(float)).any():
            return floats
    raise ValueError(f"x must be a number, or a list of them, not {shown(x)}.")


class Distribution:
    """A whole number of 0 or more, or infinity. Each figure is worked out when first asked for."""

    def __init__(self, solution: Absorption, reward: Reward, outcome: int | None = None) -> None:
        self._solution, self._reward, self._outcome = solution, reward, outcome
        self._chance = 1.0 if outcome is None else float(solution.outcomes[outcome])

    @cached_property
    def _tally(self) -> Tally:
        return Tally(self._solution, self._reward, self._outcome)

    @cached_property
    def sketch(self) -> Sketch:
        """The same distribution, for pictures and sentences."""
        return Sketch(self._solution, self._reward, self._outcome)

    @cached_property
    def mean(self) -> float:
        """The average, or ``math.inf``."""
        reward = self._reward
        counts = self._solution.counts(reward.kind, len(reward.ways), self._outcome)
        pays = reward.means > 0
        return float(counts[pays] @ reward.means[pays]) / self._chance

    @cached_property
    def variance(self) -> float:
        """The variance. Where the mean is infinite, so is this."""
        if self.mean == math.inf:
            return math.inf
        return self._solution.variance(self._reward, self._outcome) / self._chance

    @property
    def std(self) -> float:
        """The standard deviation."""
        return math.sqrt(self.variance)

    @property
    def median(self) -> float:
        """The quantile at one half."""
        return self.quantile(0.5)

    @property
    def unit(self) -> int:
        """Every total is a multiple of this."""
        return self._reward.unit

    @property
    def finite(self) -> float:
        """The chance that the total is finite."""
        return self._tally.finite

    @cached_property
    def at_least_one(self) -> float:
        """The chance of a total above 0."""
        return self._solution.pays(self._reward, self._outcome) / self._chance

    @overload
    def pmf(self, x: float) -> float: ...
    @overload
    def pmf(self, x: Sequence[float] | Array) -> Floats: ...
    def pmf(self, x: float | Sequence[float] | Array) -> float | Floats:
        """The chance of exactly x, for one x or many."""
        return self._look_up(x, cumulative=False)

    @overload
    def cdf(self, x: float) -> float: ...
    @overload
    def cdf(self, x: Sequence[float] | Array) -> Floats: ...
    def cdf(self, x: float | Sequence[float] | Array) -> float | Floats:
        """The chance of a finite total of x or less, for one x or many."""
        return self._look_up(x, cumulative=True)

    def _look_up(self, x: float | Sequence[float] | Array, cumulative: bool) -> float | Floats:
        given = numbers(x)
        units = np.atleast_1d(given) / self._reward.unit
        whole = np.floor(units)
        asked = (units >= 0) & (units < math.inf) & (cumulative | (whole == units))
        result = np.zeros(units.shape)
        result[asked] = self._tally.look_up(whole[asked], cumulative)
        result[units == math.inf] = self.finite if cumulative else 1 - self.finite
        return result if given.ndim else float(result[0])

    def quantile(self, q: float) -> float:
        """The least total that a share q of runs stay within: a whole number, or ``math.inf``."""
        if isinstance(q, bool) or not isinstance(q, Real) or not 0 <= q <= 1:
            raise ValueError(f"q must be a number from 0 to 1, such as 0.9, not {q!r}.")
        tally, unit = self._tally, self._reward.unit
        if q > tally.finite * (1 + _TIE) or tally.finite == 0:
            return math.inf
        if q > 1 - _TIE and self.mean == 0:
            return 0
        if q > tally.finite * (1 - _TIE):
            return tally.largest() * unit
        wanted = max(float(q) * (1 - _TIE), math.ulp(0))

        def reached(x: int) -> bool:
            return bool(tally.look_up(np.array([float(x)]), cumulative=True)[0] >= wanted)

        while not (tally.known and reached(tally.known - 1)) and not tally.is_spent:
            tally.extend()
        if tally.known == len(tally.head) or tally.below[-1] >= wanted:
            return int(tally.below.searchsorted(wanted)) * unit
        low, high = len(tally.head) - 1, tally.known - 1
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if reached(middle) else (middle, high)
        return high * unit

    def __repr__(self) -> str:
        return f"Distribution(mean={self.mean:.6g}, median={self.median})"


class Sketch(Distribution):
    """Its cdf is good to about 0.001 of `finite`. A quantile that may be out comes as `About`."""

    @cached_property
    def _tally(self) -> SketchTally:
        return SketchTally(self._solution, self._reward, self._outcome)

    @property
    def reach(self) -> int:
        """A round total up to which the chances are known so far, or -1."""
        total = (self._tally.known - 1) * self.unit
        return total - total % 10 ** max(len(str(total)) - 2, 0) if total >= 0 else -1

    def quantile(self, q: float) -> float:
        """The least total that a share q of runs stay within, or one near it."""
        total = super().quantile(q)
        if total in (0, math.inf) or self._tally.is_sure(int(total) // self.unit, q):
            return total
        return About(total)
