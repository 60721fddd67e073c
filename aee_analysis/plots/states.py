"""A picture of the chain itself: its states, and the moves between them."""

import re

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patches import Circle, FancyArrowPatch
from matplotlib.path import Path

from ..markov import TooLargeError
from ..poison.course import Course
from . import style
from .sheet import Sheet

MOST_STATES = 8

_APART, _RADIUS = 1.7, 0.38  # in inches, as are all the lengths here
_LOOP = 0.85
_BOW = 0.3
"""How far an arrow bows out, for each state that it moves along."""


@style.own()
def state_graph(course: Course, up_to: int | None = None) -> Sheet:
    """The states of a small chain in a row, with an arrow and its chance for each move.

    Moves to the right pass above the row, and moves to the left below it. An infinite chain is
    shown ``up_to`` a need.
    """
    chain = course.chain if up_to is None else course.chain.up_to(up_to)
    if len(chain.states) > MOST_STATES:
        raise TooLargeError("states in a picture", MOST_STATES, "Lower N or T.")
    names = sorted(chain.states, key=_place)
    order = [chain.states.index(name) for name in names]
    chances = chain.to_sympy().extract(order, order)
    moves = [(a, b) for a, b in sorted(chances.todok()) if names[a] in chain.transient]
    top = 0.3 + max(_height(a, b) for a, b in moves)
    bottom = min(-_RADIUS, *(_height(a, b) for a, b in moves)) - 0.3
    left, right = -0.6, _APART * (len(names) - 1) + 0.6
    figure = Sheet((right - left, top - bottom), style.DPI, facecolor="white")
    FigureCanvasAgg(figure)
    ax = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, top))
    ax.set_axis_off()
    ax.set_title(f"{len(names)} states", loc="left", visible=False)
    for place, name in enumerate(names):
        _draw_state(ax, place, name, name == chain.states[0], name in chain.absorbing)
    for source, target in moves:
        _draw_move(ax, source, target, str(chances[source, target]))
    return figure


def _place(state: str) -> float:
    """The greatest need goes first, and the outcomes last."""
    if need := re.match(r"need (\d+)", state):
        return -int(need[1])
    return -np.inf if state.startswith(("above", "no cure")) else 0


def _height(source: int, target: int) -> float:
    if source == target:
        return _LOOP
    span = target - source
    return _BOW * span if abs(span) == 1 else float(np.sign(span)) * (0.5 + 0.4 * abs(span))


def _draw_state(ax: Axes, place: int, name: str, starts: bool, absorbs: bool) -> None:
    colour = style.COLOURS[7 if name.startswith("above") else 2 if absorbs else 0]
    centre = _APART * place, 0
    ax.add_patch(Circle(centre, _RADIUS, fc=(colour, 0.15), ec=colour, lw=3 if starts else 1.2))
    words = name.replace(", ", "\n").replace("_", "\n")
    size = style.TEXT_SIZE if words.count("\n") < 2 else 6.5
    ax.text(*centre, words, ha="center", va="center", size=size, color=style.INK)


def _draw_move(ax: Axes, source: int, target: int, chance: str) -> None:
    height, span = _height(source, target), target - source
    angle = np.radians({0: 105, 1: 20}.get(abs(span), 50))
    across, up = _RADIUS * np.cos(angle), _RADIUS * np.sin(angle)
    side = np.sign(span) or 1
    x0, x1, y = _APART * source + side * across, _APART * target - side * across, side * up
    pull, lean = y + (height - y) * 4 / 3, (x1 - x0) / 4 if span else -0.22
    points = [(x0, y), (x0 + lean, pull), (x1 - lean, pull), (x1, y)]
    path = Path(points, [Path.MOVETO, *[Path.CURVE4] * 3])
    ax.add_patch(
        FancyArrowPatch(path=path, arrowstyle="-|>", mutation_scale=12, color=style.FAINT_INK)
    )
    label = ax.text((x0 + x1) / 2, height, chance, ha="center", va="center", color=style.INK)
    label.set(size=style.TEXT_SIZE, bbox={"fc": "white", "ec": "none", "pad": 1.5})
