"""Where the designer may look: which N, which T and which options."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Any

from ..inputs import InputError, choice, plain, shown
from ..inputs.spans import Span, unbroken
from ..poison.poison import BANGS, MOST_N, MOST_T, OPTIONS, Poison
from .amounts import in_full
from .brief import Brief

HANDFUL = 12
"""The most dice that are offered, unless it takes more."""
MOST_DICE_UNASKED = 20

_NEARBY = 4
_DESIGNED = "n", "t", "harm", "cumulative", "victim"
_CHANGE_HARM = {"armour", "resists", "immune", "vulnerable"}


class Bounds:
    """Every poison has the ``inputs``, and may have any of the ``options``."""

    def __init__(
        self,
        brief: Brief,
        /,
        n: Span | None = None,
        t: Span | None = None,
        options: Iterable[str] = (),
        **inputs: Any,
    ) -> None:
        if "cumulative" in inputs:
            raise ValueError("The designer gives each level in full, so leave cumulative out.")
        if like := brief.like:
            inputs = {"effects": effects_in_full(like), **inputs}
            inputs = {k: x for k, x in like.changed(inputs).items() if k not in _DESIGNED}
            if brief.rolls is None:  # it has no mean length to keep
                n, t = n or like.n, t or (1, like.t)
        if brief.rolls is None and (n is None or t is None):
            advice = ", such as 6, or else both N and T."
            raise InputError("Say how long it should last: give ", "rolls", advice)
        self._brief, self._inputs = brief, inputs
        self._targets = None if t is None else unbroken("t", t, MOST_T)
        most = min(max(MOST_DICE_UNASKED, like.n + _NEARBY if like else 0), MOST_N)
        span = range(1, most + 1) if n is None else unbroken("n", n, MOST_N)
        # A new poison that is to kill harms one fatal pool: the first, if that will do.
        kills = [[damage] for damage in brief.deadly_types if brief.dead is not None] or [[]]
        self._harms: list[Mapping[str, Sequence[int | str]]] = (
            [in_full(like)]
            if like
            else [{name: [0] for name in (*own, *brief.harm, *brief.drained)} for own in kills]
        )
        sample = self._rules(
            span[-1], {}, self._harms[0]
        )  # refuses bad inputs before any work is done
        least = max(span[0], (sample.fixed or 1) + 1 if sample.bang else 1)
        dice: Sequence[int] = range(least, span[-1] + 1)
        # Fewer dice than the top K could not use every level.
        first = max(brief.top, least)
        usual = [each for each in dice if first <= each <= max(HANDFUL, first + 7)]
        if like:
            dice = sorted(dice, key=lambda each: abs(each - like.n))
            usual = list(dice)[: 2 * _NEARBY + 1]
        self._dice = usual, [each for each in dice if each not in usual]
        self._options = [
            each for each in _allowed(options) if not inputs.keys() & _switched([each]).keys()
        ]
        self._eventful = "events" in sample.inputs()
        altered = self._eventful or (brief.victim and brief.victim.inputs().keys() & _CHANGE_HARM)
        is_plain = not (like or brief.dice or brief.drained or (brief.harm and altered))
        # Healing may undo a level, and harm that is split between fatal pools is never tried.
        is_odd = self._eventful or len(kills) > 1 or (brief.killers and sample.spare == "heal")
        self.is_orderly = is_plain and not is_odd
        """Whether every poison could be listed, and the sieve's reasoning is sure to hold."""

    def _rules(self, n: int, switches: Mapping[str, Any], harm: Mapping[str, Any]) -> Poison:
        inputs = {**self._inputs, **switches}
        return Poison.of(n=n, t=1, harm=harm, victim=self._brief.victim, **inputs)

    def rounds(self, slow: bool) -> Iterator[list[Poison]]:
        """Every N with every set of options, in batches, the simplest first. T is left at 1.

        The ``slow`` sets are kept apart, so that they cannot use up the effort: Progressively
        Worse against a victim who recovers makes a wide, infinite chain.
        """
        recovers = bool(self._brief.victim and self._brief.victim.recovery)
        for harm, dice in product(self._harms, self._dice):
            for sizes in [(0, 1), *((size,) for size in range(2, len(OPTIONS) + 2))]:
                sets = [each for size in sizes for each in combinations(self._options, size)]
                batch = [
                    self._rules(n, _switched(names), harm)
                    for n in dice
                    for names in sets
                    if len(BANGS.keys() & names) <= (n > 1)
                    and slow == (recovers and "worse" in names)
                ]
                if batch:
                    yield batch

    def targets(self, rules: Poison) -> range:
        """The T to try. By default they run past what the rolls would bring if all were sixes."""
        brief = self._brief
        own = brief.like.t if brief.like else 0
        most = max(math.ceil(rules.n * (brief.rolls or 1)) + 3, own)
        targets = self._targets or range(1, min(most, MOST_T) + 1)
        renewed = rules.refill or rules.worse or rules.spare == "target" or self._eventful
        if rules.exhaustion and not renewed:
            # A T above N runs the same course, but with no cure at its end.
            return range(targets[0], max(min(targets[-1], max(rules.n, own)), targets[0]) + 1)
        return targets


def effects_in_full(poison: Poison) -> dict[int, str]:
    """Its effects, with those written in its harm, for levels that are no longer cumulative."""
    spans, effects = poison.effect_spans, poison.effects
    said = {k: "; ".join(effects[at] for at in spans if k in spans[at]) for k in effects}
    return {k: words or effects[k] for k, words in said.items()}


def _allowed(options: Iterable[str] | None) -> list[str]:
    known = [*OPTIONS, *BANGS]
    groups = {"all": known, "bang": list(BANGS)}
    names = [options] if isinstance(options, str) else options or ()
    if isinstance(names, Mapping) or not isinstance(names, Iterable):
        raise ValueError(f"options must list names, such as ['balm'], not {shown(options)}.")
    chosen = {plain(choice("An allowed option", name, [*known, *groups])) for name in names}
    chosen |= {plain(name) for group in chosen & groups.keys() for name in groups[group]}
    return [name for name in known if plain(name) in chosen]


def _switched(names: Iterable[str]) -> dict[str, Any]:
    return dict(("bang", name) if name in BANGS else (name, True) for name in names)
