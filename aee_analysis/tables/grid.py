"""The rows of a table: each pair of N and T, under one set of rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from ..inputs.spans import Span, numbers
from ..markov import TooLargeError
from ..poison.course import Course
from ..poison.poison import BANGS, MOST_N, MOST_T, OPTIONS, Poison

ARTICLE = range(1, 9)
"""The N and T of the article's table."""

MOST_ROWS = 2_500


@dataclass(frozen=True)
class Grid:
    """Every T with every N. Only the rules of ``poison`` matter, and not its own N and T."""

    ns: Sequence[int]
    ts: Sequence[int]
    poison: Poison

    @classmethod
    def of(cls, n: Span, t: Span, **inputs: Any) -> Grid:
        """Check the ranges and the rules."""
        ns, ts = numbers("n", n, MOST_N), numbers("t", t, MOST_T)
        if len(ns) * len(ts) > MOST_ROWS:
            advice = f"You asked for {len(ns) * len(ts):,}: take fewer values of N or T."
            raise TooLargeError("rows in one table", MOST_ROWS, advice)
        return cls(ns, ts, Poison.of(n=max(ns[-1], 2), t=ts[-1], **inputs))

    def __len__(self) -> int:
        return len(self.ns) * len(self.ts)

    def can_roll(self, n: int) -> bool:
        """Whether a Bang, if there is one, leaves a die to roll."""
        return not self.poison.bang or n > (self.poison.fixed or 1)

    def course(self, t: int, n: int) -> Course | None:
        """The course for one row, if it has a die to roll."""
        return Course(self.poison.but(n=n, t=t)) if self.can_roll(n) else None


def combinations() -> list[dict[str, Any]]:
    """The 128 ways to choose the options, as inputs: those with the fewest first."""
    every = [
        {name: True for name, on in zip(OPTIONS, switches, strict=True) if on}
        | ({"bang": bang} if bang else {})
        for bang in (None, *BANGS)
        for switches in product((True, False), repeat=len(OPTIONS))
    ]
    return sorted(every, key=len)
