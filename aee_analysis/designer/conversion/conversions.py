"""A conversion's answer: engine poisons, the nearest first, and where each still differs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...poison.course import Course
from ...result import Result
from ...tabular import Tabular
from ...words import Summary, amount, percent
from ..designs import Designs
from ..wishes import CHANCE_MARGIN
from .original import Original, turns

_NOTICED = 0.05
"""The least difference in a chance that is worth a sentence."""


class Conversions(Designs):
    """Each is ready for `analyse` and `save`. It shows as a table, and how the first differs."""

    def __init__(self, original: Original, courses: Sequence[Course], count: int) -> None:
        def miss(course: Course) -> float:
            return original.brief.miss([wish.of(course) for wish in original.brief.wishes])

        def rank(course: Course) -> tuple[float, bool, float]:
            deadlier = course.chances["dead"] > original.dead + CHANCE_MARGIN
            return max(miss(course), 1), deadlier, original.gap(course)

        ranked = sorted(courses, key=rank)
        ranked = [each for each in ranked if miss(each) <= 1] or ranked
        plainest = min(ranked, key=lambda each: len(each.poison.options()))
        if count > 1 and plainest in ranked[count:]:  # some tables want no options
            ranked[count - 1] = plainest
        ranked = ranked[:count]
        poisons = [each.poison for each in ranked]
        super().__init__(original.brief, poisons, [miss(each) for each in ranked])
        self._original, self.courses = original, tuple(ranked)
        self.original = original.result
        """The course of the poison that was converted."""
        self.gaps = tuple(map(original.gap, ranked))
        """For each poison, how far its harm is from the original's, as a share of the mean."""

    def figures(self) -> list[dict[str, Any]]:
        """For each poison, its numbers, what it achieves and its gap, as plain data."""
        return [row | {"gap": gap} for row, gap in zip(super().figures(), self.gaps, strict=True)]

    def differences(self, index: int = 0) -> Summary:
        """The original and one of the poisons side by side, in plain words. The first is 0."""
        theirs, ours = self.original, self.courses[index]
        lines = [("How long", " ".join(_lengths(theirs, ours)))]
        for place, name in enumerate(self._original.harm):
            lines.append(("" if place else "How bad", " ".join(_harms(theirs, ours, name))))
        if self._original.dead or ours.chances["dead"]:
            lines.append(("Death", " ".join(_deaths(theirs, ours))))
        if lost := [*_lost(self._original)]:
            lines.append(("Not carried over", " ".join(lost)))
        title = f"Row {index % len(self) + 1} beside the original"
        return Summary(title, tuple(lines), "Each pair of figures gives the engine's first.")

    def _tabular(self, chosen: int | None = None, links: Sequence[str] = ()) -> Tabular:
        table, what = super()._tabular(chosen, links), "harm" if self._original.harm else "length"
        place = table.headings.index("Fits")
        headings, *rows = (
            [*row[:place], gap, *row[place + 1 :]]
            if self.met
            else [*row[:place], gap, *row[place:]]
            for row, gap in zip(
                [table.headings, *table.rows],
                ["Gap", *(f"{x:.0%}" for x in self.gaps)],
                strict=True,
            )
        )
        key = table.below[0].partition(" Fits:")[0] if self.met else table.below[0]
        key += (
            f" Gap: how far apart the two poisons are in {what}, with equally bad luck in each, as "
            "a share of the average."
        )
        return replace(table, headings=headings, rows=rows, below=[key])

    def report(self, index: int = 0) -> str:
        """The table, and the `differences` of one poison."""
        return f"{self._tabular()!r}\n\n{self.differences(index)}"

    def __repr__(self) -> str:
        return self.report()

    def _repr_html_(self) -> str:
        return self.to_html() + self.differences()._repr_html_()


def _time(course: Course, rolls: float) -> str:
    """From the first roll to this one, as the plots have it. With no fixed interval, the rolls."""
    return course.clock(rolls - (course.clock.unit != "roll"))


def _lengths(theirs: Result, ours: Course) -> Iterator[str]:
    (length, first), time = turns(theirs), partial(_time, ours)
    mean = f"{time(ours.rolls.mean)} on average"
    mean += " from the first roll to the last" * (ours.clock.unit != "roll")
    if length.mean + first < 1 + 1e-9:
        yield f"{mean}, where the original strikes all at once."
        return
    yield f"{mean}, against {time(length.mean + first)}."
    at_once = ours.rolls.cdf(1), length.cdf(1 - first)
    if abs(at_once[0] - at_once[1]) >= _NOTICED:
        yield "Over on the first roll {} of the time, against {}.".format(*map(percent, at_once))
    long = ours.rolls.quantile(0.9), length.quantile(0.9) + first
    if long[0] != long[1]:
        yield "Nine times in ten it is over within {}, against {}.".format(*map(time, long))


def _harms(theirs: Result, ours: Course, name: str) -> Iterator[str]:
    both = ours.harm[name], theirs.harm[name]
    yield f"{amount(both[0].mean)} {name} on average, against {amount(both[1].mean)}."
    none = [total.cdf(0) for total in both]
    if abs(none[0] - none[1]) >= _NOTICED:
        yield "None at all {} of the time, against {}.".format(*map(percent, none))
    bad = [total.quantile(0.9) for total in both]
    if abs(bad[0] - bad[1]) > max(_NOTICED * bad[1], 1):
        yield "Nine times in ten {} or less, against {}.".format(*map(amount, bad))


def _deaths(theirs: Result, ours: Course) -> Iterator[str]:
    dead = theirs.chances.get("dead", 0.0)
    yield f"{percent(ours.chances['dead'])}, against {percent(dead) if dead else 'none'}."
    if min(dead, ours.chances["dead"]) >= CHANCE_MARGIN:
        length, first = turns(theirs.given("dead"))
        when = ours.given("dead").rolls.mean, length.mean + first
        if when[1] > 1 + 1e-9 and abs(when[0] - when[1]) > 0.1 * when[1]:
            yield "It takes {} on average, against {}.".format(*(_time(ours, x) for x in when))


def _lost(original: Original) -> Iterator[str]:
    if turns(original.result)[1]:
        yield "A better save is no help against the engine's dice."
    if original.dead and not original.harm:
        yield "The original kills without harm to points, so the levels are the designer's own."
    if original.words.get("effects"):
        yield "Its effects now come with ones on a roll, not with a failed save: check them."
