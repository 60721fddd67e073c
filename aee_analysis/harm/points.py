"""One of a victim's pools: when it runs out, what is left, and how long it takes to regain."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

import numpy as np

from ..dice import Dice
from ..inputs import whole
from ..markov import NEVER, Distribution, TooLargeError
from ..markov.arrays import Floats
from ..markov.process import MOST_STEPS, drawn
from .wounds import DEAD

if TYPE_CHECKING:
    from ..result import Result

MOST_RESTS = 20_000
_NEGLIGIBLE = 1e-16


def drained_by(result: Result, pool: str, rolls: int) -> Floats:
    """The chance that a pool has run out by each of the first rolls, even if it has recovered."""
    pool = _pool(result, pool)
    if pool not in result.wounds:
        return np.zeros(whole(result.step_name, rolls, 1, MOST_STEPS))
    return result.filled_by(result.wounds[pool], rolls)


def points_left(result: Result, pool: str) -> Distribution:
    """The points in a pool after the last roll, in the courses that end. It stops at 0."""
    chances = sum(_lost(result, pool).values(), np.zeros(1))
    if not chances.any():
        raise ValueError("It never ends, so there is no end at which to count the points.")
    return _distribution(chances[::-1])


def time_to_regain(result: Result, pool: str, amount: int | str | Dice) -> Distribution:
    """How many rests a survivor needs to fill a pool, where each gives back this amount."""
    dice = Dice.parse(amount, "The points regained")
    if dice.most < 1:
        raise ValueError(f"The points regained must be 1 or more, or dice, not {dice}.")
    lost = sum((row for end, row in _lost(result, pool).items() if end != DEAD), np.zeros(1))
    if not lost.any():
        raise ValueError("Nobody lives to see it end, so nobody regains any points.")
    lost, ways = lost / lost.sum(), sum(dice.ways.values())
    gains = np.bincount(
        np.clip(list(dice.ways), 0, len(lost)), [n / ways for n in dice.ways.values()]
    )
    well = [lost[0]]
    while (lost := np.append(0, lost[1:])).sum() > _NEGLIGIBLE:
        if len(well) > MOST_RESTS:
            raise TooLargeError("rests", MOST_RESTS, "Regain more points at a time.")
        after = np.convolve(lost, gains[::-1])
        lost = after[len(gains) - 1 :]
        well.append(after[: len(gains)].sum())
    return _distribution(np.array(well))


def _pool(result: Result, pool: str) -> str:
    if not result.victim:
        raise ValueError("There is no victim to lose points. Give one some points, such as HP=30.")
    return result.victim.pools.chosen("pool", pool)


def _lost(result: Result, pool: str) -> dict[str, Floats]:
    """For each way to end, the chance of ending so with each number of points lost."""
    pool, victim = _pool(result, pool), result.victim
    assert victim
    if pool in result.wounds:
        return result.last_loads(result.wounds[pool])
    if pool in victim.wounds:
        raise ValueError(f"This poison does not harm {pool}, so its wounds are not followed.")
    whole_pool = np.eye(1, victim.pools[pool] + 1)[0]
    return {end: chance * whole_pool for end, chance in result.chances.items() if end != NEVER}


def _distribution(chances: Floats) -> Distribution:
    def no_fractions() -> NoReturn:
        raise ValueError("The points left, and the time to regain them, come only as decimals.")

    values = np.flatnonzero(chances)
    return drawn(values, chances[values] / chances.sum(), no_fractions)
