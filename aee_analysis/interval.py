"""The time between two rolls."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from .dice import Dice
from .pairs import straight
from .words import amount

LONGEST_DEADLINE = 10_000

_SECONDS = {"second": 1, "minute": 60, "hour": 3_600, "day": 86_400}
"""A long time is shown in a larger one of these units."""
_FIXED = _SECONDS | {"week": 7 * 86_400, "fortnight": 14 * 86_400}
_OWN = "roll round turn phase segment night month year season watch shift scene session"
"""Units whose length depends on the game or the calendar."""
_PLURALS = {unit: unit + ("es" if unit == "watch" else "s") for unit in [*_FIXED, *_OWN.split()]}
_SHORT = {"s": "second", "sec": "second", "min": "minute", "h": "hour", "hr": "hour"}
_SHORT |= {"wk": "week", "mo": "month", "yr": "year", "rd": "round", "rnd": "round"}
_UNITS = {unit: unit for unit in _PLURALS} | {plural: unit for unit, plural in _PLURALS.items()}
_UNITS |= _SHORT | {short + "s": unit for short, unit in _SHORT.items() if len(short) > 1}

_COUNTS = "one two three four five six seven eight nine ten eleven twelve"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_REWORDED = {word: str(count) for count, word in enumerate(_COUNTS.split(), 1)} | {
    **{f"{word}[- ]([1-9])": rf"{tens}\1" for tens, word in enumerate(_TENS.split(), 2)},
    **{word: f"{tens}0" for tens, word in enumerate(_TENS.split(), 2)},
    "fifteen": "15",
    "other": "2",
    "once": "1 time",
    "twice": "2 times",
    "thrice": "3 times",
    "daily": "per day",
    "annually": "per year",
    "(hour|night|week|fortnight|month|year)ly": r"per \1",
    "(?:a )?half(?: an?)?": "0.5",
    "(?:a )?quarter(?: of)?(?: an?)?": "0.25",
    # "1/2 hour" is a fraction, where "1/2 hours" is once in two hours.
    f"1/2(?= (?:{'|'.join(_PLURALS)})\\b)": "0.5",
    f"1/4(?= (?:{'|'.join(_PLURALS)})\\b)": "0.25",
    f"1/([0-9]+)(?= (?:{'|'.join(_PLURALS.values())})\\b)": r"1 per \1",
}
_SPAN = rf"(?:an? |([0-9d][-+0-9d. ]*?)[ -]?)?({'|'.join(_UNITS)})\.?"
_INTERVAL = (
    r"(?:frequency:? )?(?:([1-9][0-9]{0,3})(?: ?x| ?\*| times?| rolls?| saves?| checks?)?"
    r"(?: ?/ ?(?![0-9 ])| (?:per|an?|every|each) )|(?:every|each|per) )?"
    rf"{_SPAN}(?:,? for {_SPAN})?"
)


@dataclass(frozen=True)
class Interval:
    """The time between two rolls, such as 12 hours. One that is not fixed is counted in rolls."""

    length: float = 1
    unit: str = "roll"
    plural: str = "rolls"
    deadline: int | None = None
    """The most rolls, where the text says: 6 for ``1/round for 6 rounds``."""
    average: Interval | None = None
    """The mean of a time that is rolled, such as ``1d4 hours``."""
    note: str = ""
    """A sentence that quotes the text, where times are counted in rolls."""

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(text: str) -> Interval:
        """Read ``12 hours``, ``twice a day``, ``1d4 hours`` or ``1/round for 6 rounds``."""
        try:
            return _read(text) if text else Interval()
        except ValueError:
            return Interval(note=_note(text))

    def __call__(self, rolls: float) -> str:
        """The time that so many rolls take."""
        clock = self.suited_to(rolls)
        figure = amount(rolls * clock.length)
        return f"{figure} {clock.unit if figure == '1' else clock.plural}"

    def mean(self, rolls: float) -> str:
        """The mean time, for a mean number of rolls. By Wald's identity it is their product."""
        return (self.average or self)(rolls)

    def suited_to(self, rolls: float) -> Interval:
        """The same, in a unit that suits so many rolls: 16 days, not 384 hours."""
        clock = self
        for small, large in pairwise(_SECONDS):
            ratio = _SECONDS[large] // _SECONDS[small]
            if clock.unit == small and rolls * clock.length > 3 * ratio:
                length = clock.length / ratio
                clock = replace(clock, length=length, unit=large, plural=_PLURALS[large])
        return clock


def _note(text: str) -> str:
    return f"Time between rolls: {text.removesuffix('.')}."


def _read(text: str) -> Interval:
    line = straight(text).casefold()
    for sign, decimals in ("½", ".5"), ("¼", ".25"), ("¾", ".75"):
        line = re.sub(f"([0-9]*) ?{sign}", rf" 0\1{decimals}", line).strip()
    for words, meaning in _REWORDED.items():
        line = re.sub(rf"\b{words}\b", meaning, line)
    if not (found := re.fullmatch(_INTERVAL, line)):
        raise ValueError(text)
    times, count, word, for_count, for_word = found.groups()
    unit, is_rolled = _UNITS[word], bool(re.search("[-d]", count or ""))
    if is_rolled and not Dice.parse(count).count:  # "10-5 days" is no sum
        raise ValueError(text)
    length = (Dice.parse(count).mean if is_rolled else _count(count)) / int(times or 1)
    deadline = None
    if for_word:
        span, of = _count(for_count), _UNITS[for_word]
        if of != "roll" and (is_rolled or (of != unit and not {of, unit} <= _FIXED.keys())):
            raise ValueError(text)
        rolls = span if of == "roll" else span * _FIXED.get(of, 1) / _FIXED.get(unit, 1) / length
        if not 1 <= (deadline := int(rolls)) <= LONGEST_DEADLINE:
            raise ValueError(text)
    if length <= 0:
        raise ValueError(text)
    for small in "day", "hour", "minute", "second":
        if length < 1 and _FIXED.get(unit, 0) > _FIXED[small]:
            length, unit = length * _FIXED[unit] / _FIXED[small], small
    clock = Interval(float(length), unit, _PLURALS[unit], deadline)
    return Interval(deadline=deadline, average=clock, note=_note(text)) if is_rolled else clock


def _count(word: str | None) -> Fraction:
    if word and not (re.fullmatch(r"[0-9]{1,7}(\.[0-9]{1,2})?", word) and float(word)):
        raise ValueError(word)
    return Fraction(word or 1)
