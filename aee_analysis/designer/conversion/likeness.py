"""Seeks engine poisons that meet a brief, and whose harm is spread like another poison's.

Levels of a few shapes are tried on every set of rules, scaled to the same harm in a roll. The
nearest are then refined. The figures are nearly linear in the levels' means, so a regression on
the trials so far picks the next from among the dice close by.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

import numpy as np

from ...dice import Dice
from ...dice.usual import oddness, usual_dice
from ...markov import TooLargeError
from ...markov.arrays import Floats, Ints
from ...poison.course import Course
from ...poison.poison import Poison
from ..bench import Bench
from ..bounds import Bounds
from ..dials import written
from ..wishes import CHANCE_MARGIN, HARM_MARGIN, ROLLS_MARGIN, doom
from .original import Original

_FLAT = 1, 1, 1, 1
_SHAPES = (0, 1, 2, 3), (0, 0, 1, 1), (2, 2, 3, 3)
_FIRST_DICE = 3, 4, 6, 8, 12
"""These go first, so that a search that is cut short has seen small pools and large."""
_HARDEST = 1.5
"""No level is more than so many times the original's hardest blow, on average."""
_BETWEEN = "3", "2d3", "2d4", "2d4+1"
"""Among small amounts, steps of a whole point are too coarse for the margins."""
_NUDGES = np.array(list(product(range(-3, 4), repeat=len(_FLAT))))
_TRIES = 8
_MISS_COST, _ODD_COST = 0.03, 0.004
"""As a gap: what it costs to be a margin outside the margins, and to roll 1d6+1 and not 1d6."""


@dataclass(frozen=True, eq=False)
class _Trial:
    course: Course
    rungs: Ints
    """For each damage type (down) and K (across), a place among the usual dice."""
    figures: Floats
    cost: float


