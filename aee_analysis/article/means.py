"""What a cell of the table should hold: the true mean, or what the article's recipe makes of it."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial

from ..poison.course import Course
from ..poison.poison import Poison
from ..poison.pools import OUTCOMES
from ..tables.captions import CURE
from ..tables.cells import Figure, Number
from ..tables.cures import can_cure
from ..tables.grid import ARTICLE
from .headings import HARM, QUANTILES, k_of

Means = Callable[[Course, str], Figure]
"""The figure for one column of a course's row."""


class _Known(Figure):
    """A figure that is always settled by its fraction, and never by its float."""

    def settled(self, step: Fraction) -> Fraction | None:
        return Fraction(self.exact()) if self.exact else None


def _known(number: Number) -> Figure:
    return _Known(float(number), lambda: number)


def chance_of_ones(n: int, k: int) -> Fraction:
    """The chance of exactly k ones among n dice."""
    return Fraction(math.comb(n, k) * 5 ** max(n - k, 0), 6**n)


def is_plain(poison: Poison) -> bool:
    """Whether a poison follows the core rules, as the article's table does."""
    return not (poison.options() or poison.victim)


def true_mean(course: Course, column: str) -> Figure:
    """The mean number of rolls, or of rolls with one K."""
    poison, k = course.poison, k_of(column)
    if k is not None and k > poison.n:
        return _known(0)
    exact = partial(_exact, course, k)
    if poison.n in ARTICLE and poison.t in ARTICLE and is_plain(poison):
        return _known(exact())
    value = course.k_means.sum() if k is None else course.k_means[k]
    return Figure(float(value), exact if course.is_finite else None, has_victim=bool(course.victim))


def true_figure(course: Course, column: str) -> Figure:
    """The figure for any column, with the Ks as mean counts."""
    is_finite = course.is_finite
    if column == CURE:
        return _known(0 if can_cure(course) else math.inf)
    if column in QUANTILES:
        return _known(course.rolls.quantile(QUANTILES[column]))
    if column in OUTCOMES:
        chance = float(course.chances.get(column, 0))
        return Figure(chance, (lambda: course.exact.chances[column]) if is_finite else None, True)
    if not column.startswith(HARM):
        return true_mean(course, column)
    if (name := column.removeprefix(HARM)) not in course.poison.levels:
        return _known(0)
    mean = float(course.harm[name].mean)
    exact = (lambda: course.exact.harm[name].mean) if is_finite else None
    return Figure(mean, exact, has_victim=bool(course.victim))


def true_chance(course: Course, column: str) -> Figure:
    """The same, with the Ks as the chance of meeting each."""
    if (k := k_of(column)) is None or k > course.poison.n:
        return true_figure(course, column)
    return Figure(course.k_count(k).at_least_one, is_chance=True)


def _exact(course: Course, k: int | None) -> Number:
    return course.exact.rolls.mean if k is None else _exact_counts(course)[k]


@lru_cache(maxsize=1)
def _exact_counts(course: Course) -> list[Number]:
    """As a list: to import pandas for the Series would take longer than the whole check."""
    return course.exact.counts(course.moves.marks["k"], course.poison.n + 1)


def by_recipe(course: Course, column: str) -> Figure:
    """The article's way: round E up, and then multiply by the chance of exactly K ones."""
    if (k := k_of(column)) is None:
        return true_figure(course, column)
    rolls = int(true_mean(course, "E").rounded_up().text)
    return _known(rolls * chance_of_ones(course.poison.n, k))
