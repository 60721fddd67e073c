"""What a cell says: a decimal, a fraction, a + code, a bound, infinity or nothing."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from gmpy2 import mpz

from ..markov.exact.results import fraction
from ..tables.captions import NEVER

Form = Literal["blank", "infinite", "code", "whole", "decimal", "below", "fraction"]

_BLANKS = {"", "-", "--", "–", "—", "n/a", "na", "nan"}
_INFINITIES = {"∞", "inf", "infinite", "infinity", NEVER}
_LONGEST_DECIMAL = 400
_FOOTNOTE = "*†‡¹²³ "


class Value(NamedTuple):
    """A cell, understood. A code's number is the least that it stands for: 2++ is 2.5."""

    form: Form
    number: Fraction = Fraction(0)
    places: int = 0

    @property
    def magnitude(self) -> int:
        """The power of ten of its first digit."""
        return (Decimal(self.number.numerator) / self.number.denominator).adjusted()


def _number(mark: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{thousands} '][0-9]{{3}})+"
    return re.compile(
        rf"(?P<below>< ?)?(?P<digits>[-+]?(?=[{mark}]?[0-9])(?:{grouped}|[0-9]*)"
        rf"(?P<part>[{mark}][0-9]*)?(?P<power>e[-+]?[0-9]{{1,3}})?)"
        r"(?:(?P<pluses>(?: ?\+){1,3})|(?P<percent> ?%))?"
    )


_NUMBERS = {".": _number(".", ","), ",": _number(",", ".")}


def readings(cell: str) -> dict[str, Value]:
    """A cell's value with a decimal point and with a decimal comma, where each makes sense.

    >>> [float(value.number) for value in readings("1,263").values()]
    [1263.0, 1.263]
    """
    text = " ".join(cell.casefold().replace("−", "-").split()).lstrip("'").rstrip(_FOOTNOTE)
    if text in _BLANKS | _INFINITIES:
        return dict.fromkeys(_NUMBERS, Value("blank" if text in _BLANKS else "infinite"))
    if found := re.fullmatch(r"([0-9]+) ?/ ?0*([1-9][0-9]*)", text):
        return dict.fromkeys(_NUMBERS, Value("fraction", fraction(*map(mpz, found.groups()))))
    if len(text) > _LONGEST_DECIMAL:
        return {}
    values = {mark: _figure(text, mark) for mark in _NUMBERS}
    return {mark: value for mark, value in values.items() if value}


def _figure(text: str, mark: str) -> Value | None:
    if not (found := _NUMBERS[mark].fullmatch(text)):
        return None
    digits = Decimal(re.sub(rf"[^-+e0-9{mark}]", "", found["digits"]).replace(mark, "."))
    number, places = Fraction(digits), -int(digits.as_tuple().exponent)
    if found["percent"]:
        number, places = number / 100, places + 2
    is_whole = not (found["part"] or found["power"] or found["below"] or found["percent"])
    if found["pluses"]:
        return Value("code", number + Fraction(text.count("+"), 4)) if is_whole else None
    return Value("whole" if is_whole else "below" if found["below"] else "decimal", number, places)


def decimal_mark(cells: Iterable[dict[str, Value]], semicolons: bool) -> str | None:
    """The mark that settles a cell such as 1,263, if the rest of the table shows which is meant."""
    shown: set[str] = set()
    doubts: set[str] = set()
    for values in cells:
        if len(values) == 1:
            shown |= values.keys()
        elif len(set(values.values())) == 2:
            doubts.add(max(values, key=lambda mark: values[mark].places))
    if not shown and doubts <= {".", "," if semicolons else "."}:
        shown = doubts
    return shown.pop() if len(shown) == 1 else None
