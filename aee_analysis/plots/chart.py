"""A chart as a value: what to show, apart from where it is drawn."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.ticker import LogLocator, MaxNLocator
from matplotlib.transforms import ScaledTranslation, Transform

from . import style
from .fonts import drawable, families
from .layers import Box, Layer

_WIDTH = 72 * (style.PANEL[0] - style.MARGINS[0] - style.MARGINS[2])  # of the axes, in points
_KEY = 3.3 * style.SMALL_SIZE  # what a legend adds to each label


class Scale(NamedTuple):
    """One axis, ready to draw."""

    label: str
    low: float
    high: float
    ticks: tuple[float, ...]
    texts: tuple[str, ...]
    log: bool = False


@dataclass(frozen=True)
class Chart:
    """Layers under a title and a one-line note. With no layers, the note fills the chart."""

    title: str
    layers: Sequence[Layer] = ()
    xlabel: str = ""
    ylabel: str = ""
    note: str = ""
    """The legend takes its place if any layer has a label."""
    percent: bool = False
    """The y axis shows chances."""
    log: bool = False
    """The x axis is logarithmic."""
    categories: Sequence[str] = ()
    """Names for x = 0, 1, 2 ..."""
    whole_y: bool = False

    @cached_property
    def scales(self) -> tuple[Scale, Scale]:
        """Both axes. Their limits are round numbers, so that they hold still under a slider."""
        if not self.layers:
            return Scale("", 0, 1, (), ()), Scale("", 0, 1, (), ())
        boxes = np.array([layer.box() for layer in self.layers])
        (left, _, bottom, _), (_, right, _, top) = boxes.min(0).tolist(), boxes.max(0).tolist()
        xlabel, ylabel = (
            _fit(self.xlabel, style.TEXT_SIZE),
            _fit(self.ylabel, style.TEXT_SIZE, 0.68),
        )
        if self.categories:
            longest = max(_width(name, style.TEXT_SIZE) for name in self.categories) + 5
            every = (
                1
                if len(self.categories) <= 7
                else math.ceil(longest * len(self.categories) / _WIDTH)
            )
            names = tuple(
                _fit(name, style.TEXT_SIZE, every / len(self.categories), 2)
                for name in self.categories[::every]
            )
            x = Scale(xlabel, left, right, tuple(range(0, len(self.categories), every)), names)
        else:
            x = (
                _log_scale(xlabel, left, right)
                if self.log
                else _scale(xlabel, left, right, 6, right - left >= 2)
            )
        return x, _scale(ylabel, bottom, top, 4, self.whole_y, self.percent)

    @property
    def limits(self) -> Box:
        """The edges of the axes."""
        x, y = self.scales
        return x.low, x.high, y.low, y.high

    @cached_property
    def _legend_columns(self) -> int:
        widths = [_width(each.label, style.SMALL_SIZE) + _KEY for each in self.layers if each.label]
        return (
            len(widths)
            if len(widths) <= 2 or sum(widths) < 1.04 * _WIDTH
            else math.ceil(len(widths) / 2)
        )

    @cached_property
    def legend(self) -> tuple[str, ...]:
        """The labels of the layers that have one."""
        labels = [drawable(layer.label) for layer in self.layers if layer.label]
        if sum(_width(label, style.SMALL_SIZE) + _KEY for label in labels) < 1.04 * _WIDTH:
            return tuple(labels)
        return tuple(
            _fit(label, style.SMALL_SIZE, 1.04 / self._legend_columns - _KEY / _WIDTH)
            for label in labels
        )

    @property
    def heading(self) -> tuple[str, float]:
        """The title, and how many points it stands above the axes."""
        has_two_rows = len(self.legend) > self._legend_columns
        return _fit(self.title, style.TITLE_SIZE, 1.04), 29 if has_two_rows else 21

    def set_scales(self, ax: Axes) -> None:
        """Give the axes their limits."""
        x, y = self.scales
        if x.log != (ax.get_xscale() == "log"):
            ax.set_xscale("log" if x.log else "linear")
            ax.minorticks_off()
        ax.set_xlim(x.low, x.high, emit=False)
        ax.set_ylim(y.low, y.high, emit=False)

    def add_legend(self, ax: Axes) -> Legend:
        """Put the legend above the axes."""
        keys = [next(layer.artists(self.limits)) for layer in self.layers if layer.label]
        legend = ax.legend(
            keys,
            [""] * len(keys),  # it would leave out a label that starts with an underscore
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=self._legend_columns,
            frameon=False,
            fontsize=style.SMALL_SIZE,
            borderpad=0,
            borderaxespad=0.3,
            columnspacing=0.9,
            handletextpad=0.4,
            labelspacing=0.15,
        )
        for text, label in zip(legend.get_texts(), self.legend, strict=True):
            text.set(text=label, family=families(label), parse_math=False, color=style.INK)
        return legend

    def artists(self, ax: Axes) -> Iterator[Artist]:
        """What changes with the data: the layers and the note."""
        for layer in self.layers:
            for artist in layer.artists(self.limits):
                artist.set_transform(ax.transData)
                artist.set_clip_box(ax.bbox)
                # A line along the edge, as at 100%, would lose half its width.
                artist.set_clip_on(not isinstance(artist, Text | Line2D))
                yield artist
        faint = partial(Text, color=style.FAINT_INK, parse_math=False, clip_on=False)
        if not self.layers:
            note = _fit(self.note, style.TEXT_SIZE, 0.9, lines=4)
            yield faint(
                0.5,
                0.5,
                note,
                size=style.TEXT_SIZE,
                ha="center",
                va="center",
                transform=ax.transAxes,
            )
        elif self.note and not self.legend:
            note = _fit(self.note, style.SMALL_SIZE, 1.05)
            yield faint(0, 1, note, size=style.SMALL_SIZE, transform=_shifted(ax, 0, 6))

    def draw(self, ax: Axes) -> Axes:
        """Draw it on these axes."""
        dress(ax)
        self.set_scales(ax)
        plain = {"color": style.INK, "parse_math": False}
        below, beside = style.LABEL_GAPS
        places = (0.5, 0, _shifted(ax, 0, -below)), (0, 0.5, _shifted(ax, -beside, 0))
        for axis, scale, place in zip((ax.xaxis, ax.yaxis), self.scales, places, strict=True):
            axis.set_ticks(scale.ticks, scale.texts, parse_math=False)
            axis.set_label_text(scale.label).set(size=style.TEXT_SIZE, **plain)
            axis.set_label_coords(*place)
        title, lift = self.heading
        ax.set_title(title, loc="left", y=1, pad=lift).set(size=style.TITLE_SIZE, **plain)
        if self.legend:
            self.add_legend(ax)
        for order, artist in enumerate(self.artists(ax)):
            artist.set_zorder(2 + order / 1000)
            ax.add_artist(artist)
        for text in ax.findobj(Text):
            if len(needed := families(text.get_text())) > 1:
                text.set_fontfamily(needed)
        return ax


def _shifted(ax: Axes, x: float, y: float) -> Transform:
    """The axes' own coordinates, moved by some points."""
    return ax.transAxes + ScaledTranslation(x / 72, y / 72, ax.figure.dpi_scale_trans)


