"""``aee book``."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .flags import argument
from .output import Force, Paper, Player, output_flag, replacing, wrote

_OUTPUT = "A .pdf, .md or .html. May be repeated. By default, book.pdf."
_PARTY = "A party file or spreadsheet, for a table of each member's chance of death."


def book(
    files: Annotated[list[Path], argument("FILES", "Poison files, or folders of them, in order.")],
    output: Annotated[list[Path] | None, output_flag(_OUTPUT)] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="By default, A Book of Poisons.")] = "",
    subtitle: Annotated[str, typer.Option(metavar="TEXT", help="A line under the title.")] = "",
    author: Annotated[str, typer.Option(metavar="TEXT", help="Your name, for the cover.")] = "",
    party: Annotated[Path | None, typer.Option(metavar="FILE", help=_PARTY)] = None,
    player: Player = False,
    paper: Paper = "A4",
    force: Force = False,
) -> None:
    """A supplement: rules, a stat block for each poison, a comparison."""
    from ..export.book import book_makers
    from ..export.files import save_all

    makers = book_makers(
        files,
        output or [Path("book.pdf")],
        title=title,
        subtitle=subtitle,
        author=author,
        party=party,
        player=player,
        paper=paper,
        progress=sys.stderr.isatty(),
    )
    for path in save_all(makers, replacing(force, output)):
        wrote(path)
