"""Chooses which states of a ladder to write out, so that those left out hardly matter.

A finite ladder is written out whole, or thinned if it is too large. An infinite one is capped by
Lundberg's inequality, or else has the phases in which a run can stay long handed to a `Walk`.
"""

import math
from contextlib import suppress

import numpy as np

from . import limits
from .absorption import Absorption
from .arrays import Floats, joined
from .model.ladder import Ladder
from .qbd.drift import endless_classes, sinks
from .qbd.first_passage import Walk
from .qbd.lundberg import capped
from .states import graph, time_expansion
from .states.chain import unroll

NEGLIGIBLE = 1e-18
"""The chance that a solution may leave out, as a share of the chance it is asked about."""

_SMALL_CHAIN = 300_000  # edges under a deadline: up to here, an outright answer is still instant


def solve(ladder: Ladder, negligible: float = NEGLIGIBLE) -> Absorption:
    """Solve a ladder whole if that can be done, or else but for a negligible chance."""
    if ladder.is_finite:
        return _solve_finite(ladder, negligible)
    moves = ladder.moves
    if moves.links.restart.any() or moves.size > 1:  # or else a walk is cheaper
        with suppress(limits.TooLargeError):
            if solution := _solve_capped(ladder, negligible):
                return solution
    return solve_infinite(ladder, np.ones(1), negligible)


def _solve_capped(ladder: Ladder, negligible: float) -> Absorption | None:
    slip = negligible
    while slip > 1e-280 and (finite := capped(ladder, slip)):
        solution = _solve_low(finite, negligible) or _solve_finite(finite, negligible)
        # Each restart is one more chance to pass the cap.
        restarts = solution.chance * ladder.moves.links.restart[solution.chain.link]
        tries = 1 + float(solution.visits[solution.source] @ restarts)
        if slip * tries <= 1000 * negligible:
            solution.lost += slip * tries
            return solution
        slip = negligible / tries
    return None


def _solve_low(ladder: Ladder, negligible: float) -> Absorption | None:
    """Only the low levels of a capped ladder, if runs end long before they climb to its cap."""
    height = 4 * ladder.jump
    # The least chance of never ending decides a mean, so then nothing can be left out.
    # Past 0.7 of the cap, too little would be saved to risk a second solve.
    while ladder.highest_start + height < ladder.top * 0.7 and not endless_classes(ladder.moves):
        solution = Absorption(unroll(ladder, top=ladder.highest_start + height))
        if solution.lost <= negligible:
            return solution
        # The chance of climbing falls off exponentially.
        height = int(1.2 * height * math.log(negligible) / math.log(min(solution.lost, 0.5)))
    return None


def _solve_finite(ladder: Ladder, negligible: float) -> Absorption:
    try:
        chain = (
            time_expansion.timed(ladder, most=_SMALL_CHAIN) if ladder.deadline else unroll(ladder)
        )
    except limits.TooLargeError:
        # A product of tables is seldom thin, and the least chance of never ending decides a mean.
        if not ladder.deadline and (ladder.moves.base or endless_classes(ladder.moves)):
            raise
        thin = time_expansion.timed if ladder.deadline else time_expansion.thinned
        chain = thin(ladder, negligible / 10)
    return Absorption(chain)


def solve_infinite(ladder: Ladder, mass: Floats, negligible: float) -> Absorption:
    """Hand the phases in which a run can stay long to a `Walk`, and write out the others."""
    moves = ladder.moves
    resting = np.zeros(moves.size, bool)
    for phases in sinks(moves):
        resting[phases] = moves.ceiling[phases].any()
    top = ladder.highest_start + 8 * ladder.jump
    while True:
        walk = Walk(ladder, resting) if resting.any() else None
        restarts = walk.restarts if walk else np.zeros(0, np.intp)
        states = joined([ladder.start, (restarts, np.full_like(restarts, ladder.level))])
        chain = unroll(ladder.starting(*states), top, resting)
        solution = Absorption(chain, mass, walk)
        if solution.lost <= negligible:
            return solution
        over = np.flatnonzero(chain.target == chain.lost)
        over = over[solution.visits[chain.source[over]] > negligible / len(over)]
        slow = resting | graph.reachable(moves.phase_graph, moves.links.target[chain.link[over]])
        block, edges = slow.sum() * ladder.jump, len(chain.link)
        # A walk costs the cube of its block, and a taller piece in proportion to its edges.
        if block**3 < 4 * edges or (edges > limits.EDGES / 20 and block <= limits.BLOCK):
            resting = slow
        else:
            top *= 2
