"""Victims of real size, whose wounds are kept factored."""

import math

import numpy as np
import pytest
from pytest import approx
from threadpoolctl import threadpool_info, threadpool_limits

import aee_analysis as aee
from aee_analysis.markov import End, Gauge, Process, Reward, TooLargeError, limits, process
from aee_analysis.markov.linalg import kronecker
from aee_analysis.markov.linalg.blocks import BlockLU, fill_in
from aee_analysis.markov.product import solution
from aee_analysis.poison.report import report

CON = [0, 0, 1, "1d4"]


def doubling(count, sides):
    return [0, *(f"{count * times}d{sides}" for times in (1, 2, 4))]


def course(n, t, harm, pools, recovery=0, fatal=None, **rules):
    victim = aee.Victim(pools, fatal, {"HP": recovery})
    return aee.analyse(n=n, t=t, harm=harm, victim=victim, **rules)


@pytest.mark.parametrize(
    ("n", "t", "rules", "harm", "pools", "recovery", "dead"),
    [
        (7, 6, {}, {"HP": doubling(2, 8), "CON": CON}, {"HP": 90, "CON": 16}, 2, 0.145950928),
        (
            9,
            8,
            {"exhaustion": True},
            {"HP": doubling(2, 6), "CON": CON},
            {"HP": 150, "CON": 13},
            0,
            0.010082800,
        ),
        (8, 6, {"continual": True}, doubling(2, 8), {"HP": 150}, 1, 0.607745275),
        (10, 5, {"worse": True, "rises": {3: 1}}, doubling(1, 6), {"HP": 45}, 5, 0.557841388),
    ],
)
def test_known_chances_of_death(n, t, rules, harm, pools, recovery, dead):
    found = course(n, t, harm, pools, recovery, **rules)
    assert found.solution.factored
    assert found.chances["dead"] == approx(dead, abs=1e-9)


def figures(found):
    totals = [found.rolls, *found.harm.values()]
    return [
        *found.chances.values(),
        *found.drained.values(),
        *found.k_means,
        *found.by_roll(6).to_numpy().ravel(),
        *(x for d in totals for x in (d.mean, d.std, d.median, d.at_least_one, *d.cdf([0, 3, 20]))),
    ]


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"continual": True, "bang": "fading"},
        {"worse": True, "max_rolls": 9},
        {"worse": True, "devastating": True},
        {"reset": 2, "balm": True, "spare": "heal"},
    ],
    ids=str,
)
def test_factored_and_written_out_agree(monkeypatch, rules):
    harm = {"HP": [0, "1d4", "1d6"], "fire": [0, 0, "1d2"], "CON": CON, "STR": [0, 1, "1d2"]}
    found = []
    for small in 0, math.inf:
        monkeypatch.setattr(solution, "_SMALL", small)
        whole = course(4, 3, harm, {"HP": 9, "CON": 3, "STR": 3}, 1, ["HP", "CON"], **rules)
        assert bool(whole.solution.factored) == (not small)
        found.append(figures(whole) + figures(whole.given("dead")))
    assert found[0] == approx(found[1], rel=1e-9, abs=1e-11)


@pytest.mark.parametrize("rules", [{"worse": True, "balm": True}, {"reset": 2}], ids=str)
def test_two_pools_that_recover_agree_with_the_product_written_out(monkeypatch, rules):
    victim = aee.Victim({"HP": 14, "CON": 6}, recovery={"HP": 3, "CON": 1})
    poison = aee.Poison(3, 4, harm={"HP": [0, "1d4", "1d6"], "CON": CON}, victim=victim, **rules)
    steps, krylov, found = [], kronecker._Cycles._krylov, []
    monkeypatch.setattr(kronecker._Cycles, "_krylov", lambda *x: steps.append(x) or krylov(*x))
    for small in 0, math.inf:
        monkeypatch.setattr(solution, "_SMALL", small)
        whole = aee.analyse(poison)
        totals = whole.rolls, whole.given("dead").rolls, *whole.harm.values()
        found.append([*whole.chances.values(), *(x for d in totals for x in (d.mean, d.std))])
    assert steps
    assert found[0] == approx(found[1], rel=1e-9, abs=1e-11)


