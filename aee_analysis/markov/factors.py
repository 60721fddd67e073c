"""Two ways to solve with a matrix of pivots less the weights of some edges."""

from typing import Literal, Protocol

import numpy as np
from scipy.sparse import csc_array, csr_array
from scipy.sparse.linalg import splu

from .arrays import Array, Ints, offsets

Direction = Literal["N", "T"]
"""Along the edges, or against them."""

_LARGE = 1_000  # states in one class, beyond which its factors may fill in badly
_MOST_TRIAL_STEPS = 400


class Factors(Protocol):
    """Something that solves."""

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
        series = _Series(csr_array((weight / pivot[source], target, first), (size, size)), pivot)
        if series.fades_within(min(largest_class**2 // 100_000, _MOST_TRIAL_STEPS)):
            return series
    entries = (
        np.insert(-weight, first[:-1], pivot),
        np.insert(target, first[:-1], np.arange(size)).astype(np.int32),
        (first + np.arange(size + 1)).astype(np.int32),
    )
    factors: Factors = splu(  # type: ignore[assignment]
        csc_array(entries, shape=(size, size)),  # the transpose
        permc_spec="MMD_AT_PLUS_A" if largest_class > 1 else "NATURAL",
        diag_pivot_thresh=0,
        relax=1,
        panel_size=8 if largest_class > 1 else 1,
        options={"SymmetricMode": True},
    )
    return factors


class _Series:
    """Adds up the steps one by one, which suits a large class that runs soon leave."""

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
