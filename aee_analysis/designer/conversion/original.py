"""What a conversion must match, read from the result of any system."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import numpy as np

from ...companions import yags
from ...dice import Dice
from ...dice.usual import SIDES
from ...harm.affliction import Affliction
from ...harm.victim import Victim
from ...inputs import InputError
from ...markov import Distribution, Reward
from ...markov.arrays import Floats
from ...poison.course import Course
from ...poison.poison import MOST_N, Poison
from ...result import Result
from ...saves import SavingThrows, Stages
from ...words import amount
from ..brief import Brief
from ..wishes import Death, Doom, Wish

_POINTS = 100
"""The most totals at which two distributions are compared."""
_HARDEST = 1.5
"""No level is more than so many times the original's hardest blow, on average."""
_REMOTE = 0.001
"""So small a chance of death says nothing of the levels, so the mean harm must."""


def turns(result: Result) -> tuple[Distribution, int]:
    """How long a course lasts, and what to add to make that rolls, at one roll an interval."""
    is_timed = isinstance(getattr(result, "poison", None), SavingThrows)
    return (result.time, 1) if is_timed else (result.steps, 0)


def mean_turns(result: Result) -> float:
    """The mean number of engine rolls that take as long."""
    length, first = turns(result)
    return length.mean + first


@dataclass(frozen=True)
class _Brief(Brief):
    """Its wishes are one course's figures, so they cannot clash."""

    blows: Mapping[str, float] = field(default_factory=dict)

    def _check(self) -> None:
        pass

    def hardest(self, damage: str) -> float:
        return self.blows.get(damage, 0)

    @cached_property
    def wishes(self) -> tuple[Wish, ...]:
        wishes = super().wishes
        return tuple(Doom(x.wanted, x.margin) if isinstance(x, Death) else x for x in wishes)


class Original:
    """``victim`` is whom the engine poison is for. ``rolls`` takes the place of its length."""

    def __init__(self, result: Result, victim: Victim | None, rolls: float | None) -> None:
        self.result, self.victim = result, victim
        self.dead = result.chances.get("dead", 0.0)
        self.harm = dict(result.harm)
        self.is_spread = rolls is not None
        self._poison = getattr(result, "poison", None)
        self.effects: Mapping[int, str] = getattr(self._poison, "effects", {})
        self._check(rolls)
        self.by_stage = self._by_stage()
        """Its course if harm could not kill, where it is mostly the top stage that does."""
        is_remote = self.dead < _REMOTE and not (
            self.dead and self.is_spread
        )  # spreading kills more
        means = {name: total.mean for name, total in self.harm.items() if is_remote}
        length = max(mean_turns(result), 1) if rolls is None else rolls
        blows = {
            name: _HARDEST
            * max(result.rewards[name].means.max(), total.mean / length)
            / self.taken(name)
            for name, total in self.harm.items()
        }
        self.brief = _Brief(length, means, self.dead or None, victim, top=2, blows=blows)
        self.rolls = self.brief.rolls or 1.0
        compared = [*self.harm.values()] or [turns(result)[0]]
        self._steps = [math.ceil(total.quantile(0.999) * 1.5 / _POINTS) or 1 for total in compared]
        self._own = self._spread(result)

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

    def _by_stage(self) -> Result | None:
        if not (self.dead and getattr(self._poison, "top_kills", False)):
            return None
        alone = self.result.against(self.victim.but(fatal=())) if self.victim else self.result
        return alone if 0 <= alone.chances["dead"] - self.dead / 2 <= self.dead / 2 + 1e-9 else None

    def places(self, course: Course) -> dict[int, int]:
        """The K for each of its effects. A stage's is the one that is met about as often."""
        poison, effects = course.poison, self.effects
        top, least = max(min(poison.n, (poison.fail or MOST_N) - 1), 1), 1
        if not (effects and isinstance(self._poison, Stages)):
            return {level: min(level, top) for level in effects}
        ks, places = course.moves.marks["k"], {}
        ever = cache(lambda k: course.total(Reward.of((k <= ks) & (ks <= poison.n))).at_least_one)
        for level, chance in getattr(self.result, "effects", {}).items():
            while least < top and ever(least) + ever(least + 1) > 2 * chance:
                least += 1
            places[level] = (level == len(self._poison.stages) and poison.fail) or least
        return places

    def with_effects(self, course: Course) -> Course:
        """The same course, with the original's effects in their `places`."""
        said: dict[int, list[str]] = {}
        for level, k in self.places(course).items():
            said.setdefault(k, []).append(self.effects[level])
        effects = {k: "; ".join(words) for k, words in said.items()}
        return Course(course.poison.but(effects=effects)) if effects else course

    @property
    def words(self) -> dict[str, Any]:
        """The inputs that carry over as they are."""
        if isinstance(self.result, yags.Course):
            return {"name": self.result.venom.name, "interval": self.result.venom.interval}
        if not isinstance(poison := self._poison, Affliction):
            return {}
        kept = {name: x for name in poison.flat("words") if (x := getattr(poison, name))}
        kept["effects"] = {}  # they are placed once the rules are known
        kept["endings"] = {x: said for x, said in poison.endings.items() if x in Poison.outcomes}
        if self.by_stage:
            kept["endings"]["failed"] = poison.ending("dead")
        deadline = getattr(poison, "duration", None) or getattr(poison, "max_rolls", None)
        return kept | ({"max_rolls": deadline} if deadline and not self.is_spread else {})

    @property
    def sides(self) -> int:
        """The die that its harm rolls most."""
        levels = getattr(self._poison, "levels", {}).values()
        used = Counter(sides for row in levels for each in row for sides, _ in each.dice)
        return max(SIDES, key=lambda sides: used[sides])

    def taken(self, damage: str) -> float:
        """Roughly the share of a type of harm that gets past the victim's toughness."""
        blow = Dice.parse("3d6")
        taken = self.victim.taken(damage, blow) if self.victim else blow
        return max(float(taken.mean / blow.mean), 0.1)

    def gap(self, result: Result) -> float:
        """The Wasserstein distance between a result's harm and its own, as a share of the mean."""
        return float(abs(self._spread(result) - self._own).sum() / len(self._steps))

    def _spread(self, result: Result) -> Floats:
        """For each type, the part of its mean that lies in each of many slices, from 0 up.

        Where there is no harm, it is that of the length.
        """
        totals = [(result.harm[name], 0) for name in self.harm] or [turns(result)]
        wanted = [total.mean for total in self.harm.values()] or [mean_turns(self.result)]
        parts = []
        for (total, shift), step, mean in zip(totals, self._steps, wanted, strict=True):
            above = 1 - total.sketch.cdf(np.arange(step * _POINTS) - shift)
            slices = above.reshape(_POINTS, step).sum(1)
            parts.append(np.append(slices, total.mean + shift - slices.sum()) / mean)
        return np.concatenate(parts)
