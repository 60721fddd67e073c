"""All that replaces the article's tables and its pocket PDF."""

import dataclasses
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from .. import saving
from ..article import small_tables
from ..article.claims.trial import SAMPLE_HARM
from ..inputs import choice
from ..plots import Sheet, harm_chart, k_chart, length_chart, outcome_chart, sheet, style
from ..plots.article import bias_map, slips_map
from ..plots.tables import table_chart
from ..poison.course import analyse
from ..poison.presets import examples
from ..poison.source import EXAMPLE
from ..poison.summary import title
from ..poison.systems import SYSTEMS
from ..tables import Table, make
from .book import FORMATS as BOOK_FORMATS
from .book import book_makers
from .booklets import erratum, pocket
from .calculator import calculator
from .files import save_all
from .formats import FORMATS
from .pdf import PAPERS
from .pictures import to_svg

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
    folder, paper = saving.path_of(folder), choice("paper", paper, PAPERS)
    every = [poison for system in SYSTEMS for poison in examples(system).values()]
    books = [f"book.{format}" for format in BOOK_FORMATS]
    makers: dict[saving.FilePath, Callable[[], bytes]] = {
        **article_makers(paper),
        **book_makers(every, books, paper, **_BOOK, progress=progress),
        "calculator.html": partial(calculator, progress=progress),
    }
    folder.mkdir(parents=True, exist_ok=True)
    return save_all({folder / name: make for name, make in makers.items()}, replace)


def article_makers(paper: str) -> dict[saving.FilePath, Callable[[], bytes]]:
    """What makes each file that corrects the article, by its name."""
    slips, bias = cache(lambda: to_svg(slips_map())), cache(lambda: to_svg(bias_map()))
    return {
        "pocket.pdf": partial(pocket, paper),
        "errata.pdf": lambda: erratum(slips(), bias(), paper),
        **{
            name + suffix: partial(_table, suffix, tables)
            for name, tables in _TABLES.items()
            for suffix in (".csv", ".md", ".html")
        },
        "rolls.svg": lambda: to_svg(_rolls()),
        "worked-example.svg": lambda: to_svg(_worked_example()),
        "slips.svg": slips,
        "bias.svg": bias,
    }


def _table(suffix: str, tables: Callable[[], list[Table]]) -> bytes:
    return FORMATS[suffix](tables())


def _rolls() -> Sheet:
    return sheet(
        table_chart(make(), "E", "Mean number of rolls (E)"),
        table_chart(make(show="length"), "90%", "Nine courses in ten end within"),
    )


def _worked_example() -> Sheet:
    course = analyse(**EXAMPLE, harm=SAMPLE_HARM)
    met = {str(k): chance for k, chance in course.k_at_least_one.items()}
    levels = ", ".join(map(str, SAMPLE_HARM["HP"]))
    return sheet(
        dataclasses.replace(
            length_chart(course), title=f"{title(course.poison)}: how long it lasts"
        ),
        dataclasses.replace(harm_chart(course), title=f"Total harm, with levels of {levels} HP"),
        k_chart(course),
        outcome_chart("Chance of meeting each K", met, "K (ones showing)"),
    )
