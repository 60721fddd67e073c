import pytest

import aee_analysis as aee
from aee_analysis import Poison, Victim
from aee_analysis.plots.scenarios import party_chart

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
    chart = party_chart(table)
    assert chart.categories == list(table.index)
    assert chart.layers[0].values == list(table["dead"])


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
        ({"Mage": {"HP": 12}}, "Mage: The victim's pools are 'HP'"),
        ({"Mage": {"BODY": 0}}, "Mage: pools for 'BODY' must be"),
    ],
)
def test_a_bad_party_is_refused(victims, message):
    with pytest.raises(ValueError, match=message):
        aee.against(BITE, victims)
