"""Solves x (I - A) = b for A = sum over t of w[t] M[t] ⊗ N[t] ⊗ ..., without writing A out.

x is an array with an axis for each factor, and any others as a batch. A factor that only ever
counts up is solved by substitution along its axis, and the last one by its LU factors. Where two
factors have cycles, the Neumann series is summed until block LU factors would be cheaper. See
Stewart, Introduction to the Numerical Solution of Markov Chains (1994), chapter 9.
"""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dgetrf, dgetrs

from .. import limits
from ..arrays import Flags, Floats
from .blocks import BlockLU, fill_in

TRICKLE = 1e-280
"""Every state leaks this much more, so that a trap has a huge number of visits, but a number."""

_CALL = 500_000  # multiplications that take as long as the least term of a series


class Factor(NamedTuple):
    """What each term does along one axis."""

    within: Floats
    """(terms, n, n)"""
    leaving: Floats
    """(terms, n). It is given, and not found as 1 - within, so that a rare exit stays accurate."""


class Sense(NamedTuple):
    """Which of the two systems is solved, and how finely."""

    backward: bool
    """Solve (I - A) x = b."""
    negligible: float
    """A series stops once its term is this small: in sum, or backward in its largest entry."""


Solve = Callable[[Floats, Sense], Floats]


def along(values: Floats, matrices: Floats, axis: int) -> Floats:
    """Multiply ``values[t]`` by ``matrices[t]`` along one of its axes, for each term t."""
    terms, *shape = values.shape
    after = math.prod(shape[axis + 1 :])
    if after == 1:
        result = values.reshape(terms, -1, shape[axis]) @ matrices
    else:
        result = matrices.mT[:, None] @ values.reshape(terms, -1, shape[axis], after)
    shape[axis] = matrices.shape[-1]
    return np.asarray(result).reshape(len(matrices), *shape)


def inverse(factors: Mapping[int, Factor], stay: Floats, leave: Floats) -> Solve:
    """The solver for some factors by axis. Term t has the weight ``stay[t]``, less ``leave[t]``."""
    live = np.all([stay > 0, *(each.within.any((1, 2)) for each in factors.values())], 0)
    if not live.any():
        return lambda values, _: values
    rising = {axis: each for axis, each in factors.items() if _only_rises(each.within[live])}
    if len(factors) == 1:
        return _by_lu(*next(iter(factors.items())), stay, leave)
    if not rising:
        return _Cycles(factors, stay, live).solve
    axis = min(rising, key=lambda axis: _substitutions(factors, axis, live))
    within, leaving = factors[axis]
    rest = {other: each for other, each in factors.items() if other != axis}
    gains = within[:, 0, 1:]
    inner = inverse(rest, stay * within[:, 0, 0], leave + stay * (gains.sum(1) + leaving[:, 0]))
    live &= gains.any(1)
    return (
        _by_substitution(axis, gains[live], _acting(rest, stay, live), inner)
        if live.any()
        else inner
    )


def _only_rises(within: Floats) -> bool:
    """Whether each term's matrix is upper triangular and Toeplitz."""
    return not within[:, 1:, 0].any() and np.array_equal(within[:, 1:, 1:], within[:, :-1, :-1])


def _substitutions(factors: Mapping[int, Factor], axis: int, live: Flags) -> float:
    """Roughly the rows that are solved one by one, if this axis is outermost."""
    within = factors[axis].within
    rows = within.shape[1] if within[live, 0, 1:].any() else 0
    live = live & (within[:, 0, 0] > 0)
    rest = {other: each for other, each in factors.items() if other != axis}
    if len(rest) == 1 or not live.any():
        return rows
    rising = (other for other, each in rest.items() if _only_rises(each.within[live]))
    # A series takes about a hundred terms.
    return rows * (1 + min((_substitutions(rest, other, live) for other in rising), default=100))


def _acting(
    factors: Mapping[int, Factor], weight: Floats, live: Flags
) -> Callable[[Floats, bool], Floats]:
    """The sum over the live terms t of ``values[t]`` times that term."""
    matrices = {axis: each.within[live] for axis, each in factors.items()}
    first = next(iter(matrices))
    matrices[first] *= weight[live, None, None]

    def act(values: Floats, backward: bool) -> Floats:
        for axis, each in matrices.items():
            values = along(values, each.mT if backward else each, axis)
        return np.asarray(values.sum(0))

    return act


