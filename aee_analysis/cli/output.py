"""What the commands that write files share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..saving import Replace, is_stream

Force = Annotated[
    bool, typer.Option("--force", help="Replace a file even if it may hold your own work.")
]
Paper = Annotated[str, typer.Option(metavar="A4|Letter", help="The paper of a PDF.")]
Places = Annotated[str, typer.Option(metavar="DIGITS", help="Decimal places.")]
Player = Annotated[bool, typer.Option("--player", help="The player's version, with no odds.")]


def output_flag(help: str) -> Any:
    """The flag that names what to write."""
    return typer.Option("-o", "--output", metavar="FILE", help=help, show_default=False)


def replacing(force: bool, sealed: object = False) -> Replace:
    """What may be written over. Unforced, at most a ``sealed`` file: one as we wrote it."""
    return "anything" if force else "sealed" if sealed else "nothing"


def wrote(path: Path) -> None:
    """Say that a file was written, but never into that file."""
    typer.echo(f"Wrote {path}", err=is_stream(path))
