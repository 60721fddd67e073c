"""Solves x (I - A) = b for A = sum over t of w[t] M[t] ⊗ N[t] ⊗ ..., without writing A out.

x is an array with an axis for each factor, and any others as a batch. A factor that only ever
counts up is solved by substitution along its axis, and the last one by its LU factors. Where two
factors have cycles, the Neumann series is summed until block LU factors would be cheaper. With
more, those factors precondition BiCGSTAB (van der Vorst, 1992), whose residual is then checked. See
Stewart, Introduction to the Numerical Solution of Markov Chains (1994), chapter 9.
"""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg.lapack import dgetrf, dgetrs
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, bicgstab

from .. import limits
from ..arrays import Flags, Floats, quick
from .blocks import BlockLU, fill_in

TRICKLE = 1e-280
"""Every state leaks this much more, so that a trap has a huge number of visits, but a number."""

_SPARSE = 10  # dense multiplications that take as long as a sparse one
_SLOW = 0.8  # a term's share of the last, past which Krylov's method is the quicker
_STRIDE = 10  # terms between two looks at that share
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
    matrices[min(matrices)] *= weight[live, None, None]
    # A chain's matrices are sparse. Side by side, they add up the terms too.
    chain = matrices.pop(0, None)
    sums = [] if chain is None else [quick(csr_array(np.hstack([*x]))) for x in (chain.mT, chain)]

    def act(values: Floats, backward: bool) -> Floats:
        for axis, each in matrices.items():
            values = along(values, each.mT if backward else each, axis)
        if not sums:
            return np.asarray(values.sum(0))
        flat = values.reshape(sums[0].shape[1], -1)
        return np.asarray(sums[backward] @ flat).reshape(values.shape[1:])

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
    """Sums the series until it has cost a share of what the factors would, then uses those.

    They are those of the first axis and the longest other. Any more axes are lumped, each at its
    usual spread, so that the factors only precondition Krylov's method.
    """

    def __init__(self, factors: Mapping[int, Factor], stay: Floats, live: Flags) -> None:
        self._act = _acting(factors, stay, live)
        within = {axis: each.within[live] for axis, each in factors.items()}
        first, *rest = within
        last = max(rest, key=lambda axis: within[axis].shape[1])
        outer, self._inner = within.pop(first) * stay[live, None, None], within.pop(last)
        rows = min(outer[..., 0].size, _SPARSE * np.count_nonzero(outer) / outer.shape[1])
        self._cost = rows + sum(each[..., 0].size for each in (self._inner, *within.values()))
        """Multiplications for each entry of a term."""
        self._spreads = {axis: _usual(each, outer.sum((1, 2))) for axis, each in within.items()}
        for axis, spread in self._spreads.items():
            outer = outer * (within[axis].sum(2) @ spread)[:, None, None]
        self._outer, self._touched, self._axes = outer, fill_in(outer), (first, last)
        n = self._inner.shape[1]
        blocks = sum(1 + len(rows) + len(columns) for rows, columns in self._touched)
        products = sum(2 + (1 + len(rows)) * len(columns) for rows, columns in self._touched)
        # Factors serve every later solve too, so they are made before they break even.
        fits = blocks * n**2 <= 2 * limits.CELLS
        self._patience = products * n**3 * 0.75 if fits else math.inf

    @cached_property
    def _lu(self) -> BlockLU | None:
        with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):
            lu = BlockLU(self._outer, self._inner, self._touched)
            stays = lu.solve(np.ones((len(self._touched), 1, self._inner.shape[1])), True)
            if ((stays >= 1 - 1e-9) & (stays < 1e5)).all():  # rounding grows with the mean stay
                return lu
        return None

    def solve(self, values: Floats, sense: Sense) -> Floats:
        """``values`` is always the residual, b less what ``total`` accounts for."""
        total, size = np.zeros(values.shape), np.max if sense.backward else np.sum
        work = self._cost * values.size + _CALL
        terms, before = int(limits.SERIES / work), math.inf
        is_hopeful = bool(self._spreads) and self._patience < math.inf
        for term in range(terms):
            if (now := size(abs(values))) <= sense.negligible:
                return (total + values).clip(0)
            if self._patience < 0 and not self._spreads and self._lu:
                return total + np.maximum(self._by_factors(values, sense.backward), 0)
            if is_hopeful and not term % _STRIDE:
                if now > before * _SLOW**_STRIDE and self._lu:
                    step, residual = self._krylov(values, sense, sense.negligible / now, terms)
                    if is_hopeful := bool(size(abs(residual)) < now / 100):
                        total, values = total + step, residual
                before = now
            total += values
            values, self._patience = self._act(values[None], sense.backward), self._patience - work
        raise limits.TooLargeError(
            "multiplications in a cycle", limits.SERIES, "Use less recovery."
        )

    def _by_factors(self, values: Floats, backward: bool) -> Floats:
        assert self._lu
        moved = np.moveaxis(values, self._axes, (0, -1))
        solved = self._lu.solve(moved.reshape(len(moved), -1, moved.shape[-1]), backward)
        return np.moveaxis(solved.reshape(moved.shape), (0, -1), self._axes)

    def _roughly(self, values: Floats, backward: bool) -> Floats:
        """One step of aggregation and disaggregation (Koury, McAllister and Stewart, 1984)."""
        spread = np.ones([1] * values.ndim)
        for axis, each in self._spreads.items():
            spread = spread * each.reshape(-1, *[1] * (values.ndim - axis - 1))
        into, out = (spread, 1) if backward else (1, spread)
        lumped = (values * into).sum(tuple(self._spreads), keepdims=True)
        return np.asarray(values + out * (self._by_factors(lumped, backward) - lumped))

    def _krylov(
        self, values: Floats, sense: Sense, share: float, most: int
    ) -> tuple[Floats, Floats]:
        """An x that leaves about this share of the values, and what it does leave."""

        def less_moved(x: Any) -> Any:
            return x - self._act(x.reshape(1, *values.shape), sense.backward).ravel()

        def roughly(x: Any) -> Any:
            return self._roughly(x.reshape(values.shape), sense.backward).ravel()

        linear: Any = partial(LinearOperator, (values.size, values.size), dtype=float)
        rtol = np.clip(share / 100, 1e-10, 1e-4)  # rounding stalls it below that
        with np.errstate(all="ignore"):
            b, near = values.ravel() / (scale := abs(values).max()), linear(roughly)
            x = scale * bicgstab(linear(less_moved), b, rtol=rtol, maxiter=most // 2, M=near)[0]
            return x.reshape(values.shape), values - less_moved(x).reshape(values.shape)


def _usual(within: Floats, weight: Floats) -> Floats:
    """The quasi-stationary distribution along an axis, were the terms drawn by these weights."""
    # Powers leave an exact 0 at a load that cannot be reached, where an eigenvector has noise.
    lazy = (np.eye(within.shape[1]) + np.tensordot(weight / weight.sum(), within, 1)) / 2
    spread = np.linalg.matrix_power(lazy, 256)[0]
    return np.asarray(spread / spread.sum())
