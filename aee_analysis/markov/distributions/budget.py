"""A ration of time for distributions to draw on, so that a slider never has to wait for one."""

import math
from contextvars import ContextVar
from time import thread_time
from typing import Self

from ..limits import TooLargeError

_RATE = 2e9  # multiplications in a second
_GRACE = 0.004  # seconds past its deadline, so that a quick total is not starved by a slow one

_current: ContextVar["Ration | None"] = ContextVar("ration", default=None)


class OutOfTimeError(TooLargeError):
    """A ration has run out. The job itself may be within the limits."""

    def __init__(self) -> None:
        super().__init__("time", 0, "")

    def __str__(self) -> str:
        return "This is slow to work out."


class Ration:
    """Inside ``with Ration(seconds)``, a distribution goes only as far as that time allows.

    The first one to ask may have only half of what is left.
    """

    def __init__(self, seconds: float) -> None:
        self._end = thread_time() + seconds
        self._deadlines: dict[object, float] = {}
        self._late: set[object] = set()
        self.refused: set[object] = set()
        """The totals that wanted more."""

    def __enter__(self) -> Self:
        self._token = _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)

    @staticmethod
    def draw(total: object, least: float) -> float:
        """The multiplications that a total can still afford. Under ``least``, it gets no more."""
        if (ration := _current.get()) is None:
            return math.inf
        now, deadlines = thread_time(), ration._deadlines
        deadlines.setdefault(total, now + (ration._end - now) / (1 if deadlines else 2))
        if deadlines[total] < now + _GRACE and total not in ration._late:
            deadlines[total] = now + _GRACE
            ration._late.add(total)
        work = (deadlines[total] - now) * _RATE
        if work < least or total in ration.refused:
            ration.refused.add(total)
            raise OutOfTimeError
        return work
