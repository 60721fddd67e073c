"""Who the poison is in: the pools that its harm wears down."""
# ruff: noqa: RUF009

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from ..dice import Dice
from ..inputs import InputError, nearest, shown
from ..inputs.declared import Declared, declare
from ..inputs.kinds import Text, Whole
from ..pairs import ALIASES, D20_DAMAGE, NOTHING, write_pairs
from .kinds import Points, PoolByType, Pools, Types
from .levels import Harm
from .types import ByType, is_slip, kind

MOST_POOL = 10_000
MOST_BONUS = 99
MOST_REROLLS = 20
NO_POOL = "none"
"""What `drains` gives for a type that comes off no pool."""


@dataclass(frozen=True, eq=False, repr=False)
class Victim(Declared):
    """Pools of points, by damage type. Draining a ``fatal`` one (by default, any) is death."""

    # fmt: off
    pools: ByType[int] = declare(
        "victim", Points(1, MOST_POOL, example={"HP": 30}), "Points",
        "The victim's points of each kind, such as BODY=12, STUN=30.", flag="victim")
    fatal: tuple[str, ...] = declare(
        "victim", Pools(), "Fatal",
        "The points that kill when they run out, or none. By default, all of them.", empty="all")
    recovery: Mapping[str, int] = declare(
        "victim", Points(0, MOST_POOL), "Recovery",
        "Points regained between rolls, such as STUN=2.")
    wounds: Mapping[str, int] = declare(
        "victim", Points(0, MOST_POOL - 1), "Wounds", "Points already lost, such as BODY=3.")
    name: str = declare("victim", Text(200), "Victim's name", "Who it is.")
    drains: ByType[str] = declare(
        "victim", PoolByType(), "Drains",
        "The points that a damage type comes off, if its name does not say: venom=BODY.",
        empty="by name")
    bonus: int = declare(
        "rolling", Whole(-MOST_BONUS, MOST_BONUS, usual=4, default=0), "Bonus",
        "Lowers the face that cures: with 1, a d6 cures on 5 or 6. A penalty raises it.")
    rerolls: int = declare(
        "rolling", Whole(0, MOST_REROLLS, usual=4, default=0), "Rerolls",
        "On each roll, up to this many dice that would harm are rolled again, once.")
    armour: int | ByType[int] | None = declare(
        "toughness", Points(0, MOST_POOL, or_number=True), "Armour",
        "Taken off each roll's harm: 2 off every damage type, or poison=2 off that one alone.")
    resists: tuple[str, ...] = declare(
        "toughness", Types(), "Resists", "Damage types that are halved, rounding down.")
    immune: tuple[str, ...] = declare(
        "toughness", Types(), "Immune to", "Damage types that do nothing.")
    vulnerable: tuple[str, ...] = declare(
        "toughness", Types(), "Vulnerable to", "Damage types that are doubled.")
    save: int = declare(
        "saving", Whole(-MOST_BONUS, MOST_BONUS, usual=15, default=0), "Save bonus",
        "Added to the d20 of a saving throw.")
    advantage: int = declare(
        "saving", Whole(-1, 1, usual=1, default=0), "Advantage",
        "1 saves with the better of two d20s, and -1 with the worse.")
    # fmt: on

    if TYPE_CHECKING:  # it takes any table or list, and holds them as above

        def __init__(self, pools: Mapping[str, int], *more: Any, **inputs: Any) -> None: ...

    def _settle(self) -> dict[str, Any]:
        if not self.pools:
            raise InputError("pools", " is empty. Give the victim some points, such as HP=30.")
        deadly = self.pools if self.fatal is None else [self._pool("fatal", k) for k in self.fatal]
        settled: dict[str, Any] = {"fatal": tuple(each for each in self.pools if each in deadly)}
        for name in "recovery", "wounds":
            given = ((self._pool(name, key), each) for key, each in vars(self)[name].items())
            settled[name] = ByType(each for each in ByType(given, name).items() if each[1])
        for pool, lost in settled["wounds"].items():
            if lost >= self.pools[pool]:
                most = self.pools[pool] - 1
                raise InputError("wounds", f" for {pool!r} must be from 0 to {most:,}, not {lost}.")
        drains = ByType((damage, self._drained(pool)) for damage, pool in self.drains.items())
        return settled | {"drains": drains}

    def _pool(self, field: str, name: str) -> str:
        if pool := self.pools.named(name):
            return pool
        fault = f" names {shown(name)}, but the victim has {', '.join(map(repr, self.pools))}."
        raise InputError(field, fault + nearest(name, self.pools))

    def _drained(self, pool: str) -> str:
        if not self.pools.named(pool) and pool.casefold() in NOTHING:
            return "" if self.pools.named(NO_POOL) else NO_POOL
        return self._pool("drains", pool)

    def amended(self, changes: Mapping[str, Any]) -> Self:
        """A table changes only the entries that it lists. Pools that are all new start afresh."""
        if "pools" in changes and not any(map(self.pools.named, Victim(changes["pools"]).pools)):
            return self.of(**{"name": self.name, **changes})
        merged = dict(changes)
        for name, new in changes.items():
            if isinstance(old := self._given.get(name), ByType) and isinstance(new, Mapping):
                merged[name] = new and {**old, **{old.named(k) or k: new[k] for k in new}}
        return self.but(**merged)

    def pool_of(self, damage: str) -> str | None:
        """The points that a damage type comes off, if any. A near miss is refused."""
        if stated := self.drains.named(damage):
            return self.pools.named(self.drains[stated]) if self.drains[stated] else None
        hit_points = self.pools.named("HP")
        if pool := self.pools.named(damage) or (kind(damage) in D20_DAMAGE and hit_points):
            return pool
        meant = {kind(pool): pool for pool in self.pools}
        meant |= {alias: meant[short] for alias, short in ALIASES.items() if short in meant}
        # Short kinds of damage are a slip away from other words: cold and gold.
        meant |= {each: hit_points for each in sorted(D20_DAMAGE) if hit_points and len(each) > 5}
        words = kind(damage).split()
        for name, pool in meant.items():
            if name in words or is_slip(name, kind(damage)):
                raise ValueError(
                    f"The harm to {shown(damage)} comes off no points, but looks meant for "
                    f"{shown(pool)}. Mend the spelling, or set the victim's drains to "
                    f"{write_pairs({damage: pool})} or to {write_pairs({damage: NO_POOL})}."
                )
        return None

    def drained_by(self, types: Iterable[str]) -> ByType[tuple[str, ...]]:
        """For each pool that these damage types harm, the types that come off it."""
        goes = {damage: self.pool_of(damage) for damage in types}
        found = ((pool, tuple(each for each in goes if goes[each] == pool)) for pool in self.pools)
        return ByType(each for each in found if each[1])

    def guards(self, damage: str) -> tuple[int, bool, bool, bool]:
        """The armour against a type, and whether it is resisted, does nothing or is doubled."""
        armour = self.armour or 0
        if isinstance(armour, ByType):
            armour = armour[named] if (named := armour.named(damage)) else 0
        lists = self.resists, self.immune, self.vulnerable
        resists, immune, vulnerable = (kind(damage) in map(kind, each) for each in lists)
        return armour, resists, immune, vulnerable

    @property
    def guards_poison(self) -> bool:
        """Whether it has some toughness against poison that it lacks against plain HP."""
        return any(
            a and not b for a, b in zip(self.guards("poison"), self.guards("HP"), strict=True)
        )

    def taken(self, damage: str, dealt: Dice) -> Dice:
        """What one roll's harm of a type comes to: less armour, then halved, then doubled."""
        armour, resists, immune, vulnerable = self.guards(damage)
        if immune:
            return Dice()
        left = dealt + Dice(-min(armour, dealt.most)) if armour else dealt
        return left.scaled(divisor=1 + resists).scaled(times=1 + vulnerable)

    def taken_levels(self, levels: Harm) -> Harm:
        """`taken`, for each type and K."""
        if not (self.armour or self.resists or self.immune or self.vulnerable):
            return levels
        return Harm((name, tuple(self.taken(name, at) for at in levels[name])) for name in levels)

    def in_words(self, types: Iterable[str] = ()) -> str:
        """The victim in a few sentences, with what these damage types do to the pools."""
        types = list(types)
        harmed = self.drained_by(types)
        pools = []
        for pool, size in self.pools.items():
            notes = ["fatal" if pool in self.fatal else "not fatal"]
            if pool in self.wounds:
                notes.append(f"{self.wounds[pool]:,} already lost")
            if pool in self.recovery:
                notes.append(f"regains {self.recovery[pool]:,} between rolls")
            if pool not in harmed:
                notes += ["nothing harms it"] if types else []
            elif [each.casefold() for each in harmed[pool]] != [pool.casefold()]:
                notes.append(f"drained by {' and '.join(harmed[pool])}")
            pools.append(f"{size:,} {pool} ({', '.join(notes)})")
        idle = [each for each in types if not self.pool_of(each)]
        said = f"{self.name}: " * bool(self.name) + f"{', '.join(pools)}."
        said += f" Harm to {' or '.join(idle)} is only counted." * bool(idle)
        return said + f" Toughness: {tough}." if (tough := self._toughness(types)) else said

    def _toughness(self, types: Sequence[str]) -> str:
        def named(damage: str) -> str:
            is_idle = types and kind(damage) not in map(kind, types)
            return f"{damage} (not dealt here)" if is_idle else damage

        sign = "bonus" if self.bonus > 0 else "penalty"
        parts = [f"{sign} of {abs(self.bonus)}"] if self.bonus else []
        parts += [f"{self.rerolls} reroll{'s' * (self.rerolls > 1)} a roll"] if self.rerolls else []
        if isinstance(self.armour, ByType):
            parts += [f"armour {each:,} against {named(key)}" for key, each in self.armour.items()]
        elif self.armour:
            parts.append(f"armour {self.armour:,}")
        for name in "resists", "immune", "vulnerable":
            label = self.declared()[name].label.lower()
            parts += [f"{label} {named(damage)}" for damage in getattr(self, name)]
        return "; ".join(parts)

    def _key(self) -> tuple[object, ...]:
        fatal = frozenset(map(str.casefold, self.fatal))
        drains = ByType((damage, pool.casefold()) for damage, pool in self.drains.items())
        lists = (frozenset(map(kind, k)) for k in (self.resists, self.immune, self.vulnerable))
        numbers = self.bonus, self.rerolls, self.armour or 0, self.save, self.advantage
        return self.pools, fatal, self.recovery, self.wounds, self.name, drains, *lists, *numbers

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Victim) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


TOUGHNESS = tuple(Victim.flat("rolling", "toughness"))
"""The names of the inputs that make a victim tougher."""
