"""What happens on the first step, the second, and so on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from .. import limits
from ..absorption import Absorption
from ..accuracy import TOLERANCE
from ..arrays import Floats, Ints
from ..model.ladder import Ladder
from ..model.reward import Reward
from ..states.chain import Chain, ever_taller
from ..truncation import NEGLIGIBLE, solve, solve_infinite

Sorting = tuple[Ints, int] | Reward
"""The kind of each move and the number of kinds, or a reward, whose one share is its mean."""


@dataclass(frozen=True)
class Timeline:
    """A row for each step, as far as there can be one."""

    reached: Floats
    """The chance that the step is made."""
    ended: Floats
    """The chance of ending on it, by each outcome."""
    shares: list[Floats]
    """For each way of sorting the moves, the chance of each kind, given that the step is made."""


def timeline(
    solution: Absorption, steps: int, sortings: Sequence[Sorting], outcome: int | None
) -> Timeline:
    """Follow the runs with an outcome."""
    chain, ladder = solution.chain, solution.chain.ladder
    if chain.dropped is not None and ladder.deadline and outcome is None:
        # Thinning leaves out late steps, though what happens given that they are made is not rare.
        return _widened(ladder, steps, sortings)
    if not ladder.is_finite:
        return _widened(ladder, steps, sortings, solution, outcome)
    negligible = NEGLIGIBLE
    while True:
        result, lost = _follow(solution.chain, solution.finishes(outcome), steps, sortings)
        if lost < TOLERANCE or negligible < 1e-250:
            return result
        negligible *= NEGLIGIBLE * max(result.reached[-1], 1e-40)  # thin it less
        solution = solve(ladder, negligible)


def _widened(
    ladder: Ladder,
    steps: int,
    sortings: Sequence[Sorting],
    solution: Absorption | None = None,
    outcome: int | None = None,
) -> Timeline:
    """Follow the runs on a piece of the ladder that is tall enough to hold them."""
    for chain in ever_taller(ladder):
        finishes = np.ones(chain.lost + 1)
        if solution and outcome is not None:
            mass = np.full(chain.size, 1 / chain.size)
            negligible = NEGLIGIBLE * solution.outcomes[outcome]
            whole = solve_infinite(ladder.starting(chain.phase, chain.level), mass, negligible)
            known = whole.finishes(outcome)
            finishes[:-1] = np.append(known[: chain.size], known[whole.size : -1])
        result, lost = _follow(chain, finishes, steps, sortings, NEGLIGIBLE)
        if lost <= NEGLIGIBLE:
            break
    return result


def _follow(
    chain: Chain,
    finishes: Floats,
    steps: int,
    sortings: Sequence[Sorting],
    enough: float = math.inf,
) -> tuple[Timeline, float]:
    """The timeline and the chance that left the chain. It gives up once that passes ``enough``."""
    size, leak = chain.size, chain.leak
    if steps * len(chain.link) > limits.WORK:
        raise limits.TooLargeError("multiplications", limits.WORK, "Ask for fewer steps.")
    moves = chain.ladder.moves
    by_link = (
        moves.by_kind(each.kind, len(each.ways)) @ csr_array(each.means[:, None])
        if isinstance(each, Reward)
        else moves.by_kind(*each)
        for each in sortings
    )
    tables = [(chain.by_link(finishes[chain.target]) @ each).T.tocsr() for each in by_link]
    # The mass is rescaled at each step, so that shares stay accurate however rare the step is.
    mass, chance, lost = np.eye(1, size)[0] / finishes[0], 1.0, 0.0
    reached, ended, shares = [], [], []
    for landed in islice(chain.forward(mass, chain.chance), steps):
        reached.append(chance)
        shares.append([table @ mass for table in tables])
        ended.append(chance * (landed * finishes)[size:-1])
        lost += landed[-1] + mass @ leak
        going = float(landed[:size] @ finishes[:size])
        if going == 0 or lost > enough:
            break
        mass, chance = landed[:size], min(chance * going, 1.0)
        mass[:] = mass * (finishes[:size] > 0) / going
    result = Timeline(
        np.array(reached), np.array(ended), list(map(np.array, zip(*shares, strict=True)))
    )
    return result, lost
