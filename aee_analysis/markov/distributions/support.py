"""The largest total, as a longest path. It is read from the graph, as its chance may underflow."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .. import limits
from ..absorption import Absorption
from ..arrays import Flags, Floats, offsets, ranges
from ..model.reward import Reward
from ..states import graph
from ..states.chain import Chain, unroll

_EDGE_WORK = 50  # multiplications that take as long as following an edge here


def largest(solution: Absorption, reward: Reward, ends: Flags) -> float:
    """The most that a run with one of the flagged outcomes collects, or ``math.inf``."""
    ladder, chain = replace(solution.chain.ladder, cap=None), solution.chain
    gain = np.zeros(len(ladder.moves.links))
    np.maximum.at(gain, ladder.moves.links.of_move, np.array([*map(max, reward.ways)])[reward.kind])
    if ladder.is_finite and not solution.lost:
        return _longest(chain, gain, ends)

    def pieces() -> Iterator[Chain]:
        yield chain
        # A path with no repeated phase spans at most `size` jumps, and may first climb as many.
        for jumps in 4, 4 + 2 * ladder.moves.size, 8 + 4 * ladder.moves.size:
            yield unroll(ladder, min(ladder.highest_start + jumps * ladder.jump, ladder.top))
        if ladder.is_finite:
            yield unroll(ladder)

    found, ceiling = [], ladder.deadline * gain.max() if ladder.deadline else math.inf
    for piece in pieces():
        found.append(_longest(piece, gain, ends))
        if found[-1] == ceiling:
            return found[-1]
    # A total that still grows with the height is paid for each level, and there is no top one.
    return found[-1] if ladder.is_finite or found[-1] == found[-2] else math.inf


def _longest(chain: Chain, gain: Floats, ends: Flags) -> float:
    """Bellman and Ford's recursion, in rounds of one step each."""
    size, source, target, gain = chain.size, chain.source, chain.target, gain[chain.link]
    ladder, edges = chain.ladder, graph.pattern(source, target, chain.lost + 1)
    timed = bool(ladder.deadline) and chain.clock is None
    goal = np.r_[np.zeros(size, bool), ends, False]
    if ends[-1]:  # a run that never ends is done when it can neither end nor collect more
        goal[:size] = ~graph.leading_to(edges, np.unique(source[(target >= size) | (gain > 0)]))[
            :size
        ]
    leads, label = graph.leading_to(edges, np.flatnonzero(goal)) | timed, graph.classes(edges)
    if not timed and gain[leads[source] & (label[source] == label[target])].any():
        return math.inf
    first, best = offsets(source, size), np.full(len(goal), -math.inf)
    states, best[0], work = np.zeros(1, np.intp), 0, 0
    for step in range(1, (ladder.deadline or size) + 1):
        edge = ranges(first[states], first[states + 1] - first[states])
        if (work := work + _EDGE_WORK * len(edge) + size) > limits.WORK:
            raise limits.TooLargeError("multiplications", limits.WORK, "Ask for a lower quantile.")
        totals = best[source[edge]] + gain[edge]
        if timed:  # a state is another state at each step
            best[:size] = -math.inf
        before = best[:size].copy()
        np.maximum.at(best, target[edge], totals)
        if not len(states := np.flatnonzero((best[:size] > before) & leads[:size])):
            break
        if (outcome := ladder.timeout(step)) is not None:
            best[size + outcome] = max(best[size + outcome], best[states].max())
    return float(best[goal].max(initial=0))
