"""A budget of time for distributions to draw on, so that a slider never has to wait for one."""

import math
from time import thread_time

from ..limits import TooLargeError

_RATE = 2e9  # multiplications in a second: about what numpy and SuperLU do on one core
_GRACE = 0.004  # seconds past its deadline, so that a quick total is not starved by a slow one


class OutOfTimeError(TooLargeError):
    """A budget has run out. The job itself may be within the limits."""

    def __init__(self) -> None:
        super().__init__("time", 0, "")

    def __str__(self) -> str:
        return "This is slow to work out."


class Budget:
    """So many seconds from now. The first total to ask may have only half of what is left."""

    def __init__(self, seconds: float) -> None:
        self._end = thread_time() + seconds
        self._deadlines: dict[object, float] = {}
        self._late: set[object] = set()
        self.refused: set[object] = set()
        """The totals that wanted more."""

    def draw(self, total: object, least: float) -> float:
        """The multiplications that a total can still afford. Under ``least``, it gets no more."""
        if self._end == math.inf:
            return math.inf
        now, deadlines = thread_time(), self._deadlines
        deadlines.setdefault(total, now + (self._end - now) / (1 if deadlines else 2))
        if deadlines[total] < now + _GRACE and total not in self._late:
            deadlines[total] = now + _GRACE
            self._late.add(total)
        work = (deadlines[total] - now) * _RATE
        if work < least or total in self.refused:
            self.refused.add(total)
            raise OutOfTimeError
        return work


UNLIMITED = Budget(math.inf)
