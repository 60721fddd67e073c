"""Hurried typing that could pass for something else."""

import pytest

from aee_analysis import Poison, Victim
from aee_analysis.harm.typed import read_points
from aee_analysis.poison.files import loads

HARM = {1: "1d6 poison + 1 HP"}


@pytest.mark.parametrize(
    "name", ["HP poisoned", "poison damage sickened", "fire cold", "BODY stunned", "Con weakened"]
)
def test_words_after_a_whole_name_need_quotes(name):
    with pytest.raises(ValueError, match="after its damage type"):
        Poison(4, 4, harm={1: f"1d6 {name}"})
    assert list(Poison(4, 4, harm={1: f'1d6 "{name}"'}).levels) == [name]


@pytest.mark.parametrize(
    "name", ["Con drain", "hit point damage", "max HP", "SAN loss", "force points", "days of delay"]
)
def test_a_longer_name_that_books_use_needs_none(name):
    assert list(Poison(4, 4, harm={1: f"1d6 {name}"}).levels) == [name]


@pytest.mark.parametrize(
    "text", ["1 toxic hourly", "1 additional poison", "1d6 HP, rerolling ones", "1 HP and Stun 3"]
)
def test_words_that_change_the_harm_are_neither_a_name_nor_an_effect(text):
    with pytest.raises(ValueError, match="Harm at K=2"):
        Poison(4, 4, harm={1: "1 stun", 2: text})


def test_a_numbered_effect_that_no_level_deals():
    assert Poison(4, 4, harm={1: "1 HP and Stun 3"}).effects == {1: "Stun 3"}


@pytest.mark.parametrize("slip", ["HPP", "HPO", "posion", "poisoned", "fire poison", "poison, gas"])
@pytest.mark.parametrize("key", ["resists", "immune", "vulnerable", "armour"])
def test_toughness_against_a_mistyped_type_is_refused(key, slip):
    victim = Victim({"HP": 9}, **{key: {slip: 2} if key == "armour" else [slip]})
    with pytest.raises(ValueError, match=f"{key} names '{slip}', but the harm is to"):
        Poison(4, 4, harm=HARM, victim=victim)


@pytest.mark.parametrize("other", ["FP", "fire", "venom", "THP", "poison gas"])
def test_toughness_against_another_type_changes_nothing(other):
    poison = Poison(4, 4, harm=HARM, victim=Victim({"HP": 9}, immune=[other]))
    assert poison.taken == poison.levels


@pytest.mark.parametrize("word", ["yes", "TRUE", "all"])
def test_a_tick_is_no_damage_type(word):
    with pytest.raises(ValueError, match="must name each damage type"):
        Victim({"HP": 9}, immune=word)


def test_types_as_a_stat_block_lists_them():
    assert Victim({"HP": 9}, resists="fire/cold, poison.").resists == ("fire", "cold", "poison")


def test_a_doubled_letter_is_a_near_spelling():
    with pytest.raises(ValueError, match="looks meant for 'HP'"):
        Victim({"HP": 9}).pool_of("HPP")


def test_one_pool_under_two_names_is_refused():
    with pytest.raises(ValueError, match="twice"):
        read_points("wounds", "3 HP, 4 hit points")


@pytest.mark.parametrize(
    "line",
    ["max_rolls = 1.000", 'max_rolls = "1.000"', "harm.HP = [1.000]", "victim.pools.HP = 1.000"],
)
def test_a_point_that_could_mark_thousands_is_refused_in_a_file(line):
    with pytest.raises(ValueError, match=r"1\.000"):
        loads(f"n = 4\nt = 4\n{line}")


def test_whole_numbers_as_they_are_printed():
    victim = 'victim = { pools.HP = "1,200", bonus = "\N{MINUS SIGN}1" }'
    poison = loads(f'n = 4\nt = 4\nmax_rolls = "1,000"\n{victim}')
    assert (poison.max_rolls, poison.victim) == (1000, Victim({"HP": 1200}, bonus=-1))
