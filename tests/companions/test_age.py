import math
from fractions import Fraction

import numpy as np
import pytest

from aee_analysis.companions import age
from tests.sampling import assert_chance, assert_distribution, played


def roll(table, modifier, extra):
    """The encounters that one roll brings."""
    first, second, stunt = table.d(6), table.d(6), table.d(6)
    kind = "plain"
    if first == second or stunt in (first, second):
        kind = {1: "reinforced", 6: "signs"}.get(stunt, "strong" if stunt <= 3 else "weakened")
    more = roll(table, modifier, extra) if extra and kind == "reinforced" else []
    return [(sorted([3, first + second + stunt + modifier, 18])[1], kind), *more]


def search(table, wanted, modifier=0, extra=False, every=False):
    rolls, seen = 0, set()
    while len(seen) < (len(wanted) if every else 1):
        rolls += 1
        seen |= {
            entry for entry, kind in roll(table, modifier, extra) if kind in wanted.get(entry, ())
        }
    return {"rolls": rolls}


@pytest.mark.parametrize(("modifier", "extra"), [(0, False), (-4, False), (3, True)])
def test_the_table_against_dice(modifier, extra):
    def game(table):
        brought = roll(table, modifier, extra)
        entry, kind = brought[-1]
        return {"entry": entry, "kind": kind, "count": len(brought)}

    result, sample = age.table(modifier=modifier, extra=extra), played(game, 20_000)
    assert_distribution(sample["count"], result.encounters)
    for (entry, _), row in result.by_kind().iterrows():
        for kind in age.KINDS[extra:]:  # under extra, a roll's last encounter is not reinforced
            assert_chance((sample["entry"] == entry) & (sample["kind"] == kind), row[kind])


@pytest.mark.parametrize(
    ("wanted", "inputs"),
    [
        ({18: age.MET}, {"modifier": 3}),
        ({7: ["strong"], 14: ["signs", "plain"]}, {}),
        ({3: age.MET, 6: age.KINDS, 9: age.MET}, {"modifier": -3, "every": True}),
        ({3: age.MET, 5: age.MET}, {"modifier": -5, "every": True, "extra": True}),
        ({3: ["reinforced"]}, {"modifier": -8, "extra": True}),
    ],
)
def test_searches_against_dice(wanted, inputs):
    result, sample = age.until_met(wanted, **inputs), played(search, wanted=wanted, **inputs)
    assert_distribution(sample["rolls"], result.rolls)
    assert_chance(sample["rolls"] <= 4, result.within(4))


def test_check_values():
    assert age.table().exact.outcomes["reinforced"] == Fraction(2, 27)
    assert age.until_met(18, modifier=3).exact.rolls.mean == 18
    assert age.until_met(18, modifier=3).rolls.mean == pytest.approx(18, rel=1e-12)


def test_the_percentages_of_the_source():
    printed = [0.46, 1.39, 2.78, 4.63, 6.94, 9.72, 11.57, 12.5]
    assert (100 * age.table().by_kind()["any"]).round(2).tolist() == printed + printed[::-1]


def test_the_advice_is_ragged():
    kinds = age.table().kind_given_entry(exact=True).droplevel("name")
    tough = kinds.reinforced + kinds.strong
    assert tough[tough == 1].index.tolist() == [3, 4, 5]
    assert kinds[kinds.weakened + kinds.signs == 1].index.tolist() == [16, 17, 18]
    assert tough[7] > tough[6]
    assert kinds[kinds.reinforced > 0].index.tolist() == [*range(3, 10), 11, 13]
    assert kinds[kinds.signs > 0].index.tolist() == [8, 10, *range(12, 19)]


def test_extra_rolls_raise_every_count_alike():
    assert age.table(extra=True).exact.encounters.mean == Fraction(27, 25)
    assert np.allclose(age.table(extra=True).cells, age.table().cells * 27 / 25)


@pytest.mark.parametrize(
    "search",
    [
        age.until_met(18),
        age.until_met([10, 18], every=True),
        age.until_met(3, modifier=1, extra=True),
    ],
)
def test_what_the_dice_cannot_give_never_comes(search):
    assert (search.chances["never"], search.rolls.mean, search.within(1000)) == (1, math.inf, 0)
    assert "cannot give" in str(search)


def test_a_name_stands_for_all_its_entries():
    by_name = age.until_met("GOBLINS", names="3-5 Goblins", every=True)
    assert by_name.exact.rolls.mean == Fraction(216, 10)


@pytest.mark.parametrize(
    "names",
    [
        {3: "Goblins", 4: "2 Ogres", 5: "2 Ogres"},
        "3 Goblins\n4-5 2 Ogres",
        "\r\n 4 – 5: 2  Ogres\r\n\r\n03.\tGoblins \r\n6\r\n",
        "3,Goblins\n4;2 Ogres\n5) 2 Ogres",
        ["Goblins", "2 Ogres", "2 Ogres", *[""] * 13],
        "\n".join(["Goblins", "2 Ogres", "2 Ogres", *(f"Encounter {n}" for n in range(6, 19))]),
    ],
)
def test_names_as_people_give_them(names):
    assert list(age.read_names(names).values())[:4] == [
        "Goblins",
        "2 Ogres",
        "2 Ogres",
        "Encounter 6",
    ]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: age.table("3 Goblins\n\nWolves"), "Line 3 .*'Wolves'.* must start with its entry"),
        (lambda: age.table("3-5 Goblins\n5 Wolves"), "Line 2 .*entry 5 a second time"),
        (lambda: age.table("3 Goblins" + "\nWolves" * 15), "Line 2 .*must start with its entry"),
        (lambda: age.table("19 Dragon"), "Line 1 .*from 3 to 18"),
        (lambda: age.table(["Goblins"]), "all 16 entries"),
        (lambda: age.table({3: 7}), "Name 3 must be plain text"),
        (lambda: age.table(modifier=0.5), "modifier must be"),
        (lambda: age.until_met(19), "wanted entry must be"),
        (lambda: age.until_met([]), "wanted is empty"),
        (lambda: age.until_met("Dargon", names={18: "Dragon"}), "Did you mean 'Dragon'"),
        (lambda: age.until_met(9, kinds="weak"), "Did you mean 'weakened'"),
        (lambda: age.until_met(9, kinds=[]), "kinds is empty"),
    ],
)
def test_bad_input(ask, message):
    with pytest.raises(ValueError, match=message):
        ask()
