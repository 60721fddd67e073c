"""Formulas for E, the number of rolls, as sympy expressions. They are for reading, not for speed.

The formulas in N and T are for the engine with no options, and take a poison's ``faces``. The
others are built from the matrix of any small, finite chain.
"""

from typing import Any

import sympy
from sympy.polys.matrices import DomainMatrix

from ..inputs import whole
from ..markov import TooLargeError
from .course import Course
from .faces import Faces

MOST_STATES = 20

N, T = sympy.symbols("N T", integer=True, positive=True)
z = sympy.Symbol("z")

Expression = Any
_D6 = Faces()


def equations(course: Course) -> list[Expression]:
    """For each state, its mean rolls to go: one roll, and the mean from wherever that leads."""
    q = _moves(course)
    means = sympy.Matrix([sympy.Symbol(_mean_name(name)) for name in course.chain.transient])
    return [sympy.Eq(mean, 1 + after) for mean, after in zip(means, q * means, strict=True)]


def generating_function(course: Course) -> Expression:
    """G(z), whose coefficient of z^r is the chance that the course ends on roll r.

    It is the first entry of z (I - zQ)^-1 R 1. G(1) is the chance that the course ends at all, and
    if that is 1, G'(1) is the mean.
    """
    q = _moves(course)
    ends = sympy.ones(q.rows, 1) - q * sympy.ones(q.rows, 1)
    ring = sympy.QQ[z]
    left, right = (
        DomainMatrix.from_Matrix(each).convert_to(ring)
        for each in (sympy.eye(q.rows) - z * q, z * ends)
    )
    numerators, denominator = left.solve_den(right)
    return sympy.factor(numerators.to_Matrix()[0] / ring.to_sympy(denominator))


def long_run(faces: Faces = _D6) -> Expression:
    """The line in T that the mean of E approaches.

    If f(x) generates the sixes in a roll, the mean is the coefficient of x^(T-1) in
    1 / ((1 - x)(1 - f(x))). This is the part of it that comes from the double pole at x = 1.
    """
    u = sympy.Symbol("u")  # 1 - x
    poles = sympy.series(u / (1 - (1 - u * _six(faces)) ** N), u, 0, 2).removeO()
    return poles.coeff(u, 0) * T + sympy.factor(poles.coeff(u, 1))


def mean(faces: Faces = _D6) -> Expression:
    """The mean of E for any N and T: `long_run`, and a term for each of the other poles.

    On a d6 these lie at x = 6w - 5, for each Nth root of unity w but 1. All are outside the unit
    circle, so their terms die away as T grows.
    """
    j = sympy.Symbol("j", integer=True)
    root = sympy.exp(2 * sympy.pi * sympy.I * j / N)
    pole = 1 + (root - 1) / _six(faces)
    return long_run(faces) + sympy.Sum(root / ((1 - root) * pole**T), (j, 1, N - 1)) / N


def mean_for_target(t: int, faces: Faces = _D6) -> Expression:
    """The mean of E for one T, as a formula in N with no complex numbers."""
    t, miss = whole("t", t, 1, 8), sympy.Symbol("miss")  # the chance of a roll with no six
    odds = _six(faces) / (1 - _six(faces))
    sixes = [sympy.expand_func(sympy.binomial(N, count)) * miss * odds**count for count in range(t)]
    # How often the tally stands at each count of sixes, on average, before a roll.
    visits = [1 / (1 - miss)]
    for tally in range(1, t):
        arrivals = sum(sixes[count] * visits[tally - count] for count in range(1, tally + 1))
        visits.append(sympy.factor(arrivals / (1 - miss)))
    return sympy.Add(*visits).subs(miss, (1 - _six(faces)) ** N)


def worse_generating_function(t: int = 1, faces: Faces = _D6) -> Expression:
    """G(z) for one die under Progressively Worse, whose chain is infinite.

    The need falls by one at a time, so G is g^T, where g is for a fall of one. A six makes that
    fall, a blank leaves it to make, and a one leaves two to make.
    """
    g = sympy.Symbol("g")
    after = _six(faces) + (faces.blanks * g + faces.harm_on * g**2) / faces.die
    roots = sympy.solve(sympy.Eq(g, z * after), g)
    (fall,) = (root for root in roots if sympy.limit(root, z, 0) == 0)
    return fall ** whole("t", t, 1)


def _six(faces: Faces) -> Expression:
    """The chance that a die counts towards the cure."""
    if faces.rerolls:
        raise ValueError(
            "With rerolls the dice are not independent, so this formula does not hold. "
            "Use generating_function."
        )
    return sympy.Rational(faces.sixes, faces.die)


def _moves(course: Course) -> Any:
    if not course.is_finite:
        raise ValueError("This chain is infinite, so it has no matrix to build a formula from.")
    if len(course.chain.transient) > MOST_STATES:
        raise TooLargeError("states in a formula", MOST_STATES, "Lower N or T.")
    return course.chain.to_sympy("q")


def _mean_name(state: str) -> str:
    need = state.removeprefix("need ")
    return f"m_{need}" if need.isdigit() else f"m({state})"
