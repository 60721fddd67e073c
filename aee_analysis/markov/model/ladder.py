"""A table of moves with a start and a deadline: all that defines a chain."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ...inputs import whole
from ..arrays import Ints
from .moves import GOAL, TIMED_OUT, UNBOUNDED, Moves

HOPELESS = 2 * UNBOUNDED
"""The one level that stands for all those from which the goal cannot be reached."""

States = tuple[Ints, Ints]
"""The phase and the level of each of some states."""


@dataclass(frozen=True, eq=False)
class Ladder:
    """The same moves, repeated at every level: a Markov additive process, stopped at level 0."""

    moves: Moves
    level: int = 1
    """Where a restart leads. Runs begin there too, in phase 0, unless `starting` says otherwise."""
    deadline: int | None = None
    """A run that would go on after this many steps from its start is ``"timed_out"``."""
    cap: Ints | None = None
    """For each phase, a level above which the goal is taken to be out of reach."""
    _start: States | None = None

    def __post_init__(self) -> None:
        whole("level", self.level, 1)
        if self.deadline is not None:
            whole("deadline", self.deadline, 1)
        if self.deadline and TIMED_OUT not in self.moves.outcomes:
            raise ValueError(f"A chain with a deadline needs the outcome {TIMED_OUT!r}.")

    def starting(self, phase: ArrayLike, level: ArrayLike) -> "Ladder":
        """The same ladder, with its runs beginning in this state.

        Given many, runs begin in the first, and the chain is written out from all of them.
        """
        phases, levels = np.array(np.broadcast_arrays(phase, level), np.intp).reshape(2, -1)
        if phases.min() < 0 or phases.max() >= self.moves.size or levels.min() < 1:
            raise ValueError(f"A start needs a phase below {self.moves.size}, and a level above 0.")
        return replace(self, _start=(phases, levels))

    @property
    def _ceiling(self) -> Ints:
        return self.moves.ceiling if self.cap is None else self.cap

    @cached_property
    def start(self) -> States:
        """The states that the chain is written out from. Runs begin in the first."""
        phase, level = self._start or (np.array([self.moves.start]), self.level)
        return phase, np.where(level > self._ceiling[phase], HOPELESS, level)

    @cached_property
    def highest_start(self) -> int:
        """The highest level at which a run starts or restarts."""
        level = self.start[1]
        return int(level.max(initial=self.level, where=level < HOPELESS))

    @cached_property
    def top(self) -> int:
        """The highest level that a state can have, or `UNBOUNDED`."""
        moves, (phase, level) = self.moves, self.start
        if self.cap is None:
            highest = max(moves.highest(phase, level % HOPELESS, self.level), self.highest_start)
        else:
            highest = int(self.cap.max())
        if self.deadline is None:
            return highest
        return min(
            highest, self.highest_start + self.deadline * max(int(moves.links.shift.max()), 0)
        )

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

    def timeout(self, step: int) -> int | None:
        """The outcome of the runs that would go on after this step, if it is the last."""
        return self.moves.outcomes.index(TIMED_OUT) if step == self.deadline else None

    def follow(self, level: Ints, link: Ints, step: int = 0) -> States:
        """Where each link leads from each level: a phase or ``~outcome``, and the new level.

        The deadline applies only if the number of the ``step`` is given.
        """
        links = self.moves.links
        target, after = links.target[link], level + links.shift[link]
        target[level <= links.reach[link]] = GOAL
        if links.restart.any():
            after[links.restart[link]] = self.level
        after[after > self._ceiling_after[link]] = HOPELESS
        if (outcome := self.timeout(step)) is not None:
            target[target >= 0] = ~outcome
        return target, after
