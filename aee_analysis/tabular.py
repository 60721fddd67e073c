"""Rows of text under their headings: aligned in a terminal, and a table in a page or a notebook."""

from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from textwrap import fill
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Template

WIDTH = 88
"""The characters in a line of a terminal."""


@dataclass(frozen=True, repr=False)
class Tabular:
    """Give it plain text, which it escapes. Only a ``markupsafe.Markup`` is taken as HTML.

    >>> Tabular(("K", "harm"), [("1", "5"), ("2", "10")], right=[1])
    K  harm
    1     5
    2    10
    """

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    _: KW_ONLY
    title: str = ""
    above: Sequence[str] = ()
    below: Sequence[str] = ()
    """Paragraphs under the title, and footnotes."""
    right: Collection[int] = ()
    """The columns that are set to the right. The rest of the fields are for HTML alone."""
    keys: int = 0
    """How many columns name a row."""
    breaks: Collection[int] = ()
    """The rows that have a rule above them."""
    chosen: int | None = None
    """The row that is shaded."""
    accent: str = ""
    """The colour of a bar down the left side."""

    def grid(self, markdown: bool = False) -> str:
        """The headings and rows alone, in columns. A cell may have several lines."""
        from tabulate import tabulate

        sides = ["right" if x in self.right else "left" for x in range(len(self.headings))]
        # Plain headings go in as a row, since tabulate pads them. A pipe table needs a row.
        rows = (self.rows or [[""] * len(sides)]) if markdown else [self.headings, *self.rows]
        headings, style = (self.headings, "pipe") if markdown else ((), "plain")
        return tabulate(rows, headings, style, disable_numparse=True, colalign=sides)

    def __repr__(self) -> str:
        above, below = ("\n".join(fill(x, WIDTH) for x in xs) for xs in (self.above, self.below))
        parts = f"{self.title}\n{above}".strip(), self.grid(), below
        return "\n\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        return _template().render(vars(self))


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader

    loader = PackageLoader("aee_analysis", "data/templates")
    setting = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return setting.get_template("table.html")
