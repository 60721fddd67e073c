"""Arcane Strain, the traumas that it brings, and getting rid of both."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from ...dice import Dice
from ...inputs import switch, whole
from ...markov import TIMED_OUT, End, Step, TooLargeError
from ...result import Result
from ...words import Summary, amount, counted, percent
from ..total import Total
from .basics import MOST_POINTS, PAIRS, bonus_of, faces, pairs

TRAUMAS = (
    *("Weak", "Dizzy", "Fatigued", "Dumbfounded", "Rash", "Flippant"),
    *("Winded", "Apathetic", "Doubtful", "Deathwish"),
)
MOST_DAYS = 3_650
_MOST_WORK = 3 * 10**9  # a few seconds for the distribution of the days
CONCENTRATION_TARGET = 20
_NIGHT, _DAY_AND_NIGHT = Dice.parse("1d4"), Dice.parse("3d4")


class Mind(NamedTuple):
    """A caster's strain and traumas."""

    strain: int
    traumas: int

    def __str__(self) -> str:
        return f"strain {self.strain}, traumas {self.traumas}"


def strain(
    *, load: int, threshold: int = 10, resistant: int = 0, until: int = 1, days: int | None = None
) -> Strain:
    """Casting ``load`` spell levels a day, ``until`` so many traumas or for so many ``days``.

    Each Strain Resistant feat, counted by ``resistant``, adds 2 to the threshold.
    """
    load, until = whole("load", load, 0, MOST_POINTS), whole("until", until, 1, len(TRAUMAS))
    threshold = whole("threshold", threshold, 1, 50) + 2 * whole("resistant", resistant, 0, 10)
    days = None if days is None else whole("days", days, 1, MOST_DAYS)

    def day(mind: Mind) -> Iterator[Step[Mind]]:
        evening = mind.strain + load
        traumas = min(max(mind.traumas, evening // threshold), len(TRAUMAS))
        gained = {"traumas": traumas - mind.traumas}
        for slept, ways in _NIGHT.ways.items():
            morning = Mind(max(evening - slept, 0), traumas)
            yield ways, End("traumatised") if traumas >= until else morning, gained

    goal = "the first trauma" if until == 1 else f"{until} traumas"
    limit = f" or {counted(days, 'day')}" if days else ""
    result = Strain.of(
        Mind(0, 0),
        day,
        ["traumatised", TIMED_OUT],
        marks=["traumas"],
        deadline=days,
        advice="Lower the traumas, the days or the threshold.",
        title=f"{counted(load, 'spell level')} a day against {threshold}, until {goal}{limit}",
    )
    if days and days > (most := math.isqrt(_MOST_WORK // len(result.moves.source))):
        raise TooLargeError(
            "days at this threshold", most, "Lower the traumas, the days or the threshold."
        )
    return result


class Strain(Result):
    """It ends ``traumatised``, ``timed_out`` when the days are up, or ``never``."""

    step_name = "days"
    days = Total("The days until the end.")
    traumas = Total("The traumas gained by then.")

    @property
    def each_trauma(self) -> float:
        """The chance of having any one kind of trauma by then. It is the same for all `TRAUMAS`."""
        return self.traumas.mean / len(TRAUMAS)

    def summary(self) -> Summary:
        """How soon the traumas come, in plain words."""
        if not self.ladder.deadline:
            return super().summary()
        mean, each = self.traumas.mean, percent(self.each_trauma)
        traumas = f"{amount(mean)} on average; the chance of any one kind is {each}."
        return self._card(
            self._how_long(),
            ("Traumas", traumas if mean else "None."),
            timed_out="the days run out",
        )


def cleansing(
    *, strain: int, traumas: int, concentration: int, dispirited: bool = False
) -> Cleansing:
    """Whole days given to Concentration checks, until strain and traumas are gone."""
    start = Mind(
        whole("strain", strain, 0, MOST_POINTS), whole("traumas", traumas, 0, len(TRAUMAS))
    )
    passing = faces(bonus_of("concentration", concentration), CONCENTRATION_TARGET)
    passes = pairs(passing, switch("dispirited", dispirited))

    def then(strain: int, traumas: int) -> Mind | End:
        return Mind(max(strain, 0), traumas) if strain > 0 or traumas else End("clear")

    def day(mind: Mind) -> Iterator[Step[Mind]]:
        one = {"days": 1}
        if mind.strain:
            for weight, dice in (passes, _DAY_AND_NIGHT), ((PAIRS - passes) * 4**2, _NIGHT):
                for shed, ways in dice.ways.items():
                    yield weight * ways, then(mind.strain - shed, mind.traumas), one
        elif mind.traumas:
            yield passes, then(0, mind.traumas - 1), one
            yield PAIRS - passes, mind, one
        else:
            yield 1, End("clear"), {}

    title = f"Cleansing {start}, passing {percent(passes / PAIRS)} of days"
    return Cleansing.of(start, day, ["clear"], marks=["days"], title=title)


class Cleansing(Result):
    """It ends ``clear``, or ``never`` if there is a trauma and 20 is out of reach."""

    step_name = "days"
    days = Total("The days until clear of both.")
