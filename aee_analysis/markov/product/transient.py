"""A chain with gauges followed along the clock of a total, in `Box`es.

With x[c] the mean visits while the clock reads c, and A[d] the moves that advance it by d,

    x[c] (I - A[0]) = x[c - 1] A[1] + x[c - 2] A[2] + ...

which is `Recursion`, kept factored. Where the total is all that some gauge gains, the clock is the
total less that load. It then advances only by what the gauge gives back, so that a pool that does
not recover takes a single tick.
"""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csc_array

from .. import limits
from ..arrays import Floats, Ints, joined, offsets, quick, ranges, sums
from ..linalg.kronecker import TRICKLE, Sense, along
from ..model.gauge import Gauge
from ..model.reward import Reward
from .box import Box
from .factored import ENDLESS, Factored
from .operator import Operator


class _Falls(NamedTuple):
    """Each way that a term's dice can fall for the reward's gauge, in order of load."""

    load: Ints
    term: Ints
    after: Ints
    total: Ints
    """Past the clock."""
    chance: Floats


class Transient:
    """Takes the runs at one tick of the clock on to later ticks, or to their ends."""

    def __init__(self, solution: Factored, reward: Reward) -> None:
        gauges, self._solution, self._reward = list(solution.gauges), solution, reward
        if not (fed := [gauge for gauge in gauges if reward in gauge.gains]):
            gauges.append(Gauge.fed_by(1, Reward.of(0 * reward.kind)))
        self._own = gauges.index(fed[0] if fed else gauges[-1])
        self._gauge, self._is_fed = gauges[self._own], bool(fed)
        self._operator = Operator(solution.chain, gauges, reward.kind)
        self._first = offsets(self._operator.edges[0], solution.chain.size)
        self._shear = int(self._gauge.gains == (reward,))
        self.unit = 1 if self._shear else reward.unit
        """Of the clock, and of totals."""
        self.start = -self._shear * self._gauge.start
        """The clock before the first step."""
        corner = tuple(gauge.start for gauge in gauges)
        self.opening = Box(np.zeros(1, np.intp), corner, np.ones((1,) * (len(gauges) + 1)))
        self._from = lru_cache(8)(self._from_loads)

    def least(self, box: Box) -> int:
        """The least total in a box, past its clock."""
        return self._shear * box.corner[self._own]

    @cached_property
    def _falls(self) -> _Falls:
        gauge, found, count = self._gauge, [], 0
        for term, move in enumerate(self._operator.sample):
            least, chances = gauge.decay.density(move)
            decays = least + np.arange(len(chances)), chances
            paid = self._reward.amounts, self._reward.chances[self._reward.kind[move]]
            draws = [
                (x[p > 0], p[p > 0])
                for x, p in (paid, gauge.without(self._reward).net(move), decays)
            ]
            shape = gauge.size, *(len(amounts) for amounts, _ in draws)
            if (count := count + np.prod(shape, dtype=float)) > limits.MOVES:
                raise limits.TooLargeError("moves", limits.MOVES, "Use fewer points or dice.")
            load, *falls = np.indices(shape).reshape(len(shape), -1)
            (paid, net, decay), shares = zip(
                *((x[i], p[i]) for (x, p), i in zip(draws, falls, strict=True)), strict=True
            )
            after = gauge.advance(load, net + paid * self._is_fed, decay)
            total = self._shear * load + paid // self.unit
            found.append((load, 0 * load + term, after, total, np.prod(shares, 0)))
        columns = joined(found)
        order = columns[0].argsort(kind="stable")
        return _Falls(*(each[order] for each in columns))

    @cached_property
    def _lags(self) -> Ints:
        """How far each fall advances the clock, or -1 if it fills the gauge."""
        falls = self._falls
        return np.where(falls.after < self._gauge.size, falls.total - self._shear * falls.after, -1)

    @cached_property
    def free(self) -> Operator | None:
        """A[0], on only the loads that have such a move."""
        load, term, after, _, chance = self._falls
        if not (is_free := self._lags == 0).any():
            return None
        size = int(max(load[is_free].max(), after[is_free].max())) + 1
        kernel, low = np.zeros((self._operator.terms, size, size + 1)), load < size
        np.add.at(kernel, (term[low], load[low], np.where(is_free, after, size)[low]), chance[low])
        return self._operator.but(self._own, kernel)

    def visits(self, box: Box, negligible: float) -> Box:
        """x[c], from the runs that arrive at the tick c."""
        if not self.free or box.corner[self._own] >= self.free.shape[self._own + 1]:
            return box
        arrived = np.zeros(self.free.shape)
        low = self.free.shape[self._own + 1] - box.corner[self._own]
        arrived[box.states, *box.window] = np.split(box.mass, [low], self._own + 1)[0]
        rest = box.mass.copy()
        rest.swapaxes(0, self._own + 1)[:low] = 0
        visits = Box.of(self.free.solve(arrived, Sense(False, negligible))).trimmed(0)[0]
        return box._replace(mass=rest).plus(visits)

    def _from_loads(self, low: int, high: int) -> tuple[Any, Any, list[tuple[int, int, slice]]]:
        """Two matrices, with a column for each of these loads and each term.

        The first gives each total, and has its columns again for a gauge that fills. The second
        gives each load after: the list has each lag, its least load, and its rows.
        """
        rows = slice(*self._falls.load.searchsorted([low, high]))
        load, term, after, total, chance = _Falls._make(each[rows] for each in self._falls)
        lag, width = self._lags[rows], (high - low) * self._operator.terms
        column = (load - low) * self._operator.terms + term
        ends = csc_array(
            (chance, (total, column + width * (lag < 0))), (total.max() + 1, 2 * width)
        )
        pieces, row, count = [], np.zeros_like(lag), 0
        for each in np.unique(lag[lag > 0]).tolist():
            loads = after[own := lag == each]
            row[own] = count + loads - loads.min()
            pieces.append((each, int(loads.min()), slice(count, count := int(row.max()) + 1)))
        on = lag > 0
        return ends, quick(csc_array((chance[on], (row[on], column[on])), (count, width))), pieces

    def step(self, box: Box) -> tuple[Floats, dict[int, Box]]:
        """From x[c]: each outcome (across) with each total past c, and x[c] A[d] for each d > 0."""
        operator, own, size = self._operator, self._own, self._solution.chain.size
        loads = box.window[own]
        ending, onward, pieces = self._from(loads.start, loads.stop)
        flows = operator.flows(box, own)
        ends = ending @ flows.reshape(-1, flows.shape[-1])
        for place in np.flatnonzero(self._solution.fates[box.states] >= 0):
            stays = np.moveaxis(box.mass[place], own, 0).reshape(box.mass.shape[own + 1], -1).sum(1)
            totals = self._shear * np.arange(loads.start, loads.stop)
            stuck = sums(totals, stays * (stays > ENDLESS) * TRICKLE, len(ends))
            ends[:, self._solution.fates[box.states[place]]] += stuck

        count = np.diff(self._first)[box.states]
        edge, source = ranges(self._first[box.states], count), np.arange(len(count)).repeat(count)
        on = operator.edges[1][edge] < size
        _, target, term, chance = (each[edge[on]] for each in operator.edges)
        states, row = np.unique(target, return_inverse=True)
        if not (pieces and len(states)):
            return ends, {}
        moves = np.zeros((operator.terms, len(states), len(count)))
        np.add.at(moves, (term, row, source[on]), chance)
        mass = moves.reshape(-1, len(count)) @ box.mass.reshape(len(count), -1)
        mass, corner = (
            mass.reshape(operator.terms, len(states), *box.mass.shape[1:]),
            list(box.corner),
        )
        for axis, kernel in enumerate(operator.kernels):
            if axis != own:
                kernel = kernel[:, box.window[axis], :-1]
                if not len(reached := np.flatnonzero(kernel.any((0, 1)))):
                    return ends, {}
                corner[axis] = int(reached[0])
                mass = along(mass, kernel[..., reached[0] : reached[-1] + 1], axis + 1)
        mass = np.moveaxis(mass, own + 2, 0)
        mass = (onward @ mass.reshape(onward.shape[1], -1)).reshape(-1, *mass.shape[2:])
        return ends, {
            lag: Box(
                states,
                (*corner[:own], low, *corner[own + 1 :]),
                np.moveaxis(mass[rows], 0, own + 1),
            )
            for lag, low, rows in pieces
        }
