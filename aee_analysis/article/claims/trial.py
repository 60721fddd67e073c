"""Tries what is said of an option: one figure with it, set against another."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ...markov import Distribution
from ...markov.arrays import Floats
from ...poison.course import Course
from ...poison.poison import BANGS, OPTIONS, Poison
from ...words import percent
from .claim import NEAR, figures, more

CHOICES: Mapping[str, Mapping[str, Any]] = {
    **{title: {name: True} for name, title in OPTIONS.items()},
    **{title: {"bang": name} for name, title in BANGS.items()},
}
"""Each option by the article's name, as inputs."""

SAMPLE_HARM = {"HP": [1, 5, 10]}
"""The levels of the article's first worked example."""

LATER = 4
"""The roll that stands for later in the course: the article speaks of the first two or three."""


class Trial:
    """A poison with one option, and the same poison with other options or none."""

    def __init__(self, base: Poison, option: str, fixed: int | None = None) -> None:
        rules = CHOICES[option]
        self._base = base
        self.poison = base.but(**rules, **({"fixed": fixed} if "bang" in rules else {}))

    @property
    def course(self) -> Course:
        """With the option."""
        return course_of(self.poison)

    def also(self, **changes: Any) -> Course:
        """With the option and these changes."""
        return course_of(self.poison.but(**changes))

    def instead(self, **changes: Any) -> Course:
        """With these changes, and without the option."""
        return course_of(self._base.but(**changes))


@lru_cache(maxsize=32)
def course_of(poison: Poison) -> Course:
    """A course that several statements can share."""
    return Course(poison)


Measure = Callable[[Course], float]


def rolls(course: Course) -> float:
    """The mean length."""
    return course.rolls.mean


def harm_of(course: Course) -> Distribution:
    """The total of the first damage type."""
    return next(iter(course.harm.values()))


def harm(course: Course) -> float:
    """The mean of that total."""
    return harm_of(course).mean


def harm_spread(course: Course) -> float:
    """The standard deviation of that total."""
    return harm_of(course).std


def cured(course: Course) -> float:
    """The chance of a cure."""
    return course.chances["cured"]


@lru_cache(maxsize=32)
def k_on(course: Course, roll: int) -> Floats:
    """The chance of each K on a roll, or on the last there can be."""
    shares: Floats = course.k_by_roll(roll)[-1]
    return shares


def mean_k(course: Course, roll: int) -> float:
    """The mean K on a roll."""
    return float(k_on(course, roll) @ range(course.poison.n + 1))


def k_spread(course: Course, roll: int) -> float:
    """The standard deviation of K on a roll."""
    gaps = [(k - mean_k(course, roll)) ** 2 for k in range(course.poison.n + 1)]
    return math.sqrt(k_on(course, roll) @ gaps)


def bad_roll(course: Course, roll: int) -> float:
    """The chance of two or more ones on a roll."""
    return float(k_on(course, roll)[2:].sum())


def ones(course: Course) -> float:
    """The mean of K, added up over the course."""
    return float(sum(k * count for k, count in enumerate(course.k_means) if k))


class Relation(NamedTuple):
    """How the first figure should stand to the second, and what that is taken to mean."""

    test: Callable[[float, float], bool]
    meaning: str = ""


MORE = Relation(more)
LESS = Relation(lambda this, that: more(that, this))
SAME = Relation(lambda this, that: not more(this, that) and not more(that, this))
FAR_MORE = Relation(lambda this, that: not more(1.5 * that, this), "half as much again, or more")
FAR_LESS = Relation(lambda this, that: not more(1.5 * this, that), "a third less, or more")
ABOUT = Relation(lambda this, that: abs(this - that) <= NEAR * that, f"within {float(NEAR):.0%}")

Pair = Callable[[Trial], tuple[float, float]]


def versus(measure: Measure) -> Pair:
    """A figure with the option, and without it."""
    return lambda trial: (measure(trial.course), measure(trial.instead()))


def over_time(measure: Callable[[Course, int], float]) -> Pair:
    """A figure on a later roll, and on the first."""
    return lambda trial: (measure(trial.course, LATER), measure(trial.course, 1))


class Effect(NamedTuple):
    """Something that the article says of an option, which can be tried at any N and T."""

    says: str
    stated: str
    relation: Relation
    pair: Pair
    words: str
    """The two figures in a sentence: ``{}`` for an amount, or ``{%}`` for a chance."""
    applies: Callable[[Poison], bool] = lambda _: True
    example: tuple[int, int] = (4, 5)
    """The T and N that the erratum quotes: as a rule, those of the article's worked example."""

    @property
    def promise(self) -> str:
        """What is stated, and how that is read."""
        meaning = self.relation.meaning
        return f"{self.stated} ({meaning})" if meaning else self.stated

    def holds(self, trial: Trial) -> bool:
        """Whether it is true of one poison."""
        return self.relation.test(*self.pair(trial))

    def found(self, trial: Trial) -> str:
        """The figures for one poison."""
        show = percent if "{%}" in self.words else figures
        return self.words.replace("{%}", "{}").format(*map(show, self.pair(trial)))
