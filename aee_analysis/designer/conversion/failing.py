"""Seeks rules under which the engine's failure comes as often as a top stage that kills."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain

from ...markov import TooLargeError
from ...poison.course import Course
from ...poison.poison import Poison
from ..bench import Bench, first_lasting
from ..bounds import Bounds
from ..wishes import CHANCE_MARGIN, ROLLS_MARGIN
from .original import Original, mean_turns

_KEPT = 5
_OTHER_DICE = 8, 4, 10, 12
"""Failure has no levels to tune, so the usual die may have no rules that come near enough."""


def failing(
    original: Original, bounds: Bounds, batch: Sequence[Poison], most_work: float
) -> list[Course]:
    """The nearest few in length and in the chance of failure. They do no harm."""
    assert original.by_stage
    dead = original.by_stage.chances["dead"]
    rolls = original.rolls if original.is_spread else mean_turns(original.by_stage)
    bench, found = Bench(original.brief, 4 * most_work), []

    def miss(course: Course) -> float:
        longer, deadlier = course.rolls.mean - rolls, course.chances["failed"] - dead
        return max(abs(longer) / ROLLS_MARGIN, abs(deadlier) / CHANCE_MARGIN)

    def solve(rules: Poison, t: int) -> Course:
        found.append(bench.solve(rules.but(t=t, harm={})))
        return found[-1]

    is_free = not batch[0].inputs().keys() & {"die", "cure_on", "harm_on"}
    others = (each.but(die=die) for die in _OTHER_DICE * is_free for each in batch)
    for place, rules in enumerate(chain(batch, others)):
        is_met = place >= len(batch) and min(map(miss, found), default=2) <= 1
        if is_met or bench.work > most_work:
            break
        targets = bounds.targets(rules)
        with suppress(TooLargeError):
            for fail in range(
                rules.n // rules.die + 1, rules.n + 1
            ):  # each fails less than the last
                course = cache(partial(solve, rules.but(fail=fail)))
                t = first_lasting(rules, targets, rolls, lambda t: course(t).rolls.mean)  # noqa: B023
                if t in targets and course(t).chances["failed"] < dead:
                    break
    # With harm to fit, a near miss may yet be mended by the levels.
    return sorted(found, key=lambda each: max(miss(each), 1))[:_KEPT]
