"""Cuts a table to the width of a page."""

from dataclasses import replace
from textwrap import fill

from ..tables import Cell, Table

_PAGE = 117  # the digits that fit across a page
_GAP = 3
_HEADING = 10  # the letters in a line of a heading that is broken
_WIDEST_COLUMN = 43
_WIDEST_WORDS = 36  # three tenths of the page


def _widths(table: Table) -> list[float]:
    columns = zip(table.labels, *table.texts, strict=True)
    widths = [max(0, _width(label), *map(len, texts)) + _GAP for label, *texts in columns]
    return [_WIDEST_WORDS if x in wrapped(table) else each for x, each in enumerate(widths)]


def wrapped(table: Table) -> list[int]:
    """The columns of names that are too long for one line."""
    longest = _WIDEST_WORDS - _GAP
    return [x for x in table.worded if any(_width(row[x].text) > longest for row in table.rows)]


def _width(label: str) -> float:
    """In digits. Small letters are about as wide, and capitals and signs are wider."""
    lines = label.split("\n")
    return max(
        sum(1 if x.islower() or x.isdigit() or x == " " else 1.6 for x in xs) for xs in lines
    )


def narrowed(table: Table) -> Table:
    """With its headings in several lines, if it is too wide with them in one."""
    if sum(_widths(table)) <= _PAGE and not is_too_wide(table):
        return table
    headings = (fill(each, _HEADING, break_long_words=False) for each in table.labels)
    narrow = replace(table, headings=tuple(headings), endings={})
    return table if is_too_wide(narrow) else narrow


def is_too_wide(table: Table) -> bool:
    """Whether a column needs its lines broken, as one of long fractions does."""
    return max(_widths(table)) > _WIDEST_COLUMN


def panels(table: Table) -> list[Table]:
    """The table in parts that fit. Each repeats T and N, and has the rules and the footnotes."""
    if is_too_wide(table):
        return [_listed(table)]
    widths, keys = _widths(table), list(range(table.keys))
    groups: list[list[int]] = []
    for column in range(table.keys, len(widths)):
        if not groups or sum(widths[each] for each in groups[-1]) + widths[column] > _PAGE:
            groups.append(keys.copy())
        groups[-1].append(column)
    if len(groups) <= 1:
        return [table]
    return [_part(table, group, number, len(groups)) for number, group in enumerate(groups, 1)]


def _part(table: Table, columns: list[int], number: int, parts: int) -> Table:
    rows = [tuple(row[column] for column in columns) for row in table.rows]
    filled = [row for row in rows if number == 1 or any(cell.text for cell in row[table.keys :])]
    return replace(
        table,
        title=f"{table.title} (part {number} of {parts})",
        headings=tuple(table.headings[column] for column in columns),
        rows=tuple(filled or rows),
    )


def _listed(table: Table) -> Table:
    """A line for each cell, whose last column takes the rest of the page."""
    keys = table.keys
    rows = tuple(
        (*row[:keys], Cell(label), cell)
        for row in table.rows
        for label, cell in zip(table.labels[keys:], row[keys:], strict=True)
        if cell.text
    )
    return replace(table, headings=(*table.headings[:keys], "figure", "value"), rows=rows)
