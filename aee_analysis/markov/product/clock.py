"""What each move does to one gauge and, with the same dice, to the clock of a total."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import coo_array

from .. import limits
from ..arrays import Array, Floats, Ints, joined, quick
from ..model.gauge import Gauge
from ..model.reward import Reward


class Onward(NamedTuple):
    """The falls that advance the clock."""

    matrix: Any
    """From each load and term (across) to each lag and load (down)."""
    lags: list[tuple[int, int, slice]]
    """Each lag, its least load, and its rows."""


class Clock:
    """Lists every *fall*: a load, a term, and one way for the reward, relief and decay to roll."""

    def __init__(self, gauge: Gauge, reward: Reward, sample: Ints) -> None:
        """``sample`` is one move of each term. The gauge's other gains are left out."""
        self._gauge, self._terms = gauge, len(sample)
        self.shear = int(gauge.gains == (reward,))
        """1 if the clock is the total less the load, or 0 if it is the total."""
        self.unit = 1 if self.shear else reward.unit
        self.size = gauge.size + int(gauge.relief.amounts[-1])
        """The load before a fall from which it is sure to fill the gauge."""
        found, count, draws = [], 0, (reward, gauge.relief, gauge.decay)
        for term, move in enumerate(sample):
            odds = [draw.chances[draw.kind[move]] for draw in draws]
            axes = np.arange(self.size + 1), *map(np.flatnonzero, odds)
            if (count := count + math.prod(map(len, axes))) > limits.MOVES:
                raise limits.TooLargeError("moves", limits.MOVES, "Use fewer points or dice.")
            load, *falls = (each.ravel() for each in np.meshgrid(*axes, indexing="ij"))
            paid, relief, decay = (d.amounts[i] for d, i in zip(draws, falls, strict=True))
            after = gauge.advance(load, paid * (reward in gauge.gains) - relief, decay)
            chance = np.prod([each[i] for each, i in zip(odds, falls, strict=True)], 0)
            total = self.shear * load + paid // self.unit
            lag = np.where(after < gauge.size, total - self.shear * after, -1)
            found.append((load, 0 * load + term, after, total, lag, chance))
        columns = joined(found)
        order = columns[0].argsort(kind="stable")
        self._falls: list[Array] = [each[order] for each in columns]
        # A box seldom changes its loads from one tick to the next.
        self.ending, self.onward = lru_cache(8)(self._ending), lru_cache(8)(self._onward)

    def free(self) -> Floats:
        """The falls that leave the clock as it is, as a W in which all the others fill it."""
        (load, term, after, _, lag, chance), full = self._falls, self._gauge.size
        kernel = np.zeros((self._terms, self.size + 1, full + 1))
        np.add.at(kernel, (term, load, np.where(lag == 0, after, full)), chance)
        return kernel

    def _from(self, loads: range) -> list[Array]:
        low, high = self._falls[0].searchsorted([loads.start, loads.stop])
        return [self._falls[0][low:high] - loads.start, *(x[low:high] for x in self._falls[1:])]

    def _ending(self, loads: range) -> Any:
        """From each load and term (across), and again for a gauge that fills, to each total."""
        load, term, _, total, lag, chance = self._from(loads)
        column = ((lag < 0) * len(loads) + load) * self._terms + term
        return coo_array((chance, (total, column)), (total.max() + 1, 2 * len(loads) * self._terms))

    def _onward(self, loads: range, terms: tuple[int, ...]) -> Onward:
        load, term, after, _, lag, chance = self._from(loads)
        kept = (lag > 0) & np.isin(term, terms)
        column, width = load * len(terms) + np.searchsorted(terms, term), len(loads) * len(terms)
        after, lag, column, chance = (each[kept] for each in (after, lag, column, chance))
        lags, group = np.unique(lag, return_inverse=True)
        least, most = np.full(len(lags), self.size), np.zeros(len(lags), np.intp)
        np.minimum.at(least, group, after)
        np.maximum.at(most, group, after)
        ends = np.append(0, (most - least + 1).cumsum())
        cells = ends[group] + after - least[group], column
        onward = quick(coo_array((chance, cells), (int(ends[-1]), width)))
        rows = map(slice, ends, ends[1:])
        return Onward(onward, list(zip(lags.tolist(), least.tolist(), rows, strict=True)))
