"""When a victim drops, what they have left, and how long until they are well."""
# ruff: noqa: RUF009

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from ..harm import points
from ..harm.types import ByType
from ..harm.wounds import DEAD
from ..inputs.declared import Declared, declare
from ..inputs.kinds import Text
from ..interval import Interval
from ..markov import NEVER, Distribution, TooLargeError
from ..markov.arrays import Floats
from ..poison.events import Event
from ..poison.systems import analyse
from ..result import Result
from ..tabular import Tabular
from ..words import Summarised, Summary, amount, at_most, percent
from .members import Hazard

MOST_ROLLS_SHOWN = 60


@dataclass(frozen=True, repr=False)
class Rest(Declared):
    """How fast points come back once it is over."""

    # fmt: off
    regain: Any = declare(
        "rest", Event.declared()["heal"].kind, "Regains",
        "Points regained once it is over: 2, 1d4, or by kind, as in HP=1d8, CON=1.")
    per: str = declare(
        "rest", Text(60), "Every", "The time that this takes, such as 8 hours. By default, a day.")
    # fmt: on

    @property
    def clock(self) -> Interval:
        """The time between two gains. One that has no fixed length is counted in rests."""
        clock = Interval.parse(self.per or "1 day")
        return Interval(1, "rest", "rests") if clock.note or clock.deadline else clock


def aftermath(poison: Hazard, regain: Any = None, per: str = "") -> Aftermath:
    """When each of the victim's pools runs out, what is left, and the time to regain it."""
    return Aftermath(poison if isinstance(poison, Result) else analyse(poison), Rest(regain, per))


class Aftermath(Summarised):
    """Each figure is by pool, for those that are harmed."""

    def __init__(self, course: Result, rest: Rest) -> None:
        if not (victim := course.victim):
            raise ValueError("There is no victim. Give one points to lose, such as HP=30.")
        self.course, self.rest, self.victim = course, rest, victim
        self.pools, self._step = (
            list(course.wounds),
            "turn" if getattr(course, "idles", 0) else "roll",
        )
        rates = (
            rest.regain
            if isinstance(rest.regain, Mapping)
            else dict.fromkeys(self.pools, rest.regain)
        )
        chosen = ((victim.pools.chosen("regain", pool), rate) for pool, rate in rates.items())
        self.rates = ByType((pool, rate) for pool, rate in chosen if rate and pool in self.pools)
        self._left_of = cache(lambda pool: points.points_left(course, pool))
        self._rests_of = cache(lambda pool: points.time_to_regain(course, pool, self.rates[pool]))

    @cached_property
    def drained_by(self) -> ByType[Floats]:
        """The chance of having run out by each roll, until 99% of it is in, or for 60 rolls."""
        course, rolls = self.course, 1
        curves = {pool: points.drained_by(course, pool, MOST_ROLLS_SHOWN) for pool in self.pools}
        for pool, curve in curves.items():
            rolls = max(rolls, 1 + int(curve.searchsorted(0.99 * course.drained[pool])))
        return ByType((pool, curve[:rolls]) for pool, curve in curves.items())

    @cached_property
    def left(self) -> ByType[Distribution]:
        """The points after the last roll, in the courses that end."""
        return ByType((pool, self._left_of(pool)) for pool in self._ended)

    @cached_property
    def rests(self) -> ByType[Distribution]:
        """How many times a survivor must regain points, for the pools that have a rate."""
        return ByType((pool, self._rests_of(pool)) for pool in self._regained)

    @property
    def _ended(self) -> list[str]:
        return self.pools if self.course.chances[NEVER] < 1 else []

    @property
    def _regained(self) -> list[str]:
        lives = any(each for end, each in self.course.chances.items() if end not in (DEAD, NEVER))
        return list(self.rates) if lives else []

    def by_roll(self) -> Tabular:
        """`drained_by`, in a table."""
        curves = {pool: curve for pool, curve in self.drained_by.items() if curve.any()}
        columns = zip(*curves.values(), strict=True)
        rows = [[str(roll), *map(percent, each)] for roll, each in enumerate(columns, 1)]
        headings = [f"by {self._step}", *(f"{pool} has run out" for pool in curves)]
        return Tabular(headings, rows, right=range(len(headings)))

    def summary(self) -> Summary:
        """The same in plain words."""
        parts = (
            ("runs out", self.pools, self._runs_out),
            ("left", self._ended, self._left),
            ("is back", self._regained, self._well),
        )
        lines = [
            (f"{pool} {heading}", _or_why_not(say, pool))
            for heading, pools, say in parts
            for pool in pools
        ]
        course = self.course
        given = f" (given: {course.condition.replace('_', ' ')})" if course.condition else ""
        title = f"{self.victim.name or 'The victim'}, after {course.title}{given}"
        return Summary(title, tuple(lines) or (("Unharmed", "No points are lost."),))

    def _runs_out(self, pool: str) -> str:
        chance, curve = self.course.drained[pool], self.drained_by[pool]
        if not chance:
            return "Never."
        half, most = (1 + int(np.searchsorted(curve, share * chance)) for share in (0.5, 0.9))
        if half > len(curve):
            return f"{percent(chance)}, mostly after {self._step} {len(curve)}."
        late = f", and nine times in ten by {self._step} {most}" * (half < most <= len(curve))
        return f"{percent(chance)}. If so, half the time by {self._step} {half}{late}."

    def _left(self, pool: str) -> str:
        left = self._left_of(pool)
        ends = " if it ends" * (self.course.chances[NEVER] > 0)
        full, (half, worst) = self.victim.pools[pool], map(left.quantile, (0.5, 0.1))
        if worst == full:
            return f"Nine times in ten or more, all {full:,}{ends}."
        spread = "At least half the time all" if half == full else f"Half the time {at_most(half)}"
        spread += f", and one time in ten {at_most(worst)}" * (half != worst)
        return f"{amount(left.mean)} of {full:,} on average{ends}. {spread}."

    def _well(self, pool: str) -> str:
        rests, clock = self._rests_of(pool), self.rest.clock
        rate = f"at {self.rates[pool]} every {(self.rest.per or 'day').removeprefix('1 ')}"
        if rests.variance < 1e-18:
            always = clock(rests.median) if rests.median else "at once"
            return f"For a survivor, {rate}: always {always}."
        half, most = (
            f"within {clock(x)}" if x else "at once" for x in map(rests.quantile, (0.5, 0.9))
        )
        spread = f"half the time {half}, and " * (half != most)
        return f"For a survivor, {rate}: {spread}nine times in ten {most}."


def _or_why_not(say: Callable[[str], str], pool: str) -> str:
    """One figure that is out of reach does not cost the reader the others."""
    try:
        return say(pool)
    except TooLargeError as error:
        return str(error)
