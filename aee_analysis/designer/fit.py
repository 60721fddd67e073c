"""Fits T and the levels to a brief, under one set of rules.

Each wish has a `Dial`. One leads: it is turned together with T, until its wish and the length are
met. The others are then turned at that T. At each turn a `Sieve` drops the settings that the
trials so far rule out, and an `Estimate` picks from the rest.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..markov.arrays import Floats
from ..poison.course import Course
from ..poison.poison import Poison
from .bench import Bench, k_chances
from .dials import Dial
from .estimate import Estimate, Turn, imagined
from .sieve import Sieve
from .trial import Settings, Trial, poison_with

QUICK_TRIES = 8


class Fit:
    """The ``rules`` are a poison whose levels, if it has any, give the shape to keep.

    A ``slack`` is how far levels may stray from that shape. If it is endless and the rules are
    ``orderly``, every setting is listed, so that all of them may be ruled out.
    """

    def __init__(self, bench: Bench, rules: Poison, targets: range, orderly: bool = False) -> None:
        self._bench, self._rules, self._targets, self._orderly = bench, rules, targets, orderly
        self._wishes = [*dict.fromkeys([bench.brief.length, *bench.brief.wishes])]
        self.trials: list[Trial] = []

    @property
    def miss(self) -> float:
        """That of its best trial."""
        return min((each.miss for each in self.trials), default=math.inf)

    def search(self, slack: float, tries: int) -> bool:
        """Seek a poison that meets the brief. True if it is certain that there is none."""
        lead, *others = self._dials
        deadly = [each for each in others if each.is_deadly]
        near = {(x.t, *x.beside()): x for x in self.trials if x.lead_miss <= 1}
        sure = sum(self.tune(each, slack, tries) for each in near.values()) == len(near)
        if near and slack < math.inf:  # other rules are likelier to suit the other dials
            return False
        every = None if deadly else self._every(lead, slack)
        for _ in range(tries):
            # Without a trial that meets the lead's wishes, the other dials have not been turned.
            misses = [x.miss if near else x.lead_miss for x in self.trials] or [math.inf]
            if self.miss <= 1 or _is_stale(misses, tries):
                break
            last = self.trials[-1] if self.trials else self._start
            if not (turn := self._turn(lead, last, self._targets, every, slack, tries)):
                return sure and every is not None
            # The estimate is trusted more as the trials mount up.
            is_far = turn.miss > tries / 5 + 3 / len(misses) ** 2 and turn.left > 0.5
            if is_far and self.trials and every is None:
                break
            trial = self._try(turn.t, {**last.settings, lead: turn.setting})
            if trial.lead_miss <= 1:
                sure &= self.tune(trial, slack, tries)
                if slack < math.inf:
                    break
            elif deadly and trial.rolls < math.inf:
                self._retry(trial, deadly, slack, tries)
        return False

    def tune(self, trial: Trial, slack: float, tries: int) -> bool:
        """At a trial's T, scale the harm until each wish is met. True if one surely cannot be."""
        if trial.rolls == math.inf:
            return True
        for _ in range(tries):
            if _is_stale([x.miss for x in self._peers(None, trial, trial.t)], tries):
                break
            out = [x for x in self._dials if x.shape.size and trial.misses[x.wish] > 1]
            deadly, harmless = ([x for x in out if x.is_deadly == each] for each in (True, False))
            # The other figures will move until the deadly dials have settled.
            better = self._retry(trial, deadly, slack, tries)
            if not (better := better or self._retry(trial, harmless, slack, tries)):
                peers = self._peers(None, trial, trial.t)
                stuck = [x for x in harmless if all(x.wish in each.failed for each in peers)]
                return any(self._every(each, slack, trial) is not None for each in stuck)
            trial = better
        return False

    def _retry(self, trial: Trial, dials: Sequence[Dial], slack: float, tries: int) -> Trial | None:
        """A trial again with these dials at likelier settings, unless none has any."""
        settings = dict(trial.settings)
        for dial in dials:
            best = min(self._peers(dial, trial, trial.t), key=lambda x: x.misses[dial.wish])
            settings[dial], nearest = best.settings[dial], best.misses[dial.wish]
            every = None if dial.is_deadly else self._every(dial, slack, trial)
            turn = self._turn(dial, trial, None, every, slack, tries) if nearest > 1 else None
            if turn and (turn.left < 1 or every is not None):
                settings[dial] = turn.setting
        is_new = all((x.t, x.settings) != (trial.t, settings) for x in self.trials)
        return self._try(trial.t, settings) if is_new else None

    def _turn(
        self,
        dial: Dial,
        last: Trial,
        targets: range | None,
        every: Floats | None,
        slack: float,
        tries: int,
    ) -> Turn | None:
        """The likeliest setting that is left. Without ``targets``, T stays and any length does."""
        bench, length = self._bench, self._bench.brief.length
        peers = self._peers(dial, last, None if targets else last.t)
        known = sorted(
            peers, key=lambda x: max(x.misses[dial.wish], bool(targets) * x.misses[length])
        )
        margins = 1 if targets else max(0.9 * known[0].misses[dial.wish], 1)
        length = length if targets else replace(length, margin=math.inf)
        targets, best = targets or range(last.t, last.t + 1), known[0] if known else last
        estimate = Estimate(dial, length, known or [bench.hint(self._rules) or last], best)
        rows = dial.scaled if every is None else every
        if every is None and self.trials and dial.shape.size:
            centres = estimate.pick(Sieve(dial, length, rows, targets)).setting, best.settings[dial]
            count, seed = min(40 * tries, 2_000), len(self.trials)
            rows = np.concatenate([rows, *(dial.around(x, slack, count, seed) for x in centres)])
        sieve = Sieve(dial, length, rows[dial.stray(rows) <= slack], targets)
        bench.spend(0.8 + len(rows) / 2_000 + sieve.sift(peers, margins) / 8_000)
        return estimate.pick(sieve) if len(sieve.settings) else None

    def _peers(self, dial: Dial | None, trial: Trial, t: int | None) -> list[Trial]:
        """The trials that tell of a dial, since no other deadly one was set otherwise."""
        beside = trial.beside(dial)
        return [x for x in self.trials if t in (None, x.t) and x.beside(dial) == beside]

    def _every(self, dial: Dial, slack: float, trial: Trial | None = None) -> Floats | None:
        if slack < math.inf or not self._orderly:
            return None
        if trial:
            return dial.every(trial.shares * trial.rolls)
        return dial.every(Course(self._rules.but(max_rolls=1)).k_means)  # one roll is always made

    @cached_property
    def _dials(self) -> list[Dial]:
        """The lead first. The length's has no levels, and leads only if none can kill."""
        brief = self._bench.brief
        dials = [Dial(brief, wish, self._rules) for wish in self._wishes]
        return sorted(dials, key=lambda each: not each.is_deadly)

    @cached_property
    def _start(self) -> Trial:
        return imagined(self._bench.brief, self._rules, self._dials)

    def _try(self, t: int, settings: Settings) -> Trial:
        bench, rules, before = self._bench, self._rules, self._bench.work
        course = bench.solve(poison_with(rules, t, settings))
        figures = {wish: wish.of(course) for wish in self._wishes}
        rolls = figures[bench.brief.length]
        shares = course.k_means / rolls if rolls < math.inf else k_chances(rules)
        dead, work = course.chances["dead"], bench.work - before
        self.trials.append(Trial(rules, t, settings, figures, shares, dead, work))
        return bench.keep(self.trials[-1])


def _is_stale(misses: Sequence[float], tries: int) -> bool:
    """Whether the trials have stopped getting nearer. A near miss is given longer."""
    nearest = min(misses)
    since = len(misses) - next(i for i, each in enumerate(misses, 1) if each <= 1.1 * nearest)
    return since > 2 + 2 * tries / max(nearest, 2)
