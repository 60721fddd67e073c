"""A titled table of plain text, which shows itself in a terminal or a notebook."""

import html
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

_WIDTH = 88
_LONGEST_NAME = 20


@dataclass(frozen=True)
class Section:
    """A title, a paragraph, and rows under their headings."""

    title: str
    text: str
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    replacement: str = ""
    """Words for the article, in place of the claims in the rows."""

    @property
    def _is_prose(self) -> bool:
        return any(len(row[0]) > _LONGEST_NAME for row in self.rows)

    @property
    def _words(self) -> str:
        return f"{self.text} Write instead: “{self.replacement}”" if self.replacement else self.text

    def __str__(self) -> str:
        head = [self.title, "-" * len(self.title), *textwrap.wrap(self._words, _WIDTH)]
        body = list(self._paragraphs() if self._is_prose else self._aligned())
        return "\n".join([*head, "", *body] if self.rows else head).rstrip()

    __repr__ = __str__

    def _aligned(self) -> Iterator[str]:
        rows = [self.columns, *self.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def _paragraphs(self) -> Iterator[str]:
        width = max(map(len, self.columns[1:])) + 2
        for first, *rest in self.rows:
            yield textwrap.fill(first, _WIDTH)
            for heading, cell in zip(self.columns[1:], rest, strict=True):
                lead = f"  {heading:{width}}"
                yield textwrap.fill(
                    cell, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead)
                )
            yield ""

    def _repr_html_(self) -> str:
        def row(tag: str, cells: tuple[str, ...]) -> str:
            style = "text-align:left;vertical-align:top"
            parts = (f'<{tag} style="{style}">{html.escape(cell)}</{tag}>' for cell in cells)
            return f"<tr>{''.join(parts)}</tr>"

        table = (
            f'<table style="margin-left:0;table-layout:auto"><thead>{row("th", self.columns)}'
            f"</thead><tbody>{''.join(row('td', cells) for cells in self.rows)}</tbody></table>"
        )
        # The classes and the spans stop Jupyter from setting text between dollars as mathematics.
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:70em">'
            f'<div style="font-weight:600;margin-top:.6em">{html.escape(self.title)}</div>'
            f"<div>{html.escape(self._words)}</div>{table if self.rows else ''}</div>"
        ).replace("$", "<span>$</span>")
