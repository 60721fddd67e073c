"""The same answers as fractions."""

import math
from collections.abc import Iterable
from fractions import Fraction
from numbers import Rational
from typing import Any, NamedTuple, cast

import numpy as np
from gmpy2 import gcd, mpz

from .. import limits
from ..arrays import Array, Ints, sums
from ..model.ladder import Ladder
from ..starts import endless
from ..states import time_expansion
from ..states.chain import Chain, unroll
from .elimination import Elimination, edge_weights, endings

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
    """From each start of a finite ladder, a row of means.

    The row has the number of steps and then, if there are several kinds, the moves of each.
    """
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
