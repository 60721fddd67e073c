import base64
import re

import numpy as np
import pytest

import aee_analysis as aee
from aee_analysis import Poison, Victim
from aee_analysis.plots.scenarios import comparison_charts, schedule_chart
from aee_analysis.poison import scenarios
from aee_analysis.poison.cobra import Bite
from aee_analysis.poison.files import loads
from aee_analysis.poison.scenarios import climb, code_breaker, glacier, library, product, weather
from aee_analysis.widgets import scenarios as sliders

NAMES = "weather", "product", "glacier", "climb", "library", "code_breaker"
DICE = Poison(4, 4, harm={"BODY": [0, 1, 3, 8, 12], "STUN": [2, 5]})


@pytest.mark.parametrize(
    ("scenario", "n", "t"),
    [
        (weather(5, channel=3), 5, 8),
        (weather(5, channel=-2), 5, 3),
        (weather(1, channel=-2), 1, 1),
        (product([6, 3, 3, 4, 5]), 5, 5),  # double is not more than double
        (product([7, 7, 3, 4, 5]), 7, 6),
        (product([4] * 5, reputation=3), 8, 5),
        (product([4] * 5, reputation=-1), 5, 7),
        (product([4] * 5, cutting_edge=0.5), 5, 8),
        (product([4] * 3, cutting_edge=0.5, cut_throat=True), 3, 6),  # 5.625, rounded up once
        (product([9, 4, 4, 5, 5], -1, 1, True), 6, 20),  # 7 x 2 x 1.25 = 17.5, and two weak links
        (glacier(5, skilled=3, difficulty=7, fraction=0.5), 3, 9),
        (glacier(5, difficulty=6, fraction=5 / 6), 5, 10),
        (glacier(5, lowest_skill=7, dice_fraction=0.5), 4, 7),
        (climb(5, climbers=3, difficulty=4, pressed=True), 3, 11),
        (library([14, 12, 10], order=2), 5, 1),
        (library([18, 12, 7]), 4, 2),
        (code_breaker(6, skill=7, fraction=1 / 3), 9, 6),
    ],
    ids=lambda each: "" if isinstance(each, scenarios.Scenario) else None,
)
def test_n_and_t_follow_from_the_story_and_the_working_adds_up(scenario, n, t):
    assert (scenario.poison.n, scenario.poison.t) == (n, t)
    sums = scenario.working.replace("− ", "+ -").split(".")[:2]
    assert [sum(map(int, re.findall(r"[=+] (-?\d+)", each))) for each in sums] == [n, t]
    assert sum(scenario.chances.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("scenario", "rules"),
    [
        (weather(), {"worse", "balm", "spare", "cancelled_ones_raise"}),
        (product(), set()),
        (glacier(), {"continual", "balm"}),
        (climb(as_written=True), {"exhaustion", "fail"}),
        (climb(grade="Difficult"), {"exhaustion", "fail", "refill", "worse"}),
        (
            climb(grade="supreme"),
            {"exhaustion", "fail", "refill", "devastating", "discounted_six_retires"},
        ),
        (library(), {"worse", "max_rolls"}),
        (code_breaker(), {"exhaustion", "reset"}),
    ],
    ids=lambda each: "",
)
def test_each_scenario_has_the_articles_options(scenario, rules):
    others = {"n", "t", "name", "interval", "harm", "endings"}
    assert scenario.poison.inputs().keys() - others == rules


def test_known_values():
    assert weather(4).course.rolls.mean == pytest.approx(44.907387440, abs=1e-8)
    assert climb(4, difficulty=2).chances["at the top"] == pytest.approx(0.924752540, abs=1e-9)
    crossing = glacier(4, difficulty=0, lowest_skill=5)
    assert crossing.chances["across"] == pytest.approx(0.571155589, abs=1e-9)
    assert code_breaker(4, skill=3).course.rolls.mean == pytest.approx(8.938377661, abs=1e-8)
    # One searcher finds it with a six, or with a blank and then a six.
    assert library([10], hours=2).chances["found"] == pytest.approx(1 / 6 + 4 / 36)


@pytest.mark.parametrize("grade", scenarios.GRADES)
def test_as_written_nobody_gets_up_the_climb(grade):
    written = climb(6, difficulty=1, grade=grade, as_written=True)
    assert written.chances["at the top"] == 0
    assert sum(written.chances.values()) == pytest.approx(1)
    assert "nobody gets up" in " ".join(str(written).split())
    assert climb(6, difficulty=1, grade=grade).chances["at the top"] > 0


