"""A chain with gauges followed along the clock of a total, in `Box`es.

With x[c] the mean visits while the clock reads c, and A[d] the moves that advance it by d,

    x[c] (I - A[0]) = x[c - 1] A[1] + x[c - 2] A[2] + ...

which is `Recursion`, kept factored. Where the total is all that some gauge gains, the clock is the
total less that load. It then advances only by what the gauge gives back, so that a pool that does
not recover takes a single tick.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import coo_array

from ..arrays import Floats, Ints, offsets, quick, ranges, sums
from ..linalg.kronecker import TRICKLE, Sense, along
from ..model.gauge import Gauge
from ..model.reward import Reward
from .box import Box
from .clock import Clock
from .factored import ENDLESS, Factored
from .operator import Operator


class Transient:
    """Takes the runs at one tick of the clock on to later ticks, or to their ends."""

    def __init__(self, solution: Factored, reward: Reward) -> None:
        gauges, none = list(solution.gauges), Reward.of(0 * reward.kind)
        if not (fed := [gauge for gauge in gauges if reward in gauge.gains]):
            gauges.append(Gauge.fed_by(1, none))
        self._solution, self._own = solution, gauges.index(fed[0] if fed else gauges[-1])
        self._operator = operator = Operator(solution.chain, gauges, reward.kind)
        self._first = offsets(operator.edges[0], solution.chain.size)
        self.clock = Clock(gauge := gauges[self._own], reward, operator.sample)
        self._kernels = {axis: each[..., :-1] for axis, each in enumerate(operator.kernels)}
        del self._kernels[self._own]
        if fed and not self.clock.shear:  # the gauge's other gains come first, as a step apart
            others = replace(gauge.without(reward), size=self.clock.size, relief=none, decay=none)
            self._kernels[self._own] = operator.kernel(others)[:, : gauge.size]
        corner = tuple(gauge.start for gauge in gauges)
        self.opening = Box(np.zeros(1, np.intp), corner, np.ones((1,) * (len(gauges) + 1)))
        self.start = -self.least(self.opening)
        """The clock before the first step."""

    def least(self, box: Box) -> int:
        """The least total in a box, past its clock."""
        return self.clock.shear * box.corner[self._own]

    @cached_property
    def free(self) -> Operator | None:
        """A[0], on only the loads that have such a move."""
        kernel, gains = self.clock.free(), self._kernels.get(self._own)
        kernel = kernel[:, : kernel.shape[2] - 1] if gains is None else gains @ kernel
        if not len(loads := np.argwhere(kernel[..., :-1].any(0))):
            return None
        size = loads.max() + 1
        leaving = kernel[:, :size, size:].sum(-1, keepdims=True)
        return self._operator.but(self._own, np.concatenate([kernel[:, :size, :size], leaving], -1))

    def visits(self, box: Box, negligible: float) -> Box:
        """x[c], from the runs that arrive at the tick c."""
        axis = self._own + 1
        if not self.free or (low := self.free.shape[axis] - box.corner[self._own]) <= 0:
            return box
        arrived, rest = np.zeros(self.free.shape), box.mass.copy()
        arrived[box.place] = np.split(box.mass, [low], axis)[0]
        rest.swapaxes(0, axis)[:low] = 0
        visits = Box.of(self.free.solve(arrived, Sense(False, negligible))).trimmed(0)[0]
        return box._replace(mass=rest).plus(visits)

    def ends(self, box: Box) -> Floats:
        """From x[c], the chance of each exit (across) with each total past c."""
        own, fates = self._own, self._solution.fates[box.states]
        flows, (loads, gains) = self._operator.flows(box, own), self._reach(box, own)
        if gains is not None:
            flows = np.einsum("flte,tlm->fmte", flows, gains, optimize=True)
        ends = self.clock.ending(loads) @ flows.reshape(-1, flows.shape[-1])
        for fate, mass in zip(fates[fates >= 0], box.mass[fates >= 0], strict=True):
            stays = np.moveaxis(mass, own, 0).reshape(mass.shape[own], -1).sum(1)
            totals = self.least(box) + self.clock.shear * np.arange(len(stays))
            ends[:, fate] += sums(totals, stays * (stays > ENDLESS) * TRICKLE, len(ends))
        return np.asarray(ends)

    def onward(self, box: Box) -> Iterator[tuple[int, Box]]:
        """From x[c], each d above 0 and x[c] A[d]."""
        own, (terms, states, moves) = self._own, self._moves(box.states)
        reach = [self._reach(box, axis) for axis in range(len(box.corner))]
        if not (len(states) and all(loads for loads, _ in reach)):
            return
        if not (part := self.clock.onward(reach[own][0], tuple(terms))).lags:
            return
        mass = moves @ box.mass.reshape(len(box.states), -1)
        mass = mass.reshape(-1, len(states), *box.mass.shape[1:])
        for axis, (_, kernel) in enumerate(reach, 1):
            mass = mass if kernel is None else along(mass, kernel[terms], axis)
        mass = np.moveaxis(mass, own + 2, 0)
        mass = (part.matrix @ mass.reshape(part.matrix.shape[1], -1)).reshape(-1, *mass.shape[2:])
        corner = [loads.start for loads, _ in reach]
        for lag, corner[own], rows in part.lags:
            yield lag, Box(states, tuple(corner), np.moveaxis(mass[rows], 0, own + 1))

    def _reach(self, box: Box, axis: int) -> tuple[range, Floats | None]:
        """The loads that one gauge's W leads to from a box, and that part of W, if it has one."""
        window = box.window[axis]
        if axis not in self._kernels:
            return range(window.start, window.stop), None
        kernel = self._kernels[axis][:, window]
        loads = np.flatnonzero(kernel.any((0, 1)))
        low, high = loads.min(initial=kernel.shape[2]), loads.max(initial=0) + 1
        return range(low, high), kernel[..., low:high]

    def _moves(self, states: Ints) -> tuple[Ints, Ints, Any]:
        """The terms and targets of some states, and their Ds: (terms times targets, states)."""
        operator, count = self._operator, np.diff(self._first)[states]
        edge, source = ranges(self._first[states], count), np.arange(len(count)).repeat(count)
        on = operator.edges[1][edge] < operator.chain.size
        _, target, term, chance = (each[edge[on]] for each in operator.edges)
        targets, row = np.unique(target, return_inverse=True)
        terms, term = np.unique(term, return_inverse=True)
        cells, shape = (
            (term * len(targets) + row, source[on]),
            (len(terms) * len(targets), len(states)),
        )
        return terms, targets, quick(coo_array((chance, cells), shape))
