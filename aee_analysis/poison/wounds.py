"""Joins a victim's wounds to the table of moves."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..harm.victim import Victim
from ..markov import Moves, TooLargeError, limits
from ..markov.arrays import Array, Flags, Ints, Register, groups, joined, offsets, ranges
from .poison import Poison
from .pools import OUTCOMES

ADVICE = "Use smaller or fewer fatal pools, fewer dice in the harm, or a lower n, t or max_rolls."


def dealt_mark(damage: str) -> str:
    """The mark that holds what a move deals of a damage type."""
    return f"dealt {damage.casefold()}"


def drains_mark(pool: str) -> str:
    """The mark that is 1 on the move that first drains a pool."""
    return f"drains {pool.casefold()}"


class _Blows(NamedTuple):
    """Every way that the harm dice can fall, for each pair of K and spare points."""

    owner: Ints
    dealt: Ints
    """A column for each pool."""
    by_type: dict[str, Ints]
    healed: Ints
    weight: Array
    total: int


def with_victim(base: Moves, poison: Poison, watched: Sequence[str] = ()) -> Moves:
    """The moves, keeping count of each fatal or watched pool that the poison harms."""
    victim = poison.victim
    if victim and (pools := [pool for pool in (*victim.fatal, *watched) if pool in poison.harmed]):
        return _with_wounds(base, poison, victim, pools)
    return base


def _with_wounds(base: Moves, poison: Poison, victim: Victim, pools: Sequence[str]) -> Moves:
    """The moves, with the wounds to these pools as part of each phase."""
    k = base.marks["k"]
    spare = base.marks["spare"] * (poison.spare == "heal")
    sample, blow_of = groups(np.minimum(k, poison.levels.top), spare)
    blows = _blows(poison, pools, k[sample], spare[sample], np.bincount(blow_of))
    first = offsets(blows.owner, len(sample))
    count = np.diff(first)[blow_of]
    move, blow = np.arange(len(k)).repeat(count), ranges(first[blow_of], count)
    wounds, after, drains = _follow(victim, pools, blows, limits.MOVES // len(move))

    def every(per_move: Array) -> Array:
        return np.tile(per_move[move], len(wounds))

    after = after[:, blow].ravel()
    alive, target = after >= 0, every(base.target)
    target = np.where(target < 0, target, after * base.size + target)
    target[~alive] = ~OUTCOMES.index("dead")
    marks = {"k": every(k)}
    for damage, dealt in blows.by_type.items():
        marks[dealt_mark(damage)] = np.tile(dealt[blow], len(wounds))
    for column, pool in enumerate(pools):
        marks[drains_mark(pool)] = drains[:, blow, column].ravel()

    def label(phase: int, need: int | None) -> str:
        taken = zip(pools, wounds[phase // base.size], strict=True)
        parts = [
            f"{pool} drained" if lost == victim.pools[pool] else f"{lost} {pool} lost"
            for pool, lost in taken
        ]
        return ", ".join([base.label(phase % base.size, need), *parts])

    share = (blows.weight / blows.total).astype(float)
    return Moves(
        size=len(wounds) * base.size,
        outcomes=OUTCOMES,
        source=np.add.outer(np.arange(len(wounds)) * base.size, base.source[move]).ravel(),
        target=target,
        chance=np.tile(base.chance[move] * share[blow], len(wounds)),
        weights=lambda: np.tile(base.exact_weights[move] * blows.weight[blow], len(wounds)),
        marks=marks,
        shift=every(base.shift),
        reach=every(base.reach) * alive,
        restart=every(base.restart) & alive,
        label=label,
        advice=ADVICE,
        base=base,
    )


def _blows(poison: Poison, pools: Sequence[str], ks: Ints, spares: Ints, uses: Ints) -> _Blows:
    types = [damage for pool in pools for damage in poison.harmed[pool]]
    ways = [[poison.levels.amount(damage, k).ways for damage in types] for k in ks]
    if (
        sum(int(used) * math.prod(map(len, each)) for used, each in zip(uses, ways, strict=True))
        > limits.MOVES / 10
    ):
        raise TooLargeError("ways for one roll to fall", limits.MOVES / 10, ADVICE)
    totals = [math.prod(sum(way.values()) for way in each) for each in ways]
    total = math.lcm(*totals)
    owner, dealt, weight = [], [], []
    for index, each in enumerate(ways):
        for fall in itertools.product(*(way.items() for way in each)):
            owner.append(index)
            dealt.append([amount for amount, _ in fall])
            weight.append(math.prod(way for _, way in fall) * (total // totals[index]))
    healed = np.outer(spares[owner], [poison.healing(pool) for pool in pools])
    by_type = dict(zip(types, np.array(dealt).T, strict=True))
    by_pool = np.array([sum(by_type[each] for each in poison.harmed[pool]) for pool in pools]).T
    return _Blows(np.array(owner), by_pool, by_type, healed, np.array(weight, object), total)


def _follow(
    victim: Victim, pools: Sequence[str], blows: _Blows, most: int
) -> tuple[Ints, Ints, Flags]:
    """The wounds that can be reached; where each blow takes each (-1 is death); what it drains."""
    size = np.array([victim.pools[pool] for pool in pools])
    fatal = np.array([pool in victim.fatal for pool in pools])
    recovery = np.array([victim.recovery.get(pool, 0) for pool in pools])
    shape = tuple(int(each) + 1 for each in size)
    if math.prod(shape) > limits.KEYS:
        raise TooLargeError("combinations of wounds", limits.KEYS, ADVICE)
    register = Register(math.prod(shape))
    start = [victim.wounds.get(pool, 0) for pool in pools]
    frontier, found = register.add(np.array([np.ravel_multi_index(start, shape)])), []
    while len(frontier):
        if register.count > most:
            raise TooLargeError("moves", limits.MOVES, ADVICE)
        before = np.stack(np.unravel_index(frontier, shape), -1)[:, None]
        # A drained pool stays at its size, as only its first draining is asked about.
        wounds = np.where(before == size, size, np.maximum(before + blows.dealt - blows.healed, 0))
        drained = wounds >= size
        wounds = np.where(drained, size, np.maximum(wounds - recovery, 0))
        alive = ~(drained & fatal).any(-1)
        key = np.ravel_multi_index(tuple(wounds[alive].T), shape)
        frontier = register.add(key)
        after = np.full(alive.shape, -1)
        after[alive] = register[key]
        found.append((before[:, 0], after, drained & (before < size)))
    wounds, after, drains = joined(found)
    return wounds, after, drains