def test_the_summary_is_in_the_storys_words():
    told = dict(climb().summary().lines)
    assert told["How it ends"] == "At the top 92.5%, the rope breaks 7.5%."
    assert "falls on average" in told["How bad"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: weather(0), "party must be a whole number from 1 to 20, not 0"),
        (lambda: weather(channel=4), "channel must be"),
        (lambda: product([]), "skills must list a number for each"),
        (lambda: product("543"), "not '543'"),
        (lambda: library([12, "high"]), "Each number in intelligence must be"),
        (lambda: climb(3, climbers=4), "In a party of 3, climbers must be"),
        (lambda: climb(grade="dificult"), "Did you mean 'difficult'"),
        (lambda: code_breaker(fraction=2), "fraction must be a number from 0 to 1"),
        (lambda: Bite(antivenom=0), "antivenom must be"),
        (lambda: Bite(Victim({"HP": 9})), "points that the harm reaches"),
        (lambda: Bite(clothing=True, antivenom=1).with_dice(DICE), "before the first roll"),
    ],
)
def test_bad_input_is_named_in_the_storys_terms(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_the_cobras_rounds_add_up():
    assert Bite().totals == {
        "STATS": 16,
        "PD": 5,
        "ED": 5,
        "SKILLS": 5,
        "OCV": 6,
        "DCV": 6,
        "END": 36,
        "STUN": 45,
        "BODY": 18,
    }
    assert list(Bite().by_round().loc[3]) == [6, 25, 20, 10, 3, 3, 3, 4, 4]


def test_clothing_delays_the_cobra_and_a_tourniquet_slows_it():
    assert list(Bite(clothing=True).rounds) == list(range(2, 13))
    assert list(Bite(tourniquet=True).rounds) == list(range(1, 22, 2))
    assert list(Bite(clothing=True, tourniquet=True, antivenom=6).rounds) == [2, 4, 6]
    assert Bite(clothing=True, tourniquet=True).totals == Bite().totals
    assert "No harm." in str(Bite(clothing=True, antivenom=1))


def test_antivenom_gives_the_living_a_quarter_of_stats_and_skills():
    bite = Bite(antivenom=3)
    assert {name: each for name, each in bite.restored.items() if each} == {
        "STATS": 2,
        "OCV": 1,
        "DCV": 1,
    }
    assert not any(Bite().restored.values())
    assert not any(Bite(Victim({"BODY": 6}), antivenom=3).restored.values())


def test_the_cobra_stops_at_death():
    bite = Bite(Victim({"body": 10, "STUN": 25, "END": 30}, ["BODY"], wounds={"BODY": 2}))
    assert (bite.dies_in, bite.totals["BODY"]) == (4, 8)
    assert bite.drained == {"BODY": 4, "STUN": 3}
    assert "Dies in round 4. STUN runs out in round 3." in str(bite)
    assert Bite(Victim({"BODY": 19})).dies_in is None


def test_a_tourniquet_gives_twice_the_time_to_recover():
    hero = Victim({"BODY": 12, "STUN": 20}, [], {"BODY": 1, "STUN": 2})
    assert Bite(hero).drained == {"STUN": 3}  # 10, 18, 21
    assert Bite(hero, tourniquet=True).drained == {}  # 10, 16, 17, 16 ...
    assert Bite(hero, tourniquet=True).with_dice(DICE).poison.victim.recovery["STUN"] == 4


def test_the_dice_get_the_same_treatment():
    hero = Victim({"BODY": 12})
    for bite in Bite(hero, antivenom=5), Bite(hero, True, True, antivenom=11):
        assert bite.with_dice(DICE).chances["dead"] == pytest.approx(0.029718993, abs=1e-9)
    assert Bite(antivenom=9).with_dice(DICE.but(max_rolls=2)).poison.max_rolls == 2


def test_the_cobras_charts_show_both_on_one_clock():
    bite = Bite(Victim({"BODY": 6}), tourniquet=True)
    harm, alive = comparison_charts(bite, DICE)
    assert list(harm.layers[0].y[:4]) == [0, 1, 3, 6]
    assert list(alive.layers[0].y[:4]) == [1, 1, 1, 0]
    assert list(alive.layers[0].x[:4]) == list(alive.layers[1].x[:4]) == [0, 1, 3, 5]
    assert np.allclose(alive.layers[1].y[1:4], aee.analyse(DICE, victim=bite.victim).survival(3))
    assert list(schedule_chart({"": Bite(clothing=True, antivenom=1)}).layers[0].y) == [0, 0]


def extremes(widget):
    if hasattr(widget, "options"):
        return [widget.options[-1][1], widget.options[0][1]]
    if hasattr(widget, "max"):
        return [widget.min, widget.max]
    return [not widget.value] if isinstance(widget.value, bool) else ["9; 4  2,"]


@pytest.mark.parametrize("name", NAMES)
def test_the_sliders_start_at_the_scenario_and_each_one_moves_it(name):
    board = getattr(sliders, name)()
    assert board.words.value == getattr(scenarios, name)()._repr_html_()
    saved = base64.b64decode(re.search('base64,([^"]*)', board.below.value)[1])
    assert loads(saved) == getattr(scenarios, name)().poison
    start = board.settings
    for key, control in board.controls.items():
        if not control.widget.disabled:
            # The view alone, as drawing each position would be slow.
            tried = [each for each in extremes(control.widget) if each != start[key]]
            told = board._view({**start, key: 3 if key in ("poor", "unskilled") else tried[-1]})
            assert told.summary._repr_html_() != board.words.value, key


def test_a_party_with_nobody_to_roll_gets_a_message():
    board = sliders.climb()
    board.change(party=2, poor=2)
    assert "someone has to roll" in board.message.value
    board.change(party=3)
    assert not board.message.value
    assert "N = 1 for the good climbers" in board.words.value


def test_the_cobras_sliders_treat_both_bites():
    board = sliders.cobra(DICE)
    assert board.controls["antivenom"].widget.disabled
    board.change(body=12)
    assert "Dies in round 7" in board.words.value
    assert "Chance of death: 10.2%" in board.words.value
    board.change(treated=True, antivenom=5)
    assert "Lives." in board.words.value
    assert "Chance of death: 3%" in board.words.value


def test_one_of_a_kind_of_harm_is_singular():
    said = dict(scenarios.code_breaker().summary().lines)["Harm by K"]
    assert said == "K=0: nothing; K=1: 1 close call; K=2 or more: 1 fresh start."
