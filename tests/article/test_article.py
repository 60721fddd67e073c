"""The article's table and text, against values that were found apart from this package."""

import math
from fractions import Fraction
from functools import cache

import pytest

from aee_analysis.article import check, errata, printed, small_tables
from aee_analysis.article.claims import claim as verdicts
from aee_analysis.export.formats import FORMATS
from aee_analysis.plots.article import bias_map, slips_map
from aee_analysis.poison.source import ADDRESS


@cache
def mean(t, n):
    """By first-step analysis, with no chain."""
    if t <= 0:
        return Fraction(0)
    chance = [Fraction(math.comb(n, s) * 5 ** (n - s), 6**n) for s in range(n + 1)]
    return (1 + sum(chance[s] * mean(t - s, n) for s in range(1, n + 1))) / (1 - chance[0])


def test_the_data_is_whole_and_credited():
    rows = printed.rows()
    assert len(rows) == 64
    assert sum(len(row) - 1 for row in rows.values()) == 288
    assert list(rows[4, 5].values()) == ["5", "2+", "0+++", "0", "0", "0"]
    assert [len(each) for each in printed.quick_lists().values()] == [64, 64]
    assert printed.quick_lists()["N"][3, 4] == 5
    assert ADDRESS in printed.table_text()


def test_the_slips():
    assert [cell[:5] for cell in errata().recipe.wrong] == [
        (1, 6, "E", "1", "2"),
        (1, 8, "E", "1", "2"),
        (2, 6, "K=2", "0+", "0++"),
        (4, 5, "E", "5", "6"),
        (4, 8, "K=1", "1++", "1+"),
        (4, 8, "K=2", "0+++", "1"),
    ]


