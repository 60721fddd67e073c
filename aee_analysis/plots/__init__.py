"""Pictures. A `Chart` says what to show: `sheet` makes it a figure, and ``draw`` uses yours."""

from .chart import Chart
from .course import (
    Results,
    at_least_chart,
    endings_chart,
    harm_chart,
    harm_so_far_chart,
    k_by_roll_chart,
    k_chart,
    length_chart,
    overview,
    survival_chart,
)
from .distributions import distribution_chart, outcome_chart
from .layers import Bars, Heat, Histogram, Line, Mark
from .sheet import Sheet, blank, sheet

__all__ = [
    "Bars",
    "Chart",
    "Heat",
    "Histogram",
    "Line",
    "Mark",
    "Sheet",
    "at_least_chart",
    "blank",
    "distribution_chart",
    "endings_chart",
    "harm_chart",
    "harm_so_far_chart",
    "k_by_roll_chart",
    "k_chart",
    "length_chart",
    "outcome_chart",
    "overview",
    "plot",
    "sheet",
    "survival_chart",
]


def plot(courses: Results, damage: str | None = None) -> Sheet:
    """The explorer's charts for a course or any other result, or for several by name."""
    return sheet(*overview(courses, damage))
