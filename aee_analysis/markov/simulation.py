"""Runs drawn at random from the same table of moves."""

from collections.abc import Mapping, Sequence

import numpy as np

from .arrays import Array, Floats, Ints, offsets
from .model.gauge import Gauge
from .model.ladder import Ladder
from .model.reward import Reward

UNFINISHED = "unfinished"


class _Urns:
    """Draws one row for each of many owners, from rows sorted by owner."""

    def __init__(self, owner: Ints, chance: Floats, random: np.random.Generator) -> None:
        self._first, self._random = offsets(owner, int(owner[-1]) + 1), random
        self._running = chance.cumsum()  # each owner's chances add up to 1

    def draw(self, owner: Ints) -> Ints:
        row = self._running.searchsorted(owner + self._random.random(len(owner)), "right")
        return row.clip(self._first[owner], self._first[owner + 1] - 1)


def simulate(
    ladder: Ladder,
    gauges: Sequence[Gauge],
    runs: int,
    random: np.random.Generator,
    most_steps: int,
    rewards: Mapping[str, Reward],
    sorting: tuple[Ints, int],
) -> tuple[Array, Ints, dict[str, Ints], Ints]:
    """Each run's outcome, steps, rewards and count of each kind of move."""
    moves, (kind, kinds) = ladder.moves, sorting
    names = np.array([*moves.outcomes, UNFINISHED], object)
    outcome, steps = np.full(runs, len(names) - 1), np.full(runs, most_steps)
    totals = {name: np.zeros(runs, np.intp) for name in rewards}
    counts = np.zeros((runs, kinds), np.intp)
    table = _Urns(moves.source, moves.chance, random)
    payouts = {
        reward: _Urns(np.indices(reward.chances.shape)[0].ravel(), reward.chances.ravel(), random)
        for reward in (*rewards.values(), *(each for gauge in gauges for each in gauge.draws))
    }
    loads = [np.full(runs, gauge.start) for gauge in gauges]
    going = np.arange(runs)
    phase, level = (each[:1].repeat(runs) for each in ladder.start)
    for step in range(1, most_steps + 1):
        move = table.draw(phase)
        counts[going, kind[move]] += 1
        drawn = {
            reward: reward.amounts[urns.draw(reward.kind[move]) % len(reward.amounts)]
            for reward, urns in payouts.items()
        }
        for name, reward in rewards.items():
            totals[name][going] += drawn[reward]
        phase, level = ladder.follow(level, moves.links.of_move[move], step)
        for gauge, load in reversed(list(zip(gauges, loads, strict=True))):
            load[going] = gauge.after(load[going], drawn)
            phase[load[going] == gauge.size] = ~moves.outcomes.index(gauge.outcome)
        ends = phase < 0
        outcome[going[ends]], steps[going[ends]] = ~phase[ends], step
        going, phase, level = going[~ends], phase[~ends], level[~ends]
        if not len(going):
            break
    return names[outcome], steps, totals, counts
