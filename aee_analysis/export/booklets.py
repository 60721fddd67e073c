"""The pocket PDF and the errata PDF."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..article import errata
from ..article.claims.trial import CHOICES
from ..poison.course import analyse
from ..poison.poison import INPUTS, OPTIONS, READINGS
from ..poison.source import ADDRESS, CREDIT, EXAMPLE
from ..tables import Cell, Table, make
from ..words import percent
from .instructions import AFTER, ROLL, rules
from .pdf import table_data, typeset

_HELP = {
    "None": "The basic rules.",
    **{title: INPUTS[name].help for name, title in OPTIONS.items()},
    "With-A-Bang": "Some dice start as ones. One is freed after each roll.",
    "Bigger Bang": "Some dice start as ones. Each takes a six to free it.",
    "Over Soon": "Some dice start as ones. After each roll, one turns into a six for the next.",
}
_CHOICES = {"None": {}, **CHOICES}


def pocket(paper: str = "A4") -> bytes:
    """The rules, every option and the corrected tables."""
    tables = {
        "decimals": make(),
        "codes": make(style="codes"),
        "length": make(show="length"),
        "look-up": _look_up(),
        "at-least-one": make(show="at-least-one"),
        "by-option": by_option(),
    }
    return typeset(
        "pocket",
        paper,
        credit=CREDIT,
        address=ADDRESS,
        example=EXAMPLE,
        options=[[title, _HELP[title], *_effect(inputs)] for title, inputs in _CHOICES.items()],
        roll=rules(ROLL),
        after=rules(AFTER),
        readings=[INPUTS[name].help for name in READINGS],
        tables={name: table_data(table) for name, table in tables.items()},
    )


def _effect(inputs: Mapping[str, Any]) -> list[str]:
    length = make(**EXAMPLE, show="length", **inputs).texts[0][2:]
    return [*length, percent(analyse(**EXAMPLE, **inputs).chances["cured"])]


def _look_up() -> Table:
    """The look-up table, whose cells say that they are Ts."""
    table = make(show="look-up")
    rows = tuple(
        (e, *(Cell(cell.text and f"T={cell.text}") for cell in ts)) for e, *ts in table.rows
    )
    return replace(table, rows=rows)


def by_option() -> Table:
    """E under each option. Worse and Balm share a column, as neither alone has figures to show."""
    titles = {"With-A-Bang": "Bang", "Progressively Worse": "Worse + Balm"}
    columns = {titles.get(x, x): inputs for x, inputs in _CHOICES.items() if "balm" not in inputs}
    columns["Worse + Balm"] = {"worse": True, "balm": True}
    made = [make(**inputs) for inputs in columns.values()]
    e = made[0].headings.index("E")
    keys = [row[:e] for row in made[0].rows]
    rows = tuple((*key, *cells) for key, *cells in zip(keys, *map(_lengths, made), strict=True))
    return Table(
        "Mean rolls under each option",
        (
            "Progressively Worse alone has no mean, and Blessed Balm alone does not change the "
            "length, so they are shown together.",
            "A Bang fixes half the dice, rounded down. Readings: the defaults.",
        ),
        ("T", "N", *columns),
        rows,
        (
            "Each figure is E, the mean number of rolls until the course ends in any way. A Bang "
            "with one die is impossible, and blank. ∞ is infinite: the course may never end, or "
            "has no mean. † This can never be cured, however the dice fall.",
        ),
    )


def _lengths(table: Table) -> list[Cell]:
    """The column E, with a dagger where there is no cure."""
    rows = [dict(zip(table.headings, row, strict=True)) for row in table.rows]
    return [
        row["E"]._replace(text="†" * bool(row.get("cure", Cell()).text) + row["E"].text)
        for row in rows
    ]


def erratum(slips_map: bytes, bias_map: bytes, paper: str = "A4") -> bytes:
    """Where the article and the exact values part, and where they agree. The maps are SVG."""
    found = errata()
    summary = found.summary()
    return typeset(
        "errata",
        paper,
        credit=CREDIT,
        address=ADDRESS,
        title=summary.title,
        lines=summary.lines,
        sections=[vars(section) for section in found.sections()],
        maps={found.slips().title: slips_map.decode(), found.overstated().title: bias_map.decode()},
    )
