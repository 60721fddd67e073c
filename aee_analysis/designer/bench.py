"""Solves the poisons that are tried, and keeps the trials and a count of the work."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from ..inputs import number
from ..markov import TooLargeError
from ..markov.arrays import Floats
from ..markov.product.solution import ProductSolution
from ..poison.course import Course
from ..poison.poison import Poison
from ..poison.roll import Rules
from .brief import Brief
from .trial import Trial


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
        self.brief, self.most_work, self._watch = brief, most_work, watch
        self.work = 0.0
        self.trials: list[Trial] = []
        """Those that have a mean length."""
        self._hints: dict[Rules, Trial] = {}
        self.met = False

    def spend(self, work: float) -> None:
        """Count some work, and end the search if it is too much."""
        self.work += work
        self._watch(self.work)
        if self.work > self.most_work and self.trials:
            raise OutOfEffortError

    def solve(self, poison: Poison) -> Course:
        """A poison's course, paid for."""
        course = Course(poison)
        if (work := _chain_work(course)) + lingering_work(course) > (
            most := max(self.most_work / 4, 250)
        ):
            advice = "Use fewer dice or options, set a roll to stop after, or raise the effort."
            raise TooLargeError("units of work for one trial", most, advice)
        self.spend(work + _wound_work(course))
        return course

    def keep(self, trial: Trial) -> Trial:
        """Note a trial."""
        if trial.rolls < math.inf:
            self.trials.append(trial)
            self.met |= trial.miss <= 1
            if trial.lead_miss <= (self.hint(trial.rules) or trial).lead_miss:
                self._hints[_but_for_n(trial.rules)] = trial
        return trial

    def hint(self, rules: Poison) -> Trial | None:
        """The best trial with the same options, which is a good start for any other N."""
        return self._hints.get(_but_for_n(rules))


def _but_for_n(rules: Poison) -> Rules:
    return Rules.of(rules)._replace(n=0, held=0)


def faces(rules: Poison) -> tuple[float, float]:
    """The chances that a die counts as a one and as a six."""
    die, cure_on, harm_on, _ = Rules.of(rules).faces
    return harm_on / die, (die + 1 - cure_on) / die


def k_chances(rules: Poison) -> Floats:
    """The chance of each K on plain dice."""
    n, one = rules.n, faces(rules)[0]
    return np.array([math.comb(n, k) * one**k * (1 - one) ** (n - k) for k in range(n + 1)])


def _wound_work(course: Course) -> float:
    """The cost of following wounds is known only once the course is solved."""
    if not isinstance(solution := course.solution, ProductSolution):
        return 0
    if not (factored := solution.factored):
        moves = solution.explicit.ladder.moves
        return len(moves.source) / 13_000 + moves.size / 350
    work = factored.visits.size / 13_000 + factored.chain.size / 150
    if not factored.operator.has_series:
        return work
    rolls, points = min(course.k_means.sum(), 200), sum(gauge.size for gauge in course.gauges)
    band = factored.chain.size * course.ladder.jump
    return float(3 * work * rolls**0.5 + rolls * points / 30 + band / 30)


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
