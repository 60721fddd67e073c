"""A distribution only as finely as a picture or a sentence needs it, which is far quicker."""

from functools import cached_property

import numpy as np

from ..absorption import Absorption
from ..arrays import Floats
from ..states.chain import Chain
from .accumulation import Tally
from .budget import Ration
from .inversion import Contour, Window
from .stepping import Stepping

_FEW_EDGES = 5_000
_LITTLE_WORK = 1e7


class About(float):
    """A total that is good to about two digits."""

    def __mul__(self, other: float) -> "About":
        return About(float(self) * other)


class SketchTally(Tally):
    """Its head leaves out a chance in a million, and its tail is smoothed over any ripple."""

    CONTOUR = Contour(width=128, points=20, angle=0.92)
    SMOOTH_FROM = 128

    @cached_property
    def negligible(self) -> float:
        """The chance that one step may leave out."""
        return 1e-6 * self._chance * self.finite

    @cached_property
    def _stepping(self) -> Stepping:
        solution = self._solution
        if len(solution.source) >= _FEW_EDGES and solution.chain.ladder.is_finite:
            Ration.draw(self, 50 * len(solution.source))
            all_count = len(self._ends) == np.count_nonzero(solution.outcomes)
            hopes = solution.finishes(None) if all_count else self._hopes
            solution = Absorption(_pruned(solution, hopes, self.negligible))
        return Stepping(self, solution, self._reward, self.negligible)

    def is_sure(self, total: int, q: float) -> bool:
        """Whether a quantile would be the same with all that the head left out."""
        if self._solution.chain.ladder.is_finite:
            losses = int(self._stepping.solution is not self._solution)
        else:
            losses = 2 * self._stepping.steps  # to climbing, and to trimming
        left_out = losses * self.negligible / self._chance
        return total < len(self.head) and bool(self.below[total - 1] + left_out < q)

    def largest(self) -> float:
        """The largest finite total, which the least chance can decide."""
        return Tally(self._solution, self._reward, self._outcome).largest()

    def _period(self) -> int | None:
        # What is quick may as well be sharp.
        return 1 if self._stepping.work > _LITTLE_WORK else None

    def _allowed(self, window: Window, overlap: Floats, expected: Floats) -> float:
        """A ripple grows with the chances that it rides on, so allow for their peak."""
        peak = window.pmf(np.geomspace(float(overlap[-1]), float(window.high), 32)).max()
        now = (expected[-1] - expected[0]) / (overlap[-1] - overlap[0])
        return float(8e-4 * self.finite * (now / peak if peak > now else 1))


def _pruned(solution: Absorption, hopes: Floats, negligible: float) -> Chain:
    """A finite chain, less the edges that between them carry a negligible chance that counts."""
    chain = solution.chain
    visits = np.where(solution.fundamental.trapped, 1e300, solution.visits)
    flow = np.minimum(visits[chain.source] * chain.chance * hopes[chain.target], 1)
    size = np.frexp(flow + negligible * 1e-9)[1]
    size -= size.min()
    kept = (np.bincount(size, flow).cumsum() > negligible)[size]
    used = np.zeros(chain.lost + 1, bool)
    used[0] = used[chain.size :] = used[chain.target[kept]] = True
    kept &= used[chain.source]
    states, number = used[: chain.size], used.cumsum() - 1
    dropped = chain.leak + np.bincount(chain.source, chain.chance * ~kept, chain.size)
    edges = number[chain.source[kept]], number[chain.target[kept]], chain.link[kept]
    return Chain(
        chain.ladder, chain.phase[states], chain.level[states], *edges, None, dropped[states]
    )
