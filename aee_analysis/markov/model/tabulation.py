"""Builds a table of moves from nothing but a step function."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

import numpy as np

from .. import limits
from ..arrays import Flags
from .moves import NEVER, Moves

State = TypeVar("State", bound=Hashable)


@dataclass(frozen=True)
class End:
    """What a step function gives, in place of a state, to end with an outcome."""

    outcome: str


Step = tuple[int | Fraction, State | End, Mapping[str, int]]
"""A weight, where it leads, and its marks. A mark that is left out is 0."""


def tabulate(
    start: State,
    step: Callable[[State], Iterable[Step[State]]],
    outcomes: Sequence[str],
    *,
    marks: Sequence[str] = (),
    label: Callable[[State], str] = str,
    advice: str = "Use smaller inputs.",
    drains: str | None = None,
) -> Moves:
    """Follow ``step`` from ``start`` through every state that it can reach.

    A state's weights need only be in proportion to its chances. ``"never"`` joins the outcomes.
    ``drains`` names a mark that comes off the ladder's level: the first outcome comes when that is
    used up. A counter costs far less as the level than as part of the state.
    """
    names = (*(name for name in outcomes if name != NEVER), NEVER)
    number: dict[Hashable, int] = {End(name): ~i for i, name in enumerate(names)}
    number[start] = 0
    states = [start]
    rows: list[tuple[int, ...]] = []
    weights: list[int] = []
    chances: list[float] = []
    zeros = [0] * len(marks)
    for source, state in enumerate(states):
        found: dict[tuple[int, ...], int | Fraction] = {}
        for weight, after, shown in step(state):
            if weight <= 0:
                if not weight:
                    continue
                raise ValueError(f"A step from {label(state)} has the negative weight {weight}.")
            if (target := number.get(after)) is None:
                if isinstance(after, End):
                    raise ValueError(f"{after.outcome!r} is not one of the outcomes {names}.")
                target = number[after] = len(states)
                states.append(after)
            row = (source, target, *map(shown.get, marks, zeros))
            found[row] = found[row] + weight if row in found else weight
        if not found:
            raise ValueError(f"No step leads from {label(state)}: give it one, or an End.")
        scale = math.lcm(*[weight.denominator for weight in found.values()])
        whole = [weight.numerator * (scale // weight.denominator) for weight in found.values()]
        total = sum(whole)
        rows += found
        weights += whole
        chances += [weight / total for weight in whole]
        if len(rows) > limits.STEPPED_MOVES:
            raise limits.TooLargeError("moves", limits.STEPPED_MOVES, advice)
    columns = np.array(rows, np.intp).T.copy()
    amounts = dict(zip(marks, columns[2:], strict=True))
    drained = amounts[drains] if drains else np.zeros(len(rows), np.intp)

    def named(phase: int, level: int | None) -> str:
        left = f", {drains.strip('_')} {level}" if drains and level else ""
        return label(states[phase]) + left

    return Moves(
        size=len(states),
        outcomes=names,
        source=columns[0],
        target=columns[1],
        chance=np.array(chances),
        weights=lambda: np.array(weights, object),
        marks=amounts,
        shift=-drained,
        reach=drained,
        restart=np.zeros(len(rows), bool),
        label=named,
        advice=advice,
    )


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
