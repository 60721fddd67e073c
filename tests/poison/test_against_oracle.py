"""Every combination of options, and random mixes of all the other inputs, against the oracle."""

import math
from unittest import mock

import numpy as np
import pytest
from hypothesis import Phase, assume, given, settings
from pytest import approx

import aee_analysis as aee
from aee_analysis.markov.product import solution
from tests import oracle
from tests.strategies import poisons, victims

ENDINGS = "cured", "burnt_out", "out_of_dice", "failed", "dead", "timed_out"
HARM = {"HP": [0, 1, "1d3", 5]}


def close(expected):
    return approx(expected, rel=1e-9, abs=1e-12)


def check_first_rolls(course, rolls):
    poison = course.poison
    ends, ks = oracle.first_rolls(poison, rolls)
    frame = course.by_roll(rolls)
    dead = 0
    for roll, (ended, shown) in enumerate(zip(ends, ks, strict=True), 1):
        dead += ended["dead"]
        assert course.exact.rolls.pmf(roll) == ended.total()
        assert course.rolls.pmf(roll) == close(float(ended.total()))
        assert frame.survival[roll] == close(float(1 - dead))
        for k in range(poison.n + 1):
            assert frame.rolled[roll] * frame[f"K={k}"][roll] == close(float(shown[k]))


def quick_endings(course):
    """The outcomes that come so soon, if at all, that the oracle's truncation is harmless."""
    if course.accuracy.finite_chain:
        return ENDINGS
    lengths = {name: course.given(name).rolls for name in ENDINGS if course.chances[name] > 1e-6}
    assert not any(math.isnan(each.mean + each.std) for each in lengths.values())
    return [name for name, each in lengths.items() if each.mean + 4 * each.std < 30]


def check_totals(course, truth, endings=ENDINGS):
    poison = course.poison
    amounts = [
        (lambda c: c.rolls, lambda move: 1),
        (lambda c: c.k_count(1), lambda move: move.k == 1),
    ]
    amounts += [
        (lambda c, n=name: c.harm[n], lambda move, n=name: move.harm[n]) for name in poison.levels
    ]
    for outcome in endings:
        chance = truth.moments(lambda move: 0, outcome)[0]
        assert course.outcomes[outcome] == close(chance)
        if chance < 1e-6:
            continue
        narrowed = course.given(outcome)
        for total_of, amount in amounts:
            total, pmf = total_of(narrowed), truth.pmf(amount, outcome, 12) / chance
            assert total.pmf(range(12)) == close(pmf)
            assert total.at_least_one == close(1 - pmf[0])
            _, first, second = np.array(truth.moments(amount, outcome)) / chance
            assert total.mean == close(first)
            assert total.variance == approx(second - first**2, rel=1e-8, abs=1e-9)
        for pool, drained in narrowed.drained.items():
            assert drained == close(
                truth.moments(lambda move, p=pool: p in move.drained, outcome)[1] / chance
            )


@pytest.mark.parametrize("options", oracle.COMBINATIONS, ids=oracle.name_of)
def test_every_combination(options):
    course = aee.analyse(n=4, t=3, harm=HARM, **options)
    check_first_rolls(course, 4)
    if course.accuracy.finite_chain:
        check_totals(course, oracle.Truth(course.poison))


@pytest.mark.parametrize("bang", [None, "fading", "bigger", "over-soon"])
def test_infinite_chain_with_a_mean(bang):
    course = aee.analyse(n=4, t=3, harm=HARM, worse=True, balm=True, spare="target", bang=bang)
    check_totals(course, oracle.Truth(course.poison, top=350))


@pytest.mark.parametrize("bang", [None, "fading", "bigger", "over-soon"])
@pytest.mark.parametrize("balm", [False, True])
def test_infinite_chain_that_may_never_end(balm, bang):
    course = aee.analyse(n=4, t=2, worse=True, devastating=True, balm=balm, bang=bang)
    # Runs that are cured at all are cured soon, so a deadline leaves them as they are.
    ends, _ = oracle.first_rolls(course.poison, 2)
    bounded = aee.analyse(course.poison, max_rolls=600).given("cured")
    cured = course.given("cured")
    assert cured.rolls.pmf(2) * course.outcomes["cured"] == close(float(ends[1]["cured"]))
    assert cured.rolls.mean == close(bounded.rolls.mean)
    assert cured.rolls.std == close(bounded.rolls.std)
    assert cured.k_means == close(bounded.k_means)
    assert cured.k_by_roll(9) == close(bounded.k_by_roll(9))
    assert course.rolls.mean == math.inf


def check_any(poison):
    course = aee.analyse(poison)
    check_first_rolls(course, 3)
    if endings := quick_endings(course):
        truth = oracle.Truth(poison, top=150, drop=not course.accuracy.finite_chain)
        check_totals(course, truth, endings)


@settings(max_examples=60)
@given(poisons())
def test_any_mix_of_inputs(poison):
    check_any(poison)


@pytest.mark.parametrize(
    ("ending", "inputs"),
    [
        ("failed", {"fail": 3}),
        ("dead", {"harm": {"HP": [0, 0, "1d6"]}, "victim": aee.Victim({"HP": 6})}),
        ("dead", {"harm": {"HP": [0, 0, 3]}, "victim": aee.Victim({"HP": 2})}),
    ],
)
def test_a_quick_ending_beside_a_walk_with_no_mean(ending, inputs):
    course = aee.analyse(n=3, t=4, worse=True, bang="over-soon", fixed=2, **inputs)
    check_totals(course, oracle.Truth(course.poison, top=20, drop=True), [ending])


@settings(max_examples=60, phases=[Phase.generate])
@given(poisons(), victims())
def test_any_mix_with_the_wounds_kept_factored(poison, victim):
    course = aee.analyse(poison, victim=victim)
    if course.is_finite:  # factored totals go roll by roll, so the course must not last
        likely = [name for name in ENDINGS if course.chances[name] > 1e-6]
        assume(all(course.given(name).rolls.mean < 100 for name in likely))
    else:
        assume(course.rolls.mean < 100)
    with mock.patch.object(solution, "_SMALL", 0):
        check_any(poison.but(victim=victim))
