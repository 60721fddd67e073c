"""The main figures of a course, for the command line. One that is refused leaves the others."""

import dataclasses
import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from ..markov import About, Distribution, TooLargeError
from ..markov.accuracy import TOLERANCE
from ..saves.course import SavesCourse
from ..tabular import Tabular
from ..words import amount
from .course import Course

Figure = TypeVar("Figure")

_MORE = "  “Give or take” is the standard deviation. --json gives every digit, and the accuracy."


def _found(figure: Callable[[], Figure]) -> Figure | None:
    try:
        return figure()
    except TooLargeError:
        return None


def _spread(total: Distribution) -> dict[str, float | None]:
    return {
        "mean": _found(lambda: total.mean),
        "std": _found(lambda: total.std),
        "median": _found(lambda: total.median),
        "q90": _found(lambda: total.quantile(0.9)),
    }


def _text(figure: float | None) -> str:
    if figure is None or figure == math.inf:
        return "too slow" if figure is None else "infinite"
    return f"{figure:,.2f}".removesuffix(".00") if 0.01 <= abs(figure) < 1e12 else amount(figure)


def _chance(chance: float, least: float) -> str:
    if chance < least:
        return f"under 1 in {amount(1 / least)}"
    if chance < 1e-4:
        return f"1 in {amount(float(f'{1 / chance:.3g}'))}"
    return "over 99.99%" if 0.9999 < chance < 1 else f"{_text(100 * chance)}%"


def _quantile(total: Distribution, q: float, refined: bool) -> str:
    """One that the summary could not reach is given as a bound, as the figure would be slow."""
    rough = _found(lambda: total.sketch.quantile(q))
    if rough is None:
        return f"over {total.sketch.reach}" if total.sketch.reach >= 0 else _text(None)
    if not isinstance(rough, About):
        return _text(rough)
    exact = _found(lambda: total.quantile(q)) if refined else None
    return amount(rough) if exact is None else _text(exact)


def _row(total: Distribution, refined: bool) -> list[str]:
    moments = _found(lambda: total.mean), _found(lambda: total.sketch.std)
    return [*map(_text, moments), *(_quantile(total, q, refined) for q in (0.5, 0.9))]


def report(course: Course | SavesCourse) -> str:
    """The summary, and then tables of the figures behind it."""
    summary, totals = str(course), [("rolls (E)", course.rolls), *course.harm.items()]
    if isinstance(course, SavesCourse):
        totals[:1] = ("saves", course.rolls), ("intervals", course.time)
    # Where a little was left out, it may be most of a very small chance.
    least = 1e-300 if _found(lambda: course.accuracy.outright) else TOLERANCE
    chances = [
        [course.poison.ending(name), _chance(each, least)]
        for name, each in course.chances.items()
        if each
    ]
    tables = [
        _table(
            ["total", "average", "give or take", "half within", "9 in 10 within"],
            # With a victim, the last digits of a far quantile would take seconds.
            [[name, *_row(total, not course.gauges)] for name, total in totals],
        ),
        _table(["outcome", "chance"], chances),
    ]
    if isinstance(course, Course):
        counts = _found(lambda: course.k_means.tolist()) or [None] * (course.poison.n + 1)
        rows = [[str(k), _text(each)] for k, each in enumerate(counts)]
        tables.append(_table(["K", "rolls, on average"], rows))
    return "\n\n".join([summary, *tables, _MORE])


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return textwrap.indent(Tabular(headings, rows).grid(), "  ")


def figures(course: Course | SavesCourse) -> dict[str, Any]:
    """The same as plain data. JSON has no infinity, so that is the text ``"inf"``."""
    own: dict[str, Any] = {"time": _spread(course.time)} if isinstance(course, SavesCourse) else {}
    if isinstance(course, Course):
        own["k_counts"] = _found(lambda: course.k_means.tolist())
    found = {
        "inputs": course.poison.inputs(),
        "given": course.condition,
        "outcomes": course.chances,
        "rolls": _spread(course.rolls),
        **own,
        "harm": {name: _spread(total) for name, total in course.harm.items()},
        "drained": _found(lambda: course.drained),
        "accuracy": _found(lambda: course.accuracy),
    }
    return {key: _plain(value) for key, value in found.items()}


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        value = {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return "inf" if value == math.inf else value
