"""What a fatal pool's levels are for: a chance of death, or a mean harm that death cuts short."""

import math
from statistics import NormalDist

import numpy as np

from ..markov.arrays import Floats, Ints
from .bench import Figures
from .brief import Brief
from .wishes import HARM_MARGIN

_NORMAL = NormalDist()


class DeathGoal:
    """The estimate works with its probit, which is nearly linear in the logs of T and the harm."""

    def __init__(self, brief: Brief, dead: float, pool: str, n: int, rolls: float) -> None:
        assert brief.victim
        self._dead, self._margin = dead, brief.dead_margin
        self.wanted = _NORMAL.inv_cdf(min(max(dead, 0.002), 0.998))
        self.margin = self._margin / _NORMAL.pdf(self.wanted)
        steep = 0.8 + math.sqrt(rolls * n / 20)
        self.slopes = 0.7 * steep, steep
        """A first guess at how it follows the log of T, and the log of the harm in a roll."""
        self.deaths = dead
        room = brief.victim.pools[pool] - brief.victim.wounds.get(pool, 0)
        even_odds = room / rolls + 0.8 * brief.victim.recovery.get(pool, 0)
        self.harm_in_a_roll = even_odds * math.exp(self.wanted / steep)

    def straightened(self, figures: Figures, levels: Ints) -> float:
        """A trial's result, on the estimate's scale."""
        return _NORMAL.inv_cdf(min(max(figures.dead, 1e-9), 1 - 1e-9))

    def excess(self, figures: Figures, levels: Ints) -> Floats:
        """By how many margins each row of levels would overshoot, given these figures."""
        return np.full(len(levels), (figures.dead - self._dead) / self._margin)


class HarmGoal:
    """The estimate works with its log."""

    def __init__(self, brief: Brief, pool: str, rolls: float) -> None:
        assert brief.victim
        self._mean = brief.harm[pool]
        self.wanted, self.margin = math.log(self._mean), HARM_MARGIN
        self.deaths = min((self._mean / brief.victim.pools[brief.pool_of(pool)]) ** 3, 1) * 0.7
        self.slopes = 0.9 - 0.8 * self.deaths, 1 - 0.8 * self.deaths
        self.harm_in_a_roll = self._mean / rolls

    def straightened(self, figures: Figures, levels: Ints) -> float:
        """A trial's result, on the estimate's scale."""
        return math.log(min(max(_dealt(figures, levels[None])[0], 1e-9), 1e9))

    def excess(self, figures: Figures, levels: Ints) -> Floats:
        """By how many margins each row of levels would overshoot, given these figures."""
        return (_dealt(figures, levels) / self._mean - 1) / HARM_MARGIN


def _dealt(figures: Figures, levels: Ints) -> Floats:
    return np.asarray(levels @ np.minimum(figures.counts, 1e100), float)


Goal = DeathGoal | HarmGoal
