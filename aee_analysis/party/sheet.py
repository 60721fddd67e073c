"""A party that was typed in a spreadsheet: a row for each member, and a column for each pool."""

import csv
import difflib
import io
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from ..article.sheets import Line, sheets
from ..harm.victim import Victim
from ..inputs import plain, shown
from ..pairs import NOTHING, pairs, quoted

_ALSO = {
    "name": "member character character_name hero pc victim who",
    "armour": "armor damage_reduction dr",
    "resists": "resist resistance resistances resistant damage_resistances",
    "immune": "immunity immunities damage_immunities",
    "vulnerable": "vulnerability vulnerabilities damage_vulnerabilities",
    "save": "con_save constitution_save fort fortitude fort_save saving_throw",
    "wounds": "lost",
}
_INPUTS = {word: key for key, words in _ALSO.items() for word in words.split()} | {
    plain(word): key for key, each in Victim.declared().items() for word in (key, each.label)
}
_SUMS = {"total", "totals", "sum", "average", "mean"}
_NOT_TEXT = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"
_ASIDES = {"", "#", "no.", "id", "notes", "note", "player", "class", "race", "level", "ac"}
"""Columns that a party's sheet often has, and that no poison asks about."""


def rows_of(content: bytes) -> Iterator[tuple[str, dict[str, Any]]]:
    """Where each member stands, and their inputs as a party file would give them."""
    found = _tables(content)
    if len(found) > 1:
        places = " and ".join(table[0].place for table in found[:2])
        raise ValueError(f"There is more than one party, at {places}. Keep one to a file.")
    if not found:
        raise ValueError(
            "There is no row of headings, such as Name, HP, CON. One column must be headed Name."
        )
    header, *rows = found[0]
    rows = [row for row in rows if any(row.cells) and row.cells != header.cells]
    inputs, pools = _columns(header, rows)
    for row in rows:
        if stray := next(filter(None, row.cells[len(header.cells) :]), ""):
            raise ValueError(
                f"{row.place}: {shown(stray)} is under no heading. Put quotes round a cell that "
                "holds a comma."
            )
        cells = dict(enumerate(row.cells))
        table: dict[str, Any] = {key: cells[x] for x, key in inputs.items() if cells.get(x)}
        if _key(table.get("name", "")) in _SUMS:
            continue
        table = {k: x for k, x in table.items() if k == "name" or x.strip("-–—")}
        place = row.place + f", {shown(table.get('name'))}" * ("name" in table)
        points = {
            pool: _points(place, pool, cells[x]) for x, pool in pools.items() if _says(cells.get(x))
        }
        if points and "pools" in table:
            raise ValueError(f"{place}: give the pools in one cell or in a column each, not both.")
        yield place, {"pools": points} | table


def _says(cell: str | None) -> bool:
    return (cell or "").strip("-–—").casefold() not in NOTHING


def _points(place: str, pool: str, cell: str) -> object:
    try:
        (points,) = pairs(pool, f"{quoted(pool)}={cell}", "").values()
    except ValueError:
        raise ValueError(f"{place}: {pool} must be a whole number, not {shown(cell)}.") from None
    return points


def _key(heading: str) -> str:
    return plain(heading).strip("*:_")


def _is_header(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) > 1 and any(_INPUTS.get(_key(x)) == "name" for x in cells)


def _tables(content: bytes) -> list[list[Line]]:
    """The header and rows of each sheet that has them. Text is split by whatever makes a header."""
    if content.startswith(_NOT_TEXT):
        return list(filter(None, map(_from_header, sheets(content))))
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise ValueError("The file is not UTF-8 text. Save it as CSV UTF-8, or as xlsx.") from None
    found = (_from_header(_lines(text, separator)) for separator in "\t;,|")
    return list(islice(filter(None, found), 1))


def _lines(text: str, separator: str) -> Iterator[Line]:
    rows = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True)
    try:
        for row in rows:
            yield Line(f"Line {rows.line_num}", [cell.strip() for cell in row])
    except csv.Error:
        raise ValueError(
            "The file cannot be read as CSV. Check that each quote is closed."
        ) from None


def _from_header(lines: Iterator[Line]) -> list[Line]:
    header = next((line for line in lines if _is_header(line.cells)), None)
    rows = (line for line in lines if not re.fullmatch("[-: ]*", "".join(line.cells)))
    return [header, *rows] if header else []


def _columns(header: Line, rows: Sequence[Line]) -> tuple[dict[int, str], dict[int, str]]:
    """The input that each column gives, and the pool that each other column of numbers does."""
    inputs: dict[int, str] = {}
    pools: dict[int, str] = {}
    for x, heading in enumerate(header.cells):
        key, cells = _key(heading), [row.cells[x] for row in rows if row.cells[x:]]
        meant = difflib.get_close_matches(key, _INPUTS, 1, 0.8)
        meant += [word for word in re.findall("[a-z]+", key) if word in _INPUTS]
        if key in _ASIDES or not (key in _INPUTS or any(map(_says, cells))):
            continue
        if _INPUTS.get(key) in inputs.values() or key in map(_key, pools.values()):
            raise ValueError(f"{header.place}: two columns give {shown(heading)}. Keep one.")
        if key in _INPUTS:
            inputs[x] = _INPUTS[key]
        elif meant and _INPUTS[meant[0]] != "name":
            raise ValueError(
                f"{header.place}: the heading {shown(heading)} is not clear. If it means "
                f"{_INPUTS[meant[0]]!r}, call it that. If not, rename it or take it out."
            )
        elif re.search("[0-9]", "".join(cells)):
            pools[x] = heading
        else:
            warnings.warn(
                f"The column {shown(heading)} has no numbers, so it was left out.", stacklevel=2
            )
    return inputs, pools
