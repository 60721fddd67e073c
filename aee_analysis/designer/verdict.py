"""Says how near was near enough, and which part of a brief could not be met."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ..words import counted
from .brief import Brief
from .dials import ABOUT
from .trial import Trial
from .wishes import Wish


def margins(wishes: Iterable[Wish]) -> str:
    """Such as "within 0.25 rolls and 1% of the harm"."""
    return f"within {_listed(dict.fromkeys(wish.within for wish in wishes))}"


def remark(brief: Brief, chosen: Sequence[Trial], tried: Sequence[Trial]) -> str:
    """What it took to meet the brief, or the least of it that fails and what comes nearest."""
    if chosen[0].miss <= 1:
        strays = not brief.like and any(each.stray > ABOUT for each in chosen if each.miss <= 1)
        return f"To get there, the levels stray from the ratio of {brief.ratio:g}." * strays
    best = min(tried, key=lambda trial: (trial.faults, trial.miss))
    if len(failed := best.failed) == 1:
        # Only a trial that keeps the rest of the brief is a fair offer.
        return _nearest(failed[0], [trial for trial in tried if trial.failed == failed])
    best, failed = chosen[0], chosen[0].failed
    subjects = _listed(wish.subject for wish in failed)
    figures = _listed(wish.words(best.figures[wish]) for wish in failed)
    return f"What fails is {subjects}: {_dice_give(best.rules.n)} {figures}."


def _dice_give(n: int) -> str:
    return f"{counted(n, 'die', 'dice')} give{'s' * (n == 1)}"


def _nearest(wish: Wish, trials: Sequence[Trial]) -> str:
    seen = sorted((trial.figures[wish], trial.rules.n) for trial in trials)
    below = [each for each in seen if each[0] < wish.wanted]
    sides = below[-1:] + seen[len(below) :][:1]
    offers = (
        f"{_dice_give(n)} {wish.words(*(x for x, _ in group))}"
        for n, group in groupby(sides, lambda each: each[1])
    )
    return f"What fails is {wish.subject}: {_listed(offers)}."


def _listed(parts: Iterable[str]) -> str:
    *first, last = parts
    return f"{', '.join(first)} and {last}" if first else last
