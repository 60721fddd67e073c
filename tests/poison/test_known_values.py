"""Values that were found apart from this package, and classics from the literature."""

import math
from collections import Counter
from fractions import Fraction

import pytest
from pytest import approx

import aee_analysis as aee
from tests.oracle import COMBINATIONS


def nine_places(value):
    return approx(value, abs=6e-10, rel=0)


def test_no_option():
    course = aee.analyse(n=5, t=4)
    assert course.exact.rolls.mean == Fraction(2433343863326976, 467934814503601)
    counts = [2.089834510, 2.089834510, 0.835933804, 0.167186761, 0.016718676, 0.000668747]
    assert list(course.k_counts) == nine_places(counts)


@pytest.mark.parametrize(
    ("inputs", "mean", "outcomes"),
    [
        ({"exhaustion": True}, 7.538835243, {"cured": 1}),
        ({"continual": True}, 6.158545824, {"cured": 0.552540286, "burnt_out": 0.447459714}),
        ({"continual": True, "balm": True}, 6.070084801, {"cured": 0.571155589}),
        ({"devastating": True}, 17.775470425, {}),
        ({"exhaustion": True, "devastating": True}, 57.034438160, {}),
        ({"bang": "fading", "fixed": 2}, 5.799812413, {}),
        ({"bang": "bigger", "fixed": 2}, 8.867804685, {}),
        ({"bang": "over-soon", "fixed": 2}, 4.604924706, {}),
        ({"rises": {3: 1}}, 5.433622178, {}),
        ({"exhaustion": True, "reset": 2}, 8.938377661, {}),
        ({"worse": True}, math.inf, {"cured": 1}),
        ({"worse": True, "balm": True}, 47.778028823, {"cured": 1}),
        (
            {"worse": True, "devastating": True},
            math.inf,
            {"cured": 0.011464346, "never": 0.988535654},
        ),
    ],
)
def test_options(inputs, mean, outcomes):
    course = aee.analyse(n=5, t=4, **inputs)
    assert course.rolls.mean == nine_places(mean)
    assert {name: course.outcomes[name] for name in outcomes} == nine_places(outcomes)


def test_kinds_of_chain():
    courses = (aee.analyse(n=6, t=4, fixed=each["bang"] and 2, **each) for each in COMBINATIONS)
    kinds = Counter((each.accuracy.finite_chain, each.accuracy.has_mean) for each in courses)
    assert kinds == {(True, True): 102, (True, False): 10, (False, True): 4, (False, False): 12}


@pytest.mark.parametrize(
    ("inputs", "recovery", "outcomes"),
    [
        ({}, 0, {"dead": 0.101832457}),
        ({}, 1, {"dead": 0.017980286}),
        ({"max_rolls": 5}, 0, {"dead": 0.029718993, "timed_out": 0.541844764}),
        ({"balm": True, "spare": "heal"}, 0, {"dead": 0.092929630}),
        ({"worse": True}, 0, {"dead": 0.624455352}),
    ],
)
def test_victims(inputs, recovery, outcomes):
    victim = aee.Victim({"BODY": 12}, recovery={"BODY": recovery})
    course = aee.analyse(n=4, t=4, harm={"BODY": [0, 1, 3, 8, 12]}, victim=victim, **inputs)
    for name, chance in outcomes.items():
        assert course.outcomes[name] == nine_places(chance)
        assert float(course.exact.outcomes[name]) == nine_places(chance)


def test_readings():
    climb = aee.analyse(n=4, t=6, exhaustion=True, fail=3, refill=True)
    assert climb.outcomes["cured"] == nine_places(0.924752540)
    storm = aee.analyse(n=4, t=4, worse=True, balm=True, spare="target", cancelled_ones_raise=True)
    assert storm.rolls.mean == nine_places(44.907387440)


def test_de_mere():
    assert aee.analyse(n=1, t=1).exact.rolls.cdf(4) == Fraction(671, 1296)


def test_newton_and_pepys():
    assert aee.analyse(n=6, t=1).exact.rolls.cdf(1) == Fraction(31031, 46656)
    assert aee.analyse(n=6, t=2).exact.rolls.cdf(2) == Fraction(1346704211, 2176782336)


@pytest.mark.parametrize(
    ("n", "mean"), [(2, "96/11"), (3, "10566/1001"), (5, "3698650986/283994711")]
)
def test_setting_sixes_aside(n, mean):
    assert aee.analyse(n=n, t=n, exhaustion=True).exact.rolls.mean == Fraction(mean)


def test_an_irrational_chance():
    course = aee.analyse(n=1, t=1, worse=True, rises={1: 1})
    assert course.outcomes["cured"] == approx((math.sqrt(5) - 1) / 2, rel=1e-12)
    with pytest.raises(ValueError, match="need not be fractions"):
        _ = course.exact.outcomes
