"""The options side by side: a bar for the likely range of each."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from matplotlib.artist import Artist
from matplotlib.lines import Line2D

from ..article.options import NO_OPTION, SideBySide
from ..poison.course import Course
from ..words import amount, percent
from . import style
from .chart import Chart, Scale, round_ticks
from .course import length_chart
from .layers import Box, Line, small_text

_ROLLS = 10
_NAMES = 0.24
"""The share of the axes that the names take, with the margin beside it."""
_ZERO = -0.5
"""Where 0 goes on the log scale."""


def _place(value: float) -> float:
    return math.log10(value) if value else _ZERO


@dataclass(frozen=True)
class Ranges:
    """For each total, a bar from its 10% to its 90% quantile and a dot at its median.

    The x is the logarithm of the total.
    """

    totals: Mapping[str, list[float]]
    """The three quantiles. One that is not worked out is NaN."""
    chosen: str = ""
    label: str = ""

    @cached_property
    def _marks(self) -> list[list[float]]:
        return [list(map(_place, each)) for each in self.totals.values()]

    def box(self) -> Box:
        """The room that it needs."""
        finite = [x for marks in self._marks for x in marks if x < math.inf] or [0]
        low = max(math.floor(min(finite)), _ZERO)
        return low, max(math.ceil(max(finite)), math.floor(low) + 1), 0.4 - len(self.totals), 0.6

    def artists(self, limits: Box) -> Iterator[Artist]:
        """Its parts. A faint line marks the median with no option, to compare the rest with."""
        low, high = self.box()[:2]
        first = min(_place(self.totals[NO_OPTION][1]), high)
        yield Line2D([first, first], limits[2:], color=style.COLOURS[7], linewidth=0.8)
        for row, (name, marks) in enumerate(zip(self.totals, self._marks, strict=True)):
            colour = style.COLOURS[1 if name == self.chosen else 5]
            yield small_text(low - (high - low) / 30, -row, name, "right")
            known = [each for each in marks if not math.isnan(each)]
            if not known or known[0] == math.inf:
                yield small_text(
                    high, -row, "without end" if known else "slow to work out", "right"
                )
                continue
            ends = [known[0], min(known[-1], high)]
            if len(known) < len(marks):
                yield small_text(ends[1], -row, "  …", "left")
            yield Line2D(ends, [-row] * 2, color=colour, linewidth=7, solid_capstyle="butt")
            yield Line2D([marks[1]], [-row], color=style.INK, marker="o", markersize=4)


@dataclass(frozen=True)
class Deaths:
    """For each option, a bar as long as its chance of death."""

    chances: Mapping[str, float]
    chosen: str = ""
    label: str = ""

    def box(self) -> Box:
        """The room that it needs, with some for the figure beside a full bar."""
        return 0, 1.25, 0.4 - len(self.chances), 0.6

    def artists(self, limits: Box) -> Iterator[Artist]:
        """Its parts."""
        for row, (name, chance) in enumerate(self.chances.items()):
            colour = style.COLOURS[1 if name == self.chosen else 5]
            yield Line2D([0, chance], [-row] * 2, color=colour, linewidth=7, solid_capstyle="butt")
            yield small_text(-0.04, -row, name, "right")
            yield small_text(chance + 0.02, -row, percent(chance).replace("over ", ">"), "left")


class _NamedChart(Chart):
    """It has names in place of a y axis."""

    def _ticks(self, low: float, high: float) -> dict[float, str]:
        return {tick: percent(tick) for tick in (0, 0.5, 1)}

    @cached_property
    def scales(self) -> tuple[Scale, Scale]:
        low, high, bottom, top = self.layers[0].box()
        ticks = self._ticks(low, high)
        left, right = low - (high - low) * _NAMES / (1 - _NAMES), high + (high - low) / 50
        x = Scale(self.xlabel, left, right, tuple(ticks), tuple(ticks.values()))
        return x, Scale("", bottom, top, (), ())


class _RangeChart(_NamedChart):
    def _ticks(self, low: float, high: float) -> dict[float, str]:
        powers = [x for x in round_ticks(math.ceil(low), high, 4, True) if low <= x <= high]
        return ({_ZERO: "0"} if low == _ZERO else {}) | {x: amount(10**x) for x in powers}


def range_charts(options: SideBySide, chosen: str = "") -> list[Chart]:
    """Deaths if there is a victim, length and each type's harm, with one option picked out."""
    courses, charts = options.courses, list[Chart]()

    def ranges(title: str, unit: str, total: str | None) -> Chart:
        layer = Ranges({name: each[total] for name, each in options.ranges.items()}, chosen)
        note = "8 times in 10 it falls in the bar; the dot is the middle"
        return _RangeChart(title, [layer], f"{unit[:30]} (log scale)", note=note)

    if options.base.victim:
        deaths = Deaths({name: course.chances["dead"] for name, course in courses.items()}, chosen)
        charts.append(_NamedChart("Will it kill them?", [deaths], "chance of death"))
    charts.append(ranges("How long it lasts", "rolls", None))
    for damage in options.base.levels:
        charts.append(ranges(f"Total harm: {damage}", damage, damage))
    return charts


def mean_k_chart(courses: Mapping[str, Course]) -> Chart:
    """The mean K on each of the first rolls, among the courses that get so far."""
    lines = []
    for tint, (name, course) in enumerate(courses.items()):
        shares = course.k_by_roll(_ROLLS)
        means = shares @ np.arange(shares.shape[1])
        lines.append(Line(np.arange(1, len(means) + 1), means, name, tint, dots=True))
    return Chart("How bad each roll is, while it lasts", lines, "roll", "K, on average")


def option_charts(options: SideBySide, option: str) -> list[Chart]:
    """One option against none: its length, and its K from roll to roll."""
    pair = options.pair(option)
    return [length_chart(pair), mean_k_chart(pair)]
