"""Each single small change to a poison, and what it does to length, harm and death."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from ..dice import Dice
from ..markov import TooLargeError
from ..poison.course import Course
from ..poison.poison import BANGS, OPTIONS, Poison
from ..poison.systems import engine_only
from ..progress import Progress, in_turn
from ..tabular import Tabular
from ..words import counted, percent
from .amounts import in_full, written
from .bench import lingering_work
from .bounds import effects_in_full

if TYPE_CHECKING:
    import pandas as pd

_CHANCES = "dead", "failed"
_DICE = 2, 3, 4, 6, 8, 10, 12, 20, 100
_SLOW = 400
"""The work past which a row is left out, unless the poison itself takes nearly as much."""


class Lever(NamedTuple):
    """A change in words, the poison that it makes, and that poison's figures."""

    change: str
    poison: Poison
    figures: Mapping[str, float]


class Levers:
    """A poison's levers, from the kindest to the cruellest. A figure out of reach is NaN."""

    def __init__(self, poison: Poison, progress: Progress = False) -> None:
        engine_only(poison, "levers")
        self.poison, self._course = poison, Course(poison)
        self.figures = _figures(self._course)
        """The poison's own figures, with the one that matters most first."""
        self._levers, self._most = [], max(_SLOW, 2 * lingering_work(self._course))
        changes = list(_changes(poison))
        for change, inputs in in_turn(changes, len(changes), "change", progress):
            try:
                changed = poison.but(**inputs)
            except ValueError:  # such as no dice, or a face that both harms and cures
                continue
            figures = dict.fromkeys(self.figures, math.nan)
            with suppress(TooLargeError):
                figures |= self._after(Course(changed))
            self._levers.append(Lever(change, changed, figures))

    def _after(self, course: Course) -> dict[str, float]:
        own, victim = self.poison.levels, self.poison.victim
        new = [name for name, levels in course.poison.levels.items() if levels != own[name]]
        if new and not (victim and victim.pool_of(new[0]) in victim.fatal):
            # Harm that cannot kill leaves the course as it is, and that is already solved.
            return self.figures | {
                f"{new[0]} mean": self._course.total(course.rewards[new[0]]).mean
            }
        return _figures(course) if lingering_work(course) <= self._most else {}

    def ranked(self, by: str | None = None) -> list[Lever]:
        """In order of one of the figures, by default the first."""
        name = by or next(iter(self.figures))
        return sorted(self._levers, key=lambda x: (math.isnan(x.figures[name]), x.figures[name]))

    def gain(self, lever: Lever, name: str) -> float:
        """What a lever adds to one figure."""
        new, old = lever.figures[name], self.figures[name]
        return 0.0 if math.isclose(new, old, abs_tol=1e-12) else new - old

    def words(self, name: str, lever: Lever | None = None) -> str:
        """One figure, such as "7.9% (-2.2)". The change in a chance is in points."""
        value = (lever.figures if lever else self.figures)[name]
        if not math.isfinite(value):
            return "∞" if value > 0 else "no figure"
        figure = percent(value) if name in _CHANCES else f"{value:,.2f}"
        gain = self.gain(lever, name) if lever else 0
        change = f"{100 * gain:+.1f}" if name in _CHANCES else f"{gain:+,.2f}"
        return f"{figure} ({change})" if change.strip("+-0.") and math.isfinite(gain) else figure

    def to_frame(self) -> pd.DataFrame:
        """A row for each lever: its figures, and the change in each."""
        import pandas as pd

        rows = {
            lever.change: {**lever.figures}
            | {f"{name} change": self.gain(lever, name) for name in self.figures}
            for lever in self.ranked()
        }
        return pd.DataFrame.from_dict(rows, "index").rename_axis("change")

    def tabular(self) -> Tabular:
        """The levers as a numbered table, under the poison as it is."""
        rows = [["", "As it is", *map(self.words, self.figures)]]
        rows += [
            [str(place), lever.change, *(self.words(name, lever) for name in self.figures)]
            for place, lever in enumerate(self.ranked(), 1)
        ]
        headings = ["", "Change", *map(heading, self.figures)]
        key = (
            "N: the dice. T: the sixes needed. K: the ones in a roll. "
            "In brackets: what the change adds or takes away."
        )
        if any("no figure" in row for row in rows):
            key += " No figure: it is too slow or too large to work out here."
        return Tabular(headings, rows, title=Course(self.poison).title, below=[key], breaks=[1])


