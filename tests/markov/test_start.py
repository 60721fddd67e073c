"""A start of its own, apart from where a restart leads."""

from fractions import Fraction

import pytest
from pytest import approx

import aee_analysis as aee
from aee_analysis.markov import Process


def from_need(need, **inputs):
    return Process(aee.analyse(**inputs).ladder.starting(0, need))


def test_a_reset_leads_to_the_whole_need_and_not_to_the_start():
    # With one die, E1 = 1 + (E2 + 4 E1) / 6 and E2 = 1 + (E1 + 5 E2) / 6.
    late = from_need(1, n=1, t=2, reset=1)
    assert (late.exact.steps.mean, late.steps.mean) == (12, approx(12))
    assert (late.exact.steps.cdf(1), late.steps.cdf(1)) == (Fraction(1, 6), approx(1 / 6))
    assert late.chain.states == ["need 1", "need 2", "cured"]
    assert late.simulate(20_000, seed=1).steps.mean() == approx(12, rel=0.04)


@pytest.mark.parametrize("need", [1, 30])
@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"exhaustion": True, "worse": True},
        {"worse": True, "max_rolls": 9},
        {"worse": True, "balm": True, "bang": "fading"},
        {"worse": True, "devastating": True},
        {"continual": True, "rises": {3: 1}},
    ],
)
def test_with_no_reset_a_start_is_another_target(rules, need):
    moved, plain = from_need(need, n=4, t=4, **rules), aee.analyse(n=4, t=need, **rules)
    assert moved.chances == approx(plain.chances, rel=1e-10, abs=1e-15)
    assert (moved.steps.mean, moved.steps.std) == approx((plain.rolls.mean, plain.rolls.std))
    assert moved.steps.cdf([3, 900]) == approx(plain.rolls.cdf([3, 900]), abs=1e-11)
    assert moved.timeline(12).ended == approx(plain.timeline(12).ended)
    assert moved.exact.steps.cdf(8) == plain.exact.rolls.cdf(8)
    assert moved.chain.states[0] == plain.chain.states[0]


@pytest.mark.parametrize("need", [1, 25])
def test_an_infinite_chain_with_resets_against_its_fractions(need):
    moved = from_need(need, n=3, t=3, worse=True, reset=3)
    assert moved.steps.cdf(20) == approx(float(moved.exact.steps.cdf(20)), rel=1e-10)
    assert moved.steps.mean == approx((1 - moved.steps.cdf(range(20_000))).sum(), rel=1e-8)


def test_a_start_must_be_a_state():
    with pytest.raises(ValueError, match="A start needs"):
        from_need(0, n=2, t=2)
