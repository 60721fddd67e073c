"""Outcome chances, mean counts and the chances of a total, in fractions."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
from gmpy2 import mpz

from ...inputs import shown
from .. import limits
from ..arrays import Ints, groups, offsets, ranges, sums
from ..model.ladder import Ladder
from ..model.moves import NEVER, Moves
from ..model.reward import Reward
from ..states.chain import Chain, unroll
from .elimination import Visits, check_work, edge_weights
from .results import fraction, whole_chain


class ExactSolution:
    """A ladder, solved in fractions when it is first asked. An infinite mean is ``math.inf``."""

    def __init__(self, ladder: Ladder) -> None:
        self.ladder, self._moves = ladder, ladder.moves

    @cached_property
    def chain(self) -> Chain:
        """Every state and edge."""
        if not self.ladder.is_finite:
            raise ValueError(
                "This chain is infinite, so its means and outcome chances need not be fractions. "
                "Use the floats. The exact pmf and cdf of its length are still there."
            )
        return whole_chain(self.ladder)

    def first(self, steps: int) -> Chain:
        """The states that so many steps can reach, with no clock."""
        ladder = self.ladder
        top = min(ladder.top, ladder.highest_start + steps * ladder.jump)
        return unroll(ladder, top, most=limits.EXACT_EDGES)

    @cached_property
    def visits(self) -> Visits:
        """The mean visits to each phase, and the outcomes."""
        return Visits(self.chain)

    @property
    def chances(self) -> dict[str, Fraction]:
        """The chance of each outcome."""
        pairs = zip(self._moves.outcomes, self.visits.ends, strict=True)
        return {name: fraction(end, self.visits.denominator) for name, end in pairs}

    def counts(self, kind: Ints, kinds: int) -> list[Fraction | float]:
        """The mean number of moves of each kind."""
        visits, moves = self.visits, self._moves
        weight = sums(moves.source * kinds + kind, moves.exact_weights, moves.size * kinds)
        counts = visits.stays @ weight.reshape(moves.size, kinds)
        looping = self.chain.link[np.isin(self.chain.source, visits.trapped)]
        endless = set(kind[np.isin(moves.links.of_move, looping)].tolist())
        return [
            math.inf if each in endless else fraction(count, visits.denominator)
            for each, count in enumerate(counts)
        ]

    def total(self, reward: Reward) -> "ExactTotal":
        """The total of a reward."""
        is_steps = reward.ways == [{1: 1}] and not reward.offset
        return (_Steps if is_steps else ExactTotal)(self, reward)


class ExactTotal:
    """The total of a reward. On an infinite chain it has chances only if every move pays."""

    def __init__(self, solution: ExactSolution, reward: Reward) -> None:
        self._solution, self._reward = solution, reward
        self._below: dict[int, Fraction] = {}

    @cached_property
    def mean(self) -> Fraction | float:
        """The average."""
        counts = self._solution.counts(self._reward.kind, len(self._reward.ways))
        pairs = zip(counts, self._reward.exact_means, strict=True)
        parts = [count * mean if count != math.inf else count for count, mean in pairs if mean]
        if math.inf in parts:
            return math.inf
        return fraction(*sum(parts, Fraction(self._reward.offset)).as_integer_ratio())

    def cdf(self, x: float) -> Fraction:
        """The chance of x or less."""
        if isinstance(x, bool) or not isinstance(x, Real) or not -math.inf < x < math.inf:
            raise ValueError(f"x must be a finite number, not {shown(x)}.")
        if (most := math.floor(x) - self._reward.offset) not in self._below:
            self._below[most] = self._at_most(most) if most >= 0 else Fraction(0)
        return self._below[most]

    def pmf(self, x: float) -> Fraction:
        """The chance of exactly x."""
        chance = self.cdf(x) - self.cdf(x - 1)
        return fraction(*chance.as_integer_ratio()) if x == int(x) else Fraction(0)

    def _at_most(self, x: int) -> Fraction:
        """The chance that the reward never uses up a level of x + 1."""
        solution, least = self._solution, min(map(min, self._reward.ways))
        is_short = least and not solution.ladder.is_finite
        chain = solution.first(x // least + 1) if is_short else solution.chain
        moves = _draining(chain, self._reward)
        more = ExactSolution(Ladder(moves, min(x, int(moves.ceiling[0])) + 1)).chances["more"]
        return fraction(*(1 - more).as_integer_ratio())


def _draining(chain: Chain, reward: Reward) -> Moves:
    """A table whose phases are the chain's states, and whose level the reward uses up."""
    moves, links = chain.ladder.moves, chain.ladder.moves.links
    sample, group = groups(links.of_move, reward.kind)
    totals = [sum(ways.values()) for ways in reward.ways]
    weights, common = sums(group, moves.exact_weights, len(sample)), math.lcm(*totals)
    rows = [
        (link, amount, weight * way * (common // totals[kind]))
        for link, kind, weight in zip(
            links.of_move[sample], reward.kind[sample], weights, strict=True
        )
        for amount, way in reward.ways[kind].items()
    ]
    link, amount, weight = np.array(rows, object).T
    first = offsets(link.astype(np.intp), len(links))
    count = np.diff(first)[chain.link]
    if count.sum() > limits.EXACT_EDGES:
        raise limits.TooLargeError("transitions", limits.EXACT_EDGES, "Use the floats.")
    row, target = ranges(first[chain.link], count), chain.target.repeat(count)
    paid = amount.astype(np.intp)[row]
    return replace(
        moves,
        size=chain.size,
        outcomes=("more", "no more", NEVER),
        source=chain.source.repeat(count),
        target=np.where(target < chain.size, target, ~1),
        chance=np.ones(len(row)),  # fractions use only the weights
        weights=lambda: weight[row],
        shift=-paid,
        reach=paid,
        restart=np.zeros(len(row), bool),
        advice="Use the floats.",
        start=0,
        base=None,
    )


class _Steps(ExactTotal):
    """The number of steps. One pass forward gives its chances up to any x."""

    _ended: tuple[tuple[Any, Any], ...] = ((0, 1),)

    @cached_property
    def mean(self) -> Fraction | float:
        visits = self._solution.visits
        return (
            math.inf
            if visits.trapped
            else fraction(visits.stays @ visits.totals, visits.denominator)
        )

    def _at_most(self, x: int) -> Fraction:
        if x >= (self._solution.ladder.deadline or math.inf):
            return Fraction(1)
        if x > limits.EXACT_EDGES:
            raise limits.TooLargeError("steps in fractions", limits.EXACT_EDGES, "Use the floats.")
        if x >= len(self._ended):
            self._run(max(x, len(self._ended) * 5 // 4))  # so that asking for each x is linear
        return fraction(*self._ended[x])

    def _run(self, steps: int) -> None:
        chain = self._solution.first(steps)
        weight, totals = edge_weights(chain)
        common = mpz(math.lcm(*map(int, totals)))
        check_work(chain, steps * len(weight) * (2000 + steps * common.bit_length() / 2))
        weight = weight * (common // totals)[chain.phase[chain.source]]
        ended = [(mpz(0), mpz(1))]
        for mass in islice(chain.forward(np.eye(1, chain.size, dtype=object)[0], weight), steps):
            top, bottom = ended[-1]
            ended.append((top * common + mass[chain.size : -1].sum(), bottom * common))
        self._ended = tuple(ended)
