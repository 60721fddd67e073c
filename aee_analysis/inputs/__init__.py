"""Checks on what users pass in. Each message names the field, the value and what would do."""

import difflib
import math
import re
import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, TypeGuard

UNCLEAR_POINT = r"[1-9][0-9]{0,2}\.000"
"""One to some readers, and a thousand to others."""


class InputError(ValueError):
    """A refusal, in parts. A part that is an input's name can be reworded as its box or flag."""

    def worded(self, called: Mapping[str, str]) -> str:
        """The message, with the inputs as a front end calls them.

        >>> InputError("max_rolls", " is 0.").worded({"max_rolls": "--max-rolls"})
        '--max-rolls is 0.'
        """
        return "".join(called.get(part, part) for part in self.args)

    def __str__(self) -> str:
        return self.worded({})


def shown(value: object) -> str:
    """A value as a message quotes it: short, however large it is."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return str(int(value)) if abs(int(value)) < 10**30 else "a number of over 30 digits"
    short = reprlib.Repr()
    short.maxstring = short.maxother = 60
    return short.repr(float(value) if isinstance(value, float) else value)


def _is_number(value: object) -> TypeGuard[float]:
    if isinstance(value, bool) or not isinstance(value, Real):
        return False
    return isinstance(value, Rational) or math.isfinite(value)


def whole(name: str, value: object, low: int | None = None, high: int | None = None) -> int:
    """A whole number within bounds."""
    if type(value) is int or (_is_number(value) and value == int(value)):
        number = int(value)
        if (low is None or number >= low) and (high is None or number <= high):
            return number
    span = "" if high is None else f" of {high:,} or less"
    if low is not None:
        span = f" of {low:,} or more" if high is None else f" from {low:,} to {high:,}"
    raise InputError(name, f" must be a whole number{span}, not {shown(value)}.")


def number(name: str, value: object, low: float, high: float) -> Fraction:
    """A number within bounds, as the fraction that was typed: 0.1 is one tenth."""
    if _is_number(value) and low <= value <= high:
        return Fraction(value) if isinstance(value, Rational) else Fraction(repr(float(value)))
    raise InputError(name, f" must be a number from {low:,} to {high:,}, not {shown(value)}.")


def switch(name: str, value: Any) -> bool:
    """True or false."""
    if getattr(value, "ndim", 0) == 0 and not isinstance(value, str) and value in (True, False):
        return bool(value)
    raise InputError(name, f" must be true or false, not {shown(value)}.")


def text(name: str, value: object, longest: int = 200) -> str:
    """One line of text, with its spaces tidied."""
    if isinstance(value, str) and len(value) <= longest:
        line = " ".join(value.split())
        if not any(ord(letter) < 32 or 0xD800 <= ord(letter) < 0xE000 for letter in line):
            return re.sub("[\ufffe\uffff]", "\ufffd", line)  # no document can hold these two
    raise InputError(
        name, f" must be plain text of up to {longest} characters, not {shown(value)}."
    )


def table(name: str, value: object, example: str) -> Mapping[Any, Any]:
    """A mapping. None is an empty one."""
    if value is None or isinstance(value, Mapping):
        return value or {}
    raise InputError(name, f" must be a table such as {example}, not {shown(value)}.")


def plain(word: str) -> str:
    """A word with its letter case and its kind of separator ignored."""
    return "_".join(word.casefold().replace("-", " ").replace("_", " ").split())


def choice(name: str, value: object, allowed: Iterable[str]) -> str:
    """One of some words, in any letter case."""
    words = {plain(word): word for word in allowed}
    if isinstance(value, str) and plain(value) in words:
        return words[plain(value)]
    listed = ", ".join(map(repr, words.values()))
    raise InputError(
        name, f" must be one of {listed}, not {shown(value)}.{nearest(value, words.values())}"
    )


def nearest(value: object, allowed: Iterable[str]) -> str:
    """A suggestion to end a message with, or nothing if no word is close."""
    words = {plain(word): word for word in allowed}
    close = (
        difflib.get_close_matches(plain(value)[:100], words, 1) if isinstance(value, str) else []
    )
    return f" Did you mean {words[close[0]]!r}?" if close else ""


def listed(line: str) -> list[str]:
    """The items between a line's commas."""
    return [each.strip() for each in line.split(",") if each.strip()]


def typed(word: str) -> int | float | str:
    """The number that a word spells, or else the word, for a check to accept or refuse."""
    for kind in int, float:
        with suppress(ValueError):
            return kind(word)
    return word.strip()


def typed_whole(word: str) -> int | float | str:
    """The same, for a whole number. ``1,000`` is a thousand; ``1.000`` is unclear."""
    plainer = word.strip().replace("−", "-").replace("–", "-")
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3})+", plainer):
        return typed(plainer.replace(",", ""))
    return plainer if re.fullmatch(UNCLEAR_POINT, plainer) else typed(plainer)
