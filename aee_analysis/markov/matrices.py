"""A chain's matrices with their states named, for people to read."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from ..inputs import whole
from . import limits
from .arrays import Array, Ints
from .exact.elimination import edge_weights
from .exact.results import whole_chain
from .linalg.gth import FundamentalMatrix
from .model.ladder import HOPELESS, Ladder
from .states import graph
from .states.chain import Chain

if TYPE_CHECKING:
    import pandas as pd

_HIGHEST = 10_000
_PARTS = ("p", "q", "r", "fundamental")


class Matrices:
    """The transition matrix P, with the starting state first and the absorbing states last.

    An infinite chain is shown up to a level, and all the states above it as one absorbing state.
    """

    def __init__(self, ladder: Ladder, top: int | None = None) -> None:
        self._ladder = ladder
        usual = ladder.top if ladder.is_finite else ladder.highest_start + 2 * ladder.jump
        self._top = usual if top is None else top

    def up_to(self, level: int) -> Matrices:
        """The same chain, shown up to this level."""
        level = whole("The level", level, self._ladder.highest_start, _HIGHEST)
        return Matrices(self._ladder, min(level, self._ladder.top))

    @cached_property
    def _chain(self) -> Chain:
        return whole_chain(self._ladder, self._top, limits.EDGES)

    @cached_property
    def _order(self) -> Ints:
        """The chain's states and the exits that it uses, in the order shown."""
        chain = self._chain
        clock = np.zeros(chain.size) if chain.clock is None else chain.clock
        states = np.lexsort((-(chain.level % HOPELESS), chain.phase, clock))
        exits = np.unique(chain.target[chain.target >= chain.size])
        return np.concatenate([[0], states[states != 0], exits])

    @cached_property
    def _edges(self) -> tuple[Ints, Ints]:
        place = np.zeros(self._chain.lost + 1, np.intp)
        place[self._order] = np.arange(len(self._order))
        return place[self._chain.source], place[self._chain.target]

    @cached_property
    def states(self) -> list[str]:
        """The name of each row and column of P."""
        chain, moves = self._chain, self._ladder.moves

        def name(state: int) -> str:
            if state >= chain.size:
                return (*moves.outcomes, f"above {self._top}")[state - chain.size]
            level = int(chain.level[state])
            text = moves.label(int(chain.phase[state]), level if level < HOPELESS else None)
            return text if chain.clock is None else f"{text}, after {chain.clock[state]}"

        return [name(state) for state in self._order]

    @property
    def transient(self) -> list[str]:
        """The states that are not outcomes: the rows of Q and R."""
        return self.states[: self._chain.size]

    @property
    def absorbing(self) -> list[str]:
        """The outcomes that can happen: the columns of R."""
        return self.states[self._chain.size :]

    def to_sparse(self) -> csr_array:
        """P as a scipy.sparse array, in the order of `states`."""
        size, every = self._chain.size, len(self._order)
        moving = csr_array((self._chain.chance, self._edges), shape=(size, every))
        return csr_array(vstack([moving, eye_array(every - size, every, k=size)]))

    def to_frame(self) -> pd.DataFrame:
        """P as a DataFrame."""
        self._check_size()
        return self._frame(self.to_sparse().toarray(), self.states, self.states)

    @property
    def q(self) -> pd.DataFrame:
        """The chances of moving from one state to another."""
        return self.to_frame().iloc[: self._chain.size, : self._chain.size]

    @property
    def r(self) -> pd.DataFrame:
        """The chances of ending on the next step."""
        return self.to_frame().iloc[: self._chain.size, self._chain.size :]

    @property
    def fundamental(self) -> pd.DataFrame:
        """The mean visits to each state from each state: the inverse of I - Q, where it has one."""
        self._check_size()
        size = self._chain.size
        moving = self.to_sparse()[:size]
        solver = FundamentalMatrix(*graph.edges(moving), moving.data, np.zeros(size))
        visits = np.array([solver.forward(start) for start in np.eye(size)])
        for label in np.unique(solver.label[solver.trapped]):
            trap = solver.label == label
            visits[np.ix_(visits[:, trap].any(1), trap)] = np.inf
        return self._frame(visits, self.transient, self.transient)

    def to_sympy(self, part: str = "p") -> Any:
        """``"p"``, ``"q"``, ``"r"`` or ``"fundamental"`` as a sympy matrix of exact rationals."""
        import sympy
        from flint import fmpq, fmpq_mat

        if not isinstance(part, str) or part.lower() not in _PARTS:
            raise ValueError(f"part must be one of {', '.join(map(repr, _PARTS))}, not {part!r}.")
        self._check_size()
        chain, size = self._chain, self._chain.size
        weight, totals = edge_weights(chain)
        cells = np.diag(np.arange(len(self._order)) >= size).astype(int).astype(object)
        chance = np.frompyfunc(lambda top, bottom: fmpq(int(top), int(bottom)), 2, 1)
        np.add.at(cells, self._edges, chance(weight, totals[chain.phase[chain.source]]))
        cells = {"p": cells, "r": cells[:size, size:]}.get(part.lower(), cells[:size, :size])
        endless = np.zeros(cells.shape, bool)
        if part.lower() == "fundamental":
            endless = np.isinf(self.fundamental.to_numpy())
            cells[endless.diagonal()] = 0
            inverse = fmpq_mat((np.eye(size, dtype=object) - cells).tolist()).inv()
            cells = np.array(inverse.tolist(), object)
        result = sympy.zeros(*cells.shape)
        for cell in zip(*np.nonzero((cells != 0) | endless), strict=True):
            value = fmpq(cells[cell])
            result[cell] = sympy.oo if endless[cell] else sympy.Rational(int(value.p), int(value.q))
        return result

    def _check_size(self) -> None:
        if len(self._order) > limits.DENSE_STATES:
            advice = "Use to_sparse(), which has room for more."
            raise limits.TooLargeError("rows in a full matrix", limits.DENSE_STATES, advice)

    @staticmethod
    def _frame(values: Array, rows: list[str], columns: list[str]) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(values, pd.Index(rows, name="from"), pd.Index(columns, name="to"))

    def __repr__(self) -> str:
        ends = ", ".join(self.absorbing) or "nothing"
        return f"<Markov chain: {self._chain.size:,} states, absorbed in {ends}>"
