"""Every option side by side at one N and T, and the article's advice tried on each."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from ..harm.levels import Written
from ..inputs import choice, whole
from ..poison.course import Course
from ..poison.poison import Poison
from ..poison.summary import title
from ..words import amount, percent
from .claims.claim import CLAIM_COLUMNS, fact, tally
from .claims.effects import EFFECTS
from .claims.trial import CHOICES, SAMPLE_HARM, Trial, course_of, cured, harm_of
from .section import Section

if TYPE_CHECKING:
    import pandas as pd

NO_OPTION = "No option"

_FIGURES: Mapping[str, Callable[[Course], float]] = {
    "mean rolls": lambda course: course.rolls.mean,
    "median": lambda course: course.rolls.median,
    "90% within": lambda course: course.rolls.quantile(0.9),
    "spread": lambda course: course.rolls.std,
    "mean harm": lambda course: harm_of(course).mean,
    "harm spread": lambda course: harm_of(course).std,
    "cured": cured,
}


class SideBySide:
    """One poison with no option, and with each in turn. Harm is that of its first damage type.

    >>> round(SideBySide(5, 4).courses["Exhaustion"].rolls.mean, 2)
    7.54
    """

    def __init__(
        self, n: int = 5, t: int = 4, harm: Written = SAMPLE_HARM, fixed: int | None = None
    ) -> None:
        self.base = base = Poison(n, t, harm=harm)
        if not base.levels:
            raise ValueError("Options are compared by their harm too. Give some: HP = 1, 5, 10.")
        if fixed is not None:
            fixed = whole(f"With n = {base.n}, fixed", fixed, 1, base.n - 1)
        self.damage = next(iter(base.levels))
        self._trials = {
            name: Trial(base, name, fixed)
            for name, rules in CHOICES.items()
            if base.n > 1 or "bang" not in rules
        }

    @cached_property
    def courses(self) -> Mapping[str, Course]:
        """By the option's name. With one die there is no Bang."""
        each = {name: trial.course for name, trial in self._trials.items()}
        return {NO_OPTION: course_of(self.base), **each}

    def _trial(self, option: str) -> tuple[str, Trial]:
        option = choice("option", option, CHOICES)
        if option not in self._trials:
            raise ValueError(f"{option} needs two dice or more: one must be rolled.")
        return option, self._trials[option]

    def pair(self, option: str) -> Mapping[str, Course]:
        """The course with no option, and with one."""
        option, trial = self._trial(option)
        return {NO_OPTION: self.courses[NO_OPTION], option: trial.course}

    def to_frame(self) -> pd.DataFrame:
        """A row of figures for each option."""
        import pandas as pd

        rows = [[figure(each) for figure in _FIGURES.values()] for each in self.courses.values()]
        return pd.DataFrame(
            rows, pd.Index(list(self.courses), name="option"), list(_FIGURES), float
        )

    def section(self) -> Section:
        """The same figures, rounded for reading."""
        rows = tuple(
            (name, *((percent if f is cured else amount)(f(course)) for f in _FIGURES.values()))
            for name, course in self.courses.items()
        )
        bang = self._trials.get("With-A-Bang")
        return Section(
            f"{title(self.base)}, with each option",
            f"Harm is in {self.damage}. A spread is a standard deviation, and ∞ means that there "
            "is no average." + (f" Each Bang has {bang.poison.held} fixed." if bang else ""),
            ("option", *_FIGURES),
            rows,
        )

    def advice(self, option: str) -> Section:
        """What the article says of an option, and whether it is so for this poison."""
        option, trial = self._trial(option)
        claims = tuple(
            fact(effect.says, effect.promise, effect.found(trial), effect.holds(trial))
            for effect in EFFECTS[option]
            if effect.applies(trial.poison)
        )
        text = f"{tally(claims)}." if claims else "None of the article's claims applies here."
        return Section(title(trial.poison), text, CLAIM_COLUMNS, claims)

    def __repr__(self) -> str:
        return str(self.section())

    def _repr_html_(self) -> str:
        return self.section()._repr_html_()
