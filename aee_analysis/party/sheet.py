"""A party that was typed in a spreadsheet: a row for each member, and a column for each pool."""

import difflib
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from ..article.sheets import Line, sheets
from ..harm.types import ByType, kind
from ..harm.victim import MOST_POOL, Victim
from ..inputs import plain, shown, whole
from ..pairs import NOTHING, pairs, quoted

_ALSO = {
    "name": "member character character_name hero pc victim who",
    "armour": "armor damage_reduction dr",
    "resists": "resist resistance resistances resistant damage_resistances",
    "immune": "immunity immunities damage_immunities",
    "vulnerable": "vulnerability vulnerabilities damage_vulnerabilities",
    "save": "con_save constitution_save fort fortitude fort_save saving_throw",
    "wounds": "lost damage_taken",
    "fatal": "fatal_pools",
}
_INPUTS = {word: key for key, words in _ALSO.items() for word in words.split()} | {
    plain(word): key for key, each in Victim.declared().items() for word in (key, each.label)
}
_LEAST_ARMOUR_CLASS = 5
_SUMS = {"total", "totals", "sum", "average", "mean"}
_CURRENT = r"^(?:current|cur\.?|remaining) | \(?(?:current|now|left|remaining)\)?$"
_FULL = r"^(?:max\.?|maximum|full|total) | \(?(?:max\.?|maximum)\)?$"
_ASIDES = re.compile(
    r"|#|no\.|id|notes?|player|class|race|level|lvl?|ac|armou?r_class|e?xp|experience(_points)?"
    r"|init(iative)?|prof(iciency|\.)?(_bonus)?|hit_dice|hd|speed|move(ment)?"
    r"|gold|gp|age|height|weight"
    r"|passive_.*|perception|spell_slots|.*_dc|(?!.*sav).*_mod(\.|ifier)?|darkvision"
)
"""Columns that a party's sheet often has, and that no poison asks about."""


def rows_of(content: bytes) -> Iterator[tuple[str, dict[str, Any]]]:
    """Where each member stands, and their inputs as a party file would give them."""
    found = list(filter(None, map(_from_header, sheets(content, _is_header))))
    if len(found) > 1:
        places = " and ".join(table[0].place for table in found[:2])
        raise ValueError(f"There is more than one party, at {places}. Keep one to a file.")
    if not found:
        raise ValueError(
            "There is no row of headings, such as Name, HP, CON. One column must be headed Name."
        )
    header, *rows = found[0]
    if any("\N{REPLACEMENT CHARACTER}" in cell for row in found[0] for cell in row.cells):
        raise ValueError("The file is not UTF-8 text. Save it as CSV UTF-8, or as xlsx.")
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
        if kind(table.get("name", "")) in ("hp", "ac"):
            raise ValueError(
                f"{row.place}: {table['name']} is in the column of names. Give each member a row, "
                "with the headings across the top."
            )
        place = row.place + f", {shown(table.get('name'))}" * ("name" in table)
        for x, pool in pools.items():
            if not (cells.get(x) or "pools" in table or re.search(_CURRENT, pool, re.I)):
                raise ValueError(
                    f"{place}: {pool} is blank. Give the number, or a dash if they have no such "
                    "points to lose."
                )
        points = {}
        for x, pool in pools.items():
            if part := re.fullmatch(r"([0-9]+) ?(?:/|of) ?([0-9]+)", cells.get(x, "")):
                points[f"Current {pool}"] = _points(place, f"Current {pool}", part[1])
                cells[x] = part[2]
            if _says(cells.get(x)):
                points[pool] = _points(place, pool, cells[x])
        if points and "pools" in table:
            raise ValueError(f"{place}: give the points in one cell or in a column each, not both.")
        points, wounds = _wounded(place, points)
        if wounds and "wounds" in table:
            raise ValueError(f"{place}: give the wounds or the current points, not both.")
        yield place, {"pools": points} | ({"wounds": wounds} if wounds else {}) | table


def _wounded(place: str, points: dict[str, Any]) -> tuple[dict[str, Any], dict[str, int]]:
    """The pools and their wounds, where columns are headed such as Max HP and Current HP."""
    full: dict[str, Any] = {}
    now: dict[str, Any] = {}
    for heading, each in points.items():
        into = now if re.search(_CURRENT, heading, re.I) else full
        pool = re.sub(f"{_CURRENT}|{_FULL}", "", heading, flags=re.I)
        if ByType(into.items()).named(pool):
            raise ValueError(f"{place}: two columns give {shown(pool)}. Keep one.")
        into[pool] = each
    wounds = {}
    for name, left in now.items():
        pool = ByType(full.items()).named(name) or name
        most = whole(f"{place}: {pool}", full.setdefault(pool, left), 1)
        wounds[pool] = most - whole(f"{place}: the current {name}", left, 1, most)
    return full, {pool: lost for pool, lost in wounds.items() if lost}


def _says(cell: str | None) -> bool:
    return (cell or "").strip("-–—").casefold() not in NOTHING


def _points(place: str, pool: str, cell: str) -> object:
    try:
        (points,) = pairs(pool, f"{quoted(pool)}={cell}", "").values()
    except ValueError:
        raise ValueError(f"{place}: {pool} must be a whole number, not {shown(cell)}.") from None
    if isinstance(points, int) and points < 1 and re.search(_CURRENT, pool, re.I):
        raise ValueError(
            f"{place}: {pool} is {points:,}, so they are down already. Give them 1 or more, or "
            "take their row out."
        )
    if isinstance(points, int) and not 1 <= points <= MOST_POOL:
        raise ValueError(
            f"{place}: {pool} is {points:,}, but a column of numbers is read as points to lose, "
            f"from 1 to {MOST_POOL:,}. Mend the number, or take the column out."
        )
    return points


def _key(heading: str) -> str:
    return plain(heading).strip("*:_")


def _is_header(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) > 1 and any(_INPUTS.get(_key(x)) == "name" for x in cells)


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
        words = re.findall("[a-z]+", key)
        meant += [word for word in words if word in _INPUTS]
        meant = [word for word in meant if _INPUTS[word] not in ("name", "pools")]
        if _ASIDES.fullmatch(key) or not (key in _INPUTS or any(map(_says, cells))):
            continue
        if key in ("armour", "armor"):
            _check_armour(header.place, heading, cells)
        if _INPUTS.get(key) in inputs.values() or key in map(_key, pools.values()):
            raise ValueError(f"{header.place}: two columns give {shown(heading)}. Keep one.")
        if key in _INPUTS:
            inputs[x] = _INPUTS[key]
        elif {"temp", "temporary"} & {*words}:
            note = f"The column {shown(heading)} was left out. To count it, add it to the pool."
            warnings.warn(note, stacklevel=2)
        elif key in ("current", "cur", "now", "left", "remaining", "max", "maximum"):
            raise ValueError(
                f"{header.place}: the heading {shown(heading)} does not say which points. Head "
                "the columns Max HP and Current HP, say."
            )
        elif meant:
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


def _check_armour(place: str, heading: str, cells: Sequence[str]) -> None:
    for cell in cells:
        bare = re.fullmatch(r"(?:AC ?)?([0-9]{1,5})(?: ?AC| ?\(.*\))?", cell, re.I)
        if bare and int(bare[1]) >= _LEAST_ARMOUR_CLASS:
            raise ValueError(
                f"{place}: the column {shown(heading)} has {cell}, which may be an armour class. "
                "If it is, head the column AC. If it comes off each roll's harm, head it DR."
            )
