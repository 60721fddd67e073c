"""Converting other games' poisons, the yardstick, and curves over the victim."""

import json
import subprocess
import sys

import numpy as np
import pytest
from scipy.stats import wasserstein_distance

import aee_analysis as aee
from aee_analysis.plots.across import across_charts, curve_charts
from aee_analysis.poison.presets import references
from aee_analysis.widgets.converter import converter
from aee_analysis.widgets.yardstick import YardstickPanel

HERO = aee.Victim({"HP": 27}, save=2)
OTHUR, WYVERN = references()["Burnt othur fumes"], references()["Wyvern poison"]
PALE = references()["Pale tincture"].but(victim=aee.Victim({"HP": 38}, save=2))


@pytest.fixture(scope="module")
def pale():
    return aee.convert(PALE)


def test_every_row_has_the_length_and_the_chance_of_death(pale):
    assert pale.met
    for course in map(aee.analyse, pale):
        assert course.rolls.mean == pytest.approx(10.075276158, abs=0.25)
        assert course.chances["dead"] == pytest.approx(0.431093448, abs=0.005)


def test_a_die_a_day_comes_back_as_small_dice_with_its_words(pale):
    for each in pale:
        assert max(amount.mean for amount in each.levels["poison"]) <= 5.5
        assert (each.name, each.interval, each.source) == (PALE.name, "1 day", PALE.source)
        assert (each.victim, each.effects) == (PALE.victim, PALE.effects)


def test_rows_are_ranked_by_the_distance_between_the_harms(pale):
    totals = np.arange(200)
    theirs = aee.analyse(PALE).harm["poison"]

    def gap(poison):
        ours = aee.analyse(poison).harm["poison"].pmf(totals)
        return wasserstein_distance(totals, totals, ours, theirs.pmf(totals)) / theirs.mean

    assert pale.gaps == pytest.approx([gap(each) for each in pale], abs=0.005)
    assert list(pale.gaps) == sorted(pale.gaps)
    plain = aee.design(10.075, dead=0.431, victim=PALE.victim)[0]
    assert pale.gaps[0] < gap(plain.but(harm={"poison": plain.harm["HP"]})) / 2


def test_where_nobody_can_die_each_mean_harm_is_kept():
    poison = aee.Saves(dc=14, first="2d6 poison + 1d4 STR", again="1d6 poison + 1 STR", cure=2)
    found, theirs = aee.convert(poison), aee.analyse(poison)
    ours = aee.analyse(found[0])
    assert ours.rolls.mean == pytest.approx(theirs.rolls.mean, abs=0.25)
    for name in "poison", "STR":
        assert ours.harm[name].mean == pytest.approx(theirs.harm[name].mean, rel=0.01)


def test_one_save_is_spread_over_the_length_given():
    with pytest.raises(ValueError, match="rolls is needed"):
        aee.convert(WYVERN)
    course = aee.analyse(aee.convert(WYVERN, HERO, rolls=4)[0])
    assert course.rolls.mean == pytest.approx(4, abs=0.25)
    assert course.chances["dead"] == pytest.approx(0.199296982, abs=0.005)


def test_long_stages_keep_their_time_and_deadline():
    poison = aee.Stages(dc=20, stages=["1d4", "2d6", "3d6"], lasts=[1, 2, 5], duration=10)
    theirs = aee.analyse(poison, victim=aee.Victim({"HP": 40}, save=7))
    found = aee.convert(theirs)
    assert found[0].max_rolls == 10
    assert found.courses[0].rolls.mean == pytest.approx(theirs.time.mean + 1, abs=0.25)
    assert theirs.time.mean + 1 > theirs.rolls.mean + 1


