"""Declares a total of a result in one line."""

from functools import cached_property

from ..markov import Distribution, Process


class Total(cached_property[Distribution]):
    """``days = Total("...")`` is the distribution of the mark ``days``, or of steps so named."""

    def __init__(self, meaning: str) -> None:
        super().__init__(self._of)
        self.__doc__ = meaning

    def _of(self, result: Process) -> Distribution:
        return (
            result.steps if self.attrname == result.step_name else result.total(str(self.attrname))
        )
