"""The charts of a poison's course. Given several by name, the rest are drawn over the first."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import numpy as np

from ..interval import Interval
from ..markov import NEVER, TooLargeError
from ..markov.arrays import Floats
from ..poison.course import Course
from ..result import Result
from ..saves.course import SavesCourse
from ..words import percent
from .chart import Chart
from .distributions import distribution_chart
from .layers import Bars, Heat, Layer, Line

Courses = Course | Mapping[str, Course]
Results = Result | Mapping[str, Result]
_R = TypeVar("_R", bound=Result)

_MOST_ROLLS = 60


def _named(courses: _R | Mapping[str, _R]) -> tuple[Mapping[str, _R], _R]:
    named = courses if isinstance(courses, Mapping) else {"": courses}
    return named, next(iter(named.values()))


def _clock(named: Mapping[str, Result], rolls: float) -> Interval:
    """The interval that the courses share, in a unit that suits so many rolls, or plain steps."""
    first, *rest = (course.clock for course in named.values())
    shared = all((each.length, each.unit) == (first.length, first.unit) for each in rest)
    if shared:
        return first.suited_to(rolls)
    names = " or ".join(dict.fromkeys(course.step_name for course in named.values()))
    return Interval(1, names.removesuffix("s"), names)


def _horizon(named: Mapping[str, Result], most: int) -> int:
    """Enough rolls to see nearly every course out, within reason."""
    with suppress(TooLargeError):
        ended = [each.time.sketch.cdf(np.arange(most) + each.begins - 1) for each in named.values()]
        return int(np.min(ended, 0).searchsorted(0.99))
    return most


def _times(course: Result, turns: int, clock: Interval) -> Floats:
    """The time at the start, and after each turn."""
    return np.append(0.0, (np.arange(turns) + course.begins) * clock.length)


def length_chart(courses: Results) -> Chart:
    """The distribution of E."""
    named, _ = _named(courses)
    clock = _clock(named, _horizon(named, _MOST_ROLLS))
    rolls = {name: course.time for name, course in named.items()}
    return distribution_chart("How long it lasts (E)", rolls, clock.plural, scale=clock.length)


def k_chart(courses: Courses) -> Chart:
    """The mean count of each K that can be seen: in the first rolls only, if it is infinite."""
    named, main = _named(courses)
    counts = [course.k_means for course in named.values()]
    if endless := any(np.isinf(each).any() for each in counts):
        counts = list(map(_early_counts, named.values()))
    seen = max(np.flatnonzero(each >= min(0.005, each.max()))[-1] for each in counts) + 1
    size = min(max(seen, 4), max(map(len, counts)))
    layers = [
        Bars(np.pad(each, (0, size))[:size], name, tint, len(named))
        for tint, (name, each) in enumerate(zip(named, counts, strict=True))
    ]
    note = "any higher K is too rare to show" if size < len(counts[0]) else ""
    labels = [str(k) for k in range(size)]
    return Chart(
        f"Each K in the first {_MOST_ROLLS} rolls" if endless else "How often each K comes up",
        layers,
        main.poison.faces.k_label,
        "rolls, on average",
        "over the whole course there is no average (∞)" if endless else note,
        categories=labels,
    )


def _early_counts(course: Course) -> Floats:
    line = course.timeline(_MOST_ROLLS, [course.by_k])
    return np.asarray(line.reached @ line.shares[0])[: course.poison.n + 1]


def harm_chart(courses: Results, damage: str | None = None) -> Chart:
    """The distribution of total harm of one type: by default, the first."""
    named, main = _named(courses)
    if not main.harm:
        return Chart("Total harm", note="No harm is set.")
    damage = damage or next(iter(main.harm))
    totals = {
        name: course.harm[damage]
        for name, course in named.items()
        if course is main or damage in course.harm
    }
    return distribution_chart(
        f"Total harm: {damage}", totals, damage, endless="harms without end", among=list(named)
    )


def k_by_roll_chart(courses: Courses) -> Chart:
    """The chance of each K on each roll, and its mean."""
    named, main = _named(courses)
    rolls = _horizon(named, _MOST_ROLLS)
    clock = _clock(named, rolls)
    shares = [course.k_by_roll(rolls) for course in named.values()]
    seen = max(np.flatnonzero(shares[0].max(0) >= 0.005)[-1] + 1, 2)
    times = (np.arange(len(shares[0]) + 1) + 0.5) * clock.length
    layers: list[Layer] = [Heat(times, np.arange(seen + 1) - 0.5, shares[0][:, :seen].T)]
    for tint, (name, each) in zip((6, 1, 2, 3, 4), zip(named, shares, strict=True), strict=False):
        time = np.arange(1, len(each) + 1) * clock.length
        layers.append(Line(time, each @ np.arange(each.shape[1]), name, tint, dash=tint % 6))
    note = "while it lasts: darker is likelier, the line is the average"
    return Chart(
        "K from roll to roll", layers, clock.plural, main.poison.faces.k_label, note, whole_y=True
    )


def _ending(course: Result, outcome: str) -> str:
    return course.endings.get(outcome, outcome.replace("_", " "))


def endings_chart(courses: Results) -> Chart:
    """The chance of each ending by each roll. Of several courses, the chance of any ending."""
    named, main = _named(courses)
    rolls = max(_horizon(named, _MOST_ROLLS), 1)
    clock = _clock(named, rolls)
    ended = {name: course.ended_on(rolls) for name, course in named.items()}
    if len(named) > 1:
        curves = {name: each.sum(1) for name, each in ended.items()}
    else:
        endings = zip(main.moves.outcomes, next(iter(ended.values())).T, strict=True)
        curves = {_ending(main, name): each for name, each in endings if each.sum() >= 0.001}
    layers = []
    for tint, (name, each) in enumerate(curves.items()):
        by_then = np.pad(each, (1, rolls - len(each))).cumsum().clip(0, 1)
        times = _times(named.get(name, main), rolls, clock)
        layers.append(Line(times, by_then, name, tint, steps=True))
    note = "" if layers else f"It all but never ends within {clock(rolls)}."
    return Chart("Is it over yet?", layers, clock.plural, "chance by then", note, percent=True)


def at_least_chart(courses: Results, damage: str | None = None) -> Chart:
    """The chance of at least so much harm, which is that of dropping a victim who never heals."""
    named, main = _named(courses)
    damage = damage or next(iter(main.harm))
    title = f"Who runs out of {damage}?"
    totals = {name: each.harm[damage].sketch for name, each in named.items() if damage in each.harm}
    try:
        most = max(each.quantile(0.99 * each.finite) for each in totals.values())
        points = np.unique(np.linspace(1, max(most, 4), 200).round())
        layers = [
            Line(points, 1 - each.cdf(points - 1), name, list(named).index(name))
            for name, each in totals.items()
        ]
    except TooLargeError as error:
        return Chart(title, note=str(error))
    note = "if they never heal"
    return Chart(title, layers, f"the victim's {damage}", "chance", note, percent=True)


def survival_chart(courses: Results, rolls: int | None = None) -> Chart:
    """The chance that the victim is alive after each roll. One with no victim is left out."""
    named, main = _named(courses)
    rolls = rolls or _horizon(named, 200)
    clock = _clock(named, rolls)
    layers = [
        Line(_times(each, rolls, clock), np.append(1, each.survival(rolls)), name, tint, steps=True)
        for tint, (name, each) in enumerate(named.items())
        if each.victim
    ]
    note = (
        f"{percent(layers[0].y[-1])} after {clock(rolls - 1 + main.begins)}"
        if layers
        else "There is no victim."
    )
    dead = _ending(main, "dead")
    title = "Is the victim alive?" if dead == "dead" else f"Not yet “{dead}”?"
    return Chart(title, layers, clock.plural, "chance", note, percent=True)


def harm_so_far_chart(
    courses: Results, damage: str | None = None, rolls: int | None = None
) -> Chart:
    """The mean harm of one type taken by each roll."""
    named, main = _named(courses)
    if not main.harm:
        return Chart("Harm so far", note="No harm is set.")
    damage = damage or next(iter(main.harm))
    rolls = rolls or _horizon(named, 200)
    clock = _clock(named, rolls)
    layers = [
        Line(_times(each, rolls, clock), np.append(0, each.harm_so_far(damage, rolls)), name, tint)
        for tint, (name, each) in enumerate(named.items())
        if each is main or damage in each.harm
    ]
    return Chart(f"Harm so far: {damage}", layers, clock.plural, f"{damage}, on average")


def _fourth_chart(named: Mapping[str, Course], damage: str | None) -> Chart:
    """K is the same on every roll unless dice leave the pool, so most poisons get another chart."""
    courses = named.values()
    if any(each.poison.exhaustion or each.poison.continual or each.poison.bang for each in courses):
        return k_by_roll_chart(named)
    # Death cuts the harm short, and a long tail would flatten the curve against the axis.
    is_plain = all(not each.victim and each.is_finite for each in courses)
    if is_plain and _named(named)[1].harm and not any(each.chances[NEVER] for each in courses):
        return at_least_chart(named, damage)
    return endings_chart(named)


def _outcomes_chart(named: Mapping[str, Result]) -> Chart:
    _, main = _named(named)
    ends = [end for end in main.chances if any(each.chances[end] for each in named.values())]
    layers = [
        Bars([each.chances[end] for end in ends], name, tint, len(named), chances=True)
        for tint, (name, each) in enumerate(named.items())
    ]
    labels = [_ending(main, end) for end in ends]
    return Chart("How it ends", layers, "", "chance", percent=True, categories=labels)


def _with_saves(named: Mapping[str, Result], damage: str | None) -> list[Chart]:
    """There is no K to show, and nothing over time where one save settles it."""
    _, main = _named(named)
    harm = [harm_chart(named, damage)] if main.harm else []
    if all(isinstance(each, SavesCourse) and each.poison.is_one_save for each in named.values()):
        return [_outcomes_chart(named), *harm]
    charts = [replace(length_chart(named), title="How long it lasts"), endings_chart(named), *harm]
    if main.harm:
        charts.append(survival_chart(named) if main.victim else harm_so_far_chart(named, damage))
    return charts


def overview(courses: Results, damage: str | None = None) -> list[Chart]:
    """The explorer's charts: four, or six with a victim. Other systems have length and harm."""
    named, main = _named(courses)
    poisons = {name: each for name, each in named.items() if isinstance(each, Course)}
    length, harm = length_chart(named), harm_chart(named, damage)
    if any(isinstance(each, SavesCourse) for each in named.values()):
        return _with_saves(named, damage)
    if len(poisons) < len(named):
        return [replace(length, title="How long it lasts"), *[harm] * bool(main.harm)]
    charts = [length, k_chart(poisons), harm, _fourth_chart(poisons, damage)]
    if _named(poisons)[1].poison.victim:
        charts += [survival_chart(poisons), harm_so_far_chart(poisons, damage)]
    return charts
