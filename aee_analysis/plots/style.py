"""The look of every plot."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib import rcParams, rcParamsDefault
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.typing import LineStyleType

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c8c8c")
"""Okabe and Ito's palette, which colour-blind readers can tell apart."""

DASHES: tuple[LineStyleType, ...] = (
    "solid",
    (0, (4, 1.5)),
    (0, (1, 1)),
    (0, (5, 1.5, 1, 1.5)),
    (0, (8, 2)),
    (0, (3, 1, 1, 1, 1, 1)),
    (0, (1, 2.5)),
    (0, (2.5, 2.5)),
)
"""Lines differ in these too, for print in black and white."""

INK = "#222222"
FAINT_INK = "#555555"
GRID = "#e4e4e4"
SHADES = LinearSegmentedColormap.from_list("shades", ["#ffffff", "#8cc0e0", "#1a80ba"])

TITLE_SIZE = 11.5
TEXT_SIZE = 9.5
SMALL_SIZE = 8.5

PANEL = (4.5, 2.9)
"""The width and height of one chart, in inches."""
MARGINS = (0.72, 0.52, 0.24, 0.56)
"""Round its axes: left, bottom, right and top."""
TICK, TICK_GAP = 3, 6
"""A tick's length, and the gap from the axes to its text, in points."""
LABEL_GAPS = (20, 37)
"""From the axes to the x and the y label, in points."""
DPI = 100

_SETTINGS: dict[Any, Any] = {
    key: rcParamsDefault[key] for key in rcParamsDefault if key != "backend"
}
_SETTINGS["svg.hashsalt"] = "aee"


@contextmanager
def own() -> Iterator[None]:
    """Set a user's matplotlibrc aside. Settings are read both as a figure is built and drawn."""
    # A style's context would check and copy some 300 settings, at every move of a slider.
    theirs = {key: rcParams[key] for key, ours in _SETTINGS.items() if rcParams[key] != ours}
    rcParams.update({key: _SETTINGS[key] for key in theirs})
    try:
        yield
    finally:
        rcParams.update(theirs)
