"""How a run ends from any level of an infinite ladder, with no level left out.

Levels are taken in blocks one jump high, so that a move goes at most to the next block: a
quasi-birth-death process. The weights G of first coming down a block are the least solution of
G = Down + Same G + Up G G (Neuts, 1981). Arrays are (terms, batch, ...), as the series of
`logarithmic_reduction` are.
"""

from functools import cached_property

import numpy as np

from .. import limits
from ..arrays import Array, Flags, Floats, Ints, sums
from ..model.ladder import Ladder
from ..states import graph
from ..threads import one_thread
from .drift import endless_classes, pulls
from .logarithmic_reduction import reduce, repeat, times


def walk_work(size: int) -> float:
    """Roughly the multiplications in one call of `Walk.ends`, for a block of this size."""
    return 2_500.0 * size**2 + 28.0 * size**3


class Walk:
    """The part of a ladder in some phases that lead only to one another, or restart.

    Its *exits* are the outcomes, a column for the weight that a transform takes away, and then
    one for each phase in `restarts`.
    """

    def __init__(self, ladder: Ladder, member: Flags) -> None:
        self.moves = moves = ladder.moves
        self.phases = np.flatnonzero(member)
        self.height = ladder.jump
        self.size = len(self.phases) * self.height
        if self.size > limits.BLOCK:
            raise limits.TooLargeError("states in a repeating block", limits.BLOCK, moves.advice)
        links = moves.links
        self.links = np.flatnonzero(member[links.source])
        self.restarts = np.unique(links.target[self.links][links.restart[self.links]])
        self._loss = len(moves.outcomes)
        self.exits = self._loss + 1 + len(self.restarts)
        self._classes = endless_classes(moves)
        self.drift = np.full(moves.size, -1)
        """For each phase of the ladder: 1 if runs escape upward, 0 if they wander, or else -1."""
        for phases, direction in self._classes:
            self.drift[phases] = direction
        # Where the goal is out of reach the level means nothing, and rising keeps a run moving.
        self._shift = np.where(moves.ceiling[links.source] > 0, links.shift, 1) * links.onward

    def beyond(self, phases: Ints) -> Flags:
        """The phases that these lead to."""
        return graph.reachable(self.moves.phase_graph, np.unique(phases))

    def chances(self, phase: Ints, level: Ints) -> Floats:
        """`ends` for the links' own chances. Steps that have no mean come out as any number."""
        if (self.drift[self.phases] == 0).all():  # with no drift, the goal is certain
            return np.eye(1, self.exits + len(self.phases)).repeat(len(phase), 0)
        return np.asarray(self.ends(phase, level, self.moves.links.chance[None, None])[0, 0])

    @one_thread
    def ends(self, phase: Ints, level: Ints, weight: Array, loss: Array | None = None) -> Array:
        """The weight of leaving by each exit from each given state, and then the
        mean number of steps made in each of `phases`.

        ``weight`` is a series for each link of the ladder, and ``loss`` is what it lacks of the
        link's chance.
        """
        loss = np.zeros_like(weight[0]) if loss is None else loss
        # What is paid while a run wanders has no mean. Its overflow would spoil the other exits.
        weight = np.concatenate(
            [weight[:1], weight[1:] * (self.drift[self.moves.links.source] != 0)]
        )
        back, out = self._descent(weight, loss)
        _, same, up, near = self._blocks(weight, loss, bottom=True)
        ends = repeat(same + times(up, back), near + times(up, out))[:, :, None]
        row = (level - 1) * len(self.phases) + self.phases.searchsorted(phase)
        while ends.shape[2] * self.size <= row.max():
            higher = times(back[:, :, None], ends) + out[:, :, None]
            ends = np.concatenate([ends, higher], 2)
            back, out = times(back, back), out + times(back, out)
        return ends[:, :, row // self.size, row % self.size]

    def _descent(self, weight: Array, loss: Array) -> tuple[Array, Array]:
        """From a high block: the weights of coming down one, and of taking each exit first."""
        source = self.moves.links.source
        settled = np.zeros(self.moves.size, bool)
        for members, _ in self._classes:
            settled[members] = not np.isin(members, source[loss.any(axis=0)]).any()
        rung, phase = (
            np.arange(self.height).repeat(len(self.phases)),
            np.tile(self.phases, self.height),
        )
        down, same, up, out = self._blocks(weight, loss, bottom=False)
        pull = self._pull - sums(source, (loss * self._shift).T, self.moves.size).T
        offset = rung * out[..., : self.exits].sum(-1) - pull[:, phase]
        stride = repeat(same, np.concatenate([down, up, out, offset[..., None]], -1))
        back, out, climbing = reduce(stride, rung, self.exits, settled[phase])
        out[..., self._loss - 1] += climbing @ (self.drift[phase] > 0)
        return back, out

    @cached_property
    def _pull(self) -> Floats:
        """Each phase's mean shift. It comes from whole numbers, so that no drift is exactly 0."""
        pull, shift = np.zeros(self.moves.size), self._shift[self.moves.links.of_move]
        pull[self.phases] = np.divide(*pulls(self.moves, self.phases, shift))
        return pull

    def _blocks(self, weight: Array, loss: Array, bottom: bool) -> list[Array]:
        """The weights from a block into the one below, itself, the one above, and the exits."""
        links, size, phases = self.moves.links, self.size, len(self.phases)
        link = np.tile(self.links, self.height)
        rung, target = np.arange(self.height).repeat(len(self.links)), links.target[link]
        row = rung * phases + self.phases.searchsorted(links.source[link])
        column = 3 * size + np.select(
            [bottom & (rung < links.reach[link]), target < 0, links.restart[link]],
            [0, ~target, self._loss + 1 + self.restarts.searchsorted(target)],
            (rung + self._shift[link]) * phases + self.phases.searchsorted(target) - 2 * size,
        )
        blocks = np.zeros((*weight.shape[:2], size, 3 * size + self.exits + phases), weight.dtype)
        blocks[0, ..., -phases:] = np.tile(np.eye(phases), (self.height, 1))
        np.add.at(blocks.T, (column, row), weight.T[link])
        np.add.at(blocks.T[3 * size + self._loss, ..., 0], row, loss.T[link])
        return np.split(blocks, [size, 2 * size, 3 * size], -1)
