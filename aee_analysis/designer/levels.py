"""Sets of levels to choose from: a row for each, of whole numbers that never fall as K grows."""

import math
from functools import cache

import numpy as np

from ..dice import MOST_AMOUNT
from ..markov.arrays import Array, Floats, Ints, ranges
from .wishes import HARM_MARGIN

Levels = tuple[int, ...]

ABOUT = math.log(1.5)
"""The most that levels may `stray` and still grow by about the ratio."""
STRAY_COST = 5.0
"""In margins: the miss that is worth taking to keep to the ratio."""

_MOST_LISTED = 100_000


def stray(levels: Ints, ratio: float, cap: float = math.inf) -> Floats:
    """How far each row is from keeping the ratio, as the log of a factor. Rounding is free.

    A level at the ``cap`` stands for any above it.
    """
    steps = math.log(ratio) * np.arange(levels.shape[-1])
    at_least = np.log(np.maximum(levels - 0.5, 1e-300)) - steps
    at_most = np.where(levels >= cap, math.inf, np.log(levels + 0.5) - steps)
    return np.asarray(np.maximum(at_least.max(-1) - at_most.min(-1), 0))


def _whole(levels: Floats, cap: int) -> Ints:
    return np.maximum.accumulate(levels.round().clip(0, cap), -1).astype(np.intp)


def in_ratio(ratio: float, top: int, cap: int) -> Ints:
    """Rounded progressions, from the least harm to every level at the cap."""
    scales = np.exp(np.arange(math.log(0.51 / ratio**top), math.log(cap) + 0.01, 0.01))
    levels = _whole(np.outer(scales, ratio ** np.arange(top + 1)), cap)
    return np.asarray(levels[np.diff(levels.sum(1), prepend=0) > 0])


@cache
def jitter(count: int, size: int) -> tuple[Floats, Floats, Floats]:
    """The same on every run, so that a brief always gets the same answer."""
    random = np.random.default_rng(0)
    reach = random.random((count, 1))
    shape, nudge = random.uniform(-1, 1, (2, count, size)) * reach
    return shape, random.uniform(-1, 1, (count, 1)) * reach, nudge


def around(centre: Array, slack: float, cap: int, count: int) -> Ints:
    """A scatter of levels, most of them close to the centre and some as far as the slack."""
    shape, scale, nudge = jitter(count, len(centre))
    width = min(slack, 3)
    return _whole((centre + nudge * (1 + width)) * np.exp((shape + scale) * width), cap)


def coarse(size: int, cap: int) -> Ints:
    """Levels of every shape, in large steps from 0 to the cap."""
    steps = (cap * np.linspace(0, 1, 4 + 64 // size) ** 2).round().astype(np.intp)
    places = every(size, len(steps) - 1)
    return steps[places] if places is not None else np.full((1, size), cap)


def every(size: int, cap: int, counts: Floats | None = None, most: float = 0) -> Ints | None:
    """All the levels up to the cap, or None if they are too many.

    With the mean ``counts`` of each K, only those whose mean harm is no more than ``most``.
    """
    levels = np.zeros((1, 1), np.intp)
    for k in range(size):
        room = np.full(len(levels), cap)
        if counts is not None and counts[k:].sum() > 0:
            left = (most - levels[:, 1:] @ counts[:k]) / counts[k:].sum()
            room = np.minimum(left + 1e-9, cap).astype(np.intp)
        choices = np.maximum(room - levels[:, -1] + 1, 0)
        if choices.sum() > _MOST_LISTED:
            return None
        levels = np.column_stack([levels.repeat(choices, 0), ranges(levels[:, -1], choices)])
    return levels[:, 1:]


def dealing(mean: float, counts: Floats, ratio: float, slack: float) -> tuple[Levels, bool]:
    """The levels that best deal a mean harm, and whether any that do were sure to be found.

    ``counts`` has the mean count of each K, the last for every K from there up.
    """
    growth = ratio ** np.arange(len(counts))
    ideal = growth * mean / (counts @ growth)

    def best(levels: Ints) -> tuple[Levels, bool]:
        levels = np.concatenate(
            [_topped_up(levels, counts, mean), _whole(ideal[None], MOST_AMOUNT)]
        )
        miss, off = abs(levels @ counts / mean - 1) / HARM_MARGIN, stray(levels, ratio)
        cost = miss + STRAY_COST * off + 1e3 * (miss > 1 + 1e-9) + 1e9 * (off > slack)
        chosen = cost.argmin()
        return tuple(levels[chosen].tolist()), bool(cost[chosen] < 1e3)

    near, meets = best(around(ideal, slack / 2, MOST_AMOUNT, 200))
    if meets:
        return near, True
    lower = every(len(counts) - 1, MOST_AMOUNT, counts, mean * (1 + HARM_MARGIN))
    if lower is None:
        return best(around(ideal, slack, MOST_AMOUNT, 5_000))
    listed = np.column_stack([lower, (lower[:, -1] * ratio).round().astype(np.intp)])
    return best(np.concatenate([listed, [near]]))[0], True


def _topped_up(levels: Ints, counts: Floats, mean: float) -> Ints:
    """Each row with the top level that makes up the mean, and with the nearest that will do."""
    gap = mean - levels[:, :-1] @ counts[:-1]
    exact, margin = np.array([gap, np.full_like(gap, mean * HARM_MARGIN)]) / max(counts[-1], 1e-100)
    enough = np.clip(levels[:, -1], np.ceil(exact - margin), np.floor(exact + margin))
    tops = np.concatenate([exact, enough])
    return _whole(np.column_stack([np.tile(levels[:, :-1], (2, 1)), tops]), MOST_AMOUNT)
