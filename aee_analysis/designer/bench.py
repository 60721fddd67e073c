"""Tries poisons against a brief, and keeps the results and a count of the work."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..harm.types import ByType
from ..inputs import number
from ..markov import TooLargeError
from ..markov.arrays import Floats
from ..poison.course import Course
from ..poison.poison import Poison
from ..poison.roll import Rules
from .brief import Brief
from .levels import STRAY_COST, Levels, dealing, stray
from .wishes import Death, MeanHarm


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
    levels: Mapping[str, Sequence[int | str]]
    figures: tuple[float, ...]
    """One for each wish."""
    miss: float
    stray: float
    """How far it is from the ratio, or from the poison that it should be like."""

    @property
    def order(self) -> tuple[bool, float]:
        """Lower is better, among trials with the same rules."""
        return self.miss > 1, self.miss + STRAY_COST * self.stray


def work_for(effort: object) -> float:
    """The work that an effort allows."""
    return 10_000 * float(number("effort", effort, 0.1, 1_000))


class OutOfEffortError(Exception):
    """The search has done all the work that it may."""


class Bench:
    """Work is counted, not timed, so that every machine gives the same answer.

    A unit is about a millisecond. ``watch`` is told the total as it grows.
    """

    def __init__(
        self, brief: Brief, most_work: float, watch: Callable[[float], None] = lambda _: None
    ) -> None:
        self.brief, self._most_work, self._watch = brief, most_work, watch
        self.work = 0.0
        self.best: dict[tuple[Rules, int], Trial] = {}
        """The best trial for each set of rules and T."""
        self.trials: list[Trial] = []
        self.met = False

    def spend(self, work: float) -> None:
        """Count some work, and end the search if it is too much."""
        self.work += work
        self._watch(self.work)
        if self.work > self._most_work and self.best:
            raise OutOfEffortError

    def likely_t(self, rules: Poison) -> float:
        """A first guess at the T that gives the wanted length."""
        brief = self.brief
        if brief.like:
            # Only a cure that is far off leaves nearly all dead.
            return brief.like.t * rules.n / brief.like.n * (3 if (brief.dead or 0) > 0.95 else 1)
        return max(rules.n * ((brief.rolls or 1) - 0.4) * faces(rules)[1], 1)

    def solve(self, poison: Poison) -> Course:
        """A poison's course, paid for."""
        course = Course(poison)
        if (work := _chain_work(course)) + lingering_work(course) > (
            most := max(self._most_work / 4, 250)
        ):
            advice = "Use fewer dice or options, set a roll to stop after, or raise the effort."
            raise TooLargeError("units of work for one trial", most, advice)
        self.spend(work + _wound_work(course))
        return course

    def measure(self, rules: Poison, t: int, levels: Mapping[str, Levels]) -> Figures:
        """Solve one poison with the engine."""
        course = self.solve(rules.but(t=t, harm=levels))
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
        """`keep` a trial whose harm is its levels times the counts."""
        harm = ByType((name, float(figures.counts @ each)) for name, each in levels.items())
        got = tuple(
            harm[wish.damage]
            if isinstance(wish, MeanHarm)
            else (figures.dead if isinstance(wish, Death) else figures.rolls)
            for wish in self.brief.wishes
        )
        worst = stray(np.array(list(levels.values())), self.brief.ratio).max()
        return self.keep(Trial(rules, t, levels, got, self.brief.miss(got), float(worst)))

    def keep(self, trial: Trial) -> float:
        """Note a trial, and give its miss."""
        self.trials.append(trial)
        key = Rules.of(trial.rules), trial.t
        if key not in self.best or trial.order < self.best[key].order:
            self.best[key] = trial
        self.met |= trial.miss <= 1
        return trial.miss


def faces(rules: Poison) -> tuple[float, float]:
    """The chances that a die counts as a one and as a six."""
    die, cure_on, harm_on, _ = Rules.of(rules).faces
    return harm_on / die, (die + 1 - cure_on) / die


def k_chances(rules: Poison) -> Floats:
    """The chance of each K on plain dice."""
    n, one = rules.n, faces(rules)[0]
    return np.array([math.comb(n, k) * one**k * (1 - one) ** (n - k) for k in range(n + 1)])


def first_lasting(
    rules: Poison, targets: range, wanted: float, length: Callable[[int], float]
) -> int:
    """The least T that lasts so long, or one past the end. Length is nearly in proportion to T."""
    low, high = targets[0], targets[-1] + 1
    guess, stride = rules.n * wanted * faces(rules)[1], 0.5
    while low < high:
        t = min(max(round(guess), low), high - 1)
        rolls = length(t)
        leap = max(abs(t * wanted / rolls - t), stride, 1)
        low, high, guess = (low, t, t - leap) if rolls >= wanted else (t + 1, high, t + leap)
        guess = guess if low <= guess < high or stride < 2 else (low + high) / 2
        stride *= 2
    return low


def _wound_work(course: Course) -> float:
    """Wounds are followed roll by roll, so their cost is known only once the course is solved."""
    points, ladder = sum(gauge.size for gauge in course.gauges), course.ladder
    width = ladder.moves.size**0.5 * (1 if ladder.is_finite else 6)
    return float(points * min(course.k_means.sum(), 200) * width / 800)


def lingering_work(course: Course) -> float:
    """Where only death is sure to end a course, mild levels make it very slow to solve."""
    poison, victim = course.poison, course.poison.victim
    if course.ladder.is_finite or not (victim and course.gauges):
        return 0
    chances = k_chances(poison)

    def pace(pool: str) -> float:
        """About the share of a pool that a roll takes for good."""
        rest, types = victim.recovery.get(pool, 0), poison.harmed[pool]
        dealt = [sum(poison.taken.amount(x, k).mean for x in types) for k in range(poison.n + 1)]
        return float(chances @ np.maximum(np.array(dealt, float) - rest, 0)) / victim.pools[pool]

    life = 1 / max(1e-6, *(pace(pool) for pool in poison.harmed if pool in victim.fatal))
    return (life / 10) ** 3 if life > 50 and Course(poison.but(victim=None)).rolls.mean > 50 else 0


def _chain_work(course: Course) -> float:
    poison, ladder = course.poison, course.ladder
    if not ladder.is_finite:
        return 3 + float(ladder.moves.size * ladder.jump) ** (3 - poison.exhaustion) / 1e5
    needs = 1 if poison.exhaustion and not poison.worse else ladder.top
    edges = len(ladder.moves.links) * needs * min(poison.max_rolls or 1, 30)
    return 1.5 + edges / (30_000 if poison.continual or poison.bang else 8_000)  # few are reached