@pytest.mark.parametrize(
    "poison",
    [
        aee.examples("stages")["Creeping bark"],
        aee.Stages(dc=11, stages=["0"] * 3, top_kills=True),
        aee.Stages(dc=16, stages=["0", "1d6", "2d6", "0"], top_kills=True, victim=HERO),
    ],
)
def test_a_top_stage_that_kills_becomes_failure(poison):
    found, theirs = aee.convert(poison), aee.analyse(poison)
    ours = aee.analyse(found[0])
    dead = ours.chances["dead"] + ours.chances["failed"]
    assert dead == pytest.approx(theirs.chances["dead"], abs=0.005)
    assert ours.rolls.mean == pytest.approx(theirs.time.mean + 1, abs=0.25)
    assert found[0].ending("failed") == poison.ending("dead")
    assert found[0].levels.keys() == poison.levels.keys()
    assert all(x.mean < 15 for levels in found[0].levels.values() for x in levels)
    assert "Failed" in repr(found)
    assert aee.yardstick(ours).poison.dead == pytest.approx(dead)
    alive = across_charts(theirs, ours)[0].layers[0].y
    assert alive[-1] == pytest.approx(1 - dead, abs=0.01)


def test_where_failure_cannot_meet_the_margins_points_do():
    poison = aee.Stages(dc=14, stages=["0"] * 4, top_kills=True, victim=aee.Victim({"HP": 60}))
    found = aee.convert(poison, n=3, die=6)
    assert not found[0].fail
    assert found.courses[0].chances["dead"] == pytest.approx(
        aee.analyse(poison).chances["dead"], abs=0.005
    )


def test_every_effect_carries_over_to_a_k_that_can_come_up():
    stages = ["1d4 and dizzy", "1d4", "1d6 and blind", "1d6 and mute"]
    found = aee.convert(aee.Stages(dc=14, stages=stages, victim=HERO), n=2)
    assert "; ".join(found[0].effects.values()) == "dizzy; blind; mute"
    assert min(found.courses[0].effects.values()) > 0
    assert "mute. It is met" in " ".join(line for _, line in found.differences().lines)


def test_progressively_worse_is_not_offered_with_its_tail(pale):
    assert pale[0].worse
    tough = aee.analyse(pale[0], victim=aee.Victim({"HP": 900}))
    assert tough.rolls.mean < 2 * pale.courses[0].rolls.mean


def test_a_remote_death_does_not_free_the_mean_harm():
    poison = aee.Saves(dc=14, first="2d6", again="1d6", cure=2, victim=aee.Victim({"HP": 110}))
    theirs = aee.analyse(poison)
    assert 0 < theirs.chances["dead"] < 0.001
    ours = aee.convert(poison).courses[0]
    assert ours.harm["HP"].mean == pytest.approx(theirs.harm["HP"].mean, rel=0.01)


def test_a_harmless_poison_stays_harmless():
    found = aee.convert(references()["Crawler mucus"])
    assert found.met
    assert not any(each.levels for each in found)


@pytest.mark.parametrize(
    ("poison", "victim", "said"),
    [
        ("othur.toml", None, "takes a poison"),
        (OTHUR, HERO.but(immune=["poison"]), "next to no poison"),
        (aee.Saves(dc=30, again="1d6", cure=1), None, "for ever"),
    ],
)
def test_what_cannot_be_converted_says_why(poison, victim, said):
    with pytest.raises(ValueError, match=said):
        aee.convert(poison, victim)


def test_the_differences_and_the_plots_are_in_real_time(pale):
    lines = dict(pale.differences().lines)
    assert "against 9.1 days" in lines["How long"]
    assert f"interval too: {pale.courses[0].rolls.mean:.1f}".removesuffix(".0") in lines["How long"]
    assert lines["Death"].count("against 43.1%") == 1
    alive, lasting, _, so_far = across_charts(pale.original, pale.courses[0])
    assert alive.xlabel == "days after the first roll"
    assert lasting.layers[1].y[0] == pytest.approx(0.65)
    assert so_far.layers[1].y[0] == pytest.approx(0.65 * 3.5)
    assert alive.layers[1].y[-1] == pytest.approx(1 - 0.431, abs=0.01)


def test_the_yardstick_names_the_neighbours():
    bite = aee.Poison(5, 4, harm={"HP": [1, 3, "2d6", "6d6+2"]})
    found = aee.yardstick(bite, HERO)
    known = {each.name: each.dead for each in found.references}
    assert known["Wyvern poison"] == pytest.approx(0.199296982)
    assert found.milder.dead <= found.poison.dead < found.worse.dead
    assert found.words == "Deadlier than wyvern poison, milder than pale tincture, at a save of +2."
    faint = aee.yardstick(bite.but(harm=[0, 0, 1]), HERO)
    assert faint.words.startswith("Milder than assassin's blood, the mildest")


