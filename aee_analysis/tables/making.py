"""From ranges and rules to a table."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from ..inputs import choice, whole
from ..inputs.spans import Span
from ..markov import TooLargeError
from ..poison.poison import OPTIONS
from ..progress import in_turn
from . import captions
from .cells import AGES, INFINITE, Cell, Number, whole_cell
from .grid import ARTICLE, Grid, combinations
from .kinds import KINDS, STYLES
from .layout import Table
from .rows import Row, solved

if TYPE_CHECKING:
    import pandas as pd

MOST_PLACES = 12
MOST_ROWS_IN_ALL = 128 * 400

_T = TypeVar("_T")
Found = Mapping[tuple[int, int], tuple[bool, Mapping[str, _T]]]
"""For each T and N: whether it can be cured, and its values or cells by heading."""

Cells = tuple[tuple[str, ...], tuple[tuple[Cell, ...], ...]]
"""Headings, and the rows under them."""


def table(
    n: Span = ARTICLE, t: Span = ARTICLE, *, progress: bool = False, **settings: Any
) -> pd.DataFrame:
    """The corrected table, with a row for each t and n. It takes the settings of `make`.

    >>> table(n=5, t=4).loc[4, 5]["E"].round(6).item()
    5.200177
    """
    return Request.of(n, t, **settings).frame(progress)


def make(n: Span = ARTICLE, t: Span = ARTICLE, *, progress: bool = False, **settings: Any) -> Table:
    """A table with its title, rules and footnotes.

    ``settings`` are ``show``, ``style`` and ``places``, and the inputs of a poison.
    """
    return Request.of(n, t, **settings).table(progress)


def mean_rolls(
    n: Span = ARTICLE, t: Span = ARTICLE, **inputs: Any
) -> dict[tuple[int, int], Number]:
    """The mean of E for each ``(t, n)``: a fraction, or ``inf``. ``inputs`` are those of a poison.

    Rules that make an infinite chain, as Progressively Worse can, are refused.

    >>> mean_rolls(n=[1, 2], t=2, exhaustion=True)
    {(2, 1): Fraction(6, 1), (2, 2): Fraction(96, 11)}
    """
    means = {}
    for row in solved(Grid.of(n, t, **inputs), "rolls", exact=True):
        if not row.outright:
            raise ValueError(
                "These rules make an infinite chain, so its means need not be fractions. "
                "Use table, which gives floats."
            )
        means[row.t, row.n] = row.figures[0]
    return dict(sorted(means.items()))


def every_combination(
    n: Span = ARTICLE, t: Span = ARTICLE, *, progress: bool = False, **settings: Any
) -> list[Table]:
    """A table for each of the 128 combinations of options. It takes the settings of `make`."""
    if chosen := sorted(settings.keys() & {*OPTIONS, "bang"}):
        raise ValueError(f"Every combination is made, with {chosen[0]} and without. Leave it out.")
    every, fixed = combinations(), settings.pop("fixed", None)
    grid = Grid.of(n, t)
    if (rows := len(grid) * len(every)) > MOST_ROWS_IN_ALL:
        advice = f"You asked for {rows:,}: take fewer values of N or T."
        raise TooLargeError("rows in all its tables", MOST_ROWS_IN_ALL, advice)
    tables = [  # the largest first, as with rows
        make(grid.ns, grid.ts, **settings, **options, fixed=fixed if "bang" in options else None)
        for options in in_turn(reversed(every), len(every), "table", progress)
    ]
    return tables[::-1]


@dataclass(frozen=True)
class Request:
    """A table that has been checked, but not yet worked out."""

    grid: Grid
    show: str
    style: str
    places: int

    @classmethod
    def of(
        cls,
        n: Span,
        t: Span,
        show: str = "means",
        style: str = "decimals",
        places: int = 2,
        **inputs: Any,
    ) -> Request:
        """Check what is asked for."""
        grid = Grid.of(n, t, **inputs)
        show, style = choice("show", show, KINDS), choice("style", style, STYLES)
        if style not in KINDS[show].styles:
            allowed = " or ".join(map(repr, KINDS[show].styles))
            raise ValueError(f"A table of {show!r} has no style {style!r}. Use {allowed}.")
        if show == "harm" and not grid.poison.levels:
            raise ValueError("A table of 'harm' needs harm levels, such as HP = 1, 5, 10.")
        return cls(grid, show, style, whole("places", places, 1, MOST_PLACES))

    def _rows(self, progress: bool) -> Iterable[Row]:
        rows = solved(self.grid, KINDS[self.show].wanted, self.style == "fractions")
        return in_turn(rows, len(self.grid), "row", progress)

    def frame(self, progress: bool) -> pd.DataFrame:
        """The figures, unrounded."""
        if self.style == "codes" or self.show == "look-up":  # these hold the printed text
            return self.table(progress).to_frame()
        import pandas as pd

        kind, ts, ns = KINDS[self.show], self.grid.ts, self.grid.ns
        found = {(row.t, row.n): (row.curable, kind.values(row)) for row in self._rows(progress)}
        names, rows = self._laid_out(found, lambda _: math.nan, str, bool)
        codes: Any = np.divmod(np.arange(len(rows)), len(ns))
        levels = [pd.Index(np.array(ts)), pd.Index(np.array(ns))]
        index = pd.MultiIndex(levels, codes, names=["t", "n"], verify_integrity=False)
        if self.style == "fractions":
            return pd.DataFrame(np.array(rows, object), index, names, object, copy=False)
        return pd.DataFrame(rows, index, names)

    def table(self, progress: bool) -> Table:
        """The figures as they are printed."""
        kind, poison, by_e = KINDS[self.show], self.grid.poison, self.show == "look-up"
        found, bounded = {}, False
        for row in self._rows(progress):
            cells = kind.cells(row, "codes" if by_e else self.style, self.places)
            found[row.t, row.n] = row.curable, cells
            is_ages = poison.victim and self.style != "fractions" and max(row.figures) > AGES
            if (is_ages or not row.outright) and not bounded:
                bounded = any(cell.text not in ("", INFINITE) for cell in cells.values())
        headings, rows = _by_e(found, self.grid) if by_e else self._by_t_and_n(found)
        hopeless = not all(curable for curable, _ in found.values())
        figures = [0] if by_e else [x for x, name in enumerate(headings) if name != captions.CURE]
        notes = captions.footnotes(
            kind.key,
            self.style,
            [row[x].text for row in rows for x in figures],
            no_die=not by_e and len(found) < len(self.grid),
            bounded=bounded,
            cures=(captions.LEFT_OUT if by_e else captions.NO_CURE) * hopeless,
        )
        title = kind.title + ", in the article’s codes" * (self.style == "codes")
        title += f": {poison.name}" if poison.name else ""
        rules = captions.rules(poison, self.show == "harm")
        notes = tuple(map(poison.faces.worded, notes))
        return Table(title, rules, headings, rows, notes, 1 if by_e else 2, poison.endings)

    def _by_t_and_n(self, found: Found[Cell]) -> Cells:
        def blank(name: str) -> Cell:
            return Cell("", "") if self.style == "codes" and name != "E" else Cell()

        names, rows = self._laid_out(found, blank, lambda x: Cell(x, x), lambda x: bool(x.text))
        keys = product(map(whole_cell, self.grid.ts), map(whole_cell, self.grid.ns))
        return ("T", "N", *names), tuple((*key, *row) for key, row in zip(keys, rows, strict=True))

    def _laid_out(
        self,
        found: Found[Any],
        blank: Callable[[str], Any],
        word: Callable[[str], Any],
        happens: Callable[[Any], bool],
    ) -> tuple[list[str], list[list[Any]]]:
        """The headings, and a full row of values or cells for each T and N."""
        names = list(max((row for _, row in found.values()), key=len, default=["E"]))
        if self.show == "outcomes" and found:
            names = [x for x in names if any(happens(row[x]) for _, row in found.values())]
        if not all(curable for curable, _ in found.values()):
            names.insert("E" in names, captions.CURE)
        blanks = {name: word("") if name == captions.CURE else blank(name) for name in names}
        never = blanks | {captions.CURE: word(captions.NEVER)}
        every = (found.get(key, (True, {})) for key in product(self.grid.ts, self.grid.ns))
        full = ({**(blanks if curable else never), **row} for curable, row in every)
        return names, [[row[name] for name in names] for row in full]


def _by_e(found: Found[Cell], grid: Grid) -> Cells:
    """A row for each E and a column for each N, with the Ts that can be cured in the cells."""
    ts: dict[float, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for (t, n), (curable, row) in sorted(found.items()):
        if curable:
            ts[float(row["E"].value)][n].append(t)
    rows = tuple((whole_cell(e), *(_targets(ts[e][n]) for n in grid.ns)) for e in sorted(ts))
    return ("E", *(f"N={n}" for n in grid.ns)), rows


def _targets(ts: list[int]) -> Cell:
    unbroken = len(ts) > 2 and ts[-1] - ts[0] == len(ts) - 1
    text = f"{ts[0]} to {ts[-1]}" if unbroken else " or ".join(map(str, ts))
    return Cell(text, text)
