"""Tables as Markdown and HTML."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace

from ..tables import Table

_MARKUP = re.compile(
    r"""[\\`*_{}\[\]|#$~^@]
    | :(?=\S) | (?<=www)\.                # links and emoji
    | ^[-+](?=[-\ ]|$)                    # lists and rules
    | (?<==)= | (?<=%)% | (?<=:): | ^:    # Obsidian's marks and comments, Homebrewery's lists
    """,
    re.X,
)


def to_markdown(tables: Sequence[Table]) -> bytes:
    """Pipe tables, as GitHub and most blogs read them."""
    return "\n".join(map(_markdown, tables)).encode()


def _markdown(table: Table) -> str:
    headings, *rows = (list(map(plain, row)) for row in (table.labels, *table.texts))
    grid = replace(table.tabular, headings=headings, rows=rows).grid(markdown=True)
    parts = [
        f"## {plain(table.title)}",
        *map(plain, table.rules),
        grid,
        *map(plain, table.notes),
    ]
    return "\n\n".join(parts) + "\n"


def plain(text: str) -> str:
    """Text on one line, which no Markdown reader takes for markup."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    escaped = re.sub(r"^([0-9]+)([.)](?: |$))", r"\1\\\2", escaped)  # a numbered list
    return re.sub(r"[&>]|<(?!0\.)", lambda sign: html.escape(sign[0]), escaped)  # "<0.01" is no tag


def to_html(tables: Sequence[Table]) -> bytes:
    """A page that needs no other file."""
    body = "<br>\n".join(table._repr_html_() for table in tables)
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(tables[0].title)}</title>\n</head>\n"
        f'<body style="font-family:system-ui,sans-serif;margin:2em">\n{body}</body>\n</html>\n'
    ).encode()
