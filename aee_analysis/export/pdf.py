"""Sets pages with Typst. Text reaches a template as data, so that none is ever read as markup."""

import json
import re
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..inputs import choice
from ..markov import TooLargeError
from ..tables import Table
from .panels import is_too_wide, narrowed, panels, wrapped

MOST_CELLS = 100_000
PAPERS = {"A4": "a4", "Letter": "us-letter"}
"""Each with Typst's name for it."""

_PIXELS_AN_INCH = 250
_TEMPLATES = Path(__file__).parents[1] / "data" / "templates"
_UNUSUAL = re.compile("[^ -\u017f\u2010-\u2027→∞−]+")  # letters that our own fonts may lack


def typeset(template: str, paper: str, as_png: bool = False, **data: Any) -> bytes:
    """The PDF that a template makes of some data, or a picture of its one page."""
    import typst

    data |= {"paper": PAPERS[choice("paper", paper, PAPERS)], "as_png": as_png}
    # Typst has its own serif. Matplotlib's fonts add symbols, and finding them needs no import.
    matplotlib = find_spec("matplotlib")
    assert matplotlib
    made = typst.compile(
        _TEMPLATES / f"{template}.typ",
        font_paths=[Path(str(matplotlib.origin)).with_name("mpl-data") / "fonts" / "ttf"],
        sys_inputs={"data": _UNUSUAL.sub(_printable, json.dumps(data, ensure_ascii=False))},
        format="png" if as_png else "pdf",
        ppi=_PIXELS_AN_INCH,
    )
    assert isinstance(made, bytes)
    return made


def _printable(letters: re.Match[str]) -> str:
    from ..plots.fonts import printable  # slow to import, and seldom needed

    return printable(letters[0])


def table_data(table: Table) -> list[dict[str, Any]]:
    """A table as the templates take it: in parts that fit a page."""
    table = narrowed(table)
    listed = is_too_wide(table)
    return [
        {
            "title": part.title,
            "rules": part.rules,
            "headings": part.labels,
            "blocks": part.blocks,
            "notes": part.notes,
            "keys": part.keys,
            "worded": part.worded,
            "wrapped": wrapped(part),
            "listed": listed,
        }
        for part in panels(table)
    ]


def to_pdf(tables: Sequence[Table], paper: str = "A4") -> bytes:
    """Pages, with the headings repeated on each."""
    cells = sum(bool(cell.text) for table in tables for row in table.rows for cell in row)
    if cells > MOST_CELLS:
        raise TooLargeError(
            "figures in one PDF", MOST_CELLS, "Take fewer values of N or T, or use CSV."
        )
    parts = [part for table in tables for part in table_data(table)]
    return typeset("tables", paper, tables=parts, game=tables[0].game)
