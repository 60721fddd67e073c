"""The formats of a table, by suffix."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from .. import saving
from ..inputs import choice
from ..tables import Table
from .files import format_of, save_all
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


def writer(path: saving.FilePath, paper: str = "A4") -> Writer:
    """The writer that a file's suffix asks for. Only a PDF has a ``paper``."""
    format = format_of(path, [each.removeprefix(".") for each in FORMATS], "a table")
    paper = choice("paper", paper, PAPERS)
    return partial(to_pdf, paper=paper) if format == "pdf" else FORMATS[f".{format}"]


def save_table(table: Table | Sequence[Table], path: saving.FilePath, *, paper: str = "A4") -> Path:
    """Write a table, or several, in the format that the suffix names."""
    tables = table if isinstance(table, Sequence) else [table]
    if not tables or not all(isinstance(each, Table) for each in tables):
        raise ValueError(
            "save_table takes what tables.make gives, which has the rules and footnotes too, "
            f"not a {type(table).__name__}."
        )
    return save_all({path: partial(writer(path, paper), tables)}, "anything")[0]
