"""Builds a table of moves from nothing but a step function."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Rational, Real
from operator import itemgetter
from typing import Any, TypeVar

import numpy as np

from ...inputs import shown
from .. import limits
from ..arrays import Flags, Ints
from .moves import NEVER, Moves
from .reward import Reward

ADVICE = "Use smaller inputs."

State = TypeVar("State", bound=Hashable)


@dataclass(frozen=True)
class End:
    """What a step function gives, in place of a state, to end with an outcome."""

    outcome: str


Step = tuple[int | Fraction, State | End, Mapping[str, Any]]
"""A weight, where it leads, and its marks: whole numbers, or dice. A mark that is left out is 0."""


def tabulate(
    start: State,
    step: Callable[[State], Iterable[Step[State]]],
    outcomes: Sequence[str],
    *,
    marks: Sequence[str] = (),
    label: Callable[[State], str] = str,
    advice: str = ADVICE,
    drains: str | None = None,
) -> Moves:
    """Follow ``step`` from ``start`` through every state that it can reach.

    A state's weights need only be in proportion to its chances. ``"never"`` joins the outcomes.
    ``drains`` names a mark that comes off the ladder's level: the first outcome comes when that is
    used up. A counter costs far less as the level than as part of the state.
    """
    if isinstance(outcomes, str) or isinstance(marks, str):
        raise ValueError("Give outcomes and marks as lists of names, such as ['top'].")
    names = (*dict.fromkeys(name for name in outcomes if name != NEVER), NEVER)
    number: dict[Hashable, int] = {End(name): ~i for i, name in enumerate(names)}
    number[start] = 0
    states = [start]
    rows: list[tuple[Any, ...]] = []
    weights: list[int] = []
    chances: list[float] = []
    zeros, declared = [0] * len(marks), set(marks)
    for source, state in enumerate(states):
        found: dict[tuple[Any, ...], int | Fraction] = {}
        for weight, after, paid in step(state):
            if not (type(weight) is int or isinstance(weight, Rational)) or weight < 0:
                raise ValueError(
                    f"A step from {label(state)} has the weight {shown(weight)}. "
                    "It must be a whole number or a Fraction, of 0 or more."
                )
            if not weight:
                continue
            if paid and not declared.issuperset(paid):
                stray = next(name for name in paid if name not in declared)
                raise ValueError(f"A step has the mark {stray!r}. Add it to marks={list(marks)}.")
            try:
                if (target := number.get(after)) is None:
                    if isinstance(after, End):
                        raise ValueError(f"{after.outcome!r} is not one of the outcomes {names}.")
                    target = number[after] = len(states)
                    states.append(after)
                row = (source, target, *map(paid.get, marks, zeros))
                found[row] = found[row] + weight if row in found else weight
            except TypeError:
                raise ValueError(
                    f"A step from {label(state)} has a state or a mark that can change, in "
                    f"{shown(after)} and {shown(paid)}. Use a tuple in place of a list."
                ) from None
        if not found:
            raise ValueError(f"No step leads from {label(state)}: give it one, or an End.")
        scale = math.lcm(*[weight.denominator for weight in found.values()])
        whole = [int(each.numerator) * (scale // int(each.denominator)) for each in found.values()]
        total = sum(whole)
        rows += found
        weights += whole
        chances += [weight / total for weight in whole]
        if len(rows) > limits.STEPPED_MOVES:
            raise limits.TooLargeError("moves", limits.STEPPED_MOVES, advice)
    columns = [list(map(itemgetter(i), rows)) for i in range(2 + len(marks))]
    read = {name: _amounts(name, column) for name, column in zip(marks, columns[2:], strict=True)}
    amounts = {name: each for name, each in read.items() if not isinstance(each, Reward)}
    if drains and drains not in amounts:
        raise ValueError(f"drains must be a mark that holds whole numbers, not {shown(drains)}.")
    drained = amounts[drains] if drains else np.zeros(len(rows), np.intp)

    def named(phase: int, level: int | None) -> str:
        left = f", {drains.strip('_')} {level}" if drains and level else ""
        return label(states[phase]) + left

    return Moves(
        size=len(states),
        outcomes=names,
        source=np.array(columns[0], np.intp),
        target=np.array(columns[1], np.intp),
        chance=np.array(chances),
        weights=lambda: np.array(weights, object),
        marks=amounts,
        shift=-drained,
        reach=drained,
        restart=np.zeros(len(rows), bool),
        label=named,
        advice=advice,
        dice={name: each for name, each in read.items() if isinstance(each, Reward)},
    )


def _amounts(mark: str, values: list[Any]) -> Ints | Reward:
    """A mark's whole numbers or, if some are dice (anything with ``ways``), its reward."""
    kinds = {value: kind for kind, value in enumerate(dict.fromkeys(values))}
    for value in kinds:
        number: Any = value if isinstance(value, Real | np.bool_) else math.nan
        is_whole = abs(number) <= limits.MARK and number % 1 == 0
        if not (is_whole or hasattr(value, "ways")):
            raise ValueError(
                f"The mark {mark!r} must be a whole number up to {limits.MARK:,}, or dice such as "
                f"Dice.parse('2d6'), not {shown(value)}."
            )
    if not any(hasattr(value, "ways") for value in kinds):
        return np.array(values, np.intp)
    ways = [getattr(value, "ways", None) or {int(value): 1} for value in kinds]
    return Reward.rolled(np.array([kinds[value] for value in values]), ways)


def stopped(moves: Moves, flags: Flags, outcome: str) -> Moves:
    """The same table, but with the flagged moves ending a run with a new outcome."""
    new = ~(len(moves.outcomes) - 1)
    target = np.where(moves.target == new, new - 1, moves.target)  # "never" stays last
    return replace(
        moves,
        outcomes=(*moves.outcomes[:-1], outcome, NEVER),
        target=np.where(flags, new, target),
        reach=np.where(flags, 0, moves.reach),
    )
