"""Solves a finite chain in whole numbers, along its edges or against them.

States are taken in topological order (Kahn, 1962), and a class of states that lead to one another
is solved as one dense system. Every number is a numerator over one common denominator, which grows
only when a division needs it. So no time goes on the GCD of two large numbers until the answer
itself is reduced.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
from gmpy2 import gcd, lcm, mpz

from .. import limits
from ..arrays import Array, Ints, offsets, sums
from ..states import graph
from ..states.chain import Chain

_ADVICE = "Use the floats, which are good to nine digits. "
_SOLVING = 10  # the cost of a cell in a cycle's matrix, in edges


def edge_weights(chain: Chain) -> tuple[Array, Array]:
    """The whole-number weight of each edge, and the total for each phase."""
    weights, totals = _link_weights(chain, mpz)
    return weights.astype(object)[chain.link], totals.astype(object)


def _link_weights(chain: Chain, whole: type) -> tuple[Array, Array]:
    """As machine integers if each phase's total fits, which is far quicker, or as ``whole``."""
    moves = chain.ladder.moves
    weights, first = moves.exact_weights, moves.links.first[:-1]
    if int(weights.max()) * int(np.bincount(moves.source).max()) < 2**63:
        weights = moves.links.total(weights.astype(np.int64))
    else:
        weights = np.frompyfunc(whole, 1, 1)(moves.links.total(weights))
    return weights, np.add.reduceat(weights, first)


def endings(chain: Chain, weight: Array) -> Array:
    """The weight of the edges from each state (down) to each outcome (across)."""
    out, ends = (chain.target >= chain.size).nonzero()[0], chain.lost + 1 - chain.size
    place = chain.source[out] * ends + chain.target[out] - chain.size
    return sums(place, weight[out], chain.size * ends).reshape(chain.size, ends)[:, :-1]


def check_work(chain: Chain, bits: float) -> None:
    """Refuse arithmetic that would take minutes."""
    if bits > limits.EXACT_WORK:
        advice = _ADVICE + chain.ladder.moves.advice
        raise limits.TooLargeError("bits of arithmetic", limits.EXACT_WORK, advice)


