"""The distribution of a total: steps, a count, or an amount."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, overload

import numpy as np

from ...inputs import shown
from ..arrays import Array, Floats
from ..model.reward import Reward
from ..solution import Solution
from .budget import Budget
from .table import Near, Table

if TYPE_CHECKING:
    from ..exact.totals import ExactTotal

_TIE = 1e-14  # a chance of exactly one half may come out a rounding error short


def _numbers(x: object) -> Floats:
    """One number or several, as an array."""
    with suppress(TypeError, ValueError, OverflowError):
        given = np.asarray(x)
        if given.dtype.kind in "iufO" and not np.isnan(floats := given.astype(float)).any():
            return floats
    raise ValueError(f"x must be a number, or a list of them, not {shown(x)}.")


class Distribution:
    """A whole number, or infinity. Each figure is worked out when first asked for."""

    def __init__(
        self, solution: Solution, reward: Reward, outcome: int | None, budget: Budget
    ) -> None:
        self._solution, self._reward, self._outcome = solution, reward, outcome
        self._budget = budget

    @property
    def _chance(self) -> float:
        return 1.0 if self._outcome is None else float(self._solution.outcomes[self._outcome])

    @cached_property
    def _table(self) -> Table:
        return self._solution.table(self._reward, self._outcome, isinstance(self, Sketch))

    @cached_property
    def sketch(self) -> Sketch:
        """The same distribution, for pictures and sentences."""
        return Sketch(self._solution, self._reward, self._outcome, self._budget)

    @cached_property
    def exact(self) -> ExactTotal:
        """The mean, pmf and cdf as fractions."""
        if self._outcome is not None:
            raise ValueError(".exact covers every outcome: ask for it before .given().")
        return self._solution.exact.total(self._reward)

    @cached_property
    def mean(self) -> float:
        """The average, or ``math.inf``."""
        reward = self._reward
        mean = reward.offset + self._solution.mean(reward, self._outcome) / self._chance
        return 0.0 if abs(mean) < 1e-13 * abs(reward.offset) else mean  # only rounding is left

    @cached_property
    def variance(self) -> float:
        """The variance. Where the mean is infinite, so is this."""
        if self.mean == math.inf:
            return math.inf
        brief = isinstance(self, Sketch)
        return self._solution.variance(self._reward, self._outcome, brief) / self._chance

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
        """Any two totals differ by a multiple of this."""
        return self._reward.unit

    @property
    def finite(self) -> float:
        """The chance that the total is finite."""
        return self._table.finite

    @cached_property
    def at_least_one(self) -> float:
        """The chance of a total above 0."""
        if self._reward.offset:
            return 1 - self.cdf(0)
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
        given = _numbers(x)
        units = (np.atleast_1d(given) - self._reward.offset) / self.unit
        whole = np.floor(units)
        asked = (units >= 0) & (units < math.inf) & (cumulative | (whole == units))
        result = np.zeros(units.shape)
        while self._table.known <= whole[asked].max(initial=-1) and not self._table.is_complete:
            self._table.extend(self._budget)
        result[asked] = self._table.look_up(whole[asked], cumulative)
        result[units == math.inf] = self.finite if cumulative else 1 - self.finite
        return result if given.ndim else float(result[0])

    def quantile(self, q: float) -> float:
        """The least total that a share q of runs stay within: a whole number, or ``math.inf``."""
        if isinstance(q, bool) or not isinstance(q, Real) or not 0 <= q <= 1:
            raise ValueError(f"q must be a number from 0 to 1, such as 0.9, not {q!r}.")
        table, offset = self._table, self._reward.offset
        if q > table.finite * (1 + _TIE) or table.finite == 0:
            return math.inf
        if q > table.finite * (1 - _TIE):
            return offset + self.unit * (0 if self.mean == offset else table.largest())
        units = table.quantile(float(q) * (1 - _TIE), self._budget)
        total = offset + self.unit * units
        return About(total) if isinstance(units, Near) else total

    def __repr__(self) -> str:
        return f"Distribution(mean={self.mean:.6g}, median={self.median})"


class About(float):
    """A total that is good to about two digits."""

    def __mul__(self, other: float) -> About:
        return About(float(self) * other)


class Sketch(Distribution):
    """Its tail is smoothed: the cdf is good to 0.001 of `finite`, and a quantile is `About`."""

    @property
    def reach(self) -> int:
        """A round total up to which the chances are known so far, or -1."""
        total = (self._table.known - 1) * self.unit + self._reward.offset
        return total - total % 10 ** max(len(str(total)) - 2, 0) if self._table.known else -1

    def quantile(self, q: float) -> float:
        """The least total that a share q of runs stay within, or one near it."""
        total, table = super().quantile(q), self._table
        in_tail = len(table.head) <= (total - self._reward.offset) / self.unit < table.known
        return About(total) if in_tail else total
