"""The results of a companion system as fractions."""

from ..markov import Ladder
from ..markov.exact.results import Exact, ExactSteps
from ..markov.exact.signed import ExactSigned


class ExactResult(Exact):
    """``outcomes``, and each total by its name, with its ``mean``, ``pmf`` and ``cdf``."""

    def __init__(self, ladder: Ladder, step_name: str) -> None:
        super().__init__(ladder)
        marks = [name for name in ladder.moves.marks if not name.startswith("_")]
        self._names = list(dict.fromkeys([step_name, *marks]))

    def __getattr__(self, name: str) -> ExactSigned | ExactSteps:
        names = vars(self).get("_names", [])
        if name not in names:
            raise AttributeError(f".exact has outcomes, {', '.join(names)}; not {name!r}.")
        marks = self.ladder.moves.marks
        return ExactSigned(self, marks[name]) if name in marks else self.steps

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._names]
