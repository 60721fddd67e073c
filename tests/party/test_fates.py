import io
import itertools
import math
from fractions import Fraction

import openpyxl
import pytest

import aee_analysis as aee
from aee_analysis import Poison, Victim
from aee_analysis.export import FORMATS
from aee_analysis.export.pdf import table_data
from aee_analysis.party.fates import Fates
from aee_analysis.party.grid import fates_table

from .. import oracle

BITE = Poison(
    4, 4, harm={"BODY": [0, 1, 3, 8, 12], "STUN": [1, "1d6", "2d6"]}, victim=Victim({"BODY": 1})
)


def test_each_row_is_the_course_for_that_member():
    mage = Victim({"body": 12, "stun": 30}, ["BODY"])
    party = {"Mage": mage, "Troll": Victim({"BODY": 12}, recovery={"BODY": 1}), "Elf": {"BODY": 12}}
    table, course = aee.against(BITE, party), aee.analyse(BITE, victim=mage)
    assert list(table.index) == ["Mage", "Troll", "Elf"]
    assert list(table["dead"]) == pytest.approx([0.101832457, 0.017980286, 0.101832457], abs=1e-9)
    assert table.loc["Mage"].to_dict() == pytest.approx(
        {
            "dead": course.chances["dead"],
            "cured": course.chances["cured"],
            "STUN runs out": course.drained["STUN"],
            "mean rolls": course.rolls.mean,
            "mean BODY harm": course.harm["BODY"].mean,
            "mean STUN harm": course.harm["STUN"].mean,
        }
    )
    assert table.loc["Elf", "STUN runs out"] == 0


def test_members_in_a_list_keep_their_rows_even_if_they_share_a_name():
    twins = [Victim({"BODY": points}, name="Twin") for points in (5, 9)]
    table = aee.against(BITE, iter([*twins, Victim({"BODY": 7})]))
    assert list(table.index) == ["Twin", "Twin", "Victim 3"]


def test_a_course_with_no_mean_says_so():
    table = aee.against(BITE.but(worse=True), [Victim({"STUN": 9}, fatal=[]), {"BODY": 12}])
    assert list(table["dead"]) == pytest.approx([0, 0.624455352], abs=1e-9)
    assert table["mean rolls"].iloc[0] == float("inf")
    assert table.notna().all(axis=None)


@pytest.mark.parametrize(
    ("victims", "message"),
    [
        ([], "1 to 200 victims"),
        ([{"BODY": 9}] * 201, "1 to 200 victims"),
        (Victim({"BODY": 9}), "in a list or by name"),
        ({"Mage": 12}, "in a list or by name"),
        ({"Mage": {"BDOY": 12}}, "Mage: The harm to 'BODY' comes off no points"),
        ({"Mage": {"BODY": 0}}, "Mage: pools for 'BODY' must be"),
    ],
)
def test_a_bad_party_is_refused(victims, message):
    with pytest.raises(ValueError, match=message):
        aee.against(BITE, victims)


def test_casualties_count_every_way_for_the_members_to_die():
    sting = Poison(3, 2, harm={"HP": [0, "1d4", 6]}, max_rolls=4)
    party = [Victim({"HP": 5}), Victim({"HP": 9}, recovery={"HP": 1}), Victim({"HP": 5})]
    ends = [oracle.first_rolls(sting.but(victim=each), 4)[0] for each in party]
    deaths, truth = [sum(roll["dead"] for roll in each) for each in ends], [Fraction()] * 4
    for dies in itertools.product([0, 1], repeat=3):
        truth[sum(dies)] += math.prod(p if d else 1 - p for p, d in zip(deaths, dies, strict=True))
    dead = aee.casualties(sting, party)
    assert dead.pmf(range(4)) == pytest.approx(truth, abs=1e-12)
    assert [dead.exact.pmf(count) for count in range(4)] == truth
    assert dead.at_least_one == pytest.approx(1 - truth[0])


def test_a_member_whom_it_cannot_harm_is_unharmed_but_still_rolls():
    party = {"Golem": Victim({"HP": 12}, bonus=1), "Ghost": Victim({"BODY": 3}, immune=["BODY"])}
    table = aee.against(BITE, party)
    assert list(table["dead"]) == [0, 0]
    alone = aee.analyse(n=4, t=4, cure_on=5)
    assert table.loc["Golem", "mean rolls"] == pytest.approx(alone.rolls.mean)
    assert aee.casualties(BITE, party).pmf(0) == 1
    assert "Golem, with none of the points that it harms (BODY, STUN)" in str(Fates(BITE, party))


