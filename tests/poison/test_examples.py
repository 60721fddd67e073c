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


def unhurt(course):
    victim = course.poison.victim
    return but(course, victim=aee.Victim(victim.pools, victim.fatal, victim.recovery))


# For each example, words of its description and what must hold for them to be true.
CLAIMS = {
    "Adder bite": {
        "no options": lambda c: not c.poison.options(),
        "about six rounds": lambda c: round(c.rolls.mean) == 6,
        "kills one victim in ten": lambda c: round(1 / dead(c)) == 10,
    },
    "Basilisk gaze": {
        "always shaken off": lambda c: c.chances["cured"] == 1,
        "20 minutes on average": lambda c: round(c.rolls.mean) == 20,
        "about one victim in four": lambda c: round(1 / c.drained["DEX"]) == 4,
    },
    "Cobra venom": {
        "Worst at once, then fading": lambda c: all(np.diff(mean_k(c, 8)) < 0),
        "about six rounds": lambda c: round(c.rolls.mean) == 6,
        "one hero in fifteen": lambda c: round(1 / dead(c)) == 15,
    },
    "Faerie fire": {
        "soothe": lambda c: dead(but(c, spare="lost")) < dead(but(c, balm=False)),
        "even heal": lambda c: dead(c) < dead(but(c, spare="lost")),
        "about six rounds": lambda c: round(c.rolls.mean) == 6,
        "one victim in eight": lambda c: round(1 / dead(c)) == 8,
    },
    "Grave rot": {
        "harder each day": lambda c: all(np.diff(mean_k(c, 7)) > 0),
        "About half are cured": lambda c: c.chances["cured"] == pytest.approx(1 / 2, abs=0.02),
        "burns out in a quarter": lambda c: (
            c.chances["burnt_out"] == pytest.approx(1 / 4, abs=0.02)
        ),
        "The rest die": lambda c: dead(c) == pytest.approx(1 / 4, abs=0.04),
    },
    "Idol curse": {
        "five weeks": lambda c: round(c.rolls.mean) == 35,
        "nearly one victim in five": lambda c: 0.18 < dead(c) < 0.2,
    },
    "Lycanthropy": {
        "undo all progress": lambda c: c.rolls.mean > but(c, reset=None).rolls.mean,
        "three victims in ten": lambda c: round(10 * c.chances["failed"]) == 3,
    },
    "Marsh fever": {
        "never kills": lambda c: c.chances["cured"] == 1,
        "Half are well within a day": lambda c: 6 * c.rolls.median == 24,
        "one in ten is still sick after eight days": lambda c: 6 * c.rolls.quantile(0.9) == 8 * 24,
    },
    "Red plague": {
        "puts the cure further off": lambda c: c.rolls.mean > but(c, worse=False).rolls.mean,
        "over within five days": lambda c: 4 < c.rolls.median / 2 <= 5,
        "one victim in four": lambda c: round(1 / dead(c)) == 4,
    },
    "Scorpion sting": {
        "about four rounds": lambda c: round(c.rolls.mean) == 4,
        "cannot kill": lambda c: dead(c) == 0,
        "one victim in eleven": lambda c: round(1 / c.drained["STUN"]) == 11,
    },
    "Wound fever": {
        "over one in five": lambda c: 1 / 5 < dead(c) < 1 / 4,
        "down 15 HP": lambda c: c.poison.victim.wounds["HP"] == 15,
        "one in twenty of the unhurt": lambda c: round(1 / dead(unhurt(c))) == 20,
    },
    "Wyvern venom": {
        "after five rounds": lambda c: c.rolls.quantile(1) == 5,
        "from 29%": lambda c: round(100 * dead(but(c, max_rolls=None))) == 29,
        "to 8%": lambda c: round(100 * dead(c)) == 8,
    },
}


@pytest.mark.parametrize("name", aee.examples())
def test_an_example_behaves_as_its_description_says(name):
    course = aee.analyse(aee.examples()[name])
    for words, holds in CLAIMS[name].items():
        assert words in course.poison.description
        assert holds(course), words


def test_the_dozen_use_every_input_between_them():
    poisons = aee.examples().values()
    assert len(poisons) == 12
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
