"""A page with sliders that needs no Python. It looks up courses that are all worked out here."""

import base64
import gzip
import json
import math
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from .. import saving
from ..inputs import InputError
from ..inputs.spans import Span, unbroken
from ..markov import Distribution, TooLargeError
from ..poison.course import Course
from ..poison.poison import BANGS, INPUTS, MOST_N, MOST_T, OPTIONS, Poison
from ..poison.source import ADDRESS, CREDIT, EXAMPLE
from ..poison.summary import LABELS, victim_line
from ..poison.systems import AnyPoison, engine_only
from ..poison.telling import told
from ..progress import Progress, in_turn
from ..tables.grid import ARTICLE, Grid, combinations
from ..words import ALL_BUT_NEVER, percent
from .content import levels
from .files import format_of, save_all
from .instructions import special_rules
from .setting import template
from .stat_odds import brief_odds

MOST_PAIRS = 400
MOST_DICE = 20
"""On the page of every combination. One poison's page has no such limit."""
NEAR = 2
"""How far from a poison's own N and T its sliders go."""
DIGITS = 6
BARS = 40

_FOLDER = Path(__file__).parents[1] / "data" / "templates" / "calculator"


def save_calculator(
    path: saving.FilePath,
    poison: AnyPoison | None = None,
    *,
    replace: saving.Replace = "anything",
    **settings: Any,
) -> Path:
    """Write the calculator as one HTML file. It takes the settings of `calculator`."""
    format_of(path, ["html"], "a calculator")
    return save_all({path: lambda: calculator(poison, **settings)}, replace)[0]


def calculator(
    poison: AnyPoison | None = None,
    *,
    n: Span | None = None,
    t: Span | None = None,
    progress: Progress = False,
    **inputs: Any,
) -> bytes:
    """The page of one poison, or else of every combination of options.

    ``n`` and ``t`` are the sliders' ranges. ``inputs`` are those of a poison, and hold for the
    whole page.
    """
    if poison is None:
        grid, choices = _every(n, t, inputs), combinations()
    else:
        grid, choices = _near(poison, n, t, inputs), [{}]
    if len(grid) > MOST_PAIRS:
        advice = f"You asked for {len(grid):,}: take fewer values of N or T."
        raise TooLargeError("pairs of N and T in one calculator", MOST_PAIRS, advice)
    courses = {}
    grids = [(each, Grid(grid.ns, grid.ts, grid.poison.but(**each))) for each in choices]
    jobs = list(product(grids, grid.ns, grid.ts))  # T last: each N's moves serve every T
    for (options, rules), dice, target in in_turn(jobs, len(jobs), "course", progress):
        if course := rules.course(target, dice):
            courses[_key(dice, target, options)] = _figures(course)
    return _page(grid, courses, is_own=poison is not None)


def _every(n: Span | None, t: Span | None, inputs: Mapping[str, Any]) -> Grid:
    for name in sorted(inputs.keys() & INPUTS.keys()):
        if INPUTS[name].group not in ("die", "triggers", "readings", "words"):
            raise InputError(name, " is only for one poison's page. Give a poison file too.")
    poison = Poison.of(**EXAMPLE, **inputs)
    ns = unbroken("n", ARTICLE if n is None else n, MOST_DICE)
    return Grid(ns, unbroken("t", ARTICLE if t is None else t, MOST_T), poison)


def _near(poison: AnyPoison, n: Span | None, t: Span | None, inputs: Mapping[str, Any]) -> Grid:
    poison = engine_only(poison, "A calculator").but(**inputs)

    def span(name: str, given: Span | None, own: int, least: int, most: int) -> range:
        near = max(own - NEAR, least), min(own + NEAR, most)
        return unbroken(name, near if given is None else given, most)

    fewest = (poison.fixed or 1) + 1 if poison.bang else 1
    return Grid(span("n", n, poison.n, fewest, MOST_N), span("t", t, poison.t, 1, MOST_T), poison)


