"""``aee publish``."""

import sys
from pathlib import Path
from typing import Annotated

from .flags import argument
from .output import Force, Paper, replacing, wrote


def publish(
    folder: Annotated[Path, argument("FOLDER", "Where to put the files.")],
    paper: Paper = "A4",
    force: Force = False,
) -> None:
    """The corrected tables, pocket PDF, errata and more, all at once."""
    from ..export.publishing import publish as write_all

    for path in write_all(folder, replacing(force, True), sys.stderr.isatty(), paper):
        wrote(path)
