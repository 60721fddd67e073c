import base64
import json
import re
import sys

import pytest

import aee_analysis as aee
from aee_analysis.cli import main
from aee_analysis.companions import yags
from aee_analysis.designer import doubling, survey
from aee_analysis.designer.across import match
from aee_analysis.plots import sheet
from aee_analysis.plots.across import across_charts
from aee_analysis.plots.designer import doubling_chart, map_charts
from aee_analysis.poison.files import loads
from aee_analysis.widgets.across import across
from aee_analysis.widgets.designer import designer

HERO = aee.Victim({"BODY": 12})


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["aee", "design", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_the_command_saves_the_chosen_row(run):
    status, out, _ = run("--rolls 6 --dead 10% --victim BODY=12 --name Asp -o a.toml --pick 2")
    found = aee.design(rolls=6, dead=0.1, victim=HERO, name="Asp")
    assert status == 0
    assert repr(found) in out
    assert aee.load("a.toml") == found[1]


def test_the_command_takes_bounds_and_options_and_prints_json(run):
    _, out, _ = run("--rolls 8 --harm STUN=45,END=30 -n 3-6 --options balm,bang --ratio 2 --json")
    found = aee.design(8, {"STUN": 45, "END": 30}, n=(3, 6), options=["balm", "bang"], ratio=2)
    assert json.loads(out)["designs"] == found.figures()


def test_the_command_warns_when_it_saves_a_miss(run):
    _, out, _ = run("--rolls 7 --harm 50 -n 4 -o near.toml")
    assert "No poison in these bounds" in out
    assert "not close enough" in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--rolls six --harm 50", "rolls must be a number"),
        ("--rolls 6", "Say how bad"),
        ("--rolls 6 --dead 10 --victim HP=9", "Write 10%"),
        ("--rolls 6 --harm 50 -n 2,4,6", "no gaps"),
        ("--rolls 6 --harm 50 -o p.toml --pick 9", "pick must be a whole number from 1 to 5"),
    ],
)
def test_bad_input_to_the_command_gets_one_message(run, line, message):
    status, _, error = run(line)
    assert status == 2
    assert message in error


def offered(dashboard):
    """The poisons behind the download links."""
    files = re.findall(r'base64,([^"]+)"', dashboard.results.children[0].value)
    return [loads(base64.b64decode(each)) for each in files]


def test_the_sliders_offer_what_design_finds():
    dashboard = designer()
    dashboard.change(pools="12 BODY", recovery="body=1", dead=0.3, rolls=8, name="Asp")
    victim = aee.Victim({"BODY": 12}, recovery={"BODY": 1})
    assert offered(dashboard) == list(aee.design(rolls=8, dead=0.3, victim=victim, name="Asp"))
    dashboard.change(aim="harm", harm="60", n=(2, 6), exhaustion="must", balm="may", name="")
    expected = aee.design(rolls=8, harm={"HP": 60}, n=(2, 6), exhaustion=True, options=["balm"])
    assert offered(dashboard) == list(expected)
    assert dashboard.controls["pools"].widget.disabled


def test_a_chosen_row_is_charted_until_the_wish_changes():
    dashboard = designer()
    pictures = {bytes(dashboard.picture.value)}
    for change in {"row": 2}, {"map": True}:
        dashboard.change(**change)
        pictures.add(bytes(dashboard.picture.value))
    assert len(pictures) == 3
    dashboard.change(name="Asp")
    assert f"Asp: {offered(dashboard)[1].n} dice" in dashboard.words.value
    dashboard.change(rolls=5)
    assert dashboard.settings["row"] == 1


def test_a_bad_wish_leaves_the_last_answer():
    dashboard = designer()
    before = offered(dashboard)
    dashboard.change(pools="tough")
    assert "Points must be pairs" in dashboard.message.value
    assert offered(dashboard) == before


def test_the_map_prints_each_figure_in_its_own_cell():
    poison = aee.Poison(4, 4, harm={"BODY": [0, 1, 3, 8, 12]}, victim=HERO)
    rolls, dead = sheet(*map_charts(survey(poison, (3, 5), (2, 4)))).axes
    cells = [{text.get_position(): text.get_text() for text in ax.texts} for ax in (rolls, dead)]
    assert cells[0][5, 2] == f"{aee.analyse(poison, n=5, t=2).rolls.mean:.1f}"
    assert cells[1][4, 4] == "10"


def test_the_map_shows_an_infinite_mean_as_one():
    figure = sheet(*map_charts(survey(aee.Poison(3, 2, worse=True, harm=[1]), 3, (1, 2))))
    assert [text.get_text() for text in figure.axes[1].texts][:2] == ["∞", "∞"]


def test_the_doubling_chart_sets_the_shortcut_beside_the_truth():
    shortcut = doubling(12, 12)
    exact, guess = doubling_chart(shortcut).layers
    assert (exact.values[3], guess.values[3]) == (shortcut.course.k_means[3], 0)


@pytest.mark.parametrize(("letter", "dose"), [("D", 1), ("D", 4), ("A", 1)])
def test_a_match_has_the_venoms_length_and_chance_of_death(letter, dose):
    venom = yags.analyse(letter, dose=dose)
    course = aee.analyse(match(venom, aee.Victim({"HP": 30}))[0])
    assert course.rolls.mean == pytest.approx(venom.checks.mean, abs=0.25)
    assert course.chances["dead"] == pytest.approx(venom.chances["dead"], abs=0.005)
    assert course.poison.name == f"Venom {letter}"


def test_a_venom_that_calls_for_no_check_cannot_be_matched():
    with pytest.raises(ValueError, match="at least one roll"):
        match(yags.analyse("D", size=12), HERO)
    with pytest.raises(ValueError, match="course of a venom"):
        match("D", HERO)


def test_both_systems_are_on_the_same_plots():
    venom, poison = (
        yags.analyse("D"),
        aee.analyse(n=4, t=4, harm=[0, 1, 3], victim=aee.Victim({"HP": 9})),
    )
    alive, lengths = across_charts(venom, poison)
    assert alive.layers[0].y[4] == pytest.approx(poison.survival(5)[-1])
    assert alive.layers[1].y[-1] == pytest.approx(1 - 218089 / 800000)
    assert lengths.legend[:2] == alive.legend == ("Engine", "Yags")


def test_the_sliders_across_systems_follow_the_venom():
    dashboard = across()
    dashboard.change(pools="BODY=12", health=4)
    assert offered(dashboard) == list(match(yags.analyse("D", health=4), HERO))
    dashboard.change(preset="A")
    assert offered(dashboard)[0].name == "Venom A"


def test_the_sliders_design_for_an_intervals_deadline():
    dashboard = designer()
    dashboard.change(interval="1/round for 7 rounds")
    best = offered(dashboard)[0]
    assert best.max_rolls == 7
    assert aee.analyse(best).chances["dead"] == pytest.approx(0.1, abs=0.005)
