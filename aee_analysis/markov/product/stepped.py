"""The distribution of a total, and the timeline, of a chain with gauges."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from .. import limits
from ..arrays import Floats
from ..distributions.budget import Budget
from ..distributions.table import Near, Table
from ..distributions.timeline import Sorting, Timeline
from ..linalg.kronecker import TRICKLE
from ..model.reward import Reward
from ..states import graph
from ..threads import one_thread
from .box import Box
from .factored import Factored
from .transient import Transient

ROUGH, FINE = 1e-3, 1e-12
"""The chance that a table may leave out: for a picture, and at its most exact."""

_CELL, _TICK = 100, 1_000_000  # multiplications that take as long as a box's cell, and as any tick
_PATIENCE = 256  # ticks that a far total is followed for: more would add next to nothing


@dataclass(eq=False)
class SteppedTable(Table):
    """Its cdf is short by ``tolerance`` at most. A quantile goes finer until it is sure."""

    solution: Factored
    reward: Reward
    outcome: int | None
    tolerance: float
    top: Callable[[], float]
    """Finds the largest total, which the least chance can decide."""
    most_work: float = limits.BRIEF
    coarser: "SteppedTable | None" = None
    _ended: Floats = field(init=False, default_factory=lambda: np.zeros(0))
    _lost = _work = 0.0
    _ticks = 0

    def __post_init__(self) -> None:
        solution = self.solution
        self._chance = 1.0 if self.outcome is None else float(solution.outcomes[self.outcome])
        self._transient = transient = Transient(solution, self.reward)
        self._pending = {transient.start: transient.opening}
        """The runs that arrive at each later tick."""

    @cached_property
    def finite(self) -> float:
        """The chance that the total is finite."""
        solution, endless = self.solution, self.solution.endless
        if self.outcome is not None or not endless.any():
            return 1.0
        chain, paying = solution.chain, solution.paid(self.reward, None).ravel() > 0
        pattern = graph.pattern(chain.source, chain.target, chain.size)
        pays = graph.leading_to(pattern, paying.nonzero()[0]) if paying.any() else paying
        if not pays[endless].any():
            return 1.0
        settled = solution.stays[endless & ~pays].sum() * TRICKLE
        return float(solution.outcomes[:-1].sum() + settled)

    @property
    def is_complete(self) -> bool:
        """Whether the head holds all but the tolerance."""
        return not self._pending or self.below[-1:].sum() >= self.finite * (1 - self.tolerance)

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
        short = self._lost / self._chance
        sure = total < len(self.head) and (total == 0 or self.below[total - 1] + short < q)
        if sure or self.tolerance <= FINE:
            return total
        with suppress(*[limits.TooLargeError] * (self.most_work == limits.BRIEF)):
            return self._finer.quantile(q, budget)
        return Near(total)

    @one_thread
    def extend(self, budget: Budget) -> None:
        """Go on until a higher total is settled."""
        known, free = len(self.head), self._transient.free
        solving = math.prod(free.shape) * (2 if free.has_series else 0.3) if free else 0
        while self._pending and len(self.head) == known:
            cells = [box.mass.size for box in self._pending.values()]
            work = _TICK + _CELL * (max(cells) + solving)
            work += (_TICK * len(cells) + _CELL * sum(cells)) // 10
            if (
                self._work + work > self.most_work
                or sum(cells) > limits.CELLS
                or (self._ticks > _PATIENCE and self.solution.is_far(self.reward))
            ):
                advice = "Ask for a nearer value, or for fewer points."
                raise limits.TooLargeError("multiplications", limits.WORK, advice)
            budget.draw(self, work)
            self._tick()
            self._work += work

    def _tick(self) -> None:
        transient, allowed = self._transient, self.tolerance * self._chance * self.finite / 2
        pending, ended = dict(self._pending), self._ended
        arrived = pending.pop(clock := min(pending))
        # Each face of the box may take a share of what is left to lose, and less as ticks go by.
        share = (allowed - self._lost) / (arrived.mass.ndim * (16 + self._ticks / 2))
        box, lost = transient.visits(arrived, share / 100).trimmed(share)
        lost += share * bool(transient.free and transient.free.has_series)
        if box:
            ends = transient.ends(box)
            ends = ends[:, :-1].sum(1) if self.outcome is None else ends[:, self.outcome]
            ends, low = ends[max(-clock, 0) :], max(clock, 0)
            ended = np.pad(ended, (0, max(low + len(ends) - len(ended), 0)))
            ended[low : low + len(ends)] += ends
            for lag, later in transient.onward(box):
                pending[clock + lag] = later.plus(pending.get(clock + lag))
        totals = (tick + transient.least(each) for tick, each in pending.items())
        known = max(min(totals, default=len(ended)), 0)
        every = self.reward.unit // transient.clock.unit
        head = np.pad(ended, (0, max(known - len(ended), 0)))[:known:every] / self._chance
        # Nothing changes until here, so an interrupt leaves what is known intact.
        self._pending, self._ended, self._ticks = pending, ended, self._ticks + 1
        self._lost += lost
        if len(head) >= len(self.head):
            self.head, self.below = head, head.cumsum()


@one_thread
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

    reached: list[float] = []
    ended: Floats = np.zeros((steps, len(solution.ends)))
    shares, transient = [], _by_steps(solution)
    box: Box | None = transient.opening
    chance, going, work = 1.0, float(means(transient.opening, finishes[None])[0]), 0.0
    while box and going and len(reached) < steps:
        if (work := work + _TICK + _CELL * box.mass.size) > limits.WORK:
            raise limits.TooLargeError("multiplications", limits.WORK, "Ask for fewer steps.")
        # The mass is rescaled at each step, so that shares stay accurate however rare the step is.
        box = box._replace(mass=box.mass / going)
        shares.append([means(box, table) for table in tables])
        ended[len(reached)] = chance * transient.ends(box).sum(0) * solution.exits(outcome)
        reached.append(chance)
        box = dict(transient.onward(box)).get(1)
        going = float(means(box, finishes[None])[0]) if box else 0.0
        scale = going if sortings else 1 / chance  # with no shares, a rare step hardly matters
        box, chance = box and box.trimmed(scale * FINE / steps / 10)[0], min(chance * going, 1.0)
    by_sorting = list(map(np.array, zip(*shares, strict=True)))
    return Timeline(np.array(reached), ended[: len(reached), :-1], by_sorting)


def is_over_by(solution: Factored, steps: int) -> bool:
    """Whether all but a negligible share of the runs end within so many steps."""
    transient, work = _by_steps(solution), 0
    box: Box | None = transient.opening
    for _ in range(steps):
        if not box or (work := work + _CELL * box.mass.size) > limits.WORK:
            break
        box = dict(transient.onward(box)).get(1)
        box = box and box.trimmed(solution.negligible / steps / 10)[0]
    return not box


def _by_steps(solution: Factored) -> Transient:
    return Transient(solution, Reward.of(np.ones_like(solution.moves.source)))
