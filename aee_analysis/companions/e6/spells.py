"""Magical Backlash: casting on when the Spell Points are gone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from ...inputs import shown, switch, whole
from ...markov import End, Step
from ...result import Result, Wait
from ...words import Summary, counted, percent
from ..total import Total
from .basics import MOST_POINTS, PAIRS, bonus_of, faces, pairs
from .effects import EFFECTS, ENDINGS, PERMANENT

MOST_SPELLS = 1_000

_D30 = Counter((ENDINGS.get(entry), entry in PERMANENT) for entry in EFFECTS)
"""The faces of the d30, by whether they stop the caster and whether they last for good."""


class Casting(NamedTuple):
    """A caster part of the way through the day."""

    cast: int
    points: int
    stack: int

    def __str__(self) -> str:
        return f"{self.cast} cast, points {self.points}, stack {self.stack}%"


def spell_points(level: int, modifier: int, extra: int = 0) -> int:
    """A caster's points for the day. ``extra`` counts Extra Spell Points feats."""
    points = whole("level", level, 1, 100) + bonus_of("modifier", modifier)
    return max(points, 1) + 2 * whole("extra", extra, 0, 100)


def backlash(
    *,
    spells: Iterable[int],
    points: int,
    spellcraft: int,
    dc: int | Mapping[int, int],
    masters: int = 0,
    dispirited: bool = False,
    any_trigger_resets: bool = False,
    feat_per_spell: bool = False,
) -> Backlash:
    """A day's spells, given by level in the order cast. ``dc`` is one DC, or one for each level.

    ``masters`` counts Backlash Master feats.
    """
    levels, bonus = _levels(spells), bonus_of("spellcraft", spellcraft)
    dispirited, feats = switch("dispirited", dispirited), 5 * whole("masters", masters, 0, 20)
    resets = switch("any_trigger_resets", any_trigger_resets)
    per_spell = switch("feat_per_spell", feat_per_spell)
    off_share, off_chance = (feats, 0) if per_spell else (0, feats)
    negates = {n: pairs(faces(bonus, _dc(dc, n)), dispirited) for n in sorted(set(levels)) if n}

    def cast(now: Casting) -> Iterator[Step[Casting]]:
        def then(points: int, stack: int) -> Casting | End:
            last = now.cast + 1 == len(levels)
            return End("finished") if last else Casting(now.cast + 1, points, stack)

        level = levels[now.cast]
        if level <= now.points:
            yield 1, then(now.points - level, now.stack), {}
            return
        # Past a chance of 100%, a higher stack changes nothing.
        stack = min(now.stack + max(10 * level - off_share, 0), 100 + off_chance)
        chance = max(stack - off_chance, 0)
        yield (100 - chance) * PAIRS * len(EFFECTS), then(0, stack), {}
        negated = then(0, 0 if resets else stack)
        yield chance * negates[level] * len(EFFECTS), negated, {"triggers": 1}
        for (ending, permanent), ways in _D30.items():
            marks = {"triggers": 1, "effects": 1, "permanent": permanent}
            after = End(ending) if ending else then(0, 0)
            yield chance * (PAIRS - negates[level]) * ways, after, marks

    start = Casting(0, whole("points", points, 0, MOST_POINTS), 0)
    outcomes, marks = ["dead", "collapsed", "finished"], ["triggers", "effects", "permanent"]
    title = f"{counted(len(levels), 'spell')} on {counted(start.points, 'Spell Point')}"
    readings = {"any_trigger_resets": resets, "feat_per_spell": per_spell}
    return Backlash.of(start, cast, outcomes, marks=marks, title=title, readings=readings)


def _levels(spells: object) -> list[int]:
    listed = isinstance(spells, Iterable) and not isinstance(spells, str | Mapping)
    levels = list(spells) if listed else []  # type: ignore[call-overload]
    if not 1 <= len(levels) <= MOST_SPELLS:
        raise ValueError(
            f"spells must be a list of 1 to {MOST_SPELLS:,} spell levels, such as [1, 1, 3], "
            f"not {shown(spells)}."
        )
    return [whole(f"The level of spell {n}", level, 0, 9) for n, level in enumerate(levels, 1)]


def _dc(dc: object, level: int) -> int:
    if not isinstance(dc, Mapping):
        return whole("dc", dc, 0, 200)
    if level not in dc:
        raise ValueError(f"dc has nothing for spell level {level}. Add it, or give one DC for all.")
    return whole(f"dc for spell level {level}", dc[level], 0, 200)


class Backlash(Result):
    """It ends ``dead``, ``collapsed``, or ``finished`` with the list."""

    step_name = "spells"
    spells = Total("The spells that are cast.")
    triggers = Total("The Spellcraft checks that are called for.")
    effects = Total("The rolls of the d30. ``.at_least_one`` is the chance of any effect.")
    permanent = Total("The effects that last for good, death aside.")

    @cached_property
    def first_effect(self) -> Wait:
        """The chance of an effect, and the spell that brings the first."""
        return Wait(self, "An effect", self.moves.marks["effects"] > 0)

    def summary(self) -> Summary:
        """The risks of the day, in plain words."""
        chance = f"{percent(self.effects.at_least_one)}."
        return self._card(
            ("Any effect", chance if self.condition else self.first_effect.words),
            ("For good", f"Chance of a permanent effect: {percent(self.permanent.at_least_one)}."),
            finished="gets through the list",
        )
