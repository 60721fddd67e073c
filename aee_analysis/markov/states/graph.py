"""Who reaches whom: the classification that comes before any solving."""

import numpy as np
from scipy.sparse import csgraph, csr_array

from ..arrays import Array, Flags, Ints, offsets, ranges


def matrix(source: Ints, target: Ints, weight: Array, size: int, kept: Flags) -> csr_array:
    """A square matrix from the kept edges, sorted by source. Parallel edges are added up."""
    rows = offsets(source, size).astype(np.int32)
    result = csr_array((weight * kept, target.astype(np.int32) * kept, rows), shape=(size, size))
    result.eliminate_zeros()
    result.sum_duplicates()
    return result


def pattern(source: Ints, target: Ints, size: int) -> csr_array:
    """The graph of those edges whose target is one of the ``size`` nodes."""
    return matrix(source, target, np.ones(1), size, (target >= 0) & (target < size))


def edges(graph: csr_array) -> tuple[Ints, Ints]:
    """The source and target of each stored entry."""
    source = np.arange(graph.shape[0]).repeat(np.diff(graph.indptr))
    return source, graph.indices.astype(np.intp)


def classes(graph: csr_array) -> Ints:
    """Label the communicating classes. No edge leads to a higher label (Pearce, 2005)."""
    real = graph if graph.dtype == np.float64 else abs(graph)
    return csgraph.connected_components(real, connection="strong")[1].astype(np.intp)


def closed(graph: csr_array, label: Ints, leaky: Flags) -> Flags:
    """The nodes whose class has no edge out of it and no leaky node."""
    is_open = np.zeros(len(label), bool)
    is_open[label[leaky]] = True
    if not is_open[label].all():
        own = label.astype(np.int32).repeat(np.diff(graph.indptr))
        is_open[own[own != label.astype(np.int32)[graph.indices]]] = True
    return ~is_open[label]


def reachable(graph: csr_array, seeds: Ints) -> Flags:
    """The nodes that some seed leads to, the seeds among them."""
    steps = csgraph.dijkstra(graph, indices=seeds, unweighted=True, min_only=True)
    return np.asarray(np.isfinite(steps))


def leading_to(graph: csr_array, goals: Ints) -> Flags:
    """The nodes that lead to some goal, the goals among them."""
    return reachable(graph.T.tocsr(), goals)


def waves(graph: csr_array, label: Ints) -> Ints:
    """Give each node a wave, so that every edge between classes leads to a later one."""
    source, target = (label[end] for end in edges(graph))
    crossing = source != target
    order = source[crossing].argsort(kind="stable")
    source, target = source[crossing][order], target[crossing][order]
    count = int(label.max()) + 1
    first, waiting = offsets(source, count), np.bincount(target, minlength=count)
    wave, number = np.zeros(count, np.intp), 0
    ready = np.flatnonzero(waiting == 0)
    while len(ready):
        wave[ready], number = number, number + 1
        following = target[ranges(first[ready], first[ready + 1] - first[ready])]
        np.subtract.at(waiting, following, 1)
        ready = np.unique(following[waiting[following] == 0])
    return wave[label]
