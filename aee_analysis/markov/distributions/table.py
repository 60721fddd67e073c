"""The chances of a total, as far as they have been worked out."""

import math
from abc import ABC, abstractmethod

import numpy as np

from ..arrays import Floats
from .budget import Budget


class Near(int):
    """A quantile that may be a little out."""


class Table(ABC):
    """Totals are in the reward's units. The *head* holds those from 0 up, one by one."""

    head: Floats = np.zeros(0)
    """The chance of each total."""
    below: Floats = np.zeros(0)
    """The chance of each total or less."""

    @property
    @abstractmethod
    def finite(self) -> float:
        """The chance that the total is finite."""

    @property
    @abstractmethod
    def is_complete(self) -> bool:
        """Whether the head holds all of that chance, but for a rounding error."""

    @abstractmethod
    def extend(self, budget: Budget) -> None:
        """Raise `known`. An error or an interrupt must leave what is known intact."""

    @abstractmethod
    def largest(self) -> float:
        """The largest finite total, however rare, or ``math.inf`` if there is none."""

    @property
    def known(self) -> int:
        """Totals below this can be looked up."""
        return len(self.head)

    def look_up(self, x: Floats, cumulative: bool) -> Floats:
        """The chance of each whole x of 0 or more, or of that or less."""
        result = np.full(len(x), self.finite if cumulative else 0.0)
        near = x < len(self.head)
        result[near] = (self.below if cumulative else self.head)[x[near].astype(np.intp)]
        return np.asarray(result.clip(0, self.finite))

    def quantile(self, q: float, budget: Budget) -> int:
        """The least total whose cdf reaches q, which is below `finite`."""
        q = max(q, math.ulp(0))

        def reached(x: int) -> bool:
            return bool(self.look_up(np.array([float(x)]), cumulative=True)[0] >= q)

        def last() -> int:
            return self.known - 1 - (self.known >> 48)  # a float must not round it up to `known`

        while not (self.known and reached(last())) and not self.is_complete:
            self.extend(budget)
        if self.known == len(self.head) or self.below[-1] >= q:
            return int(self.below.searchsorted(q))
        low, high = len(self.head) - 1, last()  # too far apart for `bisect`
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if reached(middle) else (middle, high)
        return high
