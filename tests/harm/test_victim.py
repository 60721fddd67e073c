import pytest

from aee_analysis import Poison, Victim
from aee_analysis.harm.typed import read_drains

HERO = Victim(dict.fromkeys(["Hit Points", "CON", "Strength", "BODY"], 9), drains={"acid": "body"})


@pytest.mark.parametrize(
    ("pool", "types"),
    {
        "Hit Points": ["HP", "hp damage", "damage", "DMG", "hit-points", "Fire", "poison damage"],
        "CON": ["con", "Constitution", "Con damage", "constitution dmg"],
        "Strength": ["STR"],
        "BODY": ["body", "acid", "Acid damage"],
        None: ["days of delay", "FP", "COM", "gold", "STUN", "stress", "sonic damage"],
    }.items(),
)
def test_which_pool_a_type_drains(pool, types):
    assert {each: HERO.pool_of(each) for each in types} == dict.fromkeys(types, pool)


@pytest.mark.parametrize("slip", ["BDOY", "BOD", "PH", "Strenght", "necrotc", "Con drain", "bodys"])
def test_a_near_spelling_is_refused_with_advice_that_works(slip):
    with pytest.raises(ValueError, match="looks meant for") as refusal:
        Poison(4, 4, harm={"HP": [1], slip: [1]}, victim=HERO)
    ways = str(refusal.value).split("drains to ")[1].removesuffix(".").split(" or to ")
    meant, none = (HERO.but(drains=read_drains("drains", way)).pool_of(slip) for way in ways)
    assert meant in HERO.pools
    assert none is None


def test_any_name_of_a_pool_will_do():
    victim = Victim({"Constitution": 8, "HP": 9}, ["CON"], {"hit points": 1}, {"con": 2})
    assert victim == Victim(victim.pools, ["Constitution"], {"HP": 1}, {"Constitution": 2})


def test_a_pool_that_stays_keeps_all_that_it_had():
    kay = Victim({"BODY": 12, "STUN": 30}, ["BODY"], {"STUN": 2}, {"BODY": 1}, "Kay", {"x": "STUN"})
    assert kay.but(pools={"body": 12, "stun": 30}) == kay
    assert kay.amended({"pools": {"body": 9, "CON": 5}}) == kay.but(
        pools={"BODY": 9, "STUN": 30, "CON": 5}
    )
    assert kay.amended({"pools": {"CON": 5}}) == Victim({"CON": 5}, name="Kay")
    assert kay.but(wounds={}).recovery == {"STUN": 2}


def test_what_was_read_is_said_back():
    kay = Victim({"HP": 20, "STR": 9}, ["HP"], {"HP": 2}, {"HP": 3}, "Kay")
    poison = Poison(5, 4, harm={1: "1 HP", 3: "2d6 HP + 1 fire + 1 delay"}, victim=kay)
    assert kay.in_words(poison.levels) == (
        "Kay: 20 HP (fatal, 3 already lost, regains 2 between rolls, drained by HP and fire), "
        "9 STR (not fatal, nothing harms it). Harm to delay is only counted."
    )
    assert poison.levels.in_words() == [
        ("K=0", "nothing"),
        ("K=1 to 2", "1 HP"),
        ("K=3 or more", "2d6 HP + 1 fire + 1 delay"),
    ]
    assert poison.levels.in_words(1)[-1] == ("K=1", "1 HP")
