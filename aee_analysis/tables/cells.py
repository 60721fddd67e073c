"""One figure as a table prints it: a decimal, one of the article's codes, or a fraction."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ..markov import TooLargeError
from ..markov.accuracy import TOLERANCE

Number = Fraction | float
INFINITE = "∞"
SURE_DIGITS = round(-math.log10(TOLERANCE))
AGES = 1e5
"""A victim with a mean past this outheals the harm. Its fractions would take seconds a row."""


class Cell(NamedTuple):
    """What is printed, and the value behind it. An impossible cell is blank."""

    text: str = ""
    value: Number | str = math.nan


def whole_cell(value: float) -> Cell:
    """A whole number, or infinity."""
    return Cell(INFINITE, value) if value == math.inf else Cell(str(int(value)), int(value))


def code(count: Number) -> str:
    """The article's code for a count: its whole part, and a ``+`` for each full quarter more.

    >>> code(Fraction(11, 4)), code(Fraction(274, 100)), code(Fraction(1, 5))
    ('2+++', '2++', '0')
    """
    if count == math.inf:
        return INFINITE
    ones, quarters = divmod(math.floor(4 * count), 4)
    return f"{ones}{'+' * quarters}"


@dataclass(frozen=True)
class Figure:
    """A float, and the way to its fraction if it has one. A float there says that it has none."""

    value: float
    exact: Callable[[], Number] | None = None
    is_chance: bool = False
    has_victim: bool = False

    @property
    def _size(self) -> float:
        """What the float's error is a share of."""
        return 1 if self.is_chance else self.value

    @property
    def _doubt(self) -> float:
        return 10 * TOLERANCE * self._size

    def settled(self, step: Fraction) -> Fraction | None:
        """A number that lies between the same multiples of ``step`` as the true one.

        The float will do unless its error could carry it past a multiple. Then it takes the
        fraction, and is None if there is none to be had.
        """
        if abs(math.remainder(self.value, step)) > self._doubt:
            return Fraction(self.value)
        if self.has_victim and self.value > AGES:
            return None
        with suppress(TooLargeError):
            if self.exact and not isinstance(exact := self.exact(), float):
                return Fraction(exact)
        return None

    def _best(self, step: Fraction) -> Fraction:
        settled = self.settled(step)
        return Fraction(f"{self.value:.{SURE_DIGITS}e}") if settled is None else settled

    def rounded_up(self) -> Cell:
        """As the article gives E."""
        return whole_cell(
            math.inf if self.value == math.inf else math.ceil(self._best(Fraction(1)))
        )

    def coded(self) -> Cell:
        """As the article gives a K count."""
        text = code(math.inf if self.value == math.inf else self._best(Fraction(1, 4)))
        return Cell(text, text)

    def decimal(self, places: int) -> Cell:
        """Rounded, with a half going up, and to fewer places if the last would be in doubt."""
        if self.value in (0, math.inf):
            return Cell(whole_cell(self.value).text, self.value)
        near = self.settled(Fraction(1, 2 * 10**places)) if self._in_doubt(places) else self.value
        if near is None:
            near = self._best(Fraction(1, 2 * 10**places))
            places = min(places, SURE_DIGITS - 1 - math.floor(math.log10(self._size)))
            if places < 0:
                return Cell(f"{self.value:.{SURE_DIGITS - 1}e}", self.value)
        scale = 10**places
        if near * scale < 1:
            return Cell(f"<{1 / scale:.{places}f}", self.value)
        ones, rest = divmod(math.floor(2 * near * scale + 1) // 2, scale)
        return Cell(f"{ones}.{rest:0{places}}" if places else str(ones), float(near))

    def _in_doubt(self, places: int) -> bool:
        """Whether the float is close to half way between two decimals, or to the least of them."""
        steps = self.value * 10**places
        return bool(min(abs(steps % 1 - 0.5), abs(steps - 1)) <= self._doubt * 10**places)
