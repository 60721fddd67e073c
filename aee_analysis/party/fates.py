"""One poison against a whole party."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any

import numpy as np

from ..harm.types import ByType, kind
from ..harm.victim import Victim
from ..harm.wounds import DEAD
from ..markov import Distribution
from ..markov.arrays import Array
from ..markov.process import drawn
from ..result import Result
from ..words import Summarised, Summary, amount, percent
from .members import Hazard, Party, course_in, damage_types, members, names

if TYPE_CHECKING:
    import pandas as pd

Solver = Callable[[Hazard, Victim], Result]
_ALL_BUT_SURE = math.nextafter(1, 0)


def against(poison: Hazard, victims: Party) -> pd.DataFrame:
    """A row for each member, who takes the place of the poison's own victim and rolls alone.

    The columns are the chance of death, of each other outcome that can happen and that each pool
    which does not kill runs out, and then the mean rolls and the mean harm of each type.

    >>> from aee_analysis import Poison
    >>> bite = Poison(4, 4, harm={"BODY": [0, 1, 3, 8, 12]})
    >>> against(bite, {"Knight": {"BODY": 20}, "Mage": {"BODY": 12}})["dead"].round(3).to_dict()
    {'Knight': 0.012, 'Mage': 0.102}
    """
    import pandas as pd

    fates = Fates(poison, victims)
    return pd.DataFrame(fates.chances | fates.means, pd.Index(fates.names, name="victim"))


def casualties(poison: Hazard, party: Party) -> Distribution:
    """How many of a party die, where each member rolls alone."""
    return Fates(poison, party).casualties


class Fates(Summarised):
    """What becomes of each member. ``solve`` may remember the courses that it has made."""

    def __init__(self, poison: Hazard, party: Party, solve: Solver = course_in) -> None:
        self.types, self.party = damage_types(poison), members(party)
        self.names, self.courses = names(self.party), []
        alike: dict[Victim, Result] = {}
        for name, member in zip(self.names, self.party, strict=True):
            victim = member.but(name="")
            try:
                alike[victim] = alike.get(victim) or solve(poison, victim)
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
            self.courses.append(alike[victim])
        self.title = getattr(poison, "name", "") or self.courses[0].title

    @cached_property
    def deaths(self) -> list[float]:
        """Each member's chance of death."""
        return [_chance(course, DEAD) for course in self.courses]

    @cached_property
    def unharmed(self) -> list[str]:
        """The members who have no points that the harm comes off."""
        pairs = zip(self.names, self.party, strict=True)
        return [name for name, victim in pairs if not victim.drained_by(self.types)]

    @cached_property
    def unguarded(self) -> str:
        """Why toughness against poison does nothing, if it does not and someone has it."""
        who = [name for name, x in zip(self.names, self.party, strict=True) if x.guards_poison]
        if not who or "hp" not in map(kind, self.types):
            return ""
        where = "where the harm is called HP, not poison"
        return f"Toughness against poison does not count for {', '.join(who)} {where}."

    def runs_out(self, pool: str) -> list[float]:
        """Each member's chance of losing all of a pool. One who lacks it has none."""
        own = (victim.pools.named(pool) for victim in self.party)
        pairs = zip(own, self.courses, strict=True)
        return [course.chance_drained(name) if name else 0.0 for name, course in pairs]

    @cached_property
    def chances(self) -> dict[str, list[float]]:
        """Each member's chance of each outcome, and of losing each pool that does not kill."""
        columns = {DEAD: self.deaths}
        for outcome in dict.fromkeys(name for each in self.courses for name in each.chances):
            if any(chances := [_chance(course, outcome) for course in self.courses]):
                columns[outcome] = chances
        pools: ByType[None] = ByType()
        for victim in self.party:
            for pool in victim.drained_by(self.types):
                if pool not in victim.fatal and not pools.named(pool):
                    spelt = next((t for t in self.types if t.casefold() == pool.casefold()), pool)
                    pools = ByType([*pools.items(), (spelt, None)])
        return columns | {f"{pool} runs out": self.runs_out(pool) for pool in pools}

    @cached_property
    def means(self) -> dict[str, list[float]]:
        """Each member's mean rolls, and mean harm of each type."""
        courses = self.courses
        harm = {f"mean {name} harm": [c.harm[name].mean for c in courses] for name in self.types}
        return {f"mean {courses[0].step_name}": [course.steps.mean for course in courses], **harm}

    @cached_property
    def casualties(self) -> Distribution:
        """How many die: a Poisson binomial distribution."""
        chances = _how_many(self.deaths)
        counts = np.flatnonzero(chances)

        def weights() -> Array:
            exact = _how_many(each.exact.chances.get(DEAD, Fraction()) for each in self.courses)
            common = math.lcm(*(chance.denominator for chance in exact))
            return np.array([int(exact[count] * common) for count in counts], object)

        return drawn(counts, chances[counts], weights)

    def _killers(self) -> dict[tuple[str, ...], list[str]]:
        """Who can die of more than one pool: a party's sheet seldom says which are fatal."""
        found: dict[tuple[str, ...], list[str]] = {}
        for name, victim in zip(self.names, self.party, strict=True):
            pools = tuple(each for each in victim.drained_by(self.types) if each in victim.fatal)
            if len(pools) > 1:
                found.setdefault(pools, []).append(name)
        return found

    def summary(self) -> Summary:
        """Whether anyone dies, and who, in plain words."""
        dead, size = self.casualties, len(self.party)
        lines = [("Anyone dies", "Nobody can.")]
        if any(self.deaths):
            several = f" Two or more: {percent(at_least(dead, 2, size))}." * (size > 2)
            everyone = f" Everyone: {percent(dead.pmf(size))}." * (size > 1)
            mean = f" Deaths on average: {amount(dead.mean)}." * (size > 1)
            lines = [("Anyone dies", f"{percent(any_of(self.deaths))}.{several}{everyone}{mean}")]
            ranked = sorted(zip(self.deaths, self.names, strict=True), key=lambda pair: -pair[0])
            worst = ", ".join(f"{name} {percent(chance)}" for chance, name in ranked[:3] if chance)
            lines += [("Most at risk", f"{worst}.")] * (size > 1)
        for pools, who in self._killers().items():
            lines.append(("Fatal points", f"{', '.join(who)}: dead at 0 {' or '.join(pools)}."))
        if self.unharmed and self.types:
            why = f"none of the points that it harms ({', '.join(self.types)})"
            lines.append(("Unharmed", f"{', '.join(self.unharmed)}, with {why}."))
        lines += [("Take care", self.unguarded)] * bool(self.unguarded)
        return Summary(f"{self.title}, against a party of {size}", tuple(lines))


def _chance(course: Result, outcome: str) -> float:
    """It is 1 only where nothing else can happen, however its float was rounded."""
    chance, possible = course.chances.get(outcome, 0.0), sum(map(bool, course.chances.values()))
    return min(chance, _ALL_BUT_SURE) if possible > 1 else float(chance > 0)


def any_of(chances: Sequence[float]) -> float:
    """The chance that any of some independent things happens. It is 1 only if one is certain."""
    anyone = reduce(lambda so_far, chance: so_far + (1 - so_far) * chance, chances, 0.0)
    return 1.0 if 1 in chances else min(anyone, _ALL_BUT_SURE)


def at_least(count: Distribution, least: int, most: int) -> float:
    """The upper tail as a sum, so that an impossible one is 0."""
    return min(float(count.pmf(np.arange(least, most + 1)).sum()), 1.0)


def _how_many(chances: Iterable[Any]) -> Array:
    return np.asarray(reduce(np.convolve, (np.array([1 - each, each]) for each in chances)))
