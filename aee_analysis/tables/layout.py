"""A table that has been worked out, ready to show or to save."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, groupby
from typing import TYPE_CHECKING

from ..poison.pools import OUTCOMES
from ..tabular import Tabular
from .cells import Cell

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Table:
    """Cells under their headings, with the rules above and footnotes below."""

    title: str
    rules: tuple[str, ...]
    headings: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    notes: tuple[str, ...] = ()
    keys: int = 2
    """How many columns name a row: T and N, as a rule."""
    endings: Mapping[str, str] = field(default_factory=dict)
    """The poison's own names for outcomes."""
    game: str = "The Adverse Effects Engine"
    """For the foot of each page of a PDF."""

    @property
    def texts(self) -> list[list[str]]:
        """The rows as they are printed."""
        return [[cell.text for cell in row] for row in self.rows]

    @property
    def labels(self) -> list[str]:
        """The headings as they are printed. A renamed outcome keeps ours, for the checker."""
        ours = {name: name.replace("_", " ") for name in OUTCOMES} | {"timed_out": "time limit"}
        named = ours | {name: f"{words} ({ours[name]})" for name, words in self.endings.items()}
        return [named.get(name, name) for name in self.headings]

    @cached_property
    def worded(self) -> list[int]:
        """The columns that name a row in words, which are set to the left and are never numbers."""
        return [x for x in range(self.keys) if any(isinstance(r[x].value, str) for r in self.rows)]

    @property
    def blocks(self) -> list[list[list[str]]]:
        """`texts`, in a group for each T, or else in fives, to guide the eye."""
        texts = self.texts
        groups = [list(rows) for _, rows in groupby(texts, lambda row: row[0])]
        fives = [texts[start : start + 5] for start in range(0, len(texts), 5)]
        return groups if len(groups) < len(texts) else fives

    def to_frame(self) -> pd.DataFrame:
        """The values, indexed by t and n."""
        import pandas as pd

        index = [
            name.lower() if name in ("T", "N") else name for name in self.headings[: self.keys]
        ]
        values = [[cell.value for cell in row] for row in self.rows]
        return pd.DataFrame(values, columns=[*index, *self.headings[self.keys :]]).set_index(index)

    @property
    def tabular(self) -> Tabular:
        """The same, as text."""
        return Tabular(
            self.labels,
            self.texts,
            title=self.title,
            above=self.rules,
            below=self.notes,
            right={*range(len(self.headings))} - {*self.worded},
            keys=self.keys,
            breaks={*accumulate(map(len, self.blocks))},
        )

    def __repr__(self) -> str:
        return repr(self.tabular)

    def _repr_html_(self) -> str:
        return self.tabular._repr_html_()
