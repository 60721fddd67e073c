import math
from fractions import Fraction

import pytest

from aee_analysis.companions import discomfort
from aee_analysis.companions.discomfort import Condition
from tests.sampling import assert_agrees, assert_chance, assert_distribution, played

SCHEDULE = "4 hours, fight 5, 2 hours, relief, 3 hours, fight 2"
PLAN = [*["hour"] * 4, 5, "hour", "hour", "relief", *["hour"] * 3, 2]


def day(table, index, die=6, limit=None, start=0, share=False, wrap=False, fight_clock=False):
    base, sign = int(abs(index) * die / (1 if share else 6) + 0.5), 1 if index > 0 else -1
    chance = {"day": base}
    standing, hours, relief, modifiers, fights = start, 0, 0, [], []

    def dose(clock):
        left, doses = chance[clock], 0
        while left > die:
            left, doses = left - die, doses + 1
        chance[clock] = (left if wrap else chance[clock]) + 1
        return sign * (doses + (table.d(die) <= left))

    for part in PLAN:
        if part == "hour":
            modifiers.append(standing)
            hours, standing = hours + 1, standing + dose("day")
        elif part == "relief":
            modifiers.append(0)
            relief, standing, chance["day"] = relief + 5 * (abs(standing) + 1), 0, base
        else:
            carried, chance["fight"] = standing, base
            for _ in range(part):
                doses = dose("fight" if fight_clock else "day")
                modifiers.append(carried + doses)
                if doses:
                    carried = max(carried - 2, 0) if carried > 0 else min(carried + 2, 0)
            fights.append(sum(modifiers[-part:]))
            standing -= part // 2
        if stopped := limit and abs(standing) >= limit:
            break
    totals = {"hours": hours, "standing": standing, "relief": relief, "events": len(modifiers)}
    return (
        {"outcome": "limit" if stopped else "finished", **totals}
        | {("fight", n): dict(enumerate(fights, 1)).get(n) for n in (1, 2)}
        | {("event", n): dict(enumerate(modifiers, 1)).get(n) for n in (3, 6, 10, 15)}
    )


@pytest.mark.parametrize(
    "inputs",
    [
        {"index": -1.2},
        {"index": 0.9, "die": 10},
        {"index": -0.3, "die": 8, "share": True},
        {"index": -2.3, "share": True, "wrap": True, "fight_clock": True},
        {"index": -1.5, "wrap": True},
        {"index": 0.2, "fight_clock": True, "start": -3},
        {"index": -0.5, "die": 12, "limit": 4},
    ],
)
def test_against_dice(inputs):
    result, sample = discomfort.analyse(schedule=SCHEDULE, **inputs), played(day, **inputs)
    assert_agrees(sample, result, "hours", "standing", "relief", "events")
    table, (values, chances) = result.by_event(), result.spread()
    for n in 1, 2:
        assert_distribution(sample["fight", n], result.fight(n))
    for n in 3, 6, 10, 15:
        assert_distribution(sample["event", n], modifier := result.modifier(n))
        assert_chance(sample["events"] >= n, table.chance.iloc[n - 1])
        assert table.modifier.iloc[n - 1] == pytest.approx(modifier.mean)
        assert chances[:, n - 1] == pytest.approx(modifier.pmf(values))


def test_check_values():
    assert discomfort.standing(index=Fraction(-6, 5), hours=4).exact.cdf(-2) == Fraction(61, 108)
    assert discomfort.standing(index=-1.2, hours=4, die=6).cdf(-2) == pytest.approx(61 / 108)
    assert discomfort.fight(-1.2, rounds=3, hours=4).exact.mean == Fraction(-185, 36)
    assert discomfort.standing(-1, 12).exact.mean == -13


@pytest.mark.parametrize("wrap", [False, True])
def test_hours_until_a_limit_match_the_standing_by_hour(wrap):
    hours = discomfort.until(-0.8, 6, die=8, wrap=wrap).hours
    for hour in 5, 9, 12:
        assert hours.cdf(hour) == pytest.approx(
            discomfort.standing(-0.8, hour, die=8, wrap=wrap).cdf(-6)
        )


