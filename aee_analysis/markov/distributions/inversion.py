"""Chances recovered from a transform, where stepping to them would take too long."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Floats

Transform = Callable[[Array], Array]
"""Gives the mean of exp(-s X) for each complex rate s."""


def on_circle(transform: Transform, count: int) -> Floats:
    """The chances of 0 to ``count - 1``, to about 1e-12 (Abate and Whitt, 1992)."""
    points = 4 * count  # so that undoing the damping magnifies rounding by exp(7.5) at most
    damping = 30 / points  # what wraps round the circle is at most exp(-30)
    values = transform(damping + 2j * np.pi * np.arange(points // 2 + 1) / points)
    chances = np.fft.irfft(values, points)[:count] * np.exp(damping * np.arange(count))
    return np.asarray(chances.clip(0))


def ripple(chances: Floats, faint: float) -> int | None:
    """The shortest period that accounts for the roughness of some chances, if there is one.

    Roughness is measured against their own sum: however small that is, it may grow later.
    """
    taper = np.kaiser(len(chances), 30)  # its side lobes are 1e-12 of its main one
    spectrum = abs(np.fft.rfft(chances * taper))
    loud = np.flatnonzero(spectrum >= faint * len(chances) * spectrum[0] / 4)
    for period in range(1, min(len(chances) // 50, 200)):
        spacing = len(chances) / period
        if (abs(loud - (loud / spacing).round() * spacing) < 16).all():
            return period
    return None


class Contour(NamedTuple):
    """The shape of a hyperbola. More points make a window finer, or let it be wider."""

    width: int
    points: int
    angle: float


class Window:
    """A smooth distribution from ``low`` to ``width * low``, as a short sum of exponentials.

    It is the trapezoid rule on the hyperbola of Weideman and Trefethen (2007). It holds only where
    the distribution is smooth, so compare it with known values before trusting it. A
    distribution that ripples with some ``period`` gets a hyperbola for each of its harmonics.
    """

    def __init__(self, transform: Transform, contour: Contour, period: int, low: int) -> None:
        width, points, angle = contour
        self.low, self.high = low, low * width
        opening = 4 * angle - math.pi
        extent = math.acosh(((math.pi - 2 * angle) * width + opening) / (opening * math.sin(angle)))
        scale = math.pi * opening * points / (extent * self.high)
        along = 1j * np.linspace(0, extent, points + 1) - angle
        widths = np.cos(along) * scale * extent / (math.pi * points)
        widths[0] /= 2
        self._period, self._rates = period, np.tile(scale * (1 + np.sin(along)), period)
        self._turns = (2j * np.pi * np.arange(period) / period).repeat(len(along))
        self._terms = transform(self._rates + self._turns) * np.tile(widths, period)

    def _sum(self, x: Array, terms: Array) -> Floats:
        exponent = np.outer(x, self._rates) + np.outer(x % self._period, self._turns)
        return np.asarray((np.exp(exponent) @ terms).real)

    def pmf(self, x: Array) -> Floats:
        """The chance of each x."""
        return self._sum(x, self._terms)

    def cdf(self, x: Array) -> Floats:
        """The chance of each x or less."""
        return self._sum(x, self._terms / -np.expm1(-self._rates - self._turns))
