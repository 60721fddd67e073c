"""Moves the fronts of one total along a ladder, within the limit on work and any ration."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from .. import limits
from ..absorption import Absorption
from ..arrays import Floats
from ..model.reward import Reward
from ..states.chain import Chain
from ..truncation import solve_infinite
from .budget import Ration
from .recursion import Overshoot, Recursion

_WIDENINGS = 5
_SET_UP = 150  # the work of writing out an edge


@dataclass
class Stepping:
    """On a finite ladder it steps along the solution's chain, and else along pieces of it."""

    total: object
    """Who draws on the ration."""
    solution: Absorption
    reward: Reward
    negligible: float
    """The chance that one step may leave out."""
    work: float = 0.0
    steps: int = 0

    def advance(self, front: Overshoot, ticks: int) -> tuple[Floats, Overshoot] | None:
        """Each tick's outcomes and the next front, unless the level roams too far between pays."""
        self.steps += 1
        if self.solution.chain.ladder.is_finite:
            return self._run(self._whole, front, ticks)[:2]
        for stepper in islice(self._pieces(front), _WIDENINGS):
            ends, after, lost = self._run(stepper, front, ticks)
            if lost <= self.negligible:
                return ends, after.trimmed(self.negligible)
        return None

    def onward(self, front: Overshoot) -> Absorption:
        """A solution whose first states are those of a front."""
        if (ladder := self.solution.chain.ladder).is_finite:
            return self.solution
        return solve_infinite(
            ladder.starting(front.phase, front.level), front.mass.sum(0), self.negligible
        )

    def spend(self, work: float) -> None:
        """Count some multiplications, or refuse them."""
        if self.work + work > limits.WORK:
            advice = "Ask for a nearer value, or use smaller or rounder amounts."
            raise limits.TooLargeError("multiplications", limits.WORK, advice)
        self.work += work

    @cached_property
    def _whole(self) -> Recursion:
        return self._set_up(self.solution.chain)

    def _pieces(self, front: Overshoot) -> Iterator[Recursion]:
        with suppress(limits.TooLargeError):
            yield from map(
                self._set_up, front.widening(self.solution.chain.ladder, self.negligible)
            )

    def _set_up(self, chain: Chain) -> Recursion:
        Ration.draw(self.total, _SET_UP * len(chain.link))
        return Recursion(chain, self.reward)

    def _run(
        self, stepper: Recursion, front: Overshoot, ticks: int
    ) -> tuple[Floats, Overshoot, float]:
        """As many of these ticks as a ration allows. However few, they cost the span as well."""
        cost, span = stepper.cost, stepper.span
        ticks = int(min(ticks, Ration.draw(self.total, cost * (ticks // 8 + span)) / cost - span))
        self.spend(cost * (ticks + span))
        return stepper.advance(front, ticks)
