"""Charts for a party, and for one victim's pools."""

from dataclasses import replace

import numpy as np

from ..markov import TooLargeError
from ..party.aftermath import Aftermath
from ..party.fates import Fates, at_least
from ..words import percent
from .chart import Chart
from .distributions import distribution_chart, outcome_chart
from .layers import Line

_MOST_COUNTS = 12


def fates_charts(fates: Fates) -> list[Chart]:
    """How many die, and each member's chance of death."""
    dead, size = fates.casualties, len(fates.party)
    counts = outcome_chart(
        "How many die?", {str(n): dead.pmf(n) for n in range(size + 1)}, "deaths"
    )
    counts = replace(counts, note=f"someone dies {percent(at_least(dead, 1, size))} of the time")
    if size > _MOST_COUNTS:
        counts = distribution_chart("How many die?", dead, "deaths")
    each = outcome_chart("Who dies?", {str(row): x for row, x in enumerate(fates.deaths)})
    return [counts, replace(each, categories=fates.names)]


def aftermath_charts(after: Aftermath, name: str = "") -> list[Chart]:
    """When each pool runs out, and the time until it is full or, with no rate, what is left."""
    whose = f"{name}: " if name else ""
    curves = [
        Line(np.arange(len(curve) + 1), np.append(0, curve), pool, tint, steps=True)
        for tint, (pool, curve) in enumerate(after.drained_by.items())
        if curve.any()
    ]
    note = "" if curves else "No points run out."
    out = Chart(f"{whose}run out yet?", curves, "rolls", "chance by then", note, percent=True)
    try:
        last = _well_chart(after, whose) if after.rests else _left_chart(after, whose)
    except TooLargeError as error:
        last = Chart(f"{whose}points left", note=str(error))
    return [replace(x, title=x.title[:1].upper() + x.title[1:]) for x in (out, last)]


def _well_chart(after: Aftermath, whose: str) -> Chart:
    rests = np.arange(max(each.quantile(0.99) for each in after.rests.values()) + 2)
    clock = after.rest.clock.suited_to(rests[-1])
    layers = [
        Line(rests * clock.length, total.cdf(rests), pool, after.pools.index(pool), steps=True)
        for pool, total in after.rests.items()
    ]
    xlabel = f"{clock.plural} after it is over, for a survivor"
    return Chart(f"{whose}well again?", layers, xlabel, "chance by then", percent=True)


def _left_chart(after: Aftermath, whose: str) -> Chart:
    layers = []
    for tint, (pool, left) in enumerate(after.left.items()):
        points = np.arange(after.victim.pools[pool] + 1)
        layers.append(Line(points, left.cdf(points), pool, tint, steps=True))
    note = "" if layers else "There are none to count."
    return Chart(
        f"{whose}points left", layers, "points", "chance of so few or fewer", note, percent=True
    )
