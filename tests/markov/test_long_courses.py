"""Courses that need not end, have no mean, or last longer than any loop could follow."""

import math

import mpmath
import numpy as np
import pytest
from pytest import approx
from scipy import stats

import aee_analysis as aee
from aee_analysis.markov import limits, truncation
from aee_analysis.markov.states import time_expansion
from aee_analysis.plots import harm_chart
from tests import oracle


@pytest.mark.parametrize(
    ("inputs", "always_ends", "has_mean"),
    [
        ({"n": 2, "worse": True, "balm": True}, True, False),
        ({"n": 3, "worse": True, "balm": True}, True, True),
        ({"n": 18, "worse": True, "balm": True, "devastating": True}, False, False),
        ({"n": 19, "worse": True, "balm": True, "devastating": True}, True, True),
        ({"n": 1, "devastating": True}, False, False),
        ({"n": 3, "exhaustion": True, "devastating": True}, False, False),
        ({"n": 4, "worse": True, "exhaustion": True, "refill": True}, True, False),
        ({"n": 4, "worse": True, "reset": 4}, True, True),
        ({"n": 1, "worse": True, "devastating": True, "reset": 1}, False, False),
    ],
)
def test_the_kind_of_course(inputs, always_ends, has_mean):
    course = aee.analyse(t=3, **inputs)
    assert (course.accuracy.always_ends, course.accuracy.has_mean) == (always_ends, has_mean)
    assert math.isfinite(course.rolls.mean) == math.isfinite(course.rolls.std) == has_mean
    assert course.outcomes.sum() == approx(1)


def test_only_what_recurs_has_no_mean():
    course = aee.analyse(
        n=3, t=3, exhaustion=True, devastating=True, harm={"HP": [0, 0, 4], "END": [1]}
    )
    assert list(np.isinf(course.k_counts)) == [True, True, False, False]
    assert course.harm["HP"].mean == approx(4 * course.k_counts[2:].sum())
    assert course.harm["HP"].cdf(10**6) == approx(1)
    assert course.harm["END"].mean == course.harm["END"].median == course.rolls.median == math.inf
    assert list(course.exact.k_counts) == approx(list(course.k_counts))


def test_a_count_that_stops_on_an_infinite_chain():
    # Once the fixed one has become a six, only one die is left to show a one.
    course = aee.analyse(n=2, t=5, worse=True, bang="over-soon")
    assert list(course.k_counts) == approx([math.inf, math.inf, 1 / 6])
    assert course.k_count(2).pmf([0, 1, 2]) == approx([5 / 6, 1 / 6, 0], abs=1e-11)


def test_heavy_tail():
    rolls = aee.analyse(n=4, t=4, worse=True, balm=True).rolls
    assert (rolls.median, round(rolls.mean), rolls.quantile(0.99)) == (21, 96, 1263)


def one_die_tail(t, rolls):
    """By the reflection principle, summed over the number of rolls that move the need."""
    spread = 9 * math.sqrt(rolls) + 9
    moves = np.arange(max(int(rolls / 3 - spread), 0), min(int(rolls / 3 + spread), rolls) + 1)
    inside = stats.binom.cdf((moves + t) // 2, moves, 0.5) - stats.binom.cdf(
        (moves - t) // 2, moves, 0.5
    )
    return stats.binom.pmf(moves, rolls, 1 / 3) @ inside


@pytest.mark.parametrize("rolls", [10, 700, 5_000, 10**5, 10**7])
def test_far_chances_with_no_mean(rolls):
    assert 1 - aee.analyse(n=1, t=6, worse=True).rolls.cdf(rolls) == approx(
        one_die_tail(6, rolls), abs=1e-11
    )


def test_a_far_quantile_is_the_very_roll():
    rolls = aee.analyse(n=1, t=6, worse=True).rolls.quantile(0.99)
    assert one_die_tail(6, rolls) <= 0.01 < one_die_tail(6, rolls - 1)


@pytest.mark.parametrize(
    ("inputs", "count"),
    [
        ({"n": 3, "t": 5, "reset": 1, "harm": [1, 5, 10]}, 3000),
        ({"n": 4, "t": 4, "reset": 1, "balm": True, "bang": "fading", "harm": [1, 3, 4]}, 3000),
        (
            {"n": 2, "t": 4, "worse": True, "exhaustion": True, "refill": True, "harm": [0, 1, 2]},
            1500,
        ),
    ],
)
def test_far_harm_matches_plain_stepping(inputs, count):
    course = aee.analyse(**inputs)
    pmf = oracle.Truth(course.poison, top=400).pmf(lambda move: move.harm["HP"], "cured", count)
    assert course.harm["HP"].cdf(range(count)) == approx(pmf.cumsum(), abs=1e-10)
    assert course.harm["HP"].pmf(range(count)) == approx(pmf, abs=1e-11)


