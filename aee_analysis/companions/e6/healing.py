"""Getting Fighting Spirit and Vitality back by rest."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...dice import Dice
from ...inputs import number, switch, whole
from ...markov import End, Step, TooLargeError
from ...result import Result, counting, in_words
from ...words import Summary
from ..total import Total
from .basics import MOST_POINTS, bonus_of

WEEK = 7
MOST_VITALITY = 100
MOST_NIGHTS = 300
_SUPPRESSION = Dice.parse("2d4")
_MARKS = "days", "days_to_spirit", "days_to_vitality"


class Missing(NamedTuple):
    """The points still to come back, and the unbroken days of bed rest towards the next."""

    spirit: int
    vitality: int
    streak: int = 0
    suppressed: bool = False

    def __str__(self) -> str:
        stage = "suppressed" if self.suppressed else f"{self.streak} unbroken"
        return f"missing {self.spirit} Fighting Spirit and {self.vitality} Vitality, {stage}"


def rest(
    *,
    level: int,
    spirit_lost: int = 0,
    vitality_lost: int = 0,
    modifier: int = 0,
    bed_rest: bool = False,
    interrupted: float = 0,
    suppressed: bool = False,
) -> Rest:
    """Nights of rest, each broken with the chance ``interrupted``, until all the points are back.

    ``modifier`` is Constitution's. ``suppressed`` begins with entry 16 of the d30.
    """
    in_bed, broken = switch("bed_rest", bed_rest), number("interrupted", interrupted, 0, 1)
    nightly = max(whole("level", level, 1, 100) + bonus_of("modifier", modifier), 1) * (1 + in_bed)
    start = Missing(
        whole("spirit_lost", spirit_lost, 0, MOST_POINTS),
        whole("vitality_lost", vitality_lost, 0, MOST_VITALITY),
        suppressed=switch("suppressed", suppressed),
    )
    if start.spirit > MOST_NIGHTS * nightly:
        raise TooLargeError(
            "nights of rest", MOST_NIGHTS, "Lower the Spirit lost, or raise the level."
        )

    def day(now: Missing) -> Iterator[Step[Missing]]:
        def lasting(days: int) -> dict[str, int]:
            counts = days, days * (now.spirit > 0), days * (now.vitality > 0)
            return dict(zip(_MARKS, counts, strict=True))

        if not (now.spirit or now.vitality):
            yield 1, End("healed"), {}
        elif now.suppressed:
            for days, ways in _SUPPRESSION.ways.items():
                yield ways, now._replace(suppressed=False), lasting(days)
        else:
            weeks, streak = divmod(now.streak + (in_bed and now.vitality > 0), WEEK)
            rested = Missing(max(now.spirit - nightly, 0), now.vitality - weeks, streak)
            unbroken = broken.denominator - broken.numerator
            yield unbroken, rested if any(rested) else End("healed"), lasting(1)
            yield broken.numerator, now._replace(streak=0), lasting(1)

    title = f"{'Bed rest' if in_bed else 'Rest'} at {nightly} Fighting Spirit a night"
    return Rest.of(
        start, day, ["healed"], marks=_MARKS, advice="Lower the points lost.", title=title
    )


class Rest(Result):
    """It ends ``healed``, or ``never``: only bed rest restores Vitality."""

    step_name = "days"
    days = Total("The days until all the points are back.")
    days_to_spirit = Total("The days until Fighting Spirit is full.")
    days_to_vitality = Total("The days until Vitality is full.")

    def summary(self) -> Summary:
        """How long each pool takes, in plain words."""
        pools = {"Fighting Spirit": self.days_to_spirit, "Vitality": self.days_to_vitality}
        lines = [
            (name, in_words(days, counting("days")) if days.finite else "It never comes back.")
            for name, days in pools.items()
        ]
        return self._card(*lines)