def test_a_pool_that_cannot_run_out_has_the_chance_0(monkeypatch):
    monkeypatch.setattr(solution, "_SMALL", 0)
    victim = aee.Victim({"HP": 5, "CON": 5}, recovery={"HP": 1, "CON": 1})
    harm = {"HP": [0, "1d3", "1d6"], "CON": [0, 0, "1d4"]}
    for t in range(2, 7):
        assert not aee.analyse(n=2, t=t, worse=True, fail=2, harm=harm, victim=victim).drained[
            "CON"
        ]


def test_a_solve_uses_one_thread_and_leaves_the_callers_setting(monkeypatch):
    def threads():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    seen, lu = [], kronecker.dgetrs
    monkeypatch.setattr(kronecker, "dgetrs", lambda *x, **k: seen.append(threads()) or lu(*x, **k))
    with threadpool_limits(2, "blas"):
        before = threads()
        assert course(7, 6, doubling(2, 8), {"HP": 190}, 2).chances["dead"]
        assert threads() == before
    assert seen
    assert all(each <= {1} for each in seen)


def test_three_pools_agree_with_simulation():
    harm = {"HP": doubling(1, 8), "CON": CON, "STR": [0, 1, "1d2", "1d4"]}
    found = course(8, 6, harm, {"HP": 20, "CON": 15, "STR": 16}, fatal=["HP", "CON"])
    runs = found.simulate(200_000, seed=1)
    assert (runs.outcome == "dead").mean() == approx(found.chances["dead"], abs=0.004)
    assert (runs.STR >= 16).mean() == approx(found.drained["STR"], rel=0.2, abs=1e-4)
    for name, total in found.harm.items():
        assert runs[name].std() == approx(total.std, rel=0.01)
        assert (runs[name] <= total.median).mean() == approx(total.cdf(total.median), abs=0.004)


def test_a_rare_death_is_not_called_impossible():
    found = course(20, 2, [0, 1, 2], {"HP": 100}, 1, worse=True, balm=True)
    assert 0 < found.chances["dead"] < 1e-9
    assert "Cannot die" not in str(found)
    assert "under 1 in 1,000,000,000" in report(found)


@pytest.mark.parametrize("rules", [{"recovery": 24}, {"max_rolls": 4}])
def test_an_impossible_death_has_the_chance_0(rules):
    assert course(6, 4, doubling(1, 6), {"HP": 97}, **rules).chances["dead"] == 0
    assert course(6, 4, doubling(1, 6), {"HP": 96}, max_rolls=4).chances["dead"] > 0


def last_die(sides, recovery):
    """Under these options the last die never scores, so only the victim can end it."""
    harm = {"HP": doubling(1, sides), "CON": CON}
    return course(4, 5, harm, {"HP": 200, "CON": 18}, recovery, exhaustion=True, devastating=True)


def test_a_course_that_outlasts_any_float_still_ends_in_death():
    found = last_die(6, 5)  # a net point comes one roll in 36, so the mean is near 36^200
    assert found.chances["never"] == 0
    assert found.chances["dead"] + found.chances["out_of_dice"] == approx(1)
    with pytest.raises(TooLargeError):
        _ = found.rolls.mean
    assert found.harm["CON"].mean < 18
    assert "Chance of death" in report(found)


def test_a_victim_who_outheals_the_last_die_never_ends():
    found = last_die(4, 5)
    assert found.chances["never"] > 0.5
    assert found.chances["never"] == approx(
        last_die(6, 5).chances["dead"] - found.chances["dead"], abs=1e-6
    )
    assert found.rolls.mean == found.harm["HP"].mean == math.inf
    assert found.harm["CON"].finite == 1
    assert found.harm["CON"].pmf(range(40)) @ np.arange(40) == approx(found.harm["CON"].mean)


def test_a_decay_can_be_dice(monkeypatch):
    walk = Process.of(0, lambda _: [(9, 0, {}), (1, End("home"), {})], ["home", "full"])
    every = 0 * walk.moves.source
    gain, none, decay = (Reward(every, [ways]) for ways in ({1: 1, 4: 1}, {0: 1}, {1: 2, 3: 1}))
    gauges = [Gauge("load", 12, 2, "full", (gain,), none, decay)]
    exact = Process(walk.ladder, gauges).exact
    monkeypatch.setattr(solution, "_SMALL", 0)
    factored = Process(walk.ladder, gauges)
    assert factored.chances["full"] == approx(float(exact.chances["full"]), rel=1e-12)
    assert factored.total(gain).cdf(15) == approx(float(exact.total(gain).cdf(15)), rel=1e-9)


