"""Totals of amounts that may be below 0, as fractions."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from ..arrays import Ints
from ..model.ladder import Ladder
from ..model.reward import Reward
from ..signed import rebased
from .results import Exact, ExactChances, fraction


class ExactSigned(ExactChances):
    """The total of an amount for each move, in fractions."""

    def __init__(self, exact: Exact, amounts: Ints) -> None:
        self._exact = exact
        self._offset, self._rest = rebased(exact.ladder, amounts)

    @cached_property
    def mean(self) -> Fraction | float:
        """The average."""
        mean = self._offset + self._exact.total(Reward.of(self._rest)).mean
        return mean if mean == math.inf else fraction(*mean.as_integer_ratio())

    def _at_most(self, x: int) -> Fraction:
        """The chance that a level of one more than x is never used up."""
        ladder, level = self._exact.ladder, x - self._offset + 1
        moves = ladder.moves
        if moves.reach.any():
            raise ValueError("Only the mean of this total is given as a fraction. Use the floats.")
        if level < 1:
            return Fraction(0)
        draining = replace(
            moves,
            outcomes=("more", *moves.outcomes),
            target=moves.target - (moves.target < 0),
            shift=-self._rest,
            reach=self._rest,
        )
        phase = ladder.start[0][0]
        level = min(level, int(draining.ceiling[phase]) + 1)
        more = Exact(Ladder(draining, 1, ladder.deadline).starting(phase, level)).chances["more"]
        return fraction(*(1 - more).as_integer_ratio())
