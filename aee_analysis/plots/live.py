"""Redraws a sheet of charts fast enough to follow a slider.

Setting text, and the machinery of ticks, are nearly all the cost of a matplotlib figure. So each
piece of text is set once and then stamped, and the frame is drawn straight from a chart's scales.
Scales are round and seldom change, so each chart keeps its last frame.
"""

import io
import re
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from PIL import Image

from ..markov.arrays import Array
from . import style
from .chart import Chart
from .fonts import families
from .sheet import blank

_POINT = style.DPI / 72


class _Look(NamedTuple):
    size: float
    color: Any
    ha: str = "left"
    va: str = "baseline"
    rotation: float = 0
    weight: Any = "normal"


class _Stamp(NamedTuple):
    pixels: Array
    left: int
    bottom: int


@lru_cache(maxsize=1)
def _bench() -> tuple[Figure, RendererAgg]:
    return Figure(dpi=style.DPI), RendererAgg(1, 1, style.DPI)


@lru_cache(maxsize=1024)
def _set(words: str, look: _Look) -> _Stamp:
    figure, ruler = _bench()
    text = Text(
        0, 0, words, family=families(words), parse_math=False, figure=figure, **look._asdict()
    )
    box = text.get_window_extent(ruler)
    left, bottom = int(box.x0) - 3, int(box.y0) - 3
    renderer = RendererAgg(int(box.width) + 7, int(box.height) + 7, style.DPI)
    text.set_position((-left, -bottom))
    text.draw(renderer)
    return _Stamp(np.asarray(renderer.buffer_rgba())[::-1].copy(), left, bottom)


@lru_cache(maxsize=1024)
def _advance(words: str, size: float) -> float:
    """In pixels. The bars make spaces at either end count."""
    font, ruler = FontProperties(family=families(words), size=size), _bench()[1]
    width, bars = (
        ruler.get_text_width_height_descent(each, font, False)[0] for each in (f"|{words}|", "||")
    )
    return float(width - bars)


def _keys(chart: Chart) -> object:
    """All that its legend shows."""
    return chart.legend, [(type(x), getattr(x, "tint", 0)) for x in chart.layers if x.label]


class LiveSheet:
    """Draws what `sheet` draws in one column, as an image."""

    @style.own()
    def __init__(self, count: int) -> None:
        self._figure = blank(count, columns=1)
        self._size = round(self._figure.bbox.width), round(self._figure.bbox.height)
        self._renderer = RendererAgg(*self._size, style.DPI)
        self._pen = self._renderer.new_gc()
        self._pixels = np.asarray(self._renderer.buffer_rgba())
        self._legends: dict[Axes, tuple[object, Array]] = {}
        self._frames: dict[Axes, tuple[object, Array]] = {}

    @style.own()
    def image(self, charts: Sequence[Chart]) -> bytes:
        """The picture of these charts, as a JPEG."""
        panels = np.split(self._pixels, len(charts))
        for chart, ax, panel in zip(charts, self._figure.axes, panels, strict=True):
            look = chart.scales, chart.heading, _keys(chart)
            if ax in self._frames and self._frames[ax][0] == look:
                panel[:] = self._frames[ax][1]
            else:
                panel.fill(255)
                self._frame(chart, ax)
                self._frames[ax] = look, panel.copy()
            for artist in chart.artists(ax):
                self._draw(artist)
        file = io.BytesIO()
        image = Image.frombuffer("RGBX", self._size, self._pixels)
        image.save(file, "jpeg", quality=90)  # a PNG takes over five times as long
        return file.getvalue()

    def _draw(self, artist: Artist) -> None:
        if isinstance(artist, Text):
            look = _Look(
                float(artist.get_fontsize()),
                to_rgba(artist.get_color()),
                artist.get_horizontalalignment(),
                artist.get_verticalalignment(),
                artist.get_rotation(),
                artist.get_fontweight(),
            )
            x, y = artist.get_transform().transform(artist.get_position())
            self._spell(artist.get_text(), x, y, look)
        else:
            artist.set_figure(self._figure)
            artist.draw(self._renderer)

    def _spell(self, words: str, x: float, y: float, look: _Look) -> None:
        """Figures change with every move, so they are stamped a digit at a time."""
        if "\n" in words or look.rotation or look.weight != "normal":
            self._write(words, x, y, look)
            return
        pieces = re.findall(r"[0-9]|[^0-9]+", words)
        widths = [_advance(piece, look.size) for piece in pieces]
        x -= sum(widths) * ("left", "center", "right").index(look.ha) / 2
        for piece, width in zip(pieces, widths, strict=True):
            self._write(piece, x, y, look._replace(ha="left"))
            x += width

    def _write(self, words: str, x: float, y: float, look: _Look) -> None:
        if words:
            stamp = _set(words, look)
            self._renderer.draw_image(
                self._pen, round(x) + stamp.left, round(y) + stamp.bottom, stamp.pixels
            )

    def _rule(self, left: float, right: float, bottom: float, top: float, colour: str) -> None:
        rows = slice(round(self._size[1] - top), round(self._size[1] - bottom) + 1)
        self._pixels[rows, round(left) : round(right) + 1] = np.multiply(to_rgba(colour), 255)

    def _frame(self, chart: Chart, ax: Axes) -> None:
        chart.set_scales(ax)
        self._legend(chart, ax)
        (x, y), (left, bottom, right, top) = chart.scales, ax.bbox.extents
        gap, tick = style.TICK_GAP * _POINT, style.TICK * _POINT
        across = ax.transData.transform([(each, y.low) for each in (x.low, *x.ticks)])[1:, 0]
        up = ax.transData.transform([(x.low, each) for each in (y.low, *y.ticks)])[1:, 1]
        faint, dark = (partial(_Look, style.TEXT_SIZE, ink) for ink in (style.FAINT_INK, style.INK))
        for height, words in zip(up, y.texts, strict=True):
            self._rule(left, right, height, height, style.GRID)
            self._write(words, left - gap, height, faint("right", "center_baseline"))
        for place, words in zip(across, x.texts, strict=True):
            self._rule(place, place, bottom - tick, bottom, style.FAINT_INK)
            self._write(words, place, bottom - gap, faint("center", "top"))
        self._rule(left, right, bottom, bottom, style.FAINT_INK)
        below, beside = (each * _POINT for each in style.LABEL_GAPS)
        self._write(x.label, (left + right) / 2, bottom - below, dark("center", "top"))
        self._write(y.label, left - beside, (bottom + top) / 2, dark("right", "center", 90))
        title, lift = chart.heading
        self._write(title, left, top + lift * _POINT, _Look(style.TITLE_SIZE, style.INK))

    def _legend(self, chart: Chart, ax: Axes) -> None:
        """A legend is slow to draw and outlasts the scales, so its strip is kept too."""
        if not chart.legend:
            return
        left, top = round(ax.bbox.x0), round(self._size[1] - ax.bbox.y1)
        strip = self._pixels[top - 40 : top, left : round(ax.bbox.x1) + 20]
        key = _keys(chart)
        if ax not in self._legends or self._legends[ax][0] != key:
            chart.add_legend(ax).draw(self._renderer)
            self._legends[ax] = key, strip.copy()
        strip[:] = self._legends[ax][1]
