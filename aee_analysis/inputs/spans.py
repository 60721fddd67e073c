"""Reads the values of N or T that a table, a search or a map runs over."""

import re
from collections.abc import Iterable
from itertools import islice

from . import InputError, shown, whole

Span = int | str | Iterable[int]
"""A number, a list, a range, the two ends as a tuple, or text such as ``"2, 4, 10-12"``."""

_LONGEST = 2_500


def numbers(name: str, span: Span, most: int) -> list[int]:
    """The whole numbers of a span, in order.

    >>> numbers("n", "6, 1-3", 100), numbers("n", (2, 4), 100), numbers("n", [2, 4], 100)
    ([1, 2, 3, 6], [2, 3, 4], [2, 4])
    """
    if isinstance(span, str):
        span = _typed(name, span, most)
    elif isinstance(span, tuple) and len(span) == 2:
        span = _between(name, span, most)
    given = list(islice(span, _LONGEST + 1)) if isinstance(span, Iterable) else [span]
    found = sorted({whole(name, each, 1, most) for each in given})
    if not 1 <= len(given) <= _LONGEST:
        fault = f" must hold 1 to {most:,} numbers, such as range(1, 9), not {shown(span)}."
        raise InputError(name, fault)
    return found


def unbroken(name: str, span: Span, most: int) -> range:
    """The same, where no number may be missed out."""
    found = numbers(name, span, most)
    if found[-1] - found[0] >= len(found):
        fault = f" must have no gaps here, as in {found[0]}-{found[-1]}, not {shown(span)}."
        raise InputError(name, fault)
    return range(found[0], found[-1] + 1)


def _between(name: str, ends: Iterable[object], most: int) -> range:
    low, high = sorted(whole(name, end, 1, most) for end in ends)
    return range(low, high + 1)


def _typed(name: str, line: str, most: int) -> set[int]:
    found: set[int] = set()
    for part in line.replace(";", ",").strip(", ").split(","):
        ends = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:-|–|\.\.|to)\s*([0-9]{1,9})\s*)?", part, re.I)
        if not ends:
            kinds = " must be a number, a range or a list, such as 4, 1-8 or 2,4,6"
            raise InputError(name, f"{kinds}, not {shown(line)}.")
        found.update(_between(name, map(int, ends.groups(ends[1])), most))
    return found
