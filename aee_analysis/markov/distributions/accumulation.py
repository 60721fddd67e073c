"""The distribution of the reward accumulated until absorption.

Its head comes from `Recursion`, a total at a time. A long tail is read from the Laplace transform
of what is still to be collected, in `Window`s that each reach several times as far as the last.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice

import numpy as np

from .. import limits
from ..absorption import Absorption
from ..arrays import Array, Floats
from ..model.reward import Reward
from ..qbd.first_passage import walk_work
from ..states import graph
from ..states.chain import Chain, ever_taller
from ..threads import one_thread
from ..truncation import solve_infinite
from .budget import Budget
from .inversion import Contour, Transform, Window, on_circle, ripple
from .recursion import Overshoot, Recursion
from .support import largest
from .table import Table

_FIRST_TICKS = 32  # fewer would cost as much, as setting up takes longer
_RIPPLE_SPANS = 128  # a ripple's period is trusted after so many of the largest amount
_AGREEMENT = 5e-11  # between a window and the head: a twentieth of the error that is promised
_UNSEEN = 1e-15  # the chance that one doubling of the head may leave out: a rounding error
_COMPLETE = 1e-14  # how near to its limit a cdf can be told from it
_FARTHEST = 1e200  # a window's terms would overflow soon after
_WIDENINGS = 5  # past 16 times the first height, the transform on a circle is cheaper
_SET_UP = 150  # multiplications that take as long as writing out an edge


class Accumulation(Table):
    """The table of a reward's total, given an outcome or not."""

    CONTOUR = Contour(width=16, points=36, angle=1.0)
    """A hyperbola that is fine enough for `_AGREEMENT`."""
    SMOOTH_FROM = 512
    """The shortest head whose second half is long enough to show a ripple."""

    def __init__(self, solution: Absorption, reward: Reward, outcome: int | None) -> None:
        self._solution, self._reward, self._ladder = solution, reward, solution.chain.ladder
        chosen = np.arange(len(solution.outcomes)) == outcome
        chance = 1.0 if outcome is None else float(solution.outcomes[outcome])
        self._share, self._negligible = (chosen | (outcome is None)) / chance, _UNSEEN * chance
        self._span = int(reward.amounts[-1]) // reward.unit
        # Windows start from the cut, a doubling back, so that they overlap the head.
        self._overshoot = self._cut = Overshoot.opening(self._ladder)
        self._windows: list[Window] = []
        self._whole: Recursion | None = None
        self._stalled, self._work = False, 0.0

    @cached_property
    def _finite_ends(self) -> Floats:
        """Each outcome's chance with a finite total: a run may never end, yet stop collecting."""
        solution, reward = self._solution, self._reward
        ends = solution.outcomes.copy()
        endless, moves = solution.endless(solution.never), solution.moves
        paying = moves.source[endless & (reward.means[reward.kind] > 0)]
        if not len(paying):
            return ends
        may_pay = graph.leading_to(moves.phase_graph, np.unique(paying))
        if may_pay[moves.source[endless]].all():
            ends[-1] = 0
        else:
            # Under the faintest discount, only the runs that collect for ever lose their weight.
            ends[-1] = solution.transform(reward, np.array([1e-30]), np.ones((1, 1)))[0, -2]
        return ends

    @cached_property
    def finite(self) -> float:
        """The chance that the total is finite."""
        certain = self._finite_ends[-1] == self._solution.outcomes[-1] or not self._share[-1]
        return 1.0 if certain else float(self._finite_ends @ self._share)

    def largest(self) -> float:
        """The largest finite total, or infinity if there is none."""
        most = largest(self._solution, self._reward, self._finite_ends * self._share > 0)
        return most if most == np.inf else int(most) // self._reward.unit

    @property
    def is_complete(self) -> bool:
        """Whether the head holds all but a rounding error of the chance."""
        if not len(self.head):
            return self.finite == 0
        pending = self._overshoot.mass.sum() + self._overshoot.ended.sum()
        reached = self.below[-1] >= self.finite * (1 - _COMPLETE)
        return bool(reached or pending <= self._negligible * self.finite)

    @property
    def known(self) -> int:
        """Totals below this can be looked up."""
        return self._cut.total + self._windows[-1].high if self._windows else len(self.head)

    def look_up(self, x: Floats, cumulative: bool) -> Floats:
        """The chance of each whole x of 0 or more, or of that or less."""
        result = super().look_up(x, cumulative)
        for window in reversed(self._windows):
            inside = (x >= len(self.head)) & (x - self._cut.total < window.high)
            inside &= x - self._cut.total >= window.low
            past = x[inside] - self._cut.total
            result[inside] = self._before_cut + window.cdf(past) if cumulative else window.pmf(past)
        return np.asarray(result.clip(0, self.finite))

    @property
    def _before_cut(self) -> float:
        return float(self.below[self._cut.total - 1]) if self._cut.total else 0.0

    @one_thread
    def extend(self, budget: Budget) -> None:
        """Reach further: by a window if one agrees with what is known, else by stepping."""
        if self.known > _FARTHEST:
            raise limits.TooLargeError("digits in a total", 200, "Ask for a nearer one.")
        budget.draw(self, 0)
        smooth = len(self.head) >= max(self.SMOOTH_FROM, 8 * self._span, 2 * self._cut.total)
        if not (smooth and self._lingers and self._add_window(budget)):
            self._double_head(budget)

    @property
    def _lingers(self) -> bool:
        """Whether the last doubling left so much that a few more would not finish the job."""
        left = self.finite - self.below[[len(self.head) // 2, -1]]
        return bool(left[1] > left[0] / 10)

    def _period(self) -> int | None:
        """The period of the head's ripple, or None if it is too rough as yet."""
        period = ripple(self.head[len(self.head) // 2 :], _AGREEMENT)
        return period if period == 1 or len(self.head) >= _RIPPLE_SPANS * self._span else None

    def _allowed(self, window: Window, overlap: Floats, expected: Floats) -> float:
        """How far a window may be from a known cdf. Small chances must be right in proportion."""
        return _AGREEMENT * min(self.finite, max(4 * float(expected[-1]), 0.004))

    def _add_window(self, budget: Budget) -> bool:
        if not self._windows:
            if not (period := self._period()):
                return False
            # While stepping is the cheaper way, go on with it. The first guess spares a solve.
            points = period * self.CONTOUR.points
            guess = points * self._solution.transform_work(self._cut.phase)
            if 2 * self._work < guess:
                return False
            budget.draw(self, guess)
            onward = self._onward(self._cut)
            self._window_work = points * onward.transform_work(self._cut.phase)
            if 2 * self._work < self._window_work:
                return False
            transform = self._transform(self._cut, onward)
            self._beyond_cut = partial(Window, transform, self.CONTOUR, period)
        budget.draw(self, self._window_work)
        known = self.known - self._cut.total
        overlap = np.unique(np.geomspace(float(known // 2), known * (1 - 1e-12) - 1, 64).round())
        expected = self.look_up(overlap + self._cut.total, cumulative=True)
        with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError, RuntimeError):
            window = self._beyond_cut(known // 2)
            allowed = self._allowed(window, overlap, expected)
            if (abs(self._before_cut + window.cdf(overlap) - expected) < allowed).all():
                self._windows.append(window)
                return True
        return False

    def _double_head(self, budget: Budget) -> None:
        ticks = max(len(self.head), _FIRST_TICKS, min(self._span, 10_000))
        after = before = self._overshoot
        if advanced := not self._stalled and self._advance(ticks, budget):
            ends, after = advanced
            head = np.append(self.head, ends @ self._share)
        else:
            count, walk = len(self.head) + ticks - before.total, self._solution.walk
            budget.draw(self, work := count * (2e6 + walk_work(walk.size if walk else 0)))
            self._spend(work)
            transform = self._transform(before, self._onward(before))
            head = np.append(self.head[: before.total], on_circle(transform, count))
        below = head.cumsum(dtype=np.longdouble).astype(float)
        # Nothing changes until here, so an interrupt or a refusal leaves what is known intact.
        self._cut, self._overshoot, self.head, self.below = before, after, head, below
        self._windows, self._stalled = [], not advanced

    def _advance(self, ticks: int, budget: Budget) -> tuple[Floats, Overshoot] | None:
        """Each tick's outcomes and what is left, unless the level roams too far between pays."""
        for recursion in self._recursions(budget):
            cost, span = recursion.cost, recursion.span
            afforded = int(min(ticks, budget.draw(self, cost * (ticks // 8 + span)) / cost - span))
            self._spend(cost * (afforded + span))
            ends, after, lost = recursion.advance(self._overshoot, afforded)
            if self._ladder.is_finite:
                return ends, after
            if lost <= self._negligible:
                return ends, after.trimmed(self._negligible)
        return None

    def _recursions(self, budget: Budget) -> Iterator[Recursion]:
        """The one along a finite chain, or those along ever taller pieces of an infinite one."""

        def along(chain: Chain) -> Recursion:
            budget.draw(self, _SET_UP * len(chain.link))
            return Recursion(chain, self._reward)

        if self._ladder.is_finite:
            self._whole = self._whole or along(self._solution.chain)
            yield self._whole
        with suppress(limits.TooLargeError):
            ladder = self._ladder.starting(self._overshoot.phase, self._overshoot.level)
            yield from map(along, islice(ever_taller(ladder), _WIDENINGS))

    @property
    def _most_work(self) -> float:
        return limits.WORK

    def _spend(self, work: float) -> None:
        if self._work + work > self._most_work:
            advice = "Ask for a nearer value, or use smaller or rounder amounts."
            raise limits.TooLargeError("multiplications", limits.WORK, advice)
        self._work += work

    def _onward(self, runs: Overshoot) -> Absorption:
        """A solution whose first states are those that these runs are in."""
        if self._ladder.is_finite:
            return self._solution
        ladder = self._ladder.starting(runs.phase, runs.level)
        return solve_infinite(ladder, runs.mass.sum(0), self._negligible)

    def _transform(self, runs: Overshoot, solution: Absorption) -> Transform:
        """The transform of what these runs go on to collect."""

        def transform(rates: Array) -> Array:
            late = np.exp(-np.outer(rates, np.arange(len(runs.mass))))
            ends = solution.transform(self._reward, rates / self._reward.unit, late @ runs.mass)
            return np.asarray((ends[:, :-1] + late @ runs.ended) @ self._share)

        return transform


class SmoothedAccumulation(Accumulation):
    """Its tail ignores any ripple, as harm of 4, 17 and 71 has, which is slow to follow exactly."""

    CONTOUR = Contour(width=128, points=20, angle=0.92)
    SMOOTH_FROM = 128

    @property
    def _most_work(self) -> float:
        return limits.WORK * (0.6 if self._ladder.moves.base else 1)

    def _period(self) -> int | None:
        # Up to 5 ms or so of work, the exact head costs no more than a window would.
        return 1 if self._work > 1e7 else None

    def _allowed(self, window: Window, overlap: Floats, expected: Floats) -> float:
        """Just under 0.001. A ripple grows with the chances under it, so allow for their peak."""
        peak = window.pmf(np.geomspace(float(overlap[-1]), float(window.high), 32)).max()
        now = (expected[-1] - expected[0]) / (overlap[-1] - overlap[0])
        may_grow = peak > now and peak * len(self.head) > 1e-4  # or no ripple could show in a cdf
        return float(8e-4 * self.finite * (now / peak if may_grow else 1))
