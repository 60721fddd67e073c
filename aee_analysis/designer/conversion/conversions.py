"""A conversion's answer: engine poisons, the nearest first, and where each still differs."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from ...poison.course import Course
from ...poison.poison import MOST_ROLLS
from ...result import Result
from ...words import Summary, amount, percent
from ..designs import KEY, Designs
from ..wishes import CHANCE_MARGIN, doom
from .original import Original, turns

_NOTICED = 0.05
"""The least difference in a chance that is worth a sentence."""


class Conversions(Designs):
    """Each is ready for `analyse` and `save`. It shows as a table, and how the first differs."""

    def __init__(self, original: Original, courses: Sequence[Course], count: int) -> None:
        miss = original.brief.miss_of

        def rank(course: Course) -> tuple[float, bool, float]:
            deadlier = doom(course) > original.dead + CHANCE_MARGIN
            return max(miss(course), 1), deadlier, original.gap(course)

        ranked = sorted({each.poison: each for each in courses}.values(), key=rank)
        ranked = [each for each in ranked if miss(each) <= 1] or ranked
        plainest = min(ranked, key=lambda each: len(each.poison.options()))
        if count > 1 and plainest in ranked[count:]:  # some tables want no options
            ranked[count - 1] = plainest
        ranked = sorted((_cut_short(each, miss) for each in ranked[:count]), key=rank)
        self._original, self.courses = original, tuple(map(original.with_effects, ranked))
        poisons = [each.poison for each in self.courses]
        super().__init__(original.brief, poisons, [miss(each) for each in ranked])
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
        for place, said in enumerate(_effects(self._original, ours)):
            lines.append(("" if place else "Effects", said))
        if lost := [*_lost(self._original, ours)]:
            lines.append(("Not carried over", " ".join(lost)))
        title = f"Row {index % len(self) + 1} beside the original"
        return Summary(title, tuple(lines), "Each pair of figures gives the engine's first.")

    @cached_property
    def _rows(self) -> list[dict[str, str]]:
        rows = super()._rows
        for row, gap in zip(rows, self.gaps, strict=True):
            miss = row.pop("Fits")
            row |= {"Gap": f"{gap:.0%}", "Fits": "" if self.met else miss}
        return rows

    def _key(self) -> str:
        what = "harm" if self._original.harm else "length"
        return (
            f"{KEY.partition(' Fits:')[0] if self.met else KEY} Gap: how far apart the two poisons "
            f"are in {what}, with equally bad luck in each, as a share of the average."
        )

    def report(self, index: int = 0) -> str:
        """The table, and the `differences` of one poison."""
        return f"{self._tabular()!r}\n\n{self.differences(index)}"

    def __repr__(self) -> str:
        return self.report()

    def _repr_html_(self) -> str:
        return self.to_html() + self.differences()._repr_html_()


def _cut_short(course: Course, miss: Callable[[Course], float]) -> Course:
    """Against a tougher victim, Progressively Worse has a heavy tail that no saving throw has.

    So it gets a deadline, late enough to keep it within the margins.
    """
    poison = course.poison
    if not poison.worse or poison.max_rolls or poison.fail:
        return course
    for share in 0.99, 0.999, 0.99999:
        cut = Course(poison.but(max_rolls=int(min(course.rolls.quantile(share), MOST_ROLLS))))
        if miss(cut) <= max(miss(course), 1):
            break
    return cut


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
    if ours.clock.unit != "roll":
        yield f"(Its summary gives the first roll an interval too: {ours.clock(ours.rolls.mean)}.)"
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
    yield f"{percent(doom(ours))}, against {percent(dead) if dead else 'none'}."
    ending = max("dead", "failed", key=ours.chances.__getitem__)
    if ours.poison.fail:
        yield f"That includes failure, at K of {ours.poison.fail} or more, for the top stage."
    if min(dead, ours.chances[ending]) >= CHANCE_MARGIN:
        length, first = turns(theirs.given("dead"))
        when = ours.given(ending).rolls.mean, length.mean + first
        if when[1] > 1 + 1e-9 and abs(when[0] - when[1]) > 0.1 * when[1]:
            yield "It takes {} on average, against {}.".format(*(_time(ours, x) for x in when))


def _effects(original: Original, ours: Course) -> Iterator[str]:
    for level, k in original.places(ours).items():
        chances = ours.effects[k], getattr(original.result, "effects")[level]  # noqa: B009
        said = f"At K={k}: {original.effects[level].removesuffix('.')}."
        yield said + " It is met {} of the time, against {}.".format(*map(percent, chances))


def _lost(original: Original, ours: Course) -> Iterator[str]:
    if turns(original.result)[1]:
        yield "A better save is no help against the engine's dice."
    if original.dead and not (original.harm or ours.poison.fail):
        yield "The original kills without harm to points, so the levels are the designer's own."
