"""Outcome chances, means, variances and transforms of a written-out chain, in floats.

With Q the chances between states, R those of each outcome and N = (I - Q)^-1 the fundamental matrix
(Kemeny and Snell, 1960), the mean visits from a start x are x N, and the outcomes are x N R.
Vectors over *targets* hold the states, then the outcomes, and last the states that were left out.
"""

import math
from functools import cached_property

import numpy as np

from . import limits
from .arrays import Array, Flags, Floats, Ints, sums
from .linalg.gth import FundamentalMatrix
from .linalg.resolvent import Resolvent
from .model.reward import Reward
from .qbd.first_passage import Walk, walk_work
from .states import graph
from .states.chain import Chain

_BATCH_CELLS = 2_000_000  # complex numbers in one batch of rates: 32 MB for each working copy


class Absorption:
    """A chain, with the states that rest in a `Walk` joined straight to their exits.

    An ``outcome`` argument is an index, or None for every run. Results for an outcome are joint
    with it: divide by its chance to condition on it.
    """

    def __init__(self, chain: Chain, mass: Floats | None = None, walk: Walk | None = None) -> None:
        self.chain, self.moves, self.size = chain, chain.ladder.moves, chain.size
        self.start = np.zeros(self.size)
        self.start[: 1 if mass is None else len(mass)] = 1 if mass is None else mass
        self.never = len(self.moves.outcomes) - 1
        self.source, self.target, self.chance = chain.source, chain.target, chain.chance
        self._entry = chain.link
        """Each edge's place in `_weights`."""
        self.resting = np.zeros(0, np.intp)
        if walk:
            self.resting = np.flatnonzero(np.bincount(chain.source, minlength=self.size) == 0)
        self.walk = walk if len(self.resting) else None
        if self.walk:
            self._join(self.walk)
        self._finishes: dict[int, Floats] = {}

    def _join(self, walk: Walk) -> None:
        chain = self.chain
        restarts = chain.starts[len(chain.starts) - len(walk.restarts) :]
        self._exits = np.array([*range(self.size, chain.lost + 1), *restarts])
        source = np.concatenate([chain.source, self.resting.repeat(walk.exits)])
        order = source.argsort(kind="stable")
        self.source = source[order]
        self.target = np.append(chain.target, np.tile(self._exits, len(self.resting)))[order]
        joined = len(self.moves.links) + np.arange(len(source) - len(chain.link))
        self._entry = np.append(chain.link, joined)[order]
        ends = walk.chances(chain.phase[self.resting], chain.level[self.resting])
        self.chance = np.append(self.moves.links.chance, ends[:, : walk.exits])[self._entry]
        self.stays = ends[:, walk.exits :]

    def _walk_ends(self, weight: Array, loss: Array | None = None) -> Array:
        assert self.walk
        resting = self.resting
        return self.walk.ends(self.chain.phase[resting], self.chain.level[resting], weight, loss)

    def _weights(self, weight: Array, loss: Array | None = None) -> Array:
        """A batch of series for each link, followed by those for the edges out of the walk."""
        if not self.walk:
            return weight
        ends = self._walk_ends(weight, loss)[..., : self.walk.exits]
        return np.concatenate([weight, ends.reshape(*weight.shape[:2], -1)], -1)

    @cached_property
    def fundamental(self) -> FundamentalMatrix:
        """The factors of I - Q."""
        return FundamentalMatrix(self.source, self.target, self.chance, self.chain.leak)

    @cached_property
    def _arrivals(self) -> Floats:
        with np.errstate(all="ignore"):  # a length past any float is refused in `visits`
            return self.fundamental.forward(self.start)

    @cached_property
    def visits(self) -> Floats:
        """The mean visits to each state, but 0 for those in which a run is trapped."""
        visits = np.where(self.fundamental.trapped, 0, self._arrivals)
        if not visits.sum() < 1e90:  # a variance sums its cube
            raise limits.TooLargeError("digits for the mean length", 90, self.moves.advice)
        return visits

    @cached_property
    def _ends(self) -> Floats:
        flow = self.visits[self.source] * self.chance
        ends = np.bincount(self.target, flow, self.chain.lost + 1)[self.size :]
        ends[self.never] += self._arrivals[self.fundamental.trapped].sum()
        return np.asarray(ends, float)

    @cached_property
    def outcomes(self) -> Floats:
        """The chance of each outcome."""
        ends = self._ends[:-1]
        # Scaling undoes rounding, so that the only possible outcome has the chance 1.
        return np.asarray(ends / (ends.sum() or 1) * (self.start.sum() - self.lost))

    @cached_property
    def lost(self) -> float:
        """The chance of meeting a state or an edge that was left out."""
        return float(self._ends[-1] + self.visits @ self.chain.leak)

    def finishes(self, outcome: int | None) -> Floats:
        """For each target, the chance of going on to the outcome."""
        if outcome is None:
            return np.ones(self.chain.lost + 1)
        if outcome not in self._finishes:
            direct = self.target == self.size + outcome
            gain = sums(self.source[direct], self.chance[direct], self.size)
            gain[self.fundamental.trapped] = outcome == self.never
            ends = np.arange(len(self._ends)) == outcome
            self._finishes[outcome] = np.append(self.fundamental.backward(gain), ends)
        return self._finishes[outcome]

    def endless(self, outcome: int | None) -> Flags:
        """The moves that runs with this outcome make infinitely often on average."""
        chain, label, walk = self.chain, self.fundamental.label, self.walk
        links, phases = np.zeros(len(self.moves.links), bool), np.zeros(self.moves.size, bool)
        trapped = self.fundamental.trapped & (outcome in (None, self.never))
        if trapped.any():
            trapped = np.isin(label, label[trapped & (self._arrivals > 0)])
            links[chain.link[trapped[chain.source]]] = True
        if walk:
            resting = self.resting
            reached = walk.beyond(chain.phase[resting[self.visits[resting] > 0]])
            phases = walk.beyond(chain.phase[resting[trapped[resting]]])
            phases |= reached & (walk.drift == 0) & (outcome in (None, 0))
            phases |= reached & (walk.drift > 0) & (outcome in (None, self.never))
        return (links | phases[self.moves.links.source])[self.moves.links.of_move]

    def counts(self, kind: Ints, kinds: int, outcome: int | None) -> Floats:
        """The mean number of moves of each kind."""
        chain, moves, links = self.chain, self.moves, self.moves.links
        finishes = self.finishes(outcome)
        if outcome is None:
            stepping = self.visits.copy()
            stepping[self.resting] = 0
            stays = sums(chain.phase, stepping, moves.size)
            if self.walk:
                stays[self.walk.phases] += self.visits[self.resting] @ self.stays
            made = stays[moves.source]
        else:
            flow = self.visits[chain.source] * finishes[chain.target]
            made = np.bincount(chain.link, flow, len(links))[links.of_move]
        counts = np.bincount(kind, made * moves.chance, kinds).astype(float)
        counts[kind[self.endless(outcome)]] = math.inf
        if self.walk and outcome is not None:
            walked = np.unique(kind[np.isin(moves.source, self.walk.phases)])
            for batch in self._batches(walked[np.isfinite(counts[walked])]):
                paid = links.total((kind[:, None] == batch) * moves.chance[:, None]).T
                ends = self._walk_ends(np.stack([np.broadcast_to(links.chance, paid.shape), paid]))
                onward = ends[1, ..., : self.walk.exits] @ finishes[self._exits]
                counts[batch] += onward @ self.visits[self.resting]
        return counts

    def variance(self, reward: Reward, outcome: int | None) -> float:
        """The variance of a total whose mean is finite, as a sum of squares over the edges.

        With m the mean still to come, a step from i to j that pays r adds (r + m[j] - m[i])^2.
        """
        moments = np.ones(len(reward.ways)), reward.means, reward.chances @ reward.amounts**2.0 / 2
        series = [self.moves.links.total(self.moves.chance * each[reward.kind]) for each in moments]
        chance, first, second = self._weights(np.array(series)[:, None])[:, 0]
        paid = _ratio(first, chance)
        spread = _ratio(2 * second, chance) - paid**2
        spread[spread < 1e-14 * paid**2] = 0  # less is only rounding
        finishes = self.finishes(outcome)
        onward = self.chance * finishes[self.target] * ~self.fundamental.trapped[self.source]
        ahead = np.zeros_like(finishes)
        ahead[: self.size] = self.fundamental.backward(
            sums(self.source, onward * paid[self._entry], self.size)
        )
        ahead = _ratio(ahead, finishes)
        onward *= self.visits[self.source]
        paid, own = paid[self._entry], onward @ spread[self._entry]
        raw = onward @ (paid * (paid + 2 * ahead[self.target])) + own
        # Each square carries a rounding of the mean, and in very long runs those add up. But then
        # the spread is as large as the mean, so the plain formula loses nothing.
        if 1e-16 * (onward @ ahead[self.source] ** 2) > raw:
            return float(raw - ahead[0] ** 2 * finishes[0])
        return float(onward @ (paid + ahead[self.target] - ahead[self.source]) ** 2 + own)

    def pays(self, reward: Reward, outcome: int | None) -> float:
        """The chance of collecting anything."""
        # An infinite rate would give 0 times infinity, and this one leaves as little.
        nothing = self.transform(reward, np.array([1000.0]), np.ones((1, 1)))[0]
        if outcome is None:
            return min(float(nothing[-1]), 1.0)
        return max(float(self.outcomes[outcome] - nothing[outcome]), 0.0)

    def transform(self, reward: Reward, rates: Array, starts: Array) -> Array:
        """For each rate s and its start, the mean of exp(-s total) joint with each outcome.

        It is x (I - Q(s))^-1 R(s), where each move is weighed by the mean of exp(-s amount).
        ``starts`` is (rates, first states), and the result (rates, outcomes + 1): the last column
        holds the weight that the discount took away.
        """
        chain, size, results = self.chain, self.size, []
        by_kind = self.moves.by_kind(reward.kind, len(reward.ways))
        out = np.flatnonzero(self.target >= size)
        links_of = chain.by_link(np.ones(len(chain.link)))
        for batch in self._batches(np.arange(len(rates))):
            exponent = -np.outer(reward.amounts, rates[batch])
            loss = by_kind @ (reward.chances @ -np.expm1(exponent))
            weight = by_kind @ (reward.chances @ np.exp(exponent))
            weight = self._weights(weight.T[None], loss.T)[0].T.copy()
            leak = links_of @ loss + chain.leak[:, None]
            start = np.pad(starts[batch].T, [(0, size - starts.shape[1]), (0, 0)])
            visits, trapped = self._resolvent.visits(weight, self._entry, leak, start)
            stuck, visits = (visits * trapped).sum(0), visits * ~trapped
            flow = visits[self.source[out]] * weight[self._entry[out]]
            ends = sums(self.target[out] - size, flow, len(self._ends))
            ends[self.never] += stuck
            ends[-1] += (visits * leak).sum(0)
            results.append(ends.T)
        return np.concatenate(results)

    def transform_work(self, phases: Ints) -> float:
        """Roughly the multiplications in a `transform` at one rate, from states in these phases."""
        each = (
            700 if self.fundamental.label.max() + 1 < self.size else 50
        )  # to factor an edge, or to follow it
        if not self.walk:
            return each * len(self.source)
        ahead = graph.reachable(self.moves.phase_graph, np.unique(phases))
        ahead |= len(self.walk.restarts) > 0
        edges = np.count_nonzero(ahead[self.chain.phase][self.source])
        return float(each * edges + walk_work(self.walk.size))

    @cached_property
    def _resolvent(self) -> Resolvent:
        return Resolvent(self.source, self.target, self.size)

    def _batches(self, items: Ints) -> list[Ints]:
        cells = (
            len(self.source) + len(self.moves.chance) + (6 * self.walk.size**2 if self.walk else 0)
        )
        step = max(_BATCH_CELLS // cells, 1)
        return [items[i : i + step] for i in range(0, len(items), step)]


def _ratio(a: Floats, b: Floats) -> Floats:
    return np.divide(a, b, out=np.zeros_like(a), where=b > 0)
