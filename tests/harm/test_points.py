"""When a pool runs out and what is left of it, against a count that follows every die."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

import aee_analysis as aee
from aee_analysis.harm.points import drained_by, points_left, time_to_regain

from .. import oracle

HARM = {"BODY": [0, 1, "1d2", 4], "STUN": [1, 2, "1d3", 7]}
POOLS = {"BODY": 5, "STUN": 5}
CASES = {
    "both fatal": ({}, {}),
    "one fatal": ({}, {"fatal": ["BODY"]}),
    "none fatal": ({"exhaustion": True, "continual": True}, {"fatal": []}),
    "recovers": ({}, {"fatal": ["BODY"], "recovery": {"STUN": 2}, "wounds": {"STUN": 3}}),
    "heals": ({"balm": True, "spare": "heal"}, {"fatal": ["BODY"], "recovery": {"BODY": 1}}),
    "deadline": ({"max_rolls": 4, "fail": 3}, {"fatal": ["STUN"], "recovery": {"BODY": 1}}),
    "worse": ({"worse": True}, {"fatal": ["STUN"]}),
}


@cache
def poison_of(case):
    options, victim = CASES[case]
    return aee.Poison(
        3, 1 if case == "recovers" else 2, harm=HARM, victim=aee.Victim(POOLS, **victim), **options
    )


@cache
def endings(case):
    """The chance of each outcome, with each pool's points left and the roll that emptied it."""
    p = poison_of(case)
    victim, bare, ended = p.victim, p.but(victim=None), Counter()
    moves = cache(
        lambda state: [
            (float(chance * share), after, harm, spare)
            for faces, chance in oracle.throws(state.dice.count("live")).items()
            for after, k, spare in [oracle.one_roll(bare, state, faces)]
            for share, harm in oracle.harm_rolls(bare, k, None)
        ]
    )
    points = tuple((size - victim.wounds.get(pool, 0), 0) for pool, size in POOLS.items())
    mass, roll = {(oracle.start(bare), points): 1.0}, 0
    while sum(mass.values()) > 1e-13:
        following, roll = Counter(), roll + 1
        for (state, points), held in mass.items():
            for chance, after, harm, spare in moves(state):
                now, rested = [], []
                for (pool, size), (left, out) in zip(POOLS.items(), points, strict=True):
                    heal = spare * int(p.levels.amount(pool, 1).mean) * (p.spare == "heal")
                    left = min(max(left - harm[pool] + heal, 0), size)
                    out = out or (min(roll, 7) if left == 0 else 0)
                    now.append((left, out))
                    rested.append((min(left + victim.recovery.get(pool, 0), size), out))
                    after = "dead" if left == 0 and pool in victim.fatal else after
                if not isinstance(after, str) and roll == p.max_rolls:
                    after = "timed_out"
                if isinstance(after, str):
                    ended[after, tuple(now)] += held * chance
                else:
                    following[after, tuple(rested)] += held * chance
        mass = following
    return ended


def views(case):
    course, ended = aee.analyse(poison_of(case)), endings(case)
    for outcome in None, *{outcome for outcome, _ in ended}:
        kept = {key: chance for key, chance in ended.items() if outcome in (None, key[0])}
        total = sum(kept.values())
        for place, pool in enumerate(POOLS):
            rows = [(end, *points[place], each / total) for (end, points), each in kept.items()]
            yield course.given(outcome) if outcome else course, pool, rows


@pytest.mark.parametrize("small", [0, 10**9], ids=["factored", "written out"])
@pytest.mark.parametrize("case", CASES)
def test_when_a_pool_fills_and_its_last_load(case, small, monkeypatch):
    monkeypatch.setattr("aee_analysis.markov.product.solution._SMALL", small)
    for course, pool, rows in views(case):
        by = [sum(each for _, _, out, each in rows if 0 < out <= roll) for roll in range(1, 7)]
        assert drained_by(course, pool, 6) == pytest.approx(by, abs=1e-9)
        left = np.bincount([row[1] for row in rows], [row[3] for row in rows], POOLS[pool] + 1)
        loads = sum(course.last_loads(course.wounds[pool]).values())
        assert loads[::-1] == pytest.approx(left, abs=1e-9)


@cache
def rests(missing, within):
    """The chance that so many rolls of 1d4-1 make up for these points."""
    if missing <= 0 or not within:
        return float(missing <= 0)
    return sum(rests(missing - face, within - 1) for face in range(4)) / 4


