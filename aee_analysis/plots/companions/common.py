"""Charts that more than one system uses."""

from collections.abc import Mapping
from functools import singledispatch

import numpy as np

from ...inputs import shown
from ...markov import Distribution
from ...result import Result, Wait, counting, in_words, signed, takes_ages
from ..chart import Chart
from ..distributions import distribution_chart, outcome_chart
from ..layers import Histogram, Line, Mark, Numbers

_MOST_BARS = 60
_FEWEST_BARS = 5


@singledispatch
def charts(result: object) -> list[Chart]:
    """The charts that go with a result."""
    raise ValueError(f"plot takes the result of a companion system, not {shown(result)}.")


@charts.register
def _signed(total: Distribution) -> list[Chart]:
    return [signed_chart("The total", total, "total")]


@charts.register
def _wait(wait: Wait) -> list[Chart]:
    return [when_chart(wait)]


def curves(
    title: str,
    x: Numbers,
    named: Mapping[str, Numbers],
    xlabel: str,
    ylabel: str = "chance",
    steps: bool = False,
) -> Chart:
    """A line for each name, over the same x. One called ``""`` has no legend."""
    dots = len(x) <= 24 and not steps
    layers = [Line(x, y, name, tint, dots, steps) for tint, (name, y) in enumerate(named.items())]
    return Chart(title, layers, xlabel, ylabel, percent=ylabel.startswith("chance"))


def signed_chart(title: str, total: Distribution, xlabel: str) -> Chart:
    """A histogram of a total that may be below 0, with a line at its mean."""
    low, high = total.quantile(0.001), total.quantile(0.999)
    width = total.unit * ((high - low) // (total.unit * _MOST_BARS) + 1)
    count = int((high - low) // width) + 1
    spare = max(_FEWEST_BARS - count + 1, 0) // 2
    lowest = low + width * np.arange(-spare, count + spare + 1)
    heights = np.diff(total.cdf(lowest - total.unit)).clip(0)
    layers = Histogram(lowest - total.unit / 2, heights), Mark(total.mean)
    ylabel = "chance" if width == total.unit else "chance in each bar"
    note = f"{signed(total.mean).removeprefix('+')} on average (the line)"
    return Chart(title, layers, xlabel, ylabel, note, percent=True)


def ends_chart(result: Result, title: str = "How it ends", **labels: str) -> Chart:
    """A bar for each outcome, ``never`` only if it can happen."""
    chances = result.chances
    bars = {labels.get(n, n): each for n, each in chances.items() if each or n != "never"}
    return outcome_chart(title, bars)


def when_chart(wait: Wait) -> Chart:
    """The step on which an event comes."""
    title = f"{wait.title}: when, if it happens"
    if not wait.chance:
        return Chart(title, note="It cannot happen.")
    return distribution_chart(title, wait.when, wait.step_name)


def days_chart(title: str, days: Distribution, endless: str = "never ends") -> Chart:
    """A histogram of a wait that may be beyond any game."""
    if takes_ages(days):
        return Chart(title, note=in_words(days, counting("days")))
    return distribution_chart(title, days, "days", endless=endless)


def so_far_chart(title: str, steps: Distribution, xlabel: str) -> Chart:
    """The chance that it is over after so many steps."""
    if not steps.finite:
        return Chart(title, note="Nothing to plot: it never ends.")
    last = max(steps.quantile(0.99 * steps.finite), _FEWEST_BARS)
    x = np.unique(np.linspace(0, float(last), 200).round())
    return curves(title, x, {"": steps.cdf(x)}, xlabel, steps=last < 200)
