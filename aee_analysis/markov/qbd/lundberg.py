"""Makes an infinite ladder finite where runs seldom come down from high levels.

If x = A x + 1 has a positive solution, where A weighs each move by exp(-rate * shift), then
x exp(-rate * level) is a supermartingale. That bounds the chance of reaching the goal from any
level (Lundberg's inequality), so all the levels above a cap can be one hopeless level.
"""

import dataclasses
import math
from contextlib import suppress

import numpy as np

from .. import limits
from ..arrays import Floats
from ..linalg.gth import FundamentalMatrix
from ..model.ladder import Ladder
from ..model.moves import Moves

_RATES = [2.0**power for power in range(-4, 2)]  # under 1/16, a cap is over 600 levels up


def capped(ladder: Ladder, negligible: float) -> Ladder | None:
    """A ladder from whose cap the goal is reached with a negligible chance, if the cap is low."""
    moves = ladder.moves
    # A base table is quicker to bound, but it lacks the endings that keep runs short.
    for table in filter(None, (moves.base, moves)):
        heights = []
        for rate in _RATES:
            if (scale := _scale(table, rate)) is None:
                break
            heights.append((np.log(scale) - math.log(negligible)) / rate)
        if heights and (height := np.min(heights, 0)).max() * len(moves.links) < limits.EDGES:
            # Counted from the starting level, so that a rare goal is still found accurately.
            cap = ladder.highest_start + ladder.jump + np.ceil(height).astype(np.intp)
            cap = np.minimum(np.tile(cap, moves.size // table.size), moves.ceiling)
            return dataclasses.replace(ladder, cap=cap)
    return None


def _scale(moves: Moves, rate: float) -> Floats | None:
    links = moves.links
    on = np.flatnonzero(links.onward)
    on = on[moves.ceiling[links.target[on]] > 0]
    source, weight = links.source[on], links.chance[on] * np.exp(-rate * links.shift[on])
    leak = 1 - np.bincount(source, weight, moves.size)
    with np.errstate(all="ignore"), suppress(RuntimeError):  # a singular matrix is a plain no
        scale = FundamentalMatrix(source, links.target[on], weight, leak).backward(
            np.ones(moves.size)
        )
        onward = np.bincount(source, weight * scale[links.target[on]], moves.size)
        if (scale >= 1 - 1e-9).all() and (onward < scale * (1 + 1e-14) - 0.5).all():
            return scale
    return None
