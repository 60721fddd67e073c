"""The table of moves that every chain is built from.

A state is a *phase* and a *level*. The moves depend on the phase alone: they shift the level, and
the first outcome, the *goal*, comes when the level is used up. So one small table describes a
chain of any length, even an infinite one. A chain with no level is a table whose shifts are all 0.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ...inputs import choice
from ..arrays import Array, Flags, Floats, Ints, groups, offsets, sums
from ..states import graph
from .reward import Reward

NEVER = "never"
TIMED_OUT = "timed_out"
GOAL = ~0
UNBOUNDED = 1 << 40


@dataclass(frozen=True, eq=False)
class Links:
    """Moves with their marks forgotten: those that lead the same way are one link."""

    source: Ints
    target: Ints
    shift: Ints
    reach: Ints
    restart: Flags
    chance: Floats
    first: Ints
    """Where each phase's links begin."""
    of_move: Ints

    def __len__(self) -> int:
        return len(self.source)

    def total(self, per_move: Array) -> Array:
        """Add up a value for each move (the first axis) into one for each link."""
        return sums(self.of_move, per_move, len(self))

    @cached_property
    def onward(self) -> Flags:
        """The links that carry the level on into a phase."""
        return (self.target >= 0) & ~self.restart

    @cached_property
    def opens_run(self) -> Flags:
        """Links that differ only in shift and reach lie in a run, the lowest shift first."""
        opens = np.ones(len(self), bool)
        opens[1:] = (self.target[1:] != self.target[:-1]) | (self.source[1:] != self.source[:-1])
        opens[1:] |= self.restart[1:] != self.restart[:-1]
        return opens

    @property
    def climbs(self) -> Flags:
        """The onward links that may, from some level, go higher than the rest of their run."""
        last = np.roll(self.opens_run, -1)
        outlasts: Flags = self.reach < self.reach[last][self.opens_run.cumsum() - 1]
        return self.onward & (last | outlasts)


@dataclass(frozen=True, eq=False)
class Moves:
    """One row for each thing that can happen in each phase, sorted by phase."""

    size: int
    """How many phases there are."""
    outcomes: tuple[str, ...]
    """The ways to end: the goal first and ``"never"`` last."""
    source: Ints
    target: Ints
    """A phase, or ``~i`` for outcome i."""
    chance: Floats
    weights: Callable[[], Array]
    """Whole numbers in proportion to the chances, made only for exact answers."""
    marks: Mapping[str, Ints]
    """What each move shows or deals, for rewards to count."""
    shift: Ints
    reach: Ints
    """At this level or below, the move reaches the goal in place of its target."""
    restart: Flags
    """The move puts the level back to the ladder's own."""
    label: Callable[[int, int | None], str]
    """Names a phase and a level. The level is None where it no longer matters."""
    advice: str
    """What to lower when the job is too large."""
    start: int = 0
    base: "Moves | None" = None
    """A smaller table that these phases repeat, over and over, with more ways to end."""
    dice: Mapping[str, Reward] = field(default_factory=dict)
    """Marks whose amounts are rolled."""

    def reward(self, mark: str) -> Reward:
        """What a mark pays."""
        mark = choice("The mark", mark, [*self.marks, *self.dice])
        return self.dice.get(mark) or Reward.of(self.marks[mark])

    @cached_property
    def links(self) -> Links:
        """The moves, lumped."""
        shift = np.where((self.target < 0) | self.restart, 0, self.shift)
        columns = self.source, self.target, shift, self.reach, self.restart
        sample, of_move = groups(*columns)
        return Links(
            source := self.source[sample],
            self.target[sample],
            shift[sample],
            self.reach[sample],
            self.restart[sample],
            sums(of_move, self.chance, len(sample)),
            offsets(source, self.size),
            of_move,
        )

    def by_kind(self, kind: Ints, kinds: int) -> csr_array:
        """The chance of each link (down), jointly with each kind of move (across)."""
        return csr_array((self.chance, (self.links.of_move, kind)), (len(self.links), kinds))

    @cached_property
    def exact_weights(self) -> Array:
        """`weights`, made once."""
        return self.weights()

    @cached_property
    def phase_graph(self) -> csr_array:
        """Which phase leads to which, restarts aside."""
        on = self.links.onward & self.links.opens_run
        return graph.pattern(self.links.source[on], self.links.target[on], self.size)

    @cached_property
    def ceiling(self) -> Ints:
        """For each phase, the highest level from which the goal can still be reached."""
        if self.base:
            return np.tile(self.base.ceiling, self.size // self.base.size)
        links = self.links
        best = np.maximum.reduceat(links.reach, links.first[:-1])
        on = links.onward & links.opens_run
        return _longest(best, links.target[on], links.source[on], -links.shift[on], UNBOUNDED)

    def highest(self, phases: Ints, levels: Ints, restart: int) -> int:
        """The highest level that matters from these states and this restart, or `UNBOUNDED`."""
        links, level = self.links, int(levels.max(initial=restart))
        if links.shift.max() <= 0:
            return level
        on = links.climbs
        if self.base is None:
            best = np.zeros(self.size, np.intp)
            best[links.target[links.restart]] = restart
            np.maximum.at(best, phases, levels)
            edges = links.source[on], links.target[on], links.shift[on]
            return int(_longest(best, *edges, self.ceiling, links.reach[on]).max())
        if (highest := self.base.highest(phases % self.base.size, levels, restart)) < UNBOUNDED:
            return highest
        label, rises = graph.classes(self.phase_graph), on & (links.shift > 0)
        if (label[links.source[rises]] == label[links.target[rises]]).any():
            return UNBOUNDED
        return level + int(links.shift.max() * graph.waves(self.phase_graph, label).max())


def _longest(
    best: Ints, source: Ints, target: Ints, gain: Ints, cap: Ints | int, floor: Ints | int = 0
) -> Ints:
    """Longest paths by Bellman and Ford, using only edges that start above their floor."""
    gain = np.where((source == target) & (gain > 0), UNBOUNDED, gain)
    for sweep in range(2 * len(best) + 2):
        better, before = best.copy(), best[source]
        np.maximum.at(better, target, (before + gain) * (before > floor))
        if sweep >= len(best):  # longer than any path without a cycle
            better[better > best] = UNBOUNDED
        better = np.maximum(np.minimum(better, cap), best)
        if (better == best).all():
            break
        best = better
    return best
