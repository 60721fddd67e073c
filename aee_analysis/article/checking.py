"""Checks a table of the user's own."""

import dataclasses
import os
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product
from typing import Any

from ..inputs import choice, shown, switch
from ..markov import TooLargeError
from ..poison.poison import OPTIONS
from ..progress import in_turn
from ..saving import path_of
from ..tables import KINDS, MOST_ROWS, Grid, captions
from ..tables.grid import combinations
from .captions import Caption
from .comparison import (
    CHANCES,
    DECIMALS,
    FRACTIONS,
    RECIPE,
    TRUE_CODES,
    Comparison,
    Standard,
    compare,
)
from .headings import HARM, ROUNDED_UP
from .means import is_plain
from .reading import Entry, Reading, read
from .sheets import MOST_BYTES, check_size
from .values import Value

_WORDS_ONLY = {"name", "interval", "description"}

Rules = Mapping[str, Any]


def check(
    table: str | bytes | os.PathLike[str],
    /,
    *,
    show: str | None = None,
    all_combinations: bool = False,
    progress: bool = False,
    **inputs: Any,
) -> Comparison:
    r"""Check a table, given as a file's path, as a file's bytes or as text of several lines.

    Its caption says what it shows and under which rules. For a table that has none, ``show`` and
    ``inputs`` are those that it was made with, and ``all_combinations`` is for a file of 128
    tables. They replace a caption if there is one.

    >>> [(cell.column, cell.expected) for cell in check("T N E K=1\n4 5 5.20 2.19").wrong]
    [('K=1', '2.09')]
    """
    if given := inputs.keys() & {"n", "t"}:
        raise ValueError(f"{min(given)} comes from the table's own rows. Leave it out.")
    show = None if show is None else choice("show", show, KINDS)
    inputs = {name: each for name, each in inputs.items() if name not in _WORDS_ONLY}
    reading = read(_content(table))
    is_ordered = switch("all_combinations", all_combinations) and bool(
        inputs or not reading.entries[0].caption.lines
    )
    tables = list((_one_by_one if is_ordered else _by_caption)(reading, inputs))
    alone = len(tables) == 1
    found = [
        _check_one(entries, rules, show, reading, progress and alone)
        for entries, rules in in_turn(tables, len(tables), "table", progress and not alone)
    ]
    whole = found[0] if alone else _together(found, tables)
    if not whole.cells:
        raise ValueError(
            " ".join(["The table has nothing to check, but for blanks.", *_passed_over(reading)])
        )
    return dataclasses.replace(whole, remarks=(*_passed_over(reading), *whole.remarks))


def _content(table: object) -> str | bytes:
    if isinstance(table, bytes) or (isinstance(table, str) and ("\n" in table or "\r" in table)):
        return table
    if not isinstance(table, str | os.PathLike) or table == "":
        raise ValueError(f"check takes a file's path, its bytes or its text, not {shown(table)}.")
    try:
        with path_of(table).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            content = file.read(MOST_BYTES + 1) if size <= MOST_BYTES else b""
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error).removesuffix(".")
        raise ValueError(f"Cannot read {shown(os.fspath(table))}: {reason}.") from error
    check_size(size)
    return content


def _by_caption(reading: Reading, inputs: Rules) -> Iterator[tuple[list[Entry], Rules]]:
    for caption, entries in groupby(reading.entries, lambda entry: entry.caption):
        if inputs and caption.lines:
            reading.remarks["The rules that you gave were used, not those in the caption."] = None
        yield list(entries), inputs or _stated(caption, reading)


def _stated(caption: Caption, reading: Reading) -> Rules:
    try:
        return caption.inputs()
    except ValueError as error:
        if caption.show:
            advice = "Give the rules that the table was made with, and they are used instead."
            raise ValueError(f"In the caption, {error} {advice}") from error
        reading.remarks[f"The caption was not used: {error}"] = None
        return {}


def _one_by_one(reading: Reading, inputs: Rules) -> Iterator[tuple[list[Entry], Rules]]:
    tables = [list(each) for _, each in groupby(reading.entries, lambda entry: entry.header)]
    every = combinations()
    if chosen := inputs.keys() & {*OPTIONS, "bang"}:
        raise ValueError(f"Every combination is checked, with {min(chosen)} and without.")
    if len(tables) != len(every):
        raise ValueError(
            f"All the combinations make {len(every)} tables, each under its own header, but this "
            f"file has {len(tables):,}."
        )
    for entries, options in zip(tables, every, strict=True):
        yield entries, {**inputs, **options} | ({} if "bang" in options else {"fixed": None})


