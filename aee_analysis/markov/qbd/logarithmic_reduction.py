"""Logarithmic reduction (Latouche and Ramaswami, 1993): a walk watched at ever longer strides.

Every matrix here is a *series*: its first axis holds the terms of a Taylor series, which carry the
moments of a reward, and its second axis is a batch of separate problems.

A *stride* has a row for each state of a block. Its columns are the weights of landing in the block
one stride down, in the block one stride up, and in each exit. Any further columns are totals
gathered on the way. The last is the *offset*: the mean level at which the runs that exit do so,
less the mean drift of all the runs.
"""

import numpy as np

from ..arrays import Array, Flags, Ints

_MOST_DOUBLINGS = 600  # a stride of 2^600 levels is past any walk, and still fits a float


def times(a: Array, b: Array) -> Array:
    """The product of two series."""
    if len(a) == 1:
        return np.asarray(a @ b)
    return np.stack([sum(a[i] @ b[n - i] for i in range(n + 1)) for n in range(len(a))])


def repeat(loop: Array, then: Array) -> Array:
    """Go round ``loop`` any number of times, and ``then`` leave."""
    # Transposed, the matrix needs no row swaps, so chances of 0 stay exactly 0.
    inverse = np.linalg.inv(np.eye(loop.shape[-1]) - loop[0].mT).mT
    terms: list[Array] = []
    for n in range(len(loop)):
        terms.append(inverse @ sum((loop[n - i] @ terms[i] for i in range(n)), then[n]))
    return np.stack(terms)


def reduce(stride: Array, rung: Ints, exits: int, settled: Flags) -> tuple[Array, Array, Array]:
    """From a high block: the weights of coming down one, of exiting, and of climbing for ever.

    ``rung`` is each state's level within its block. Only a ``settled`` state can climb for ever.
    """
    size, length = len(rung), float(rung.max() + 1)
    down, up, out = slice(size), slice(size, 2 * size), slice(2 * size, -1)
    stride, total = stride.copy(), stride.copy()  # in the total, "up" is what is still climbing
    going = np.arange(stride.shape[1])
    for _ in range(_MOST_DOUBLINGS):
        longer = _doubled(stride[:, going], rung, exits, length)
        length *= 2
        so_far = total[:, going]
        more = times(so_far[..., up], longer)
        so_far[..., up] = 0
        so_far += more
        stride[:, going], total[:, going] = longer, so_far
        lingers = abs(1 - longer[0, ..., up] @ ~settled)[:, ~settled] < 0.1
        # Go on until what still comes down is as nothing beside even the rarest exit.
        sizes = abs(
            np.concatenate([so_far[..., down].sum(-1, keepdims=True), so_far[..., out]], -1)
        )
        changes = abs(more[..., down]).sum(-1) > 1e-17 * sizes.min(
            -1, initial=np.inf, where=sizes > 0
        )
        going = going[lingers.any(-1) | changes.any((0, 2))]
        if not len(going):
            break
    # What is still climbing will not come down: it exits, or it settles.
    ends = stride[..., out] * ~settled[:, None]
    ends = np.concatenate([ends, np.zeros_like(stride[..., up])], -1)
    ends[0, ..., -size:] = np.diag(settled)
    ends = times(total[..., up], repeat(stride[..., up] * ~settled[:, None], ends))
    return total[..., down], total[..., out] + ends[..., :-size], ends[..., -size:]


def _doubled(stride: Array, rung: Ints, exits: int, length: float) -> Array:
    size = len(rung)
    down, up, rest = slice(size), slice(size, 2 * size), slice(2 * size, None)
    below, above = times(stride[..., down], stride), times(stride[..., up], stride)
    leaving = stride[..., rest] + below[..., rest] + above[..., rest]
    leaving[..., -1] += length * (above - below)[..., 2 * size : 2 * size + exits].sum(-1)
    onward = np.concatenate([below[..., down], above[..., up], leaving], -1)
    longer = repeat(below[..., up] + above[..., down], onward)
    _correct(longer, rung, exits, 2 * length)
    longer[abs(longer) < 1e-200] = 0  # subnormal numbers are slow
    return longer


def _correct(stride: Array, rung: Ints, exits: int, length: float) -> None:
    """Make each row add up to 1 and land at its true mean level.

    Left alone, the two rounding errors would grow with every doubling, into a false chance of
    ending and a false drift.
    """
    size = len(rung)
    weights = stride[0, ..., : 2 * size + exits]
    tame = abs(weights).sum(-1) < 8
    stride /= np.where(tame, weights.sum(-1), 1)[..., None]
    down, up = weights[..., :size], weights[..., size : 2 * size]
    falls, climbs = down.sum(-1), up.sum(-1)
    short = rung - stride[0, ..., -1] - (down + up) @ rung - length * (climbs - falls)
    even = tame & (abs(falls) > 0.1) & (abs(climbs) > 0.1)
    moved = short * even / (2 * length)
    down *= 1 - (moved / np.where(even, falls, 1))[..., None]
    up *= 1 + (moved / np.where(even, climbs, 1))[..., None]