def _key(n: int, t: int, options: Mapping[str, Any]) -> str:
    """The settings as the page's address has them: ``n=5&t=4&balm=on&bang=fading``."""
    chosen = {name: "on" if each is True else each for name, each in options.items()}
    return "&".join(f"{name}={each}" for name, each in {"n": n, "t": t, **chosen}.items())


def _figures(course: Course) -> dict[str, Any]:
    """All that the page shows of one course, or why it cannot."""
    try:
        chances = course.chances
        possible = sorted(filter(chances.get, chances), key=lambda name: -chances[name])
        most = 1 if len(possible) == 1 else 1 - ALL_BUT_NEVER  # beside another, none is certain
        return {
            "title": course.title,
            "lines": brief_odds(course),  # the spread of each harm would take most of the time
            "note": course.accuracy.in_words,
            "rolls": _rounded(course.rolls.mean),
            "k": list(map(_rounded, course.k_means)),
            "harm": [[name, _rounded(total.mean)] for name, total in course.harm.items()],
            "ends": {x: [_rounded(chances[x]), percent(min(chances[x], most))] for x in possible},
            **_bars(course.time.sketch),
        }
    except TooLargeError as error:
        return {"title": course.title, "refused": str(error)}


def _bars(rolls: Distribution) -> dict[str, Any]:
    """The chance of ending in each run of ``width`` turns from ``first``, and of ending later."""
    if rolls.finite < 0.001:  # too few digits would be left to draw
        return {"bars": []}
    half, most = (rolls.quantile(share * rolls.finite) for share in (0.5, 0.9))
    last = max(min(1.6 * most, 6 * half), 10)  # a heavy tail would leave one bar and a flat line
    first, width = 0 if rolls.cdf(0) else 1, math.ceil(last / BARS)
    ended = rolls.cdf(first - 1 + width * np.arange(math.ceil(last / width) + 1))
    bars, later = np.diff(ended).clip(0).round(DIGITS), round(rolls.finite - ended[-1], DIGITS)
    kept = bars if later else bars[: max(bars.nonzero()[0][-1] + 1, 2)]
    return {"first": first, "width": width, "bars": kept.tolist(), "later": abs(later)}


def _rounded(value: float) -> float | None:
    """JSON has no infinity, so None stands for it."""
    return None if value == math.inf else float(f"{value:.{DIGITS}g}")


def _rules(poison: Poison, most_dice: int) -> list[tuple[str, str]]:
    """What holds wherever the sliders are."""
    rows = levels(poison.but(n=max(poison.n, most_dice)))
    lines = [
        ("Harm by K", " ".join(f"K={ks}: {words}." for _, (ks, words) in rows)),
        ("Against", victim_line(poison)),
        ("Special", " ".join(special_rules(poison))),
        *(("Event", told(event, poison.faces)) for event in poison.events),
        *poison.particulars(),
    ]
    return [line for line in lines if line[1]]


def _page(grid: Grid, courses: Mapping[str, Any], is_own: bool) -> bytes:
    def read(name: str) -> str:
        return (_FOLDER / name).read_text("utf-8")

    poison, labels = grid.poison, {**LABELS, **grid.poison.endings}
    outcomes = {name for each in courses.values() for name in each.get("ends", ())}
    data = {
        "courses": courses,
        "endings": {x: labels.get(x, poison.ending(x)) for x in sorted(outcomes)},
    }
    packed = gzip.compress(
        json.dumps(data, separators=(",", ":"), allow_nan=False).encode(), mtime=0
    )
    page = template("calculator/page.html").render(
        poison=poison,
        is_own=is_own,
        spans={"n": grid.ns, "t": grid.ts},
        rules=_rules(poison, grid.ns[-1]),
        step="turn" if any(event.dose for event in poison.events) else "roll",
        inputs=INPUTS,
        options=OPTIONS,
        bangs=BANGS,
        credit=CREDIT.partition(ADDRESS),
        figures=base64.b64encode(packed).decode(),
        read=read,
    )
    return page.encode()
