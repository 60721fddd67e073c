"""The same answers as fractions."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from numbers import Rational, Real
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np
from gmpy2 import gcd, mpz

from ...inputs import shown
from .. import limits
from ..arrays import Array, Ints, sums
from ..model.ladder import Ladder
from ..model.reward import Reward
from ..starts import endless
from ..states import time_expansion
from ..states.chain import Chain, unroll
from .elimination import Elimination, Visits, check_work, edge_weights, endings

if TYPE_CHECKING:
    import pandas as pd

_SHORT = 400
"""Bits below which Python's GCD is as quick as a call to GMP's."""

_LONG = 10_000
"""Bits from which a number nears the 4,300 digits that Python will print."""


@Rational.register
class _Reduced(NamedTuple):
    """`Fraction` takes a rational's terms as they are, with no second GCD."""

    numerator: int
    denominator: int


class LongFraction(Fraction):
    """A fraction with more digits than Python will print from an ``int``."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{mpz(self.numerator)}/{mpz(self.denominator)}"

    def __repr__(self) -> str:
        return f"Fraction({mpz(self.numerator)}, {mpz(self.denominator)})"


def fraction(numerator: Any, denominator: Any) -> Fraction:
    """A fraction in lowest terms that can always be printed."""
    if numerator.bit_length() < _SHORT > denominator.bit_length():
        return Fraction(int(numerator), int(denominator))
    common = gcd(numerator, denominator)  # far quicker than Python's
    top, bottom = int(numerator // common), int(denominator // common)
    kind: Any = LongFraction if max(top, bottom).bit_length() > _LONG else Fraction
    return cast(Fraction, kind(_Reduced(top, bottom)))


def whole_chain(ladder: Ladder, top: int | None = None, most: int = limits.EXACT_EDGES) -> Chain:
    """The chain with no edge left out, up to the level ``top``."""
    return (
        time_expansion.timed(ladder, top=top, most=most)
        if ladder.deadline
        else unroll(ladder, top=top, most=most)
    )


def counts_from_each(ladder: Ladder, kind: Ints, kinds: int) -> list[list[Fraction | float]]:
    """From each start of a finite ladder, the mean steps, and the moves of each of many kinds."""
    chain, moves = whole_chain(ladder), ladder.moves
    gain = sums(moves.source * kinds + kind, moves.exact_weights, moves.size * kinds)
    gain = gain.reshape(moves.size, kinds)
    gain = np.column_stack([gain.sum(1), gain]) if kinds > 1 else gain
    counts, trapped = _from_each(chain, gain, chain.phase.tolist())
    if trapped:
        forever = np.zeros((chain.size, gain.shape[1]), bool)
        forever[trapped] = gain[chain.phase[trapped]] != 0
        infinite = endless(chain.source, chain.target, forever)[chain.starts]
        return list(np.where(infinite, math.inf, np.array(counts, object)).tolist())
    return counts


def chances_from_each(ladder: Ladder) -> list[list[Fraction | float]]:
    """From each start of a finite ladder, the chance of each outcome."""
    chain = whole_chain(ladder)
    gain = endings(chain, edge_weights(chain)[0])[:, :-1]
    chances, _ = _from_each(chain, gain, range(chain.size))
    return [[*row, fraction(*(1 - sum(row, Fraction())).as_integer_ratio())] for row in chances]


def _from_each(chain: Chain, gain: Array, row: Iterable[int]) -> tuple[list[list[Any]], list[int]]:
    """V = G + Q V at each start, and the trapped states. State i has ``gain[row[i]]``."""
    if single := gain.shape[1] == 1:
        packed = gain[:, 0].tolist()
    else:
        from flint import fmpz_poly

        packed = [fmpz_poly([int(x) for x in each]) for each in gain.tolist()]
    solving = Elimination(chain, [packed[each] for each in row])
    starts, zeros, found = set(chain.starts), [Fraction()] * gain.shape[1], {}
    for state, value in solving.values():
        if state in starts:
            tops, bottom = [value] if single else map(int, value.coeffs()), solving.denominator
            found[state] = [fraction(top, bottom) for top in tops]
    return [found[state] + zeros[len(found[state]) :] for state in chain.starts], solving.trapped


class Exact:
    """The results of a process as fractions. An infinite mean is ``math.inf``."""

    def __init__(self, ladder: Ladder) -> None:
        self.ladder, self._moves = ladder, ladder.moves

    @cached_property
    def _chain(self) -> Chain:
        if not self.ladder.is_finite:
            raise ValueError(
                "This chain is infinite, so its means and outcome chances need not be fractions. "
                "Use the floats. The exact pmf and cdf of its length are still there."
            )
        return whole_chain(self.ladder)

    @cached_property
    def _solved(self) -> Visits:
        return Visits(self._chain)

    @property
    def chances(self) -> dict[str, Fraction]:
        """The chance of each outcome."""
        solved = self._solved
        pairs = zip(self._moves.outcomes, solved.ends, strict=True)
        return {name: fraction(end, solved.denominator) for name, end in pairs}

    @cached_property
    def outcomes(self) -> "pd.Series[Any]":
        """`chances`, as a Series."""
        import pandas as pd

        return pd.Series(self.chances, name="chance", dtype=object).rename_axis("outcome")

    @cached_property
    def steps(self) -> "ExactSteps":
        """The number of steps."""
        return ExactSteps(self)

    def total(self, reward: Reward | str) -> "ExactTotal":
        """The total of a reward, or of the mark with this name."""
        if isinstance(reward, str):
            reward = Reward.of(self._moves.marks[reward])
        return ExactTotal(self, reward)

    def counts(self, kind: Ints, kinds: int) -> list[Fraction | float]:
        """The mean number of moves of each kind."""
        solved, moves = self._solved, self._moves
        weight = sums(moves.source * kinds + kind, moves.exact_weights, moves.size * kinds)
        counts = solved.stays @ weight.reshape(moves.size, kinds)
        looping = self._chain.link[np.isin(self._chain.source, solved.trapped)]
        endless = set(kind[np.isin(moves.links.of_move, looping)].tolist())
        return [
            math.inf if each in endless else fraction(count, solved.denominator)
            for each, count in enumerate(counts)
        ]


class ExactTotal:
    """The total of a reward."""

    def __init__(self, exact: Exact, reward: Reward) -> None:
        self._exact, self._reward = exact, reward

    @cached_property
    def mean(self) -> Fraction | float:
        """The average."""
        counts = self._exact.counts(self._reward.kind, len(self._reward.ways))
        pairs = zip(counts, self._reward.exact_means, strict=True)
        parts = [count * mean if count != math.inf else count for count, mean in pairs if mean]
        if math.inf in parts:
            return math.inf
        return fraction(*sum(parts, Fraction()).as_integer_ratio())


class ExactChances(ABC):
    """The chances of a whole-number total."""

    @abstractmethod
    def _at_most(self, x: int) -> Fraction: ...

    def cdf(self, x: float) -> Fraction:
        """The chance of x or less."""
        if isinstance(x, bool) or not isinstance(x, Real) or not -math.inf < x < math.inf:
            raise ValueError(f"x must be a finite number, not {shown(x)}.")
        return self._at_most(math.floor(x))

    def pmf(self, x: float) -> Fraction:
        """The chance of exactly x."""
        chance = self.cdf(x) - self.cdf(x - 1)
        return fraction(*chance.as_integer_ratio()) if x == int(x) else Fraction(0)


class ExactSteps(ExactChances):
    """The number of steps. Its chances are fractions on an infinite chain too."""

    def __init__(self, exact: Exact) -> None:
        self._exact = exact
        self._ended: list[tuple[Any, Any]] = [(0, 1)]

    @cached_property
    def mean(self) -> Fraction | float:
        """The average."""
        solved = self._exact._solved
        if solved.trapped:
            return math.inf
        return fraction(solved.stays @ solved.totals, solved.denominator)

    def _at_most(self, x: int) -> Fraction:
        steps, deadline = max(x, 0), self._exact.ladder.deadline
        if deadline and steps >= deadline:
            return Fraction(1)
        if steps > limits.EXACT_EDGES:
            raise limits.TooLargeError("steps in fractions", limits.EXACT_EDGES, "Use the floats.")
        if steps >= len(self._ended):
            self._run(max(steps, len(self._ended) * 5 // 4))
        return fraction(*self._ended[steps])

    def _run(self, steps: int) -> None:
        ladder = replace(self._exact.ladder, deadline=None)
        top = min(ladder.top, ladder.highest_start + steps * ladder.jump)
        chain = whole_chain(ladder, top)
        weight, totals = edge_weights(chain)
        common = mpz(math.lcm(*map(int, totals)))
        check_work(chain, steps * len(weight) * (2000 + steps * common.bit_length() / 2))
        weight = weight * (common // totals)[chain.phase[chain.source]]
        mass, scale = np.zeros(chain.lost + 1, object), mpz(1)
        mass[0], self._ended = 1, [(0, 1)]
        for _ in range(steps):
            live = np.flatnonzero((mass != 0)[chain.source])
            mass = sums(chain.target[live], mass[chain.source[live]] * weight[live], len(mass))
            scale *= common
            self._ended.append((self._ended[-1][0] * common + mass[chain.size : -1].sum(), scale))
