"""The rows of a table: each pair of N and T, under one set of rules."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from ..inputs import shown, whole
from ..markov import TooLargeError
from ..poison.course import Course
from ..poison.poison import BANGS, MOST_N, MOST_T, OPTIONS, Poison

ARTICLE = range(1, 9)
"""The N and T of the article's table."""

MOST_ROWS = 2_500

Span = int | str | Iterable[int]
"""One number, several, or text such as ``"1-8"`` or ``"2, 4, 10-12"``."""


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
            advice = f"You asked for {len(ns) * len(ts):,}: shorten n or t."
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

    def courses(self) -> Iterator[tuple[int, int, Course | None]]:
        """Each T, N and course: the largest first, so that one past a limit is met at once."""
        for n, t in product(reversed(self.ns), reversed(self.ts)):
            yield t, n, self.course(t, n)


def numbers(name: str, span: Span, most: int) -> list[int]:
    """The whole numbers of a span, in order.

    >>> numbers("n", "6, 1-3", 100)
    [1, 2, 3, 6]
    """
    if isinstance(span, str):
        span = _typed(name, span, most)
    given = list(islice(span, MOST_ROWS + 1)) if isinstance(span, Iterable) else [span]
    found = sorted({whole(name, each, 1, most) for each in given})
    if not 1 <= len(given) <= MOST_ROWS:
        raise ValueError(
            f"{name} must hold 1 to {most:,} numbers, such as range(1, 9), not {shown(span)}."
        )
    return found


def _typed(name: str, line: str, most: int) -> set[int]:
    found: set[int] = set()
    for part in line.replace(";", ",").strip(", ").split(","):
        ends = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:-|–|\.\.|to)\s*([0-9]{1,9})\s*)?", part, re.I)
        if not ends:
            raise ValueError(
                f"{name} must be a number, a range or a list, such as 4, 1-8 or 2,4,6, "
                f"not {shown(line)}."
            )
        low, high = sorted(whole(name, int(end), 1, most) for end in ends.groups(ends[1]))
        found.update(range(low, high + 1))
    return found


def combinations() -> list[dict[str, Any]]:
    """The 128 ways to choose the options, as inputs: those with the fewest first."""
    every = [
        {name: True for name, on in zip(OPTIONS, switches, strict=True) if on}
        | ({"bang": bang} if bang else {})
        for bang in (None, *BANGS)
        for switches in product((True, False), repeat=len(OPTIONS))
    ]
    return sorted(every, key=len)
