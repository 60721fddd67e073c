"""The article's shortcut for an N and T beyond its table, beside the exact answer."""

import math
from dataclasses import dataclass
from fractions import Fraction

from ..harm.levels import Written
from ..harm.types import ByType
from ..inputs import whole
from ..poison.course import Course, analyse
from ..poison.summary import title
from ..words import Summarised, Summary, amount, percent

MOST_DOUBLED = 60


@dataclass(frozen=True, repr=False)
class Doubling(Summarised):
    """What the shortcut says. `course` has the true figures."""

    rolls: Fraction
    k_counts: tuple[Fraction, ...]
    """From K=0 up to half of N: the shortcut knows of no more ones than that."""
    harm: ByType[int]
    course: Course

    def summary(self) -> Summary:
        """Each estimate, and then the true mean."""
        exact = self.course.k_means
        rows = [("Rolls", self.rolls, self.course.rolls.mean)]
        rows += [(f"K={k}", count, exact[k]) for k, count in enumerate(self.k_counts[:3])]
        rows += [("K=3 or more", sum(self.k_counts[3:], Fraction()), exact[3:].sum())]
        rows += [
            (name, Fraction(self.harm[name]), each.mean) for name, each in self.course.harm.items()
        ]
        lines = tuple((name, _beside(float(guess), mean)) for name, guess, mean in rows if mean)
        return Summary(f"The doubling shortcut for {title(self.course.poison)}", lines)


def _beside(guess: float, mean: float) -> str:
    share = abs(guess / mean - 1)
    gap = f": {percent(share)} too {'high' if guess > mean else 'low'}" if 0 < share < 1 else ""
    true = f"{mean:,.2f}" if mean >= 0.01 else amount(mean)
    return f"The shortcut says {round(guess, 2):,g} and the true mean is {true}{gap}."


def doubling(n: int, t: int, harm: Written | None = None) -> Doubling:
    """Follow the article's eight steps, from the row for half of N and T by its table's recipe.

    >>> shortcut = doubling(12, 12, {"HP": [3, 10, 25]})
    >>> shortcut.harm["HP"], round(shortcut.course.harm["HP"].mean, 2)
    (66, 119.45)
    """
    n, t = whole("n", n, 2, MOST_DOUBLED), whole("t", t, 2, MOST_DOUBLED)
    if n % 2 or t % 2:
        raise ValueError(f"The shortcut halves N and T, so both must be even, not {n} and {t}.")
    course, half = analyse(n=n, t=t, harm=harm or {}), analyse(n=n // 2, t=t // 2).exact
    printed = math.ceil(half.rolls.mean)
    rolls = printed - Fraction(1, 2)
    ones = [
        _reread(printed * count / half.rolls.mean, printed) * rolls / printed
        for count in half.k_counts[1:]
    ]
    counts = rolls - sum(ones), *ones
    levels = course.poison.levels

    def total(name: str) -> int:
        dealt = sum(count * levels.amount(name, k).mean for k, count in enumerate(counts))
        return math.ceil(dealt) + min(n, t) // 2

    return Doubling(rolls, counts, ByType((name, total(name)) for name in levels), course)


def _reread(count: Fraction, rolls: int) -> int:
    """Step 5: the whole number that a count, coded in plus signs, stands for once doubled."""
    number, pluses = divmod(math.floor(4 * count), 4)
    return number + (0, 0, 1, 1 if rolls < 16 else 2)[pluses]
