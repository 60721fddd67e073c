"""Attacks on Fighting Spirit and Vitality."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from ...inputs import switch, whole
from ...markov import Step, TooLargeError, limits
from ...result import Result, Wait
from ...words import Summary, percent
from ..total import Total
from .basics import PAIRS, Pools, bonus_of, damage_dice, damage_ways, faces

_ADVICE = "Lower spirit or vitality, or use fewer damage dice."


def attacks(
    *,
    spirit: int,
    bonus: int,
    ac: int,
    damage: int | str,
    vitality: int | None = None,
    threat: int = 20,
    multiplier: int = 2,
    nonlethal: bool = False,
    multiply: bool = False,
) -> Attacks:
    """One attack after another, until the target is dying.

    ``threat`` is the lowest roll that threatens a critical, and ``multiplier`` is the weapon's.
    """
    pools, dice = Pools.of(spirit, vitality), damage_dice("damage", damage)
    hits = faces(bonus_of("bonus", bonus), whole("ac", ac, 0, 200), naturals=True)
    criticals = min(21 - whole("threat", threat, 2, 20), hits) * hits
    multiplier = whole("multiplier", multiplier, 1, 5)
    nonlethal, multiply = switch("nonlethal", nonlethal), switch("multiply", multiply)
    once = damage_ways(dice)
    critical = _summed(once, multiplier) if multiply else once
    if pools.spirit * (len(once) + len(critical)) > limits.STEPPED_MOVES:
        raise TooLargeError("moves", limits.STEPPED_MOVES, _ADVICE)
    scale = critical.total() // once.total()

    def attack(left: int) -> Iterator[Step[int]]:
        def blow(weight: int, off_spirit: int, off_vitality: int) -> Step[int]:
            after = max(left - off_spirit, 0)
            off_vitality = min(off_vitality, pools.vitality)
            marks = {"_Vitality": off_vitality, "_spirited": left > 0, "_spent": not after}
            return weight, after, marks

        yield blow((PAIRS - 20 * hits) * critical.total(), 0, 0)
        for x, ways in once.items():
            wound = 0 if left else 1 if nonlethal else x
            yield blow((20 * hits - criticals) * ways * scale, x, wound)
            if not left:
                yield blow(criticals * ways * scale, 0, multiplier if nonlethal else x)
        if left:
            for x, ways in critical.items():
                yield blow(criticals * ways, x, 0 if nonlethal else max(x // 2, 1))

    return Attacks.of(
        pools.spirit,
        attack,
        ["dying"],
        marks=["_Vitality", "_spirited", "_spent"],
        drains="_Vitality",
        level=pools.vitality,
        label="Fighting Spirit {}".format,
        advice=_ADVICE,
        title=f"{dice}{' nonlethal' * nonlethal}, {percent(hits / 20)} to hit, against {pools}",
        readings={"multiply": multiply},
    )


def _summed(ways: Counter[int], times: int) -> Counter[int]:
    from flint import fmpz_poly

    power = fmpz_poly([ways[x] for x in range(max(ways) + 1)]) ** times
    return +Counter(dict(enumerate(map(int, power.coeffs()))))


class Attacks(Result):
    """It always ends ``dying``."""

    step_name = "attacks"
    attacks = Total("The attacks until the target is dying.")

    @cached_property
    def dispirited(self) -> Wait:
        """The chance that Fighting Spirit runs out, and the attack on which it does."""
        whole = Attacks(self.ladder, self.title)  # to be given the only outcome changes nothing
        return Wait(whole, "Dispirited", self.moves.marks["_spent"] > 0, "_spirited")

    @property
    def dying_with_spirit(self) -> float:
        """The chance of dying with Fighting Spirit in hand."""
        return self.dispirited.chances["dying"]

    def summary(self) -> Summary:
        """How long the target stands, in plain words."""
        return self._card(
            self._how_long(),
            (
                "Dispirited",
                self.dispirited.words if self.moves.marks["_spirited"].any() else "From the start.",
            ),
            ("Cut down", f"Dying with Fighting Spirit in hand: {percent(self.dying_with_spirit)}."),
        )
