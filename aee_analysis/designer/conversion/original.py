"""What a conversion must match, read from the result of any system."""

import math
from collections import Counter
from typing import Any

import numpy as np

from ...companions import yags
from ...dice import Dice
from ...dice.usual import SIDES
from ...harm.affliction import Affliction
from ...harm.victim import Victim
from ...inputs import InputError
from ...markov import Distribution
from ...markov.arrays import Floats
from ...poison.poison import Poison
from ...result import Result
from ...saves import SavingThrows
from ...words import amount
from ..brief import Brief

_POINTS = 100
"""The most totals at which two distributions are compared."""


def turns(result: Result) -> tuple[Distribution, int]:
    """How long a course lasts, and what to add to make that rolls, at one roll an interval."""
    is_timed = isinstance(getattr(result, "poison", None), SavingThrows)
    return (result.time, 1) if is_timed else (result.steps, 0)


def mean_turns(result: Result) -> float:
    """The mean number of engine rolls that take as long."""
    length, first = turns(result)
    return length.mean + first


class _Brief(Brief):
    """A poison that only paralyses has nothing to match but its length, so needs no victim."""

    def _check(self) -> None:
        if self.dead:
            super()._check()


class Original:
    """``victim`` is whom the engine poison is for. ``rolls`` takes the place of its length."""

    def __init__(self, result: Result, victim: Victim | None, rolls: float | None) -> None:
        self.result, self.victim = result, victim
        self.dead = result.chances.get("dead", 0.0)
        self.harm = dict(result.harm)
        self.is_spread = rolls is not None
        self._poison = getattr(result, "poison", None)
        self._check(rolls)
        means = {} if self.dead else {name: total.mean for name, total in self.harm.items()}
        length = max(mean_turns(result), 1) if rolls is None else rolls
        self.brief = _Brief(length, means, self.dead or None, victim, top=2)
        self.rolls = self.brief.rolls or 1.0
        compared = [*self.harm.values()] or [turns(result)[0]]
        self._steps = [math.ceil(total.quantile(0.999) * 1.5 / _POINTS) or 1 for total in compared]
        self._own = self.figures(result)

    def _check(self, rolls: float | None) -> None:
        result = self.result
        result.require_all_runs("convert")
        if rolls is None and getattr(self._poison, "is_one_save", False):
            raise InputError(
                "rolls",
                " is needed: this poison is over in one save, so say how many rolls to spread it "
                "over, such as 3.",
            )
        if math.inf in (length := mean_turns(result), *(x.mean for x in self.harm.values())):
            raise ValueError(
                "It may go on for ever, so there is no average to match. Give it a victim whom it "
                "can kill, or a time at which it has run its course."
            )
        if rolls is None and length < 1 - 1e-9:
            raise ValueError(
                f"It calls for {amount(length)} {result.step_name} on average, but a poison makes "
                "at least one roll. Raise the dose, or take its delivery as done."
            )
        if idle := [name for name, total in self.harm.items() if total.mean < 0.01]:
            raise ValueError(
                f"This victim takes next to no {idle[0]} from it, so there is nothing to match. "
                "Convert it for a victim whom it harms."
            )

    @property
    def words(self) -> dict[str, Any]:
        """The inputs that carry over as they are."""
        if isinstance(self.result, yags.Course):
            return {"name": self.result.venom.name, "interval": self.result.venom.interval}
        if not isinstance(poison := self._poison, Affliction):
            return {}
        kept = {
            name: each for name, each in poison.inputs().items() if name in poison.flat("words")
        }
        kept["endings"] = {x: said for x, said in poison.endings.items() if x in Poison.outcomes}
        deadline = getattr(poison, "duration", None) or getattr(poison, "max_rolls", None)
        return kept | ({"max_rolls": deadline} if deadline and not self.is_spread else {})

    @property
    def sides(self) -> int:
        """The die that its harm rolls most."""
        levels = getattr(self._poison, "levels", {}).values()
        used = Counter(sides for row in levels for each in row for sides, _ in each.dice)
        return max(SIDES, key=lambda sides: used[sides])

    @property
    def blows(self) -> Floats:
        """For each type of harm, the mean of the most that one roll can deal."""
        return np.array([self.result.rewards[name].means.max() for name in self.harm])

    @property
    def taken(self) -> Floats:
        """Roughly the share of each type of harm that gets past the victim's toughness."""
        blow, victim = Dice.parse("3d6"), self.victim
        taken = [victim.taken(name, blow) if victim else blow for name in self.harm]
        return np.array([max(float(each.mean / blow.mean), 0.1) for each in taken])

    def figures(self, result: Result) -> Floats:
        """The mean rolls, the chance of death, each mean harm, and then each distribution.

        A distribution is the share of its mean that lies in each of many slices, from 0 up.
        Where there is no harm, it is that of the length.
        """
        totals = [(result.harm[name], 0) for name in self.harm] or [turns(result)]
        wanted = [total.mean for total in self.harm.values()] or [mean_turns(self.result)]
        means = [result.harm[name].mean for name in self.harm]
        parts = [np.array([mean_turns(result), result.chances.get("dead", 0.0), *means])]
        for (total, shift), step, mean in zip(totals, self._steps, wanted, strict=True):
            above = 1 - total.sketch.cdf(np.arange(step * _POINTS) - shift)
            slices = above.reshape(_POINTS, step).sum(1)
            parts.append(np.append(slices, total.mean + shift - slices.sum()) / mean)
        return np.concatenate(parts)

    def gaps(self, figures: Floats) -> Floats:
        """For each row of `figures`, its Wasserstein distance as a share of the original's mean."""
        apart = abs(figures - self._own)[:, 2 + len(self.harm) :]
        return np.asarray(apart.sum(1) / len(self._steps))

    def gap(self, result: Result) -> float:
        """How far a result's harm is from the original's."""
        return float(self.gaps(self.figures(result)[None])[0])
