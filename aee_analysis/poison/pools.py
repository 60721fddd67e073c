"""Every roll of every pool that a course can reach, as a table of moves."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from ..markov import Moves, TooLargeError, limits
from ..markov.arrays import Array, Floats, Ints, Register, joined, ranges
from .faces import Faces
from .poison import Poison
from .roll import Pool, Rules, roll

OUTCOMES = Poison.outcomes
ADVICE = "Lower N or T, stop after fewer rolls, or use fewer options."
_DICE = np.int16  # millions of rolls go several times as fast in small numbers


def moves_of(rules: Rules, smaller: tuple[tuple[int, int], ...] = ()) -> Moves:
    """The moves do not depend on the need, so one table serves every T.

    It can serve ``smaller`` pools too, each an N and its held ones, if no rule brings back N dice.
    They are phases 1, 2 and so on.
    """
    return moves_under(rules, (rules.faces,), smaller)[1][0]


@lru_cache(maxsize=8)
def moves_under(
    rules: Rules,
    toughness: tuple[Faces, ...],
    smaller: tuple[tuple[int, int], ...] = (),
    also: tuple[tuple[int, int, int, int], ...] = (),
) -> tuple[Pool, list[Moves]]:
    """The dice of each phase, and a table over those same phases for each of some faces.

    ``also`` lists further pools to follow, besides those that the start leads to.
    """
    has_blanks = any(faces.blanks for faces in toughness)
    shape = (rules.n + 1, rules.n + 1, rules.held + 1, 2)
    register = Register(math.prod(shape))
    full = [(n - held, 0, held, 0) for n, held in ((rules.n, rules.held), *smaller)]
    start = np.ravel_multi_index(tuple(np.array([*full, *also]).T), shape)
    frontier, rows = register.add(start), 0
    all_hits, all_sixes = _falls(rules.n)
    pools, found = [], []
    while len(frontier):
        dice = np.unravel_index(frontier, shape)
        end = (dice[0] + 1) * (dice[0] + 2) // 2
        count = end if has_blanks else dice[0] + 1
        if (rows := rows + int(count.sum())) > limits.MOVES:
            raise TooLargeError("moves", limits.MOVES, ADVICE)
        fall = ranges(end - count, count)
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
    every, columns = Pool(*joined(pools)), joined(found)
    return every, [_weighed(rules.n, faces, every, columns) for faces in toughness]


def _weighed(n: int, faces: Faces, pools: Pool, columns: Sequence[Array]) -> Moves:
    if not faces.blanks:  # a move that cannot happen must not be listed
        possible = columns[2] == columns[3]
        columns = [each[possible] for each in columns]
    source, target, live, hits, sixes, k, spare, change, cures, restart = columns
    ones, others = hits - sixes, live - hits + sixes
    odds = _odds(n, faces)
    return Moves(
        size=len(pools.live),
        outcomes=OUTCOMES,
        source=source,
        target=target,
        chance=odds.ones[live, ones] * odds.sixes[others, sixes],
        weights=lambda: (odds.one_ways[live, ones] * odds.six_ways[others, sixes]).astype(object),
        marks={"k": k.astype(np.intp), "spare": spare.astype(np.intp)},
        shift=change.astype(np.intp),
        reach=cures.astype(np.intp),
        restart=restart,
        label=lambda phase, need: _label(pools, phase, need),
        advice=ADVICE,
    )


@cache
def _falls(n: int) -> tuple[Ints, Ints]:
    """Each count of ones and sixes together, and of the sixes among them: the fewest first."""
    hits, sixes = np.array(np.tri(n + 1, dtype=bool).nonzero(), _DICE)
    return hits, sixes


class _Odds(NamedTuple):
    """How dice fall: first the ones among all of them, then the sixes among the others.

    A die that does not end as a one is a six with the same chance, rerolled or not.
    """

    ones: Floats
    sixes: Floats
    one_ways: Array
    six_ways: Array


@lru_cache(maxsize=128)
def _odds(n: int, faces: Faces) -> _Odds:
    die, low, others = faces.die, faces.harm_on, faces.die - faces.harm_on
    whole = np.int64 if die ** (n + min(faces.rerolls, n)) < 2**63 else object
    one_ways, six_ways = _binomial(n, low, 1, whole), _binomial(n, faces.sixes, faces.blanks, whole)
    dice = np.arange(n + 1)[:, None]
    most = np.minimum(dice, faces.rerolls)
    if faces.rerolls:
        firsts, one_ways = one_ways, 0 * one_ways
        for count in range(n + 1):
            for first in range(count + 1):
                again = min(first, faces.rerolls)
                ways = firsts[count, first] * die ** (min(count, faces.rerolls) - again)
                one_ways[count, first - again : first + 1] += ways * firsts[again, : again + 1]
    ones = one_ways.astype(float) * float(others) ** (dice - dice.T) / float(die) ** (dice + most)
    return _Odds(ones, six_ways.astype(float) / float(others) ** dice, one_ways, six_ways)


def _binomial(n: int, hit: int, miss: int, whole: type) -> Array:
    """The ways for each number of dice (down) to show each number of hits (across)."""
    ways: Array = np.zeros((n + 1, n + 2), whole)
    ways[0, 1] = 1
    for dice in range(n):
        ways[dice + 1, 1:] = miss * ways[dice, 1:] + hit * ways[dice, :-1]
    return ways[:, 1:]


def _label(pools: Pool, phase: int, need: int | None) -> str:
    parts = [f"need {need}" if need else "no cure"]
    parts += [
        f"{dice[phase]} {name}"
        for name, dice in zip(Pool._fields, pools, strict=True)
        if np.ptp(dice)
    ]
    return ", ".join(parts)
