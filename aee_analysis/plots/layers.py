"""The shapes that a chart is made of. ``tint`` picks a colour and dash from the palette."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import QuadMesh
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text

from ..markov.arrays import Array
from ..words import amount, percent
from . import style

Numbers = Sequence[float] | Array
Box = tuple[float, float, float, float]
"""Left, right, bottom and top."""


class Layer(Protocol):
    """Something to draw in a chart's data coordinates."""

    @property
    def label(self) -> str:
        """Its name in the legend, or nothing."""

    def box(self) -> Box:
        """The room that it needs."""

    def artists(self, limits: Box) -> Iterator[Artist]:
        """Its parts, made afresh. The first stands for it in the legend."""


def _colour(tint: int) -> str:
    return style.COLOURS[tint % len(style.COLOURS)]


def _line(x: Numbers, y: Numbers, tint: int, **more: object) -> Line2D:
    line = Line2D(
        x, y, color=_colour(tint), linestyle=style.DASHES[tint % len(style.DASHES)], linewidth=1.8
    )
    line.set(**more)
    return line


def small_text(x: float, y: float, words: str, ha: Any = "center", va: Any = "center") -> Text:
    """A figure or a name, written on a chart."""
    return Text(x, y, words, color=style.INK, size=style.SMALL_SIZE, ha=ha, va=va)


def _rectangles(left: Array, right: Array, height: Array, tint: int) -> PathPatch:
    corners = np.stack(
        [np.stack([left, left, right, right], 1), np.outer(height, [0, 1, 1, 0])], -1
    )
    return PathPatch(
        Path.make_compound_path_from_polys(corners), facecolor=_colour(tint), linewidth=0
    )


@dataclass(frozen=True)
class Histogram:
    """Bars between edges. With a tint above 0 it is an outline, to lay over another."""

    edges: Numbers
    heights: Numbers
    label: str = ""
    tint: int = 0

    def box(self) -> Box:
        """The room that it needs."""
        return self.edges[0], self.edges[-1], 0, max(self.heights)

    def artists(self, limits: Box) -> Iterator[Artist]:
        """Its parts."""
        edges, heights = np.asarray(self.edges, float), np.asarray(self.heights, float)
        if self.tint:
            yield _line(edges.repeat(2), np.pad(heights.repeat(2), 1), self.tint, linestyle="solid")
            return
        gap = np.diff(edges) * (0.06 if len(heights) <= 32 else 0)
        yield _rectangles(edges[:-1] + gap, edges[1:] - gap, heights, 5)


@dataclass(frozen=True)
class Bars:
    """A bar at 0, 1, 2 ... with its value written above."""

    values: Numbers
    label: str = ""
    tint: int = 0
    among: int = 1
    """How many sets of bars stand side by side. The tint is this one's place among them."""
    chances: bool = False

    def box(self) -> Box:
        """The room that it needs."""
        return -0.6, len(self.values) - 0.4, 0, max(self.values, default=0) * 1.12

    def artists(self, limits: Box) -> Iterator[Artist]:
        """Its parts."""
        values, width, top = np.asarray(self.values, float), 0.8 / self.among, limits[3]
        left = np.arange(len(values)) - 0.4 + width * (self.tint % self.among)
        yield _rectangles(left, left + width, values, self.tint)
        texts = [
            percent(value).replace("under ", "<").replace("over ", ">")
            if self.chances
            else amount(value)
            for value in values
        ]
        room = 46 / (limits[1] - limits[0]) * (width if self.among > 1 else 1)  # in letters
        shown = [i for i, value in enumerate(values) if value]
        if any(len(texts[i]) > room for i in shown):
            return
        for i in shown:
            yield small_text(left[i] + width / 2, values[i] + top / 60, texts[i], va="bottom")


@dataclass(frozen=True)
class Line:
    """A line through points. Those that are infinite are left out."""

    x: Numbers
    y: Numbers
    label: str = ""
    tint: int = 0
    dots: bool = False
    steps: bool = False
    """Hold each value until the next x, as a survival curve does."""
    dash: int | None = None
    """By default, the one that goes with the tint."""

    def box(self) -> Box:
        """The room that it needs."""
        y = np.asarray(self.y, float)
        y = y[np.isfinite(y)]
        return min(self.x), max(self.x), y.min(initial=0), y.max(initial=0)

    def artists(self, limits: Box) -> Iterator[Artist]:
        """Its parts."""
        marker = "osD^v<>P"[self.tint % 8] if self.dots or len(self.x) == 1 else ""
        drawstyle = "steps-post" if self.steps else "default"
        line = _line(self.x, self.y, self.tint, marker=marker, markersize=4, drawstyle=drawstyle)
        if self.dash is not None:
            line.set_linestyle(style.DASHES[self.dash])
        yield line


@dataclass(frozen=True)
class Mark:
    """An upright line. With a label it is in the colour of the first layer, which it describes."""

    x: float
    dashed: bool = False
    label: str = ""

    def box(self) -> Box:
        """The room that it needs."""
        return self.x, self.x, 0, 0

    def artists(self, limits: Box) -> Iterator[Artist]:
        """Its parts."""
        colour = _colour(0) if self.label else style.INK
        yield _line([self.x, self.x], limits[2:], int(self.dashed), color=colour, linewidth=1.2)


@dataclass(frozen=True)
class Heat:
    """Cells between edges, darker where the value is higher. ``values`` has a row for each y."""

    x_edges: Numbers
    y_edges: Numbers
    values: Array
    label: str = ""

    def box(self) -> Box:
        """The room that it needs."""
        return self.x_edges[0], self.x_edges[-1], self.y_edges[0], self.y_edges[-1]

    def artists(self, limits: Box) -> Iterator[Artist]:
        """Its parts."""
        corners = np.stack(np.meshgrid(self.x_edges, self.y_edges), -1)
        scale = Normalize(0, self.values.max() or 1)
        yield QuadMesh(
            corners,
            array=self.values,
            cmap=style.SHADES,
            norm=scale,
            antialiased=False,
            edgecolors="none",
        )
