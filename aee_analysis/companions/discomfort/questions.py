"""Short cuts to the usual questions. Each takes the ``die`` and the readings of `analyse`."""

from fractions import Fraction
from typing import Any

from ...inputs import number, whole
from ...markov import Distribution
from .exposure import Exposure, analyse
from .schedule import MOST_EVENTS


def standing(index: float | Fraction, hours: int, **more: Any) -> Distribution:
    """The built-up modifier after so many hours without relief."""
    return analyse(index, f"{whole('hours', hours, 1, MOST_EVENTS)} hours", **more).standing


def until(index: float | Fraction, limit: int, **more: Any) -> Exposure:
    """Hour after hour, until the modifier is ``limit`` or more either way. Ask for ``.hours``."""
    return analyse(index, limit=limit, **more)


def fight(index: float | Fraction, rounds: int, hours: int = 0, **more: Any) -> Distribution:
    """The modifiers of a fight's rounds added up, when it follows so many hours."""
    hours, rounds = whole("hours", hours, 0, MOST_EVENTS), whole("rounds", rounds, 1, MOST_EVENTS)
    return analyse(index, f"{hours} hours, fight {rounds}", **more).fight()


def relief(index: float | Fraction, every: int, **more: Any) -> Distribution:
    """The minutes that each relief takes, when there is one after ``every`` so many hours."""
    hours = whole("every", every, 1, MOST_EVENTS - 1)
    return analyse(index, f"{hours} hours, relief", **more).relief


def one_point(faces: int, damage: float) -> dict[str, float]:
    """What +1 adds to the mean damage of an attack that hits on so many faces of a d20."""
    hits, mean = whole("faces", faces, 1, 19), number("damage", damage, 1, 1_000)
    return {"to hit": float(mean / 20), "to damage": hits / 20}
