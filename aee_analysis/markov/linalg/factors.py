"""Solves with D - W, for pivots D and edge weights W: by sparse LU, or by a Neumann series."""

from typing import Any, Literal, Protocol, cast

import numpy as np
from scipy.sparse import csc_array, csgraph, csr_array
from scipy.sparse.linalg import spilu, splu

from .. import limits
from ..arrays import Array, Ints, offsets
from ..states import graph

Direction = Literal["N", "T"]
"""Along the edges, or against them."""

_LARGE = 1_000  # states in one class, beyond which its factors may fill in badly
_MOST_TRIAL_STEPS = 400  # a series needs ten times its trial, and past that LU is quicker


class Factors(Protocol):
    """The part of SuperLU's interface that is used."""

    @property
    def nnz(self) -> int:
        """The entries that one solve goes through."""

    def solve(self, values: Array, direction: Direction, /) -> Array:
        """The visits that come of these starts, or the totals that come of these gains."""


def factor(source: Ints, target: Ints, weight: Array, pivot: Array, largest_class: int) -> Factors:
    """Edges are sorted by source. With no class larger than 1, they all lead to later states."""
    size = len(pivot)
    first = offsets(source, size)
    if largest_class > _LARGE:
        series = _NeumannSeries(
            csr_array((weight / pivot[source], target, first), (size, size)), pivot
        )
        if series.fades_within(min(largest_class**2 // 100_000, _MOST_TRIAL_STEPS)):
            return series
        if _envelope(source, target, size) > limits.CYCLE_WORK:
            advice = "Lower N or T, or give the victim fewer points or less recovery."
            raise limits.TooLargeError("multiplications in its cycles", limits.CYCLE_WORK, advice)
    entries = (
        np.insert(-weight, first[:-1], pivot),
        np.insert(target, first[:-1], np.arange(size)).astype(np.int32),
        (first + np.arange(size + 1)).astype(np.int32),
    )
    transposed = csc_array(entries, shape=(size, size))
    settings: dict[str, Any] = {
        "diag_pivot_thresh": 0,
        "relax": 1,
        "options": {"SymmetricMode": True},
    }
    factors: Any
    if largest_class > 1:
        factors = splu(transposed, "MMD_AT_PLUS_A", panel_size=8, **settings)
    else:  # nothing fills in, so this is exact too, and it reserves far less memory
        factors = spilu(transposed, 0, 2, "basic", "NATURAL", panel_size=1, **settings)
    return cast(Factors, factors)


def _envelope(source: Ints, target: Ints, size: int) -> float:
    """The work of factoring as a band matrix, which is more than SuperLU will need."""
    place = csgraph.reverse_cuthill_mckee(graph.pattern(source, target, size)).argsort()
    rows, columns, width = place[source], place[target], np.zeros(size, np.intp)
    np.maximum.at(width, np.maximum(rows, columns), abs(rows - columns))
    return float((width**2.0).sum())


class _NeumannSeries:
    """Sums I + P + P P + ..., for P = W / D, which suits a large class that runs soon leave."""

    def __init__(self, step: csr_array, pivot: Array) -> None:
        self._step, self._pivot = step, pivot
        self.nnz = 0

    def fades_within(self, steps: int) -> bool:
        step, staying = abs(self._step), np.ones(len(self._pivot))
        for _ in range(steps):
            self.nnz += step.nnz
            if (staying := step @ staying).max() < 1e-3:
                return True
        return False

    def solve(self, values: Array, direction: Direction, /) -> Array:
        step = self._step.T if direction == "N" else self._step
        term = values if direction == "N" else values / self._pivot
        total, negligible = term.copy(), 1e-30 * abs(term).sum()
        while abs(term := step @ term).sum() > negligible:
            total += term
        return np.asarray(total / self._pivot if direction == "N" else total)