@pytest.mark.parametrize("backward", [False, True])
def test_block_factors_solve_the_kronecker_sum(backward):
    random = np.random.default_rng(1)
    outer = random.random((2, 7, 7)) * (random.random((2, 7, 7)) < 0.3) / 8
    inner, values = random.random((2, 4, 4)) / 4, random.random((7, 1, 4))
    matrix = np.eye(28) - sum(map(np.kron, outer, inner))
    solved = BlockLU(outer, inner, fill_in(outer)).solve(values, backward).ravel()
    assert (matrix @ solved if backward else solved @ matrix) == approx(values.ravel())


def test_a_deadline_that_no_course_lives_to_see_costs_nothing():
    about = 6, 5, {"HP": doubling(1, 6), "CON": CON}, {"HP": 150, "CON": 16}
    late = course(*about, worse=True, max_rolls=1_000)
    assert late.chances == approx(course(*about, worse=True).chances, abs=1e-12)
    assert course(*about, worse=True, max_rolls=30).chances["timed_out"] > 0.1


def test_a_pool_that_all_but_never_runs_out_is_left_out():
    found = course(5, 7, doubling(1, 4), {"HP": 164}, 6, worse=True, balm=True)
    alone = aee.analyse(found.poison, victim=None)
    assert 0 < found.chances["dead"] < 1e-13
    assert found.rolls.quantile(0.9) == alone.rolls.quantile(0.9)
    assert found.harm["HP"].std == approx(alone.harm["HP"].std, rel=1e-9)


@pytest.mark.parametrize("size", [10, 20, 40])
def test_the_bound_on_running_out_holds(size):
    found = course(4, 3, doubling(1, 4), {"HP": size}, 4)
    bound = found.gauges[0].rarity(found.moves.source, found.moves.chance) * found.rolls.mean
    assert found.chances["dead"] < bound < 1e4 * found.chances["dead"]


def test_a_small_product_with_too_long_a_mean_still_has_its_chances():
    rules = {"exhaustion": True, "worse": True, "devastating": True}
    found = course(3, 4, doubling(1, 6), {"HP": 169}, 5, **rules)
    assert found.chances["dead"] == 1


@pytest.mark.parametrize(
    ("n", "t", "rules", "harm"),
    [
        (4, 5, {"devastating": True}, {"HP": doubling(2, 6)}),
        (3, 4, {"worse": True}, {"HP": doubling(2, 4), "CON": CON, "STR": [0, 1, "1d2", "1d4"]}),
        (5, 4, {"balm": True, "spare": "heal"}, {"fire": doubling(1, 6), "acid": doubling(1, 4)}),
    ],
    ids=["one pool", "three pools", "two types"],
)
def test_the_spread_of_harm_to_a_recovering_pool(n, t, rules, harm):
    pools = {"HP": 60} | ({"CON": 8} if "CON" in harm else {})
    found = course(n, t, harm, pools, 4, **rules)
    runs = found.simulate(100_000, seed=1)
    for name, total in found.harm.items():
        for q in 0.5, 0.9:
            x = total.quantile(q)
            assert total.cdf(x - 1) < q <= total.cdf(x)
            assert (runs[name] <= x).mean() == approx(total.cdf(x), abs=0.006)


def test_a_pool_runs_out_with_the_same_chance_where_it_cannot_be_watched(monkeypatch):
    harm = {"HP": doubling(1, 6), "STR": [0, 1, "1d2", "1d4"]}
    about = 6, 4, harm, {"HP": 40, "STR": 8}, 2, ["HP"]
    watched = course(*about).drained["STR"]

    def refuse(*_):
        raise TooLargeError("states times points", 1, "")

    monkeypatch.setattr(process, "chance_to_fill", refuse)
    assert 0.01 < watched == approx(course(*about).drained["STR"], abs=1e-11)


def test_a_sketch_reaches_the_median_of_a_course_that_takes_ages():
    rolls = course(4, 8, doubling(1, 4), {"HP": 30}, 2, exhaustion=True, devastating=True).rolls
    assert rolls.mean > 1e12
    assert rolls.sketch.median == approx(rolls.mean * math.log(2), rel=0.01)


def test_a_report_does_not_wait_for_a_slow_spread(monkeypatch):
    found = course(3, 2, [0, 1, 2], {"HP": 9}, 1, worse=True)
    monkeypatch.setattr(limits, "BRIEF", 1e6)
    assert "too slow" in report(found)
    assert found.rolls.mean < found.rolls.std < math.inf