def test_any_system_and_any_result_will_do():
    party = [Victim({"HP": 12, "CON": 9}, save=save) for save in (0, 5)]
    for poison in [*aee.examples("saves").values(), *aee.examples("stages").values()]:
        table = aee.against(poison, party)
        assert aee.casualties(poison, party).mean == pytest.approx(table["dead"].sum())
        assert table["dead"].iloc[0] >= table["dead"].iloc[1]
    bitten = aee.against(aee.analyse(BITE), [{"BODY": 12}])
    assert bitten["dead"].item() == pytest.approx(0.101832457, abs=1e-9)


def test_a_grid_has_a_row_for_each_poison_and_goes_into_every_format(tmp_path):
    party = [Victim({"BODY": 12, "STUN": 9}, ["BODY"], name="=<b>Twin")] * 2
    poisons = {"Bite": BITE, "Fire": Poison(2, 2, harm={"fire": [3]})}
    table = aee.party_table(poisons, party)
    assert table.headings == ("poison", "=<b>Twin", "=<b>Twin (2)", "anyone")
    assert table.texts == [["Bite", "10.2", "10.2", "19.3"], ["Fire", "0", "0", "0"]]
    stunned = aee.party_table(BITE, party, show="stun").to_frame().iloc[0, 0]
    assert stunned == pytest.approx(100 * aee.analyse(BITE, victim=party[0]).drained["STUN"])
    saved = {x: aee.save_table(table, tmp_path / f"grid{x}").read_bytes() for x in FORMATS}
    assert all(b"19.3" in saved[suffix] for suffix in (".csv", ".md", ".html", ".tex"))
    assert b"<b>Twin" not in saved[".html"]
    sheet = openpyxl.load_workbook(io.BytesIO(saved[".xlsx"])).active
    assert (sheet["B1"].data_type, sheet["B2"].value) == ("s", pytest.approx(10.1832457))


def test_the_summary_says_when_several_pools_kill():
    poison = aee.Poison(2, 1, harm={"HP": [1], "STUN": [2]})
    party = {"Ys": {"HP": 9, "STUN": 4}, "Bran": Victim({"HP": 9, "STUN": 4}, ["HP"])}
    assert ("Fatal points", "Ys: dead at 0 HP or STUN.") in Fates(poison, party).summary().lines


def test_a_table_shows_100_only_for_what_is_certain():
    frail = [{"HP": 2}] * 30
    for t in 5, 40:  # the second chance of death is 1 as a float
        poison = Poison(1, t, harm={"HP": [0, 2]}, name="Bane", die=100, cure_on=100, harm_on=99)
        assert aee.party_table(poison, frail).texts[0][-2:] == [">99.9", ">99.9"]
        assert fates_table(Fates(poison, frail)).texts[0][1:3] == [">99.9", "<0.1"]
        assert "Anyone dies   over 99.9%" in str(Fates(poison, frail))
    assert aee.party_table(Poison(1, 3, harm=[2]), frail).texts[0][-2:] == ["100.0", "100.0"]


def test_many_types_of_harm_fit_the_width_of_a_page():
    types = "psychic", "Wisdom damage", "days of lost sleep", "acid damage", "poison damage"
    table = fates_table(Fates(Poison(2, 1, harm={x: [1] for x in types}), [{"HP": 3}]))
    assert table.headings[-4:-2] == ("mean Wisdom damage", "mean days of lost sleep")
    assert len(table_data(table)) == 1


def test_a_party_is_told_when_toughness_against_poison_does_nothing():
    party = [Victim({"HP": 9}, name="Pip", immune=["poison"]), Victim({"HP": 9}, resists=["fire"])]
    plain, named = (Poison(3, 3, harm={damage: [1, 5]}) for damage in ("HP", "poison"))
    for told in Fates(plain, party).summary().lines[-1], aee.party_table(plain, party).notes:
        assert "does not count for Pip where the harm is called HP" in told[-1]
    assert not Fates(named, party).unguarded


def test_a_family_harms_the_same_points_in_all_and_hit_points_first():
    party = [Victim({"STR": 16, "DEX": 10, "HP": 44}), Victim({"DEX": 14, "STR": 8, "HP": 27})]
    assert [list(each.harm) for each in aee.family(party, 5, 0.1).values()] == [["HP"], ["HP"]]
    assert list(aee.design(5, dead=0.1, victim=party[0], count=1)[0].harm) == ["HP"]


def test_a_design_kills_by_the_damage_that_is_named():
    dwarf = Victim({"HP": 30}, resists=["poison"])
    course = aee.analyse(aee.design(5, dead=0.1, victim=dwarf, damage="poison", count=1)[0])
    assert list(course.harm) == ["poison"]
    assert course.chances["dead"] == pytest.approx(0.1, abs=0.005)
    with pytest.raises(ValueError, match="'STUN', which does not come off HP"):
        aee.design(5, dead=0.1, victim=dwarf, damage="STUN")
