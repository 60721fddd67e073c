"""Says how near was near enough, and which part of a brief could not be met."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ..words import counted
from .bench import Trial
from .brief import Brief
from .levels import ABOUT
from .wishes import Wish


def margins(wishes: Iterable[Wish]) -> str:
    """Such as "within 0.25 rolls and 1% of the harm"."""
    return f"within {_listed(dict.fromkeys(wish.within for wish in wishes))}"


def remark(brief: Brief, chosen: Sequence[Trial], tried: Sequence[Trial]) -> str:
    """What it took to meet the brief, or the least of it that fails and what comes nearest."""
    if chosen[0].miss <= 1:
        strays = not brief.like and any(each.stray > ABOUT for each in chosen if each.miss <= 1)
        return f"To get there, the levels stray from the ratio of {brief.ratio:g}." * strays
    best = min(tried, key=lambda trial: (len(_failed(brief, trial)), trial.miss))
    if len(failed := _failed(brief, best)) == 1:
        # Only a trial that keeps the rest of the brief is a fair offer.
        fair = [trial for trial in tried if _failed(brief, trial) == failed]
        return _nearest(brief.wishes[failed[0]], failed[0], fair)
    subjects = _listed(brief.wishes[i].subject for i in failed)
    figures = _listed(brief.wishes[i].words(best.figures[i]) for i in failed)
    return f"What fails is {subjects}: {_dice_give(best.rules.n)} {figures}."


def _failed(brief: Brief, trial: Trial) -> list[int]:
    return [i for i, wish in enumerate(brief.wishes) if wish.miss(trial.figures[i]) > 1]


def _dice_give(n: int) -> str:
    return f"{counted(n, 'die', 'dice')} give{'s' * (n == 1)}"


def _nearest(wish: Wish, place: int, trials: Sequence[Trial]) -> str:
    seen = sorted((trial.figures[place], trial.rules.n) for trial in trials)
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
