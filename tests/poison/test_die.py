"""Other dice, and victims who are tougher."""

import itertools
import re
from collections import Counter
from fractions import Fraction

import pytest
import sympy
from pytest import approx
from typer.testing import CliRunner

import aee_analysis as aee
from aee_analysis import Poison, Victim
from aee_analysis.cli import app
from aee_analysis.dice import Dice
from aee_analysis.export.instructions import AFTER, ROLL, setting_up, steps
from aee_analysis.poison import closed_forms
from aee_analysis.poison.faces import Faces
from aee_analysis.poison.files import dumps, loads
from aee_analysis.poison.poison import OPTIONS, READINGS
from aee_analysis.tables import make
from aee_analysis.widgets.form import Form
from tests import oracle

VENOM = Poison(5, 4, harm=[1, 3, "2d6", "6d6+2"], victim=Victim({"HP": 38}))
D10 = {"die": 10, "cure_on": 8}
D20 = {"die": 20, "cure_on": 16, "harm_on": 3}
VALUES = [
    ({}, 0.100763006, 5.004771945, 17.762563805),
    (D10, 0.002916662, 3.066012956, 6.996089682),
    (D20, 0.025872005, 3.571086404, 11.418689389),
    ({"victim": {"bonus": 1}}, 0.018210289, 2.787729279, 9.894001110),
    ({"victim": {"rerolls": 1}}, 0.008510875, 4.675681775, 8.953104819),
    ({"victim": {"resists": ["HP"]}}, 0.001773833, 5.197201502, 6.879140491),
    (
        {"victim": {"armour": {"HP": 2}, "vulnerable": ["HP"]}},
        0.183193838,
        4.684298682,
        18.278162375,
    ),
]


@pytest.mark.parametrize(("changes", "dead", "rolls", "harm"), VALUES)
def test_known_values(changes, dead, rolls, harm):
    course = aee.analyse(VENOM, **changes)
    for each in course, course.exact:
        found = each.chances["dead"], each.rolls.mean, each.harm["HP"].mean
        assert list(map(float, found)) == approx([dead, rolls, harm], abs=1e-9)
    runs = course.simulate(20_000, seed=1)
    assert runs["HP"].mean() == approx(harm, abs=5 * course.harm["HP"].std / 20_000**0.5)


def test_more_dice_raise_deaths():
    deaths = [aee.analyse(VENOM, n=n, harm=[1, 3, 7, 23]).chances["dead"] for n in (5, 7)]
    assert [round(100 * each, 1) for each in deaths] == [9.7, 13.4]


def test_the_oracle_rerolls_as_a_player_would():
    found = Counter()
    for *faces, first, second in itertools.product(range(1, 6), repeat=5):
        again = [first, second]
        faces = [again.pop() if face <= 2 and again else face for face in faces]
        found[tuple(sorted({1: 1, 2: 1, 3: 3}.get(face, 6) for face in faces))] += Fraction(1, 5**5)
    assert oracle.throws(3, 5, 4, 2, 2) == found


def test_a_bonus_stays_on_the_die():
    curing = [Faces(10, 8, 3).rolled_by(Victim({"HP": 1}, bonus=b)).cure_on for b in (-9, -1, 2, 9)]
    assert curing == [10, 9, 6, 4]


def test_a_die_with_no_blank_burns_out_at_once():
    course = aee.analyse(n=3, t=9, die=2, continual=True)
    assert course.exact.rolls.mean == course.exact.chances["burnt_out"] == 1


def test_the_largest_die_pool_and_rerolls_lose_no_chance():
    course = aee.analyse(n=100, t=1, die=100, victim=Victim({"HP": 1}, rerolls=20), max_rolls=1)
    assert course.moves.chance.min() > 0
    assert course.moves.chance.sum() == approx(1)


