"""``aee publish``."""

from pathlib import Path
from typing import Annotated

import typer

from .output import Force, wrote


def publish(
    folder: Annotated[Path, typer.Argument(help="Where to put the files.", show_default=False)],
    force: Force = False,
) -> None:
    """Write the corrected tables, pocket PDF, errata, calculator and plots."""
    from ..export.publishing import publish as write_all

    for path in write_all(folder, "anything" if force else "sealed", progress=True):
        wrote(path)
