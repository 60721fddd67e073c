"""Charts that suit any system: a distribution, and the chances of outcomes."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ..markov import Distribution, Sketch, TooLargeError
from ..markov.arrays import Floats
from ..words import ALL_BUT_NEVER, amount, percent
from .chart import Chart
from .layers import Bars, Histogram, Layer, Mark

_MOST_BARS = 60


def distribution_chart(
    title: str,
    totals: Distribution | Mapping[str, Distribution],
    xlabel: str,
    *,
    scale: float = 1,
    endless: str = "never ends",
    among: Sequence[str] = (),
) -> Chart:
    """A histogram with its median and 90% marks. Further totals, by name, are laid over it.

    ``scale`` is the x for a total of 1. A long tail gets bars that double in width.
    ``among`` lists every name in the order of their colours, if some have no total here.
    """
    named = {"": totals} if isinstance(totals, Distribution) else totals
    sketches = {name: total.sketch for name, total in named.items()}
    try:
        return _histogram(title, sketches, xlabel, scale, endless, among or list(named))
    except TooLargeError as error:
        return Chart(title, note=str(error))


def _histogram(
    title: str,
    named: Mapping[str, Sketch],
    xlabel: str,
    scale: float,
    endless: str,
    among: Sequence[str],
) -> Chart:
    main = next(iter(named.values()))
    ending = [total for total in named.values() if total.finite > ALL_BUT_NEVER]
    if not ending:
        hedge = ", bar one time in a billion" if main.finite else ""
        return Chart(title, note=f"Nothing to plot: it {endless}{hedge}.")
    cuts, edges, log = _bins(ending)
    below = {total: _below(total, cuts, total is main) for total in named.values()}
    layers: list[Layer] = []
    seldom = all(total.finite < 0.01 for total in ending)
    for name, total in named.items():
        heights = np.diff(below[total], prepend=0).clip(0) / (total.finite or 1) ** seldom
        first = int(heights[0] == 0 and len(heights) > 1)
        in_part = name and total in ending and below[total][-1] < 0.9 * total.finite
        bars = edges[first : len(heights) + 1] * scale, heights[first:]
        aside = " (in part)" if in_part else " (endless)" if name and total not in ending else ""
        layers.append(Histogram(*bars, name + aside, among.index(name)))
    notes = [] if main.finite == 1 else [f"{percent(1 - main.finite)} of the time it {endless}"]
    shown = below[main][-1]
    for q, words in (0.5, "half within {} (solid line)"), (0.9, "90% within {} (dashed)"):
        if q < shown - ALL_BUT_NEVER:
            value, name = main.quantile(q), ("median", "90%")[q > 0.5] * (len(named) > 1)
            layers.append(Mark(max(value, edges[0]) * scale, q > 0.5, name))
            notes.append(words.format(amount(value * scale).replace("about ", "≈")))
    wide = log or cuts[1] - cuts[0] > 1
    ylabel = "chance, if it ends" if seldom else "chance in each bar" if wide else "chance"
    asides = ["log scale"] * log
    if main in ending and shown < 0.9 * main.finite:
        asides.append(f"{percent(main.finite - shown)} lies further out")
    elif any(below[total][-1] < 0.99 * total.finite for total in ending):
        asides.append("far tail not shown")
    xlabel += f" ({', '.join(asides)})" if asides else ""
    return Chart(title, layers, xlabel, ylabel, ", ".join(notes[:2]), percent=True, log=log)


def _below(total: Sketch, cuts: Floats, needed: bool) -> Floats:
    """The chance up to each cut that the work allows. A ``needed`` total must show something."""
    if total.finite <= ALL_BUT_NEVER:
        return np.zeros(len(cuts))
    try:
        below = total.cdf(cuts)
        if needed and below[-1] < 0.01 * total.finite:
            total.quantile(0.01 * total.finite)  # to raise the error that stopped it
    except TooLargeError:
        below = total.cdf(cuts[cuts <= total.reach])
        if needed and below.max(initial=0) < 0.01 * total.finite:
            raise
    return below if len(below) else np.zeros(1)


def _bins(totals: Sequence[Sketch]) -> tuple[Floats, Floats, bool]:
    """The highest total in each bar, the bars' edges, and whether they double in width."""

    def quantile(total: Sketch, share: float) -> float:
        try:
            return total.quantile(share * total.finite)
        except TooLargeError:
            return total.reach

    log = any(quantile(total, 0.95) > 8 * max(quantile(total, 0.5), 5) for total in totals)
    most = max(quantile(total, 0.95 if log else 0.995) for total in totals)
    unit = math.gcd(*(total.unit for total in totals))
    return *(_doubling_bins(most) if log else _even_bins(most, unit)), log


def _even_bins(most: float, unit: int) -> tuple[Floats, Floats]:
    """The highest total in each bar, and the bars' edges."""
    widths = (step * 10**power for power in range(300) for step in (1, 2, 5))
    width = unit * next(each for each in widths if most < _MOST_BARS * each * unit)
    cuts = np.arange(max(most // width + 2, 4)) * float(width)  # 0 has a bar to itself
    return cuts, np.append(-unit / 2, cuts + unit / 2)


def _doubling_bins(most: float) -> tuple[Floats, Floats]:
    cuts = np.exp2(np.arange(math.ceil(math.log2(most)) + 1, dtype=np.float64))
    return cuts, np.append(0.7, cuts + 0.45)


def outcome_chart(title: str, chances: Mapping[str, float], xlabel: str = "") -> Chart:
    """A bar for each chance, by name."""
    names = [name.replace("_", " ") for name in chances]
    bars = Bars(list(chances.values()), chances=True)
    return Chart(title, [bars], xlabel, "chance", percent=True, categories=names)
