"""Solves with I - Q in floats, without ever subtracting a chance from 1.

As in the elimination of Grassmann, Taksar and Heyman (1985), a pivot is the sum of the chances of
leaving. A class of states that is hard to leave is solved around one *anchor* that it keeps
returning to, whose pivot is the chance of escape between two returns. So a mean of 1e40 steps
is as accurate as a mean of 4.
"""

from itertools import pairwise

import numpy as np

from ..arrays import Array, Flags, Ints, ranges, sums
from ..states import graph
from .factors import Direction, factor

_STAGE_EDGES = 200_000  # to keep the working copies small


class FundamentalMatrix:
    """Multiplies by N = (I - Q)^-1 from either side, without forming it.

    Q is given as edges, sorted by source, and ``leak`` has one entry for each of its states. A
    target past the last state leaves the chain, as does the leak.

    A run that enters a closed class stays for ever. Those states are `trapped`: they count one
    visit, on arrival.
    """

    def __init__(self, source: Ints, target: Ints, weight: Array, leak: Array) -> None:
        size = len(leak)
        leaving = np.flatnonzero(target >= size)
        leak = leak + sums(source[leaving], weight[leaving], size)
        onward = graph.matrix(source, target, weight, size, (target < size) & (source != target))
        self.label = label = graph.classes(onward)
        self.trapped: Flags = graph.closed(onward, label, leak != 0)
        if self.trapped.any():
            onward.data[self.trapped.repeat(np.diff(onward.indptr))] = 0
            onward.eliminate_zeros()
            leak[self.trapped] = 1
            label = graph.classes(onward)
        first, count = onward.indptr.astype(np.intp), np.diff(onward.indptr).astype(np.intp)
        cyclic = label.max() + 1 < size
        if cyclic:
            stage = graph.waves(onward, label)
            order = np.lexsort((label, stage))
            stage = stage[order]
        else:
            order = (-label).argsort()
            stage = count[order].cumsum() // _STAGE_EDGES
        self._order, self._place = order, order.argsort()
        self._dtype = onward.dtype
        self._stages = []
        for low, high in pairwise([0, *np.flatnonzero(np.diff(stage)) + 1, size]):
            states = order[low:high]
            own = ranges(first[states], count[states])
            source = np.arange(high - low).repeat(count[states])
            edges = source, self._place[onward.indices[own]] - low, onward.data[own]
            part = _Stage(*edges, leak[states], label[states] if cyclic else None)
            self._stages.append((slice(low, high), part))

    @property
    def work(self) -> int:
        """Roughly the multiplications in one solve, or as many as would take as long."""
        return sum(stage.work for _, stage in self._stages)

    def forward(self, start: Array) -> Array:
        """x N: the mean visits to each state, given the chance of starting in each."""
        visits = start[self._order].astype(self._dtype, copy=False)
        for rows, stage in self._stages:
            visits[rows] = stage.forward(visits[rows])
            if len(stage.later):
                np.add.at(visits[rows.start :], stage.later, visits[rows][stage.own] * stage.weight)
        return visits[self._place]

    def backward(self, gain: Array) -> Array:
        """N g: the mean total from each state on, given what a visit to each gains."""
        total = gain[self._order].astype(self._dtype, copy=False)
        for rows, stage in reversed(self._stages):
            np.add.at(total[rows], stage.own, total[rows.start :][stage.later] * stage.weight)
            total[rows] = stage.backward(total[rows])
        return total[self._place]


class _Stage:
    """States solved together: a run of them with no cycle, or classes with no edge between them."""

    def __init__(
        self, source: Ints, target: Ints, weight: Array, leak: Array, label: Ints | None
    ) -> None:
        size = len(leak)
        out = target >= size
        self.own, self.later, self.weight = source[out], target[out], weight[out]
        leak = leak + sums(self.own, self.weight, size)
        if len(self.own):
            source, target, weight = source[~out], target[~out], weight[~out]
        self._pivot = leak + sums(source, weight, size)
        self._factors = self._class = None
        if not len(source):
            return
        if label is None:
            self._factors = factor(source, target, weight, self._pivot, 1)
            return
        self._first = np.flatnonzero(np.diff(label, prepend=-1))
        self._class = label = np.cumsum(np.diff(label, prepend=label[0]) != 0)
        self._anchor = anchor = _busiest(source, target, abs(weight), label)
        leaves, enters = source == anchor[label[source]], target == anchor[label[target]]
        apart = ~leaves & ~enters
        largest = int(np.bincount(label).max())
        self._factors = factor(source[apart], target[apart], weight[apart], self._pivot, largest)
        self._home = sums(source[enters], weight[enters], size)
        self._tour = self._solve(sums(target[leaves], weight[leaves], size), "N")
        self._tour[anchor] = self._home[anchor] = 1
        self._escape = np.add.reduceat(self._tour * leak, self._first)

    @property
    def work(self) -> int:
        solve = 4 * self._factors.nnz if self._factors else 0
        return (15_000 if self._class is None else 40_000) + solve + 20 * len(self.own)

    def _solve(self, values: Array, direction: Direction) -> Array:
        return self._factors.solve(values, direction) if self._factors else values / self._pivot

    def forward(self, start: Array) -> Array:
        before = self._solve(start, "N")
        if self._class is None:
            return before
        before[self._anchor] = start[self._anchor]
        tours = np.add.reduceat(before * self._home, self._first) / self._escape
        before[self._anchor] = 0
        return np.asarray(before + tours[self._class] * self._tour)

    def backward(self, gain: Array) -> Array:
        if self._class is None:
            return self._solve(gain, "T")
        at_anchor = np.add.reduceat(self._tour * gain, self._first) / self._escape
        total = self._solve(gain + self._home * at_anchor[self._class], "T")
        total[self._anchor] = at_anchor
        return total


def _busiest(source: Ints, target: Ints, weight: Array, label: Ints) -> Ints:
    """In each class, the state where chance gathers after some steps from everywhere."""
    size = len(label)
    mass = np.ones(size)
    for _ in range(16):  # the choice need only avoid a state that is seldom visited
        mass = mass + np.bincount(target, weight * mass[source], size)
    order = np.lexsort((mass, label))
    return order[np.flatnonzero(np.diff(label, append=-1))]
