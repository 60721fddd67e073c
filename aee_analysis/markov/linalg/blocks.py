"""Block LU factors of I - sum over t of D[t] ⊗ W[t], where the Ds are sparse and the Ws dense."""

import numpy as np

from ..arrays import Floats, Ints


def fill_in(outer: Floats) -> list[tuple[Ints, Ints]]:
    """For each pivot, the later rows and columns that its elimination touches."""
    pattern, touched = np.asarray(outer.any(0)), []
    for place in range(len(pattern)):
        rest = slice(place + 1, None)
        rows, columns = (
            place + 1 + each.nonzero()[0] for each in (pattern[rest, place], pattern[place, rest])
        )
        pattern[np.ix_(rows, columns)] = True
        touched.append((rows, columns))
    return touched


class BlockLU:
    """``outer`` is (terms, m, m) and ``inner`` is (terms, n, n). An M-matrix needs no pivoting."""

    def __init__(self, outer: Floats, inner: Floats, touched: list[tuple[Ints, Ints]]) -> None:
        updated: dict[tuple[int, int], Floats] = {}

        def take(row: int, column: int) -> Floats:
            block = updated.pop((row, column), None)
            return np.tensordot(outer[:, row, column], inner, 1) if block is None else block

        self._pivots = []
        for place, (rows, columns) in enumerate(touched):
            stay = np.linalg.inv(np.eye(inner.shape[1]) - take(place, place))
            into = [(row, take(row, place)) for row in rows]
            onward = [(column, stay @ take(place, column)) for column in columns]
            for row, first in into:
                for column, then in onward:
                    updated[row, column] = take(row, column) + first @ then
            self._pivots.append((stay, into, onward))

    def solve(self, values: Floats, backward: bool) -> Floats:
        """x (I - A) = b, or (I - A) x = b, for b of the shape (m, batch, n)."""
        x, pivots = values.copy(), list(enumerate(self._pivots))
        if backward:
            for place, (stay, into, _) in pivots:
                x[place] = x[place] @ stay.T
                for row, block in into:
                    x[row] += x[place] @ block.T
            for place, (_, _, onward) in reversed(pivots):
                for column, block in onward:
                    x[place] += x[column] @ block.T
            return x
        for place, (_, _, onward) in pivots:
            for column, block in onward:
                x[column] += x[place] @ block
        for place, (stay, into, _) in reversed(pivots):
            for row, block in into:
                x[place] += x[row] @ block
            x[place] = x[place] @ stay
        return x
