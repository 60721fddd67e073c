import re

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

import aee_analysis as aee
from aee_analysis.cli.examples import examples as command
from aee_analysis.inputs import plain
from aee_analysis.poison.poison import INPUTS
from aee_analysis.poison.presets import SCHEMES, example_files


def dead(course):
    return course.chances["dead"]


def mean_k(course, rolls):
    return course.k_by_roll(rolls) @ np.arange(course.poison.n + 1)


def but(course, **changes):
    return aee.analyse(course.poison, **changes)


# Words of an example's notes, and what must hold for them to be true.
CLAIMS = [
    ("Adder bite", "no options", lambda c: not c.poison.options()),
    ("Cobra venom", "Worst at once, then fading", lambda c: all(np.diff(mean_k(c, 8)) < 0)),
    ("Cobra with antivenom", "stops it", lambda c: c.rolls.cdf(5) == pytest.approx(1)),
    ("Cobra with tourniquet", "fewer rolls", lambda c: c.rolls.cdf(2) == pytest.approx(1)),
    ("Rattlesnake bites", "mild enough alone", lambda c: dead(but(c, events=[])) < dead(c) / 10),
    ("Viper bite", "may be dry", lambda c: c.rolls.pmf(0) == pytest.approx(0.4 * 0.75)),
    ("Faerie fire", "soothe", lambda c: dead(but(c, spare="lost")) < dead(but(c, balm=False))),
    ("Faerie fire", "even heal", lambda c: dead(c) < dead(but(c, spare="lost"))),
    ("Grave rot", "harder each day", lambda c: all(np.diff(mean_k(c, 7)) > 0)),
    ("Lycanthropy", "undo all progress", lambda c: c.rolls.mean > but(c, reset=None).rolls.mean),
    ("Red plague", "further off", lambda c: c.rolls.mean > but(c, worse=False).rolls.mean),
    ("Wound fever", "the wounded", lambda c: dead(c) > 4 * dead(but(c, victim={"wounds": {}}))),
    ("Wyvern venom", "antivenom", lambda c: dead(c) < dead(but(c, max_rolls=None))),
]


@pytest.mark.parametrize(("name", "words", "holds"), CLAIMS)
def test_an_example_behaves_as_its_notes_say(name, words, holds):
    poison = aee.examples()[name]
    assert words in poison.description
    assert holds(aee.analyse(poison))


def test_notes_hold_no_figure_that_a_change_would_make_false():
    figure = r"[0-9%]|\b(half|quarter|one in|two|three|four|five|six|seven|eight|nine|ten)\b"
    for poison in aee.examples().values():
        assert not re.search(figure, poison.description, re.I)


def test_the_examples_use_every_input_between_them():
    poisons = aee.examples().values()
    assert {name for each in poisons for name in each.inputs()} == set(INPUTS)
    assert {each.bang for each in poisons} == {None, "fading", "bigger", "over-soon"}
    assert {each.spare for each in poisons} == {"lost", "target", "heal"}
    assert list(map(plain, example_files())) == list(map(plain, aee.examples()))


def test_the_schemes_work_out_to_the_articles_levels():
    stats, nested, simple = (aee.Poison(8, 8, harm=each).levels for each in SCHEMES.values())
    assert stats.level(3) == "5 HP + 1 CON"
    assert stats.level(6) == "10 HP + 2 STR + 1 CON"
    assert stats.level(8) == "15 HP + 3 STR + 3 CON"
    assert nested.level(5) == "30 END + 30 STUN + 15 BODY + 5 STAT"
    assert nested.level(8) == "90 END + 90 STUN + 45 BODY + 15 STAT"
    # Here the article's own sums slip: it prints 10 Body at K=3, and 35 Body and 10 Stat at K=7.
    assert nested.level(3) == "15 END + 15 STUN + 5 BODY + 5 STAT"
    assert nested.level(7) == "65 END + 65 STUN + 30 BODY + 15 STAT"
    assert simple.level(5) == "150 END + 75 STUN + 15 BODY + 10 STAT"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = typer.Typer()
    app.command()(command)
    return lambda *words: CliRunner().invoke(app, words, catch_exceptions=False).output


def test_the_command_lists_every_example(run):
    listing = " ".join(run().split())
    for name, poison in zip(example_files(), aee.examples().values(), strict=True):
        assert f"{name} {poison.name}:" in listing
        assert poison.description in listing


def test_the_command_copies_an_example_with_its_notes(run, tmp_path):
    assert "wyvern-venom.toml" in run("Wyvern Venom")
    assert "# the antivenom" in (tmp_path / "wyvern-venom.toml").read_text(encoding="utf-8")
    run("cobra-venom.toml", "-o", "mine.toml")
    assert aee.load("mine.toml") == aee.examples()["Cobra venom"]


def test_the_command_replaces_a_file_only_when_told_to(run):
    aee.save(aee.Poison(1, 1), "grave-rot.toml")
    with pytest.raises(ValueError, match="exists"):
        run("grave-rot")
    assert aee.load("grave-rot.toml") == aee.Poison(1, 1)
    run("grave-rot", "--force")
    assert aee.load("grave-rot.toml").name == "Grave rot"


def test_the_command_suggests_the_nearest_name(run):
    with pytest.raises(ValueError, match="Did you mean 'cobra-venom'"):
        run("cobra")
    with pytest.raises(ValueError, match="Name the example"):
        run("-o", "mine.toml")
