"""The results of a course, as a user asks for them."""

import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
import sympy
from pytest import approx

import aee_analysis as aee


@pytest.fixture(scope="module")
def bite():
    victim = aee.Victim({"BODY": 12, "STUN": 30}, fatal=["BODY"], recovery={"STUN": 2})
    return aee.analyse(
        n=4, t=4, harm={"BODY": [0, 1, 3, 8, 12], "STUN": [1, "1d6", "2d6"]}, victim=victim
    )


def test_a_distribution_takes_any_x():
    harm = aee.analyse(n=1, t=1, harm={"HP": [10, 0]}).harm["hp"]
    assert harm.pmf([-1, 0, 5, 10, 10.5, math.inf]) == approx([0, 0, 0, 1 / 5, 0, 0])
    assert harm.cdf([-1, 9.9, 19, 1e18, math.inf]) == approx([0, 0, 1 / 5, 1, 1])
    assert (harm.quantile(0), harm.quantile(0.2), harm.quantile(1)) == (10, 10, math.inf)


def test_the_largest_total():
    course = aee.analyse(n=3, t=9, max_rolls=40, harm=[0, 1, 7])
    assert (course.rolls.quantile(1), course.harm["HP"].quantile(1)) == (40, 280)
    assert course.given("cured").rolls.quantile(0) == 3


def test_a_rare_outcome_is_still_accurate():
    course = aee.analyse(n=20, t=2, fail=20)
    assert course.given("failed").rolls.pmf(1) == approx(
        6.0**-20 / course.outcomes["failed"], rel=1e-12
    )
    assert course.given("failed").k_counts[20] == approx(1)


def test_k_on_a_roll():
    course = aee.analyse(n=2, t=1, bang="over-soon")
    assert list(course.k_on_roll(1)) == approx([0, 5 / 6, 1 / 6])
    with pytest.raises(ValueError, match="over by roll 2"):
        course.k_on_roll(3)


def test_by_roll_adds_up(bite):
    last = bite.by_roll(200).iloc[-1]
    assert last["survival"] == approx(1 - bite.outcomes["dead"])
    assert last["STUN so far"] == approx(bite.harm["STUN"].mean)
    assert bite.given("dead").by_roll(200).iloc[-1]["BODY so far"] == approx(
        bite.given("dead").harm["BODY"].mean
    )


def test_draining_is_shared_out_by_outcome(bite):
    parts = [bite.outcomes[name] * bite.given(name).drained["STUN"] for name in ("cured", "dead")]
    assert sum(parts) == approx(bite.drained["STUN"])
    assert bite.drained["BODY"] == approx(bite.outcomes["dead"])


def test_simulation_agrees_and_repeats(bite):
    runs = bite.simulate(40_000, seed=1)
    assert runs.equals(bite.simulate(40_000, seed=1))
    assert (runs.filter(like="K=").sum(axis=1) == runs.rolls).all()
    for column, total in {"rolls": bite.rolls, **bite.harm}.items():
        assert runs[column].mean() == approx(total.mean, abs=4 * total.std / 200)
    assert (runs.outcome == "dead").mean() == approx(bite.outcomes["dead"], abs=0.006)


def test_a_simulation_says_which_runs_it_cut_short():
    runs = aee.analyse(n=1, t=1, devastating=True).simulate(5, seed=1, limit=30)
    assert list(runs.outcome) == ["unfinished"] * 5
    assert list(runs.rolls) == [30] * 5


def test_the_matrices():
    course = aee.analyse(n=2, t=2, exhaustion=True)
    chain = course.chain
    assert chain.states == ["need 2, 2 live", "need 1, 1 live", "cured"]
    assert chain.to_sympy() * 36 == sympy.Matrix([[25, 10, 1], [0, 30, 6], [0, 0, 36]])
    assert chain.to_frame().to_numpy() == approx(chain.to_sparse().toarray())
    assert (chain.fundamental @ chain.r).to_numpy() == approx(1)
    assert chain.fundamental.to_numpy() == approx(np.linalg.inv(np.eye(2) - chain.q))
    assert sum(chain.to_sympy("fundamental")[0, :]) == course.exact.rolls.mean


