"""Who the poison is in: the pools that its harm wears down."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..inputs import choice, shown, table, text, whole
from .types import ByType

MOST_POOL = 10_000


@dataclass(frozen=True, init=False, eq=False)
class Victim:
    """Pools of points, by damage type. Draining a ``fatal`` one (by default, any) is death."""

    pools: Mapping[str, int]
    fatal: tuple[str, ...]
    recovery: Mapping[str, int]
    """Wounds that heal between one roll and the next."""
    wounds: Mapping[str, int]
    """Wounds taken before the first roll."""
    name: str
    drains: Mapping[str, str]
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
        deadly = {choice("A fatal pool", each, sizes) for each in fatal}
        vars(self).update(
            pools=sizes,
            fatal=tuple(each for each in sizes if each in deadly),
            recovery=_by_pool("recovery", recovery, dict.fromkeys(sizes, MOST_POOL)),
            wounds=_by_pool("wounds", wounds, {each: size - 1 for each, size in sizes.items()}),
            name=text("The victim's name", name),
            drains=ByType(
                (
                    (damage, choice("A pool in drains", pool, sizes))
                    for damage, pool in table("drains", drains, "{'venom': 'BODY'}").items()
                ),
                "drains",
            ),
        )

    def drained_by(self, types: Iterable[str]) -> ByType[tuple[str, ...]]:
        """For each pool that these damage types harm, the types that come off it."""
        goes = {damage: self.drains.get(damage, damage).casefold() for damage in types}
        found = (
            (pool, tuple(damage for damage in goes if goes[damage] == pool.casefold()))
            for pool in self.pools
        )
        return ByType(each for each in found if each[1])

    def _key(self) -> tuple[object, ...]:
        fatal = frozenset(map(str.casefold, self.fatal))
        return self.pools, fatal, self.recovery, self.wounds, self.name, self.drains

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Victim) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


def _by_pool(field: str, value: object, most: Mapping[str, int]) -> ByType[int]:
    given = table(field, value, f"{{{next(iter(most))!r}: 1}}")
    points = ByType(
        ((choice(f"A pool in {field}", key, most), each) for key, each in given.items()), field
    )
    checked = {
        name: whole(f"{field} for {name!r}", each, 0, most[name]) for name, each in points.items()
    }
    return ByType((name, each) for name, each in checked.items() if each)
