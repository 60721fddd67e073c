"""Guesses how a poison will do, from the trials so far.

The guess only chooses what to try next, so a poor one costs time and nothing else.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..markov.arrays import Array, Floats, Ints
from ..poison.poison import Poison
from .bench import Figures, faces, k_chances
from .brief import Brief
from .goals import Goal
from .wishes import ROLLS_MARGIN


def refitted(slopes: Floats, away: Floats, change: Floats) -> Floats:
    """Ridge regression from these slopes. It trusts a trial less, the farther ``away`` it is."""
    weighted = away.T / (0.01 + 0.3 * (away**2).sum(1)) ** 2
    spread = weighted @ away + np.eye(len(weighted)) / 4
    return np.asarray(slopes + np.linalg.solve(spread, weighted @ (change - away @ slopes)))


class Point(NamedTuple):
    """A trial, and its miss in length and the goal alone."""

    t: int
    levels: Ints
    figures: Figures
    miss: float


class Estimate:
    """Takes the goal and the log of the length to be linear about the best trial."""

    def __init__(self, brief: Brief, goal: Goal, rules: Poison, rolls: float) -> None:
        n, six = rules.n, faces(rules)[1]
        self._goal, size = goal, min(brief.top, n) + 1
        self.shares: Floats = np.add.reduceat(k_chances(rules), np.arange(size))
        """The share of rolls with each K: at first on plain dice, and then in the best trial."""
        self._wanted = np.array([goal.wanted, math.log(rolls)])
        self._margins = np.array([goal.margin, ROLLS_MARGIN / rolls if brief.rolls else math.inf])
        self._first_slopes = np.zeros((size + 2, 2))
        self._first_slopes[:2, 0] = goal.slopes
        self._first_slopes[:2, 1] = 0.9 - 0.8 * goal.deaths, -0.8 * goal.deaths
        t = max(n * (rolls - 0.4) * six * (1 + goal.deaths**2), 1)
        self._anchor = np.array([math.log(t), math.log(goal.harm_in_a_roll), *np.zeros(size)])
        self._there, self._slopes = self._wanted, self._first_slopes

    def _features(self, t: Array, levels: Ints) -> Floats:
        """The logs of T and of the harm in a roll, and each level's share of that harm."""
        dealt = levels * self.shares
        harm = dealt.sum(1)
        return np.column_stack([np.log(t), np.log(harm), dealt / harm[:, None]])

    def learn(self, points: Sequence[Point]) -> None:
        """Fit the slopes to the trials so far."""
        points = sorted(points, key=lambda point: point.miss)[:40]
        if (best := points[0].figures).rolls < math.inf:
            self.shares = best.counts / best.rolls + 1e-12
        ts, levels, figures, _ = zip(*points, strict=True)
        features = self._features(np.array(ts), np.array(levels))
        seen = np.array(
            [
                (self._goal.straightened(each, row), math.log(min(each.rolls, 1e4)))
                for each, row in zip(figures, levels, strict=True)
            ]
        )
        self._anchor, self._there = features[0], seen[0]
        self._slopes = refitted(self._first_slopes, features - self._anchor, seen - self._there)

    def best_t(self, levels: Ints, low: Ints, high: Ints) -> tuple[Ints, Floats]:
        """For each row of levels, the likeliest T within its bounds, and its likely miss."""
        away = self._features(np.ones(len(levels)), levels) - self._anchor
        misses = (self._there - self._wanted + away @ self._slopes) / self._margins
        per_t, near = self._slopes[0] / self._margins, self._anchor[0]
        log_t = (-misses @ per_t / (per_t @ per_t + 1e-9)).clip(near - 1, near + 1)
        t = np.exp(log_t).round().clip(low, high).astype(np.intp)
        return t, abs(misses + np.outer(np.log(t), per_t)).max(1)
