"""From ranges and rules to a table."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..inputs import choice, whole
from ..markov import TooLargeError
from ..poison.poison import OPTIONS
from . import captions
from .cells import INFINITE, Cell, whole_cell
from .cures import can_cure
from .grid import ARTICLE, Grid, Span, combinations
from .kinds import KINDS, STYLES, Row
from .layout import Table

if TYPE_CHECKING:
    import pandas as pd

MOST_PLACES = 12
MOST_ROWS_IN_ALL = 128 * 400

Cells = Mapping[tuple[int, int], Mapping[str, Cell]]
"""For each T and N, the cells by heading."""


def table(n: Span = ARTICLE, t: Span = ARTICLE, **settings: Any) -> pd.DataFrame:
    """The corrected table, with a row for each t and n. It takes the settings of `make`.

    >>> table(n=5, t=4).loc[4, 5]["E"].round(6).item()
    5.200177
    """
    return make(n, t, **settings).to_frame()


def make(
    n: Span = ARTICLE,
    t: Span = ARTICLE,
    *,
    show: str = "means",
    style: str = "decimals",
    places: int = 2,
    progress: bool = False,
    **inputs: Any,
) -> Table:
    """A table with its title, rules and footnotes. ``inputs`` are those of a poison."""
    return Request.of(Grid.of(n, t, **inputs), show, style, places).work_out(progress)


def every_combination(
    n: Span = ARTICLE, t: Span = ARTICLE, *, progress: bool = False, **settings: Any
) -> list[Table]:
    """A table for each of the 128 combinations of options. It takes the settings of `make`."""
    if chosen := sorted(settings.keys() & {*OPTIONS, "bang"}):
        raise ValueError(f"Every combination is made, with {chosen[0]} and without. Leave it out.")
    every, fixed = combinations(), settings.pop("fixed", None)
    grid = Grid.of(n, t)
    if (rows := len(grid) * len(every)) > MOST_ROWS_IN_ALL:
        advice = f"You asked for {rows:,}: shorten n or t."
        raise TooLargeError("rows in all its tables", MOST_ROWS_IN_ALL, advice)
    tables = [  # the largest first, as with rows
        make(grid.ns, grid.ts, **settings, **options, fixed=fixed if "bang" in options else None)
        for options in watched(reversed(every), len(every), "table", progress)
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
    def of(cls, grid: Grid, show: str, style: str, places: int) -> Request:
        """Check what is asked for."""
        show, style = choice("show", show, KINDS), choice("style", style, STYLES)
        if style not in KINDS[show].styles:
            allowed = " or ".join(map(repr, KINDS[show].styles))
            raise ValueError(f"A table of {show!r} has no style {style!r}. Use {allowed}.")
        if show == "harm" and not grid.poison.levels:
            raise ValueError("A table of 'harm' needs harm levels, such as HP = 1, 5, 10.")
        return cls(grid, show, style, whole("places", places, 1, MOST_PLACES))

    def work_out(self, progress: bool = False) -> Table:
        """Solve each row."""
        kind, poison = KINDS[self.show], self.grid.poison
        cells, bounded, hopeless = {}, False, set()
        for t, n, course in watched(self.grid.courses(), len(self.grid), "row", progress):
            cells[t, n] = kind.cells(Row(course, self.style, self.places)) if course else {}
            if course and not can_cure(course):
                hopeless.add((t, n))
            if course and any(cell.text not in ("", INFINITE) for cell in cells[t, n].values()):
                bounded |= not course.accuracy.outright
        by_e = self.show == "look-up"
        if by_e:
            headings, rows = _by_e({x: cells[x] for x in cells.keys() - hopeless}, self.grid)
        else:
            headings, rows = self._by_t_and_n(cells, hopeless)
        notes = captions.footnotes(
            kind.key,
            self.style,
            [row[0].text for row in rows] if by_e else [cell.text for row in rows for cell in row],
            no_die=not by_e and not all(cells.values()),
            bounded=bounded,
            cures=(captions.LEFT_OUT if by_e else captions.NO_CURE) * bool(hopeless),
        )
        title = kind.title + ", in the article’s codes" * (self.style == "codes")
        title += f": {poison.name}" if poison.name else ""
        rules = captions.rules(poison, self.show == "harm")
        return Table(title, rules, headings, rows, notes, keys=1 if by_e else 2)

    def _by_t_and_n(
        self, cells: Cells, hopeless: set[tuple[int, int]]
    ) -> tuple[tuple[str, ...], tuple[tuple[Cell, ...], ...]]:
        names = max((list(row) for row in cells.values()), key=len) or ["E"]
        if self.show == "outcomes":
            names = [x for x in names if any(row[x].text for row in cells.values() if row)]
        if hopeless:
            names.insert("E" in names, captions.CURE)
            marks = {x: captions.NEVER * (x in hopeless) for x in cells}
            cells = {x: {**cells[x], captions.CURE: Cell(mark, mark)} for x, mark in marks.items()}
        blank = Cell("", "") if self.style == "codes" else Cell()
        rows = tuple(
            (
                whole_cell(t),
                whole_cell(n),
                *(row.get(name, Cell() if name == "E" else blank) for name in names),
            )
            for (t, n), row in sorted(cells.items())
        )
        return ("T", "N", *names), rows


def _by_e(cells: Cells, grid: Grid) -> tuple[tuple[str, ...], tuple[tuple[Cell, ...], ...]]:
    """A row for each E and a column for each N, with the Ts in the cells."""
    found: dict[float, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for (t, n), row in sorted(cells.items()):
        if row:
            found[math.inf if row["E"].value == math.inf else int(row["E"].text)][n].append(t)
    rows = tuple((whole_cell(e), *(_targets(found[e][n]) for n in grid.ns)) for e in sorted(found))
    return ("E", *(f"N={n}" for n in grid.ns)), rows


def _targets(ts: list[int]) -> Cell:
    unbroken = len(ts) > 2 and ts[-1] - ts[0] == len(ts) - 1
    text = f"{ts[0]} to {ts[-1]}" if unbroken else " or ".join(map(str, ts))
    return Cell(text, text)


def watched(items: Iterable[Any], total: int, unit: str, progress: bool) -> Iterable[Any]:
    """The items, with a progress bar if one is wanted and they take over a second."""
    if not progress:
        return items
    from tqdm.auto import tqdm

    return tqdm(items, total=total, unit=unit, delay=1, leave=False)
