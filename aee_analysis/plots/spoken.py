"""A chart in words, for a reader who cannot see it."""

import numpy as np

from ..words import amount, percent
from .chart import Chart
from .layers import Bars, Histogram, Layer, Line

_MOST_BARS = 12


def spoken(chart: Chart) -> str:
    """Its title, its axes, and the main figures of each layer."""
    axes = " against ".join(filter(None, (chart.ylabel, chart.xlabel))) if chart.layers else ""
    parts = [chart.title, axes, chart.note]
    for layer in chart.layers:
        parts.append(": ".join(filter(None, (layer.label, _figures(layer, chart)))))
    said = [each[0].upper() + each[1:] for each in parts if each]
    return " ".join(each if each[-1] in ".?" else f"{each}." for each in said)


def _figures(layer: Layer, chart: Chart) -> str:
    height = percent if chart.percent else amount

    def place(x: float) -> str:
        is_named = 0 <= x < len(chart.categories)
        return chart.categories[int(x)] if is_named else amount(float(x))

    match layer:
        case Bars(values):
            bars = [f"{height(y)} at {place(x)}" for x, y in enumerate(values) if y]
            return ", ".join(bars[:_MOST_BARS]) + " and more" * (len(bars) > _MOST_BARS)
        case Histogram(edges, heights):
            top = int(np.argmax(heights))
            return f"highest near {place((edges[top] + edges[top + 1]) / 2)}"
        case Line(x, y) if len(y):
            return f"from {height(y[0])} at {place(x[0])} to {height(y[-1])} at {place(x[-1])}"
    return ""
