"""The table of entry by kind."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ...inputs import switch
from ...markov import End, Ladder, Step
from ...markov.arrays import Array, Floats
from ...result import Result
from ...words import Summary, amount, percent
from ..total import Total
from .names import Names, read_names
from .roll import ENTRIES, KINDS, throws

if TYPE_CHECKING:
    import pandas as pd

_SHAPE = len(ENTRIES), len(KINDS)


def table(names: Names = None, *, modifier: int = 0, extra: bool = False) -> Encounters:
    """What one roll brings. With ``extra``, a reinforced encounter adds a fresh roll."""
    found, extra = throws(modifier), switch("extra", extra)

    def throw(state: str) -> Iterator[Step[str]]:
        for (entry, kind), ways in found.items():
            cell = ENTRIES.index(entry) * len(KINDS) + KINDS.index(kind)
            yield ways, state if extra and kind == "reinforced" else End(kind), {"_cell": cell}

    details: dict[str, Any] = {
        "names": read_names(names),
        "modifier": int(modifier),
        "extra": extra,
    }
    return Encounters.of("rolling", throw, KINDS, marks=["_cell"], **details)


class Encounters(Result):
    """One roll. Its outcome is its kind or, under ``extra``, that of its last encounter."""

    step_name = "encounters"
    encounters = Total("How many encounters the roll brings: always 1, except under ``extra``.")

    def __init__(self, ladder: Ladder, names: dict[int, str], modifier: int, extra: bool) -> None:
        title = "Encounters on 3d6" + (f"{modifier:+}" if modifier else "")
        super().__init__(ladder, title, {"extra": extra})
        self.names, self.extra = names, extra

    @cached_property
    def cells(self) -> Floats:
        """The chance of each entry (down) and kind (across). Under ``extra``, its mean count."""
        return self.counts(self.moves.marks["_cell"], _SHAPE[0] * _SHAPE[1]).reshape(_SHAPE)

    def by_kind(self, exact: bool = False) -> pd.DataFrame:
        """`cells` with their names, and a total for each entry; in fractions if ``exact``."""
        cells = self._cells(exact)
        return self._frame(cells).assign(any=cells.sum(1))

    def kind_given_entry(self, exact: bool = False) -> pd.DataFrame:
        """The chance of each kind, for each entry that can come up."""
        frame = self._frame(self._cells(exact))
        frame = frame[frame.sum(axis=1) > 0]
        return frame.div(frame.sum(axis=1), axis=0)

    def _cells(self, exact: bool) -> Array:
        return self.exact_cells if switch("exact", exact) else self.cells

    @cached_property
    def exact_cells(self) -> Array:
        """`cells`, as fractions."""
        counts = self.exact.counts(self.moves.marks["_cell"], self.cells.size)
        return np.array(counts, np.object_).reshape(_SHAPE)

    def _frame(self, cells: Array) -> pd.DataFrame:
        import pandas as pd

        index = pd.MultiIndex.from_tuples(self.names.items(), names=["entry", "name"])
        return pd.DataFrame(cells, index, pd.Index(KINDS))

    def summary(self) -> Summary:
        """The likeliest entries and the kinds, in plain words."""
        by_name = dict.fromkeys(self.names.values(), 0.0)
        for name, share in zip(self.names.values(), self.cells.sum(1), strict=True):
            by_name[name] += share / self.cells.sum()
        likeliest = sorted(by_name, key=lambda name: -round(by_name[name], 12))[:3]
        words = ", ".join(f"{name} {percent(by_name[name])}" for name in likeliest if by_name[name])
        shares = zip(KINDS, self.cells.sum(0) / self.cells.sum(), strict=True)
        kinds = ", ".join(f"{kind} {percent(share)}" for kind, share in shares if share)
        lines = [("Likeliest", f"{words}."), ("Kinds", f"{kinds.capitalize()}.")]
        if self.extra:
            lines.append(("How many", f"{amount(100 * self.encounters.mean)} in 100 rolls."))
        return replace(self._card(), lines=tuple(lines))
