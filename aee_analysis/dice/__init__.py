"""Amounts that are rolled, such as ``2d6+1`` or ``7d6/2``, and their distributions."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..inputs import shown, whole

MOST_DICE = 1_000
MOST_SPREAD = 10_000
"""Between the least and the most that some dice can show."""
MOST_AMOUNT = 1_000_000
MOST_BRACKETS = 20
"""In an amount as it is printed. Levels that halve one another could nest without end."""

_PLAIN = re.compile(r"([1-9][0-9]?)d([468]|1[02]|20)(?:\+([0-9]{1,4}))?|([0-9]{1,6})")
"""Nearly all amounts are like these, and are read without loading the grammar."""


class Scaled(NamedTuple):
    """Dice that are rolled once, held to 0 or more, multiplied, and divided, rounding down."""

    rolled: Dice
    times: int = 1
    divisor: int = 1

    def of(self, total: int) -> int:
        """What one total of the dice comes to."""
        return max(total, 0) * self.times // self.divisor

    def __str__(self) -> str:
        rolled = str(self.rolled)
        steps = f"x{self.times}" * (self.times != 1) + f"/{self.divisor}" * (self.divisor != 1)
        return f"({rolled}){steps}" if steps and re.search("[-+x/]", rolled) else rolled + steps


@dataclass(frozen=True)
class Dice:
    """Some dice and a bonus. A plain number is a bonus with no dice."""

    bonus: int = 0
    dice: tuple[tuple[int, int], ...] = ()
    """Pairs of sides and count, the largest dice first."""
    parts: tuple[tuple[Scaled, int], ...] = ()
    """Further rolls that are scaled before they are added, each with its count."""

    def __post_init__(self) -> None:
        if self.parts and str(self).count("(") > MOST_BRACKETS:
            raise ValueError(f"The dice need more than {MOST_BRACKETS} brackets, the limit.")
        if self.count > MOST_DICE:
            raise ValueError(f"{self} has more than {MOST_DICE:,} dice, which is the limit.")
        if self.most - self.least > MOST_SPREAD:
            raise ValueError(f"{self} spans more than {MOST_SPREAD:,} values, which is the limit.")
        if max(self.most, -self.least) > MOST_AMOUNT:
            raise ValueError(f"{self} can be more than {MOST_AMOUNT:,}, which is the limit.")

    @classmethod
    def parse(cls, value: object, name: str = "An amount") -> Dice:
        """Read a whole number of 0 or more, or dice as a rule book gives them."""
        if isinstance(value, Dice):
            return value
        if isinstance(value, str):
            return _read(value, name)
        if type(value) is int or hasattr(value, "__float__"):
            return cls(whole(name, value, 0, MOST_AMOUNT))
        raise ValueError(f"{name} must be a number, or dice such as 2d6+1, not {shown(value)}.")

    def __add__(self, other: Dice) -> Dice:
        dice = Counter(dict(self.dice)) + Counter(dict(other.dice))
        parts = Counter(dict(self.parts)) + Counter(dict(other.parts))
        return Dice(
            self.bonus + other.bonus,
            tuple(sorted(dice.items(), reverse=True)),
            tuple(sorted(parts.items(), key=lambda part: str(part[0]))),
        )

    def __mul__(self, times: int) -> Dice:
        """Rolled so many times and added up: twice 1d6 is 2d6."""
        dice = tuple((sides, count * times) for sides, count in self.dice if times)
        parts = tuple((part, count * times) for part, count in self.parts if times)
        return Dice(self.bonus * times, dice, parts)

    def scaled(self, times: int = 1, divisor: int = 1) -> Dice:
        """Rolled once, held to 0 or more, then multiplied and divided, rounding down."""
        part = Scaled(self, times, divisor)
        if times == divisor == 1 and self.least >= 0:
            return self
        if part.of(self.least) == part.of(self.most):
            return Dice(part.of(self.most))
        return Dice(parts=((part, 1),))

    @property
    def count(self) -> int:
        """How many dice are rolled."""
        return sum(n for _, n in self.dice) + sum(part.rolled.count * n for part, n in self.parts)

    @cached_property
    def least(self) -> int:
        """The lowest total."""
        scaled = sum(part.of(part.rolled.least) * count for part, count in self.parts)
        return self.bonus + sum(count for _, count in self.dice) + scaled

    @cached_property
    def most(self) -> int:
        """The highest total."""
        scaled = sum(part.of(part.rolled.most) * count for part, count in self.parts)
        return self.bonus + sum(sides * count for sides, count in self.dice) + scaled

    @property
    def mean(self) -> Fraction:
        """The average total."""
        if not self.parts:
            return Fraction(self.least + self.most, 2)
        return Fraction(sum(total * n for total, n in self.ways.items()), sum(self.ways.values()))

    @cached_property
    def ways(self) -> dict[int, int]:
        """In how many ways each total can be rolled."""
        if not self.count:
            return {self.bonus: 1}
        from flint import fmpz_poly

        product = fmpz_poly([1])
        for sides, count in self.dice:
            product *= fmpz_poly([1] * sides) ** count
        for part, count in self.parts:
            least = part.of(part.rolled.least)
            weights = [0] * (part.of(part.rolled.most) - least + 1)
            for total, ways in part.rolled.ways.items():
                weights[part.of(total) - least] += ways
            product *= fmpz_poly(weights) ** count
        return {self.least + i: int(ways) for i, ways in enumerate(product.coeffs()) if ways}

    def __bool__(self) -> bool:
        return bool(self.bonus or self.dice or self.parts)

    def __str__(self) -> str:
        terms = [f"{count}d{sides}" for sides, count in self.dice]
        if not terms and not self.bonus and [count for _, count in self.parts] == [1]:
            return str(self.parts[0][0])
        terms += [f"{count}x" * (count > 1) + f"({part})" for part, count in self.parts]
        rolled = "+".join(terms)
        return f"{rolled}{self.bonus:+}" if rolled and self.bonus else rolled or str(self.bonus)

    def __repr__(self) -> str:
        return str(self)


@lru_cache(maxsize=1024)
def _read(text: str, name: str) -> Dice:
    if plain := _PLAIN.fullmatch(text):
        count, sides, bonus, number = (int(each or 0) for each in plain.groups())
        return Dice(bonus + number, ((sides, count),) if count else ())
    from .formulas import read_amount

    return read_amount(text, name)
