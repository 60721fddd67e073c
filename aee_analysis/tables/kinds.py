"""What a table can show: the values that each kind takes from a row, and their cells."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import Any

from ..markov.exact.results import fraction
from ..poison.pools import OUTCOMES, moves_of
from ..poison.roll import Rules
from .cells import Cell, Figure, Number
from .rows import Row, Wanted, alone

STYLES = ("decimals", "codes", "fractions")

TOO_RARE = 1e-300
"""Stands for a count that a solution within a bound left out, so that it does not read as 0."""

Values = dict[str, Number]
"""A row's figures, by heading."""


def _by_k(row: Row, values: list[Number]) -> Values:
    if not row.outright and 0 in values:
        rules = Rules.of(row.poison)._replace(n=row.n, held=row.poison.held_of(row.n))
        ks = moves_of(rules).marks["k"]
        values = [each or TOO_RARE * (k in ks) for k, each in enumerate(values)]
    return dict(zip(_k_headings(row.n), values, strict=True))


@cache
def _k_headings(n: int) -> list[str]:
    return [f"K={k}" for k in range(n + 1)]


def _rolls(row: Row) -> Values:
    return {"E": row.figures[0]}


def _means(row: Row) -> Values:
    return _rolls(row) | _by_k(row, list(row.figures[1 : row.n + 2]))


def _length(row: Row) -> Values:
    rolls = row.course.rolls
    quantiles = {"median": rolls.median, "90%": rolls.quantile(0.9)}
    return _rolls(row) | {name: x if x == math.inf else int(x) for name, x in quantiles.items()}


def _at_least_one(row: Row) -> Values:
    return _by_k(row, [row.course.k_count(k).at_least_one for k in range(row.n + 1)])


def _outcomes(row: Row) -> Values:
    return dict(zip(OUTCOMES, row.figures, strict=True))


def _harm(row: Row) -> Values:
    """By Wald's identity, the sum over K of its mean count times its mean harm."""
    levels, counts, values = row.poison.taken, row.figures[1 : row.n + 2], _rolls(row)
    for name in levels:
        means = (levels.amount(name, k).mean for k in range(row.n + 1))
        total = sum(count * mean for count, mean in zip(counts, means, strict=True) if mean)
        if any(event.toughness for event in row.poison.events):  # a K has no one mean harm
            results: Any = row.course if isinstance(row.figures[0], float) else row.course.exact
            total = results.harm[name].mean
        exact = isinstance(total, Fraction)
        values[f"mean {name}"] = fraction(*total.as_integer_ratio()) if exact else float(total)
    return values


@dataclass(frozen=True)
class Kind:
    """One thing that a table can show."""

    title: str
    key: str
    wanted: Wanted
    values: Callable[[Row], Values]
    styles: tuple[str, ...] = ("decimals",)
    of_chances: bool = False

    def cells(self, row: Row, style: str, places: int) -> dict[str, Cell]:
        """The row as it is printed. Its fractions are worked out only if a digit is in doubt."""
        known: Values = {}

        def exact(name: str) -> Number:
            if not known:
                known.update(self.values(alone(row.course, self.wanted, exact=True)))
            return known[name]

        cells = {}
        for name, value in self.values(row).items():
            if not value and (self.of_chances or name.startswith("K=")):  # it cannot happen
                cells[name] = Cell("", "" if style == "codes" else value)
            elif not isinstance(value, float):
                cells[name] = Cell(str(value), value)
            else:
                figure = Figure(
                    value, partial(exact, name), self.of_chances, bool(row.poison.victim)
                )
                if style == "codes":
                    cells[name] = figure.rounded_up() if name == "E" else figure.coded()
                else:
                    cells[name] = figure.decimal(places)
        return cells


_E = "E is the mean number of rolls."
KINDS = {
    "means": Kind(
        "Mean rolls and K counts",
        f"{_E} K=2 is the mean number of those rolls that show exactly two ones, and so on.",
        "counts",
        _means,
        STYLES,
    ),
    "length": Kind(
        "How long it lasts",
        f"{_E} At least half of all courses end within the median number of rolls, and at least "
        "nine in ten within the number under 90%.",
        "rolls",
        _length,
    ),
    "at-least-one": Kind(
        "Chance of meeting each K",
        "K=2 is the chance, from 0 to 1, that at least one roll of the course shows exactly two "
        "ones, and so on.",
        "rolls",
        _at_least_one,
        of_chances=True,
    ),
    "outcomes": Kind(
        "How it ends",
        "Each figure is the chance, from 0 to 1, that the course ends in that way.",
        "chances",
        _outcomes,
        ("decimals", "fractions"),
        of_chances=True,
    ),
    "harm": Kind(
        "Mean harm",
        f"{_E} Harm is the total over the whole course, before any healing.",
        "counts",
        _harm,
        ("decimals", "fractions"),
    ),
    "look-up": Kind(
        "From a wanted E to N and T",
        "E is the mean number of rolls, rounded up. Find the E that you want, and read off the T "
        "that gives it with each N.",
        "rolls",
        _rolls,
    ),
}