def test_a_trap_is_visited_for_ever():
    chain = aee.analyse(n=2, t=2, exhaustion=True, devastating=True).chain
    assert chain.states == ["no cure, 2 live", "no cure, 1 live"]
    assert chain.fundamental.to_numpy().tolist() == [approx([36, math.inf]), [0, math.inf]]
    assert chain.to_sympy("fundamental") == sympy.Matrix([[36, sympy.oo], [0, sympy.oo]])


def test_an_infinite_matrix_is_shown_up_to_a_need():
    frame = aee.analyse(n=1, t=1, worse=True).chain.up_to(2).to_frame()
    assert list(frame.columns) == ["need 1", "need 2", "cured", "above 2"]
    assert list(frame.loc["need 2"]) == approx([1 / 6, 4 / 6, 0, 1 / 6])


def test_a_matrix_with_a_deadline_is_cut_too():
    chain = aee.analyse(n=1, t=1, worse=True, max_rolls=3).chain.up_to(1)
    assert chain.states == [
        *(f"need 1, after {made}" for made in range(3)),
        "cured",
        "timed_out",
        "above 1",
    ]


def test_a_very_long_fraction_can_be_printed():
    mean = aee.analyse(n=30, t=40, continual=True).exact.rolls.mean
    assert isinstance(mean, Fraction)
    assert len(str(mean)) > 2 * 4300 < len(repr(mean))


def test_a_name_stays_text():
    card = aee.analyse(n=1, t=1, name="<b>$5 & $6", harm={"<i>": [1]})._repr_html_()
    assert "&lt;b&gt;" in card
    assert "<i>" not in card


def test_time_is_told_in_the_interval():
    assert "72 hours on average" in str(aee.analyse(n=1, t=1, interval="12 hours"))


def test_poisons_are_values(bite):
    same = pickle.loads(pickle.dumps(bite.poison))
    assert {same, bite.poison} == {same}
    assert same != same.but(t=5)
    assert aee.Poison(2, 2, harm={"HP": [0, 3]}) == aee.Poison(2, 2, harm={"K1": "3 hp"})


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"n": 0}, "n must be a whole number from 1 to 100, not 0"),
        ({"n": 2.5}, "not 2.5"),
        ({"n": "five"}, "not 'five'"),
        ({"n": True}, "not True"),
        ({"t": math.nan}, "t must be a whole number from 1 to 1,000, not nan"),
        ({"t": 10**5000}, "over 30 digits"),
        ({"bang": "fading", "fixed": 4}, "fixed must be a whole number from 1 to 3, not 4"),
        ({"fixed": 1}, "there is no bang"),
        ({"n": 1, "bang": "bigger"}, "needs 2 or more dice"),
        ({"bang": "biger"}, "Did you mean 'bigger'"),
        ({"exhuastion": True}, "Did you mean 'exhaustion'"),
        ({"worse": "no"}, "worse must be true or false, not 'no'"),
        ({"harm": {"HP": [1, -5]}}, "'HP' at K=1 must be a whole number from 0 .* not -5"),
        ({"harm": {"HP": ["1d6-6"]}}, "never comes to more than 0"),
        ({"harm": {"HP": 5}}, "must be a list"),
        ({"harm": {"HP": {1, 5}}}, "must be a list"),
        ({"harm": {"HP": ["2000d6"]}}, "more than 1,000 dice"),
        ({"rises": {0: 1}}, "K in rises must be a whole number from 1"),
        ({"harm": {"HP": [1]}, "victim": aee.Victim({"BODY": 3})}, "points that the harm reaches"),
    ],
)
def test_bad_input_is_named(inputs, message):
    with pytest.raises(ValueError, match=message):
        aee.analyse(**{"n": 4, "t": 4} | inputs)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda course: course.given("failed"), "no chance here.* Try 'cured', 'dead'"),
        (lambda course: course.given("died"), "Did you mean 'dead'"),
        (lambda course: course.given("dead").exact, "before .given"),
        (lambda course: course.harm["BOD"], "Did you mean 'BODY'"),
        (lambda course: course.k_count(5), "from 0 to 4, not 5"),
        (lambda course: course.rolls.quantile(90), "from 0 to 1"),
        (lambda course: course.rolls.cdf("3"), "must be a number"),
    ],
)
def test_a_bad_question_is_named(bite, ask, message):
    with pytest.raises(ValueError, match=message):
        ask(bite)