def test_every_cell_is_compared_with_the_true_mean():
    cells = errata().truth.cells
    for cell in cells:
        expected = str(math.ceil(mean(cell.t, cell.n)))
        if cell.column != "E":
            k = int(cell.column[2:])
            ways = math.comb(cell.n, k) * 5 ** (cell.n - k)
            quarters = math.floor(4 * mean(cell.t, cell.n) * ways / 6**cell.n)
            expected = str(quarters // 4) + "+" * (quarters % 4)
        assert (cell.expected, cell.right) == (expected, expected == cell.printed)
    assert len(cells) == 352
    assert sum(cell.column != "E" for cell in errata().truth.wrong) == 58


def test_the_bias_and_the_quick_lists():
    assert round(100 * max(errata().bias.values())) == 53
    assert 0 < errata().bias[8, 5] < 3e-9
    assert len(errata().lists.wrong) == 38
    assert "too low in 38 places" in errata().quick_lists().text
    assert errata().quick_lists().rows[0][1:3] == ("6", "3 → 4")


@pytest.mark.parametrize(
    ("says", "exact", "verdict"),
    [
        ("The quick lists give E", "26 of 64", "differs"),
        ("only an outside chance", "42.1% of the time, and four or more 19.4%", "differs"),
        ("very likely to come up", "55.5%", "differs"),
        ("extremely unlikely", "16.6%", "differs"),
        ("1, 5 and 10 HP, by this method", "23 HP", "differs"),
        ("1, 5 and 10 HP, as a true mean", "22.74 HP", "differs"),
        ("each with those below it", "37 HP", "differs"),
        ("Those added levels", "36.16 HP", "differs"),
        ("an E of 5, 6 or 7", "18", "differs"),
        ("Doubling changes the length", "from 6.42 to 6.46", "differs"),
        ("Step 8", "66 HP", "holds"),
        ("mean harm at N = T = 12", "119.45 HP", "differs"),
        ("71 HP, as a true mean", "91.73 HP", "differs"),
        ("71 HP, as a true mean", "4.76, 19.03, 76.13", "differs"),
        ("Hero level K=3", "5 BODY", "differs"),
        ("Hero level K=7", "30 BODY, 15 STAT", "differs"),
        ("Hero level K=8", "45 BODY", "holds"),
        ("resolves rapidly", "7.54 rolls on average, against 5.20", "differs"),
        ("may double", "∞ rolls", "differs"),
        ("very well with Progressively Worse", "47.78", "nearly"),
        ("raises the expected number of rolls", "17.78", "holds"),
        ("does not rule out recovery", "56 of 64", "nearly"),
        ("one roll fewer than", "adds 1.17 rolls, against 3", "differs"),
        ("In effect it lowers T", "4.60", "differs"),
        ("be over soon", "6.39 rolls on average, against 6.38", "differs"),
        ("models the ascent", "none of", "differs"),
        ("from END", "36", "differs"),
        ("from STUN", "45", "differs"),
        ("from BODY", "18", "differs"),
        ("from OCV", "6", "holds"),
    ],
)
def test_known_claims(says, exact, verdict):
    claims = [claim for part in errata().claims.values() for claim in part if says in claim.says]
    assert [claim.verdict for claim in claims if exact in claim.exact] == [verdict]


def test_verdicts_turn_at_their_stated_margins():
    assert verdicts.working("", "2.8", Fraction(285, 100)).verdict == "holds"
    assert verdicts.working("", "2.8", Fraction(286, 100)).verdict == "differs"
    assert verdicts.estimate("", "105", 100).verdict == "nearly"
    assert verdicts.estimate("", "106", 100).verdict == "differs"
    assert verdicts.likely("", "very likely", 0.75).verdict == "holds"
    assert verdicts.likely("", "very likely", 0.74).verdict == "differs"
    found = [
        verdicts.general("", "", [i < true for i in range(8)], "").verdict for true in (8, 6, 5, 4)
    ]
    assert found == ["holds", "nearly", "in part", "differs"]


def test_the_erratum_holds_every_claim_once():
    sections, frame = errata().sections(), errata().to_frame()
    rows = [row for section in sections if "Verdict" in section.columns for row in section.rows]
    assert sorted(rows) == sorted(map(tuple, frame.iloc[:, 1:].to_numpy()))
    assert len(rows) >= 90
    assert not frame.duplicated(["part", "says"]).any()
    assert all(len(row) == len(section.columns) for section in sections for row in section.rows)
    assert f"{(frame.verdict == 'holds').sum()} hold" in str(errata())
    assert ADDRESS in str(errata())


def test_what_to_change_comes_first_and_what_holds_last():
    sections, changes = errata().sections(), errata().changes()
    assert sections[1 : len(changes) + 1] == changes
    assert all(each.rows and each.replacement for each in changes)
    assert not any(row.verdict == "holds" for each in changes for row in each.rows)
    assert {row.verdict for each in errata().appendix() for row in each.rows} == {"holds", "nearly"}
    words = " ".join(each.replacement for each in changes)
    for figure in "7.5 rolls on average, not 5.2", "deal 119 HP", "5, 19 and 76 HP", "36 END, 45":
        assert figure in words


def test_each_slip_is_listed_once_and_two_are_right_by_the_true_means():
    slips = errata().slips().rows
    assert [row[:3] for row in slips if "as printed" in row[-1]] == [
        ("2", "6", "K=2"),
        ("4", "8", "K=2"),
    ]
    listed = [row[:3] for row in (*slips, *errata().overstated().rows)]
    assert len(listed) == len(set(listed)) == 63


@pytest.mark.parametrize(("true_means", "changed"), [(False, 6), (True, 61)])
def test_the_eight_small_tables(true_means, changed):
    made = small_tables(true_means)
    assert [len(each.rows) for each in made] == [8] * 8
    assert " ".join(made[0].headings) in printed.table_text()
    for suffix in ".csv", ".xlsx", ".md", ".html":
        found = check(FORMATS[suffix](made))
        assert (found.passed, found.remarks) == (True, ())
        assert ("true means" in found.standard) is true_means
        assert sum(x.printed != printed.rows()[x.t, x.n][x.column] for x in found.cells) == changed


@pytest.mark.parametrize(("draw", "wrong"), [(slips_map, 6), (bias_map, 61)])
def test_the_heat_maps_pick_out_the_wrong_cells(draw, wrong):
    blocks = draw().axes[:8]
    assert sum(len(ax.patches) for ax in blocks) == 352
    assert sum(text.get_weight() == "bold" for ax in blocks for text in ax.texts) == wrong
