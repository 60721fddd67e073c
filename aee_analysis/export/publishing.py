"""All that replaces the article's tables and its pocket PDF."""

import dataclasses
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from .. import saving
from ..article import small_tables
from ..inputs import choice
from ..plots import Sheet, harm_chart, k_chart, length_chart, outcome_chart, sheet, style
from ..plots.article import bias_map, slips_map
from ..plots.tables import table_chart
from ..poison.course import analyse
from ..poison.presets import examples
from ..poison.summary import title
from ..poison.systems import SYSTEMS, AnyPoison
from ..tables import Table, make
from .book import FORMATS as BOOK_FORMATS
from .book import compose
from .booklets import EXAMPLE, erratum, pocket
from .calculator import calculator
from .formats import FORMATS
from .pdf import PAPERS
from .pictures import to_svg
from .setting import set_as

_HARM = {"HP": [1, 5, 10]}  # the levels of the article's first worked example
_BOOK: dict[str, Any] = {
    "title": "Poisons, Plagues and Curses",
    "subtitle": "For the Adverse Effects Engine and d20 games",
}
_TABLES: dict[str, Callable[[], list[Table]]] = {
    "table": lambda: [make()],
    "table-codes": lambda: [make(style="codes")],
    "look-up": lambda: [make(show="look-up")],
    "small-tables-mended": small_tables,
    "small-tables-true": lambda: small_tables(true_means=True),
}


@style.own()
def publish(
    folder: saving.FilePath,
    replace: saving.Replace = "anything",
    progress: bool = False,
    paper: str = "A4",
) -> list[Path]:
    """Write the files into a folder. None is touched until all have been made."""
    folder, makers = saving.path_of(folder), _makers(progress, choice("paper", paper, PAPERS))
    folder.mkdir(parents=True, exist_ok=True)
    for name in makers:
        saving.check(folder / name, replace)
    contents = {folder / name: saving.sealed(make(), name) for name, make in makers.items()}
    return [saving.write(path, content, replace) for path, content in contents.items()]


def _makers(progress: bool, paper: str) -> dict[str, Callable[[], bytes]]:
    """What makes each file, by name."""
    slips, bias = cache(lambda: to_svg(slips_map())), cache(lambda: to_svg(bias_map()))
    book = cache(lambda: compose(_examples(), **_BOOK, progress=progress))
    return {
        "pocket.pdf": partial(pocket, paper),
        "errata.pdf": lambda: erratum(slips(), bias(), paper),
        **{f"book.{x}": partial(lambda x: set_as(x, paper, **book()), x) for x in BOOK_FORMATS},
        **{
            name + suffix: partial(_table, suffix, tables)
            for name, tables in _TABLES.items()
            for suffix in (".csv", ".md", ".html")
        },
        "calculator.html": partial(calculator, progress=progress),
        "rolls.svg": lambda: to_svg(_rolls()),
        "worked-example.svg": lambda: to_svg(_worked_example()),
        "slips.svg": slips,
        "bias.svg": bias,
    }


def _examples() -> list[AnyPoison]:
    return [poison for system in SYSTEMS for poison in examples(system).values()]


def _table(suffix: str, tables: Callable[[], list[Table]]) -> bytes:
    return FORMATS[suffix](tables())


def _rolls() -> Sheet:
    return sheet(
        table_chart(make(), "E", "Mean number of rolls (E)"),
        table_chart(make(show="length"), "90%", "Nine courses in ten end within"),
    )


def _worked_example() -> Sheet:
    course = analyse(**EXAMPLE, harm=_HARM)
    met = {str(k): chance for k, chance in course.k_at_least_one.items()}
    levels = ", ".join(map(str, _HARM["HP"]))
    return sheet(
        dataclasses.replace(
            length_chart(course), title=f"{title(course.poison)}: how long it lasts"
        ),
        dataclasses.replace(harm_chart(course), title=f"Total harm, with levels of {levels} HP"),
        k_chart(course),
        outcome_chart("Chance of meeting each K", met, "K (ones showing)"),
    )