@pytest.mark.parametrize("n", [4, 12, 20])
def test_a_rare_failure_in_a_walk_with_no_drift(n):
    """The chance of a cure comes from the small roots of the step's polynomial, at 80 digits."""
    with mpmath.workdps(80):
        step = [mpmath.mpf(0)] * (2 * n)
        for ones in range(n):
            for sixes in range(n - ones + 1):
                ways = math.comb(n, ones) * math.comb(n - ones, sixes) * 4 ** (n - ones - sixes)
                step[n - 1 - ones + sixes] += mpmath.mpf(ways) / 6**n
        step[n - 1] -= 1
        roots = sorted(mpmath.polyroots(step, maxsteps=500, extraprec=300), key=abs)[:n]
        cured = sum(
            x ** (n + 4) * mpmath.fprod((1 - y) / (x - y) for y in roots if y is not x)
            for x in roots
        )
        failed = float(1 - cured.real)
    course = aee.analyse(n=n, t=5, worse=True, fail=n)
    assert course.outcomes["failed"] == approx(failed, rel=1e-10)
    assert course.rolls.mean == approx(failed * 6**n, rel=1e-10)


@pytest.mark.parametrize(
    "inputs",
    [
        {"n": 8, "t": 50, "reset": 1},
        {
            "n": 1,
            "t": 1,
            "devastating": True,
            "harm": [0, 3],
            "victim": aee.Victim({"HP": 60}, recovery={"HP": 2}),
        },
    ],
)
def test_an_astronomical_mean_keeps_its_digits(inputs):
    course = aee.analyse(**inputs)
    assert course.rolls.mean > 1e11
    assert course.rolls.mean == approx(float(course.exact.rolls.mean), rel=1e-12)
    assert course.rolls.median == approx(course.rolls.mean * math.log(2), rel=1e-8)


@pytest.mark.parametrize(
    "inputs", [{"rises": {2: 2}, "reset": 3}, {"exhaustion": True, "refill": True, "rises": {1: 2}}]
)
def test_a_capped_ladder_agrees_with_the_whole_one(inputs, monkeypatch):
    capped = aee.analyse(n=3, t=3, **inputs)
    figures = capped.chances, capped.rolls.mean, capped.rolls.std, capped.given("cured").rolls.mean
    assert capped.accuracy.bound == 1e-9
    monkeypatch.setattr(truncation, "capped", lambda *_: None)
    whole = aee.analyse(n=3, t=3, **inputs)
    assert whole.chances == approx(figures[0], rel=1e-11)
    assert [whole.rolls.mean, whole.rolls.std, whole.given("cured").rolls.mean] == approx(
        figures[1:], rel=1e-10
    )


def test_a_long_deadline_is_thinned_within_its_bound():
    course = aee.analyse(n=3, t=2, worse=True, max_rolls=600)
    free = aee.analyse(n=3, t=2, worse=True).rolls
    assert (course.accuracy.outright, course.accuracy.bound) == (False, 1e-9)
    assert course.outcomes["cured"] == approx(free.cdf(600), rel=1e-11)
    assert course.rolls.mean == approx((1 - free.cdf(range(600))).sum(), rel=1e-11)


def test_a_very_large_chain_is_thinned_within_its_bound(monkeypatch):
    whole = aee.analyse(n=40, t=60, continual=True)
    figures = whole.rolls.mean, whole.rolls.std, whole.chances["cured"], whole.rolls.quantile(0.9)
    unroll = truncation.unroll
    monkeypatch.setattr(truncation, "unroll", lambda ladder: unroll(ladder, most=1000))
    thin = aee.analyse(whole.poison)
    assert not thin.accuracy.outright
    assert (
        thin.rolls.mean,
        thin.rolls.std,
        thin.chances["cured"],
        thin.rolls.quantile(0.9),
    ) == approx(figures, rel=1e-10)


def test_too_large_a_job_says_what_to_lower():
    with pytest.raises(limits.TooLargeError, match="Lower N"):
        aee.analyse(n=100, t=100, continual=True, exhaustion=True)


def test_plain_words():
    assert "Always cured in the end, half the time within 25 rolls" in str(
        aee.analyse(n=5, t=4, worse=True)
    )
    assert "It never ends." in str(aee.analyse(n=1, t=1, devastating=True))
    assert "may never end (chance: 98.9%)" in str(
        aee.analyse(n=5, t=4, worse=True, devastating=True)
    )


