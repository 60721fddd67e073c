"""What a run collects as it goes: steps, counts of an event, or amounts that are rolled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..arrays import Array, Floats, Ints


@dataclass(frozen=True, eq=False)
class Reward:
    """Each move is of some kind, and each kind pays a whole amount, drawn afresh each time."""

    kind: Ints
    ways: Sequence[Mapping[int, int]]
    """For each kind, the weight of each amount."""
    offset: int = 0
    """What every run has from the start."""

    @classmethod
    def of(cls, amounts: Array) -> "Reward":
        """A fixed amount for each move. True counts as 1."""
        least = int(amounts.min())
        above = amounts.astype(np.intp) - least
        present = np.bincount(above) > 0
        ways = [{least + int(each): 1} for each in np.flatnonzero(present)]
        return cls((present.cumsum() - 1)[above], ways)

    @classmethod
    def rolled(cls, mark: Ints, ways: Sequence[Mapping[int, int]]) -> "Reward":
        """For a move whose mark is i, an amount drawn from ``ways[i]``."""
        tables = [tuple(each.items()) for each in ways]
        distinct = list(dict.fromkeys(tables))
        kind = np.array([distinct.index(table) for table in tables])[mark]
        return cls(kind, [dict(table) for table in distinct])

    @cached_property
    def amounts(self) -> Ints:
        """Every amount that can be paid, in order, and 0."""
        return np.array(sorted({0}.union(*self.ways)))

    @cached_property
    def chances(self) -> Floats:
        """The chance of each amount (across) for each kind (down)."""
        table = np.zeros((len(self.ways), len(self.amounts)))
        for row, ways in zip(table, self.ways, strict=True):
            total = sum(ways.values())
            row[self.amounts.searchsorted(list(ways))] = [way / total for way in ways.values()]
        return table

    def density(self, move: int) -> tuple[int, Floats]:
        """The least that a move pays, and the chance of each amount from there up."""
        chances = self.chances[self.kind[move]]
        paid = self.amounts[chances > 0]
        return int(paid[0]), np.asarray(np.bincount(paid - paid[0], chances[chances > 0]), float)

    @cached_property
    def means(self) -> Floats:
        """The mean amount for each kind."""
        return self.chances @ self.amounts

    def moment(self, power: int) -> Floats:
        """For each move, the mean of a power of what it pays."""
        return np.asarray(self.chances @ self.amounts.astype(float) ** power)[self.kind]

    @property
    def exact_means(self) -> list[Fraction]:
        """`means`, as fractions."""
        return [
            Fraction(sum(amount * way for amount, way in ways.items()), sum(ways.values()))
            for ways in self.ways
        ]

    @cached_property
    def unit(self) -> int:
        """Every amount is a multiple of this."""
        return max(int(np.gcd.reduce(self.amounts)), 1)