def _by_substitution(
    axis: int, gains: Floats, act: Callable[[Floats, bool], Floats], inner: Solve
) -> Solve:
    """``gains[t, d]`` is the chance that term t counts up by d + 1 along the axis."""
    gains = gains[:, np.flatnonzero(gains.any(0))[-1] :: -1].copy()
    terms, span = gains.shape

    def solve(values: Floats, sense: Sense) -> Floats:
        order = slice(None, None, -1 if sense.backward else 1)
        rows = np.moveaxis(values, axis, 0)[order].copy()
        flat, shape = (
            rows.reshape(len(rows), -1),
            (*values.shape[:axis], 1, *values.shape[axis + 1 :]),
        )
        for place, row in enumerate(flat):
            if back := min(place, span):
                arriving = gains[:, -back:] @ flat[place - back : place]
                row += act(arriving.reshape(terms, *shape), sense.backward).ravel()
            row[:] = inner(row.reshape(shape), sense).ravel()
        return np.moveaxis(rows[order], 0, axis)

    return solve


def _by_lu(axis: int, factor: Factor, stay: Floats, leave: Floats) -> Solve:
    onward = np.tensordot(stay, factor.within, 1)
    leak = leave @ (factor.within.sum(2) + factor.leaving) + stay @ factor.leaving + TRICKLE
    np.fill_diagonal(onward, 0)
    # Transposed, the matrix is column diagonally dominant, so no rows are swapped.
    matrix = np.diag(leak + onward.sum(1)) - onward
    lu, order, _ = dgetrf(matrix.T)
    # Every run leaks away in the end. Where rounding has lost that, the pivots have cancelled.
    if not (abs(dgetrs(lu, order, leak, trans=1)[0] - 1) < 1e-12).all():
        lu, order = _gth(matrix, leak).T, np.arange(len(leak), dtype=order.dtype)

    def solve(values: Floats, sense: Sense) -> Floats:
        last = values.swapaxes(axis, -1)
        solved = dgetrs(lu, order, last.reshape(-1, len(leak)).T, trans=int(sense.backward))[0]
        return np.asarray(solved.T.reshape(last.shape).swapaxes(axis, -1))

    return solve


def _gth(matrix: Floats, leak: Floats) -> Floats:
    """Crout's factors, each pivot a sum of exits (Grassmann, Taksar and Heyman, 1985)."""
    table = np.column_stack([matrix, -leak])
    for place, row in enumerate(table):
        rest = slice(place + 1, None)
        row[place] = -row[rest].sum()
        row[rest] /= row[place]
        table[rest, rest] -= np.outer(table[rest, place], row[rest])
    return table[:, :-1].copy()


class _Cycles:
    """Sums the series until it has cost a share of what the factors would, then uses those."""

    def __init__(self, factors: Mapping[int, Factor], stay: Floats, live: Flags) -> None:
        self._act, self._axes = _acting(factors, stay, live), tuple(factors)
        outer, *self._inner = (each.within[live] for each in factors.values())
        self._outer, self._touched = outer * stay[live, None, None], fill_in(outer)
        self._cost = len(outer) * sum(each.within.shape[1] for each in factors.values())
        """Multiplications for each entry of a term."""
        n = self._inner[0].shape[1]
        blocks = sum(1 + len(rows) + len(columns) for rows, columns in self._touched)
        products = sum(2 + (1 + len(rows)) * len(columns) for rows, columns in self._touched)
        fits = len(factors) == 2 and blocks * n**2 <= 2 * limits.CELLS
        # Factors serve every later solve too, so they are worth making early.
        self._patience = products * n**3 / 4 if fits else math.inf

    @cached_property
    def _lu(self) -> BlockLU | None:
        with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):
            lu = BlockLU(self._outer, self._inner[0], self._touched)
            stays = lu.solve(np.ones((len(self._touched), 1, self._inner[0].shape[1])), True)
            if ((stays >= 1 - 1e-9) & (stays < 1e5)).all():  # rounding grows with the mean stay
                return lu
        return None

    def solve(self, values: Floats, sense: Sense) -> Floats:
        total, size = np.zeros(values.shape), np.max if sense.backward else np.sum
        work = self._cost * values.size + _CALL
        for _ in range(int(limits.SERIES / work)):
            if size(values) <= sense.negligible:
                return total + values
            if self._patience < 0 and self._lu:
                moved = np.moveaxis(values, self._axes, (0, -1))
                solved = self._lu.solve(
                    moved.reshape(len(moved), -1, moved.shape[-1]), sense.backward
                )
                return total + np.moveaxis(solved.reshape(moved.shape), (0, -1), self._axes)
            total += values
            values, self._patience = self._act(values[None], sense.backward), self._patience - work
        raise limits.TooLargeError(
            "multiplications in a cycle", limits.SERIES, "Use less recovery."
        )
