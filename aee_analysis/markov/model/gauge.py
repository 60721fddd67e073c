"""A load that moves add to and time takes from, and that ends a run when it reaches a limit."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, Floats, Ints, sums
from .moves import NEVER
from .reward import Reward


@dataclass(frozen=True, eq=False)
class Gauge:
    """Lindley's recursion (1952), stopped at ``size``. A victim's wounds to one pool are one.

    On each move the load rises by the ``gains`` less the ``relief``, but not below 0. If it then
    reaches ``size`` the run has the ``outcome``, whatever the move would have led to. Otherwise
    it falls by ``decay``, again not below 0. No two gauges share a reward that rolls dice.
    """

    name: str
    size: int
    start: int
    outcome: str
    gains: tuple[Reward, ...]
    relief: Reward
    decay: Reward

    @classmethod
    def fed_by(cls, size: int, gain: Reward, outcome: str = NEVER) -> "Gauge":
        """One that counts a reward, and never falls."""
        none = Reward.of(0 * gain.kind)
        return cls("", size, 0, outcome, (gain,), none, none)

    @property
    def draws(self) -> tuple[Reward, ...]:
        """All that a move rolls for this gauge. Moves of the same kinds do the same to it."""
        return *self.gains, self.relief, self.decay

    @property
    def can_fall(self) -> bool:
        """Whether any move takes from the load."""
        return bool(self.relief.amounts.any() or self.decay.amounts.any())

    def advance(self, load: Array, net: Array | int, decay: Array | int) -> Ints:
        """The load after a move with this net gain, or ``size`` if the gauge is full."""
        load = load + net
        return np.where(load >= self.size, self.size, np.maximum(load - decay, 0))

    def after(self, load: Array, drawn: Mapping[Reward, Ints]) -> Ints:
        """`advance`, given what was rolled."""
        net = sum((drawn[gain] for gain in self.gains), -drawn[self.relief])
        return self.advance(load, net, drawn[self.decay])

    def without(self, gain: Reward) -> "Gauge":
        """The same gauge, less one of its gains."""
        return replace(self, gains=tuple(each for each in self.gains if each is not gain))

    def extremes(self) -> tuple[Ints, Ints]:
        """Each move's net gain and its decay, at their mildest and their worst: (2, moves)."""

        def ends(reward: Reward) -> Ints:
            return np.array([(min(ways), max(ways)) for ways in reward.ways])[reward.kind].T

        return sum(map(ends, self.gains), -ends(self.relief)[::-1]), ends(self.decay)[::-1]

    def net(self, move: int, tilted: Reward | None = None, power: int = 0) -> tuple[Ints, Floats]:
        """Each net gain of a move, in order, with its chance times ``tilted ** power``."""
        least, chances = self.relief.density(move)
        least, chances = 1 - least - len(chances), chances[::-1]
        for gain in self.gains:
            low, density = gain.density(move)
            if gain is tilted:
                density = density * np.arange(low, low + len(density), dtype=float) ** power
            least, chances = least + low, np.convolve(chances, density)
        return least + np.arange(len(chances)), chances

    def rarity(self, source: Ints, chance: Floats) -> float:
        """A bound on the chance that the load fills before it is next empty (Lundberg).

        If the mean of exp(r change) is at most 1 in every phase, exp(r load) is a supermartingale.
        """
        rates, growth = 2.0 ** np.arange(-6, 3, 0.25), chance[:, None]
        with np.errstate(over="ignore", invalid="ignore"):
            for draw in self.draws:
                powers = np.outer(draw.amounts, rates if draw in self.gains else -rates)
                growth = growth * (draw.chances @ np.exp(powers))[draw.kind]
            holds = (sums(source, growth, source[-1] + 1) <= 1).all(0)
        climb = self.size - self.start - self.decay.amounts[-1]
        return math.exp(-rates.max(initial=0, where=holds) * max(climb, 0))

    def kernel(self, move: int, tilted: Reward | None = None, power: int = 0) -> Floats:
        """`net` as a matrix (size, size + 1) from load to load. The last column is a full gauge."""
        size, (nets, chances) = self.size, self.net(move, tilted, power)
        weights = np.bincount(nets.clip(-size, size) + size, chances)
        nets, load = np.flatnonzero(weights), np.arange(size)[:, None]
        kernel, (least, decays) = np.zeros(size * (size + 1)), self.decay.density(move)
        for decay, chance in enumerate(decays, least):
            cells = load * (size + 1) + self.advance(load, nets - size, decay)
            kernel += np.bincount(cells.ravel(), np.tile(chance * weights[nets], size), len(kernel))
        return kernel.reshape(size, size + 1)
