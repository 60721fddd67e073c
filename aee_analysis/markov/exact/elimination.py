"""Solves a finite chain in whole numbers, along its edges or against them.

Every number is a numerator over one common denominator, which grows only when a division needs
it. So no time goes on the GCD of two large numbers until the answer itself is reduced.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
from gmpy2 import gcd, lcm, mpz

from .. import limits
from ..arrays import Array, offsets
from ..states import graph
from ..states.chain import Chain

_ADVICE = "Use the floats, which are good to nine digits. "
_SOLVING = 10  # the cost of a cell in a cycle's matrix, in edges


def edge_weights(chain: Chain) -> tuple[Array, Array]:
    """The whole-number weight of each edge, and the total for each phase."""
    moves = chain.ladder.moves
    weights = np.frompyfunc(mpz, 1, 1)(moves.links.total(moves.exact_weights))
    return weights[chain.link], np.add.reduceat(weights, moves.links.first[:-1])


def check_work(chain: Chain, bits: float) -> None:
    """Refuse arithmetic that would take minutes."""
    if bits > limits.EXACT_WORK:
        advice = _ADVICE + chain.ladder.moves.advice
        raise limits.TooLargeError("bits of arithmetic", limits.EXACT_WORK, advice)


class Elimination:
    """Solves each state once all its inflow has come, and pushes its value on.

    Along the edges, a state's value is its mean visits from the first state, over its phase's
    total weight. Against them (``backward``), it is the mean number of steps from there on.
    """

    def __init__(self, chain: Chain, backward: bool = False) -> None:
        self._chain, size = chain, chain.size
        weight, self.totals = edge_weights(chain)
        source, target, pivot = chain.source, chain.target, self.totals[chain.phase]
        self._gain = pivot.tolist() if backward else [1] + [0] * (size - 1)
        loop = source == target
        np.subtract.at(pivot, source[loop], weight[loop])
        kept = (~loop & (target < size) if backward else ~loop).nonzero()[0]
        if backward:
            kept, source, target = kept[target[kept].argsort()], target, source
        self._source, self._target = source[kept], target[kept]
        self._first = offsets(self._source, size).tolist()
        self._edges = self._target.tolist(), weight[kept].tolist()
        self._pivot = pivot.tolist()
        waiting = np.bincount(self._target, minlength=chain.lost)
        waiting[size:] = -1  # an outcome is never ready
        waiting[:size] += pivot == 0  # nor is a state that leads only to itself
        self._waiting = waiting.tolist()
        self._free = (waiting == 0).nonzero()[0].tolist()
        self._work = 0

        self.denominator = mpz(1)
        self.inflow: dict[int, Any] = defaultdict(int)
        """Numerators that keep up with the denominator. The outcomes' are among them."""
        self.trapped: list[int] = []
        """The states that a run can never leave. Their value is given as 0."""

    def values(self) -> Iterator[tuple[int, Any]]:
        """Each state, with its value as a numerator over the `denominator` of that moment."""
        inflow, waiting, gain, pivot = self.inflow, self._waiting, self._gain, self._pivot
        first, (target, weight) = self._first, self._edges
        left = len(target)
        for ready in self._openings():
            while ready:
                lacking = 1
                for state in ready:
                    top = inflow[state] = inflow[state] + gain[state] * self.denominator
                    lacking = lcm(lacking, pivot[state] // gcd(pivot[state], top))
                if lacking != 1:
                    self.denominator *= lacking
                    for key in inflow:
                        inflow[key] *= lacking
                wave, ready, edges = ready, [], 0
                for state in wave:
                    value = inflow.pop(state) // pivot[state]
                    yield state, value
                    low, high = first[state], first[state + 1]
                    edges += high - low
                    for after, ways in zip(target[low:high], weight[low:high]):  # noqa: B905
                        inflow[after] += value * ways
                        waiting[after] -= 1
                        if not waiting[after]:
                            ready.append(after)
                # Numbers only grow, so what is left will cost at least as much for each edge.
                bits, left = value.bit_length(), left - edges
                self._work += edges * bits
                check_work(self._chain, self._work + left * bits)

    def _openings(self) -> Iterator[list[int]]:
        """The states that wait for no other, and then each class that is still to be solved."""
        free = self._free
        while free and not self.inflow:
            # With nothing pending, this is a separate part, which needs none of the last's factors.
            self.denominator = mpz(1)
            yield [free.pop()]
        yield free
        if max(self._waiting) > 0:
            label = graph.classes(graph.pattern(self._source, self._target, self._chain.size))
            for _, members in groupby(label.argsort()[::-1].tolist(), label.tolist().__getitem__):
                states = list(members)
                if self._waiting[states[0]] > 0:
                    self._solve_together(states)
                    yield states

    def _solve_together(self, states: list[int]) -> None:
        """Leave each state of a class with a fraction of its own: its inflow over its pivot."""
        place, (target, weight) = {state: index for index, state in enumerate(states)}, self._edges
        cells = [(index, index, self._pivot[state]) for state, index in place.items()]
        tops = [self.inflow[state] + self._gain[state] * self.denominator for state in states]
        for state, index in place.items():
            self._waiting[state], self._gain[state] = -1, 0
            for edge in range(*self._first[state : state + 2]):
                if target[edge] in place:
                    cells.append((place[target[edge]], index, -weight[edge]))
                    target[edge], weight[edge] = self._chain.lost - 1, 0  # it is dealt with
        if sum(cell for _, _, cell in cells):
            tops, bottom = self._solve(cells, tops)
        else:
            self.trapped += states
            self.inflow[self._chain.lost - 1] += sum(tops)
            tops, bottom = [0] * len(states), mpz(1)
        for state, top in zip(states, tops, strict=True):
            self.inflow[state], self._pivot[state] = top, bottom

    def _solve(self, cells: list[tuple[int, int, Any]], sides: list[Any]) -> tuple[list[Any], Any]:
        """The numerators and the denominator that solve some equations."""
        if len(sides) > limits.EXACT_CLASS:
            advice = _ADVICE + self._chain.ladder.moves.advice
            raise limits.TooLargeError("states in one cycle", limits.EXACT_CLASS, advice)
        self._work += _SOLVING * len(sides) ** 2 * max(sides).bit_length()
        check_work(self._chain, self._work)
        from flint import fmpz_mat

        matrix = fmpz_mat(len(sides), len(sides))
        for row, column, cell in cells:
            matrix[row, column] += int(cell)
        solved = matrix.solve(fmpz_mat(len(sides), 1, [int(side) for side in sides]))
        tops, bottom = solved.numer_denom()  # type: ignore[attr-defined]
        return [mpz(int(top)) for top in tops.entries()], mpz(int(bottom))


class Visits:
    """What becomes of the runs from a chain's first state, as numerators over `denominator`."""

    def __init__(self, chain: Chain) -> None:
        solving, phase = Elimination(chain), chain.phase.tolist()
        for state, stay in solving.values():
            solving.inflow[~phase[state]] += stay
        self.denominator, self.trapped = solving.denominator, solving.trapped
        self.totals = solving.totals
        self.ends = [solving.inflow[end] for end in range(chain.size, chain.lost)]
        """The chance of each outcome."""
        phases = range(chain.ladder.moves.size)
        self.stays = np.array([solving.inflow[~each] for each in phases], object)
        """For each phase, its mean visits over its total weight."""