def test_relief_takes_five_minutes_and_five_more_a_point():
    assert discomfort.relief(-1.2, every=4).exact.mean == 5 * (1 + Fraction(10, 6))


def test_an_index_of_0_does_nothing():
    assert not discomfort.analyse(0, SCHEDULE).modifiers.any()
    endless = discomfort.until(0, 1)
    assert (endless.chances["never"], endless.hours.mean) == (1, math.inf)
    assert discomfort.standing(-0.01, 2).mean == pytest.approx(-1 / 6)


def test_the_index_and_its_bands():
    conditions = [Condition("Extreme", "humid heat"), Condition("moderate", "wet cold", +1)]
    assert discomfort.index_of([*conditions, Condition("slight")]) == Fraction(-7, 10)
    assert [discomfort.band(x) for x in (-0.4, -0.5, -1, -1.5, -2, -2.5, -2.55, 1)] == [
        *("No notable discomfort", "Slight Discomfort", "Discomfort", "Suffering"),
        *("Distress", "Distress", "Acute Distress", "Comfortable"),
    ]


def test_base_rounds_halves_up():
    assert [discomfort.base(x) for x in (-0.45, -0.5, 2.5)] == [0, 1, 3]
    assert (discomfort.base(0.3, 10), discomfort.base(-1.2, share=True)) == (1, 7)


def test_worse_conditions_can_make_an_easier_fight():
    mild, worse = (discomfort.fight(index, rounds=5, start=-6) for index in (-1, -3))
    assert worse.mean > mild.mean


def test_a_point_to_hit_is_worth_more_when_damage_is_high():
    assert discomfort.one_point(faces=10, damage=14) == {"to hit": 0.7, "to damage": 0.5}


@pytest.mark.parametrize(
    "schedule",
    [
        "2H; Fight of 3 rounds\nrest.",
        ["an hour", "hour", "3-round fight", "Relief"],
        "2 hrs,,3 rounds, then relief",
    ],
)
def test_schedules_as_people_type_them(schedule):
    assert list(map(str, discomfort.analyse(-1, schedule).schedule)) == [
        *(
            "hour 1",
            "hour 2",
            "fight 1, round 1",
            "fight 1, round 2",
            "fight 1, round 3",
            "relief 1",
        )
    ]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: discomfort.analyse(-1, "4 hours, fihgt 3"), "Part 2 of the schedule, 'fihgt 3'"),
        (lambda: discomfort.analyse(-1, "1.5 hours"), "Part 1 .*whole hours"),
        (lambda: discomfort.analyse(-1, "fight 0"), "Part 1 "),
        (lambda: discomfort.analyse(-1, " , "), "schedule is empty"),
        (lambda: discomfort.analyse(-1, 4), "schedule must be text"),
        (lambda: discomfort.analyse(-1), "Give a schedule"),
        (lambda: discomfort.analyse(-1, "999999999 hours"), "more than 500"),
        (lambda: discomfort.analyse(-1, "4 hours").fight(), "No fight"),
        (lambda: discomfort.until(-1, 3, start=-3), "start must be a whole number from -2 to 2"),
        (lambda: discomfort.until(0, 3, start=1), "index of 0"),
        (lambda: discomfort.standing("hot", 4), "index must be"),
        (lambda: discomfort.standing(-1, 4, die=20), "die must be 6, 8, 10 or 12"),
        (lambda: discomfort.index_of([Condition("high"), "cold"]), "Condition 2"),
        (lambda: Condition("high", sign=2), "sign must be"),
    ],
)
def test_bad_input(ask, message):
    with pytest.raises(ValueError, match=message):
        ask()


def test_the_worst_moment_may_be_the_end():
    lines = dict(discomfort.analyse(index=-1.2, schedule="8 hours").summary().lines)
    assert lines["At its most"] == "−6 on average, at the end."