def test_the_yardstick_takes_pools_that_are_not_hit_points():
    body = aee.Victim({"STUN": 40, "BODY": 27}, fatal=["BODY"], save=2)
    found = aee.yardstick(aee.Poison(4, 4, harm={"BODY": [0, 1, 3], "STUN": [5]}), body)
    assert found.references == aee.yardstick(OTHUR, HERO).references
    assert "27 BODY count as hit points" in found.words
    both = aee.Victim({"HP": 27, "CON": 9}, save=2)
    course = aee.analyse(n=4, t=4, harm={"CON": [0, 1]}, victim=both)
    assert aee.yardstick(course).poison.harm == pytest.approx(3 * course.harm["CON"].mean)


def test_the_yardsticks_panel_waits_until_it_is_opened():
    panel = YardstickPanel()
    panel.show(aee.Poison(4, 4, harm=[1, 2], victim=HERO))
    assert not panel.text.value
    panel.selected_index = 0
    assert "at a save of +2" in panel.text.value


def test_curves_vary_one_thing_each():
    found = aee.curves(OTHUR, HERO)
    assert found.by_save[2] == found.by_points[27] == pytest.approx(0.119563904)
    assert found.by_save[12] == 0
    assert found.by_points[2] == pytest.approx(0.5)
    assert [chart.xlabel for chart in curve_charts(found)] == ["save bonus", "HP"]
    rot = aee.Poison(4, 4, harm={"CON": [0, 1, 3]}, victim=aee.Victim({"HP": 30, "CON": 9}))
    found = aee.curves(rot, points=[5])
    expected = aee.analyse(rot, victim=aee.Victim({"CON": 5})).chances["dead"]
    assert (found.pool, found.by_save, found.by_points) == ("CON", {}, {5: pytest.approx(expected)})


def test_the_commands(tmp_path):
    def run(*words):
        command = sys.executable, "-m", "aee_analysis", *words
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    aee.save(WYVERN, tmp_path / "w.toml")
    assert "--rolls is needed" in run("convert", "w.toml").stderr
    asked = "convert", "w.toml", "--rolls", "3", "--victim", "HP=25", "--save=1", "-o", "e.toml"
    row = json.loads(run(*asked, "--pick", "2", "--json").stdout)["designs"][1]
    saved = aee.load(tmp_path / "e.toml")
    assert (saved.n, saved.t, saved.victim) == (row["n"], row["t"], aee.Victim({"HP": 25}, save=1))
    assert "--force" in run(*asked).stderr
    placed = json.loads(run("analyse", "e.toml", "--yardstick", "--save=5", "--json").stdout)
    assert placed["yardstick"].endswith("at a save of +5.")
    drawn = run("curves", "w.toml", "--points", "27", "--json", "--plot", "c.svg")
    assert json.loads(drawn.stdout)["by_points"] == {"27": pytest.approx(0.199296982)}
    assert b"<svg" in (tmp_path / "c.svg").read_bytes()


def test_the_page_converts_what_is_typed():
    page = converter()
    page.change(
        system=aee.Stages, dc=17, stages="1d6, 1d8, 1d12", duration=6, pools="HP=20", save=5
    )
    assert "24.1%" in page.words.value
    page.change(page="Convert")
    assert aee.analyse(page.converted).chances["dead"] == pytest.approx(0.241311904, abs=0.005)
    assert "Download" in page.results.children[0].children[0].value
    page.change(page="Curves")
    for each in (*references().values(), *aee.examples("stages").values()):
        page.show(each)
        assert (page.poison, page.message.value) == (each, "")


def test_the_page_shows_each_control_once():
    def inside(box):
        return [box, *(each for child in getattr(box, "children", ()) for each in inside(child))]

    page = converter()
    shown = inside(page)
    assert {name: shown.count(each.widget) for name, each in page.controls.items()} == (
        dict.fromkeys(page.controls, 1)
    )


def test_curves_stop_where_more_points_no_longer_help():
    victim = aee.Victim({"HP": 300, "CON": 2})
    venom = aee.Poison(6, 4, harm={"HP": [0, 1], "CON": [0, 0, 1]}, victim=victim)
    found = aee.curves(venom).by_points
    assert max(found) == 600
    assert found[600] == pytest.approx(found[300])
