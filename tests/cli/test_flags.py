"""Flags change what a file says, and messages name them."""

import json

import pytest
from typer.testing import CliRunner

import aee_analysis as aee
from aee_analysis import Victim
from aee_analysis.cli import app

COBRA = aee.examples()["Cobra venom"]
POOLS, RECOVERY = {"BODY": 12, "STUN": 30}, {"STUN": 2}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    aee.save(COBRA, "~$cobra.toml")

    def run(command, flags):
        words = [command, "~$cobra.toml", *flags.split()]
        return CliRunner().invoke(app, words, catch_exceptions=False).stdout

    return run


@pytest.mark.parametrize(
    ("flags", "victim"),
    [
        ("--victim BODY=12,STUN=30", COBRA.victim),
        ("--victim stun=9", Victim({"BODY": 12, "STUN": 9}, ["BODY"], RECOVERY)),
        ("--victim BODY=12,END=5", Victim(POOLS | {"END": 5}, ["BODY"], RECOVERY)),
        ("--victim END=20", Victim({"END": 20})),
        ("--wounds BODY=3", Victim(POOLS, ["BODY"], RECOVERY, {"BODY": 3})),
        ("--recovery BODY=1", Victim(POOLS, ["BODY"], RECOVERY | {"BODY": 1})),
        ("--recovery none", Victim(POOLS, ["BODY"])),
        ("--fatal all", Victim(POOLS, None, RECOVERY)),
        ("--fatal none", Victim(POOLS, [], RECOVERY)),
        ("--drains STR=BODY", Victim(POOLS, ["BODY"], RECOVERY, drains={"STR": "BODY"})),
    ],
)
def test_victim_flags_amend_the_files_victim(run, flags, victim):
    found, course = json.loads(run("analyse", f"{flags} --json")), aee.analyse(COBRA, victim=victim)
    assert found["outcomes"] == pytest.approx(dict(course.chances))
    assert found["drained"] == pytest.approx(dict(course.drained))
    assert found["inputs"]["victim"]["fatal"] == list(victim.fatal)


def test_a_table_is_amended_too(run):
    assert "0.07" in run("table", "-n 6 -t 4 --show outcomes --victim BODY=12,STUN=30")
    assert "0.25" in run("table", "-n 6 -t 4 --show outcomes --wounds BODY=3")
    assert "Bang" not in run("table", "-n 6 -t 4 --bang none")


def test_heal_takes_a_table(run):
    found = json.loads(run("analyse", "--balm --spare heal --heal STUN=3 --json"))
    unhealed = aee.analyse(COBRA, balm=True)
    assert found["outcomes"]["dead"] == pytest.approx(unhealed.chances["dead"])
    assert found["drained"]["STUN"] < unhealed.drained["STUN"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--max-rolls 0", "--max-rolls must be a whole number from 1 to 10,000, not 0"),
        ("--victim BODY=0", "--victim for 'BODY' must be"),
        ("--wounds BODY=12", "--wounds for 'BODY' must be from 0 to 11"),
        ("--heal STN=3", "--heal names 'STN', which the victim lacks. Did you mean 'STUN'"),
        ("--bang none --fixed 2", "--fixed is given, but there is no --bang"),
    ],
)
def test_a_message_names_the_flag(run, flags, message):
    with pytest.raises(ValueError, match=message):
        run("analyse", flags)
