"""Tries poisons against a brief, and keeps the results and a count of the work."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..harm.types import ByType
from ..markov import TooLargeError
from ..markov.arrays import Floats
from ..poison.course import Course
from ..poison.poison import Poison
from ..poison.roll import Rules
from .brief import Brief
from .levels import STRAY_COST, Levels, dealing, stray


class Figures(NamedTuple):
    """What a course comes to."""

    rolls: float
    dead: float
    counts: Floats
    """The mean count of each K, the last for every K from the top up."""


@dataclass(frozen=True)
class Trial:
    """Some rules with a T and levels, and how they did."""

    rules: Poison
    t: int
    levels: Mapping[str, Levels]
    miss: float
    stray: float

    @property
    def order(self) -> tuple[bool, float]:
        """Lower is better, among trials with the same rules."""
        return self.miss > 1, self.miss + STRAY_COST * self.stray


class OutOfEffortError(Exception):
    """The search has done all the work that it may."""


class Bench:
    """Work is counted, not timed, so that every machine gives the same answer.

    A unit is about a millisecond. ``watch`` is told the total as it grows.
    """

    def __init__(self, brief: Brief, most_work: float, watch: Callable[[float], None]) -> None:
        self.brief, self._most_work, self._watch = brief, most_work, watch
        self.work = 0.0
        self.best: dict[tuple[Rules, int], Trial] = {}
        """The best trial for each set of rules and T."""
        self.met = False

    def spend(self, work: float) -> None:
        """Count some work, and end the search if it is too much."""
        self.work += work
        self._watch(self.work)
        if self.work > self._most_work and self.best:
            raise OutOfEffortError

    def measure(self, rules: Poison, t: int, levels: Mapping[str, Levels]) -> Figures:
        """Solve one poison with the engine."""
        course = Course(rules.but(t=t, harm=levels))
        if (work := _work(course)) > self._most_work / 4:
            advice = "Use a smaller victim or fewer rolls, or raise the effort."
            raise TooLargeError("units of work for one trial", self._most_work / 4, advice)
        self.spend(work)
        counts = np.add.reduceat(course.k_means, np.arange(min(self.brief.top, rules.n) + 1))
        return Figures(float(counts.sum()), course.chances["dead"], counts)

    def dealing(
        self, types: Iterable[str], counts: Floats, slack: float
    ) -> tuple[dict[str, Levels], bool]:
        """Levels for these types of the brief's harm, and whether no better could be missed."""
        brief = self.brief
        found = {name: dealing(brief.harm[name], counts, brief.ratio, slack) for name in types}
        self.spend(0.5 * len(found))
        levels = {name: each for name, (each, _) in found.items()}
        return levels, all(sure for _, sure in found.values())

    def record(
        self, rules: Poison, t: int, levels: Mapping[str, Levels], figures: Figures
    ) -> float:
        """Keep a trial if it is the best of its kind, and give its miss."""
        harm = ByType((name, float(figures.counts @ each)) for name, each in levels.items())
        miss = self.brief.miss(figures.rolls, figures.dead, harm)
        worst = stray(np.array(list(levels.values())), self.brief.ratio).max()
        trial = Trial(rules, t, levels, miss, float(worst))
        key = Rules.of(rules), t
        if key not in self.best or trial.order < self.best[key].order:
            self.best[key] = trial
        self.met |= trial.miss <= 1
        return trial.miss


def _work(course: Course) -> float:
    poison, ladder = course.poison, course.ladder
    if not ladder.is_finite:
        return 3 + float(ladder.moves.size * ladder.jump) ** (3 - poison.exhaustion) / 1e5
    needs = 1 if poison.exhaustion and not poison.worse else ladder.top
    edges = len(ladder.moves.links) * needs * min(poison.max_rolls or 1, 30)
    return 1.5 + edges / (30_000 if poison.continual or poison.bang else 8_000)  # few are reached
