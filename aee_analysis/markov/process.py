"""Everything that can be asked of a chain, behind one object."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ..inputs import choice, whole
from . import limits
from .accuracy import TOLERANCE, Accuracy
from .arrays import Array, Floats, Ints
from .distributions.budget import UNLIMITED, Budget
from .distributions.distribution import Distribution
from .distributions.timeline import Sorting, Timeline
from .exact.view import Exact
from .model.gauge import Gauge
from .model.ladder import Ladder
from .model.moves import TIMED_OUT
from .model.reward import Reward
from .model.reweighting import reweighted
from .model.tabulation import ADVICE, End, State, Step, tabulate
from .product.loads import fills, last_loads
from .product.solution import ProductSolution, chance_to_fill
from .simulation import UNFINISHED, simulate
from .solution import DirectSolution, Solution
from .truncation import NEGLIGIBLE

if TYPE_CHECKING:
    import pandas as pd

    from .matrices import Matrices

MOST_RUNS = 10_000_000
MOST_STEPS = 10_000
_RAREST = 1e-250  # a negligible share of anything rarer would be near the least float


class Process:
    """The runs of a ladder. Each result is worked out when it is first asked for.

    Each mark is a total that `exact` and `simulate` report, unless its name starts with ``_``.
    """

    step_name = "steps"
    """What a step is called, in the plural. A mark of this name counts in place of the steps."""

    def __init__(self, ladder: Ladder, gauges: Sequence[Gauge] = ()) -> None:
        """A run also ends when one of the ``gauges`` fills: the first, if several do at once."""
        self.ladder, self.moves, self.gauges = ladder, ladder.moves, gauges
        self.condition: str | None = None
        """The outcome that these results are given, if any."""
        self._budget = UNLIMITED

    @classmethod
    def of(
        cls,
        start: State,
        step: Callable[[State], Iterable[Step[State]]],
        outcomes: Sequence[str],
        *,
        marks: Sequence[str] = (),
        deadline: int | None = None,
        drains: str | None = None,
        level: int = 1,
        label: Callable[[State], str] = str,
        advice: str = ADVICE,
        **details: Any,
    ) -> Self:
        """The runs of a step function, as `tabulate` reads it. ``details`` go to the subclass.

        A run that would go on after ``deadline`` steps has the outcome ``"timed_out"``.
        """
        ends = [*outcomes, TIMED_OUT] if deadline and not isinstance(outcomes, str) else outcomes
        moves = tabulate(start, step, ends, marks=marks, label=label, advice=advice, drains=drains)
        return cls(Ladder(moves, level, deadline), **details)

    @cached_property
    def solution(self) -> Solution:
        """Where every figure comes from."""
        if self.gauges:
            return ProductSolution(self.ladder, self.gauges)
        return DirectSolution(self.ladder)

    @cached_property
    def is_finite(self) -> bool:
        """Whether there are finitely many states: the level is bounded, or climbs with a gauge."""
        if isinstance(self.solution, ProductSolution) and self.solution.is_small:
            return self.solution.explicit.ladder.is_finite
        climbs = (self.moves.shift > 0) & (self.moves.target >= 0) & ~self.moves.restart
        for gauge in () if self.ladder.is_finite else self.gauges:
            least = np.subtract(*gauge.extremes())[0]
            climbs &= (least == 0) | (least.min() < 0)
        return self.ladder.is_finite or not climbs.any()

    @property
    def _outcome(self) -> int | None:
        return None if self.condition is None else self.moves.outcomes.index(self.condition)

    @property
    def _chance(self) -> float:
        return 1.0 if self._outcome is None else float(self.solution.outcomes[self._outcome])

    def _copy(self, solution: Solution, is_stale: Callable[[object], bool]) -> Self:
        result = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(getattr(type(self), name, None), cached_property) and is_stale(value):
                delattr(result, name)
        result.solution = solution
        return result

    def given(self, outcome: str) -> Self:
        """The same results, for only the runs that have this outcome."""
        outcome = choice("outcome", outcome, self.moves.outcomes)
        index, solution = self.moves.outcomes.index(outcome), self.solution
        if self.condition not in (None, outcome):
            raise ValueError(f"The outcome cannot be both {self.condition!r} and {outcome!r}.")
        for _ in range(2):  # what was negligible may not be so beside a rare outcome
            if solution.lost > TOLERANCE / 100 * solution.outcomes[index]:
                solution = solution.finer(max(solution.outcomes[index], solution.lost * NEGLIGIBLE))
        if solution.outcomes[index] < _RAREST:
            others = ", ".join(repr(name) for name, each in self.chances.items() if each > _RAREST)
            raise ValueError(
                f"The outcome {outcome!r} has no chance here, or next to none. Try {others}."
            )
        result = self._copy(solution, lambda _: True)
        result.condition = outcome
        return result

    def on_budget(self, budget: Budget) -> Self:
        """The same results, whose distributions go only as far as a budget of time allows."""

        def holds_totals(value: object) -> bool:
            parts = value.values() if isinstance(value, Mapping) else [value]
            return any(isinstance(part, Distribution) for part in parts)

        result = self._copy(self.solution, holds_totals)
        result._budget = budget
        return result

    @cached_property
    def chances(self) -> dict[str, float]:
        """The chance of each outcome."""
        if self.condition is not None:
            return {name: float(name == self.condition) for name in self.moves.outcomes}
        return dict(zip(self.moves.outcomes, self.solution.outcomes.tolist(), strict=True))

    @cached_property
    def outcomes(self) -> pd.Series[float]:
        """`chances`, as a Series."""
        import pandas as pd

        return pd.Series(self.chances, name="chance").rename_axis("outcome")

    @cached_property
    def steps(self) -> Distribution:
        """The number of steps until a run ends."""
        if self.step_name in self.moves.marks:
            return self.total(self.step_name)
        return self.total(Reward(np.zeros_like(self.moves.source), [{1: 1}]))

    def total(self, reward: Reward | str) -> Distribution:
        """The total of a reward, or of the mark with this name."""
        if isinstance(reward, str):
            reward = self.moves.reward(reward)
        if min(map(min, reward.ways)) < 0:
            reward = reweighted(self.ladder, reward)
        return Distribution(self.solution, reward, self._outcome, self._budget)

    def at_the_end(self, mark: str) -> Distribution:
        """The mark of the move that ends each run, on a chain that always ends.

        As a total it would cost the square of the number of values. Here it is a single draw.
        """
        values, kind = np.unique(self.moves.marks[mark], return_inverse=True)
        sorting = np.where(self.moves.target < 0, kind, len(values)), len(values) + 1
        chances = self.counts(*sorting)[:-1]
        kept = np.flatnonzero(chances)

        def weights() -> Array:
            exact = [Fraction(count) for count in self.exact.counts(*sorting)[:-1]]
            common = math.lcm(*(chance.denominator for chance in exact))
            return np.array([int(exact[i] * common) for i in kept], object)

        return drawn(values[kept], chances[kept], weights)

    def counts(self, kind: Ints, kinds: int) -> Floats:
        """The mean number of moves of each kind."""
        return self.solution.counts(kind, kinds, self._outcome) / self._chance

    def chance_to_fill(self, gauge: Gauge) -> float:
        """The chance that a gauge fills before the run ends. It need not be one that ends it."""
        is_told = len(self.gauges) == 1 or self.condition not in (None, gauge.outcome)
        if is_told and gauge in self.gauges:
            return self.chances[gauge.outcome]
        about = self.ladder, self.gauges, self.solution, self._outcome
        try:
            return chance_to_fill(gauge, *about) / self._chance
        except limits.TooLargeError:  # a total takes less memory, but loses a tiny chance
            if gauge.can_fall or len(gauge.gains) > 1 or gauge in self.gauges:
                raise
            return 1 - self.total(gauge.gains[0]).cdf(gauge.size - gauge.start - 1)

    def filled_by(self, gauge: Gauge, steps: int) -> Floats:
        """The chance that a gauge has filled by each of the first steps."""
        steps = whole(self.step_name, steps, 1, MOST_STEPS)
        about = self.ladder, self.gauges, self.solution, self._outcome
        return fills(gauge, steps, *about).cumsum().clip(0, 1)

    def last_loads(self, gauge: Gauge) -> dict[str, Floats]:
        """For each way to end, the chance of ending so with each load, from 0 to full."""
        # The runs that end with no gauge full may be rare, and are asked about on their own.
        ends = (self.chances[name] for name in self.moves.outcomes[:-1] if name != gauge.outcome)
        chance = max(self._chance * (sum(ends) or 1), _RAREST)
        solution = self.solution.finer(chance) if chance < 1e-3 else self.solution
        table = last_loads(gauge, self.ladder, self.gauges, solution, chance)
        rows = zip(self.moves.outcomes, table / self._chance, strict=False)
        return {name: row for name, row in rows if self.condition in (None, name)}

    def timeline(self, steps: int, sortings: Sequence[Sorting] = ()) -> Timeline:
        """What happens on each of the first steps."""
        steps = whole(self.step_name, steps, 1, MOST_STEPS)
        return self.solution.timeline(steps, sortings, self._outcome)

    @cached_property
    def accuracy(self) -> Accuracy:
        """Whether the chain was solved outright or within a bound, and whether it has a mean."""
        solution = self.solution
        outright = self.is_finite and not solution.lost
        error = max(TOLERANCE, solution.lost / self._chance)
        return Accuracy(
            outright=outright,
            bound=0.0 if outright else error,
            finite_chain=self.is_finite,
            always_ends=self.chances[self.moves.outcomes[-1]] == 0,
            has_mean=self.steps.mean < math.inf,
        )

    @property
    def exact(self) -> Exact:
        """The results as fractions, under the same names."""
        self.require_all_runs("exact")
        return Exact(self)

    @cached_property
    def chain(self) -> Matrices:
        """The transition matrix and its parts."""
        from .matrices import Matrices

        self.require_all_runs("chain")
        return Matrices(self.solution.exact.ladder)

    def require_all_runs(self, result: str) -> None:
        """Refuse a result that does not take account of `given`."""
        if self.condition is not None:
            raise ValueError(f".{result} covers every outcome: ask for it before .given().")

    def simulated_rewards(self) -> Mapping[str, Reward]:
        """The totals that `simulate` reports: by default, those of the marks."""
        names = *self.moves.marks, *self.moves.dice
        return {name: self.moves.reward(name) for name in names if not name.startswith("_")}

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
            self.ladder, self.gauges, runs, random, limit, rewards, sorting
        )
        counted = dict(zip(names, counts.T, strict=False))
        frame = pd.DataFrame({"outcome": outcome, self.step_name: steps, **counted, **totals})
        if self.condition is None:
            return frame
        # A run that was cut short might have had the outcome, unless all such runs are quicker.
        kept = [self.condition, *[UNFINISHED] * (self.steps.cdf(limit) < 1 - TOLERANCE)]
        return frame[pd.Series(outcome).isin(kept)].reset_index(drop=True)


def drawn(values: Ints, chances: Floats, weights: Callable[[], Array]) -> Distribution:
    """One of some values, in rising order. ``weights`` gives their chances as whole numbers."""
    draws = [(1, End("drawn"), {"value": value}) for value in values.tolist()]
    table = tabulate(0, lambda _: draws, ["drawn"], marks=["value"])
    return Process(Ladder(replace(table, chance=chances, weights=weights))).total("value")
