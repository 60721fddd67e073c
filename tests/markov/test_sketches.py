"""The rough distributions behind pictures and sentences, against the fine ones."""

import numpy as np
import pytest
from pytest import approx

import aee_analysis as aee
from aee_analysis import plots
from aee_analysis.markov import About, Budget, TooLargeError, limits
from aee_analysis.markov.distributions import budget
from aee_analysis.words import amount

HARM = [1, 5, 10, 20]
LONG = {
    "heavy tail": {"n": 6, "t": 6, "worse": True},
    "ripple": {"n": 5, "t": 3, "worse": True, "harm": [4, 17, 71]},
    "growing ripple": {
        "n": 2,
        "t": 5,
        "devastating": True,
        "bang": "fading",
        "harm": [0, 100, 101],
    },
    "late peak": {"n": 5, "t": 170, "worse": True, "balm": True, "bang": "bigger"},
    "seldom ends": {"n": 8, "t": 9, "worse": True, "devastating": True, "bang": "bigger"},
    "restarts": {"n": 8, "t": 12, "continual": True, "reset": 4},
    "deadline": {"n": 7, "t": 7, "worse": True, "max_rolls": 30},
    "capped": {"n": 9, "t": 9, "continual": True, "balm": True, "rises": {3: 1}},
}


@pytest.mark.parametrize("name", LONG)
@pytest.mark.parametrize("given", [False, True])
def test_a_sketch_is_close_and_says_when_it_is_not_exact(name, given):
    course = aee.analyse(**{"harm": HARM} | LONG[name])
    course = course.given("cured") if given else course
    for total in course.rolls, course.harm["HP"]:
        for q in np.array([0.1, 0.5, 0.9]) * total.finite:
            rough, fine = total.sketch.quantile(q), total.quantile(q)
            assert rough == (approx(fine, rel=0.01) if isinstance(rough, About) else fine)
        x = np.geomspace(1, fine, 2000).round()
        assert total.sketch.cdf(x) == approx(total.cdf(x), abs=1e-3 * total.finite)


def test_a_quantile_that_was_stepped_to_is_exact():
    rolls = aee.analyse(n=6, t=6, worse=True).rolls
    near = rolls.sketch.quantile(rolls.cdf(20) + 1e-9)
    assert (near, isinstance(near, About)) == (21, False)


def test_only_a_far_quantile_is_called_about():
    course = aee.analyse(n=6, t=6, worse=True, interval="2 days")
    far = amount(float(f"{2 * course.rolls.quantile(0.9):.2g}"))
    words = course.summary().lines[0][1]
    assert f"within {2 * course.rolls.median} days" in words
    assert f"within about {far} days" in words


def test_what_is_known_is_shown_when_the_work_runs_out(monkeypatch):
    fine = aee.analyse(n=6, t=6, worse=True).rolls
    median, beyond = fine.median, 1 - fine.cdf([250, 255])
    monkeypatch.setattr(limits, "WORK", 5 * 10**6)
    course = aee.analyse(n=6, t=6, worse=True)
    words = course.summary().lines[0][1]
    assert f"Half the time {median} rolls or less" in words
    assert f"more than 250 rolls is {beyond[0]:.1%}" in words
    assert f"{beyond[1]:.1%} lies further out" in plots.length_chart(course).xlabel


def test_a_refused_total_goes_on_outside_its_budget(monkeypatch):
    monkeypatch.setattr(budget, "_RATE", 1)
    course, short = aee.analyse(n=5, t=4, worse=True), Budget(1)
    assert course.rolls.mean
    with pytest.raises(TooLargeError):
        course.on_budget(short).rolls.sketch.quantile(0.5)
    assert short.refused
    assert course.rolls.sketch.median == aee.analyse(n=5, t=4, worse=True).rolls.median


def test_a_step_that_is_cut_short_loses_nothing(monkeypatch):
    whole = aee.analyse(n=5, t=4, worse=True, harm=HARM).harm["HP"]
    x = [10, 100, 1_000, 100_000]
    expected = whole.cdf(x)
    monkeypatch.setattr(Budget, "draw", lambda _, total, least: max(least, 2e6))
    assert aee.analyse(n=5, t=4, worse=True, harm=HARM).harm["HP"].cdf(x) == approx(expected, 1e-9)


def test_a_course_that_is_out_of_reach_does_not_hide_one_beside_it(monkeypatch):
    quick, slow = aee.analyse(n=5, t=4), aee.analyse(n=6, t=6, worse=True)
    monkeypatch.setattr(limits, "WORK", 2 * 10**6)
    first, second = plots.length_chart({"this": quick, "pinned": slow}).layers[:2]
    assert (first.label, second.label) == ("this", "pinned (in part)")
    assert sum(first.heights) == approx(1)
