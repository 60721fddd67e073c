"""Checks a whole table, cell by cell."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ..progress import in_turn
from ..tables import Grid, captions
from ..tables.cures import can_cure
from ..words import Summarised, Summary, counted
from .headings import HARM, ROUNDED_UP
from .judging import Cell, Style, judge
from .means import Means, by_recipe, true_chance, true_figure
from .precision import places_of
from .reading import Entry
from .section import Section

if TYPE_CHECKING:
    import pandas as pd

Standard = tuple[Style, Means]

DECIMALS: Standard = "decimals", true_figure
CHANCES: Standard = "decimals", true_chance
FRACTIONS: Standard = "fractions", true_figure
TRUE_CODES: Standard = "codes", true_figure
RECIPE: Standard = "codes", by_recipe

_STANDARDS: Mapping[Standard, str] = {
    DECIMALS: "the true values, to the digits shown",
    CHANCES: "the true chance of meeting each K, to the digits shown",
    FRACTIONS: "the true values, as exact fractions",
    TRUE_CODES: "the true means, in the article's + codes with E rounded up",
    RECIPE: "the article's recipe, which rounds E up first",
}


@dataclass(frozen=True, repr=False)
class Comparison(Summarised):
    """Each cell of a table, beside what it should read."""

    cells: tuple[Cell, ...]
    standard: str
    """What the cells were compared with."""
    rules: str = ""
    remarks: tuple[str, ...] = ()

    @cached_property
    def wrong(self) -> tuple[Cell, ...]:
        """The cells that differ."""
        return tuple(cell for cell in self.cells if not cell.right)

    @property
    def passed(self) -> bool:
        """Whether every cell is right."""
        return not self.wrong

    def to_frame(self) -> pd.DataFrame:
        """A row for each cell."""
        import pandas as pd

        frame = pd.DataFrame(self.cells, columns=Cell._fields)
        return frame if frame["options"].any() else frame.drop(columns="options")

    def summary(self) -> Summary:
        """The verdict, and how it was reached."""
        count, wrong = len(self.cells), len(self.wrong)
        if wrong:
            title = f"{wrong:,} of {counted(count, 'cell')} {'differs' if wrong == 1 else 'differ'}"
        else:
            title = f"All {count:,} cells are right" if count > 1 else "The one cell is right"
        lines = [("Compared with", f"{self.standard}."), ("Rules", self.rules)]
        lines += [("" if index else "Notes", each) for index, each in enumerate(self.remarks)]
        return Summary(title, tuple(lines))

    def section(
        self, title: str = "Cells to mend", text: str = "", most: int | None = None
    ) -> Section:
        """The cells that differ, or the first so many, as a list."""
        if most is not None and len(self.wrong) > most:
            text = f"{text} These are the first {most:,}.".strip()
        columns = "T", "N", "Column", "Printed", "Should read", "Figure"
        rows = [(*_listed(cell), cell.options) for cell in self.wrong[:most]]
        width = len(columns) + any(row[-1] for row in rows)
        return Section(title, text, (*columns, "Options")[:width], tuple(r[:width] for r in rows))

    def __repr__(self) -> str:
        return "\n\n".join(map(str, [self.summary(), *[self.section(most=20)] * bool(self.wrong)]))

    def _repr_html_(self) -> str:
        listed = self.section(most=200)._repr_html_() if self.wrong else ""
        return self.summary()._repr_html_() + listed


def _listed(cell: Cell) -> tuple[str, ...]:
    printed = cell.printed if len(cell.printed) <= 40 else f"{cell.printed[:39]}…"
    column = cell.column.replace("timed_out", "time limit").replace("_", " ")
    figure = f"{cell.value:.6g}".replace("inf", "∞").replace("nan", "too few dice for a Bang")
    return (
        str(cell.t),
        str(cell.n),
        cell.column if cell.column.startswith(HARM) else column,
        printed or "blank",
        cell.expected or "blank",
        figure * (cell.column != captions.CURE),
    )


def compare(
    entries: Sequence[Entry], grid: Grid, standards: Sequence[Standard], progress: bool = False
) -> list[Comparison]:
    """Compare the same cells with each standard, solving each course once."""
    rows: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index, entry in enumerate(entries):
        rows[entry.n, entry.t].append(index)
    places = places_of(entries)
    cells: dict[int, list[Cell]] = {}
    # The largest first, so that one past a limit is met at once.
    for n, t in in_turn(sorted(rows, reverse=True), len(rows), "row", progress):
        course = grid.course(t, n)
        for index in rows[n, t]:
            entry = entries[index]
            if course and entry.column == ROUNDED_UP and not entry.text and not can_cure(course):
                continue  # a look-up table leaves these out
            cells[index] = [
                judge(entry, means(course, entry.column) if course else None, style, places(entry))
                for style, means in standards
            ]
    # That a cell which cannot happen is blank goes without saying.
    kept = [
        each
        for index, each in sorted(cells.items())
        if entries[index].value.form != "blank" or each[0].value > 0
    ]
    rules = " ".join(captions.rules(grid.poison, any(x.column.startswith(HARM) for x in entries)))
    return [
        Comparison(tuple(each[index] for each in kept), _STANDARDS[standard], rules)
        for index, standard in enumerate(standards)
    ]
