"""Turns a workbook, a text file or pasted text into lines of cells, as their reader sees them."""

import csv
import html
import io
import json
import operator
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from itertools import dropwhile, takewhile
from typing import Any, NamedTuple

from .captions import Caption
from .headings import heading, is_header
from .number_formats import as_shown

MOST_BYTES = 100_000_000
"""In a file, and in a workbook once it is unpacked."""
MOST_LINES = 200_000
MOST_CELLS = 2_000_000
NO_VALUE = "=formula"
"""Stands for a formula that no spreadsheet has worked out."""

_SEPARATORS = "\t;,| "
_LONGEST_HEADER = 10_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_QUOTED = re.compile(r'(?m)(?:^|(?<=[\t;,|])) *+"(?:[^"]++|"")*+"(?= *(?:[\t;,|]|$))')
_ALIGNED = re.compile(r"\S+(?:\s\S+)*")
_PHRASE = re.compile(r"^[0-9]+(?: (?:to|or) [0-9]+)+$")  # the only cell of ours with spaces
_SAVE = "Save it as CSV or xlsx."
_PARTS = "Check it in parts."

IsHeader = Callable[[list[str]], bool]


class _TooLargeError(ValueError):
    pass


class Line(NamedTuple):
    """A row of cells, and where a message should say that it is."""

    place: str
    cells: list[str]
    separator: str = ""

    @property
    def words(self) -> str:
        """The first sentence of the line, even if it was split at its commas."""
        gap = f"{self.separator.strip()} "
        first = takewhile(bool, dropwhile(operator.not_, self.cells))
        return " ".join(gap.join(first).split()).lstrip("# ")


def check_size(size: int, what: str = "The table") -> None:
    """Refuse what is too large, before it is read."""
    if size > MOST_BYTES:
        raise _TooLargeError(f"{what} is larger than {MOST_BYTES // 10**6} MB, the limit. {_PARTS}")


def sheets(content: str | bytes, heads: IsHeader | None = None) -> Iterator[Iterator[Line]]:
    """The lines of each sheet. Text is one sheet. ``heads`` knows a header other than a table's."""
    check_size(len(content))
    if isinstance(content, str):
        yield _bounded(_text(content.removeprefix("\ufeff"), heads))
    elif content.startswith(_ZIP):
        yield from map(iter, _workbook(content))
    elif content.startswith(_OLD_EXCEL):
        raise ValueError(f"This is an old Excel file, or one with a password. {_SAVE}")
    elif content.startswith(b"%PDF"):
        raise ValueError(f"A PDF cannot be read. {_SAVE}")
    else:
        # A stray byte in a title does no harm, and one in a cell is named when the cell is read.
        yield _bounded(_text(content.decode(json.detect_encoding(content), "replace"), heads))


def _bounded(lines: Iterator[Line]) -> Iterator[Line]:
    cells = 0
    for count, line in enumerate(lines, 1):
        cells += len(line.cells)
        if count > MOST_LINES or cells > MOST_CELLS:
            raise _TooLargeError(
                f"The table has over {MOST_LINES:,} lines or {MOST_CELLS:,} cells, the limit. "
                + _PARTS
            )
        yield line


def _text(text: str, heads: IsHeader | None) -> Iterator[Line]:
    """The separator is whichever one made the latest header, or the first."""
    if "\\begin{longtable}" in text or "\\begin{tabular}" in text:
        raise ValueError(f"A table in LaTeX cannot be checked. {_SAVE}")
    csv.field_size_limit(MOST_BYTES)  # a fraction can be very long
    text = _from_html(text) if re.search(r"(?i)</t[dh]>", text) else re.sub("\r\n?", "\n", text)
    # A line break between quotes does not end the row.
    lines = _QUOTED.sub(lambda cell: cell[0].replace("\n", "\r"), text).split("\n", MOST_LINES)
    separators = [_mark(line, heads) if heads else _separator(line) for line in lines]
    separator, number = next(filter(None, separators), "\t" if heads else " "), 1
    spans: list[tuple[int, int]] = []
    for line, own in zip(lines, separators, strict=True):
        separator = own or separator
        if own:
            spans = [each.span() for each in _ALIGNED.finditer(line)] if _is_aligned(line) else []
        cells = []
        if separator == " ":
            cells = [line[a:b] for a, b in spans] if own else _by_position(line, spans)
        yield Line(f"Line {number}", cells or _split(line, separator), separator)
        number += 1 + line.count("\r")


