"""One step of a chain with gauges, as a sum of Kronecker products."""

import copy
import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import dropwhile, pairwise

import numpy as np
from scipy.sparse import csr_array

from .. import limits
from ..arrays import Array, Flags, Floats, Ints, groups, offsets, ranges, sums
from ..linalg.kronecker import Factor, Sense, Solve, along, inverse
from ..model.gauge import Gauge
from ..model.reward import Reward
from ..states import graph
from ..states.chain import Chain
from ..threads import one_thread
from .box import Box

_Inflow = tuple[tuple[int, ...], csr_array]
"""Some terms, and their entries that lead into a wave: (terms x its states, all states)."""


def least_to_fill(chain: Chain, gauge: Gauge, steps: int | None = None) -> Floats:
    """For each state, the least load from which a gauge can fill, within so many steps or at all.

    More load is never further from full, so this is a shortest path (Bellman and Ford).
    """
    moves = chain.ladder.moves
    sample, term = groups(*(draw.kind for draw in gauge.draws))
    edge, term = moves.by_kind(term, len(sample))[chain.link].nonzero()
    source, target = chain.source[edge], chain.target[edge]
    most, decay = (each[1, sample[term]] for each in gauge.extremes())
    least = np.full(chain.lost + 1, np.inf)
    for _ in range(steps or chain.size * gauge.size):
        then, before = np.where(least[target] > 0, least[target] + decay, -np.inf), least.copy()
        np.minimum.at(least, source, np.maximum(np.minimum(then, gauge.size) - most, 0))
        if np.array_equal(least, before):
            break
    return least[: chain.size]


