"""Whether one cell is right, and what it should read."""

import math
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from ..markov import TooLargeError
from ..markov.accuracy import TOLERANCE
from ..tables.captions import CURE, NEVER
from ..tables.cells import Figure
from .headings import QUANTILES, ROUNDED_UP
from .reading import Entry
from .values import Value

Style = Literal["codes", "decimals", "fractions"]
"""What a whole number means in a table: a code, a figure to no places, or exactly itself."""

_FLOAT_DIGITS = 12  # a longer figure was copied from a float, and ends in that float's error
_HAIR = Fraction(1, 10**15)  # a spreadsheet cannot tell so small a gap from a tie
_LONGEST = 40


class Cell(NamedTuple):
    """A cell that has been checked."""

    t: int
    n: int
    column: str
    printed: str
    expected: str
    """What it should read, in the same style."""
    value: float
    """The figure behind that."""
    right: bool
    options: str = ""
    """Those of its table, if the file holds one for each combination."""


def judge(entry: Entry, figure: Figure | None, style: Style, places: int) -> Cell:
    """``figure`` is None in a row that cannot be played. A cell is held to so many ``places``."""
    if figure is None:
        right, expected = entry.value.form == "blank", ""
    else:
        right, expected = _verdict(entry, figure, style, places)
    value = figure.value if figure else math.nan
    return Cell(entry.t, entry.n, entry.column, entry.text, expected, value, right)


def _verdict(entry: Entry, figure: Figure, style: Style, places: int) -> tuple[bool, str]:
    value = entry.value
    if entry.column == CURE:
        return value.form == ("infinite" if figure.value else "blank"), NEVER * bool(figure.value)
    if math.inf == figure.value:
        return value.form == "infinite", "∞"
    if entry.column == ROUNDED_UP or entry.column in QUANTILES:
        whole = figure.rounded_up().text
        return value.form in ("whole", "decimal") and value.number == int(whole), whole
    if value.form == "blank":
        value = Value("whole" if style != "decimals" else "decimal", Fraction(0), places)
    if style == "codes" and value.form in ("code", "whole", "decimal"):
        cell = figure.rounded_up() if entry.column == "E" else figure.coded()
        coded = int(cell.text.rstrip("+")) + Fraction(cell.text.count("+"), 4)
        # A spreadsheet may show the code 6 as 6.00.
        if value.form != "decimal" or (value.number == coded and coded.denominator == 1):
            return value.number == coded, cell.text
    if value.form == "fraction" or (style == "fractions" and value.form == "whole"):
        return _as_fraction(value.number, figure)
    if value.form == "code" and style == "fractions":
        return False, _as_fraction(value.number, figure)[1]
    is_short = value.places < places
    value = value._replace(places=max(value.places, places))
    if value.form == "below":
        is_near = value.number > 0 and _is_near(value.number, figure)
        near = figure.settled(value.number) if is_near and figure.value else None
        right = not is_short and (figure.value if near is None else near) < value.number
    else:
        right = value.form not in ("infinite", "code") and _to_its_digits(value, figure)
    shown = min(max(value.places, 0 if right or places else 2), _FLOAT_DIGITS)
    return right, entry.text if right else figure.decimal(shown).text


def _is_near(edge: Fraction, figure: Figure) -> bool:
    """Whether the float might be on the wrong side. Only then is a fraction worth its time."""
    return _is_close(edge, figure, 10 * Fraction(TOLERANCE) * (abs(edge) + 1))


def _is_close(number: Fraction, figure: Figure, leeway: Fraction = Fraction(0)) -> bool:
    true = Fraction(figure.value)
    return abs(number - true) <= leeway + Fraction(TOLERANCE) * true


def _to_its_digits(value: Value, figure: Figure) -> bool:
    """A true value half way between two decimals may be rounded either way."""
    half = Fraction(1, 2) / Fraction(10) ** value.places
    is_short = abs(value.number) < 2 * half * 10**_FLOAT_DIGITS and abs(value.places) < 100
    if not any(_is_near(value.number + each, figure) for each in (-half, half)):
        return abs(value.number - Fraction(figure.value)) < half
    near = figure.settled(half) if is_short and figure.value else None
    if near is None:
        return _is_close(value.number, figure, half)
    return abs(value.number - near) <= half + near * _HAIR


def _as_fraction(number: Fraction, figure: Figure) -> tuple[bool, str]:
    about = f"about {figure.value:.9g}"
    with suppress(TooLargeError):
        if figure.exact:
            exact = figure.exact()
            return number == exact, text if len(text := str(exact)) <= _LONGEST else about
    return _is_close(number, figure), about
