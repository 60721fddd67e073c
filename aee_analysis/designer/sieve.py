"""Fits one set of rules to a brief in which the victim can die, by sifting sets of levels.

On the same dice, a higher T makes a course longer and deadlier, and higher levels make it shorter
and deadlier. So a trial that is too deadly rules out every poison whose T and levels are at least
as high, and so on: each trial narrows the T that is still possible for many sets of levels at
once. An `Estimate` picks the next trial from those that are left.
"""

import math

import numpy as np

from ..dice import MOST_AMOUNT
from ..markov.arrays import Ints
from ..poison.poison import Poison
from .bench import Bench, faces
from .estimate import Estimate, Point
from .goals import DeathGoal, Goal, HarmGoal
from .levels import STRAY_COST, Levels, around, coarse, every, in_ratio, stray
from .wishes import HARM_MARGIN

QUICK_TRIES = 8
"""A search with no more tries than this gives up as soon as the estimate sees no hope."""


class Sieve:
    """The search for one set of rules, over the levels of one fatal pool."""

    def __init__(self, bench: Bench, rules: Poison, targets: range, pool: str) -> None:
        brief = bench.brief
        assert brief.victim
        self._bench, self._rules, self._targets, self._pool = bench, rules, targets, pool
        armour, resists, *_ = brief.victim.guards(pool)
        self._top = min(brief.top, rules.n)
        self._outright = brief.victim.pools[brief.pool_of(pool)] * (1 + resists) + armour
        self._rolls = rolls = brief.rolls or targets[0] / rules.n / faces(rules)[1] + 0.4
        self._goal: Goal
        if brief.dead is None:
            self._goal, self._cap = HarmGoal(brief, pool, rolls), MOST_AMOUNT
        else:  # all levels that kill outright are alike
            self._goal = DeathGoal(brief, brief.dead, pool, rules.n, rolls)
            self._cap = self._outright
        self._estimate = Estimate(brief, self._goal, rules, rolls)
        self._others = [name for name in brief.harm if name.casefold() != pool.casefold()]
        self._deadly = brief.deadly_harm[1:]
        self._points: list[Point] = []
        self._slack = 0.0
        # Healing may grow with a level, and may undo a level that would kill outright.
        self._sure = not self._deadly and rules.spare != "heal"
        self.miss = math.inf

    def search(self, slack: float, tries: int) -> bool:
        """Look for levels within the slack. True if it is certain that none are left to find."""
        quick, looser, self._slack = tries <= QUICK_TRIES, slack > self._slack, slack
        for point in self._points if looser else ():
            if point.miss <= 1 and not self._deadly:  # only the other types of harm fell short
                self._record(point, {})
        if not self._points:
            self._sift(in_ratio(self._bench.brief.ratio, self._top, self._cap), QUICK_TRIES, None)
        if not quick and (listed := self._every()) is not None:
            return self._sift(listed, tries, math.inf) and self._sure
        if slack == math.inf:  # a scatter round the best trial would not reach the oddest shapes
            self._sift(coarse(self._top + 1, self._outright), tries // 2, math.inf)
        for _ in range(0, tries, QUICK_TRIES):
            before = len(self._points)
            centre = min(self._points, key=lambda point: point.miss).levels
            scatter = around(centre, slack, self._cap, 600 if quick else 4_000)
            self._sift(scatter, QUICK_TRIES, 1.5 if quick else math.inf)
            if len(self._points) == before:
                break
        return False

    def _every(self) -> Ints | None:
        if isinstance(self._goal, DeathGoal):
            return every(self._top + 1, self._cap)
        # The first roll is always made, so its harm alone must not be too much.
        first = self._bench.measure(self._rules.but(max_rolls=1), 1, {}).counts
        most = (1 + HARM_MARGIN) * self._bench.brief.harm[self._pool]
        return every(self._top + 1, self._cap, first, most)

    def _sift(self, levels: Ints, tries: int, hope: float | None) -> bool:
        """True if all these levels are ruled out.

        It stops when no likely miss is within ``hope``. With None, it seeks the nearest miss.
        """
        off = stray(levels, self._bench.brief.ratio, self._cap)
        low, high = (np.full(len(levels), self._targets[end]) for end in (0, -1))
        high[(off > self._slack) | (levels[:, -1] == 0)] = 0
        unused, last = self._points[:], len(self._points) + tries
        while True:
            keep = low <= high
            levels, off, low, high = levels[keep], off[keep], low[keep], high[keep]
            self._bench.spend(0.05 + len(levels) / 10_000)
            nearest = min((point.miss for point in self._points), default=math.inf)
            if self.miss <= 1 or not len(levels):
                return not len(levels)
            if unused:
                self._rule_out(unused.pop(0), levels, low, high, 1 if hope else max(nearest, 1))
                continue
            t, miss = self._estimate.best_t(levels, low, high)
            hopeless = len(self._points) >= 3 and miss.min() > (hope or 0.8 * nearest)
            if hopeless or len(self._points) == last:
                return False
            pick = (np.maximum(miss, 0.3) + STRAY_COST / 2 * off).argmin()
            unused.append(self._try(int(t[pick]), levels[pick]))

    def _rule_out(self, point: Point, levels: Ints, low: Ints, high: Ints, margins: float) -> None:
        """Narrow each row's T, by what a trial shows of the levels above it and below it."""
        above, below = (levels >= point.levels).all(1), (levels <= point.levels).all(1)
        longer = self._bench.brief.longer(point.figures.rolls)
        excess = self._goal.excess(point.figures, levels).round(9)
        # Higher levels bring more deaths, but fewer rolls in which to deal their harm.
        more, less = (above, below) if isinstance(self._goal, DeathGoal) else (below, above)
        same = above & below
        too_high = more & (excess > margins) | below & (longer > margins) | same & (high == point.t)
        too_low = less & (excess < -margins) | above & (longer < -margins) | same & (low == point.t)
        high[too_high] = np.minimum(high[too_high], point.t - 1)
        low[too_low] = np.maximum(low[too_low], point.t + 1)
        if (same & (low < point.t) & (point.t < high)).any():  # no telling which way to go
            high[same], self._sure = 0, self._sure and margins > 1

    def _try(self, t: int, levels: Ints) -> Point:
        bench, brief = self._bench, self._bench.brief
        counts = self._estimate.shares * self._rolls
        for _ in range(3 if self._deadly else 1):  # other fatal harm and the counts move each other
            deadly = bench.dealing(self._deadly, counts, self._slack)[0]
            figures = bench.measure(self._rules, t, {self._pool: self._grown(levels)} | deadly)
            excess = abs(self._goal.excess(figures, levels[None])[0])
            miss = round(max(abs(brief.longer(figures.rolls)), excess), 9)
            point, counts = Point(t, levels, figures, miss), figures.counts
            self._record(point, deadly)
            if self.miss <= 1 or miss > 2:
                break
        self._points.append(point)
        self._estimate.learn(self._points)
        return point

    def _record(self, point: Point, deadly: dict[str, Levels]) -> None:
        """Fit the types of harm that do not change the course, unless the trial is out anyway."""
        if point.miss >= max(self.miss, 1 + 1e-9):
            return
        rest = [name for name in self._others if name.casefold() not in map(str.casefold, deadly)]
        harmless, sure = self._bench.dealing(rest, point.figures.counts, self._slack)
        self._sure &= sure or point.miss > 1 or self._slack < math.inf
        levels = {self._pool: self._grown(point.levels)} | deadly | harmless
        self.miss = min(self.miss, self._bench.record(self._rules, point.t, levels, point.figures))

    def _grown(self, capped: Ints) -> Levels:
        """Levels at the cap go on growing by the ratio, for the sake of tougher victims."""
        levels = capped.tolist()
        for k in range(1, len(levels)):
            if levels[k] == self._cap:
                grown = round(levels[k - 1] * self._bench.brief.ratio)
                levels[k] = min(max(grown, self._cap), MOST_AMOUNT)
        return tuple(levels)
