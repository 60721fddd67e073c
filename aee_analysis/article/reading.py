"""Finds the header and the rows of a table among its titles, notes and repeated headings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ..inputs import shown, whole
from ..inputs.spans import numbers
from ..poison.poison import MOST_N, MOST_T
from ..tables.captions import CURE
from .captions import Caption
from .headings import ROUNDED_UP, heading, is_header, k_of
from .sheets import NO_VALUE, Line, sheets
from .values import Value, decimal_mark, readings

_FOOTERS = {"total", "sum", "average", "mean"}
_LONGEST_NOTE = 2_000
_EXAMPLES = "Write a decimal (2.09), a fraction (9/4), a code (2+), <0.01 or ∞, or leave it blank."


class Entry(NamedTuple):
    """One cell of a table."""

    t: int
    n: int
    column: str
    text: str
    value: Value
    header: str
    """The place of the header above it."""
    caption: Caption


@dataclass
class Reading:
    """The cells of a table, and what was passed over beside and among them."""

    entries: list[Entry] = field(default_factory=list)
    other_columns: dict[str, None] = field(default_factory=dict)
    doubtful: list[str] = field(default_factory=list)
    """The lines that were taken for notes, though they hold a good many figures."""
    remarks: dict[str, None] = field(default_factory=dict)


class _Row(NamedTuple):
    line: Line
    t: int
    n: int
    cells: dict[str, str]
    header: str


def read(content: str | bytes) -> Reading:
    """Read a table from text, or from the bytes of a text file or an xlsx workbook."""
    reading = Reading()
    rows = [each for lines in sheets(content) for each in _captioned(lines, reading)]
    if not rows:
        raise ValueError(
            "No table was found. It needs a header line that names T, N and at least one of E, "
            "K=0, K=1 and so on, with rows of figures under it."
        )
    texts = {text for row, _ in rows for text in row.cells.values()}
    known = {text: readings(text) for text in texts}
    mark = decimal_mark(known.values(), any(row.line.separator == ";" for row, _ in rows))
    for (line, t, n, cells, header), caption in rows:
        for column, text in cells.items():
            if column == CURE and not caption.lines:  # it may name an antidote
                reading.other_columns[column] = None
                continue
            values = known[text]
            if not values or (len(set(values.values())) > 1 and not mark):
                raise ValueError(_unclear(line, column, text, bool(values)))
            value = values.get(mark or "") or next(iter(values.values()))
            reading.entries.append(Entry(t, n, column, text, value, header, caption))
    return reading


def _unclear(line: Line, column: str, text: str, ambiguous: bool) -> str:
    if text == NO_VALUE:
        return (
            f"{line.place}, column {column} is a formula with no stored value. Open the workbook "
            "in a spreadsheet, and save it again."
        )
    cell = f"{line.place}, column {column} holds {shown(text)}"
    if ambiguous:
        return (
            f"{cell}, which could be a decimal or a number of thousands. Write it without a "
            f"thousands mark, or as a decimal of four places: {text}0."
        )
    if re.fullmatch(r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}.*|[0-9]{1,2}-[A-Za-z]{3}", text):
        return f"{cell}, which looks like a date. Format the column as text, and type it again."
    return f"{cell}, which is not a figure. {_EXAMPLES}"


def _captioned(lines: Iterable[Line], reading: Reading) -> Iterator[tuple[_Row, Caption]]:
    """Captions stand above their rows if one comes first, as in Markdown, and otherwise below."""
    runs = [list(run) for _, run in groupby(_parts(lines, reading), type)]
    leads = any(isinstance(run[0], Caption) and run[0].leads for run in runs[:1])
    for index, run in enumerate(runs):
        # A table with no rows leaves two captions together, so take the nearer.
        near = runs[index - 1][-1] if leads else runs[min(index + 1, len(runs) - 1)][0]
        caption = near if isinstance(near, Caption) else Caption()
        yield from ((row, caption) for row in run if isinstance(row, _Row))


def _parts(lines: Iterable[Line], reading: Reading) -> Iterator[_Row | Caption]:
    columns: list[str | None] = []
    above: dict[str, int] = {}
    header, caption, wraps = "", Caption(leads=True), False
    for line in lines:
        words = line.words
        if is_header(line.cells, words=line.separator == " "):
            columns, above, header = _columns(line, reading), {}, line.place
            caption, wraps = Caption(), False
        elif caption.take(words):
            wraps = line.separator == " " and bool(caption.show and caption.lines)
            yield caption
        elif wraps := wraps and bool(words):
            caption.go_on(words)
        elif columns and re.search(r"\w", "".join(line.cells)):
            if (share := _share_of_figures(line, columns)) <= 1 / 2:
                reading.doubtful += [line.place] if share > 1 / 4 else []
            elif "T" in columns:
                cells = _cells(line, columns)
                above = {name: _index(line, name, cells.pop(name), above) for name in "TN"}
                yield _Row(line, above["T"], above["N"], cells, header)
            else:
                yield from _looked_up(line, _cells(line, columns), header)


def _looked_up(line: Line, cells: dict[str, str], header: str) -> Iterator[_Row]:
    """A row of a look-up table gives one E to the Ts under each N."""
    e = cells.pop("E")
    for column, text in cells.items():
        if not text.strip("-"):
            continue
        for t in numbers(f"{line.place}, column {column}", text.replace(" or ", ","), MOST_T):
            yield _Row(line, t, _index(line, "N", column[2:], {}), {ROUNDED_UP: e}, header)


def _columns(header: Line, reading: Reading) -> list[str | None]:
    cells = header.cells[: max(i for i, cell in enumerate(header.cells) if cell) + 1]
    columns = [heading(cell) for cell in cells]
    for cell, column in zip(cells, columns, strict=True):
        if column and columns.count(column) > 1:
            raise ValueError(
                f"{header.place} names the column {column} twice. Keep one, and put tables that "
                "stand side by side one under another."
            )
        if cell and not column:
            reading.other_columns[cell] = None
    return columns


def _is_figure(text: str) -> bool:
    return text == NO_VALUE or any(value.form != "blank" for value in readings(text).values())


def _share_of_figures(line: Line, columns: list[str | None]) -> float:
    """A row with a slip in its T or N is still a row: it must not pass for a note."""
    named = dict(zip(columns, line.cells, strict=False))
    if all(named.get(name, "").isdecimal() for name in "TN"):
        return 1
    filled = [cell for cell in line.cells if cell]
    words = re.findall(r"[^\s,;|]+", " ".join(filled)[:_LONGEST_NOTE])
    words = words if "T" in columns else [word for word in words if word not in ("to", "or")]
    if len(filled) > 1 and filled[0].casefold().rstrip(":s") in _FOOTERS:
        return 1 / 2
    if len(words) < 2 or (len(filled) == 1 and not _is_figure(words[0])):
        return 0
    return sum(map(_is_figure, words)) / len(words)


def _cells(line: Line, columns: list[str | None]) -> dict[str, str]:
    """The text in each column that is to be checked."""
    if extra := next(filter(_is_figure, line.cells[len(columns) :]), None):
        hint = " Decimal commas need semicolons between cells." if line.separator == "," else ""
        raise ValueError(
            f"{line.place} has {shown(extra)} beyond the last of the {len(columns)} columns that "
            f"the header names.{hint}"
        )
    filled = columns
    if line.separator == " " and len(line.cells) < len(columns):
        filled = _possible(line, columns)
    cells = dict(zip(filled, line.cells, strict=False))
    return {column: cells.get(column, "") for column in columns if column}


def _possible(line: Line, columns: list[str | None]) -> list[str | None]:
    """Spaces do not show which cells are blank, unless they are just those with K above N."""
    if len(line.cells) == 2 and set(columns[:2]) == {"T", "N"}:
        return columns
    fits = []
    for text in set(filter(re.compile("[0-9]{1,3}").fullmatch, line.cells)):
        kept = [c for c in columns if c in (None, "T", "N") or (k_of(c or "") or 0) <= int(text)]
        if len(kept) == len(line.cells) and "N" in kept and line.cells[kept.index("N")] == text:
            fits.append(kept)
    if len(fits) != 1:
        raise ValueError(
            f"{line.place} has {len(line.cells)} cells for {len(columns)} columns, and spaces do "
            "not show which are blank. Put - in each blank cell, or separate the cells with tabs."
        )
    return fits[0]


def _index(line: Line, name: str, text: str, above: dict[str, int]) -> int:
    """T or N. A blank repeats the row above, as under a merged cell."""
    if not text and above:
        return above[name]
    if text == NO_VALUE:
        raise ValueError(_unclear(line, name, text, False))
    values, most = readings(text), MOST_T if name == "T" else MOST_N
    value = values.get("," if line.separator == ";" else ".") or next(iter(values.values()), None)
    is_whole = value and value.form in ("whole", "decimal") and value.number.denominator == 1
    return whole(
        f"{line.place}: {name}", int(value.number) if value and is_whole else text, 1, most
    )
