"""The order in which poisons are tried: simple ones first, and odd ones only if it takes them."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from ..markov import TooLargeError
from ..poison.poison import Poison
from ..poison.roll import Rules
from .bench import Bench, OutOfEffortError, Trial
from .bounds import Bounds
from .designs import Designs
from .direct import DirectFit
from .levels import ABOUT
from .sieve import QUICK_TRIES, Sieve
from .tuning import Tuning
from .verdict import remark

Fit = DirectFit | Sieve | Tuning

_LONG_TRIES = 24
_ENOUGH_WORK = 450
"""Once the brief is met, other answers are sought until the work reaches this."""
_NEAR = 3
"""Beside poisons that meet the brief, none is offered that misses by more margins than this."""


class Search:
    """Runs until the brief is met, every poison is ruled out, or the effort is spent."""

    def __init__(self, bench: Bench, bounds: Bounds) -> None:
        self._bench, self._bounds = bench, bounds
        self._too_large: TooLargeError | None = None
        self.exhausted = False
        """Whether it is certain that no poison within the bounds meets the brief."""
        with suppress(OutOfEffortError):
            self._run()
        if not bench.best:
            raise self._too_large or ValueError(
                "Within these bounds no poison has an average length: each may go on for ever, "
                "or nearly. Allow other options, or set a roll to stop after."
            )

    def _run(self) -> None:
        bench, brief = self._bench, self._bench.brief
        pools = brief.deadly_harm[:1] if brief.dead is None else brief.killers
        pools = pools if self._bounds.is_plain else pools[:1]
        fits: list[Fit] = []
        for slow in False, True:
            batches = (
                [self._fit(rules, pool) for rules in batch]
                for pool in pools or [""]
                for batch in self._bounds.rounds(slow)
            )
            fits += self._loosening(batches)
        for doublings in range(1, 8):
            if not bench.met:
                fits = self._pass(fits, math.inf, _LONG_TRIES << doublings)
        # Harm that is split between fatal pools is never tried, so it is not ruled out.
        sure = self._bounds.is_orderly and len(pools) <= 1
        self.exhausted = sure and not (bench.met or fits or self._too_large)

    def _loosening(self, batches: Iterator[list[Fit]]) -> list[Fit]:
        """Try each batch at about the ratio, and then all of them with ever more slack."""
        bench, fits = self._bench, []
        while not bench.met and (batch := next(batches, None)):
            fits += batch
            self._pass(batch, ABOUT, QUICK_TRIES)
            if not bench.met:
                self._pass(batch, ABOUT, _LONG_TRIES, nearest=6)
        for slack in 1.6 * ABOUT, 2.5 * ABOUT:
            if not bench.met:
                self._pass(fits, slack, _LONG_TRIES)
        return [] if bench.met else self._pass(fits, math.inf, _LONG_TRIES)

    def _fit(self, rules: Poison, pool: str) -> Fit:
        bench, targets = self._bench, self._bounds.targets(rules)
        if not self._bounds.is_plain:
            return Tuning(bench, rules, targets)
        return Sieve(bench, rules, targets, pool) if pool else DirectFit(bench, rules, targets)

    def _pass(
        self, fits: list[Fit], slack: float, tries: int, nearest: int | None = None
    ) -> list[Fit]:
        """Give each fit a turn, the most promising first. Those that are not yet sure remain."""
        unsure = []
        for fit in sorted(fits, key=lambda fit: fit.miss)[:nearest]:
            if self._bench.met and self._bench.work > _ENOUGH_WORK:
                break
            try:
                if not fit.search(slack, tries):
                    unsure.append(fit)
            except TooLargeError as error:
                self._too_large = error
        return unsure

    def best(self, count: int) -> Designs:
        """The nearest poisons in order. Different rules go before a second T for the same rules."""
        rank = _nearness if self._bench.brief.like else _rank
        trials = sorted(self._bench.best.values(), key=rank)
        seen: Counter[Rules] = Counter()

        def preference(trial: Trial) -> tuple[bool, bool]:
            seen[rules := Rules.of(trial.rules)] += 1
            return trial.miss > 1, seen[rules] > 1

        offered = [each for each in trials if each.miss <= _NEAR or not self._bench.met]
        chosen = sorted(sorted(offered, key=preference)[:count], key=rank)
        poisons = [each.rules.but(t=each.t, harm=each.levels) for each in chosen]
        said = remark(self._bench.brief, chosen, self._bench.trials)
        misses = [each.miss for each in chosen]
        return Designs(self._bench.brief, poisons, misses, self.exhausted, said)


def _nearness(trial: Trial) -> tuple[float, ...]:
    return max(trial.miss, 1), trial.stray


def _rank(trial: Trial) -> tuple[float, ...]:
    return trial.miss, len(trial.rules.options()), trial.rules.n, trial.t
