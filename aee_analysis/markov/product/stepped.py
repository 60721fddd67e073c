"""The distribution of a total, and the timeline, of a chain with gauges."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from .. import limits
from ..arrays import Floats
from ..distributions.budget import Budget
from ..distributions.table import Table
from ..distributions.timeline import Sorting, Timeline
from ..linalg.kronecker import TRICKLE
from ..model.reward import Reward
from ..states import graph
from .factored import Factored
from .operator import Operator
from .transient import Box, Transient

ROUGH, FINE = 1e-4, 1e-12
"""The chance that a table may leave out: for a picture or a first try, and at the most exact."""

_CELL, _STEP = 30, 600_000  # multiplications that take as long as a box's cell, and as any step


class SteppedTable(Table):
    """Its cdf is short by ``tolerance`` at most. A quantile goes finer until it is sure."""

    def __init__(
        self,
        solution: Factored,
        reward: Reward,
        outcome: int | None,
        tolerance: float,
        largest: Callable[[], float],
    ) -> None:
        self._solution, self._reward, self._outcome = solution, reward, outcome
        self._tolerance, self._largest = tolerance, largest
        self._chance = 1.0 if outcome is None else float(solution.outcomes[outcome])
        self._transient = Transient(Operator(solution.chain, solution.gauges, reward.kind), reward)
        self._rough: SteppedTable | None = None
        self._box: Box | None = self._transient.opening
        self._ended, self._lost, self._steps, self._work = np.zeros(0), 0.0, 0, 0.0
        chain, paying = solution.chain, solution.paid(reward, None).ravel() > 0
        pattern = graph.pattern(chain.source, chain.target, chain.size)
        self._pays = graph.leading_to(pattern, paying.nonzero()[0]) if paying.any() else paying
        # A total is settled once nothing more can be paid, but the outcome is not.
        self._done = np.pad(~self._pays, (0, len(solution.ends))) if outcome is None else None

    @cached_property
    def finite(self) -> float:
        """The chance that the total is finite."""
        solution = self._solution
        if self._outcome is not None or not solution.is_endless(self._pays):
            return 1.0
        settled = ~self._pays & (solution.fates == len(solution.outcomes) - 1)
        return float(solution.outcomes[:-1].sum() + solution.stays[settled].sum() * TRICKLE)

    @property
    def is_complete(self) -> bool:
        """Whether the head holds all but the tolerance."""
        return not self._box or self.below[-1:].sum() >= self.finite * (1 - self._tolerance)

    def largest(self) -> float:
        """The largest finite total, which the least chance can decide."""
        return self._largest()

    @cached_property
    def finest(self) -> "SteppedTable":
        """The same table, good to `FINE`. Its quantiles come from this one, which is quicker."""
        table = SteppedTable(self._solution, self._reward, self._outcome, FINE, self._largest)
        table._rough = self
        return table

    def quantile(self, q: float, budget: Budget) -> int:
        """The least total whose cdf reaches q."""
        if self._rough:
            return self._rough.quantile(q, budget)
        total = super().quantile(q, budget)
        sure = total < len(self.head) and (total == 0 or self.below[total - 1] + self._short < q)
        return total if sure or self._tolerance <= FINE else self._finer.quantile(q, budget)

    @cached_property
    def _finer(self) -> "SteppedTable":
        about = self._solution, self._reward, self._outcome
        return SteppedTable(*about, max(self._tolerance / 1e3, FINE), self._largest)

    def extend(self, budget: Budget) -> None:
        """Step on until a higher total is settled."""
        known = len(self.head)
        while self._box and len(self.head) == known:
            work = _STEP + _CELL * self._box.mass.size
            if self._work + work > limits.WORK or self._box.mass.size > limits.CELLS / 2:
                advice = "Ask for a nearer value, or use smaller pools."
                raise limits.TooLargeError("multiplications", limits.WORK, advice)
            budget.draw(self, work)
            self._step(self._box)
            self._work += work

    def _step(self, box: Box) -> None:
        transient, allowed = self._transient, self._tolerance * self._chance * self.finite / 2
        after, endings = transient.step(box, self._done)
        endings = [each for each in endings if self._outcome in (None, each[0])]
        ended = np.zeros(max(len(self._ended), *(low + len(each) for _, low, each in endings), 1))
        ended[: len(self._ended)] = self._ended
        for _, least, chances in endings:
            ended[least : least + len(chances)] += chances
        going = after.mass.sum() if after else 0.0
        # Each edge of the box may take a share of what is left to lose, and less as steps go by.
        share = (allowed - self._lost) / (2 * box.mass.ndim * (8 + self._steps / 2))
        after = after and after.trimmed(share)
        known, pending = len(ended), np.zeros(1)
        if after:
            summed = after._replace(mass=after.mass.sum(0, keepdims=True))
            least, (pending,) = summed.by_total(transient.coupled)
            known = least + int(pending.cumsum().searchsorted(allowed))
        every = self._reward.unit // transient.unit
        head = np.pad(ended, (0, max(known - len(ended), 0)))[:known:every] / self._chance
        # Nothing changes until here, so an interrupt leaves what is known intact.
        self._box, self._ended, self._steps = after, ended, self._steps + 1
        self._lost = min(self._lost + max(going - pending.sum(), 0), allowed * 0.99)
        self._short = (self._lost + allowed) / self._chance
        if len(head) >= len(self.head):
            self.head, self.below = head, head.cumsum()


def timeline(
    solution: Factored, steps: int, sortings: Sequence[Sorting], outcome: int | None
) -> Timeline:
    """Follow the runs with an outcome."""
    transient, exits = Transient(solution.operator), len(solution.outcomes)
    rewards = [
        [each] if isinstance(each, Reward) else [Reward.of(each[0] == k) for k in range(each[1])]
        for each in sortings
    ]
    tables = [np.array([solution.paid(reward, outcome) for reward in each]) for each in rewards]
    finishes = (
        np.ones((1, solution.chain.size, 1))
        if outcome is None
        else solution.finishes(outcome)[None]
    )

    def mean(box: Box, values: Any) -> Floats:
        if outcome is None:
            return np.asarray(
                values[:, box.states].reshape(len(values), -1)
                @ box.mass.reshape(len(box.states), -1).sum(1)
            )
        return np.asarray(
            values[:, box.states, *box.window[:-1]].reshape(len(values), -1) @ box.mass.ravel()
        )

    box: Box | None = transient.opening
    chance, going, work = 1.0, float(mean(transient.opening, finishes)[0]), 0.0
    reached: list[float] = []
    ended: Floats = np.zeros((steps, exits + 1))
    shares = []
    while box and going and len(reached) < steps:
        if (work := work + _STEP + _CELL * box.mass.size) > limits.WORK:
            raise limits.TooLargeError("multiplications", limits.WORK, "Ask for fewer steps.")
        # The mass is rescaled at each step, so that shares stay accurate however rare the step is.
        box = box._replace(mass=box.mass / going)
        shares.append([mean(box, table) for table in tables])
        box, endings = transient.step(box)
        for end, _, mass in endings:
            ended[len(reached), end] += chance * mass.sum() * (outcome in (None, end))
        reached.append(chance)
        going = float(mean(box, finishes)[0]) if box else 0.0
        box, chance = box and box.trimmed(going * FINE / steps / 10), min(chance * going, 1.0)
    return Timeline(
        np.array(reached),
        ended[: len(reached), :-1],
        list(map(np.array, zip(*shares, strict=True))),
    )
