"""The exact mean of E for a whole table, from as few chains as its rules allow."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from ..markov import Ladder
from ..poison.poison import Poison
from ..poison.pools import moves_of
from ..poison.roll import Rules
from ..poison.wounds import with_victim
from .grid import ARTICLE, Grid, Span

Means = dict[tuple[int, int], Fraction | float]


def mean_rolls(n: Span = ARTICLE, t: Span = ARTICLE, **inputs: Any) -> Means:
    """The mean of E for each ``(t, n)``: a fraction, or ``inf``. ``inputs`` are those of a poison.

    Rules that make an infinite chain, as Progressively Worse can, are refused.

    >>> mean_rolls(n=[1, 2], t=2, exhaustion=True)
    {(2, 1): Fraction(6, 1), (2, 2): Fraction(96, 11)}
    """
    grid = Grid.of(n, t, **inputs)
    poison, ns = grid.poison, [n for n in reversed(grid.ns) if grid.can_roll(n)]
    # Rows are states of one chain, unless a rule goes back to the N or the T that it began with.
    pools = [[n] for n in ns] if poison.reset or poison.refill or not ns else [ns]
    targets = [[t] for t in reversed(grid.ts)] if poison.reset else [grid.ts]
    means: Means = {}
    for together in product(pools, targets):
        means |= _in_one_chain(poison, *together)
    return dict(sorted(means.items()))


def _in_one_chain(poison: Poison, ns: Sequence[int], ts: Sequence[int]) -> Means:
    from ..markov.exact.results import mean_steps

    (n, held), *smaller = [(n, poison.held_of(n)) for n in ns]
    moves = with_victim(moves_of(Rules.of(poison)._replace(n=n, held=held), tuple(smaller)), poison)
    row, phase = np.divmod(np.arange(len(ts) * len(ns)), len(ns))
    ladder = Ladder(moves, max(ts), poison.max_rolls).starting(phase, np.array(ts)[row])
    if not ladder.is_finite:
        raise ValueError(
            "These rules make an infinite chain, so its means need not be fractions. "
            "Use table, which gives floats."
        )
    return dict(zip(product(ts, ns), mean_steps(ladder), strict=True))
