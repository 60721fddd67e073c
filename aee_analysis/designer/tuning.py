"""Fits one set of rules to any brief, by turning a `Dial` for each wish and asking the engine.

It serves where the sieve's reasoning does not hold: levels that are dice, a poison to stay near,
armour, events and pools that run out. It rules nothing out.
"""

import math

from ..poison.poison import Poison
from .bench import Bench, Trial
from .dials import Dial, written
from .levels import ABOUT
from .wishes import ROLLS_MARGIN, Length, MeanHarm


class Tuning:
    """The search for one set of rules."""

    def __init__(self, bench: Bench, rules: Poison, targets: range) -> None:
        self._bench, self._rules, self._targets = bench, rules, targets
        self._dials: list[Dial] = []
        self._longer: dict[int, float] = {}
        """For each T that was tried, by how many margins it was too long."""
        self._last_t = 0
        self.miss = math.inf

    def search(self, slack: float, tries: int) -> bool:
        """Walk T to the wanted length, or later work on the best T. True once it has given up."""
        if self.miss <= 1 or (self._longer and self.miss == math.inf):
            return True
        if self._longer:
            t = min(self._longer, key=lambda t: abs(self._longer[t]))
            # A poison of the wrong length is worth its levels only as the nearest on offer.
            nearest = min(abs(self._bench.brief.longer(x.figures[0])) for x in self._bench.trials)
            if abs(self._longer[t]) > max(1.5, nearest + 2 * (slack == ABOUT)):
                return True
            before = self.miss
            self._tune(t, tries, slack, patient=True)
            return slack == math.inf and self.miss >= before
        brief, (low, high) = self._bench.brief, (self._targets[0], self._targets[-1])
        rolls = brief.rolls or 6
        self._dials = [Dial(brief, x, rolls) for x in brief.wishes if not isinstance(x, Length)]
        guess = self._bench.likely_t(self._rules)
        while low <= high and self.miss > 1:
            t = min(max(round(guess), low), high)
            longer = self._tune(t, tries, slack, patient=False)
            low, high = (low, t - 1) if longer > 0 else (t + 1, high)
            if abs(longer) < 0.5:
                break
            guess = t * rolls / min(rolls + longer * ROLLS_MARGIN, 3 * rolls)
            if len(self._longer) >= 3 and not self._is_bracketed():  # T makes little difference
                guess = (low + high) / 2
        return False

    def _is_bracketed(self) -> bool:
        return min(self._longer.values()) < 0 < max(self._longer.values())

    def _tune(self, t: int, tries: int, slack: float, patient: bool) -> float:
        """Turn the dials at one T. Unless ``patient``, stop once the length is plainly wrong."""
        bench, brief, like = self._bench, self._bench.brief, self._bench.brief.like
        kept = {name: [*map(written, each)] for name, each in like.levels.items()} if like else {}
        for dial in self._dials if t != self._last_t else ():
            dial.forget()
        self._last_t = t
        for attempt in range(tries):
            levels = kept | {name: x for dial in self._dials for name, x in dial.levels.items()}
            course = bench.solve(self._rules.but(t=t, harm=levels))
            figures = {wish: wish.of(course) for wish in brief.wishes}
            got = tuple(figures.values())
            if like:
                distance = abs(self._rules.n - like.n) + abs(t - like.t)
                distance += len({*self._rules.options()} - {*like.options()})
                stray = distance + sum(dial.change for dial in self._dials) / 4
            else:
                stray = max(dial.stray for dial in self._dials)
            if course.rolls.mean < math.inf:
                trial = Trial(self._rules, t, levels, got, brief.miss(got), stray)
                self.miss = min(self.miss, bench.keep(trial))
            longer = self._longer[t] = brief.longer(course.rolls.mean)
            out = [dial for dial in self._dials if dial.wish.miss(figures[dial.wish]) > 1]
            # Other levels change the length only by the deaths that they bring or spare.
            errors = (
                abs(figures[x.wish] - x.wish.wanted)
                / (x.wish.wanted if isinstance(x.wish, MeanHarm) else 1)
                for x in out
            )
            leeway = (brief.rolls or 0) * (0.02 + sum(errors)) if course.gauges else 0
            hopeless = (abs(longer) - 1) * ROLLS_MARGIN > leeway
            if course.rolls.mean == math.inf or not out:
                break
            deadly = [x for x in out if x.is_deadly]
            if attempt < 5 and any(x.wish.miss(figures[x.wish]) > 6 for x in deadly):
                out = deadly  # the other figures will move as these settle
            for dial in self._dials if deadly else ():
                if not dial.is_deadly and isinstance(dial.wish, MeanHarm):
                    dial.forget()
            bench.spend(1.5 * len(out))
            turned = [dial.turn(figures[dial.wish], course.k_means, slack) for dial in out]
            if not any(turned) or (hopeless and not patient):
                break
        return longer
