"""A ladder written out state by state, as the solvers need it."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from .. import limits
from ..arrays import Array, Flags, Floats, Ints, Register, joined, offsets, ranges, sums
from ..model.ladder import HOPELESS, Ladder


@dataclass(frozen=True, eq=False)
class Chain:
    """States and the edges between them, sorted by source. The states it began from come first.

    A target of ``size + i`` is outcome i. The target `lost` is a state that was left out.
    """

    ladder: Ladder
    phase: Ints
    level: Ints
    source: Ints
    target: Ints
    link: Ints
    clock: Ints | None = None
    """Under a deadline, the steps made before each state."""
    dropped: Floats | None = None
    """At most this chance of each state is in edges that were left out."""

    @property
    def size(self) -> int:
        """How many states there are."""
        return len(self.phase)

    @cached_property
    def starts(self) -> list[int]:
        """The number of each state of the ladder's start. Hopeless ones may be the same state."""
        states = zip(*(each.tolist() for each in self.ladder.start), strict=True)
        numbers: dict[tuple[int, ...], int] = {}
        return [numbers.setdefault(state, len(numbers)) for state in states]

    @property
    def lost(self) -> int:
        """The target that stands for every state past the top level."""
        return self.size + len(self.ladder.moves.outcomes)

    @cached_property
    def chance(self) -> Floats:
        """The chance of each edge."""
        return self.ladder.moves.links.chance[self.link]

    def by_link(self, weight: Floats) -> csr_array:
        """A weight for each edge, as a matrix of states (down) and links (across)."""
        shape = self.size, len(self.ladder.moves.links)
        return csr_array((weight, self.link, offsets(self.source, self.size)), shape)

    def forward(self, mass: Array, weight: Array) -> Iterator[Array]:
        """x Q, x Q Q and so on, for x over the states, with what each step brings to each exit.

        Weights are floats or whole numbers, one for each edge. Each x may be changed in place.
        """
        size, source, target = self.size, self.source, self.target
        whole = weight.dtype == object
        step = None if whole else csr_array((weight, (target, source)), (self.lost + 1, size))
        for made in itertools.count(1):
            if step is None:
                live = np.flatnonzero((mass != 0)[source])
                mass = sums(target[live], mass[source[live]] * weight[live], self.lost + 1)
            else:
                mass = step @ mass[:size]
            if (outcome := self.ladder.timeout(made)) is not None:
                mass[size + outcome] += mass[:size].sum()
                mass[:size] = 0
            yield mass

    @property
    def leak(self) -> Floats:
        """`dropped`, or zeros."""
        return np.zeros(self.size) if self.dropped is None else self.dropped


class Keys:
    """Packs a phase (or ``~outcome``) and a level into one number, outcomes first."""

    def __init__(self, ladder: Ladder, top: int) -> None:
        self._ends = len(ladder.moves.outcomes) + 1
        self._width = top + 2
        self.space = self._ends + ladder.moves.size * self._width
        self.ends = np.arange(self._ends)
        if self.space > limits.KEYS:
            raise limits.TooLargeError("possible states", limits.KEYS, ladder.moves.advice)

    def pack(self, phase: Ints, level: Ints) -> Ints:
        """One key for each pair."""
        key = phase * self._width + self._ends + np.minimum(level, self._width - 1)
        return np.where(phase < 0, ~phase, key)

    def unpack(self, keys: Ints) -> tuple[Ints, Ints]:
        """The phase and level of each state's key."""
        phase, level = np.divmod(keys - self._ends, self._width)
        level[level == self._width - 1] = HOPELESS
        return phase, level

    def register(self) -> Register:
        """A register in which the outcomes, and then the lost state, are already numbered."""
        return Register(self.space, self._ends)

    def targets(self, numbers: Ints, size: int) -> Ints:
        """Turn a register's numbers into a chain's targets, which have the outcomes last."""
        return np.concatenate([size + self.ends, np.arange(size)])[numbers]


def unroll(
    ladder: Ladder,
    top: int | Ints | None = None,
    resting: Flags | None = None,
    most: int = limits.EDGES,
) -> Chain:
    """Write out every state that the start leads to, up to the level ``top``, with no deadline.

    ``top`` is one level, or one for each phase. States in a ``resting`` phase get no edges,
    and may stand one jump above the top.
    """
    links = ladder.moves.links
    tops = np.full(ladder.moves.size, ladder.top if top is None else top)
    keys = Keys(ladder, int(tops.max()) + ladder.jump)
    register = keys.register()
    frontier = register.add(keys.pack(*ladder.start))
    found, edges = [], 0
    while len(frontier):
        phase, level = keys.unpack(frontier)
        count = links.first[phase + 1] - links.first[phase]
        if resting is not None:
            count[resting[phase] & (level < HOPELESS)] = 0
        edges += int(count.sum())
        if edges > most:
            raise limits.TooLargeError("transitions", most, ladder.moves.advice)
        link = ranges(links.first[phase], count)
        target, after = ladder.follow(level.repeat(count), link)
        if top is not None:
            over = np.flatnonzero(
                (after > tops[np.maximum(target, 0)]) & (after < HOPELESS) & (target >= 0)
            )
            over = over if resting is None else over[~resting[target[over]]]
            target[over] = ~keys.ends[-1]
        key = keys.pack(target, after)
        frontier = register.add(key)
        found.append((phase, level, count, link, register[key]))
    phase, level, count, link, number = joined(found)
    source = np.arange(len(phase)).repeat(count)
    return Chain(ladder, phase, level, source, keys.targets(number, len(phase)), link)


def ever_taller(ladder: Ladder) -> Iterator[Chain]:
    """Pieces of a ladder above its start, each twice as tall as the last, up to the limit."""
    (phase, level), top = ladder.start, np.zeros(ladder.moves.size, np.intp)
    np.maximum.at(top, phase, level % HOPELESS)
    # Half as high again, and eight jumps more, holds most runs until their totals have doubled.
    top = np.maximum(np.where(top > 0, top, top.max()), ladder.level) * 3 // 2 + 8 * ladder.jump
    while True:
        yield unroll(ladder, top, most=limits.EDGES // 4)
        top *= 2
