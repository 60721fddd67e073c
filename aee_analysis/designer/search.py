"""The order in which poisons are tried: simple ones first, and odd ones only if it takes them."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate

from ..markov import TooLargeError
from ..poison.poison import Poison
from ..poison.roll import Rules
from .bench import Bench, OutOfEffortError
from .bounds import Bounds
from .designs import Designs
from .dials import ABOUT
from .fit import QUICK_TRIES, Fit
from .trial import Trial
from .verdict import remark

_LONG_TRIES = 24
_ENOUGH_WORK = 450
"""Once the brief is met, other answers are sought until the work reaches this."""
_ROW = 6
"""A row of the table takes about as much work as so many trials."""
_NEAR = 3
"""Beside poisons that meet the brief, none is offered that misses by more margins than this."""


class Search:
    """Runs until the brief is met, every poison is ruled out, or the effort is spent."""

    def __init__(self, bench: Bench, bounds: Bounds) -> None:
        self._bench, self._bounds = bench, bounds
        self._fits: list[Fit] = []
        self._too_large: TooLargeError | None = None
        self._impossible = False
        self._leeway = 2.5 if bench.brief.like else 1  # small dice have few steps
        with suppress(OutOfEffortError):
            self._run()
        if not bench.trials:
            raise self._too_large or ValueError(
                "Within these bounds no poison has an average length: each may go on for ever, "
                "or nearly. Allow other options, or set a roll to stop after."
            )

    def _run(self) -> None:
        bench, unsure = self._bench, []
        for slow in False, True:
            unsure += self._loosening(self._bounds.rounds(slow))
        for doublings in range(1, 8):
            if not bench.met:
                unsure = self._pass(unsure, math.inf, _LONG_TRIES << doublings)
        self._impossible = not (bench.met or unsure or self._too_large)

    def _loosening(self, batches: Iterator[list[Poison]]) -> list[Fit]:
        """Try each batch at about its shape, and then all of them with ever more slack."""
        bench, bounds, first = self._bench, self._bounds, len(self._fits)
        while not bench.met and (batch := next(batches, None)):
            fits = [Fit(bench, each, bounds.targets(each), bounds.is_orderly) for each in batch]
            self._fits += fits
            self._pass(fits, ABOUT, QUICK_TRIES)
            if not bench.met:
                self._pass(fits, ABOUT, _LONG_TRIES, nearest=6)
        fits = self._fits[first:]
        for slack in 1.6 * ABOUT, 2.5 * ABOUT, math.inf:
            fits = [] if bench.met else self._pass(fits, slack, _LONG_TRIES)
        return fits

    def _pass(
        self, fits: list[Fit], slack: float, tries: int, nearest: int | None = None
    ) -> list[Fit]:
        """Give each fit a turn, the most promising first. Those that are not yet sure remain."""
        unsure = []
        for fit in sorted(fits, key=lambda fit: fit.miss)[:nearest]:
            if self._bench.met and self._bench.work > _ENOUGH_WORK:
                break
            try:
                if not fit.search(slack * self._leeway, tries):
                    unsure.append(fit)
            except TooLargeError as error:
                self._too_large = error
        return unsure

    def _polish(self, count: int) -> None:
        """Fit the levels of the nearest misses, so that each is a fair offer."""
        bench = self._bench
        bench.most_work = bench.work + _ENOUGH_WORK / (3 if bench.met else 1)
        tried = sorted(((x, fit) for fit in self._fits for x in fit.trials), key=_promise)
        best = {(fit, x.t): x for x, fit in reversed(tried)}
        with suppress(OutOfEffortError):
            for trial, fit in [(x, fit) for x, fit in tried if best[fit, x.t] is x][: count + 1]:
                is_wanted = trial.miss > 1 and (trial.lead_miss <= _NEAR or not bench.met)
                if is_wanted and bench.work + trial.work < bench.most_work:
                    with suppress(TooLargeError):
                        fit.tune(trial, ABOUT * self._leeway, QUICK_TRIES)

    def best(self, count: int) -> Designs:
        """The nearest poisons in order. Different rules go before a second T for the same rules."""
        rank = partial(_nearness, like) if (like := self._bench.brief.like) else _rank
        self._polish(count)
        worst_first = sorted(self._bench.trials, key=lambda each: each.order, reverse=True)
        trials = sorted({(Rules.of(x.rules), x.t): x for x in worst_first}.values(), key=rank)
        seen: Counter[Rules] = Counter()

        def preference(trial: Trial) -> tuple[bool, bool]:
            seen[rules := Rules.of(trial.rules)] += 1
            return trial.miss > 1, seen[rules] > 1

        offered = [each for each in trials if each.miss <= _NEAR or not self._bench.met]
        offered = sorted(offered, key=preference)[:count]
        work = accumulate(_ROW * each.work for each in offered)
        chosen = sorted(offered[: sum(each <= 2 * _ENOUGH_WORK for each in work) or 1], key=rank)
        poisons = [each.poison for each in chosen]
        said = remark(self._bench.brief, chosen, self._bench.trials)
        misses = [each.miss for each in chosen]
        return Designs(self._bench.brief, poisons, misses, self._impossible, said)


def _promise(tried: tuple[Trial, Fit]) -> tuple[float, float]:
    return max(tried[0].lead_miss, 1), tried[0].miss


def _nearness(like: Poison, trial: Trial) -> tuple[float, ...]:
    added = len({*trial.rules.options()} - {*like.options()})
    steps = abs(trial.rules.n - like.n) + abs(trial.t - like.t) + added
    return *trial.faults, max(trial.miss, 1), steps + trial.stray


def _rank(trial: Trial) -> tuple[float, ...]:
    return trial.miss, len(trial.rules.options()), trial.rules.n, trial.t
