"""The names of a table's columns: T, N, E, K=0, K=1 and the others that `aee table` writes."""

import re
from collections.abc import Sequence

from ..inputs import plain
from ..poison.pools import OUTCOMES
from ..tables.captions import CURE

QUANTILES = {"median": 0.5, "90%": 0.9}
ROUNDED_UP = "E, rounded up"
"""What a look-up table gives for each T and N."""
HARM = "mean "
"""Comes before a damage type."""

_HEADING = re.compile(r"(?:([TNE])|(K ?[=_-]?|N ?=) ?([0-9]{1,3}))(?: ?\([^()]*\))?", re.IGNORECASE)


def heading(cell: str) -> str | None:
    """The column that a cell names, however it was typed.

    >>> heading("k = 2"), heading("E (rolls)"), heading("Burnt out"), heading("Notes")
    ('K=2', 'E', 'burnt_out', None)
    >>> heading("Time limit"), heading("wears off (time limit)")
    ('timed_out', 'timed_out')
    """
    text = re.sub(r"(?i)(^|\()time limit(\)?)$", r"\1timed out\2", " ".join(cell.split()))
    if (renamed := re.fullmatch(r".+ \((.+)\)", text)) and plain(renamed[1]) in OUTCOMES:
        return plain(renamed[1])
    if text.lower().startswith(HARM):
        return HARM + text[len(HARM) :]
    # A spreadsheet may show 90% as 90.00%, and UTF-8's mark as three letters.
    text = re.sub(r"[.,]0+ ?%$", "%", text.strip("*: \ufeff").removeprefix("ï»¿"))
    if found := _HEADING.fullmatch(text):
        return found[1].upper() if found[1] else f"{found[2][0].upper()}={int(found[3])}"
    return plain(text) if plain(text) in (*OUTCOMES, *QUANTILES, CURE) else None


def is_header(cells: Sequence[str], words: bool) -> bool:
    """Whether a line names T, N and something to check. Mere ``words`` may be a sentence."""
    names = {name for cell in cells if cell and (name := heading(cell))}
    is_look_up = "E" in names and {name[:2] for name in names} == {"E", "N="}
    return (names > {"T", "N"} or is_look_up) and not (words and 3 * len(names) < 2 * len(cells))


def k_of(column: str) -> int | None:
    """The K of a column, if it has one."""
    return int(column[2:]) if column.startswith("K=") else None
