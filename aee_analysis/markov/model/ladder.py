"""A table of moves with a starting level and a deadline: all that defines a chain."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Ints
from .moves import GOAL, UNBOUNDED, Moves

HOPELESS = 2 * UNBOUNDED
"""The one level that stands for all those from which the goal cannot be reached."""


@dataclass(frozen=True, eq=False)
class Ladder:
    """The same moves, repeated at every level."""

    moves: Moves
    level: int = 1
    deadline: int | None = None
    """A run that would go on after this many steps has the outcome ``"timed_out"``."""
    cap: Ints | None = None
    """For each phase, a level above which the goal is taken to be out of reach."""
    seeds: tuple[Ints, Ints] | None = None
    """Many phases and levels to start from, in place of one. `level` is the highest of them."""

    @property
    def _ceiling(self) -> Ints:
        return self.moves.ceiling if self.cap is None else self.cap

    @property
    def start(self) -> tuple[Ints, Ints]:
        """The first phase and level."""
        return self.seeds or self.at_start(np.array([self.moves.start]))

    def at_start(self, phase: Ints) -> tuple[Ints, Ints]:
        """These phases, at the first level."""
        return phase, np.where(self.level > self._ceiling[phase], HOPELESS, self.level)

    @cached_property
    def top(self) -> int:
        """The highest level that a state can have, or `UNBOUNDED`."""
        starts = self.seeds[0] if self.seeds else self.moves.start
        highest = (
            self.moves.highest(starts, self.level) if self.cap is None else int(self.cap.max())
        )
        if self.deadline is None:
            return highest
        return min(highest, self.level + self.deadline * max(int(self.moves.links.shift.max()), 0))

    @property
    def is_finite(self) -> bool:
        """Whether there are finitely many states."""
        return self.top < UNBOUNDED

    @cached_property
    def jump(self) -> int:
        """The most levels that one move spans."""
        links = self.moves.links
        return max(int(abs(links.shift).max()), int(links.reach.max()), 1)

    @cached_property
    def _ceiling_after(self) -> Ints:
        target = self.moves.links.target
        return np.where(target < 0, 0, self._ceiling[np.maximum(target, 0)])

    def follow(self, level: Ints, link: Ints) -> tuple[Ints, Ints]:
        """Where each link leads from each level: a phase or ``~outcome``, and the new level."""
        links = self.moves.links
        target, after = links.target[link], level + links.shift[link]
        target[level <= links.reach[link]] = GOAL
        if links.restart.any():
            after[links.restart[link]] = self.level
        after[after > self._ceiling_after[link]] = HOPELESS
        return target, after
