"""What one roll of the d30 does to the caster, retching included."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from ...dice import Dice
from ...inputs import choice, whole
from ...markov import End, Step
from ...result import Result
from ...words import Summary, how_much
from ..total import Total
from .basics import PAIRS, Pools, bonus_of, damage_dice, damage_ways, faces, pairs

_NAMES = """Debilitating Weakness, Overwhelming Fatigue, Arcane Internalization, Memory Wipe,
Temporary Blindness, Energy Lacerations, Violent Retching, Paralysis, The Ill Flame, Spell Reversal,
Partial Reversal (Self), Partial Reversal (Random), Partial Reversal (Target), Midnight Decay,
Life Force Drain, Suppressed Recovery, Conduit Overload, Total Collapse, Lingering Agony,
Spell Block, Apocalyptic Vision, Area Spell Drain, Permanent Atrophy, Eye Rupture, Necrosis,
Catastrophic Explosion, Rapid Aging, Supernatural Youth, Soul Withering, Withering Vacuum"""
EFFECTS: Mapping[int, str] = MappingProxyType(dict(enumerate(map(str.strip, _NAMES.split(",")), 1)))
"""The source prints no numbers, so these follow its order."""

ENDINGS = {18: "collapsed", 29: "dead", 30: "dead"}
PERMANENT = 23, 24, 25, 27, 28
RETCHING, FORTITUDE_TARGET = 7, 11
_HITS = {6: "2d6", 9: "3d6 2d6 1d6", 17: "1d6", 21: "8d8", 22: "3d8", 24: "3d6", 26: "10d10"}
_LOSSES = "spirit_lost", "vitality_lost"


def _bout(pools: Pools, fortitude: int) -> Iterator[tuple[int, int, Pools, bool]]:
    """The weight of each bout of retching, its damage, the pools after it, and whether it stops."""
    for damage in 1, 2, 3, 4:
        after = pools.hit(damage)
        saves = pairs(faces(fortitude, FORTITUDE_TARGET, naturals=True), not after.spirit)
        yield saves, damage, after, True
        yield PAIRS - saves, damage, after, False


class _Wounding(Result):
    spirit_lost = Total("The Fighting Spirit that is lost.")
    vitality_lost = Total("The Vitality that is lost.")

    def _losses(self) -> list[tuple[str, str]]:
        return [
            ("It costs", how_much(self.spirit_lost, "Fighting Spirit")),
            ("", how_much(self.vitality_lost, "Vitality")),
        ]


def retching(*, spirit: int, fortitude: int, vitality: int | None = None) -> Retching:
    """Bouts of 1d4 damage, until a Fortitude save is passed."""
    start, fortitude = Pools.of(spirit, vitality), bonus_of("fortitude", fortitude)

    def bout(pools: Pools) -> Iterator[Step[Pools]]:
        for weight, damage, after, stops in _bout(pools, fortitude):
            then = End("dying") if not after.vitality else End("recovered") if stops else after
            yield weight, then, {"damage": damage, **pools.losses(after)}

    title = f"Retching with {start}, Fortitude {fortitude:+}"
    return Retching.of(start, bout, ["recovered", "dying"], marks=["damage", *_LOSSES], title=title)


class Retching(_Wounding):
    """It ends ``recovered`` or ``dying``."""

    step_name = "bouts"
    bouts = Total("The bouts, each of which is a lost turn.")
    damage = Total("The damage that is rolled, with any excess that is lost.")

    def summary(self) -> Summary:
        """How long and how bad, in plain words."""
        return self._card(self._how_long(), *self._losses())


class Struck(NamedTuple):
    """A caster part of the way through an effect. Before the d30 is rolled, ``entry`` is 0."""

    entry: int
    hits: int
    pools: Pools

    def __str__(self) -> str:
        return f"entry {self.entry}, hit {self.hits + 1}, {self.pools}" if self.entry else "d30"


def effect(
    entry: int | str | None = None,
    *,
    spirit: int,
    vitality: int | None = None,
    constitution: int = 10,
    fortitude: int = 0,
    modifier: int = 0,
    spell_level: int = 1,
    spell_damage: int | str = 0,
) -> Effect:
    """One of the `EFFECTS`, by number or name; with none, the d30 is rolled.

    ``modifier`` is the casting modifier, and ``spell_damage`` is what the spell itself deals.
    """
    if isinstance(entry, str):
        entry = list(EFFECTS.values()).index(choice("entry", entry, EFFECTS.values())) + 1
    chosen = 0 if entry is None else whole("entry", entry, 1, len(EFFECTS))
    start, fortitude = Pools.of(spirit, vitality), bonus_of("fortitude", fortitude)
    hits = _hits(whole("spell_level", spell_level, 0, 9), modifier, spell_damage)
    drains = _drains(whole("constitution", constitution, 1, 100))

    def suffer(now: Struck) -> Iterator[Step[Struck]]:
        entry, taken, pools = now

        def then(weight: int, after: Pools, over: bool, hits: int = 0) -> Step[Struck]:
            ending = ENDINGS.get(entry, "standing" if after.vitality else "dying")
            going = after.vitality and not over
            return weight, Struck(entry, hits, after) if going else End(ending), pools.losses(after)

        if not entry:
            yield from ((1, Struck(face, 0, pools), {}) for face in EFFECTS)
        elif entry == RETCHING:
            yield from (then(ways, after, over) for ways, _, after, over in _bout(pools, fortitude))
        elif entry in hits:
            for damage, ways in hits[entry][taken].items():
                yield then(ways, pools.hit(damage), taken + 1 == len(hits[entry]), taken + 1)
        elif entry in drains:
            yield from (then(ways, pools.drained(n), True) for n, ways in drains[entry].items())
        else:
            yield then(1, Pools(0, 1) if ENDINGS.get(entry) == "collapsed" else pools, True)

    outcomes = "standing", "dying", "collapsed", "dead"
    name = f"{EFFECTS[chosen]} ({chosen})" if chosen else "A roll of the d30"
    first, title = Struck(chosen, 0, start), f"{name}, with {start}"
    return Effect.of(first, suffer, outcomes, marks=_LOSSES, title=title)


def _hits(
    spell_level: int, modifier: object, spell_damage: object
) -> dict[int, list[Counter[int]]]:
    """The ordinary hits that each entry deals, in turn."""
    hits = {n: [damage_ways(Dice.parse(hit)) for hit in each.split()] for n, each in _HITS.items()}
    inward = Dice.parse("d6") * (spell_level // 2) + Dice(-bonus_of("modifier", modifier))
    hits[3] = [damage_ways(inward)]
    if spell := damage_dice("spell_damage", spell_damage):
        hits[10], hits[11] = [damage_ways(spell)], [damage_ways(spell, divisor=2)]
    return hits


def _drains(constitution: int) -> dict[int, dict[int, int]]:
    """The weight of each loss of Constitution, which costs as much Vitality."""
    return {
        14: {min(4, constitution): 1, 0: 5},
        15: {max(constitution - 3, 0): 1},
        23: {1: 1},
        25: {min(2, constitution): 1},
    }


class Effect(_Wounding):
    """It ends ``standing``, ``dying``, ``collapsed`` or ``dead``."""

    def summary(self) -> Summary:
        """What it costs, in plain words."""
        return self._card(*self._losses())
