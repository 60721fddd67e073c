"""``aee analyse``, and what all the commands share."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

import aee_analysis as aee
from aee_analysis.cli import main
from aee_analysis.cli.serve import copy_missing


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["aee", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_words_and_figures(run):
    status, out, _ = run("analyse", "-n", 5, "-t", 4, "--continual")
    assert status == 0
    assert "Cured 55.3%, burnt out 44.7%." in out
    assert "6.16" in out


def test_every_kind_of_flag(run):
    flags = (
        "-n 4 -t 4 --bang Over_Soon --fixed 1 --rises 3=1 --max-rolls 9 --victim BODY=12,STUN=30"
    )
    flags += (
        " --fatal body --recovery STUN=2 --harm BODY=0,1,3,8 --harm STUN=1,1d6 --given dead --json"
    )
    found = json.loads(run("analyse", *flags.split())[1])
    victim = aee.Victim({"BODY": 12, "STUN": 30}, ["BODY"], {"STUN": 2})
    harm = {"BODY": [0, 1, 3, 8], "STUN": [1, "1d6"]}
    course = aee.analyse(
        n=4, t=4, bang="over-soon", fixed=1, rises={3: 1}, max_rolls=9, harm=harm, victim=victim
    )
    assert found["harm"]["STUN"]["mean"] == approx(course.given("dead").harm["STUN"].mean)


def test_json_has_no_bare_infinity(run):
    out = run("analyse", "-n", 5, "-t", 4, "--worse", "--json")[1]
    assert json.loads(out, parse_constant=pytest.fail)["rolls"] == {
        "mean": "inf",
        "std": "inf",
        "median": 25,
        "q90": 710,
    }


def test_flags_change_a_file(run, tmp_path):
    path = aee.save(aee.Poison(5, 9, exhaustion=True), tmp_path / "mine.toml")
    assert "7.54" in run("analyse", path, "-t", 4)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-n five -t 4", "not 'five'"),
        ("-n 2.5 -t 4", "not 2.5"),
        ("", "Name a poison file"),
        ("-t 4", "n is missing"),
        ("-n 4 -t 4 --harm HP=1,-2", "cannot be negative"),
        ("-n 4 -t 4 --wounds HP=2", "--victim is missing"),
        ("-n 4 -t 4 --rises 3", "such as 3=1"),
        ("-n 4 -t 4 --exhuastion", "--exhaustion"),
        ("nowhere.toml", "nowhere.toml"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(run, arguments, message):
    status, out, err = run("analyse", *arguments.split())
    assert (status, out) == (2, "")
    assert message in err


def test_now_takes_the_trackers_words_as_well_as_names(run):
    flags = "analyse", "-n", 5, "-t", 4, "--harm", "1,3,7", "--victim", 20, "--json", "--now"
    spoken, named = run(*flags, "three sixes and 7 HP left"), run(*flags, "need=1, wounds=13 HP")
    assert spoken == named != run(*flags, "")
    assert spoken[0] == 0


@pytest.mark.parametrize(
    "said", ["three sixes and 7 HP left after 2 rolls", "after 2 rolls 13 HP lost with 3 sixes"]
)
def test_now_needs_no_commas(run, said):
    flags = "analyse", "-n", 5, "-t", 4, "--harm", "1,3,7", "--victim", 20, "--json", "--now"
    assert run(*flags, said) == run(*flags, "need=1, wounds=13 HP, rolls=2")


def test_after_takes_the_points_left_in_words(run):
    flags = [
        "analyse",
        "-n",
        "3",
        "-t",
        "4",
        "--harm",
        "0,1d6",
        "--victim",
        "HP=20,CON=5",
        "--json",
        "--after",
        "1,6,3",
    ]
    named = run(*flags, "--now", "wounds=4 HP")
    assert run(*flags, "--now", "0 CON lost and 16 HP left") == named
    assert named[0] == 0
    assert "as in --now '5 HP left'. --wounds is for" in run(*flags, "--wounds", "HP=4")[2]


def test_every_output_is_written_or_none_is(run, tmp_path):
    twice = "-o", tmp_path / "a.md", "--output", tmp_path / "a.html"
    for command in "calculator", "convert", "design", "examples", "family", "levers":
        assert f"aee {command} takes one -o" in run(command, *twice)[2]
    assert "takes one -o" in run("scenario", "climb", *twice)[2]
    assert not list(tmp_path.iterdir())
    assert run("card", "-n", 2, "-t", 2, "--compact", *twice)[0] == 0
    assert {each.name for each in tmp_path.iterdir()} == {"a.md", "a.html"}


def test_flags_are_listed_under_headings(run):
    own, victim = run("card", "--help")[1].split("The victim:")
    assert "--player" in own
    assert "--resists" in victim


def test_a_warning_is_a_plain_note(run):
    status, _, err = run("analyse", Path(__file__).parents[1] / "data" / "format-1-names.toml")
    assert status == 0
    assert {line[:24] for line in err.splitlines()} == {"Note: In this older file"}


def test_help_imports_nothing_heavy():
    code = (
        "import sys, aee_analysis.cli; print({'numpy', 'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8") == "set()\n"


def test_copying_notebooks_keeps_edits(tmp_path):
    for name, text in ("source/a", "new"), ("source/deep/b", "new"), ("mine/a", "edited"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.ipynb").write_text(text, "utf-8")
    copy_missing(tmp_path / "source", tmp_path / "mine")
    assert [path.read_text("utf-8") for path in sorted(tmp_path.glob("mine/**/*.ipynb"))] == [
        "edited",
        "new",
    ]
