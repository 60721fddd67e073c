"""What one level may be: a whole number, or dice that a table would roll."""
# ruff: noqa: D102

from functools import cache

import numpy as np

from ..dice import Dice
from ..dice.usual import oddness, usual_dice
from ..markov.arrays import Floats
from ..poison.poison import Poison


class Numbers:
    """Whole numbers. Each is known by its mean, as dice are."""

    def nearest(self, means: Floats) -> Floats:
        """The means of the amounts that are nearest to these."""
        return means.round()

    def written(self, mean: float) -> int | str:
        """The amount that is nearest to a mean, as a list of levels holds it."""
        return round(mean)

    def oddness(self, means: Floats) -> Floats:
        """What it costs a table to roll each."""
        return 0 * means


class Rolled(Numbers):
    """The usual dice, on any die or on one with so many ``sides``, and the level's ``own``."""

    def __init__(self, sides: int | None, own: Dice) -> None:
        by_mean = {(x.least + x.most) / 2: x for x in usual_dice(sides)}
        by_mean[max(float(own.mean), 0)] = own
        self._means = np.array(sorted(by_mean))
        self._edges = (self._means[1:] + self._means[:-1]) / 2
        self._dice = [by_mean[mean] for mean in self._means]
        odd = [(oddness(x) + 5 * bool(sides and not x.count)) * (x is not own) for x in self._dice]
        self._oddness = np.array(odd)

    def nearest(self, means: Floats) -> Floats:
        return np.asarray(self._means[self._edges.searchsorted(means)])

    def written(self, mean: float) -> int | str:
        return written(self._dice[self._edges.searchsorted(mean)])

    def oddness(self, means: Floats) -> Floats:
        return np.asarray(self._oddness[self._edges.searchsorted(means)])


@cache
def amounts_for(own: Dice, dice: bool) -> Numbers:
    """Dice keep their die, and numbers stay numbers unless ``dice`` are asked for."""
    rolled = own.parts[0][0].rolled.dice if own.parts else own.dice
    return Rolled(max(rolled[0][0], 4) if rolled else None, own) if own.count or dice else Numbers()


def written(amount: Dice) -> int | str:
    """An amount as a list of levels holds it."""
    return str(amount) if amount.count or amount.bonus < 0 else amount.bonus


def in_full(poison: Poison) -> dict[str, list[int | str]]:
    """A poison's levels, each written out."""
    return {name: [*map(written, levels)] for name, levels in poison.levels.items()}
