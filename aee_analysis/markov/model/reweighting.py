"""Turns amounts that may be below 0 into an offset and amounts that are not."""

import math

import numpy as np

from ..arrays import groups
from ..states import graph
from .ladder import Ladder
from .reward import Reward


def reweighted(ladder: Ladder, reward: Reward) -> Reward:
    """A reward with the same total in every run, by Johnson's (1977) reweighting.

    With h the least total still to come from each phase, a move from i to j pays h[j] - h[i] more,
    and the offset is h at the start.
    """
    moves = ladder.moves
    label, onward = graph.classes(moves.phase_graph), moves.target >= 0
    cyclic = (label[moves.source[onward]] == label[moves.target[onward]]).any()
    if cyclic or ladder.deadline or moves.reach.any() or moves.restart.any():
        raise ValueError("Amounts below 0 need a chain with no cycle, level or deadline.")
    to_come = [math.inf] * moves.size + [0] * len(moves.outcomes)  # ~i counts from the end
    lowest = np.array(list(map(min, reward.ways)))[reward.kind]
    backwards = label[moves.source].argsort(kind="stable")
    for source, target, paid in np.c_[moves.source, moves.target, lowest][backwards].tolist():
        to_come[source] = min(to_come[source], paid + to_come[target])
    least = np.array(to_come, np.intp)
    more = least[moves.target] - least[moves.source]
    sample, kind = groups(reward.kind, more)
    ways = [
        {amount + extra: way for amount, way in reward.ways[each].items()}
        for each, extra in np.c_[reward.kind, more][sample].tolist()
    ]
    merged = Reward.rolled(kind, ways)
    return Reward(merged.kind, merged.ways, reward.offset + int(least[ladder.start[0][0]]))
