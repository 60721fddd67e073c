"""Which rows of a table can be cured at all, however small the chance."""

import numpy as np

from ..markov import Moves
from ..markov.arrays import Ints
from ..poison.course import Course
from ..poison.pools import moves_of
from ..poison.roll import Rules


def can_cure(course: Course) -> bool:
    """Whether some run of luck brings a cure. A chance that reads 0 may only be very small."""
    poison = course.poison
    if poison.events:  # they may meet a need that the dice cannot
        return course.chances["cured"] > 0
    if poison.victim and course.is_finite and not course.chances["cured"]:
        return False
    return bool(
        poison.t <= highest_cured(moves_of(Rules.of(poison)), poison.max_rolls, poison.t)[0]
    )


def highest_cured(moves: Moves, rolls: int | None, enough: int) -> Ints:
    """For each phase, the most sixes that can be met within so many rolls, up to ``enough``."""
    wanted, links = np.minimum(moves.ceiling, enough), moves.links
    best = np.zeros_like(wanted) if rolls else wanted
    for _ in range(rolls or 0):
        if (best >= wanted).all():
            break
        after = best[np.maximum(links.target, 0)] * links.onward
        met = np.maximum(links.reach, (after - links.shift) * (after > 0))
        best = np.maximum.reduceat(met, links.first[:-1])
    return best
