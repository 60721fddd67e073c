"""Everything that can be asked of a chain, behind one object."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ..inputs import choice, whole
from . import limits
from .absorption import Absorption
from .accuracy import TOLERANCE, Accuracy
from .arrays import Floats, Ints
from .distributions.distribution import Distribution
from .distributions.timeline import Timeline, timeline
from .model.ladder import Ladder
from .model.reward import Reward
from .simulation import UNFINISHED, simulate
from .truncation import NEGLIGIBLE, solve

if TYPE_CHECKING:
    import pandas as pd

    from .exact.results import Exact
    from .matrices import Matrices

MOST_RUNS = 10_000_000
MOST_STEPS = 10_000
_RAREST = 1e-250


class Process:
    """The runs of a ladder. Each result is worked out when it is first asked for.

    A game subclasses this, and gives the results its own names.
    """

    step_name = "steps"
    """What a step is called, in the plural."""

    def __init__(self, ladder: Ladder) -> None:
        self.ladder, self.moves = ladder, ladder.moves
        self.condition: str | None = None
        """The outcome that these results are given, if any."""

    @property
    def _outcome(self) -> int | None:
        return None if self.condition is None else self.moves.outcomes.index(self.condition)

    @cached_property
    def _solution(self) -> Absorption:
        return solve(self.ladder)

    @property
    def _chance(self) -> float:
        return 1.0 if self._outcome is None else float(self._solution.outcomes[self._outcome])

    def given(self, outcome: str) -> Self:
        """The same results, for only the runs that have this outcome."""
        outcome = choice("outcome", outcome, self.moves.outcomes)
        index, solution = self.moves.outcomes.index(outcome), self._solution
        if self.condition not in (None, outcome):
            raise ValueError(f"The outcome cannot be both {self.condition!r} and {outcome!r}.")
        for _ in range(2):  # what was negligible may not be so beside a rare outcome
            if solution.lost > 1e-11 * solution.outcomes[index]:
                rarity = max(solution.outcomes[index], solution.lost * NEGLIGIBLE)
                solution = solve(self.ladder, NEGLIGIBLE * rarity)
        if solution.outcomes[index] < _RAREST:
            others = ", ".join(repr(name) for name, each in self.chances.items() if each > _RAREST)
            raise ValueError(
                f"The outcome {outcome!r} has no chance here, or next to none. Try {others}."
            )
        result = copy.copy(self)
        for name in vars(self):
            if isinstance(getattr(type(self), name, None), cached_property):
                delattr(result, name)
        result.condition, result._solution = outcome, solution
        return result

    @cached_property
    def chances(self) -> dict[str, float]:
        """The chance of each outcome."""
        if self.condition is not None:
            return {name: float(name == self.condition) for name in self.moves.outcomes}
        return dict(zip(self.moves.outcomes, self._solution.outcomes.tolist(), strict=True))

    @cached_property
    def outcomes(self) -> pd.Series[float]:
        """`chances`, as a Series."""
        import pandas as pd

        return pd.Series(self.chances, name="chance").rename_axis("outcome")

    @cached_property
    def steps(self) -> Distribution:
        """The number of steps until a run ends."""
        return self.total(Reward(np.zeros_like(self.moves.source), [{1: 1}]))

    def total(self, reward: Reward | str) -> Distribution:
        """The total of a reward, or of the mark with this name."""
        if isinstance(reward, str):
            reward = Reward.of(self.moves.marks[reward])
        return Distribution(self._solution, reward, self._outcome)

    def counts(self, kind: Ints, kinds: int) -> Floats:
        """The mean number of moves of each kind."""
        return self._solution.counts(kind, kinds, self._outcome) / self._chance

    def timeline(self, steps: int, sortings: Sequence[tuple[Ints, int]] = ()) -> Timeline:
        """What happens on each of the first steps."""
        steps = whole(self.step_name, steps, 1, MOST_STEPS)
        return timeline(self._solution, steps, sortings, self._outcome)

    @cached_property
    def accuracy(self) -> Accuracy:
        """Whether the chain was solved outright or within a bound, and whether it has a mean."""
        solution = self._solution
        outright = self.ladder.is_finite and not solution.lost
        error = max(TOLERANCE, solution.lost / self._chance)
        return Accuracy(
            outright=outright,
            bound=0.0 if outright else error,
            finite_chain=self.ladder.is_finite,
            always_ends=self.chances[self.moves.outcomes[-1]] == 0,
            has_mean=not solution.endless(self._outcome).any(),
        )

    @cached_property
    def exact(self) -> Exact:
        """The results as fractions."""
        from .exact.results import Exact

        self.require_all_runs("exact")
        return Exact(self.ladder)

    @cached_property
    def chain(self) -> Matrices:
        """The transition matrix and its parts."""
        from .matrices import Matrices

        self.require_all_runs("chain")
        return Matrices(self.ladder)

    def require_all_runs(self, result: str) -> None:
        """Refuse a result that does not take account of `given`."""
        if self.condition is not None:
            raise ValueError(f".{result} covers every outcome: ask for it before .given().")

    def simulated_rewards(self) -> Mapping[str, Reward]:
        """The totals that `simulate` reports: by default, those of the marks."""
        return {name: Reward.of(mark) for name, mark in self.moves.marks.items() if mark.min() >= 0}

    def simulated_counts(self) -> tuple[Ints, Sequence[str]]:
        """The kind of each move, and a name for each kind that `simulate` counts."""
        return np.zeros_like(self.moves.source), []

    def simulate(
        self, runs: int = 10_000, seed: int | None = None, limit: int | None = None
    ) -> pd.DataFrame:
        """A row for each random run. One still going after ``limit`` steps is ``"unfinished"``.

        By default the limit is the first of 100, 1,000 and 10,000 steps by which all but one in a
        billion of the runs that end have ended. Given an outcome, other runs are left out.
        """
        import pandas as pd

        runs = whole("runs", runs, 1, MOST_RUNS)
        random = np.random.default_rng(None if seed is None else whole("seed", seed, 0))
        if limit is None:
            settled = (x for x in (100, 1_000) if self.steps.finite - self.steps.cdf(x) < 1e-9)
            limit = next(settled, 10_000)
        limit = whole("limit", limit, 1, MOST_RUNS)
        kind, names = self.simulated_counts()
        if runs * max(len(names), 1) > 10 * MOST_RUNS:
            raise limits.TooLargeError("cells", 10 * MOST_RUNS, "Ask for fewer runs.")
        rewards, sorting = self.simulated_rewards(), (kind, max(len(names), 1))
        outcome, steps, totals, counts = simulate(
            self.ladder, runs, random, limit, rewards, sorting
        )
        columns: list[tuple[str, Any]] = [("outcome", outcome), (self.step_name, steps)]
        columns += [*zip(names, counts.T, strict=False), *totals.items()]
        frame = pd.concat([pd.Series(values, name=name) for name, values in columns], axis=1)
        if self.condition is None:
            return frame
        # A run that was cut short might have had the outcome, unless all such runs are quicker.
        kept = [self.condition, *[UNFINISHED] * (self.steps.cdf(limit) < 1 - TOLERANCE)]
        return frame[pd.Series(outcome).isin(kept)].reset_index(drop=True)
