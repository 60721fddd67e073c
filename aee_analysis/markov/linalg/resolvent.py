"""x (I - Q(s)) = start, for many rates s at once, as a Laplace transform needs."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Array, Flags, Ints, offsets
from ..states import graph
from .gth import FundamentalMatrix


class Resolvent:
    """Weights are (rows, rates), and leaks and starts (states, rates)."""

    def __init__(self, source: Ints, target: Ints, size: int) -> None:
        self._source, self._target, self._size = source, target, size
        pattern = graph.pattern(source, target, size)
        label = graph.classes(pattern)
        self._waves = None
        if label.max() + 1 == size:
            wave = graph.waves(pattern, label)
            inner = np.flatnonzero((target < size) & (source != target))
            inner = inner[np.lexsort((target[inner], wave[target[inner]]))]
            bounds = offsets(wave[target[inner]], int(wave.max()) + 1)
            self._waves = [inner[low:high] for low, high in pairwise(bounds[1:])]

    def visits(self, weight: Array, entry: Ints, leak: Array, start: Array) -> tuple[Array, Flags]:
        """The visits to each state, and which are traps. ``entry`` is each edge's weight row."""
        source, target, size = self._source, self._target, self._size
        if self._waves is None:
            # With cycles, the rates stand side by side as one large chain.
            shift = np.arange(weight.shape[1])[:, None] * size
            targets = np.where(target < size, target + shift, leak.size).ravel()
            fundamental = FundamentalMatrix(
                (source + shift).ravel(), targets, weight[entry].T.ravel(), leak.T.ravel()
            )
            visits = fundamental.forward(start.T.ravel())
            return visits.reshape(-1, size).T, fundamental.trapped.reshape(-1, size).T
        leaving = csr_array(
            (1.0 * (source != target), entry, offsets(source, size)), (size, len(weight))
        )
        pivot = leak + leaving @ weight
        trapped = pivot == 0
        pivot[trapped] = 1
        visits = start / pivot
        for edges in self._waves:
            first = np.flatnonzero(np.diff(target[edges], prepend=-1))
            inflow = np.add.reduceat(visits[source[edges]] * weight[entry[edges]], first)
            visits[target[edges[first]]] += inflow / pivot[target[edges[first]]]
        return visits, trapped
