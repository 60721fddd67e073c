"""Fits one set of rules to a brief in which nobody can die.

Then the levels do not change the course, and mean harm is the levels times the mean K counts. So
T is found first, and the levels follow.
"""

import math
from collections.abc import Iterator
from functools import cache

from ..poison.poison import Poison
from .bench import Bench, first_lasting
from .wishes import ROLLS_MARGIN


class DirectFit:
    """The search for one set of rules."""

    def __init__(self, bench: Bench, rules: Poison, targets: range) -> None:
        self._bench, self._rules, self._targets = bench, rules, targets
        self._measure = cache(lambda t: bench.measure(rules, t, {}))
        self.miss = math.inf

    def search(self, slack: float, tries: int) -> bool:
        """Look for levels within the slack. True if it is certain that none are left to find."""
        bench, certain = self._bench, True
        for t in self._lengths():
            if (figures := self._measure(t)).rolls < math.inf:
                levels, sure = bench.dealing(bench.brief.harm, figures.counts, slack)
                self.miss = min(self.miss, bench.record(self._rules, t, levels, figures))
                certain &= sure or abs(bench.brief.longer(figures.rolls)) > 1
            if self.miss <= 1:
                break
        return certain

    def _lengths(self) -> Iterator[int]:
        """The T on each side of the wanted length, the nearer first, and the rest in the margin."""
        wanted, targets = self._bench.brief.rolls, self._targets
        if wanted is None:
            yield from targets
            return

        def gap(t: int) -> float:
            return abs(self._measure(t).rolls - wanted)

        longer = self._first_lasting(wanted)
        if longer not in targets:  # where dice burn out, the last many T are all alike
            longer = self._first_lasting(self._measure(targets[-1]).rolls - 0.01)
        sides = sorted((t for t in (longer - 1, longer) if t in targets), key=gap)
        yield from sides
        for t in sides:
            step = 1 if t == longer else -1
            while gap(t) <= ROLLS_MARGIN and (t := t + step) in targets:
                if gap(t) <= ROLLS_MARGIN:
                    yield t

    def _first_lasting(self, wanted: float) -> int:
        return first_lasting(self._rules, self._targets, wanted, lambda t: self._measure(t).rolls)
