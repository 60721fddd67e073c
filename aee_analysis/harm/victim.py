"""Who the poison is in: the pools that its harm wears down."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..inputs import shown, table, text, whole
from ..pairs import NOTHING, write_pairs
from .types import ALIASES, D20_DAMAGE, ByType, kind

MOST_POOL = 10_000
NO_POOL = "none"
"""What `drains` gives for a type that comes off no pool."""


@dataclass(frozen=True, init=False, eq=False)
class Victim:
    """Pools of points, by damage type. Draining a ``fatal`` one (by default, any) is death."""

    pools: ByType[int]
    fatal: tuple[str, ...]
    recovery: Mapping[str, int]
    """Wounds that heal between one roll and the next."""
    wounds: Mapping[str, int]
    """Wounds taken before the first roll."""
    name: str
    drains: ByType[str]
    """The pool that a damage type comes off, where its name does not say."""

    def __init__(
        self,
        pools: Mapping[str, int],
        fatal: Iterable[str] | None = None,
        recovery: Mapping[str, int] | None = None,
        wounds: Mapping[str, int] | None = None,
        name: str = "",
        drains: Mapping[str, str] | None = None,
    ) -> None:
        sizes = ByType(
            (
                (key, whole(f"The pool {shown(key)}", size, 1, MOST_POOL))
                for key, size in table("pools", pools, "{'HP': 30}").items()
            ),
            "pools",
        )
        if not sizes:
            raise ValueError("pools is empty. Give the victim one, such as {'HP': 30}.")
        fatal = sizes if fatal is None else [fatal] if isinstance(fatal, str) else fatal
        if not isinstance(fatal, Iterable):
            raise ValueError(
                f"fatal must list pools, such as [{next(iter(sizes))!r}], not {shown(fatal)}."
            )
        deadly = {sizes.chosen("A fatal pool", each) for each in fatal}
        unhurt = ByType((each, size - 1) for each, size in sizes.items())
        vars(self).update(
            pools=sizes,
            fatal=tuple(each for each in sizes if each in deadly),
            recovery=_by_pool("recovery", recovery, ByType((each, MOST_POOL) for each in sizes)),
            wounds=_by_pool("wounds", wounds, unhurt),
            name=text("The victim's name", name),
            drains=ByType(
                (
                    (damage, _drained(pool, sizes))
                    for damage, pool in table("drains", drains, "{'venom': 'BODY'}").items()
                ),
                "drains",
            ),
        )

    def but(self, **changes: Any) -> Victim:
        """The same victim with some fields replaced. A pool that stays keeps all that it had."""
        pools = Victim(changes.pop("pools", self.pools)).pools
        spared = {pools.named(each) for each in self.pools if each not in self.fatal}
        kept: dict[str, Any] = {
            "fatal": [each for each in pools if each not in spared],
            "recovery": {key: each for key, each in self.recovery.items() if pools.named(key)},
            "wounds": {key: each for key, each in self.wounds.items() if pools.named(key)},
            "name": self.name,
            "drains": {
                damage: pool
                for damage, pool in self.drains.items()
                if pools.named(pool) or pool not in self.pools
            },
        }
        return Victim(pools, **kept | changes)

    def pool_of(self, damage: str) -> str | None:
        """The pool that a damage type comes off, if any. A near miss is refused."""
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
            if name in words or _is_slip(name, kind(damage)):
                raise ValueError(
                    f"The harm to {shown(damage)} comes off no pool, but looks meant for "
                    f"{shown(pool)}. Mend the spelling, or set the victim's drains to "
                    f"{write_pairs({damage: pool})} or to {write_pairs({damage: NO_POOL})}."
                )
        return None

    def drained_by(self, types: Iterable[str]) -> ByType[tuple[str, ...]]:
        """For each pool that these damage types harm, the types that come off it."""
        goes = {damage: self.pool_of(damage) for damage in types}
        found = ((pool, tuple(each for each in goes if goes[each] == pool)) for pool in self.pools)
        return ByType(each for each in found if each[1])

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
        return said + f" No pool is drained by {' or '.join(idle)}." * bool(idle)

    def _key(self) -> tuple[object, ...]:
        fatal = frozenset(map(str.casefold, self.fatal))
        drains = ByType((damage, pool.casefold()) for damage, pool in self.drains.items())
        return self.pools, fatal, self.recovery, self.wounds, self.name, drains

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Victim) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


def _is_slip(one: str, other: str) -> bool:
    """Whether two letters were swapped or, in a longer word, one is wrong, missing or extra."""
    a, b = one, other
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    if a[2:] == b[2:] and a[:2] == b[1::-1]:
        return True
    # HP and FP, or CON and COM, are different things.
    return max(len(one), len(other)) > 3 and (a[1:] in (b, b[1:]) or a == b[1:])


def _drained(pool: object, pools: ByType[int]) -> str:
    if not pools.named(pool) and str(pool).casefold() in NOTHING:
        return "" if pools.named(NO_POOL) else NO_POOL
    return pools.chosen("A pool in drains", pool)


def _by_pool(field: str, value: object, most: ByType[int]) -> ByType[int]:
    given = table(field, value, f"{{{next(iter(most))!r}: 1}}")
    points = ByType(
        ((most.chosen(f"A pool in {field}", key), each) for key, each in given.items()), field
    )
    checked = {
        name: whole(f"{field} for {name!r}", each, 0, most[name]) for name, each in points.items()
    }
    return ByType((name, each) for name, each in checked.items() if each)
