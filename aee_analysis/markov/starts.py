"""Means and outcome chances from every start of a ladder at once, in floats.

With Q the chances among states and G (states by columns) what one step gains, the mean totals V
solve the backward equation V = G + Q V (Kemeny and Snell, 1960). One factoring of I - Q serves
every start and every column. `exact.results` solves the same equation in fractions.
"""

import math

import numpy as np

from .arrays import Flags, Floats, Ints, sums
from .model.ladder import Ladder
from .states import graph
from .truncation import NEGLIGIBLE, solve


class EachStart:
    """Each result has a row for each start."""

    def __init__(self, ladder: Ladder) -> None:
        self._solution = solution = solve(ladder)
        self._moves, self._starts = ladder.moves, np.array(solution.chain.starts)
        cut = solution.target == solution.chain.lost
        lost = solution.chain.leak + sums(solution.source[cut], solution.chance[cut], solution.size)
        self.outright = ladder.is_finite and not lost.any()
        self.sound = not lost.any() or self._totals(lost).max() <= 1000 * NEGLIGIBLE
        """Whether the states that were left out, to suit the first start, matter to no other."""

    def _totals(self, gain: Floats) -> Floats:
        fundamental = self._solution.fundamental
        with np.errstate(all="ignore"):
            return np.asarray(fundamental.backward(gain * ~fundamental.trapped)[self._starts])

    def counts(self, kind: Ints, kinds: int) -> Floats:
        """The mean number of steps, and then of the moves of each kind."""
        solution, moves = self._solution, self._moves
        phase, walk, resting = solution.chain.phase, solution.walk, solution.resting
        by_phase = sums(moves.source * kinds + kind, moves.chance, moves.size * kinds)
        by_phase = by_phase.reshape(moves.size, kinds)
        gain = by_phase[phase]
        forever = (gain > 0) & solution.fundamental.trapped[:, None]
        if walk:
            gain[resting] = solution.stays @ by_phase[walk.phases]
            for each in np.unique(phase[resting]):
                states, ahead = resting[phase[resting] == each], walk.beyond(each)
                held = solution.fundamental.trapped[states, None] | (walk.drift >= 0)
                forever[states] = (held & ahead) @ (by_phase > 0)
        counts = np.array([self._totals(column) for column in gain.T]).T
        taken = solution.chance > 0
        infinite = endless(solution.source[taken], solution.target[taken], forever)
        counts[infinite[self._starts]] = math.inf
        return np.column_stack([counts.sum(1), counts])

    def chances(self) -> Floats:
        """The chance of each outcome."""
        outcomes = range(len(self._moves.outcomes))
        ends = np.array([self._solution.finishes(each)[self._starts] for each in outcomes])
        return np.asarray(ends / ends.sum(0)).T  # so that a certain outcome has the chance 1


def endless(source: Ints, target: Ints, forever: Flags) -> Flags:
    """Spread flags (states by columns) back to all the states that lead to them."""
    if not forever.any():
        return forever
    edges = graph.pattern(source, target, len(forever))
    spread = [graph.leading_to(edges, x.nonzero()[0]) if x.any() else x for x in forever.T]
    return np.array(spread).T