class Elimination:
    """Solves each state once all its inflow has come, and pushes its value on.

    With W the weights among states and D their totals, it solves (D - W)' x = e along the edges:
    x is each state's mean visits from the first state, over its total weight. Given ``gains``, it
    solves (D - W) x = gains against the edges: x is the mean total from each state on. A gain is
    a whole number, or a row of them as the coefficients of a flint polynomial, to add in one call.
    """

    def __init__(self, chain: Chain, gains: list[Any] | None = None) -> None:
        self._chain, size = chain, chain.size
        self._gain = gains or [1] + [0] * (size - 1)
        self._rows = hasattr(self._gain[0], "coeffs")
        self._whole = int if self._rows else mpz  # flint does not take gmpy2's numbers
        weight, self.totals = _link_weights(chain, self._whole)
        self.weight = weight = weight[chain.link]
        source, target, pivot = chain.source, chain.target, self.totals[chain.phase]
        loop = source == target
        np.subtract.at(pivot, source[loop], weight[loop])
        kept: Ints = (~loop & (target < size)).nonzero()[0]
        if gains:
            kept, source, target = kept[target[kept].argsort()], target, source
        self._source, self._target = source[kept], target[kept]
        self._first = offsets(self._source, size).tolist()
        self._edges = self._target.tolist(), weight[kept].tolist()
        self._pivot = pivot.tolist()
        # A state that leads only to itself is never ready, and nor is the last one, a sink.
        waiting = np.bincount(self._target, minlength=size) + (pivot == 0)
        self._waiting = [*waiting.tolist(), -1]
        self._free = (waiting == 0).nonzero()[0].tolist()
        self._work = 0

        self.denominator = self._whole(1)
        self.inflow: dict[int, Any] = defaultdict(int)
        """Numerators that keep up with the denominator. A caller may add its own, below 0."""
        self.trapped: list[int] = []
        """The states that a run can never leave. Their value is given as 0."""

    def values(self) -> Iterator[tuple[int, Any]]:
        """Each state, with its value as a numerator over the `denominator` of that moment."""
        inflow, waiting, gain, pivot = self.inflow, self._waiting, self._gain, self._pivot
        first, (target, weight), rows = self._first, self._edges, self._rows
        left = len(target)
        for ready in self._openings():
            while ready:
                lacking = 1
                for state in ready:
                    top = inflow[state] = inflow[state] + gain[state] * self.denominator
                    if rest := top % pivot[state]:
                        common = gcd(pivot[state], int(rest.content()) if rows else rest)
                        lacking = lcm(lacking, pivot[state] // common)
                if lacking != 1:
                    self.denominator *= (lacking := self._whole(lacking))
                    if rows:  # or flint would convert it for each product
                        lacking = type(top)([lacking])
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
                bits, left = self._bits(value), left - edges
                self._work += edges * bits
                check_work(self._chain, self._work + left * bits)

    def _bits(self, value: Any) -> int:
        return int(value.height_bits() * len(value) if self._rows else value.bit_length())

    def _openings(self) -> Iterator[list[int]]:
        """The states that wait for no other, and then each class that is still to be solved."""
        free = self._free
        while free and not self.inflow:
            # With nothing pending, this is a separate part, which needs none of the last's factors.
            self.denominator = self._whole(1)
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
            self._waiting[state], self._gain[state] = -1, 0 * self._gain[state]
            for edge in range(*self._first[state : state + 2]):
                if target[edge] in place:
                    cells.append((place[target[edge]], index, -weight[edge]))
                    target[edge], weight[edge] = self._chain.size, 0  # it is dealt with
        if sum(cell for _, _, cell in cells):
            tops, bottom = self._solve(cells, tops)
        else:
            self.trapped += states
            tops, bottom = [0 * top for top in tops], 1
        for state, top in zip(states, tops, strict=True):
            self.inflow[state], self._pivot[state] = top, bottom

    def _solve(self, cells: list[tuple[int, int, Any]], sides: list[Any]) -> tuple[list[Any], Any]:
        """The numerators and the denominator that solve some equations."""
        if len(sides) > limits.EXACT_CLASS:
            advice = _ADVICE + self._chain.ladder.moves.advice
            raise limits.TooLargeError("states in one cycle", limits.EXACT_CLASS, advice)
        self._work += _SOLVING * len(sides) ** 2 * max(map(self._bits, sides))
        check_work(self._chain, self._work)
        from flint import fmpz_mat, fmpz_poly

        matrix = fmpz_mat(len(sides), len(sides))
        for row, column, cell in cells:
            matrix[row, column] += int(cell)
        rows = [side.coeffs() if self._rows else [int(side)] for side in sides]
        width = max(1, *map(len, rows))
        solved = matrix.solve(fmpz_mat([row + [0] * (width - len(row)) for row in rows]))
        tops, bottom = solved.numer_denom()  # type: ignore[attr-defined]
        found = [fmpz_poly(row) if self._rows else mpz(int(row[0])) for row in tops.tolist()]
        return found, self._whole(int(bottom))


class Visits:
    """What becomes of the runs from a chain's first state, as numerators over `denominator`."""

    def __init__(self, chain: Chain) -> None:
        solving, phase, size = Elimination(chain), chain.phase.tolist(), chain.ladder.moves.size
        ways, inflow = endings(chain, solving.weight), solving.inflow
        possible = np.flatnonzero(ways.any(0))
        keys, ways_of = (~(size + possible)).tolist(), ways[:, possible].tolist()
        for state, stay in solving.values():
            inflow[~phase[state]] += stay
            for key, weight in zip(keys, ways_of[state]):  # noqa: B905
                inflow[key] += stay * weight
        self.denominator, self.trapped = solving.denominator, solving.trapped
        self.totals = solving.totals.astype(object)
        ends = [inflow[~(size + end)] for end in range(ways.shape[1] - 1)]
        self.ends = [*ends, self.denominator - sum(ends)]
        """The chance of each outcome. The last, of never ending, is what the others leave."""
        self.stays = np.array([inflow[~each] for each in range(size)], object)
        """For each phase, its mean visits over its total weight."""
