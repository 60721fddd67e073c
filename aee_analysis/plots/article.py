"""The article's table as heat maps: each cell as printed, shaded where it is out."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patches import Patch, Rectangle

from ..article import Comparison, errata
from ..article.judging import Cell
from ..article.values import readings
from ..tables.grid import ARTICLE
from . import style
from .sheet import Sheet

_COLUMNS = {"N": 0.8, "E": 1.15, "K=1": 1.9, "K=2": 1.9, "K=3": 1.5} | {
    f"K={k}": 0.62 for k in range(4, 9)
}
"""The width of each. The high Ks hold nothing but 0."""
_LEFT = dict(zip(_COLUMNS, accumulate(_COLUMNS.values(), initial=0.0), strict=False))
_WIDTH = sum(_COLUMNS.values())
_SIZE = 8

_RIGHT = {"facecolor": "#f3f3f3", "edgecolor": "white", "linewidth": 1}
_LOOKS: Mapping[str, Mapping[str, Any]] = {
    "right": _RIGHT,
    "too high": _RIGHT | {"facecolor": "#fbc98a"},
    # The frame tells the two apart in black and white.
    "too low": {"facecolor": "#b5dcf4", "edgecolor": style.INK, "linewidth": 1, "zorder": 1.5},
}


def _verdict(cell: Cell) -> str:
    printed, expected = (readings(text)["."].number for text in (cell.printed, cell.expected))
    return "right" if cell.right else "too high" if printed > expected else "too low"


def _write(ax: Axes, x: float, y: float, text: str, **more: object) -> None:
    ax.text(x, y, text, ha="center", va="center", size=_SIZE, color=style.INK).set(**more)


def _panel(figure: Sheet, index: int, title: str, width: float) -> Axes:
    row, column = divmod(index, 3)
    ax = figure.add_axes((0.012 + column * 0.331, 0.602 - row * 0.295, 0.314, 0.252))
    ax.set(xlim=(-0.05, width + 0.05), ylim=(8.55, -0.5))
    ax.set_axis_off()
    ax.set_title(title, loc="left", size=style.TEXT_SIZE, weight="bold", color=style.INK, pad=2)
    return ax


def _block(ax: Axes, cells: Sequence[Cell]) -> None:
    for name, left in _LEFT.items():
        label = name if _COLUMNS[name] > 1 else name.removeprefix("K=")
        _write(ax, left + _COLUMNS[name] / 2, 0, label, color=style.FAINT_INK)
    for n in ARTICLE:
        _write(ax, _COLUMNS["N"] / 2, n, str(n), color=style.FAINT_INK)
    for cell in cells:
        left, width = _LEFT[cell.column], _COLUMNS[cell.column]
        ax.add_artist(Rectangle((left, cell.n - 0.5), width, 1)).set(**_LOOKS[_verdict(cell)])
        weight = "normal" if cell.right else "bold"
        _write(ax, left + width / 2, cell.n, cell.printed, weight=weight)


def _heat_map(title: str, comparison: Comparison) -> Sheet:
    figure = Sheet((9, 7), style.DPI, facecolor="white")
    FigureCanvasAgg(figure)
    figure.suptitle(title, x=0.012, y=0.985, ha="left", size=style.TITLE_SIZE + 1, color=style.INK)
    for index, (t, cells) in enumerate(groupby(comparison.cells, lambda cell: cell.t)):
        _block(_panel(figure, index, f"T = {t}", _WIDTH), list(cells))
    keys = {name: Patch(**look) for name, look in _LOOKS.items()}
    figure.legend(
        list(keys.values()), list(keys), loc="upper left", bbox_to_anchor=(0.003, 0.955), ncols=3,
        frameon=False, fontsize=style.SMALL_SIZE, labelcolor=style.INK, columnspacing=1.2,
    )  # fmt: skip
    return figure


@style.own()
def slips_map() -> Sheet:
    """The printed table against its own recipe."""
    return _heat_map("The printed table against its own recipe", errata().recipe)


@style.own()
def bias_map() -> Sheet:
    """The printed table against the true means, and how far the recipe overstates each row."""
    bias = errata().bias
    figure = _heat_map("The printed table against the true means", errata().truth)
    ax = _panel(figure, 8, "The recipe overstates by (%)", 9)
    most = max(bias.values())
    for each in ARTICLE:
        _write(ax, each + 0.5, 0, f"T={each}", color=style.FAINT_INK)
        _write(ax, 0.4, each, f"N={each}", color=style.FAINT_INK)
    for (t, n), share in bias.items():
        look = _RIGHT | {"facecolor": style.SHADES(0.08 + 0.8 * float(share / most))}
        ax.add_artist(Rectangle((t, n - 0.5), 1, 1)).set(**look)
        _write(ax, t + 0.5, n, "<1" if 0 < share < 0.005 else f"{float(100 * share):.0f}")
    return figure
