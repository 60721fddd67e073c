"""Places a poison among the reference poisons that d20 players know."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..harm.types import D20_DAMAGE, kind
from ..harm.victim import Victim
from ..result import Result
from ..tabular import Tabular
from ..words import amount, percent
from .curves import bonus
from .presets import references
from .results import Source, result_of
from .systems import analyse

_POINTS = "HP"
_REMOTE = 0.005


class Notch(NamedTuple):
    """What one poison does to the victim."""

    name: str
    dead: float
    harm: float
    """The mean harm, in hit points."""

    @property
    def severity(self) -> tuple[float, float]:
        """A remote chance of death says less than the harm does."""
        return self.dead * (self.dead >= _REMOTE), self.harm


@dataclass(frozen=True, repr=False)
class Yardstick:
    """A poison, and the reference poisons that do harm, from the mildest up."""

    poison: Notch
    references: tuple[Notch, ...]
    save: int
    note: str
    """How the two were made comparable, if that took anything."""

    @property
    def milder(self) -> Notch | None:
        """The worst reference poison that is no worse than this one."""
        below = [each for each in self.references if each.severity <= self.poison.severity]
        return below[-1] if below else None

    @property
    def worse(self) -> Notch | None:
        """The mildest reference poison that is worse."""
        return next((x for x in self.references if x.severity > self.poison.severity), None)

    @property
    def words(self) -> str:
        """Where it lies, in a sentence."""
        milder, worse, parts = self.milder, self.worse, []
        if milder:
            how = "deadlier than" if self.poison.severity[0] else "more harmful than"
            how = "as bad as" if milder.severity == self.poison.severity else how
            parts.append(f"{how} {milder.name.lower()}" + ", the worst of them" * (not worse))
        if worse:
            parts.append(f"milder than {worse.name.lower()}" + ", the mildest" * (not milder))
        said = f"{', '.join(parts)}, at a save of {bonus(self.save)}."
        return f"{said[0].upper()}{said[1:]} {self.note}".strip()

    def _tabular(self) -> Tabular:
        notches = sorted([*self.references, self.poison], key=lambda each: each.severity)
        place = next(i for i, each in enumerate(notches) if each is self.poison)
        rows = [[each.name, percent(each.dead), amount(each.harm)] for each in notches]
        rows[place][0] = f"» {self.poison.name}"
        headings = ["Poison", "Dead", "Mean harm"]
        return Tabular(headings, rows, above=[self.words], right=[1, 2], chosen=place)

    def __repr__(self) -> str:
        return repr(self._tabular())

    def _repr_html_(self) -> str:
        return self._tabular()._repr_html_()


def yardstick(poison: Source, victim: Victim | None = None) -> Yardstick:
    """Which reference poisons it lies between: by the chance of death, and then by mean harm."""
    result = result_of(poison, victim)
    victim = victim or result.victim
    harm, note = _in_hit_points(result, victim)
    name = getattr(getattr(result, "poison", None), "name", "") or "This poison"
    if failed := result.chances.get("failed", 0.0):
        note = f"{note} Its failure counts as death.".strip()
    notch = Notch(name, result.chances.get("dead", 0.0) + failed, harm)
    stand_in = victim and _stand_in(victim, _pool(result, victim))
    return Yardstick(notch, _references(stand_in), victim.save if victim else 0, note)


def _pool(result: Result, victim: Victim) -> str:
    """The pool that the reference poisons come off: hit points, unless they cannot kill."""
    pools = [victim.pools.named(_POINTS), *victim.drained_by(result.harm), *victim.pools]
    return min(filter(None, pools), key=lambda pool: pool not in victim.fatal)


def _in_hit_points(result: Result, victim: Victim | None) -> tuple[float, str]:
    """The mean harm, with each pool's scaled to the size of the one that the references harm."""
    if not victim:
        others = [name for name in result.harm if kind(name) not in {"hp", *D20_DAMAGE}]
        counted = f", and {' and '.join(others)} counts as hit points" * bool(others)
        note = f"With no victim, it goes by mean harm alone{counted}."
        return sum(total.mean for total in result.harm.values()), note
    pool, shares = _pool(result, victim), {}
    for each, types in victim.drained_by(result.harm).items():
        shares[each] = sum(result.harm[name].mean for name in types) / victim.pools[each]
    worst = max(shares, key=lambda each: (each in victim.fatal, shares[each]), default=pool)
    size, notes = victim.pools[pool], []
    if pool != victim.pools.named(_POINTS):
        notes.append(f"The victim's {size:,} {pool} count as hit points.")
    if worst != pool:
        notes.append(f"Its harm to {worst} counts as the same share of {pool}.")
    return shares.get(worst, 0.0) * size, " ".join(notes)


def _stand_in(victim: Victim, pool: str) -> Victim:
    """The same victim, with poison damage coming off this pool."""
    types = {name for each in references().values() for name in each.levels}
    others = {name: each for name, each in victim.drains.items() if name.casefold() not in types}
    return victim.but(drains=others | dict.fromkeys(types, pool))


@lru_cache(maxsize=32)
def _references(victim: Victim | None) -> tuple[Notch, ...]:
    notches = []
    for name, each in references().items():
        if each.levels:
            course = analyse(each.but(victim=victim))
            harm = sum(total.mean for total in course.harm.values())
            notches.append(Notch(name, course.chances["dead"], harm))
    return tuple(sorted(notches, key=lambda each: each.severity))
