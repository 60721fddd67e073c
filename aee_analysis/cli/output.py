"""What the commands that write files share."""

from pathlib import Path
from typing import Annotated

import typer

from ..saving import is_stream

Force = Annotated[
    bool, typer.Option("--force", help="Replace a file even if it may hold your own work.")
]
Paper = Annotated[str, typer.Option(metavar="A4|Letter", help="The paper of a PDF.")]
Player = Annotated[bool, typer.Option("--player", help="The player's version, with no odds.")]


def wrote(path: Path) -> None:
    """Say that a file was written, but never into that file."""
    typer.echo(f"Wrote {path}", err=is_stream(path))
