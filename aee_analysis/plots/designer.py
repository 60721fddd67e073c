"""The designer's charts: a chosen poison, the map over N and T, and the doubling shortcut."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from matplotlib.artist import Artist
from matplotlib.patches import Rectangle

from ..designer import Doubling, Survey
from ..markov.arrays import Floats
from ..poison.course import Course
from . import style
from .chart import Chart, Scale
from .course import harm_chart, k_chart, length_chart, survival_chart
from .layers import Bars, Box, Heat, small_text


def design_charts(course: Course) -> list[Chart]:
    """How long, whether the victim lives, and the first types of harm. The Ks fill any gap."""
    charts = [length_chart(course), *([survival_chart(course)] if course.poison.victim else [])]
    charts += [harm_chart(course, name) for name in [*course.harm][:4]]
    return [*charts, k_chart(course)] if len(charts) % 2 else charts


@dataclass(frozen=True)
class _Cells:
    """A shaded square with a figure in it for each N and T. The poison's own is framed."""

    survey: Survey
    values: Floats
    words: Callable[[float], str]
    label: str = ""

    def box(self) -> Box:
        n, t = self.survey.n, self.survey.t
        return n[0] - 0.5, n[-1] + 0.5, t[0] - 0.5, t[-1] + 0.5

    def artists(self, limits: Box) -> Iterator[Artist]:
        survey = self.survey
        largest = self.values[np.isfinite(self.values)].max(initial=0) or 1
        shades = np.nan_to_num(self.values / largest, posinf=1) ** 0.7
        edges = (np.arange(side[0], side[-1] + 2) - 0.5 for side in (survey.n, survey.t))
        for mesh in Heat(next(edges), next(edges), shades).artists(limits):
            mesh.set(clim=(0, 1.3))  # the darkest shades would hide the figures
            yield mesh
        if survey.poison.n in survey.n and survey.poison.t in survey.t:
            corner = survey.poison.n - 0.5, survey.poison.t - 0.5
            yield Rectangle(corner, 1, 1, fill=False, edgecolor=style.COLOURS[1], linewidth=2)
        for (row, column), value in np.ndenumerate(self.values):
            if not math.isnan(value):
                text = small_text(survey.n[column], survey.t[row], self.words(value))
                text.set_fontsize(style.SMALL_SIZE - 0.5)
                yield text


class _Map(Chart):
    """A chart with a tick for every cell."""

    @cached_property
    def scales(self) -> tuple[Scale, Scale]:
        def scale(label: str, low: float, high: float) -> Scale:
            ticks = tuple(range(math.ceil(low), math.ceil(high)))
            return Scale(label, low, high, ticks, tuple(map(str, ticks)))

        box = self.layers[0].box()
        return scale(self.xlabel, *box[:2]), scale(self.ylabel, *box[2:])


def _short(value: float) -> str:
    if value == math.inf or value < 99.95:
        return "∞" if value == math.inf else f"{value:.1f}"
    return (
        f"{value:.0f}" if value < 9_999.5 else f"{value:.0e}".replace("e+0", "e").replace("+", "")
    )


def _in_a_hundred(chance: float) -> str:
    return "<1" if 0 < chance < 0.005 else ">99" if 0.995 <= chance < 1 else f"{100 * chance:.0f}"


def map_charts(survey: Survey) -> list[Chart]:
    """Length, and then deadliness: the chance of death, or with no victim the first mean harm."""

    def chart(title: str, values: Floats, words: Callable[[float], str]) -> Chart:
        cells = _Cells(survey, values, words)
        return _Map(
            title,
            [cells],
            "N (dice)",
            "T (the target)",
            "the same harm at each K; the frame is this poison",
        )

    charts = [chart("Rolls, on average", survey.rolls, _short)]
    if survey.poison.victim:
        return [*charts, chart("Chance of death (%)", survey.dead, _in_a_hundred)]
    harm = [*survey.harm.items()][:1]
    return [*charts, *(chart(f"Harm, on average: {name}", means, _short) for name, means in harm)]


def doubling_chart(shortcut: Doubling) -> Chart:
    """The count of each K by the article's shortcut, beside the true mean."""
    exact = shortcut.course.k_means
    guess = np.pad(np.array(shortcut.k_counts, float), (0, len(exact) - len(shortcut.k_counts)))
    size = max(np.flatnonzero(np.maximum(exact, guess) >= 0.05)) + 1
    layers = [Bars(exact[:size], "exact", 0, 2), Bars(guess[:size].clip(0), "the shortcut", 1, 2)]
    title = f"K counts at N = {shortcut.course.poison.n}, T = {shortcut.course.poison.t}"
    names = [str(k) for k in range(size)]
    return Chart(
        title, layers, shortcut.course.poison.faces.k_label, "rolls, on average", categories=names
    )
