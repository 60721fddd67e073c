"""The chances of the first totals, by a forward recursion on the total.

With x[t] the mean visits to each state while the total is t, and Q[a] the moves that pay a,

    x[t] (I - Q[0]) = x[t - 1] Q[1] + x[t - 2] Q[2] + ...

It is the matrix form of Panjer's (1981) recursion for a compound geometric sum.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from .. import limits
from ..arrays import Floats, Ints, quick, ranges
from ..linalg.gth import FundamentalMatrix
from ..model.ladder import Ladder
from ..model.reward import Reward
from ..states.chain import Chain

_MOST_PENDING = 30_000_000  # floats of x that are kept: 240 MB


@dataclass(frozen=True)
class Overshoot:
    """The runs whose total has reached ``total`` units, each caught on the step that got there."""

    total: int
    phase: Ints
    level: Ints
    mass: Floats
    """(units past the total, states): the chance of landing there."""
    ended: Floats
    """(units past the total, outcomes): the same for the runs that ended on that step."""

    @classmethod
    def opening(cls, ladder: Ladder) -> "Overshoot":
        """Before the first step."""
        phase, level = ladder.start
        return cls(
            0, phase[:1], level[:1], np.ones((1, 1)), np.zeros((1, len(ladder.moves.outcomes)))
        )

    def trimmed(self, negligible: float) -> "Overshoot":
        """Without states that together hold a negligible chance."""
        held = self.mass.sum(0)
        keep = held > negligible / len(held)
        keep[held.argmax()] = True
        return Overshoot(
            self.total, self.phase[keep], self.level[keep], self.mass[:, keep], self.ended
        )


def _split(chain: Chain, kind: Ints, kinds: int) -> tuple[Ints, Ints, Ints, Floats]:
    """The edges, split by the kinds of their moves: each part's source, target, kind and chance."""
    moves = chain.ladder.moves
    if kinds == 1:
        return chain.source, chain.target, np.zeros(len(chain.link), np.intp), chain.chance
    table = moves.by_kind(kind, kinds)
    count = np.diff(table.indptr)[chain.link].astype(np.intp)
    if count.sum() > limits.EDGES:
        raise limits.TooLargeError("transitions", limits.EDGES, moves.advice)
    part = ranges(table.indptr[chain.link].astype(np.intp), count)
    kind = table.indices[part].astype(np.intp)
    return chain.source.repeat(count), chain.target.repeat(count), kind, table.data[part]


class Recursion:
    """The recursion along one chain. A *tick* is one unit of reward."""

    def __init__(self, chain: Chain, reward: Reward) -> None:
        self.chain = chain
        size, kinds = chain.size, len(reward.ways)
        self._lags, table = reward.amounts[1:] // reward.unit, reward.chances[:, 1:]
        self._chances: Any = csr_array(table) if table.size > 8 * np.count_nonzero(table) else table
        self.span = int(self._lags.max(initial=1))
        if self.span * size > _MOST_PENDING:
            advice = "Use smaller or rounder amounts. " + chain.ladder.moves.advice
            raise limits.TooLargeError("states times the largest amount", _MOST_PENDING, advice)
        source, target, kind, chance = _split(chain, reward.kind, kinds)
        cells = target.astype(np.int32), (kind * size + source).astype(np.int32)
        self._paid = quick(csr_array((chance, cells), (chain.lost + 1, kinds * size)))
        self._solver = None
        # Moves that pay nothing take no time on this clock, so they are solved for, not stepped.
        if reward.chances[:, 0].any():
            leak = chain.leak + np.bincount(source, table.sum(1)[kind] * chance, size)
            chance = chance * reward.chances[kind, 0]
            free = chance > 0
            self._solver = FundamentalMatrix(source[free], target[free], chance[free], leak)
            out, trapped = free & (target >= size), np.flatnonzero(self._solver.trapped)
            self._free_exits = csr_array(
                (
                    np.append(chance[out], np.ones(len(trapped))),
                    (
                        np.append(target[out], np.full(len(trapped), chain.lost - 1)) - size,
                        np.append(source[out], trapped),
                    ),
                ),
                (chain.lost + 1 - size, size),
            )
        # The constants are the overheads of numpy's calls, in multiplications that take as long.
        self.cost = 10_000 + len(source) + self._chances.size * size + 20 * len(self._lags)
        """Roughly the multiplications in one tick."""
        self.cost += 20_000 + self._solver.work if self._solver else 0

    def advance(self, runs: Overshoot, ticks: int) -> tuple[Floats, Overshoot, float]:
        """The chance of each outcome at each tick, the next overshoot, and the chance lost."""
        chain, size, span = self.chain, self.chain.size, self.span
        history = np.zeros((span, size))
        ends = np.zeros((ticks + span, chain.lost + 1 - size))
        ends[: len(runs.ended), :-1] = runs.ended
        pending = np.zeros((span, size))
        for tick in range(ticks + span):
            paid = self._chances @ history[(tick - self._lags) % span]
            landed = self._paid @ paid.ravel()
            ends[tick] += landed[size:]
            mass = landed[:size]
            if tick < len(runs.mass):
                mass[: runs.mass.shape[1]] += runs.mass[tick]
            if tick >= ticks:
                pending[tick - ticks], mass = mass, np.zeros(size)
            elif self._solver:
                mass = self._solver.forward(mass)
                ends[tick] += self._free_exits @ mass
            history[tick % span] = mass
        after = Overshoot(runs.total + ticks, chain.phase, chain.level, pending, ends[ticks:, :-1])
        return ends[:ticks, :-1], after, float(ends[:, -1].sum())
