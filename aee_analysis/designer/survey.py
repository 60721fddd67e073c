"""The map: how long a poison lasts and how deadly it is, for each N and T nearby."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..harm.types import ByType
from ..inputs import shown
from ..inputs.spans import Span, unbroken
from ..markov.arrays import Floats
from ..poison.course import Course
from ..poison.poison import MOST_N, MOST_T, Poison

if TYPE_CHECKING:
    import pandas as pd

MOST_SIDE = 12


@dataclass(frozen=True, eq=False)
class Survey:
    """Each array has a row for each T and a column for each N. Too few dice for a bang is NaN."""

    poison: Poison
    n: range
    t: range
    rolls: Floats
    dead: Floats
    harm: ByType[Floats]

    def to_frame(self) -> pd.DataFrame:
        """A row for each T and N."""
        import pandas as pd

        columns = {"rolls": self.rolls, **({"dead": self.dead} if self.poison.victim else {})}
        columns |= {f"{name} mean": means for name, means in self.harm.items()}
        index = pd.MultiIndex.from_product([self.t, self.n], names=["t", "n"])
        return pd.DataFrame({name: each.ravel() for name, each in columns.items()}, index)


def survey(poison: Poison, n: Span | None = None, t: Span | None = None) -> Survey:
    """Keep a poison's harm, options and victim, and vary its N and T: by default, near its own."""
    if not isinstance(poison, Poison):
        raise ValueError(f"survey takes a Poison, not {shown(poison)}.")
    dice, targets = _side("n", n, poison.n, 10, MOST_N), _side("t", t, poison.t, 8, MOST_T)
    figures = np.full((2 + len(poison.levels), len(targets), len(dice)), math.nan)
    for column, each_n in enumerate(dice):
        if poison.bang and each_n <= (poison.fixed or 1):
            continue
        for row, each_t in enumerate(targets):
            course = Course(poison.but(n=each_n, t=each_t))
            harm = (total.mean for total in course.harm.values())
            figures[:, row, column] = course.rolls.mean, course.chances["dead"], *harm
    by_type = ByType(zip(poison.levels, figures[2:], strict=True))
    return Survey(poison, dice, targets, figures[0], figures[1], by_type)


def _side(name: str, asked: Span | None, own: int, size: int, most: int) -> range:
    first = min(max(own - size // 2, 1), most - size + 1)
    side = range(first, first + size) if asked is None else unbroken(name, asked, most)
    if len(side) > MOST_SIDE:
        raise ValueError(
            f"{name} spans {len(side)} values, and a map holds {MOST_SIDE}. For more, make a table."
        )
    return side
