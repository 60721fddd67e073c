"""Fits levels of several shapes to many rules, to find harm that is spread like the original's."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ...dice import Dice
from ...markov import TooLargeError
from ...poison.course import Course
from ...poison.poison import Poison
from ..amounts import Rolled
from ..bench import Bench, OutOfEffortError, k_chances
from ..bounds import Bounds
from ..dials import ABOUT
from ..fit import Fit
from .original import Original

_FIRST = 1, 2, 3, 4
_OTHERS = (
    (4, 4, 4, 5),
    (3, 4, 5, 6),
    (0, 4, 5, 6),
    (0, 1, 2, 3),
    (0, 1, 3, 6),
    (0, 0, 4, 5),
    (0, 0, 0, 1),
)
_BEST = 8, 6, 4, 3, 3, 3, 3
"""The first shape of levels is tried on all rules, and each other on so many of the best."""
_FIRST_DICE = 2, 3, 4, 6, 8, 12
"""These go first, so that a search that is cut short has seen small pools and large."""
_ROUGH_TRIES, _FINE_TRIES = 4, 24
_MISS_COST = 0.015
"""As a gap: what each margin of a miss costs, while it may yet be mended."""
_HOPELESS = 12
"""In margins."""


class _Attempt(NamedTuple):
    rules: Poison
    fit: Fit
    course: Course
    cost: float


def alike(original: Original, bounds: Bounds, batch: Sequence[Poison], work: float) -> list[Course]:
    """The nearest course that was found under each set of rules."""
    bench, amounts = Bench(original.brief, work), Rolled(original.sides, Dice())
    attempts: list[_Attempt] = []

    def attempt(rules: Poison, fit: Fit, slack: float, tries: int) -> None:
        with suppress(TooLargeError):
            before = fit.miss
            fit.search(slack, tries)
            trial = min(fit.trials, key=lambda each: each.order)
            is_idle = trial.t == 1 and rules.exhaustion and not rules.worse and len(batch) > 1
            if trial.miss < before and trial.rolls < math.inf and not is_idle:
                course, is_near = Course(trial.poison), trial.miss < _HOPELESS
                cost = _MISS_COST * max(trial.miss, 1) + (original.gap(course) if is_near else 9)
                attempts.append(_Attempt(rules, fit, course, cost))
                bench.spend((2 * trial.work + 3) * is_near)

    def best(most: int) -> list[_Attempt]:
        """Some tables want no options, so the best with the fewest is always among them."""
        ranked = sorted(attempts, key=lambda each: each.cost)
        plainest = min(ranked, key=lambda each: len(each.rules.options()), default=None)
        firsts = {x.rules: x for x in reversed(ranked) if x.cost < 9}.values()
        return [x for x in ranked if x is plainest or x in sorted(firsts, key=ranked.index)[:most]]

    with suppress(OutOfEffortError):
        order = sorted(batch, key=lambda x: (x.n not in _FIRST_DICE, abs(x.n - 5)))
        for shape, most in zip(_shapes(original), (0, *_BEST), strict=False):
            share = 0.7 if attempts or not original.harm else 0.35
            for rules in [each.rules for each in best(most)] or order:
                if bench.work < share * work or not attempts:
                    shaped = rules.but(harm=_levels(original, rules, shape, amounts))
                    attempt(
                        rules, Fit(bench, shaped, bounds.targets(rules)), 2 * ABOUT, _ROUGH_TRIES
                    )
        for each in sorted(attempts, key=lambda each: each.cost):
            if 1 < each.fit.miss < _HOPELESS:
                attempt(each.rules, each.fit, 3 * ABOUT, _FINE_TRIES)
    attempts.sort(key=lambda each: (original.brief.miss_of(each.course) > 1, each.cost))
    return [*{each.rules: each.course for each in reversed(attempts)}.values()]


def failing(original: Original, batch: Sequence[Poison]) -> Iterator[Poison]:
    """These rules with each K that might fail about as often as the original's top stage kills."""
    wanted = -math.log1p(-min(original.dead, 0.99)) / original.rolls
    for rules in batch:
        tails = k_chances(rules)[::-1].cumsum()[::-1]
        for fail in range(1, rules.n + 1):
            if 1 / 2 < tails[fail] / wanted < 2 + 2 * rules.exhaustion:
                yield rules.but(fail=fail)


def _shapes(original: Original) -> list[Sequence[int]]:
    """The others go in order of how nearly they would give the original's swing on six dice."""
    shares = np.add.reduceat(k_chances(Poison(6, 1)), np.arange(4))

    def off(shape: Sequence[int]) -> float:
        swing = (shares @ np.square(shape) / (shares @ shape) ** 2 - 1) / original.rolls
        swing += 0.7 / original.rolls  # that of the length
        return sum(abs(math.sqrt(swing) - x.std / x.mean) for x in original.harm.values())

    return [_FIRST, *sorted(_OTHERS if original.harm else (), key=off)]


def _levels(
    original: Original, rules: Poison, shape: Sequence[int], amounts: Rolled
) -> dict[str, list[int | str]]:
    """Dice of this shape that deal about the original's harm."""
    shape = shape[: rules.n + 1]
    shares = np.add.reduceat(k_chances(rules), np.arange(len(shape)))
    levels = {}
    for name, total in original.harm.items():
        step = total.mean / original.rolls / original.taken(name) / max(float(shares @ shape), 1e-9)
        means = np.minimum(step * np.array(shape), original.brief.hardest(name))
        means[-1] = max(means[-1], means[-2] + 1)  # a level of its own gives finer steps
        levels[name] = [*map(amounts.written, means)]
    return levels
