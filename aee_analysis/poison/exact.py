"""The results of a course as fractions."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..harm.types import ByType
from ..markov import Ladder, Reward
from ..markov.arrays import Ints
from ..markov.exact.results import Exact, ExactSteps, ExactTotal

if TYPE_CHECKING:
    import pandas as pd


class ExactCourse(Exact):
    """On an infinite chain only ``rolls.pmf`` and ``rolls.cdf`` are sure to be fractions."""

    def __init__(
        self, ladder: Ladder, by_k: tuple[Ints, int], rewards: Callable[[], Mapping[str, Reward]]
    ) -> None:
        super().__init__(ladder)
        self._by_k, self._rewards = by_k, rewards

    @property
    def rolls(self) -> ExactSteps:
        """E, with its ``mean``, ``pmf`` and ``cdf``."""
        return self.steps

    @cached_property
    def k_counts(self) -> "pd.Series[Any]":
        """The mean number of rolls with each K."""
        import pandas as pd

        return pd.Series(self.counts(*self._by_k), name="mean count", dtype=object).rename_axis("K")

    @cached_property
    def harm(self) -> ByType[ExactTotal]:
        """The total of each damage type, with its ``mean``."""
        return ByType((name, self.total(reward)) for name, reward in self._rewards().items())
