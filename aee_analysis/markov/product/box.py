"""The part of an array (states, loads, loads, ...) that holds all but a negligible chance."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, Ints


class Box(NamedTuple):
    """The chance of each of some states, with each load from a corner up."""

    states: Ints
    corner: tuple[int, ...]
    mass: Floats

    @classmethod
    def of(cls, mass: Floats) -> "Box":
        """The whole of an array."""
        return cls(np.arange(len(mass)), (0,) * (mass.ndim - 1), mass)

    @property
    def window(self) -> tuple[slice, ...]:
        """Where it lies on each gauge's axis."""
        sizes = zip(self.corner, self.mass.shape[1:], strict=True)
        return tuple(slice(low, low + size) for low, size in sizes)

    @property
    def place(self) -> Any:
        """Where it lies in the whole array."""
        return self.states, *self.window

    def trimmed(self, negligible: float) -> tuple["Box | None", float]:
        """Without the states and faces that hold a negligible chance, each, and what they held."""
        whole, axes = self.mass.sum(0), range(len(self.corner))
        window, lost = [], 0.0
        for axis in axes:
            held = whole.sum(tuple(other for other in axes if other != axis))
            low, high = (
                each.cumsum().searchsorted(negligible, "right") for each in (held, held[::-1])
            )
            window.append(slice(int(low), len(held) - int(high)))
            lost += held[:low].sum() + held[len(held) - high :].sum()
        held = self.mass.sum(tuple(axis + 1 for axis in axes))
        kept = held > negligible / len(held)
        corner = tuple(low + each.start for low, each in zip(self.corner, window, strict=True))
        mass = self.mass[kept, *window]
        return Box(self.states[kept], corner, mass) if mass.size else None, lost + held[~kept].sum()

    def plus(self, other: "Box | None") -> "Box":
        """The sum of the two."""
        if not other:
            return self
        states, windows = np.union1d(self.states, other.states), (self.window, other.window)
        spans = [
            (min(a.start, b.start), max(a.stop, b.stop)) for a, b in zip(*windows, strict=True)
        ]
        mass = np.zeros((len(states), *(high - low for low, high in spans)))
        for box, window in zip((self, other), windows, strict=True):
            rows = (
                slice(None) if len(box.states) == len(states) else states.searchsorted(box.states)
            )
            places = zip(window, spans, strict=True)
            mass[rows, *(slice(a.start - low, a.stop - low) for a, (low, _) in places)] += box.mass
        return Box(states, tuple(low for low, _ in spans), mass)