def levers(poison: Poison) -> pd.DataFrame:
    """A row for each single small change, from the kindest to the cruellest, and what it does.

    >>> round(levers(Poison(5, 4)).loc["T 4 to 5", "rolls change"].item(), 2)
    1.2
    """
    return Levers(poison).to_frame()


def heading(name: str) -> str:
    """A figure's name, for a reader."""
    return name.title() if name in _CHANCES else f"Mean {name.removesuffix(' mean')}"


def _figures(course: Course) -> dict[str, float]:
    poison = course.poison
    dead = {"dead": course.chances["dead"]} if poison.victim and poison.victim.fatal else {}
    failed = {"failed": course.chances["failed"]} if poison.fail else {}
    chances = failed | dead if course.chances["failed"] > course.chances["dead"] else dead | failed
    totals = {f"{name} mean": total for name, total in course.harm.items()} | {
        "rolls": course.rolls
    }
    with suppress(TooLargeError):  # a course of untold length still has its chances
        return chances | {name: total.mean for name, total in totals.items()}
    return chances | dict.fromkeys(totals, math.nan)


def _changes(poison: Poison) -> Iterator[tuple[str, dict[str, Any]]]:
    levels = in_full(poison)
    each_alone = {"cumulative": False, "effects": effects_in_full(poison)}
    for step in -1, 1:
        yield f"N {poison.n} to {poison.n + step}", {"n": poison.n + step}
        yield f"T {poison.t} to {poison.t + step}", {"t": poison.t + step}
        if poison.bang and (held := poison.held + step):
            yield f"{counted(held, 'fixed one')}, not {poison.held}", {"fixed": held}
        yield from _die_changes(poison, step)
        for name, own in poison.levels.items():
            for k, old in enumerate(own[: poison.n + 1]):
                if (new := _stepped(old, step)) is not None:
                    harm = levels | {name: [*levels[name][:k], new, *levels[name][k + 1 :]]}
                    where = f"K={k}" + "+" * (k == len(own) - 1)
                    yield f"{name} at {where}: {old} to {new}", {"harm": harm, **each_alone}
    for name, title in OPTIONS.items():
        is_on = getattr(poison, name)
        yield f"{'Drop' if is_on else 'Add'} {title}", {name: not is_on}
    for name, title in BANGS.items():
        if name == poison.bang:
            yield f"Drop {title}", {"bang": None}
        else:
            yield f"{'Switch to' if poison.bang else 'Add'} {title}", {"bang": name}


def _die_changes(poison: Poison, step: int) -> Iterator[tuple[str, dict[str, Any]]]:
    die, cure_on, harm_on, _ = poison.faces
    if sides := _next_die(die, step):  # as many faces cure as before
        yield f"Roll d{sides}, not d{die}", {"die": sides, "cure_on": cure_on + sides - die}
    yield f"Cure on {cure_on + step} or more", {"cure_on": cure_on + step}
    yield f"Harm on {harm_on + step} or less", {"harm_on": harm_on + step}
    if poison.fail:
        yield f"Fail at K of {poison.fail + step} or more", {"fail": poison.fail + step}


def _next_die(sides: int, step: int) -> int | None:
    return next((each for each in _DICE[::step] if (each - sides) * step > 0), None)


def _stepped(amount: Dice, step: int) -> int | str | None:
    """A die more or fewer, a smaller last die, or a point: a tenth of a large number."""
    if amount.dice:
        (sides, count), *rest = amount.dice
        if count + step or rest:
            first = [(sides, count + step)] if count + step else []
            return written(replace(amount, dice=(*first, *rest)))
        smaller = _next_die(sides, step)
        return written(replace(amount, dice=((smaller, 1),))) if smaller else max(amount.least, 0)
    bonus = amount.bonus + step * max(round(amount.mean / 10), 1)
    return written(replace(amount, bonus=bonus)) if bonus >= 0 or amount.parts else None