@pytest.mark.parametrize("case", ["recovers", "deadline"])
def test_the_points_left_and_the_time_to_regain_them(case):
    for course, pool, rows in views(case):
        mean = sum(left * each for _, left, _, each in rows)
        assert points_left(course, pool.lower()).mean == pytest.approx(mean, abs=1e-9)
        lives = [(POOLS[pool] - left, each) for end, left, _, each in rows if end != "dead"]
        if not lives:
            with pytest.raises(ValueError, match="Nobody lives"):
                time_to_regain(course, pool, 1)
            continue
        total = sum(each for _, each in lives)
        well = [sum(each * rests(lost, n) for lost, each in lives) / total for n in range(30)]
        assert time_to_regain(course, pool, "1d4-1").cdf(range(30)) == pytest.approx(well, abs=1e-9)


def test_a_pool_that_nothing_harms_keeps_its_points():
    victim = aee.Victim({"HP": 20, "CON": 12})
    course = aee.analyse(n=3, t=2, harm={"HP": [1, 3]}, victim=victim)
    assert drained_by(course, "CON", 3).tolist() == [0, 0, 0]
    assert points_left(course, "CON").pmf(12) == pytest.approx(1)
    assert time_to_regain(course, "CON", 2).pmf(0) == pytest.approx(1)


def test_a_course_with_no_mean_length_has_points_left():
    victim = aee.Victim({"STUN": 6}, fatal=[])
    course = aee.analyse(n=2, t=2, worse=True, harm={"STUN": [1, 3]}, victim=victim)
    assert points_left(course, "STUN").pmf(0) == pytest.approx(course.drained["STUN"], abs=1e-9)
    cured = drained_by(course.given("cured"), "STUN", 20)
    assert cured == pytest.approx(drained_by(course, "STUN", 20), abs=1e-9)


def test_a_second_bite_is_followed_turn_by_turn():
    events = ["after=2, heal=1d4", "after=4, dose"]
    course = aee.analyse(n=3, t=2, harm=HARM, victim=aee.Victim({"BODY": 9}), events=events)
    assert drained_by(course, "BODY", 12) == pytest.approx(1 - course.survival(12), abs=1e-9)
    assert points_left(course, "BODY").pmf(0) == pytest.approx(course.chances["dead"], abs=1e-9)


@pytest.mark.parametrize("kind", ["saves", "stages"])
def test_a_pool_runs_out_under_saving_throws(kind):
    for poison in aee.examples(kind).values():
        course = aee.analyse(poison)
        for pool in course.wounds:
            assert drained_by(course, pool, 400)[-1] == pytest.approx(
                course.drained[pool], abs=1e-9
            )
            assert points_left(course, pool).pmf(0) <= course.drained[pool] + 1e-9


def test_healing_that_comes_with_the_cure_counts():
    victim = aee.Victim({"HP": 20}, recovery={"HP": 1})
    events = [{"after": 2, "heal": "1d2", "sixes": 1}]
    course = aee.analyse(n=1, t=2, harm={"HP": [5]}, victim=victim, events=events, max_rolls=3)
    # Two sixes end it with 11 left. After one the medic does, with 13 or 14. Or else 5 more go.
    left = {11: 1 / 36, 13: 5 / 36, 14: 5 / 36, 8: 25 / 72, 9: 25 / 72}
    assert points_left(course, "HP").pmf(list(left)) == pytest.approx(list(left.values()))


def test_three_pools_of_different_sizes():
    harm = {"HP": [1, "2d4"], "CON": [0, 1, 3], "STR": [0, 2]}
    victim = aee.Victim({"HP": 21, "CON": 4, "STR": 7}, ["HP", "CON"])
    course = aee.analyse(n=3, t=2, harm=harm, victim=victim)
    for pool, size in victim.pools.items():  # with no recovery, what is lost is the harm
        below = course.harm[pool].pmf(range(size))
        assert points_left(course, pool).pmf(range(size, 0, -1)) == pytest.approx(below, abs=1e-9)


def test_a_rare_survivor_is_counted_as_exactly():
    victim = aee.Victim({"HP": 30})
    course = aee.analyse(n=2, t=14, worse=True, harm={"HP": [3, 4]}, victim=victim)
    assert course.chances["cured"] < 1e-7
    lost = course.given("cured").harm["HP"].mean
    assert time_to_regain(course, "HP", 1).mean == pytest.approx(lost, rel=1e-9)
