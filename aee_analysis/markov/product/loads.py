"""When a gauge first fills, and its load when the run ends. It need not be one that ends it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .. import limits
from ..arrays import Array, Floats, Ints
from ..model.gauge import Gauge
from ..model.ladder import Ladder
from ..model.moves import NEVER, TIMED_OUT, UNBOUNDED
from ..model.reward import Reward
from ..solution import DirectSolution, Solution
from ..threads import one_thread
from .box import Box
from .factored import factored
from .operator import Operator
from .solution import LOST, ProductSolution, watching
from .stepped import timeline

LARGEST = 2_000
"""Loads of a gauge whose last load is asked for. Its matrices are dense."""


class _Brimming(Gauge):
    """It never fills: what would go past its last load is spilt."""

    def advance(self, load: Array, net: Array | int, decay: Array | int) -> Ints:
        return np.maximum(np.minimum(load + net, self.size - 1) - decay, 0)


class _Latched(Gauge):
    """It never fills, and stays at its last load. Its last gain pays 1 for arriving there."""

    def advance(self, load: Array, net: Array | int, decay: Array | int) -> Ints:
        last = self.size - 1
        return np.where(
            (load == last) | (load + net >= last), last, super().advance(load, net, decay)
        )

    def kernel(self, move: int, tilted: Reward | None = None, power: int = 0) -> Floats:
        if tilted is not self.gains[-1]:
            return super().kernel(move, tilted, power)
        arriving = np.zeros((self.size, self.size + 1))
        arriving[:-1, -2] = super().kernel(move)[:-1, -2]
        return arriving


def _unending(kind: type[Gauge], gauge: Gauge, *gains: Reward) -> Gauge:
    return kind(
        **vars(replace(gauge, size=gauge.size + 1, outcome=NEVER, gains=gauge.gains + gains))
    )


def _nothing(gauge: Gauge) -> Reward:
    return Reward.of(0 * gauge.decay.kind)


@one_thread
def fills(
    watched: Gauge,
    steps: int,
    ladder: Ladder,
    gauges: Sequence[Gauge],
    whole: Solution,
    outcome: int | None,
) -> Floats:
    """The chance that a gauge first fills on each step, given an outcome of the ``whole`` run."""
    chance = 1.0 if outcome is None else float(whole.outcomes[outcome])
    if watched in gauges and outcome not in (None, ladder.moves.outcomes.index(watched.outcome)):
        return np.zeros(steps)
    if outcome is None or watched in gauges:
        stopping = ProductSolution(*watching(watched, ladder, gauges), chance)
        full = None if outcome is None else len(ladder.moves.outcomes) - 1
        if full is not None and not stopping.outcomes[full] > 1e-250:
            return np.zeros(steps)
        share = 1.0 if full is None else stopping.outcomes[full] / chance
        each = share * stopping.timeline(steps, [], full).ended[:, -2]
    else:
        arrives = _nothing(watched)
        latch = _unending(_Latched, watched, arrives)
        solution = ProductSolution(ladder, [latch, *gauges], chance)
        if solution.factored:
            line = timeline(solution.factored, steps, [arrives], outcome)
        else:
            before, after = solution.explicit.loads(latch)
            arrives = Reward.of((before < watched.size) & (after == watched.size))
            line = DirectSolution(solution.explicit.ladder, LOST * chance).timeline(
                steps, [arrives], outcome
            )
        each = line.reached * line.shares[0][:, 0]
    return np.pad(each, (0, steps - len(each)))


@one_thread
def last_loads(
    watched: Gauge, ladder: Ladder, gauges: Sequence[Gauge], whole: Solution, chance: float
) -> Floats:
    """The chance of each outcome (down) with each load from 0 to full (across), but for "never".

    The last move has no decay, unless the level is above its mark ``_over_at``. What is left out
    is negligible beside ``chance``.
    """
    if watched.size > LARGEST:
        raise limits.TooLargeError("points of one kind", LARGEST, "Give the victim fewer points.")
    ends = len(ladder.moves.outcomes) - 1
    if watched.can_fall and watched not in gauges:
        return _last_loads(ladder, [_unending(_Brimming, watched), *gauges], chance)[:ends, :-1]
    # Once full it stays so, and the runs that are not followed to their end are all the rest.
    table = _last_loads(*watching(watched, ladder, gauges), chance)
    if watched in gauges:
        table[ladder.moves.outcomes.index(watched.outcome), -1] = table[ends, -1]
    elif table[ends, -1]:
        table[:ends, -1] = (whole.outcomes[:ends] - table[:ends].sum(1)).clip(0, table[ends, -1])
    return table[:ends]


def _last_loads(ladder: Ladder, gauges: Sequence[Gauge], chance: float) -> Floats:
    """The same for the first gauge: the visits to each state, times the moves that end a run."""
    solution, moves = factored(ladder, gauges, LOST * chance), ladder.moves
    over_at = moves.marks.get("_over_at", np.full(len(moves.source), UNBOUNDED))
    chain, visits, gauges = solution.chain, solution.visits, solution.gauges
    operator = Operator(chain, gauges, np.unique(over_at, return_inverse=True)[1])
    stills = operator.kernel(replace(gauges[0], decay=_nothing(gauges[0])))
    above = over_at[operator.sample, None]
    decays = (above < UNBOUNDED) & (chain.level > above)
    over, later = (operator.flows(Box.of(visits), 0, each) for each in (~decays, decays))
    # A full gauge or the deadline ends a run before any decay.
    sudden = [TIMED_OUT, *(gauge.outcome for gauge in gauges)]
    is_sudden = np.isin([*moves.outcomes, ""], sudden)
    table = np.einsum("lte,tlm->em", over[0] + later[0] * is_sudden, stills, optimize=True)
    table += np.einsum("lte,tlm->em", later[0] * ~is_sudden, operator.kernels[0], optimize=True)
    table[:, -1] = np.einsum("lte,tl->e", over[1] + later[1], stills[..., -1])
    return np.asarray(table)
