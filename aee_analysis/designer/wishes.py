"""One figure that a poison should have, and how near is near enough."""
# ruff: noqa: D102

from __future__ import annotations

from dataclasses import dataclass

from ..harm.points import drained_by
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
        return round(abs(value - self.wanted) / self.margin, 9)


@dataclass(frozen=True)
class Length(Wish):
    """The mean number of rolls."""

    subject = "the length"
    within = f"{ROLLS_MARGIN} rolls"

    def of(self, course: Course) -> float:
        return course.rolls.mean

    def words(self, *values: float) -> str:
        figures = _either(*values, places=1)
        return f"{figures} {'roll' if figures == '1' else 'rolls'}"


@dataclass(frozen=True)
class MeanHarm(Wish):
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

    def of(self, course: Course) -> float:
        return course.harm[self.damage].mean

    def words(self, *values: float) -> str:
        return f"{_either(*values, places=1 if self.wanted >= 20 else 2)} {self.damage}"


@dataclass(frozen=True)
class Death(Wish):
    """The chance that the victim dies."""

    subject = "the chance of death"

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
