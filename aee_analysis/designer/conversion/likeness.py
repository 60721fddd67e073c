"""Fits levels of several shapes to many rules, to find harm that is spread like the original's."""

import math
from bisect import insort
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

_SHAPES = "1234", "0045", "0123", "4445", "0456", "0136", "3456", "0001"
"""The proportions of the levels, from K=0 up."""
_BEST = 0, 7, 6, 4, 3, 3, 3, 3
"""The first shape is tried on all rules, and each other on so many of the best."""
_FIRST_DICE = 2, 3, 4, 6, 8, 12
"""These go first, so that a search that is cut short has seen small pools and large."""
_ROUGH, _FINE = (2 * ABOUT, 4), (3 * ABOUT, 24)
"""The slack and the tries of a first attempt, and of mending a near miss."""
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
        before = fit.miss
        with suppress(TooLargeError):
            fit.search(slack, tries)
            if (
                fit.miss < before
                and (trial := min(fit.trials, key=lambda x: x.order)).rolls < math.inf
            ):
                if trial.t == 1 and rules.exhaustion and not rules.worse and attempts:
                    return  # the option would change nothing
                course, is_near = Course(trial.poison), trial.miss < _HOPELESS
                cost = _MISS_COST * max(trial.miss, 1) + (original.gap(course) if is_near else 9)
                insort(attempts, _Attempt(rules, fit, course, cost), key=lambda x: x.cost)
                bench.spend((2 * trial.work + 3) * is_near)

    with suppress(OutOfEffortError):
        chosen = sorted(batch, key=lambda x: (x.n not in _FIRST_DICE, abs(x.n - 5)))
        for shape, most in zip(_SHAPES[: None if original.harm else 1], _BEST, strict=False):
            if ranked := [*dict.fromkeys(each.rules for each in attempts)]:
                # Some tables want no options, so the best with the fewest always goes on.
                plainest = min(ranked, key=lambda each: len(each.options()))
                chosen = [*dict.fromkeys([*ranked[:most], plainest])]
            for rules in chosen:
                if bench.work < work * (0.7 if most or not original.harm else 0.35) or not attempts:
                    shaped = rules.but(harm=_levels(original, rules, [*map(int, shape)], amounts))
                    attempt(rules, Fit(bench, shaped, bounds.targets(rules)), *_ROUGH)
        for each in [x for x in attempts if 1 < x.fit.miss < _HOPELESS]:
            attempt(each.rules, each.fit, *_FINE)
    attempts.sort(key=lambda each: original.brief.miss_of(each.course) > 1)
    return [*{each.rules: each.course for each in reversed(attempts)}.values()]


def failing(original: Original, batch: Sequence[Poison]) -> Iterator[Poison]:
    """These rules with each K that might fail about as often as the original's top stage kills."""
    wanted = -math.log1p(-min(original.dead, 0.99)) / original.rolls
    for rules in batch:
        tails = k_chances(rules)[::-1].cumsum()[::-1]
        for fail in range(1, rules.n + 1):
            if 1 / 2 < tails[fail] / wanted < 2 + 2 * rules.exhaustion:
                yield rules.but(fail=fail)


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
