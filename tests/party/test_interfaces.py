"""The party and the aftermath from the command line and the sliders, and the scenarios' command."""

import pytest
from typer.testing import CliRunner

import aee_analysis as aee
from aee_analysis.cli import app
from aee_analysis.harm import points
from aee_analysis.poison import scenarios
from aee_analysis.widgets.party import PartyBoard
from aee_analysis.widgets.scenarios import cobra_party
from aee_analysis.words import percent

VENOM = aee.Poison(5, 4, name="Venom", harm={"HP": [1, 3, "2d6", "6d6+2"]})


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    aee.save(VENOM, "venom.toml")
    (tmp_path / "party.csv").write_text("Name,HP\nAda,38\nBo,38\n", "utf-8")

    def run(line):
        result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return " ".join(result.output.split())

    return run


def test_the_party_command_tells_tabulates_and_converts(run, tmp_path):
    assert "Anyone dies 19.1%. Everyone: 1%." in run("party party.csv venom.toml")
    assert "Venom 10.08 10.08 19.14" in run("party party.csv venom.toml venom.toml --places 2")
    run("party party.csv venom.toml -o party.toml -o fates.md")
    assert aee.load_party("party.toml") == aee.load_party("party.csv")
    assert "10.1" in (tmp_path / "fates.md").read_text("utf-8")
    for more in "", "venom.toml", "venom.toml venom.toml", "venom.toml -o fates.md":
        assert "as it was read Ada 38 HP (fatal). Bo 38 HP" in run(f"party party.toml {more}")
    for line in "party party.csv venom.toml -o party.csv", "party party.csv -o venom.toml":
        with pytest.raises(ValueError, match="exists"):
            run(line)


def test_the_aftermath_command(run):
    said = run("aftermath venom.toml --victim HP=38 --regain 1d4 --per week")
    rests = aee.analyse(VENOM, victim=aee.Victim({"HP": 38})).time_to_regain("HP", "1d4")
    assert "HP runs out 10.1%." in said
    assert f"half the time within {rests.median} weeks" in said
    assert "HP runs out 100%" in run("aftermath venom.toml --victim HP=38 --regain 2 --given dead")
    with pytest.raises(ValueError, match="There is no victim"):
        run("aftermath venom.toml")


def test_the_scenario_command_lists_them_and_takes_their_inputs(run):
    names = "weather", "product", "glacier", "climb", "library", "code-breaker"
    assert all(name in run("scenario") and "The dice" in run(f"scenario {name}") for name in names)
    run("scenario product --skills 9,4,2 --cutting-edge 50% --cut-throat -o made.toml")
    made = scenarios.product([9, 4, 2], cutting_edge=0.5, cut_throat=True)
    assert aee.load("made.toml") == made.poison
    with pytest.raises(ValueError, match="--hours must be a whole number from 1 to 168"):
        run("scenario library --hours 0")


def test_the_board_edits_each_member_apart():
    board = PartyBoard(VENOM, {"Ada": {"HP": 38}})
    assert "10.1%" in board.words.value
    board.add_member()
    board.change(name="<i>Bo", pools="HP=20", resists="HP")
    ada, bo = aee.Victim({"HP": 38}, name="Ada"), aee.Victim({"HP": 20}, name="<i>Bo", resists="HP")
    assert board.party == [ada, bo]
    assert percent(aee.casualties(VENOM, [ada, bo]).at_least_one) in board.words.value
    assert "<i>Bo" not in board.words.value + board.below.value
    board.change(pools="HP=0")
    assert "Points" in board.message.value
    board.change(member=0)
    assert (board.settings["pools"], board.party, board.message.value) == ("HP=38", [ada, bo], "")
    board.take_file("bad.csv", b"Name,HP\nCy,x1")
    assert "was not opened" in board.message.value
    board.remove_member()
    assert board.party == [bo]
    board.take_file("good.csv", b"Name,CON\nCy,9")
    assert "Unharmed" in board.words.value
    board.poison = aee.examples()["Grave rot"]
    assert "Cy: CON runs out" in board.words.value


def test_the_cobra_bites_a_party():
    board = cobra_party(aee.Poison(3, 3, harm={"BODY": [1, 3, 6], "STUN": [2, 6]}))
    assert "Giant: STUN runs out" in board.words.value


def test_an_aftermath_keeps_its_other_figures_when_one_is_too_large(monkeypatch):
    monkeypatch.setattr(points, "MOST_RESTS", 3)
    victim = aee.Victim({"HP": 40, "CON": 9})
    poison = aee.Poison(3, 2, harm={"HP": [0, 5], "CON": [0, 0, 0, 1]}, victim=victim)
    said = dict(aee.aftermath(poison, regain={"HP": 1, "CON": 9}).summary().lines)
    assert "too large" in said["HP is back"]
    assert said["CON left"] == "Nine times in ten or more, all 9."
    assert said["CON is back"].endswith("nine times in ten at once.")