def dress(ax: Axes) -> None:
    """Give axes the common look."""
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(style.FAINT_INK)
    ax.tick_params(labelsize=style.TEXT_SIZE, colors=style.FAINT_INK, left=False)
    ax.tick_params(length=style.TICK, pad=style.TICK_GAP - style.TICK)
    ax.grid(axis="y", color=style.GRID)
    ax.set_axisbelow(True)


def _figure(value: float) -> str:
    for power, suffix in (15, ""), (12, "tn"), (9, "bn"), (6, "m"), (3, "k"):
        if abs(value) >= 10**power:
            return f"{value / 10**power:g}{suffix}" if suffix else f"{value:.2g}".replace("e+", "e")
    return f"{value:g}".replace("e-0", "e-").replace("-", "−")


def _scale(
    label: str, low: float, high: float, count: int, whole: bool, percent: bool = False
) -> Scale:
    high = high if high > low else low + 1
    ticks = round_ticks(low, min(high, 1) if percent and high < 1.2 else high, count, whole)
    texts = tuple(_figure(100 * tick) + "%" if percent else _figure(tick) for tick in ticks)
    return Scale(label, min(low, ticks[0]), max(high, ticks[-1]), tuple(ticks), texts)


def round_ticks(low: float, high: float, count: int, whole: bool) -> list[float]:
    """Round numbers that span a range. Half a bar may stick out without calling for another."""
    if whole:
        slack = max(0.6, (high - low) / 50)
        low = math.floor(low + slack)
        high = max(math.ceil(high - slack), low + 1)
    return [float(x) + 0.0 for x in _locator(count, whole).tick_values(low, high)]  # no -0.0


@cache
def _locator(count: int, whole: bool) -> MaxNLocator:
    return MaxNLocator(count, steps=[1, 2, 5, 10], integer=whole)


def _log_scale(label: str, low: float, high: float) -> Scale:
    high = 10.0 ** math.ceil(math.log10(high))
    powers = LogLocator(numticks=8).tick_values(low, high)
    ticks = tuple(float(tick) for tick in powers if low <= tick <= high)
    return Scale(label, low, high, ticks, tuple(map(_figure, ticks)), log=True)


@lru_cache(maxsize=1024)
@style.own()
def _letter_width(letter: str) -> float:
    font = FontProperties(family=families(letter), size=100)

    def measure(text: str) -> float:
        return text_to_path.get_text_width_height_descent(text, font, False)[0]

    return (measure(f"|{letter}|") - measure("||")) / 100


def _width(text: str, size: float) -> float:
    return size * sum(map(_letter_width, drawable(text)))


def _fit(text: str, size: float, share: float = 1, lines: int = 1) -> str:
    """Text cut, or wrapped and then cut, to a share of the axes' width."""
    text = drawable(text)
    if _width(text, size) <= share * _WIDTH:
        return text
    fits = int(np.cumsum([_width(letter, size) for letter in text]).searchsorted(share * _WIDTH))
    if lines > 1 and (space := text.rfind(" ", 0, fits + 1)) > 0:
        return f"{text[:space]}\n{_fit(text[space + 1 :], size, share, lines - 1)}"
    return text[: max(fits - 2, 1)].rstrip() + "…"
