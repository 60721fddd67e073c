"""The figures of a table's rows, from as few chains as its rules allow.

A row is a state of one chain: its N picks the first phase, and its T is the first level. So one
backward solve gives every row. Rows that cannot share a chain are each a course of their own.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any, Literal

import numpy as np

from ..markov import Ladder, TooLargeError
from ..markov.exact.results import chances_from_each, counts_from_each
from ..markov.starts import EachStart
from ..poison.course import Course
from ..poison.poison import Poison
from ..poison.pools import moves_of
from ..poison.roll import Rules
from .cells import Number
from .cures import can_cure, highest_cured
from .grid import Grid

Wanted = Literal["rolls", "counts", "chances"]
"""E alone; E and then the mean count of each K; or the chance of each outcome."""

_MOST_EDGES = 300_000
"""Past this, a chain's fixed cost no longer counts, and one for each N needs less memory."""

_MOST_BLOCK = 256
"""Phases times the longest jump, on an infinite chain. The work grows as its cube."""

_KS_PER_T = 4
"""In fractions, each K costs a backward solve about as much as each T costs a course of its own.
Shared overheads tip the balance this far."""


@dataclass
class Row:
    """One T and N under the rules of ``poison``, with the figures that were wanted."""

    t: int
    n: int
    poison: Poison
    figures: Sequence[Number]
    curable: bool
    outright: bool
    """Whether nothing but rounding parts the figures from the true ones."""

    @cached_property
    def course(self) -> Course:
        """For what the shared solve does not give."""
        return Course(self.poison.but(n=self.n, t=self.t))


def solved(grid: Grid, wanted: Wanted, exact: bool) -> Iterator[Row]:
    """Each row that has a die to roll: the largest first, so that a limit is met at once.

    If ``exact``, the figures of each row whose chain is finite are fractions.
    """
    poison, ts = grid.poison, grid.ts
    ns = [n for n in reversed(grid.ns) if grid.can_roll(n)]
    # A reset goes back to the row's own N and T, and a refill to its N.
    shared = len(ns) * len(ts) > 1 and not (poison.victim or poison.reset or poison.events)
    if shared and not (poison.refill and len(ns) > 1):
        with suppress(TooLargeError):
            if rows := _together(poison, ns, ts[::-1], wanted, exact):
                yield from rows
                return
    for n in ns:
        if len(ns) > 1:
            yield from solved(replace(grid, ns=[n]), wanted, exact)
        else:
            yield from (alone(Course(poison.but(n=n, t=t)), wanted, exact) for t in ts[::-1])


def alone(course: Course, wanted: Wanted, exact: bool) -> Row:
    """The row of one course."""
    poison, figures = course.poison, list[Any]()
    exact = exact and course.is_finite
    results: Any = course.exact if exact else course
    if wanted == "chances":
        figures += results.chances.values()
    elif exact:
        figures += [results.rolls.mean, *(results.k_counts if wanted == "counts" else ())]
    else:
        figures += [float(course.k_means.sum()), *course.k_means.tolist()]
    outright = exact or course.accuracy.outright
    row = Row(poison.t, poison.n, poison, figures, can_cure(course), outright)
    row.course = course
    return row


def _together(
    poison: Poison, ns: Sequence[int], ts: Sequence[int], wanted: Wanted, exact: bool
) -> list[Row]:
    """Rows from one chain, or none if they are better solved apart. N and T run downward."""
    if exact and wanted == "counts" and ns[0] > _KS_PER_T * len(ts):
        return []
    (n, held), *smaller = [(n, poison.held_of(n)) for n in ns]
    moves = moves_of(Rules.of(poison)._replace(n=n, held=held), tuple(smaller))
    phase, level = np.arange(len(ns)).repeat(len(ts)), np.tile(ts, len(ns))
    ladder = Ladder(moves, ts[0], poison.max_rolls).starting(phase, level)
    large = len(moves.links) * ts[0] > _MOST_EDGES or (
        not ladder.is_finite and moves.size * ladder.jump > _MOST_BLOCK
    )
    if (large and smaller) or (exact and not ladder.is_finite):
        return []
    kinds = (moves.marks["k"], n + 1) if wanted == "counts" else (0 * moves.source, 1)
    if exact:
        outright = True
        figures = (
            chances_from_each(ladder) if wanted == "chances" else counts_from_each(ladder, *kinds)
        )
    else:
        starts = EachStart(ladder)
        if not starts.sound:
            return []
        outright = starts.outright
        figures = (starts.chances() if wanted == "chances" else starts.counts(*kinds)).tolist()
    curable = (level <= highest_cured(moves, poison.max_rolls, ts[0])[phase]).tolist()
    return [
        Row(t, n, poison, each, cure, outright)
        for (n, t), each, cure in zip(product(ns, ts), figures, curable, strict=True)
    ]