class Likeness:
    """Work is counted as the designer counts it, so every machine gives the same answer."""

    def __init__(self, original: Original, bounds: Bounds, most_work: float) -> None:
        self._original, self._bounds, self._brief = original, bounds, original.brief
        self._bench, self._most_work = Bench(self._brief, 4 * most_work), most_work
        own = usual_dice(original.sides)
        by_mean = {each.mean: each for each in (*map(Dice.parse, _BETWEEN), *own)}
        self._dice = [by_mean[mean] for mean in sorted(by_mean)]
        self._means = np.array([float(each.mean) for each in self._dice])
        self._oddness = np.array([oddness(each) + 3 * (each not in own) for each in self._dice])
        self._harm = np.array([total.mean for total in original.harm.values()])
        hardest = np.maximum(original.blows, self._harm / self._original.rolls) / original.taken
        self._top = self._means.searchsorted(_HARDEST * hardest).clip(2, len(self._dice) - 1)
        self._nearest = math.inf

    def search(self, rules: Sequence[Poison]) -> list[Course]:
        """The best course found for each of the likelier sets of rules."""
        starts: list[_Trial] = []
        for each in sorted(rules, key=lambda x: (x.n not in _FIRST_DICE, abs(x.n - 5))):
            if self._bench.work < self._most_work * 0.45 or not starts:
                with suppress(TooLargeError):
                    starts += sorted(self._starts(each), key=self._promise)[:1]
        starts.sort(key=self._promise)
        plainest = min(starts, key=lambda each: len(each.course.poison.options()), default=None)
        starts[1:] = sorted(starts[1:], key=lambda each: each is not plainest)
        # The plainest has work of its own, since some tables want no options.
        return [self._refined(x, 1.2 if x is plainest else 1).course for x in starts]

    def _solve(self, rules: Poison, t: int, rungs: Ints) -> Course:
        levels = zip(self._original.harm, rungs[:, : rules.n + 1].tolist(), strict=True)
        harm = {name: self._written(row) for name, row in levels}
        course = self._bench.solve(rules.but(t=t, harm=harm))
        if course.rolls.mean == math.inf:
            raise TooLargeError("rolls", math.inf, "")
        return course

    def _try(self, rules: Poison, t: int, rungs: Ints) -> _Trial:
        before, course = self._bench.work, self._solve(rules, t, rungs)
        points: float = sum(gauge.size for gauge in course.gauges)
        if not getattr(course.solution, "factored", None):  # it is written out for each roll
            points *= 1 + min(rules.max_rolls or 0, 20) * (0.6 + 3 * rules.worse)
        self._bench.spend(len(rungs) * (2 * (self._bench.work - before) + points / 25))
        figures = self._original.figures(course)
        return _Trial(course, rungs, figures, float(self._costs(figures[None], rungs[None])[0]))

    def _written(self, row: list[int]) -> list[int | str]:
        while row[-2:-1] == row[-1:]:  # the last level serves for any higher K
            row = row[:-1]
        return [written(self._dice[rung]) for rung in row]

    def _costs(self, figures: Floats, rungs: Ints, margins: float = 1) -> Floats:
        """Lower is better: the gap, with something for each miss and for odd dice."""
        misses = [(figures[:, 0] - self._original.rolls) / ROLLS_MARGIN]
        misses.append((figures[:, 1] - self._original.dead) / CHANCE_MARGIN)
        if self._brief.harm:
            misses += list((figures[:, 2 : 2 + len(self._harm)] / self._harm - 1).T / HARM_MARGIN)
        if not self._original.dead:
            misses[1] = np.minimum(abs(misses[1]), 1) + np.log1p(abs(misses[1])) / 100
        over = np.maximum(np.abs(misses) - margins, 0)
        odd = self._oddness[rungs].sum((1, 2))
        costs = self._original.gaps(figures) + _MISS_COST * (over + 3 * (over > 0)).sum(0)
        return np.asarray(costs + _ODD_COST * odd)

    def _promise(self, trial: _Trial) -> float:
        """The gap, with something for an error in length that the levels are unlikely to mend."""
        off = abs(trial.figures[0] - self._original.rolls) - ROLLS_MARGIN
        stuck = max(off - 0.05 * self._original.dead * self._original.rolls, 0)
        dead = abs(trial.figures[1] - self._original.dead)
        return float(self._original.gaps(trial.figures[None])[0] + 2 * stuck + dead)

    def _scaled(self, shape: Sequence[int], counts: Floats) -> Ints:
        """Levels of this shape that deal the original's harm, given the mean count of each K."""
        wanted = np.outer(self._harm / self._original.taken, shape) / (counts @ shape)
        rungs = abs(wanted[..., None] - self._means).argmin(-1)
        rungs[:, -1] = rungs[:, -1].clip(1)
        return np.asarray(np.minimum(rungs, self._top[:, None]))

    def _starts(self, rules: Poison) -> Iterator[_Trial]:
        """Each shape at the T that gives the length, if there is one."""
        wanted, targets = self._original.rolls, self._bounds.targets(rules)
        if self._original.by_stage and rules.fail:  # T was chosen with the K that fails
            targets = range(rules.t, rules.t + 1)
        flat = self._scaled(_FLAT, np.full(len(_FLAT), wanted / len(_FLAT)))
        tried: dict[int, Course] = {}

        def excess(t: int) -> float:
            """A higher T is both longer and deadlier. The levels trade one for the other."""
            deadlier = doom(tried[t]) - self._original.dead
            return tried[t].rolls.mean / wanted - 1 + deadlier * self._original.dead

        guess = self._bench.likely_t(rules) / (1 + rules.exhaustion + rules.worse)
        while (t := min(max(round(guess), targets[0]), targets[-1])) not in tried:
            tried[t] = self._solve(rules, t, flat)
            if abs(excess(t)) * wanted <= ROLLS_MARGIN / 2 or len(tried) == 5:
                break
            guess = t - math.copysign(
                max(t * abs(excess(t) / max(1 + excess(t), 0.3)), 1), excess(t)
            )
        t = min(tried, key=lambda t: abs(excess(t)))
        if t == 1 and rules.exhaustion and not rules.worse and self._nearest < math.inf:
            return  # the option would change nothing
        off = abs(excess(t)) * wanted
        is_nearest, self._nearest = off < self._nearest, min(off, self._nearest)
        dead = self._original.dead  # the more who die, the more the levels decide the length
        if off <= ROLLS_MARGIN + wanted * (0.2 * dead + dead**8):
            counts = np.pad(tried[t].k_means, (0, len(_FLAT))) * wanted / tried[t].rolls.mean
            counts = np.add.reduceat(counts, np.arange(len(_FLAT)))
            for shape in _SHAPES if len(self._harm) else [_FLAT]:
                yield self._try(rules, t, self._scaled(shape, counts))
        elif is_nearest:  # in case nothing has the length
            yield self._try(rules, t, flat)

    def _refined(self, start: _Trial, share: float) -> _Trial:
        rules, trials = start.course.poison, [start]
        types, size = len(start.rungs), min(len(_FLAT), rules.n + 1)
        # Each first trial raises one type from some K up, to learn what that does.
        probes = [(row, k) for row in range(types) for k in range(size)]
        idle = 0
        with suppress(TooLargeError):
            for turn in range(len(probes) + _TRIES * types):
                if self._bench.work > share * self._most_work or idle == types:
                    break
                if turn > len(probes) + types and self._brief.miss_of(trials[-1].course) <= 1:
                    break  # other rules are a better use of the work than a little more polish
                if turn < len(probes):
                    rungs, (row, k) = start.rungs.copy(), probes[turn]
                    rungs[row, k:] = np.minimum(rungs[row, k:] + 1, self._top[row])
                    if (rungs == start.rungs).all():
                        rungs[row, : k + 1] = np.maximum(rungs[row, : k + 1] - 1, 0)
                elif (likeliest := self._likeliest(trials, turn % types, size)) is None:
                    idle += 1
                    continue
                else:
                    rungs, idle = likeliest, 0
                trials.append(self._try(rules, rules.t, rungs))
        return min(trials, key=lambda each: each.cost)

    def _likeliest(self, trials: Sequence[_Trial], row: int, size: int) -> Ints | None:
        """The untried levels of one type that look best, unless none looks better than the best."""
        best = min(trials, key=lambda each: each.cost)
        near = best.rungs[row] + _NUDGES
        fit = (np.diff(near) >= 0).all(1) & (near[:, 0] >= 0) & (near[:, -1] <= self._top[row])
        fit &= (near[:, size - 1] > 0) & (size == len(_FLAT) or near[:, -1] == near[:, size - 1])
        rungs = np.repeat(best.rungs[None], fit.sum(), 0)
        rungs[:, row] = near[fit]
        seen = np.array([each.rungs for each in trials])
        rungs = rungs[~(rungs[:, None] == seen).all((2, 3)).any(1)]
        away, moves = (
            (self._means[each] - self._means[best.rungs])[..., :size].reshape(len(each), -1)
            for each in (seen, np.concatenate([rungs, seen[:1]]))
        )
        weights = 1 / (1 + abs(seen - best.rungs).sum((1, 2)))[:, None] ** 2
        changes = np.array([each.figures - best.figures for each in trials])
        slopes = np.linalg.lstsq(away * weights, changes * weights)[0]
        costs = self._costs(best.figures + moves[:-1] @ slopes, rungs, 0.8)
        costs += 0.001 * abs(rungs - best.rungs).sum((1, 2))  # a far guess is less sure
        return rungs[costs.argmin()] if costs.min(initial=math.inf) < best.cost else None