@pytest.mark.parametrize(
    ("toughness", "totals"),
    [
        ({"armour": 2}, [0, 0, 1, 2, 3, 4]),
        ({"armour": {"fire": 2}}, [1, 2, 3, 4, 5, 6]),
        ({"armour": 9}, [0] * 6),
        ({"armour": {"Poison damage": 1}, "resists": "poison"}, [0, 0, 1, 1, 2, 2]),
        ({"resists": "fire and poison", "vulnerable": ["POISON"]}, [0, 2, 2, 4, 4, 6]),
        ({"immune": ["poison"], "vulnerable": ["poison"]}, [0] * 6),
    ],
)
def test_harm_as_it_is_taken(toughness, totals):
    ways = Victim({"HP": 9}, **toughness).taken("poison", Dice.parse("1d6")).ways
    assert {total: 6 * way / sum(ways.values()) for total, way in ways.items()} == Counter(totals)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"die": 101}, "die must be a whole number from 2 to 100"),
        ({"cure_on": 8}, "cure_on is 8, but die is only 6"),
        (D10 | {"harm_on": 8}, "harm_on is 8, but must be below cure_on"),
        ({"victim": {"rerolls": 21}}, "rerolls must be a whole number from 0 to 20"),
        ({"victim": {"resists": {"HP": 2}}}, "resists must list damage types"),
        ({"harm": {"poison": [1]}, "victim": {"resists": "posion"}}, "the harm is to 'poison'"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(ValueError, match=message):
        VENOM.but(**changes)


def test_files_flags_and_controls_agree(tmp_path):
    tough = {"bonus": -1, "rerolls": 2, "armour": {"HP": 1}, "resists": ["HP"], "immune": ["fire"]}
    poison = VENOM.but(**D20, victim=tough)
    flags = "--die d20 --cure-on 16+ --harm-on 3 --bonus -1 --rerolls 2 --armour HP=1 --resists HP"
    path = str(aee.save(VENOM, tmp_path / "venom.toml"))
    said = CliRunner().invoke(app, ["analyse", path, *flags.split(), "--immune", "fire"]).output
    assert said.startswith(str(aee.analyse(poison)))
    assert "5d20 until four show 16 or more, with harm on 3 or less" in said
    assert (
        "Toughness: penalty of 1; 2 rerolls a roll; armour 1 against HP; resists HP; immune to "
        "fire (not dealt here). So a die counts on 17 or more." in " ".join(said.split())
    )
    saver, form = poison.but(victim={"save": 3}), Form()
    assert loads(dumps(saver)) == saver != poison
    assert "save" not in form.controls
    assert Poison.of(**form.inputs(form.settings_of(saver), saver)) == saver


@pytest.mark.parametrize("bang", ["fading", "bigger", "over-soon"])
@pytest.mark.parametrize("spare", ["target", "heal"])
@pytest.mark.parametrize("continual", [False, True])
def test_no_text_speaks_of_sixes_on_another_die(bang, spare, continual):
    rules = dict.fromkeys([*OPTIONS, *READINGS], True) | D20 | {"continual": continual}
    rules |= {"bang": bang, "spare": spare, "reset": 3, "max_rolls": 2}
    poison = VENOM.but(**rules, victim={"rerolls": 2})
    card = [setting_up(poison), *steps(ROLL, poison), *steps(AFTER, poison)]
    text = " ".join(
        [*(step.words for step in card), str(aee.analyse(poison)), str(make(2, 1, **rules))]
    )
    assert "16 or more is a success, and 3 or less is a setback" in card[0].words
    assert not re.search(r"(?i)\b(six|sixes|ones|a one|each one|\(d6\))\b", text)


def test_a_table_is_of_the_harm_that_is_taken():
    poison = VENOM.but(**D10, victim={"resists": ["HP"]})
    row = aee.table(**poison.inputs(), show="harm").loc[4, 5]
    assert row["mean HP"] == approx(aee.analyse(poison).harm["HP"].mean)


def test_closed_forms_take_the_die():
    course = aee.analyse(n=3, t=4, **D20)
    faces, mean, at = course.poison.faces, course.rolls.mean, {closed_forms.N: 3, closed_forms.T: 4}
    assert complex(closed_forms.mean(faces).subs(at).doit()) == approx(mean)
    assert float(closed_forms.mean_for_target(4, faces).subs(at)) == approx(mean)
    worse = closed_forms.worse_generating_function(1, faces)
    third = sympy.series(worse, closed_forms.z, 0, 4).coeff(closed_forms.z, 3)
    assert float(third) == approx(aee.analyse(n=1, t=1, worse=True, **D20).rolls.pmf(3))
    with pytest.raises(ValueError, match="With rerolls"):
        closed_forms.mean(faces._replace(rerolls=1))
