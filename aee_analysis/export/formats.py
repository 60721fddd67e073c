"""The formats of a table, by suffix."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from .. import saving
from ..inputs import choice, shown
from ..tables import Table
from .latex import to_latex
from .markup import to_html, to_markdown
from .pdf import PAPERS, to_pdf
from .spreadsheets import to_csv, to_xlsx

Writer = Callable[[Sequence[Table]], bytes]

FORMATS: dict[str, Writer] = {
    ".csv": to_csv,
    ".md": to_markdown,
    ".html": to_html,
    ".tex": to_latex,
    ".xlsx": to_xlsx,
    ".pdf": to_pdf,
}
_ALSO = {".markdown": ".md", ".htm": ".html", ".latex": ".tex"}


def writer(path: str | os.PathLike[str], paper: str = "A4") -> Writer:
    """The writer that a file's suffix asks for. Only a PDF has a ``paper``."""
    suffix, paper = Path(path).suffix.lower(), choice("paper", paper, PAPERS)
    if suffix == ".pdf":
        return partial(to_pdf, paper=paper)
    if found := FORMATS.get(_ALSO.get(suffix, suffix)):
        return found
    raise ValueError(
        f"A table's name must end in one of {', '.join(FORMATS)}, not {shown(Path(path).name)}."
    )


def save_table(
    table: Table | Sequence[Table], path: str | os.PathLike[str], *, paper: str = "A4"
) -> Path:
    """Write a table, or several, in the format that the suffix names."""
    tables = table if isinstance(table, Sequence) else [table]
    if not tables or not all(isinstance(each, Table) for each in tables):
        raise ValueError(
            "save_table takes what tables.make gives, which has the rules and footnotes too, "
            f"not a {type(table).__name__}."
        )
    return saving.write(path, saving.sealed(writer(path, paper)(tables), path))
