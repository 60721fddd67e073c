"""What results ask of a solved chain, and the solution that writes the chain out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from . import limits
from .absorption import Absorption
from .arrays import Floats, Ints
from .distributions.accumulation import Accumulation, SmoothedAccumulation
from .distributions.table import Table
from .distributions.timeline import Sorting, Timeline, timeline
from .model.ladder import Ladder
from .model.reward import Reward
from .qbd.first_passage import walk_work
from .truncation import NEGLIGIBLE, solve

if TYPE_CHECKING:
    from .exact.totals import ExactSolution
    from .product.explicit import ExactProduct


class Solution(Protocol):
    """All that `Process` and `Distribution` need. Making one should cost nothing until it is asked.

    An ``outcome`` is an index, or None for every run. A number for an outcome is joint with it,
    while a table or a timeline is given it.
    """

    @property
    def outcomes(self) -> Floats:
        """The chance of each outcome."""

    @property
    def lost(self) -> float:
        """The chance that was left out: 0 if the only error is rounding."""

    @property
    def exact(self) -> ExactSolution | ExactProduct:
        """The same chain in fractions."""

    def finer(self, chance: float) -> Solution:
        """The same chain, solved so that what is lost is negligible beside this chance."""

    def counts(self, kind: Ints, kinds: int, outcome: int | None) -> Floats:
        """The mean number of moves of each kind, given the kind of each move. It may be ``inf``."""

    def mean(self, reward: Reward, outcome: int | None) -> float:
        """The mean of a total, without its offset. It may be ``inf``."""

    def variance(self, reward: Reward, outcome: int | None, brief: bool) -> float:
        """The variance of a total whose mean is finite. A ``brief`` one is refused if slow."""

    def pays(self, reward: Reward, outcome: int | None) -> float:
        """The chance of collecting anything."""

    def table(self, reward: Reward, outcome: int | None, rough: bool) -> Table:
        """The chances of a total. A ``rough`` table may be 0.001 out, past its head."""

    def timeline(self, steps: int, sortings: Sequence[Sorting], outcome: int | None) -> Timeline:
        """What happens on each of the first steps."""


class DirectSolution:
    """The `Solution` that writes the states out and factors I - Q."""

    def __init__(self, ladder: Ladder, negligible: float = NEGLIGIBLE) -> None:
        self._ladder, self._negligible = ladder, negligible
        self._rough: dict[object, Table] = {}

    @cached_property
    def absorption(self) -> Absorption:
        """The chain and its factors."""
        return solve(self._ladder, self._negligible)

    @property
    def outcomes(self) -> Floats:
        """The chance of each outcome."""
        return self.absorption.outcomes

    @property
    def lost(self) -> float:
        """The chance that was left out."""
        return self.absorption.lost

    @cached_property
    def exact(self) -> ExactSolution:
        """The same chain in fractions."""
        from .exact.totals import ExactSolution

        return ExactSolution(self._ladder)

    def finer(self, chance: float) -> Solution:
        """The same chain, solved to suit a rare outcome."""
        return DirectSolution(self._ladder, NEGLIGIBLE * chance)

    def counts(self, kind: Ints, kinds: int, outcome: int | None) -> Floats:
        """The mean number of moves of each kind."""
        return self.absorption.counts(kind, kinds, outcome)

    def mean(self, reward: Reward, outcome: int | None) -> float:
        """The mean of a total."""
        pays = reward.means > 0
        return float(self.counts(reward.kind, len(pays), outcome)[pays] @ reward.means[pays])

    def variance(self, reward: Reward, outcome: int | None, brief: bool) -> float:
        """The variance of a total whose mean is finite."""
        if brief and (walk := self.absorption.walk) and 1.5 * walk_work(walk.size) > limits.BRIEF:
            raise limits.TooLargeError("multiplications", limits.BRIEF, walk.moves.advice)
        return self.absorption.variance(reward, outcome)

    def pays(self, reward: Reward, outcome: int | None) -> float:
        """The chance of collecting anything."""
        return self.absorption.pays(reward, outcome)

    def table(self, reward: Reward, outcome: int | None, rough: bool) -> Table:
        """The chances of a total. A rough table is kept, so that each budget adds to the last."""
        if not rough:
            return Accumulation(self.absorption, reward, outcome)
        key = outcome, reward.kind.tobytes(), reward.amounts.tobytes(), reward.chances.tobytes()
        return self._rough.setdefault(key, SmoothedAccumulation(self.absorption, reward, outcome))

    def timeline(self, steps: int, sortings: Sequence[Sorting], outcome: int | None) -> Timeline:
        """What happens on each of the first steps."""
        return timeline(self.absorption, steps, sortings, outcome)
