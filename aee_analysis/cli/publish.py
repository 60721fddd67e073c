"""``aee publish``."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .output import Force, Paper, wrote


def publish(
    folder: Annotated[Path, typer.Argument(help="Where to put the files.", show_default=False)],
    paper: Paper = "A4",
    force: Force = False,
) -> None:
    """Write the corrected tables, pocket PDF, errata, example book, calculator and plots."""
    from ..export.publishing import publish as write_all

    for path in write_all(
        folder, "anything" if force else "sealed", progress=sys.stderr.isatty(), paper=paper
    ):
        wrote(path)
