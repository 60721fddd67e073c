"""One poison that was tried, and how it did."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..markov.arrays import Floats
from ..poison.poison import Poison
from .amounts import in_full
from .dials import Dial, Setting
from .wishes import Wish

STRAY_COST = 5.0
"""In margins: the miss that is worth taking to keep the levels in shape."""

Settings = Mapping[Dial, Setting]


def poison_with(rules: Poison, t: int, settings: Settings) -> Poison:
    """The rules with a T, and with each dial's levels."""
    levels = in_full(rules)
    for dial, setting in settings.items():
        levels |= dial.levels(setting)
    return rules.but(t=t, harm=levels)


@dataclass(frozen=True, eq=False)
class Trial:
    """The first of its dials leads. Each miss is in margins: 1 or less is near enough."""

    rules: Poison
    t: int
    settings: Settings
    figures: Mapping[Wish, float]
    """The length first."""
    shares: Floats
    """The share of its rolls that have each K."""
    dead: float
    work: float = 0

    @property
    def poison(self) -> Poison:
        """What was tried."""
        return poison_with(self.rules, self.t, self.settings)

    @cached_property
    def rolls(self) -> float:
        """The mean length."""
        return next(iter(self.figures.values()))

    @cached_property
    def misses(self) -> dict[Wish, float]:
        """For each wish."""
        return {wish: wish.miss(figure) for wish, figure in self.figures.items()}

    @cached_property
    def miss(self) -> float:
        """The worst of them."""
        return max(self.misses.values())

    @cached_property
    def lead_miss(self) -> float:
        """The worst in what harmless levels cannot mend."""
        harmless = [dial.wish for dial in self.settings if dial.shape.size and not dial.is_deadly]
        return max(miss for wish, miss in self.misses.items() if wish not in harmless)

    @cached_property
    def stray(self) -> float:
        """How far the levels are from their shape."""
        return max(float(dial.stray(np.array([x]))[0]) for dial, x in self.settings.items())

    @cached_property
    def failed(self) -> list[Wish]:
        """The wishes that it does not meet."""
        return [wish for wish, miss in self.misses.items() if miss > 1]

    @property
    def faults(self) -> tuple[bool, int]:
        """Whether it fails, and in how many of the wishes that were asked for."""
        return self.miss > 1, sum(not wish.kept for wish in self.failed)

    @property
    def order(self) -> tuple[float, ...]:
        """Lower is better, among trials with the same rules."""
        return *self.faults, self.miss + STRAY_COST * self.stray

    @cached_property
    def features(self) -> dict[Wish, Floats]:
        """For each dial's wish: the log of T for each die, and the dial's own features."""
        pace = math.log(self.t / self.rules.n)
        return {
            dial.wish: np.append(pace, dial.features(np.array([setting]), self.shares))
            for dial, setting in self.settings.items()
        }

    def beside(self, dial: Dial | None = None) -> list[Setting]:
        """The settings that decide its course, but for one dial's."""
        return [x for other, x in self.settings.items() if other.is_deadly and other is not dial]
