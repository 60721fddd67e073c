"""A claim of the article's, and the few ways in which a verdict on one is reached."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from ...markov.accuracy import TOLERANCE
from ...tables.cells import Number
from ...words import counted, percent

Verdict = Literal["holds", "nearly", "in part", "differs"]

NEAR = Fraction(5, 100)
"""An estimate that is this close to the true value nearly holds."""
MOST = Fraction(3, 4)
"""A general statement that is true in this share of its cases nearly holds.

One that is true in more than half holds in part.
"""

CHANCES = {
    "extremely unlikely": (0, 5),
    "an outside chance": (0, 10),
    "low": (0, 25),
    "moderate": (10, 50),
    "significant": (25, 100),
    "probably": (50, 100),
    "high": (50, 100),
    "very likely": (75, 100),
}
"""The article's words for a chance, and the percentages that each is taken to mean."""


class Claim(NamedTuple):
    """A paraphrase, what the article states, what is true, and how the two compare."""

    says: str
    stated: str
    exact: str
    verdict: Verdict


CLAIM_COLUMNS = "The article says", "Stated", "Exact", "Verdict"

_VERBS: Mapping[Verdict, str] = {
    "holds": "hold{}",
    "nearly": "nearly hold{}",
    "in part": "hold{} in part",
    "differs": "differ{}",
}


def tally(claims: Sequence[Claim]) -> str:
    """How many claims have each verdict."""
    counts = Counter(claim.verdict for claim in claims)
    parts = [
        f"{counts[verdict]} {verb.format('s' * (counts[verdict] == 1))}"
        for verdict, verb in _VERBS.items()
        if counts[verdict]
    ]
    return f"{counted(len(claims), 'claim')}: {', '.join(parts)}"


def figures(value: Number, places: int = 2) -> str:
    """A number to so many places, or in full if it has fewer."""
    if value == math.inf:
        return "∞"
    if 0 < value < 10**-places:
        return f"{float(value):.2g}" if value > 1e-4 else "<0.0001"
    text = f"{float(value):,.{places}f}"
    is_short = math.isclose(value, round(float(value), places), rel_tol=TOLERANCE)
    return text.rstrip("0").rstrip(".") if is_short and places else text


def more(this: Number, that: Number) -> bool:
    """Whether one figure is above another by more than a float's error."""
    return this > that and not math.isclose(this, that, rel_tol=10 * TOLERANCE)


def fact(says: str, stated: str, exact: str, holds: bool) -> Claim:
    """A statement that is true or false."""
    return Claim(says, stated, exact, "holds" if holds else "differs")


def same(says: str, stated: object, exact: object, aside: str = "") -> Claim:
    """A count or a quotation, which must match."""
    return fact(says, str(stated), _with(str(exact), aside), stated == exact)


def working(says: str, stated: str, exact: Number, unit: str = "", aside: str = "") -> Claim:
    """A piece of arithmetic, which holds if it is right to the digits stated."""
    places = -int(Decimal(stated).as_tuple().exponent)
    holds = abs(Fraction(stated) - Fraction(exact)) <= Fraction(1, 2 * 10**places)
    found = figures(exact, max(2, places + 1)) + unit
    return fact(says, stated + unit, _with(found, aside), holds)


def estimate(says: str, stated: str, exact: Number, unit: str = "", aside: str = "") -> Claim:
    """A figure that is only meant to be about right."""
    claim = working(says, stated, exact, unit, aside)
    is_near = abs(Fraction(stated) - Fraction(exact)) <= NEAR * Fraction(exact)
    return claim._replace(verdict="nearly") if claim.verdict == "differs" and is_near else claim


def fits(word: str, chance: Number) -> bool:
    """Whether a chance is what a word promises."""
    low, high = CHANCES[word]
    return low <= 100 * chance <= high


def meaning(word: str) -> str:
    """A word for a chance, with what it is taken to mean."""
    low, high = CHANCES[word]
    span = (
        f"up to {high}%" if not low else f"{low}% or more" if high == 100 else f"{low} to {high}%"
    )
    return f"{word} ({span})"


def likely(says: str, word: str, chance: Number, aside: str = "") -> Claim:
    """A chance that is given in words."""
    return fact(says, meaning(word), _with(percent(float(chance)), aside), fits(word, chance))


def general(says: str, stated: str, cases: Iterable[bool], what: str, aside: str = "") -> Claim:
    """A statement that is tried in many cases."""
    results = list(cases)
    true, count = sum(results), len(results)
    if true == count:
        share = "both" if count == 2 else f"all {count}"
        return Claim(says, stated, _with(f"true in {share} {what}", aside), "holds")
    verdict: Verdict = (
        "nearly" if true >= MOST * count else "in part" if 2 * true > count else "differs"
    )
    return Claim(says, stated, _with(f"true in {true or 'none'} of {count} {what}", aside), verdict)


def _with(text: str, aside: str) -> str:
    return f"{text}{' ' if aside.startswith('of ') else '; '}{aside}" if aside else text
