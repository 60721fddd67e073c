"""Which way the level goes, in each class of phases that only the goal can end.

The drift is the mean shift under the class's stationary distribution. Its sign says whether the
goal is certain and whether it has a mean (the mean drift condition: Neuts, 1981).
"""

import numpy as np

from ..arrays import Array, Flags, Ints, sums
from ..model.moves import Moves
from ..states import graph


def sinks(moves: Moves, leaky: Flags | None = None) -> list[Ints]:
    """The classes of phases that lead to no other phase and have no leaky one."""
    label = graph.classes(moves.phase_graph)
    leaky = np.zeros(moves.size, bool) if leaky is None else leaky
    members = np.flatnonzero(graph.closed(moves.phase_graph, label, leaky))
    return [members[label[members] == each] for each in np.unique(label[members])]


def endless_classes(moves: Moves) -> list[tuple[Ints, int]]:
    """The closed classes in which a run may last for ever (1) or has no mean length (0)."""
    leaky = np.zeros(moves.size, bool)
    leaky[moves.links.source[~moves.links.onward]] = True
    signed = [(phases, _drift(moves, phases)) for phases in sinks(moves, leaky)]
    return [(phases, sign) for phases, sign in signed if sign >= 0]


def pulls(moves: Moves, phases: Ints, shift: Ints) -> tuple[Array, Array]:
    """For each of these phases, the sum of weight times shift, and of weight, over its moves."""
    own = np.isin(moves.source, phases)
    source, weight = phases.searchsorted(moves.source[own]), moves.exact_weights[own]
    return sums(source, weight * shift[own], len(phases)), sums(source, weight, len(phases))


def _drift(moves: Moves, phases: Ints) -> int:
    """The exact sign of the level's long-run change. With no goal in reach, it counts as up."""
    if not moves.ceiling[phases].any():
        return 1
    pull, total = pulls(moves, phases, moves.shift)
    if (pull > 0).any() and (pull < 0).any():
        from flint import fmpz_mat

        own, balance = np.isin(moves.source, phases), np.diag(total)
        cells = phases.searchsorted(moves.target[own]), phases.searchsorted(moves.source[own])
        np.subtract.at(balance, cells, moves.exact_weights[own])
        stationary = fmpz_mat(balance.tolist()).nullspace()[0]
        pull = pull * np.array([abs(int(stationary[i, 0])) for i in range(len(pull))], object)
    return int(np.sign(pull.sum()))
