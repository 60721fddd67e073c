"""The largest total, and the chances of a total in fractions."""

import math

import pytest
from pytest import approx

import aee_analysis as aee
from aee_analysis.markov import End, Process


@pytest.mark.parametrize(
    ("inputs", "rolls", "harm"),
    [
        ({"n": 2, "t": 2}, math.inf, math.inf),
        ({"n": 2, "t": 2, "max_rolls": 5}, 5, 30),
        ({"n": 8, "t": 30, "max_rolls": 2_000}, 2_000, 12_000),
        ({"n": 3, "t": 2, "worse": True, "max_rolls": 600}, 600, 3_600),
        ({"n": 3, "t": 2, "worse": True}, math.inf, math.inf),
        ({"n": 2, "t": 2, "fail": 1}, math.inf, 6),
        ({"n": 4, "t": 4, "worse": True, "fail": 2}, math.inf, math.inf),
        ({"n": 2, "t": 2, "victim": aee.Victim({"HP": 10})}, math.inf, 15),
        ({"n": 2, "t": 2, "worse": True, "victim": aee.Victim({"HP": 10})}, math.inf, 15),
    ],
)
def test_the_largest_total(inputs, rolls, harm):
    course = aee.analyse(harm=[0, 1, "1d6"], **inputs)
    assert (course.rolls.quantile(1), course.harm["HP"].quantile(1)) == (rolls, harm)


@pytest.mark.parametrize("more", [{}, {"balm": True}, {"devastating": True}, {"continual": True}])
def test_a_bounded_count_on_an_infinite_chain(more):
    course = aee.analyse(n=5, t=4, worse=True, fail=4, **more)
    assert course.k_count(4).quantile(1) == 1
    assert course.given("cured").k_count(4).quantile(1) == 0


def test_the_largest_total_of_a_walk_that_may_never_end():
    course = aee.analyse(n=4, t=3, worse=True, devastating=True, bang="fading", fixed=2)
    assert course.given("cured").rolls.quantile(1) == math.inf


def test_a_largest_total_whose_chance_is_below_any_float():
    def step(made):
        yield 1, End("top") if made == 199 else made + 1, {}
        yield 999, End("fell"), {}

    assert Process.of(0, step, ["top", "fell"]).steps.quantile(1) == 200


@pytest.mark.parametrize(
    "inputs",
    [
        {},
        {"exhaustion": True, "harm": [0, "1d4", "1d6+1"]},
        {"reset": 2, "continual": True},
        {"worse": True},
        {"worse": True, "max_rolls": 4, "harm": [0, 2]},
        {"victim": aee.Victim({"HP": 6}, recovery={"HP": 1})},
        {"n": 1, "devastating": True, "harm": [0, 0, 1]},
    ],
)
def test_harm_in_fractions(inputs):
    course = aee.analyse(**{"n": 3, "t": 2, "harm": [1, "1d4", 5]} | inputs)
    exact = course.exact.harm["hp"]
    assert [exact.pmf(x) for x in range(-1, 9)] == approx(course.harm["HP"].pmf(range(-1, 9)))
    assert exact is course.harm["HP"].exact


def test_the_exact_view_has_the_names_of_the_floats():
    course = aee.analyse(n=2, t=2)
    assert course.exact.k_count(1).mean == course.exact.k_counts[1]
    assert course.exact.k_count(1).cdf(2) == approx(course.k_count(1).cdf(2))
    with pytest.raises(AttributeError, match="not 'rols'"):
        course.exact.rols  # noqa: B018
    with pytest.raises(ValueError, match=r"before \.given"):
        course.given("cured").rolls.exact  # noqa: B018


def test_a_total_that_is_always_the_same_has_no_spread():
    course = aee.analyse(n=3, t=2, harm=[0, 0, 0, 7], fail=3, continual=True).given("failed")
    assert course.harm["HP"].std < 1e-12