class Operator:
    """A = sum over t of D[t] ⊗ W[t] ⊗ W'[t] ⊗ ..., with a W for each gauge.

    A *term* t is a set of moves that do the same to the gauges, and D[t] holds their edges in the
    chain. Values are arrays (states, loads, loads, ...).
    """

    def __init__(self, chain: Chain, gauges: Sequence[Gauge], *apart: Ints) -> None:
        """Moves that differ in a column of ``apart`` get separate terms too."""
        self.chain, self.gauges, moves = chain, gauges, chain.ladder.moves
        self.shape = chain.size, *(gauge.size for gauge in gauges)
        kinds = (draw.kind for gauge in gauges for draw in gauge.draws)
        self.sample, self.term = groups(*kinds, *apart)
        """One move of each term, and the term of each move."""
        self.terms = len(self.sample)
        if math.prod(self.shape) > limits.CELLS:
            raise limits.TooLargeError("states times points", limits.CELLS, moves.advice)
        self.kernels = [self.kernel(gauge) for gauge in gauges]
        self.edges = self.split(moves.chance)
        self._arrivals: dict[bool, list[_Inflow]] = {}
        self.outcomes = [moves.outcomes.index(gauge.outcome) for gauge in gauges]

    def kernel(self, gauge: Gauge, tilted: Reward | None = None, power: int = 0) -> Floats:
        """A gauge's W for each term: (terms, size, size + 1)."""
        return np.array([gauge.kernel(move, tilted, power) for move in self.sample])

    def split(self, weight: Floats) -> Sequence[Array]:
        """The source, target, term and weight of each entry of the Ds, given each move's weight."""
        chain, links = self.chain, self.chain.ladder.moves.links
        table = sums(links.of_move * self.terms + self.term, weight, len(links) * self.terms)
        table = table.reshape(len(links), self.terms)[chain.link]
        edge, term = table.nonzero()
        return chain.source[edge], chain.target[edge], term, table[edge, term]

    def but(self, axis: int, kernel: Floats) -> "Operator":
        """The same with another W for one gauge, only for `solve`. Terms that end every run go."""
        other, live = copy.copy(self), np.asarray(kernel[..., :-1].any((1, 2)))
        kernels = [*self.kernels[:axis], kernel, *self.kernels[axis + 1 :]]
        other.kernels, other.terms = [each[live] for each in kernels], int(live.sum())
        other._arrivals = {}
        other.shape = self.chain.size, *(each.shape[1] for each in kernels)
        source, target, term, chance = self.edges
        target = np.where(live[term], target, self.chain.lost)
        other.edges = source, target, (live.cumsum() - 1)[term] * live[term], chance
        return other

    @cached_property
    def _exits(self) -> Floats:
        """The chance of each exit, and last of the term itself: (terms, states, exits + 1)."""
        chain, (source, target, term, chance) = self.chain, self.edges
        exits = np.zeros((self.terms, chain.size, chain.lost + 2 - chain.size))
        np.add.at(exits, (term, source, np.maximum(target - chain.size, -1)), chance)
        exits[..., -1] = exits.sum(-1)
        return exits

    def flows(self, box: Box, own: int, kept: Flags | None = None) -> Floats:
        """How one step from a box ends, for each load of one gauge: (2, loads, terms, exits).

        The first half holds if that gauge is left short of full, and the second if it fills.
        Only the ``kept`` steps count: (terms, states).
        """
        mass, exits = box.mass[None], self._exits[:, box.states]
        exits = exits if kept is None else exits * kept[..., None]
        for axis, kernel in reversed(list(enumerate(self.kernels))):
            if axis != own:
                kernel = kernel[:, box.window[axis]]
                mass = along(
                    mass, np.stack([kernel[..., :-1].sum(-1), kernel[..., -1]], -1), axis + 1
                )
        # The last axis now counts in binary which other gauges are full, the first as the top bit.
        mass = np.moveaxis(mass, own + 2, 1)
        mass = mass.reshape(*mass.shape[:3], -1)
        fills = (exits[:, None, None, :, -1] @ mass)[:, :, 0]
        flows = fills @ self._firsts(own)[:, None]
        flows[0] += mass[..., 0] @ exits[..., :-1]
        return flows.swapaxes(1, 2)

    def _firsts(self, own: int) -> Floats:
        """For each set of full gauges, a 1 for the first one's outcome: (2, other sets, exits)."""
        count = len(self.outcomes)
        firsts = np.zeros((*[2] * count, self.chain.lost + 1 - self.chain.size))
        for axis, outcome in enumerate(self.outcomes):
            firsts[(0,) * axis][1, ..., outcome] = 1
        return np.moveaxis(firsts, own, 0).reshape(2, -1, firsts.shape[-1])

    @one_thread
    def expected(
        self, ahead: Floats | None, exits: Floats, reward: Reward | None, power: int
    ) -> Floats:
        """For each state, the mean over one step of ``reward ** power`` times what it leads to.

        That is ``ahead`` for a state (0 if None), and ``exits`` for each of the chain's exits.
        """
        chain, kernels, edges = self.chain, self.kernels, self.edges
        if reward and any(reward in gauge.gains for gauge in self.gauges):
            kernels = [self.kernel(gauge, reward, power) for gauge in self.gauges]
        elif reward:
            edges = self.split(chain.ladder.moves.chance * reward.moment(power))
        values = np.zeros((chain.lost + 1, *(size + 1 for size in self.shape[1:])))
        values.T[..., chain.size :] = exits
        if ahead is not None:
            values[tuple(map(slice, self.shape))] = ahead
        for axis, outcome in reversed(list(enumerate(self.outcomes, 1))):
            values.swapaxes(0, axis)[-1] = exits[outcome]
        result, flat = np.zeros(self.shape), values.reshape(len(values), -1)
        for term in np.unique(edges[2]):
            source, target, _, weight = (each[edges[2] == term] for each in edges)
            step = csr_array((weight, target, offsets(source, chain.size)), (chain.size, len(flat)))
            moved = (step @ flat).reshape(1, chain.size, *values.shape[1:])
            for axis, kernel in enumerate(kernels, 1):
                moved = along(moved, kernel[None, term].mT, axis)
            result += moved[0]
        return result

    @one_thread
    def solve(self, values: Floats, sense: Sense) -> Floats:
        """The mean visits that come of these starts, or backward the totals of these gains."""
        result = np.zeros(self.shape)
        flat = result.reshape(len(result), -1)
        if sense.backward not in self._arrivals:
            self._arrivals[sense.backward] = list(self._inflows(sense.backward))
        kernels = lru_cache(4)(lambda terms: [each[terms, :, :-1] for each in self.kernels])
        waves = list(zip(self._waves, self._arrivals[sense.backward], strict=True))
        waves = waves[::-1] if sense.backward else waves
        empty = np.asarray(~values.reshape(len(values), -1).any(1))
        for (states, blocks), (terms, inflow) in dropwhile(lambda x: empty[x[0][0]].all(), waves):
            result[states] = values[states]
            if terms:
                moved = (inflow @ flat).reshape(len(terms), len(states), *self.shape[1:])
                for axis, alive in enumerate(kernels(terms), 1):
                    moved = along(moved, alive.mT if sense.backward else alive, axis)
                result[states] += moved.sum(0)
            for block, solve in blocks:
                result[block] = solve(result[block], sense)
        return result

    @property
    def has_series(self) -> bool:
        """Whether a solve may sum a series, as two axes have cycles."""
        label = self._classes[0]
        falling = sum(np.tril(kernel, -1).any() for kernel in self.kernels)
        return bool(falling + (label.max() + 1 < len(label)) > 1)

    @cached_property
    def _classes(self) -> tuple[Ints, Ints]:
        """The communicating class of each state of the chain, and its wave."""
        pattern = graph.pattern(self.edges[0], self.edges[1], self.chain.size)
        label = graph.classes(pattern)
        return label, graph.waves(pattern, label)

    def _inflows(self, backward: bool) -> Iterator[_Inflow]:
        (label, wave), size = self._classes, self.chain.size
        source, target, term, chance = (each[self.edges[1] < size] for each in self.edges)
        near, far = (source, target) if backward else (target, source)
        place = np.zeros(size, np.intp)
        place[np.concatenate([states for states, _ in self._waves])] = ranges(
            0 * np.bincount(wave), np.bincount(wave)
        )
        order = np.lexsort((place[near], term, wave[near]))
        order = order[label[near[order]] != label[far[order]]]
        bounds = pairwise(offsets(wave[near[order]], len(self._waves)))
        for (states, _), (low, high) in zip(self._waves, bounds, strict=True):
            own = order[low:high]
            terms, row = np.unique(term[own], return_inverse=True)
            row, rows = row * len(states) + place[near[own]], len(terms) * len(states)
            inflow = csr_array((chance[own], far[own], offsets(row, rows)), (rows, size))
            yield tuple(terms.tolist()), inflow

    @cached_property
    def _waves(self) -> list[tuple[Ints, list[tuple[Ints, Solve]]]]:
        """The states of each wave, and for each block of them that has cycles, its solver."""
        (label, wave), (source, target, term, chance) = self._classes, self.edges
        size, terms = self.chain.size, self.terms
        inner = np.append(label, -1)[np.minimum(target, size)] == label[source]
        stay, leave = (
            sums(source * terms + term, chance * each, size * terms).reshape(size, terms)
            for each in (inner, ~inner)
        )
        leave[:, 0] += self.chain.leak
        factors = {
            axis: Factor(kernel[..., :-1], kernel[..., -1])
            for axis, kernel in enumerate(self.kernels, 1)
        }
        blocks: list[dict[bytes | int, list[int]]] = [{} for _ in range(wave.max() + 1)]
        alone = np.bincount(label)[label] == 1
        looping = np.flatnonzero(stay.any(1))
        # In order of level, the matrices of a class are banded.
        for state in looping[self.chain.level[looping].argsort(kind="stable")].tolist():
            # Lone states with the same loops share their factors, and are solved as one batch.
            key = stay[state].tobytes() if alone[state] else int(label[state])
            blocks[wave[state]].setdefault(key, []).append(state)
        solvers: dict[bytes | int, Solve] = {}
        for key, states in (block for each in blocks for block in each.items()):
            if isinstance(key, int):
                if terms * len(states) ** 2 > limits.CELLS:
                    raise limits.TooLargeError("states in a cycle", limits.CELLS, "Lower N.")
                own = inner & (label[source] == key)
                place = np.zeros(size, np.intp)
                place[states] = np.arange(len(states))
                cells = term[own], place[source[own]], place[target[own]]
                within = np.zeros((terms, len(states), len(states)))
                np.add.at(within, cells, chance[own])
                whole = {0: Factor(within, leave[states].T), **factors}
                solvers[key] = inverse(whole, np.ones(terms), np.zeros(terms))
            elif key not in solvers:
                solvers[key] = inverse(factors, stay[states[0]], leave[states[0]])
        return [
            (np.flatnonzero(wave == number), [(np.array(s), solvers[k]) for k, s in each.items()])
            for number, each in enumerate(blocks)
        ]
