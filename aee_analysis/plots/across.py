"""A poison from another game and an engine poison on the same axes, and curves over the victim."""

from dataclasses import replace

import numpy as np

from ..companions import yags
from ..designer.conversion.original import turns
from ..interval import Interval
from ..markov import Distribution
from ..poison.course import Course
from ..poison.curves import Curves, bonus
from ..result import Result, padded
from .chart import Chart
from .distributions import distribution_chart
from .layers import Layer, Line, Mark

_MOST_STEPS = 300


def across_charts(original: Result, poison: Course) -> list[Chart]:
    """Who is alive and who is still poisoned as time passes, and the harm if both have one.

    Time runs from the first roll of each. If their intervals differ, it is counted in rolls.
    """
    is_yags = isinstance(original, yags.Course)
    both = {"Engine": poison, "Yags" if is_yags else "Original": original}
    lengths = {name: turns(each) for name, each in both.items()}
    steps = max(min(_longest(total) + first, _MOST_STEPS) for total, first in lengths.values())
    theirs = original.venom.clock if isinstance(original, yags.Course) else original.clock
    clock = poison.clock.suited_to(steps)
    if (theirs.length, theirs.unit) != (poison.clock.length, poison.clock.unit):
        clock = Interval()
    rolls = np.arange(int(steps) + 1)

    def chart(title: str, curves: list[np.ndarray], ylabel: str = "chance") -> Chart:
        lines = [
            Line(rolls * clock.length, curve, name, tint, steps=True)
            for tint, (name, curve) in enumerate(zip(both, curves, strict=True))
        ]
        xlabel = f"{clock.plural} after the first roll"
        return Chart(title, lines, xlabel, ylabel, percent=ylabel == "chance")

    lasting = [1 - total.cdf(rolls + 1 - first) for total, first in lengths.values()]
    charts = [chart("How long it lasts", lasting)]
    charts[0] = replace(charts[0], ylabel="chance that it goes on")
    if any(each.chances.get("dead") for each in both.values()):
        alive = [_alive(each, len(rolls)) for each in both.values()]
        charts.insert(0, chart("Is the victim alive?", alive))
    for damage in [name for name in original.harm if name in poison.harm][:2]:
        totals = {name: each.harm[damage] for name, each in both.items()}
        so_far = [each.harm_so_far(damage, len(rolls)) for each in both.values()]
        charts.append(distribution_chart(f"Total harm: {damage}", totals, damage))
        charts.append(chart(f"Harm so far: {damage}", so_far, f"{damage}, on average"))
    return charts


def _alive(result: Result, turns: int) -> np.ndarray:
    """In a conversion, failure stands for a top stage that kills."""
    failed = result.ended_on(turns)[:, np.array(result.moves.outcomes) == "failed"].sum(1)
    return np.asarray(result.survival(turns) - padded(failed, turns).cumsum())


def _longest(length: Distribution) -> float:
    return length.sketch.quantile(0.99 * length.finite)


def curve_charts(curves: Curves) -> list[Chart]:
    """The chance of death by save bonus, if there are saves, and by points."""
    victim, pool = curves.victim, curves.pool

    def chart(by: str, curve: dict[int, float], own: int, held: str) -> Chart:
        layers: list[Layer] = [Line([*curve], [*curve.values()], dots=True), Mark(own, dashed=True)]
        note = f"{held}the dashed line is this victim"
        return Chart(f"Death by {by}", layers, by, "chance of death", note, percent=True)

    size, at = victim.pools[pool], f"at a save of {bonus(victim.save)}; " * bool(curves.by_save)
    wanted = [
        ("save bonus", curves.by_save, victim.save, f"with {size:,} {pool}; "),
        (pool, curves.by_points, size, at),
    ]
    return [chart(*each) for each in wanted if each[1]]
