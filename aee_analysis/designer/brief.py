"""What a poison should do, and how far one is from doing it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..dice import MOST_AMOUNT, Dice
from ..harm.levels import DEFAULT_TYPE
from ..harm.types import ByType, kind
from ..harm.victim import Victim
from ..inputs import InputError, nearest, number, shown, table, text, whole
from ..inputs.kinds import Switch
from ..pairs import read_chance
from ..poison.course import Course
from ..poison.poison import INPUTS, MOST_ROLLS, Poison
from ..poison.systems import engine_only
from .wishes import (
    CHANCE_MARGIN,
    HARM_MARGIN,
    ROLLS_MARGIN,
    Death,
    Drained,
    Length,
    MeanHarm,
    Wish,
)

MOST_MEAN_ROLLS = 200
MOST_RATIO = 10
MOST_TOP = 10
KEPT_HARM_MARGIN = 0.25
"""In points. A harm that nobody asked to change is not worth odd levels for less."""


@dataclass(frozen=True)
class Brief:
    """The arguments of `design` that say what is wanted. The poison it is ``like`` fills gaps."""

    rolls: float | None = None
    harm: Mapping[str, float] = field(default_factory=dict)
    dead: float | None = None
    victim: Victim | None = None
    ratio: float = 3
    top: int = 3
    drained: Mapping[str, float] = field(default_factory=dict)
    by: int | None = None
    dice: bool = False
    like: Poison | None = None
    dead_margin: float = CHANCE_MARGIN
    damage: str = ""

    def __post_init__(self) -> None:
        own = vars(self)
        if self.rolls is not None:
            own["rolls"] = float(number("rolls", self.rolls, 1, MOST_MEAN_ROLLS))
        own["ratio"] = float(number("ratio", self.ratio, 1, MOST_RATIO))
        own["top"] = whole("top", self.top, 1, MOST_TOP)
        own["dice"] = Switch().check("dice", self.dice)
        own["victim"] = self._victim()
        own["harm"], own["damage"] = self._harm(), text("damage", self.damage or "", 60)
        if self.dead is not None:
            own["dead"] = _chance("dead", self.dead)
        own["drained"] = ByType(
            (self._pool(name), _chance(f"drained for {shown(name)}", chance))
            for name, chance in table("drained", self.drained or {}, "{'STUN': 0.5}").items()
        )
        if self.by is not None:
            own["by"] = whole("by", self.by, 1, MOST_ROLLS)
        own["_left_out"] = {name for name in ("rolls", "dead") if own[name] is None}
        own["_kept"] = self._keep(Course(self.like)) if self.like else ()
        self._check()

    def _victim(self) -> Victim | None:
        if self.like is None:
            victim: Victim | None = INPUTS["victim"].check("victim", self.victim)
            return victim
        engine_only(self.like, "like")
        if not any(map(any, self.like.levels.values())):
            raise ValueError("The poison to start from does no harm. Give it some levels first.")
        return (self.like.but(victim=self.victim) if self.victim else self.like).victim

    def _harm(self) -> ByType[float]:
        known = self.like.levels if self.like else None
        only = next(iter(known)) if known and len(known) == 1 else DEFAULT_TYPE
        harm = {only: self.harm} if isinstance(self.harm, int | float) else self.harm
        means = ByType(
            (name, float(number(f"The mean harm for {shown(name)}", mean, 0.01, MOST_AMOUNT // 10)))
            for name, mean in table("harm", {} if harm is None else harm, "{'HP': 100}").items()
        )
        for name in means if known else ():
            if known and not (name in known and any(known[name])):
                raise ValueError(
                    f"The poison to start from does no {shown(name)} harm. "
                    f"Its types are {', '.join(map(repr, known))}."
                )
        return means

    def _pool(self, name: str) -> str:
        if not self.victim:
            raise ValueError("Points that run out need a victim. Give one, such as 30 STUN.")
        if pool := self.victim.pools.named(name):
            return pool
        pools = self.victim.pools
        raise ValueError(
            f"The wish names {shown(name)}, but the victim has {', '.join(map(repr, pools))}."
            + nearest(name, pools)
        )

    def _keep(self, course: Course) -> tuple[MeanHarm, ...]:
        """Hold the figures of this course that nothing in the brief decides."""
        own = vars(self)
        if self.rolls is None and course.rolls.mean <= MOST_MEAN_ROLLS:
            own["rolls"] = course.rolls.mean
        decided = {self.pool_of(each) for each in self.harm} | {*self.drained}
        if self.dead is None and course.chances["dead"] and not decided & {*self.killers}:
            own["dead"] = course.chances["dead"] if self.killers else None
        taken = self.types_of(*self.drained, *(() if self.dead is None else self.killers))
        return tuple(
            MeanHarm(total.mean, max(HARM_MARGIN * total.mean, KEPT_HARM_MARGIN), name, kept=True)
            for name, total in course.harm.items()
            if name not in self.harm and name not in taken and 0 < total.mean < math.inf
        )

    def _check(self) -> None:
        if self.by and not self.drained:
            raise ValueError(
                "A roll to run out by needs points that run out: say which, and how often."
            )
        if not (self.harm or self.drained or self.dead is not None or vars(self)["_kept"]):
            harm, dead = (
                ("harm", ", such as HP=100, or "),
                ("dead", ", such as 10%, with a victim."),
            )
            raise InputError("Say how bad it should be: give ", *harm, *dead)
        for pool in self.drained:
            if pool in map(self.pool_of, self.harm):
                raise ValueError(f"harm and drained both decide {pool!r}. Ask for only one.")
            if self.dead is not None and pool in self.killers:
                raise ValueError(f"dead and drained both decide {pool!r}. Ask for only one.")
            if not self.types_of(pool):
                raise ValueError(f"The poison to start from does no harm to {pool!r}.")
        if self.damage and (self.like or self.dead is None):
            fault = " names the harm that kills, so it is only for a new poison with "
            raise InputError("damage", fault, "dead", ".")
        if self.dead is None:
            return
        if not self.victim:
            raise ValueError("A chance of death needs a victim. Give one, such as 12 BODY.")
        if not self.killers:
            raise ValueError("The victim has no fatal points, so cannot die. Make some fatal.")
        if self.damage and self.pool_of(self.damage) not in self.killers:
            fatal = " or ".join(self.killers)
            raise InputError(
                "damage", f" is {shown(self.damage)}, which does not come off {fatal}."
            )
        if both := self.deadly_harm:
            raise ValueError(
                f"The harm to {both[0]!r} decides the chance of death, so ask for only one of the "
                "two. Beside dead, harm may name any type that is not fatal."
            )
        if not (types := self.types_of(*self.killers) if self.like else self.deadly_types):
            raise ValueError("The poison to start from harms no fatal points, so it cannot kill.")
        if self.dead and not any(self.victim.taken(each, Dice(MOST_AMOUNT // 2)) for each in types):
            raise ValueError(f"The victim is immune to {' and '.join(types)}, so cannot die of it.")

    @cached_property
    def length(self) -> Length:
        """The wish for a length. If none is wanted, its margin is endless."""
        kept = "rolls" in vars(self)["_left_out"]
        return Length(self.rolls, ROLLS_MARGIN, kept=kept) if self.rolls else Length(6, math.inf)

    @cached_property
    def wishes(self) -> tuple[Wish, ...]:
        """Each figure that is wanted."""
        kept = "dead" in vars(self)["_left_out"]
        return (
            *([] if self.rolls is None else [self.length]),
            *(MeanHarm(mean, HARM_MARGIN * mean, name) for name, mean in self.harm.items()),
            *vars(self)["_kept"],
            *([] if self.dead is None else [Death(self.dead, self.dead_margin, kept=kept)]),
            *(Drained(each, CHANCE_MARGIN, pool, self.by) for pool, each in self.drained.items()),
        )

    @property
    def killers(self) -> tuple[str, ...]:
        """The victim's fatal pools."""
        return self.victim.fatal if self.victim else ()

    @property
    def deadly_types(self) -> list[str]:
        """The types that a new poison may kill by, one at a time and hit points first."""
        return [self.damage] if self.damage else sorted(self.killers, key=lambda x: kind(x) != "hp")

    @property
    def deadly_harm(self) -> list[str]:
        """The types in `harm` that can kill the victim."""
        drained = self.victim.drained_by(self.harm) if self.victim else ByType()
        return [name for pool in self.killers for name in drained.get(pool, ())]

    def pool_of(self, damage: str) -> str:
        """The victim's pool that a type of harm comes off."""
        return (self.victim and self.victim.pool_of(damage)) or damage

    def types_of(self, *pools: str) -> list[str]:
        """The types of harm that drain these pools. A new poison names its types after them."""
        if not self.like:
            return list(pools)
        levels = self.like.levels
        return [name for name in levels if any(levels[name]) and self.pool_of(name) in pools]

    def hardest(self, damage: str) -> float:
        """The highest mean that a level of one type may have, if there is one."""
        return 0

    def miss_of(self, course: Course) -> float:
        """The worst miss of a course, in margins: 1 or less meets the brief."""
        return max(wish.miss(wish.of(course)) for wish in self.wishes)

    def __str__(self) -> str:
        wishes = ", ".join(wish.words(wish.wanted) for wish in self.wishes)
        if not self.victim:
            return wishes
        return f"{wishes}, for {self.victim.name or 'a victim'} with {points(self.victim)}"


def points(victim: Victim) -> str:
    """A victim's pools, in a few words."""
    return " and ".join(f"{size:,} {pool}" for pool, size in victim.pools.items())


def _chance(name: str, value: Any) -> float:
    if isinstance(value, str):
        return float(read_chance(name, value))
    return float(number(f"{name} (0.1 is one in ten)", value, 0, 1))
