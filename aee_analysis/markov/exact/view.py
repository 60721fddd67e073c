"""The results of a process as fractions, under the names that its floats have."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..arrays import Ints
from ..distributions.distribution import Distribution

if TYPE_CHECKING:
    import pandas as pd


class Exact:
    """Wherever a process has a distribution, this has its ``mean``, ``pmf`` and ``cdf``.

    A mark is here by its name, and the process's own ``exact_x`` as ``x``. A mean may be ``inf``.
    """

    def __init__(self, process: Any) -> None:
        self._process = process

    @property
    def chances(self) -> dict[str, Fraction]:
        """The chance of each outcome."""
        return dict(self._process.solution.exact.chances)

    @property
    def outcomes(self) -> pd.Series[Any]:
        """`chances`, as a Series."""
        import pandas as pd

        return pd.Series(self.chances, name="chance", dtype=object).rename_axis("outcome")

    def counts(self, kind: Ints, kinds: int) -> list[Fraction | float]:
        """The mean number of moves of each kind."""
        return list(self._process.solution.exact.counts(kind, kinds))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        process = self._process
        if hasattr(type(process), f"exact_{name}"):
            return getattr(process, f"exact_{name}")
        if name == process.step_name:
            return process.steps.exact
        if name in process.moves.marks or name in process.moves.dice:
            return process.total(name).exact
        if not hasattr(process, name):
            names = ", ".join(dict.fromkeys([process.step_name, *process.simulated_rewards()]))
            raise AttributeError(f".exact has outcomes, {names}; not {name!r}.")
        return _in_fractions(name, getattr(process, name))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), self._process.step_name, *self._process.simulated_rewards()]


def _in_fractions(name: str, value: Any) -> Any:
    if isinstance(value, Distribution):
        return value.exact
    if isinstance(value, Mapping):
        return type(value)((key, _in_fractions(name, each)) for key, each in value.items())  # type: ignore[call-arg]
    if callable(value):
        return lambda *inputs, **named: _in_fractions(name, value(*inputs, **named))
    raise AttributeError(f".exact has the outcomes and each distribution, but not {name!r}.")
