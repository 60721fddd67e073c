"""Every option side by side at one N and T, and the article's advice tried on each."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from ..harm.levels import Written
from ..harm.victim import Victim
from ..inputs import choice
from ..markov import Budget, OutOfTimeError, TooLargeError
from ..poison.course import Course
from ..poison.poison import Poison
from ..poison.summary import title
from ..words import amount, percent
from .claims.claim import CLAIM_COLUMNS, Claim, fact, tally
from .claims.effects import EFFECTS
from .claims.trial import CHOICES, SAMPLE_HARM, Trial, course_of, cured
from .section import Section

if TYPE_CHECKING:
    import pandas as pd

NO_OPTION = "No option"

_CHANCES = "dead", "cured"


def _written(key: str, figure: float) -> str:
    return "…" if math.isnan(figure) else (percent if key in _CHANCES else amount)(figure)


class SideBySide:
    """One poison with no option, and with each in turn. With a victim, the deadliest comes first.

    >>> round(SideBySide(5, 4).courses["Exhaustion"].rolls.mean, 2)
    7.54
    """

    def __init__(
        self,
        n: int = 5,
        t: int = 4,
        harm: Written = SAMPLE_HARM,
        fixed: int | None = None,
        victim: Victim | None = None,
        seconds: float = math.inf,
    ) -> None:
        """With ``seconds`` for each option, a quantile that would take longer is NaN."""
        self._seconds, self.is_partial = seconds, False
        self.base = base = Poison(n, t, harm=harm, victim=victim)
        if not base.levels:
            raise ValueError("Options are compared by their harm too. Give some: HP = 1, 5, 10.")
        self._fixed = fixed
        self._trials = {
            name: Trial(base, name, fixed)
            for name, rules in CHOICES.items()
            if base.n > 1 or "bang" not in rules
        }

    @cached_property
    def courses(self) -> Mapping[str, Course]:
        """By the option's name. With one die there is no Bang."""
        courses = {NO_OPTION: course_of(self.base)}
        courses |= {name: trial.course for name, trial in self._trials.items()}
        if not self.base.victim:
            return courses
        # Rounded, so that options that are equally deadly keep their order.
        return dict(sorted(courses.items(), key=lambda each: -round(each[1].chances["dead"], 9)))

    @cached_property
    def ranges(self) -> Mapping[str, Mapping[str | None, list[float]]]:
        """By option, the 10%, 50% and 90% quantiles of the rolls (None) and of each damage type."""
        return {name: self._ranges(course) for name, course in self.courses.items()}

    def _ranges(self, course: Course) -> dict[str | None, list[float]]:
        course.chances  # noqa: B018 (solved before the clock starts)
        course, found = course.on_budget(Budget(self._seconds)), dict[str | None, list[float]]()
        for name, total in [(None, course.rolls), *course.harm.items()]:
            found[name] = marks = [math.nan] * 3
            # Harm is only drawn, and a picture needs no more than a sketch.
            drawn = total if name is None else total.sketch
            try:
                for place, share in enumerate((0.1, 0.5, 0.9)):
                    marks[place] = drawn.quantile(share)
            except TooLargeError as error:
                self.is_partial |= isinstance(error, OutOfTimeError)
        return found

    def _figures(self, name: str) -> dict[str, float]:
        course = self.courses[name]
        rolls, (_, median, most) = course.rolls, self.ranges[name][None]
        figures = {"dead": course.chances["dead"]} if self.base.victim else {}
        figures |= {"mean rolls": rolls.mean, "median": median}
        figures |= {"90% within": most, "spread": rolls.std}
        for damage, total in course.harm.items():
            which = f" ({damage})" if len(course.harm) > 1 else ""
            figures |= {f"mean harm{which}": total.mean, f"harm spread{which}": total.std}
        return figures | {"cured": cured(course)}

    def _trial(self, option: str) -> tuple[str, Trial]:
        option = choice("option", option, CHOICES)
        if option not in self._trials:
            raise ValueError(f"{option} needs two dice or more: one must be rolled.")
        return option, self._trials[option]

    def pair(self, option: str) -> Mapping[str, Course]:
        """The course with no option, and with one."""
        option, trial = self._trial(option)
        pair = {NO_OPTION: self.courses[NO_OPTION], option: trial.course}
        return {name: each.on_budget(Budget(4 * self._seconds)) for name, each in pair.items()}

    def to_frame(self) -> pd.DataFrame:
        """A row of figures for each option."""
        import pandas as pd

        rows = list(map(self._figures, self.courses))
        return pd.DataFrame(rows, pd.Index(list(self.courses), name="option"), dtype=float)

    def section(self) -> Section:
        """The same figures, rounded for reading."""
        figures = {name: self._figures(name) for name in self.courses}
        rows = tuple(
            (name, *(_written(key, x) for key, x in each.items())) for name, each in figures.items()
        )
        notes = [
            "The deadliest comes first. Rolls and harm stop at death."
            if self.base.victim
            else "With no victim nobody dies, so a long course piles up harm that none would "
            "live to take.",
            f"Harm is in {' and '.join(self.base.levels)}.",
            "A spread is a standard deviation.",
        ]
        if any("∞" in row for row in rows):
            notes.append("∞ means that there is no average.")
        if any("…" in row for row in rows):
            notes.append("… is slow to work out.")
        if bang := self._trials.get("With-A-Bang"):
            notes.append(f"Each Bang has {bang.poison.held} fixed.")
        heading = f"{title(self.base)}, with each option"
        return Section(heading, " ".join(notes), ("option", *figures[NO_OPTION]), rows)

    def advice(self, option: str) -> Section:
        """What the article says of an option, and whether it is so. It speaks of no victim."""
        option, trial = self._trial(option)
        claims = tuple(self._claims(option))
        text = f"{tally(claims)}." if claims else "None of the article's claims applies here."
        text += " They are tried with no victim." if claims and self.base.victim else ""
        return Section(title(trial.poison), text, CLAIM_COLUMNS, claims)

    def _claims(self, option: str) -> Iterator[Claim]:
        """Each is tried on every damage type, and is listed by type if that makes a difference."""
        trials = {
            damage: Trial(
                self.base.but(victim=None, harm={damage: list(map(str, amounts))}),
                option,
                self._fixed,
            )
            for damage, amounts in self.base.levels.items()
        }
        for effect in EFFECTS[option]:
            found = {
                damage: fact(effect.says, effect.promise, effect.found(trial), effect.holds(trial))
                for damage, trial in trials.items()
                if effect.applies(trial.poison)
            }
            if len(alike := set(found.values())) == 1:
                yield from alike
            else:
                yield from (x._replace(exact=f"{name}: {x.exact}") for name, x in found.items())

    def __repr__(self) -> str:
        return str(self.section())

    def _repr_html_(self) -> str:
        return self.section()._repr_html_()
