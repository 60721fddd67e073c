"""A titled table of plain text, which shows itself in a terminal or a notebook."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from ..tabular import Tabular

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
        body = self._paragraphs() if self._is_prose else [Tabular(self.columns, self.rows).grid()]
        return "\n".join([*head, "", *body] if self.rows else head).rstrip()

    __repr__ = __str__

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
        return Tabular(
            self.columns if self.rows else (), self.rows, title=self.title, above=[self._words]
        )._repr_html_()