def _grid(entries: Sequence[Entry], rules: Rules) -> Grid:
    pairs = {(entry.t, entry.n) for entry in entries}
    if len(pairs) > MOST_ROWS:
        raise TooLargeError("pairs of T and N", MOST_ROWS, "Check the table in parts.")
    return Grid.of(max(n for _, n in pairs), 1, **rules)


def _standards(entries: Sequence[Entry], show: str | None, plain: bool) -> list[Standard]:
    """The ways in which a table may be meant: as its title says, or as most of its cells do."""
    caption = entries[0].caption
    if (show or caption.show) == "at-least-one":
        return [CHANCES]
    if caption.codes:
        return [TRUE_CODES]
    # A spreadsheet may show the code 6 as 6.00, so whole numbers could be in any style.
    forms = Counter(each.value.form for each in entries if each.value.number.denominator > 1)
    decimals = forms["decimal"] + forms["below"]
    codes = [] if caption.show else [TRUE_CODES, RECIPE] if plain else [TRUE_CODES]
    if codes and forms["code"] > decimals + forms["fraction"]:
        return codes
    if forms["fraction"] > decimals:
        return [FRACTIONS]
    return [DECIMALS] if forms or any(x.value.places for x in entries) else [*codes, DECIMALS]


def _left_out(entries: Sequence[Entry]) -> list[Entry]:
    """A blank for each T that a look-up table lists under some N, but not under another."""
    listed = {(each.t, each.n): each for each in entries if each.column == ROUNDED_UP}
    ts, ns = ({pair[x] for pair in listed} for x in (0, 1))
    blank = entries[0]._replace(column=ROUNDED_UP, text="", value=Value("blank"))
    return [blank._replace(t=t, n=n) for t, n in sorted(set(product(ts, ns)) - listed.keys())]


def _check_one(
    entries: list[Entry], rules: Rules, show: str | None, reading: Reading, progress: bool
) -> Comparison:
    """The comparison that the table comes nearest to passing."""
    entries = entries + _left_out(entries)
    grid, caption = _grid(entries, rules), entries[0].caption
    standards = _standards(entries, show, is_plain(grid.poison))
    if "Harm" not in caption.lines:
        harms = (each.column for each in entries if each.column.startswith(HARM))
        unknown = dict.fromkeys(x for x in harms if x.removeprefix(HARM) not in grid.poison.levels)
        reading.other_columns |= unknown
        entries = [each for each in entries if each.column not in unknown]
    found = compare(entries, grid, standards, progress)
    best = min(found, key=lambda each: len(each.wrong))
    remarks = [
        f"Against {other.standard}, {len(other.wrong):,} would differ."
        for other in found
        if best.wrong and other is not best
    ]
    if best.wrong and all(cell.expected == f"{cell.printed}+" for cell in best.wrong):
        remarks.append("A spreadsheet that opens a CSV file may take 1+ for 1. Use xlsx for codes.")
    elif 4 * len(best.wrong) > len(best.cells) > 4:
        remarks.append("If the table was made with other options or readings, check it with those.")
    return dataclasses.replace(best, remarks=tuple(remarks))


def _together(found: list[Comparison], tables: list[tuple[list[Entry], Rules]]) -> Comparison:
    cells = []
    standards: dict[str, None] = {}
    for each, (entries, rules) in zip(found, tables, strict=True):
        options = captions.options(_grid(entries, rules).poison)
        cells += [cell._replace(options=options) for cell in each.cells]
        if any(entry.value.number.denominator > 1 for entry in entries):  # others show no style
            standards[each.standard] = None
    standard = ", or ".join(standards) or found[0].standard
    return Comparison(tuple(cells), standard, "Those of each table in turn.")


def _passed_over(reading: Reading) -> Iterator[str]:
    yield from reading.remarks
    if reading.other_columns:
        names = textwrap.shorten(", ".join(map(shown, list(reading.other_columns)[:50])), 200)
        yield f"Columns that were not checked: {names}."
    if reading.doubtful:
        places = textwrap.shorten("; ".join(reading.doubtful[:50]), 200)
        yield f"Taken for notes, and not checked: {places}."