def test_a_ripple_that_the_first_totals_are_too_rare_to_show():
    course = aee.analyse(n=6, t=100, worse=True, harm=[10] * 6 + [11])
    # A total of 50,000 is 5,000 rolls with no K of 6, which would also have raised the need.
    chances = course.harm["HP"].pmf([50_000, 50_005]) / course.rolls.pmf(5_000)
    assert chances == approx([(1 - 6.0**-6) ** 5_000, 0], abs=0.01)


def test_a_far_quantile_of_a_rare_k():
    course = aee.analyse(n=3, t=2, worse=True)
    assert course.k_count(3).quantile(0.999) == approx(course.rolls.quantile(0.999) / 216, rel=0.01)


def test_late_rolls_under_a_long_deadline():
    course = aee.analyse(n=8, t=30, max_rolls=2_000)
    assert not course.accuracy.outright
    assert list(course.k_on_roll(300)) == approx(stats.binom.pmf(range(9), 8, 1 / 6))
    cured = aee.analyse(n=8, t=8, continual=True).given("cured")
    timed = aee.analyse(cured.poison, max_rolls=10_000).given("cured")
    assert list(timed.k_on_roll(70)) == approx(list(cured.k_on_roll(70)), abs=1e-10)
    assert aee.analyse(n=3, t=2, worse=True, max_rolls=600).by_roll(601).ended.iloc[-1] == approx(1)


@pytest.mark.parametrize(
    "inputs",
    [
        {"n": 1, "t": 100, "reset": 1},
        {"n": 2, "t": 30, "reset": 2, "devastating": True, "worse": True},
    ],
)
def test_endless_restarts_make_the_spread_equal_the_mean(inputs):
    rolls = aee.analyse(**inputs).rolls
    assert rolls.mean > 1e25
    assert rolls.std == approx(rolls.mean, rel=1e-10)


def test_a_tiny_spread_keeps_its_digits():
    missed = (5 / 6) ** 100
    assert aee.analyse(n=100, t=1).rolls.std == approx(missed**0.5 / (1 - missed), rel=1e-10)


def test_runs_that_were_cut_short_are_not_hidden_by_given():
    runs = aee.analyse(n=5, t=4, worse=True).given("cured").simulate(200, seed=1, limit=50)
    assert len(runs) == 200
    assert set(runs.outcome) == {"cured", "unfinished"}


def test_a_summary_outlives_a_spread_that_is_past_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "WORK", 10**7)
    course = aee.analyse(n=5, t=4, harm=[1, 5, 10**6])
    assert "HP on average. Its spread would take too long" in repr(course)
    assert "too large" in harm_chart(course).note


def test_a_late_peak_is_not_missed_behind_a_smooth_start():
    # Rare failures make the first rolls smooth. The cures all come near roll 1,000.
    rolls = aee.analyse(n=6, t=1_000, fail=6).rolls
    going = (1 - 6.0**-6) ** 1_000 * stats.binom.cdf(999, 6_000, 1 / 6)
    assert 1 - rolls.cdf(1_000) == approx(going, rel=1e-3)


def test_short_runs_need_only_the_low_levels_of_a_capped_chain(monkeypatch):
    inputs = {"n": 8, "t": 8, "continual": True, "balm": True, "rises": {4: 1}}
    low = aee.analyse(**inputs)
    size = low.solution.absorption.size
    monkeypatch.setattr(truncation, "_solve_low", lambda *_: None)
    whole = aee.analyse(**inputs)
    assert size < whole.solution.absorption.size / 2
    assert low.k_means == approx(whole.k_means, rel=1e-12)
    assert low.k_by_roll(150) == approx(whole.k_by_roll(150), abs=1e-9)


def test_cycles_that_would_fill_in_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "CYCLE_WORK", 1000)
    troll = aee.Victim({"HP": 1500}, recovery={"HP": 1})
    with pytest.raises(ValueError, match=r"(?s)less recovery.*in its cycles"):
        aee.analyse(n=1, t=1, devastating=True, harm=[0, 7], victim=troll).chances  # noqa: B018


def test_a_scout_finds_a_chain_too_large_before_it_is_thinned(monkeypatch):
    passes, widest = [], time_expansion._widest

    def watched(thinner, scouting=False):
        passes.append(scouting)
        return widest(thinner, scouting)

    monkeypatch.setattr(time_expansion, "_widest", watched)
    with pytest.raises(ValueError, match=r"(?s)Lower N.*transitions"):
        aee.analyse(n=100, t=1000, continual=True, balm=True, worse=True).chances  # noqa: B018
    assert passes == [True]
