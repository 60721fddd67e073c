"""The course of a Yags poison, and the recovery from it."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ...inputs import choice, number, shown, switch, whole
from ...markov import Distribution, Ladder, TooLargeError
from ...markov.arrays import Flags, Floats
from ...result import Result, Wait, counting, in_words
from ...words import Summary, amount, counted, percent
from ..total import Total
from .effects import ATTRIBUTES
from .rules import COUNTED, MARKS, OUTCOMES, Body, Poisoned, Resting, Rules
from .venom import VENOMS, Venom

if TYPE_CHECKING:
    import pandas as pd

MOST_CHECKS = 300
MOST_ATTRIBUTE = 100
EVENTS = "paralysis", "coma", "death"
_ADVICE = "Lower the potency or the dose, or raise the drop."


def analyse(
    venom: Venom | str,
    *,
    strength: int = 3,
    health: int = 3,
    agility: int = 3,
    dexterity: int = 3,
    perception: int = 3,
    intelligence: int = 3,
    empathy: int = 3,
    will: int = 3,
    size: int = 5,
    armour: int = 0,
    dose: float | Fraction | str = 1,
    delivery: bool = False,
    fumbles: bool = True,
    first_pass_resists: bool = False,
) -> Course:
    """The course of a `Venom`, or of one of the page's by its letter.

    ``delivery`` makes the roll to get past ``armour``; otherwise the venom is already in.
    """
    if isinstance(venom, str):
        venom = VENOMS[choice("venom", venom, VENOMS)]
    if not isinstance(venom, Venom):
        raise ValueError(f"venom must be a Venom, or a letter from A to E, not {shown(venom)}.")
    scores = strength, health, agility, dexterity, perception, intelligence, empathy, will
    named = zip(ATTRIBUTES.values(), scores, strict=True)
    rules = Rules(
        venom,
        venom.first_target(dose, size),
        Body({name: whole(name, score, 1, MOST_ATTRIBUTE) for name, score in named}),
        whole("armour", armour, 0, 1_000),
        switch("delivery", delivery),
        switch("fumbles", fumbles),
        switch("first_pass_resists", first_pass_resists),
    )
    if rules.most_checks > MOST_CHECKS:
        raise TooLargeError("checks", MOST_CHECKS, _ADVICE)
    return Course.of(rules.start, rules.check, OUTCOMES, marks=MARKS, advice=_ADVICE, rules=rules)


class Course(Result):
    """It ends ``dead``, ``spent``, ``resisted`` or ``undelivered``."""

    step_name = "checks"
    checks = Total(
        "The number of Health checks. It is 0 if the venom never gets in, or has no potency."
    )
    failures = Total("The number of failed checks.")
    duration = Total("The time of the last check, counted in the venom's intervals.")

    def __init__(self, ladder: Ladder, rules: Rules) -> None:
        self.rules, self.venom = rules, rules.venom
        name = self.venom.name or "A poison"
        title = f"{name}: target {rules.target}, falling by {self.venom.drop}"
        readings = {"no fumbles": not rules.fumbles, "first_pass_resists": rules.first_pass_resists}
        super().__init__(ladder, title, readings)

    def count(self, what: str) -> Distribution:
        """The total of ``"shocks"``, ``"stuns"``, ``"fatigue"`` or ``"exhaustion"``."""
        return self.total(choice("what", what, COUNTED))

    def time_of(self, check: float) -> float:
        """When a check falls, in the unit of the venom's interval."""
        return (check - self.venom.immediate) * self.venom.clock.length

    @property
    def times(self) -> Floats:
        """When each check falls, up to the last that the venom can call for."""
        return np.array([self.time_of(n + 1) for n in range(self.rules.most_checks)], float)

    def _flags(self, event: int | str) -> Flags:
        marks = self.moves.marks
        if not isinstance(event, str):
            return np.equal(marks["_failure"], whole("entry", event, 1))
        event = choice("event", event, EVENTS)
        if event == "death":
            return np.equal(self.moves.target, ~OUTCOMES.index("dead"))
        return marks[event] > 0

    def chance(self, event: int | str) -> float:
        """The chance of ``"paralysis"``, ``"coma"``, ``"death"``, or the entry with this number."""
        return self._chance_of(self._flags(event))

    def until(self, event: int | str) -> Wait:
        """The chance of an event, as for `chance`, and the check on which it comes."""
        flags = self._flags(event)
        return Wait(self, event.capitalize() if isinstance(event, str) else f"Entry {event}", flags)

    def by_check(self, event: int | str, checks: int | None = None) -> Floats:
        """The chance that an event has come after each of the first checks: by default, all."""
        most = self.rules.most_checks
        checks = most if checks is None else whole("checks", checks, 0, 1_000_000)
        weights = self.flow * self._flags(event)
        on_check = np.bincount(self.moves.marks["_check"], weights, checks + 1)[1 : checks + 1]
        return np.asarray(on_check.cumsum().clip(0, 1), float)

    def survival(self, checks: int | None = None) -> Floats:
        """The chance that the victim is alive after each of the first checks: by default, all."""
        return 1 - self.by_check("death", checks)

    def alive_at(self, time: float) -> float:
        """The chance that the victim is alive at a time, in the unit of the venom's interval."""
        made = self.times.searchsorted(float(number("time", time, 0, 10**12)), "right")
        return float(np.append(1, self.survival())[made])

    def mean_time(self, event: int | str) -> float:
        """When an event comes on average, given that it does: NaN if it cannot."""
        flags, chance = self._flags(event), self.chance(event)
        check = self.flow[flags] @ self.moves.marks["_check"][flags]
        return self.time_of(float(check) / chance) if chance else np.nan

    @cached_property
    def entries(self) -> pd.DataFrame:
        """A row for each failure: its entry, its chance, and its mean time given that it comes."""
        import pandas as pd

        failures = pd.RangeIndex(1, len(self.rules.bodies), name="failure")
        rows = [
            (str(self.venom.effects.at(n)), self.chance(n), self.mean_time(n)) for n in failures
        ]
        return pd.DataFrame(rows, failures, ["entry", "chance", f"mean {self.venom.clock.plural}"])

    @cached_property
    def recovery(self) -> Recovery:
        """The same course, followed on until the victim is ``dead`` or ``recovered``."""
        self.require_all_runs("recovery")
        start: Poisoned | Resting = self.rules.start
        step, title = self.rules.check_or_rest, "Recovery from a poison"
        return Recovery.of(start, step, ["dead", "recovered"], marks=["days"], title=title)

    @cached_property
    def days_to_recover(self) -> Distribution:
        """The days from the last check until a survivor is awake and whole."""
        if not self.recovery.chances["recovered"]:
            raise ValueError("Nobody survives this venom, so nobody recovers.")
        return self.recovery.given("recovered").days

    def summary(self) -> Summary:
        """How long, how bad and how it ends, in plain words."""
        venom = self.venom
        lasts = f"{counted(self.checks.mean, 'check')} over {venom.clock.mean(self.duration.mean)}"
        lasts += f" on average, with {amount(self.failures.mean)} failed. {venom.clock.note}"
        lines = [("How long", lasts.strip())]
        for event in EVENTS:
            if chance := self.chance(event):
                after = venom.in_words(self.mean_time(event))
                why = " Strength or Agility at 0 counts too." * (event == "paralysis")
                said = f"{percent(chance)}, after {after} on average.{why}"
                lines.append((event.capitalize(), said))
        means = {what: self.count(what).mean for what in COUNTED}
        if also := [f"{what} {amount(mean)}" for what, mean in means.items() if mean]:
            lines.append(("Also", f"On average: {', '.join(also)}."))
        if self.condition is None and self.recovery.chances["recovered"]:
            days = self.days_to_recover
            words = (
                in_words(days, counting("days"))
                if days.mean
                else "No attribute to regain, and no coma."
            )
            lines.append(("Recovery", words))
        return self._card(*lines, spent="the venom is spent", undelivered="it never gets in")


class Recovery(Result):
    """A course and the rest after it. It ends ``dead`` or ``recovered``."""

    step_name = "days"
    days = Total("The days of rest, which are 0 for the dead.")