def _from_html(page: str) -> str:
    """A line for each paragraph and row, with tabs between cells."""
    page = re.sub(r"(?i)<(style|script|title)\b[^<>]*>[^<]*", "", " ".join(page.split()))
    page = re.sub(r"(?i)(?:</p> ?)?</t[dh]>", "\t", page)
    page = re.sub(r"(?i)</(p|tr|h[1-6]|caption)>|<table\b[^<>]*>", "\n", page)
    return html.unescape(re.sub(r"</?[A-Za-z!][^<>]*>", "", page))


def _mark(line: str, heads: IsHeader) -> str:
    """The separator, other than a space, that makes a header of this line, if any does."""
    found = (each for each in _SEPARATORS.strip(" ") if each in line and heads(_split(line, each)))
    return next(found, "")


def _separator(line: str) -> str:
    """The one that makes a header of this line, if any does."""
    line = line[:_LONGEST_HEADER]
    if not re.search(r"(?i)\bN\b", line) or Caption().take(line.strip('#" ')):
        return ""
    found = (each for each in _SEPARATORS if is_header(_split(line, each), words=each == " "))
    return next(found, " " * _is_aligned(line))


def _is_aligned(header: str) -> bool:
    """Whether wide gaps part its headings, so that one may hold a space."""
    cells = _ALIGNED.findall(header)
    return is_header(cells, words=True) and all(heading(x) or " " not in x for x in cells)


def _by_position(line: str, headings: list[tuple[int, int]]) -> list[str]:
    """The cells of a line, if each lines up with a heading. That shows which are blank."""
    cells = [""] * len(headings)
    for cell in _ALIGNED.finditer(line):
        under = [x for x, (a, b) in enumerate(headings) if a == cell.start() or b == cell.end()]
        if len(under) != 1 or cells[under[0]] or (" " in cell[0] and not _PHRASE.search(cell[0])):
            return []
        cells[under[0]] = cell[0]
    return cells


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return re.sub(r"(?i)\bK ?= (?=[0-9])|\bK =(?=[0-9])", "K=", " ".join(line.split())).split()
    escape = "\\" if separator == "|" else None  # as in Markdown
    rows = csv.reader(
        [line.replace("\r", " ")], delimiter=separator, skipinitialspace=True, escapechar=escape
    )
    return [(html.unescape(cell) if escape else cell).strip() for cell in next(rows)]


def _workbook(content: bytes) -> list[list[Line]]:
    """Read through openpyxl itself, as pandas drops the formats that say which digits show."""
    import openpyxl

    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        check_size(sum(part.file_size for part in parts), "The workbook, unpacked,")
        with warnings.catch_warnings(action="ignore"):  # of styles that it does not know
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=stored)
                for stored in (True, False)
            )
            pairs = zip(values.worksheets, formulas.worksheets, strict=True)
            return [list(_bounded(_rows(*pair))) for pair in pairs]
    except _TooLargeError:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise ValueError(f"This is not an xlsx workbook that can be read. {_SAVE}") from error


def _rows(values: Any, formulas: Any) -> Iterator[Line]:
    for sheet in values, formulas:
        sheet.reset_dimensions()  # some programs state them wrongly
    for number, row in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True), 1):
        yield Line(f"Sheet {values.title!r}, row {number}", list(map(_cell, *row)))


def _cell(stored: Any, typed: Any) -> str:
    if type(stored.value) in (int, float):
        return as_shown(stored.value, stored.number_format)
    if stored.value is not None:
        return str(stored.value).strip()
    # A formula that gave "" has the type of text, and is a true blank.
    return NO_VALUE if typed.data_type == "f" and stored.data_type != "str" else ""
