"""The chances of a reward's total: stepped exactly at first, then read from its transform."""

import math
from contextlib import suppress
from functools import cached_property, partial

import numpy as np

from .. import limits
from ..absorption import Absorption
from ..arrays import Array, Floats, Ints
from ..model.reward import Reward
from ..qbd.first_passage import walk_work
from ..states import graph
from .budget import Ration
from .inversion import Contour, Transform, Window, on_circle, ripple
from .recursion import Overshoot
from .stepping import Stepping

_FIRST_TICKS = 32
_RIPPLE_SPANS = 128
_AGREEMENT = 5e-11
_UNSEEN = 1e-15
_SPENT = 1e-14
_FARTHEST = 1e200


class Tally:
    """The distribution of a total, given an outcome or not. Totals are in the reward's units."""

    CONTOUR = Contour(width=16, points=36, angle=1.0)
    SMOOTH_FROM = 512

    def __init__(self, solution: Absorption, reward: Reward, outcome: int | None) -> None:
        self._solution, self._reward, self._outcome = solution, reward, outcome
        chosen = np.arange(len(solution.outcomes)) == outcome
        self._chance = 1.0 if outcome is None else float(solution.outcomes[outcome])
        self._share = (chosen | (outcome is None)) / self._chance
        self._span = int(reward.amounts[-1]) // reward.unit
        self._block = solution.walk.size if solution.walk else 0
        self.head = self.below = np.zeros(0)
        """The chance of each total so far, and of it or less."""
        self._front = self._cut = Overshoot.opening(solution.chain.ladder)
        self._windows: list[Window] = []
        self._stalled = False

    @cached_property
    def _stepping(self) -> Stepping:
        return Stepping(self, self._solution, self._reward, self.negligible)

    @cached_property
    def negligible(self) -> float:
        """The chance that one step may leave out."""
        return _UNSEEN * self._chance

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

    @property
    def _ends(self) -> Ints:
        """The outcomes that count, and can come with a finite total."""
        return np.flatnonzero(self._finite_ends * self._share)

    @property
    def _hopes(self) -> Floats:
        """For each target, the chance of going on to one of those outcomes."""
        return np.asarray(np.sum([self._solution.finishes(int(end)) for end in self._ends], 0))

    def largest(self) -> float:
        """The largest finite total, or infinity if there is none."""
        solution, ends = self._solution, self._ends
        leads = self._hopes[: solution.size] > 0
        if not solution.is_bounded(self._reward, leads):
            return math.inf
        if solution.lost or solution.walk:
            raise ValueError("The largest total cannot be found on this chain. Ask for a lower q.")
        while (
            not len(self.head)
            or self._front.mass[:, leads].any()
            or self._front.ended[:, ends].any()
        ):
            self.step()
        return int(np.flatnonzero(self.head)[-1])

    @property
    def is_spent(self) -> bool:
        """Whether the head holds all but a rounding error of the chance."""
        if not len(self.head):
            return self.finite == 0
        pending = self._front.mass.sum() + self._front.ended.sum()
        return bool(
            pending <= self.negligible * self.finite or self.below[-1] >= self.finite * (1 - _SPENT)
        )

    @property
    def known(self) -> int:
        """Totals below this can be looked up."""
        return self._cut.total + self._windows[-1].high if self._windows else len(self.head)

    def look_up(self, x: Floats, cumulative: bool) -> Floats:
        """The chance of each whole x of 0 or more, or of that or less."""
        while self.known <= x.max(initial=-1) and not self.is_spent:
            self.extend()
        result = np.full(len(x), self.finite if cumulative else 0.0)
        for window in reversed(self._windows):
            inside = (x >= len(self.head)) & (x - self._cut.total < window.high)
            inside &= x - self._cut.total >= window.low
            past = x[inside] - self._cut.total
            result[inside] = self._before_cut + window.cdf(past) if cumulative else window.pmf(past)
        near = x < len(self.head)
        result[near] = (self.below if cumulative else self.head)[x[near].astype(np.intp)]
        return np.asarray(result.clip(0, self.finite))

    @property
    def _before_cut(self) -> float:
        return float(self.below[self._cut.total - 1]) if self._cut.total else 0.0

    def extend(self) -> None:
        """Reach further: by a window if one agrees with what is known, else by stepping."""
        if self.known > _FARTHEST:
            raise limits.TooLargeError("digits in a total", 200, "Ask for a nearer one.")
        Ration.draw(self, 0)
        smooth = len(self.head) >= max(self.SMOOTH_FROM, 8 * self._span, 2 * self._cut.total)
        if not (smooth and self._lingers and self._add_window()):
            self.step()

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

    def _add_window(self) -> bool:
        if not self._windows:
            if not (period := self._period()):
                return False
            # While stepping is the cheaper way, go on with it. The first guess spares a solve.
            points = period * self.CONTOUR.points
            guess = points * self._stepping.solution.transform_work(self._cut.phase)
            if 2 * self._stepping.work < guess:
                return False
            Ration.draw(self, guess)
            onward = self._stepping.onward(self._cut)
            self._window_work = points * onward.transform_work(self._cut.phase)
            if 2 * self._stepping.work < self._window_work:
                return False
            transform = self._transform(self._cut, onward)
            self._beyond_cut = partial(Window, transform, self.CONTOUR, period)
        Ration.draw(self, self._window_work)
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

    def step(self) -> None:
        """Double the head."""
        ticks = max(len(self.head), _FIRST_TICKS, min(self._span, 10_000))
        advanced = None if self._stalled else self._stepping.advance(self._front, ticks)
        if advanced:
            ends, front = advanced
            head = np.append(self.head, ends @ self._share)
        else:
            front, done = self._front, self._front.total
            count = len(self.head) + ticks - done
            Ration.draw(self, work := count * (2e6 + walk_work(self._block)))
            self._stepping.spend(work)
            transform = self._transform(front, self._stepping.onward(front))
            head = np.append(self.head[:done], on_circle(transform, count))
        below = head.cumsum(dtype=np.longdouble).astype(float)
        # Nothing changes until here, so an interrupt or a refusal leaves what is known intact.
        self._cut, self._front, self.head, self.below = self._front, front, head, below
        self._windows, self._stalled = [], not advanced

    def _transform(self, front: Overshoot, solution: Absorption) -> Transform:
        """The transform of what the runs at a front go on to collect."""

        def transform(rates: Array) -> Array:
            late = np.exp(-np.outer(rates, np.arange(len(front.mass))))
            ends = solution.transform(self._reward, rates / self._reward.unit, late @ front.mass)
            return np.asarray((ends[:, :-1] + late @ front.ended) @ self._share)

        return transform
