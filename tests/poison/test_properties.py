"""What must hold for any poison."""

import math

import numpy as np
from hypothesis import given
from pytest import approx

import aee_analysis as aee
from tests.strategies import poisons


@given(poisons(6, 6))
def test_rows_sum_to_one(poison):
    matrix = aee.analyse(poison).chain.to_sparse()
    assert matrix.min() >= 0
    assert matrix.sum(axis=1) == approx(1)


@given(poisons(6, 6))
def test_k_counts_sum_to_e(poison):
    course = aee.analyse(poison)
    assert course.k_counts.sum() == approx(course.rolls.mean, rel=1e-9)
    assert course.outcomes.sum() == approx(1, rel=1e-12)


@given(poisons(5, 5))
def test_floats_match_fractions(poison):
    course = aee.analyse(poison)
    assert course.rolls.cdf(5) == approx(float(course.exact.rolls.cdf(5)), rel=1e-10)
    if course.accuracy.finite_chain:
        exact = course.exact
        assert exact.outcomes.sum() == 1
        assert list(course.outcomes) == approx(list(map(float, exact.outcomes)), rel=1e-10, abs=0)
        assert list(course.k_counts) == approx(list(map(float, exact.k_counts)), rel=1e-10, abs=0)
        assert course.rolls.mean == approx(float(exact.rolls.mean), rel=1e-10)
        assert course.harm["HP"].mean == approx(float(exact.harm["HP"].mean), rel=1e-10)


@given(poisons())
def test_outcomes_share_out_the_mean(poison):
    course = aee.analyse(poison)
    parts = [
        chance * course.given(name).harm["HP"].mean
        for name, chance in course.chances.items()
        if chance
    ]
    assert sum(parts) == approx(course.harm["HP"].mean, rel=1e-9)


@given(poisons())
def test_quantiles_invert_the_cdf(poison):
    course = aee.analyse(poison)
    for total in course.rolls, course.harm["HP"]:
        for q in 0.1, 0.5, 0.9:
            if (x := total.quantile(q)) == math.inf:
                assert total.cdf(math.inf) <= q + 1e-12
            else:
                assert total.cdf(x - 1) < q <= total.cdf(x) + 1e-12


@given(poisons())
def test_no_figure_is_nan(poison):
    course = aee.analyse(poison)
    assert not np.isnan([course.rolls.std, course.harm["HP"].std, *course.drained.values()]).any()
    assert course.by_roll().notna().all(axis=None)
    assert "nan" not in repr(course)
