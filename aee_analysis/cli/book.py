"""``aee book``."""

from pathlib import Path
from typing import Annotated

import typer

from .output import Force, Paper, Player, wrote

_OUTPUT = "The suffix picks the format: .pdf, .md or .html. May be repeated. By default, book.pdf."
_PARTY = "A party file or spreadsheet, for a table of each member's chance of death."


def book(
    files: Annotated[
        list[Path],
        typer.Argument(help="Poison files, or folders of them, in order.", show_default=False),
    ],
    output: Annotated[
        list[Path] | None,
        typer.Option("-o", "--output", metavar="FILE", help=_OUTPUT, show_default=False),
    ] = None,
    title: Annotated[str, typer.Option(help="By default, A Book of Poisons.")] = "",
    subtitle: Annotated[str, typer.Option(help="A line under the title.")] = "",
    author: Annotated[str, typer.Option(help="Your name, for the title page.")] = "",
    party: Annotated[Path | None, typer.Option(metavar="FILE", help=_PARTY)] = None,
    player: Player = False,
    paper: Paper = "A4",
    force: Force = False,
) -> None:
    """A supplement: the rules once, a stat block for each poison, and a comparison."""
    from ..export.book import save_books

    written = save_books(
        files,
        output or [Path("book.pdf")],
        "anything" if force else "sealed" if output else "nothing",
        title=title,
        subtitle=subtitle,
        author=author,
        party=party,
        player=player,
        paper=paper,
        progress=True,
    )
    for path in written:
        wrote(path)
