"""A ration of time for distributions to draw on, so that a slider never has to wait for one."""

import math
from contextvars import ContextVar
from time import thread_time
from typing import Self

from .limits import TooLargeError

_RATE = 2e9  # multiplications in a second
_GRACE = 0.004  # seconds for each total, so that a quick one is not starved by a slow one

_current: ContextVar["Ration | None"] = ContextVar("ration", default=None)


class Ration:
    """Inside ``with Ration(seconds)``, a distribution goes only as far as that time allows.

    The first one to ask may have only half of what is left.
    """

    def __init__(self, seconds: float) -> None:
        self._end = thread_time() + seconds
        self._deadlines: dict[object, float] = {}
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
        if total not in deadlines:
            deadlines[total] = now + max((ration._end - now) / (1 if deadlines else 2), _GRACE)
        work = (deadlines[total] - now) * _RATE
        if work < least or total in ration.refused:
            ration.refused.add(total)
            raise TooLargeError("multiplications", max(work, 0), "Ask for it without a ration.")
        return work
