"""The article's table and quick lists, exactly as printed."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from ..poison.course import Course, analyse
from ..tables import Grid
from ..tables.grid import ARTICLE
from .comparison import RECIPE, TRUE_CODES, Comparison, compare
from .reading import read

Pair = tuple[int, int]
"""T and then N, as the table has them."""

PAIRS: tuple[Pair, ...] = tuple((t, n) for t in ARTICLE for n in ARTICLE)


def _text(name: str) -> str:
    return (files("aee_analysis") / "data" / "article" / name).read_text(encoding="utf-8")


def table_text() -> str:
    """The table, under a line of credit."""
    return _text("table.txt")


@cache
def rows() -> Mapping[Pair, Mapping[str, str]]:
    """The cells of each row, by column."""
    found: dict[Pair, dict[str, str]] = {pair: {} for pair in PAIRS}
    for entry in read(table_text()).entries:
        if entry.text:
            found[entry.t, entry.n][entry.column] = entry.text
    return found


@cache
def quick_lists() -> Mapping[str, Mapping[Pair, int]]:
    """The E that each list gives, by what it has a line for: ``"T"``, and then ``"N"``."""
    lists: dict[str, dict[Pair, int]] = {"T": {}, "N": {}}
    for by, fixed, values in re.findall(r"(?m)^([TN])=(\d),.*: (.*)", _text("quick-lists.txt")):
        for other, value in enumerate(values.split(","), 1):
            lists[by][(int(fixed), other) if by == "T" else (other, int(fixed))] = int(value)
    return lists


@cache
def comparisons() -> tuple[Comparison, Comparison]:
    """The table against its own recipe, which finds slips, and against the true means."""
    recipe, truth = compare(read(table_text()).entries, Grid.of(1, 1), [RECIPE, TRUE_CODES])
    return recipe, truth


@cache
def plain(t: int, n: int) -> Course:
    """The course with no option."""
    return analyse(n=n, t=t)
