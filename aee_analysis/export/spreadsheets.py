"""Tables as CSV and xlsx."""

import csv
import io
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..markov import TooLargeError
from ..tables import Cell, Table

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 60
_MOST_DIGITS = 15


def to_csv(tables: Sequence[Table]) -> bytes:
    """The headings come first, where programs look for them, and the words follow the rows."""
    rows: list[list[str]] = []
    for table in tables:
        words = [[line] for line in (table.title, *table.rules, *table.notes)]
        rows += [[]] if rows else []
        rows += [table.labels, *table.texts, [], *words]
    width, file = max(map(len, rows)), io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(
        [*map(_guarded, row), *[""] * (width - len(row))] for row in rows
    )
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles ∞


def _guarded(text: str) -> str:
    """With an apostrophe before what a spreadsheet would run as a formula."""
    return "'" * text.startswith(("=", "+", "-", "@")) + text


def to_xlsx(tables: Sequence[Table]) -> bytes:
    """A sheet for each table. A decimal keeps all its digits, and shows those asked for."""
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for number, table in enumerate(tables, 1):
        _fill(book.create_sheet(f"Table {number}"), table)
    book.save(file)
    return file.getvalue()


def _fill(sheet: "Worksheet", table: Table) -> None:
    from openpyxl.styles import Alignment, Border, Font, Side
    from openpyxl.utils import get_column_letter

    right, bold, ruled = Alignment("right"), Font(bold=True), Border(bottom=Side("thin"))

    def put(row: int, column: int, value: float | str) -> Any:
        written = sheet.cell(row, column + 1, value)
        if isinstance(value, str):
            written.data_type = "s"  # never a formula
            if row < first and column not in table.worded:
                written.alignment = right
        return written

    first = len(table.rows) + 3
    for column, label in enumerate(table.labels):
        heading = put(1, column, label)
        heading.font, heading.border = bold, ruled
    for row, cells in enumerate(table.rows, 2):
        for column, cell in enumerate(cells):
            if cell.text:
                value, shape = (cell.text, "") if column in table.worded else _stored(cell)
                written = put(row, column, value)
                if shape:
                    written.number_format = shape
    for row, line in enumerate((table.title, *table.rules, *table.notes), first):
        put(row, 0, line)
    sheet.cell(first, 1).font = bold
    for column, texts in enumerate(zip(table.labels, *table.texts, strict=True), 1):
        width = min(max(*map(len, texts), 5) + 2, _WIDEST_COLUMN)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"


def _stored(cell: Cell) -> tuple[float | str, str]:
    """The value that a spreadsheet holds, and its number format."""
    text, value = cell
    if len(text) > _LONGEST_CELL:
        raise TooLargeError("characters in a cell of a spreadsheet", _LONGEST_CELL, "Use CSV.")
    if text.isdigit():
        return (int(text) if len(text) <= _MOST_DIGITS else text), ""
    if isinstance(value, str | Fraction) or value == math.inf:
        return text, ""
    shape = "0." + "0" * len(text.partition(".")[2].partition("e")[0])
    if text.startswith(("<", ">")):
        return value, f'[{text}]"{text}";{shape}'
    return value, shape + ("E+00" if "e" in text else "")
