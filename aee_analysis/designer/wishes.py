"""One figure that a poison should have, and how near is near enough."""
# ruff: noqa: D102

from __future__ import annotations

import math
from dataclasses import dataclass, field
from statistics import NormalDist

from ..harm.points import drained_by
from ..harm.types import kind
from ..poison.course import Course
from ..result import Result
from ..words import counted

ROLLS_MARGIN = 0.25
HARM_MARGIN = 0.01
"""A share of the harm."""
CHANCE_MARGIN = 0.005


@dataclass(frozen=True)
class Wish:
    """A figure of a course."""

    wanted: float
    margin: float
    kept: bool = field(default=False, kw_only=True)
    """Whether nobody asked for it: it is only what a given poison has."""

    def of(self, course: Course) -> float:
        """What a course has."""
        raise NotImplementedError

    def words(self, *values: float) -> str:
        """Some values of it: "6.4 or 7.9 rolls"."""
        raise NotImplementedError

    @property
    def subject(self) -> str:
        """What it is about."""
        raise NotImplementedError

    @property
    def within(self) -> str:
        """Its margin, in words."""
        points = counted(100 * self.margin, "point")
        return f"{'half a point' if self.margin == CHANCE_MARGIN else points} of {self.subject}"

    def miss(self, value: float) -> float:
        """In margins. It is rounded, so that a miss of just one margin does not fail."""
        return round(min(abs(value - self.wanted), 1e99) / self.margin, 9)

    def is_served_by(self, damage: str, pool: str, fatal: tuple[str, ...]) -> bool:
        """Whether the levels of a type, which comes off this pool, are to be set for this wish."""
        return False

    def straight(self, value: float) -> float:
        """A value on a scale that is nearly linear in the logs of T and of the harm: the probit."""
        # Where 0 or 1 will do, a chance that is all but that is no overshoot.
        least, gap = (1e-4 if x <= self.margin else 1e-9 for x in (self.wanted, 1 - self.wanted))
        return NormalDist().inv_cdf(min(max(value, least), 1 - gap))

    @property
    def band(self) -> tuple[float, float]:
        """The least and the most that will do, on that scale."""
        low, high = max(self.wanted - self.margin, 1e-4), min(self.wanted + self.margin, 1 - 1e-4)
        return self.straight(low), self.straight(high)


@dataclass(frozen=True)
class Mean(Wish):
    """The mean of a total. Its log is nearly linear."""

    def straight(self, value: float) -> float:
        return math.log(min(max(value, self.wanted / 1e3), self.wanted * 1e3))

    @property
    def band(self) -> tuple[float, float]:
        share = min(self.margin / self.wanted, 0.5)
        return self.straight(self.wanted * (1 - share)), self.straight(self.wanted * (1 + share))


@dataclass(frozen=True)
class Length(Mean):
    """The mean number of rolls."""

    subject = "the length"
    within = f"{ROLLS_MARGIN} rolls"

    def of(self, course: Course) -> float:
        return course.rolls.mean

    def words(self, *values: float) -> str:
        figures = _either(*values, places=1)
        return f"{figures} {'roll' if figures == '1' else 'rolls'}"


@dataclass(frozen=True)
class MeanHarm(Mean):
    """The mean total of one type."""

    damage: str

    @property
    def subject(self) -> str:
        return f"the {self.damage} harm"

    @property
    def within(self) -> str:
        if self.margin > HARM_MARGIN * self.wanted:
            return f"{self.margin:g} {self.damage}"
        return f"{HARM_MARGIN:.0%} of the harm"

    def is_served_by(self, damage: str, pool: str, fatal: tuple[str, ...]) -> bool:
        return kind(damage) == kind(self.damage)

    def of(self, course: Course) -> float:
        return course.harm[self.damage].mean

    def words(self, *values: float) -> str:
        return f"{_either(*values, places=1 if self.wanted >= 20 else 2)} {self.damage}"


@dataclass(frozen=True)
class Death(Wish):
    """The chance that the victim dies."""

    subject = "the chance of death"

    def is_served_by(self, damage: str, pool: str, fatal: tuple[str, ...]) -> bool:
        return pool in fatal

    def of(self, course: Course) -> float:
        return course.chances["dead"]

    def words(self, *values: float) -> str:
        is_remote = all(0 < each < 0.0005 for each in values)
        return f"{'under 0.1%' if is_remote else _chances(*values)} dead"


@dataclass(frozen=True)
class Doom(Death):
    """The same, where failure stands for a death that takes no points."""

    def of(self, course: Course) -> float:
        return doom(course)


@dataclass(frozen=True)
class Drained(Wish):
    """The chance that a pool has run out, by some roll or at all."""

    pool: str
    by: int | None

    @property
    def subject(self) -> str:
        return f"the chance of being {self.event}"

    @property
    def event(self) -> str:
        """What happens to the victim."""
        return f"out of {self.pool}" + (f" by roll {self.by}" if self.by else "")

    def is_served_by(self, damage: str, pool: str, fatal: tuple[str, ...]) -> bool:
        return pool == self.pool

    def of(self, course: Course) -> float:
        if self.by:
            return float(drained_by(course, self.pool, self.by)[-1])
        return course.chance_drained(self.pool)

    def words(self, *values: float) -> str:
        return f"{_chances(*values)} {self.event}"


def doom(result: Result) -> float:
    """The chance of death or failure."""
    return result.chances.get("dead", 0.0) + result.chances.get("failed", 0.0)


def _either(*values: float, places: int, unit: str = "") -> str:
    figures = (f"{round(each, places):,g}{unit}".replace("inf", "∞") for each in values)
    return " or ".join(dict.fromkeys(figures))


def _chances(*values: float) -> str:
    return _either(*(100 * each for each in values), places=1, unit="%")
