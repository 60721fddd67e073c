"""The distribution of a total, and the timeline, of a chain with gauges."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from .. import limits
from ..arrays import Flags, Floats
from ..distributions.budget import Budget
from ..distributions.table import Near, Table
from ..distributions.timeline import Sorting, Timeline
from ..linalg.kronecker import TRICKLE
from ..model.reward import Reward
from ..states import graph
from .factored import Factored
from .operator import Operator
from .transient import Box, Transient

ROUGH, FINE = 1e-3, 1e-12
"""The chance that a table may leave out: for a picture, and at its most exact."""

_CELL, _STEP = 60, 600_000  # multiplications that take as long as a box's cell, and as any step
_BRIEF = 3e9  # multiplications, or about two seconds, for a table that a sentence waits for
_COUNTED = 128  # totals up to which one more gauge is quicker than stepping
_PATIENCE = 256  # steps that a lingering run is followed for: more would add next to nothing


@dataclass(eq=False)
class SteppedTable(Table):
    """Its cdf is short by ``tolerance`` at most. A quantile goes finer until it is sure."""

    solution: Factored
    reward: Reward
    outcome: int | None
    tolerance: float
    top: Callable[[], float]
    """Finds the largest total, which the least chance can decide."""
    most_work: float = _BRIEF
    coarser: "SteppedTable | None" = None
    _ended: Floats = field(init=False, default_factory=lambda: np.zeros(0))
    _lost = _short = _work = 0.0
    _steps = 0

    def __post_init__(self) -> None:
        solution = self.solution
        self._chance = 1.0 if self.outcome is None else float(solution.outcomes[self.outcome])
        operator = Operator(solution.chain, solution.gauges, self.reward.kind)
        self._transient = Transient(operator, self.reward)
        self._box: Box | None = self._transient.opening

    @cached_property
    def _pays(self) -> Flags:
        """The states from which anything more can be paid."""
        chain, paying = self.solution.chain, self.solution.paid(self.reward, None).ravel() > 0
        pattern = graph.pattern(chain.source, chain.target, chain.size)
        return graph.leading_to(pattern, paying.nonzero()[0]) if paying.any() else paying

    @cached_property
    def finite(self) -> float:
        """The chance that the total is finite."""
        solution, endless = self.solution, self.solution.endless
        if self.outcome is not None or not endless.any() or not self._pays[endless].any():
            return 1.0
        settled = solution.stays[endless & ~self._pays].sum() * TRICKLE
        return float(solution.outcomes[:-1].sum() + settled)

    @property
    def is_complete(self) -> bool:
        """Whether the head holds all but the tolerance."""
        return not self._box or self.below[-1:].sum() >= self.finite * (1 - self.tolerance)

    def largest(self) -> float:
        """The largest finite total."""
        return self.top()

    @cached_property
    def finest(self) -> "SteppedTable":
        """The same table, good to `FINE`. Its quantiles come from this one, which is quicker."""
        return replace(self, tolerance=FINE, most_work=limits.WORK, coarser=self)

    @cached_property
    def _finer(self) -> "SteppedTable":
        return replace(self, tolerance=max(self.tolerance / 100, FINE))

    def quantile(self, q: float, budget: Budget) -> int:
        """The least total whose cdf reaches q. A brief table may settle for one near it."""
        if self.coarser:
            with suppress(limits.TooLargeError):
                if not isinstance(total := self.coarser.quantile(q, budget), Near):
                    return total
            return replace(self.coarser, most_work=self.most_work).quantile(q, budget)
        total = super().quantile(q, budget)
        sure = total < len(self.head) and (total == 0 or self.below[total - 1] + self._short < q)
        if sure or self.tolerance <= FINE:
            return total
        with suppress(*[limits.TooLargeError] * (self.most_work == _BRIEF)):
            return self._finer.quantile(q, budget)
        return Near(total)

    def extend(self, budget: Budget) -> None:
        """Settle higher totals: small ones by counting them on a gauge, and others by stepping."""
        known, cells = len(self.head), self.solution.visits.size
        if not self._steps and not self._transient.coupled and self.reward.ways != [{1: 1}]:
            size = 2 * known or self._first_size
            if size <= _COUNTED and size * cells <= limits.CELLS / 2:
                budget.draw(self, _STEP + _CELL * size * cells)
                self.head = self.solution.head(self.reward, size, self.outcome) / self._chance
                self.below = self.head.cumsum()
                return
        while self._box and len(self.head) == known:
            size, is_lingering = self._box.mass.size, self.solution.lingers
            work = self._work + _STEP + _CELL * size * max(len(self.solution.gauges) / 2, 1)
            if (
                work > self.most_work
                or size > limits.CELLS / 4
                or is_lingering * self._steps > _PATIENCE
            ):
                advice = "Ask for a nearer value, or for fewer points."
                raise limits.TooLargeError("multiplications", limits.WORK, advice)
            budget.draw(self, work - self._work)
            self._step(self._box)
            self._work = work

    @property
    def _first_size(self) -> int:
        """Enough for nine totals in ten, as a rule."""
        if self.solution.lingers:
            return _COUNTED // 4
        mean = self.solution.mean(self.reward, self.outcome) / self._chance
        return math.ceil(1.6 * mean / self.reward.unit) + 8 if mean < math.inf else _COUNTED // 4

    def _step(self, box: Box) -> None:
        transient, allowed = self._transient, self.tolerance * self._chance * self.finite / 2
        # A total is settled once nothing more can be paid, but the outcome is not.
        after, endings = transient.step(box, ~self._pays if self.outcome is None else None)
        endings = [each for each in endings if self.outcome in (None, each[0])]
        ended = np.zeros(max(len(self._ended), *(low + len(each) for _, low, each in endings), 1))
        ended[: len(self._ended)] = self._ended
        for _, least, chances in endings:
            ended[least : least + len(chances)] += chances
        going = after.mass.sum() if after else 0.0
        # Each face of the box may take a share of what is left to lose, and less as steps go by.
        share = (allowed - self._lost) / (box.mass.ndim * (16 + self._steps / 2))
        after = after and after.trimmed(share)
        known, pending, unsettled = len(ended), np.zeros(1), 0.0
        if after:
            summed = after._replace(mass=after.mass.sum(0, keepdims=True))
            least, (pending,) = summed.by_total(transient.coupled)
            # Most of the tolerance is kept back, so that few quantiles are in doubt.
            settled = int(pending.cumsum().searchsorted(allowed / 8))
            known, unsettled = least + settled, float(pending[:settled].sum())
        every = self.reward.unit // transient.unit
        head = np.pad(ended, (0, max(known - len(ended), 0)))[:known:every] / self._chance
        # Nothing changes until here, so an interrupt leaves what is known intact.
        self._box, self._ended, self._steps = after, ended, self._steps + 1
        self._lost = min(self._lost + max(going - pending.sum(), 0), allowed * 0.99)
        if len(head) >= len(self.head):
            self.head, self.below = head, head.cumsum()
            self._short = (self._lost + unsettled) / self._chance


def timeline(
    solution: Factored, steps: int, sortings: Sequence[Sorting], outcome: int | None
) -> Timeline:
    """Follow the runs with an outcome."""
    rewards = [
        [each] if isinstance(each, Reward) else [Reward.of(each[0] == k) for k in range(each[1])]
        for each in sortings
    ]
    tables = [np.array([solution.paid(reward, outcome) for reward in each]) for each in rewards]
    finishes = np.ones(solution.chain.size) if outcome is None else solution.finishes(outcome)

    def means(box: Box, values: Any) -> Floats:
        """Of each array of values, under a box. With no outcome they depend on the state alone."""
        mass = box.mass.reshape(len(box.states), -1)
        inside = values[:, box.states, *(() if outcome is None else box.window[:-1])]
        weights = mass.sum(1) if outcome is None else mass.ravel()
        return np.asarray(inside.reshape(len(values), -1) @ weights)

    transient = Transient(solution.operator)
    box: Box | None = transient.opening
    chance, going, work = 1.0, float(means(transient.opening, finishes[None])[0]), 0.0
    reached: list[float] = []
    ended: Floats = np.zeros((steps, len(solution.ends)))
    shares = []
    while box and going and len(reached) < steps:
        if (work := work + _STEP + _CELL * box.mass.size) > limits.WORK:
            raise limits.TooLargeError("multiplications", limits.WORK, "Ask for fewer steps.")
        # The mass is rescaled at each step, so that shares stay accurate however rare the step is.
        box = box._replace(mass=box.mass / going)
        shares.append([means(box, table) for table in tables])
        box, endings = transient.step(box)
        for end, _, mass in endings:
            ended[len(reached), end] += chance * mass.sum() * (outcome in (None, end))
        reached.append(chance)
        going = float(means(box, finishes[None])[0]) if box else 0.0
        box, chance = box and box.trimmed(going * FINE / steps / 10), min(chance * going, 1.0)
    by_sorting = list(map(np.array, zip(*shares, strict=True)))
    return Timeline(np.array(reached), ended[: len(reached), :-1], by_sorting)
