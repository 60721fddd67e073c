"""Totals of amounts that may be below 0, as an offset from a total of amounts that are not."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, overload

import numpy as np

from .arrays import Array, Floats, Ints
from .distributions.distribution import numbers
from .model.ladder import Ladder
from .model.reward import Reward
from .model.tabulation import End, Step, tabulate
from .process import Process
from .states import graph

if TYPE_CHECKING:
    from .exact.signed import ExactSigned


def rebased(ladder: Ladder, amounts: Ints) -> tuple[int, Ints]:
    """An offset, and amounts of 0 or more whose total is that much less in every run.

    As in Johnson's (1977) reweighting, a move pays what it adds to the least total still possible.
    Amounts below 0 need a chain with no cycle, level or deadline.
    """
    moves = ladder.moves
    label, onward = graph.classes(moves.phase_graph), moves.target >= 0
    cyclic = (label[moves.source[onward]] == label[moves.target[onward]]).any()
    if cyclic or ladder.deadline or moves.reach.any():
        if amounts.min() < 0:
            raise ValueError("Amounts below 0 need a chain with no cycle, level or deadline.")
        return 0, amounts
    to_come = [math.inf] * moves.size + [0] * len(moves.outcomes)  # ~i counts from the end
    backwards = label[moves.source].argsort(kind="stable")
    for source, target, paid in np.stack([moves.source, moves.target, amounts], 1)[
        backwards
    ].tolist():
        to_come[source] = min(to_come[source], paid + to_come[target])
    least = np.array(to_come, np.intp)
    return int(least[ladder.start[0][0]]), amounts + least[moves.target] - least[moves.source]


class Signed:
    """The total of an amount for each move. It answers as a `Distribution` does."""

    def __init__(self, process: Process, amounts: Ints) -> None:
        self._process, self._amounts = process, amounts
        self._offset, rest = rebased(process.ladder, amounts)
        self._rest = process.total(Reward.of(rest))

    @property
    def mean(self) -> float:
        """The average."""
        mean = self._offset + self._rest.mean
        return 0.0 if abs(mean) < 1e-13 * abs(self._offset) else mean  # all but rounding cancelled

    @property
    def variance(self) -> float:
        """The variance."""
        return self._rest.variance

    @property
    def std(self) -> float:
        """The standard deviation."""
        return self._rest.std

    @property
    def median(self) -> float:
        """The quantile at one half."""
        return self.quantile(0.5)

    @property
    def unit(self) -> int:
        """Any two totals differ by a multiple of this."""
        return self._rest.unit

    def quantile(self, q: float) -> float:
        """The least total that a share q of runs do not exceed."""
        return self._offset + self._rest.quantile(q)

    @overload
    def pmf(self, x: float) -> float: ...
    @overload
    def pmf(self, x: Sequence[float] | Array) -> Floats: ...
    def pmf(self, x: float | Sequence[float] | Array) -> float | Floats:
        """The chance of exactly x, for one x or many."""
        return self._rest.pmf(numbers(x) - self._offset)

    @overload
    def cdf(self, x: float) -> float: ...
    @overload
    def cdf(self, x: Sequence[float] | Array) -> Floats: ...
    def cdf(self, x: float | Sequence[float] | Array) -> float | Floats:
        """The chance of x or less, for one x or many."""
        return self._rest.cdf(numbers(x) - self._offset)

    @cached_property
    def exact(self) -> ExactSigned:
        """The mean and the chances as fractions."""
        from .exact.signed import ExactSigned

        return ExactSigned(self._process.exact, self._amounts)

    def __repr__(self) -> str:
        return f"Distribution(mean={self.mean:.6g}, median={self.median})"


def at_the_end(process: Process, values: Ints) -> Signed:
    """The value of the move that ends each run, on a chain that always ends.

    As a total it would cost the square of the number of values. Here it is one draw from a table.
    """
    moves = process.moves
    found, kind = np.unique(values, return_inverse=True)
    kind, kinds = np.where(moves.target < 0, kind, len(found)), len(found) + 1
    chances = process.counts(kind, kinds)[:-1]
    kept = np.flatnonzero(chances)

    def weights() -> Array:
        exact = [Fraction(count) for count in process.exact.counts(kind, kinds)[:-1]]
        common = math.lcm(*(chance.denominator for chance in exact))
        return np.array([int(exact[i] * common) for i in kept], object)

    def draw(_: None) -> list[Step[None]]:
        return [(1, End("drawn"), {"value": value}) for value in found[kept].tolist()]

    table = tabulate(None, draw, ["drawn"], marks=["value"])
    return Signed(
        Process(Ladder(replace(table, chance=chances[kept], weights=weights))), found[kept]
    )
