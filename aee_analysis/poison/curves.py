"""The chance of death over a range of victims, for choosing a DC or a tier."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import islice, zip_longest
from typing import TYPE_CHECKING

from ..harm.victim import MOST_POOL, Victim
from ..inputs import shown, whole
from ..result import Result, signed
from ..saves import SavingThrows
from ..tabular import Tabular
from ..words import percent
from .results import Source, result_of

if TYPE_CHECKING:
    import pandas as pd

MOST_VALUES = 200
_MOST_POINTS = 1_000  # more are slow, and must be asked for
_STEPS = 20


@dataclass(frozen=True, repr=False)
class Curves:
    """Each curve changes one thing about the victim, and keeps the rest."""

    victim: Victim
    pool: str
    by_save: dict[int, float]
    """The chance of death at each save bonus. The engine has no saves, so there it is empty."""
    by_points: dict[int, float]
    """The same for each size of the ``pool``."""

    def to_frame(self) -> pd.DataFrame:
        """A row for each victim on either curve."""
        import pandas as pd

        own = self.victim.pools[self.pool]
        rows = [("save", save, own, dead) for save, dead in self.by_save.items()]
        rows += [("points", self.victim.save, size, dead) for size, dead in self.by_points.items()]
        return pd.DataFrame(rows, columns=["curve", "save", "points", "dead"])

    def _tabular(self) -> Tabular:
        size, save = self.victim.pools[self.pool], bonus(self.victim.save)
        by_points = [(f"{each:,}", percent(dead)) for each, dead in self.by_points.items()]
        by_save = [(bonus(each), percent(dead)) for each, dead in self.by_save.items()]
        headings = [self.pool, f"Dead, at {save}" if by_save else "Dead"]
        headings += ["Save", f"Dead, with {size:,} {self.pool}"] * bool(by_save)
        pairs = zip_longest(by_points, by_save, fillvalue=("", ""))
        rows = [[*left, *right][: len(headings)] for left, right in pairs]
        return Tabular(headings, rows, title="The chance of death", right=range(len(headings)))

    def __repr__(self) -> str:
        return repr(self._tabular())

    def _repr_html_(self) -> str:
        return self._tabular()._repr_html_()


def bonus(save: int) -> str:
    """A save bonus as a character sheet has it."""
    return signed(save) if save else "+0"


def curves(
    poison: Source,
    victim: Victim | None = None,
    *,
    saves: Iterable[int] | None = None,
    points: Iterable[int] | None = None,
    pool: str | None = None,
) -> Curves:
    """The chance of death at each of the ``saves``, and with each number of ``points`` in a pool.

    By default that is the first fatal pool that is harmed, as far as death stays likely.
    """
    result = result_of(poison, victim)
    if not (own := result.victim) or not own.fatal:
        raise ValueError("A chance of death needs a victim with fatal points, such as HP=30.")
    harmed = (each for each in own.fatal if each in own.drained_by(result.harm))
    name = own.pools.chosen("pool", pool) if pool else next(harmed, own.fatal[0])
    least = own.wounds.get(name, 0) + 1

    @cache
    def dead(save: int, size: int) -> float:
        return result.against(own.but(save=save, pools={**own.pools, name: size})).chances["dead"]

    size = own.pools[name]
    if points is None:
        most = size
        for _ in range(3):  # a victim who dies of something else gains nothing by more points
            before, most = dead(own.save, most), max(min(2 * most, _MOST_POINTS), size)
            if not 0.02 <= dead(own.save, most) < 0.99 * before and dead(own.save, most) < 0.99:
                break
        step = next(x for x in (1, 2, 5, 10, 20, 50, 100, 200, 500) if x >= most / _STEPS / 1.5)
        points = {size, *range(math.ceil(least / step) * step, most + 1, step)}
    if saves is None:
        saves = {own.save, *range(-2, 15)} if _has_saves(result) else ()
    elif not _has_saves(result):
        raise ValueError("The engine has no saving throws, so leave the saves out.")
    return Curves(
        own,
        name,
        {each: dead(each, size) for each in _listed("saves", saves, -100, 100)},
        {each: dead(own.save, each) for each in _listed("points", points, least, MOST_POOL)},
    )


def _has_saves(result: Result) -> bool:
    return isinstance(getattr(result, "poison", None), SavingThrows)


def _listed(name: str, values: Iterable[int], low: int, high: int) -> list[int]:
    is_list = isinstance(values, Iterable) and not isinstance(values, str)
    if not is_list or len(given := list(islice(values, MOST_VALUES + 1))) > MOST_VALUES:
        raise ValueError(f"{name} must list up to {MOST_VALUES} numbers, not {shown(values)}.")
    return sorted({whole(f"Each of the {name}", each, low, high) for each in given})
