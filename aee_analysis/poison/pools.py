"""Every roll of every pool that a course can reach, as a table of moves."""

import math
from functools import cache, lru_cache

import numpy as np

from ..markov import NEVER, TIMED_OUT, Moves, TooLargeError, limits
from ..markov.arrays import Array, Ints, Register, joined, ranges
from .roll import Pool, Rules, roll

OUTCOMES = ("cured", "burnt_out", "out_of_dice", "failed", "dead", TIMED_OUT, NEVER)
ADVICE = "Lower n, t or max_rolls, or use fewer options."
_DICE = np.int16  # millions of rolls go several times as fast in small numbers


@lru_cache(maxsize=8)
def moves_of(rules: Rules, smaller: tuple[tuple[int, int], ...] = ()) -> Moves:
    """The moves do not depend on the need, so one table serves every T.

    It can serve ``smaller`` pools too, each an N and its held ones, if no rule brings back N dice.
    They are phases 1, 2 and so on.
    """
    shape = (rules.n + 1, rules.n + 1, rules.held + 1, 2)
    register = Register(math.prod(shape))
    full = [(n - held, 0, held, 0) for n, held in ((rules.n, rules.held), *smaller)]
    start = np.ravel_multi_index(tuple(np.array(full).T), shape)
    frontier, rows = register.add(start), 0
    all_hits, all_sixes = _falls(rules.n)
    pools, found = [], []
    while len(frontier):
        dice = np.unravel_index(frontier, shape)
        count = (dice[0] + 1) * (dice[0] + 2) // 2
        if (rows := rows + int(count.sum())) > limits.MOVES:
            raise TooLargeError("moves", limits.MOVES, ADVICE)
        fall = ranges(0 * count, count)
        hits, sixes = all_hits[fall], all_sixes[fall]
        pool = np.array(dice, _DICE)
        before = Pool(*pool.repeat(count, 1))
        rolled = roll(rules, before, hits - sixes, sixes)
        key = np.ravel_multi_index(rolled.pool, shape)
        key[rolled.runs_out] = ~OUTCOMES.index("out_of_dice")
        key[rolled.burns_out] = ~OUTCOMES.index("burnt_out")
        key[rolled.resets] = start[0]
        key[rolled.fails] = ~OUTCOMES.index("failed")
        goes_on, source = key >= 0, register[frontier].repeat(count)
        frontier = register.add(key[goes_on])
        key[goes_on] = register[key[goes_on]]
        restart = rolled.resets & goes_on
        pools.append(dice)
        found.append(
            (
                source,
                key,
                before.live,
                hits,
                sixes,
                rolled.k,
                rolled.spare,
                rolled.change,
                rolled.cures,
                restart,
            )
        )
    source, target, live, hits, sixes, k, spare, change, cures, restart = joined(found)
    whole = np.int64 if 6**rules.n < 2**63 else object
    every = Pool(*joined(pools))
    return Moves(
        size=register.count,
        outcomes=OUTCOMES,
        source=source,
        target=target,
        chance=_ways(rules.n, float, live, hits, sixes) / (6.0 ** np.arange(rules.n + 1))[live],
        weights=lambda: _ways(rules.n, whole, live, hits, sixes).astype(object, copy=False),
        marks={"k": k.astype(np.intp), "spare": spare.astype(np.intp)},
        shift=change.astype(np.intp),
        reach=cures.astype(np.intp),
        restart=restart,
        label=lambda phase, need: _label(every, phase, need),
        advice=ADVICE,
    )


@cache
def _falls(n: int) -> tuple[Ints, Ints]:
    """Each count of ones and sixes together, and of the sixes among them: the fewest first."""
    hits, sixes = np.array(np.tri(n + 1, dtype=bool).nonzero(), _DICE)
    return hits, sixes


@cache
def _binomials(n: int) -> Array:
    return np.array([[math.comb(a, b) for b in range(n + 1)] for a in range(n + 1)], object)


def _ways(n: int, kind: type, live: Ints, hits: Ints, sixes: Ints) -> Array:
    choose: Array = _binomials(n).astype(kind)
    blanks: Array = 4 ** np.arange(n + 1, dtype=kind)
    return np.asarray(choose[live, hits] * choose[hits, sixes] * blanks[live - hits])


def _label(pools: Pool, phase: int, need: int | None) -> str:
    parts = [f"need {need}" if need else "no cure"]
    parts += [
        f"{dice[phase]} {name}"
        for name, dice in zip(Pool._fields, pools, strict=True)
        if np.ptp(dice)
    ]
    return ", ".join(parts)
