import math
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import aee_analysis as aee
from aee_analysis.markov import TooLargeError
from aee_analysis.tables import code, every_combination, make
from aee_analysis.tables.cells import Figure
from aee_analysis.tables.grid import Grid, combinations
from tests.strategies import poisons


def row(n, t, **settings):
    table = make(n, t, **settings)
    return dict(zip(table.labels[2:], table.texts[0][2:], strict=True))


def test_the_frame_has_the_layout_of_the_article():
    frame = aee.table(n=range(1, 9), t=range(1, 9), continual=True)
    assert frame.index.names == ["t", "n"]
    assert list(frame.index) == [(t, n) for t in range(1, 9) for n in range(1, 9)]
    assert list(frame) == ["E", "cure", *(f"K={k}" for k in range(9))]
    assert frame.loc[(4, 5), "E"] == pytest.approx(6.158545824, abs=1e-9)
    assert math.isnan(frame.loc[(4, 5), "K=6"])
    assert set(map(str, frame.drop(columns="cure").dtypes)) == {"float64"}


def test_one_row_in_each_style():
    assert list(row(5, 4).values()) == ["5.20", "2.09", "2.09", "0.84", "0.17", "0.02", "<0.01"]
    assert list(row(5, 4, style="codes").values()) == ["6", "2", "2", "0+++", "0", "0", "0"]
    assert row(5, 4, style="fractions")["E"] == "2433343863326976/467934814503601"
    assert row(5, 4, places=4)["K=5"] == "0.0007"
    assert aee.table(2, 2, style="fractions", exhaustion=True).loc[(2, 2), "E"] == Fraction(96, 11)


@pytest.mark.parametrize("options", [{}, {"exhaustion": True}, {"continual": True, "balm": True}])
def test_codes_and_decimals_are_those_of_exact_arithmetic(options):
    codes, decimals = make(style="codes", **options), make(places=3, **options)
    many = make(places=12, **options)
    for coded, rounded, long in zip(codes.texts, decimals.texts, many.texts, strict=True):
        t, n = map(int, coded[:2])
        exact = aee.analyse(n=n, t=t, **options).exact
        if "cure" in codes.headings:
            del coded[3], rounded[3], long[3]
        means = [exact.rolls.mean, *exact.k_counts]
        assert coded[2 : n + 4] == [str(math.ceil(means[0])), *map(code, means[1:])]
        assert rounded[2 : n + 4] == [decimal(mean, 3) for mean in means]
        assert long[2 : n + 4] == [decimal(mean, 12) for mean in means]


def decimal(mean, places):
    unit = Decimal(1).scaleb(-places)
    with localcontext(prec=200):
        value = Decimal(mean.numerator) / mean.denominator
    return f"<{unit:f}" if value < unit else f"{value.quantize(unit, ROUND_HALF_UP):f}"


def test_rounding_up_is_exact_where_floats_cannot_tell():
    # With five dice the mean closes in on 6T/5 + 2/5, from above and below by turns.
    ts = range(28, 70, 5)
    exact = [math.ceil(aee.analyse(n=5, t=t).exact.rolls.mean) for t in ts]
    assert aee.table(5, ts, style="codes")["E"].tolist() == exact
    assert {e - (6 * t + 2) // 5 for e, t in zip(exact, ts, strict=True)} == {0, 1}
    assert row(5, 8, style="codes")["E"] == "10"


def test_a_figure_without_a_fraction_shows_only_the_digits_that_are_sure():
    assert Figure(1234.567890123).decimal(12).text == "1234.56789"
    assert Figure(1.2345678901e12).decimal(2).text == "1.23456789e+12"
    assert Figure(1e-10, is_chance=True).decimal(12).text == "<0.00000001"
    assert Figure(3 + 4e-16).rounded_up().text == "3"
    assert Figure(0.75 - 1e-16).coded().text == "0+++"
    table = make(5, 4, style="fractions", worse=True, balm=True)
    assert table.texts[0][2] == "47.78"
    assert "need not be fractions" in table.notes[-1]


def test_impossible_cells_and_rows_are_blank():
    table = make("1-3", 1, bang="bigger")
    assert table.texts[0] == ["1", "1", "", "", "", "", ""]
    assert table.texts[1][-1] == ""
    assert "too few dice" in " ".join(table.notes)
    assert row(2, 1, bang="over-soon", max_rolls=1)["K=0"] == ""
    assert [any(each[2:]) for each in make("2-4", 1, bang="fading", fixed=3).texts] == [0, 0, 1]
    assert make(1, 1, bang="fading").texts == [["1", "1", ""]]
    assert row(2, 1, show="at-least-one", bang="over-soon", max_rolls=1)["K=0"] == ""


@pytest.mark.parametrize("style", ["decimals", "codes", "fractions"])
def test_infinite_cells_have_a_footnote_and_finite_ones_stay_finite(style):
    table = make(2, 2, style=style, exhaustion=True, devastating=True)
    assert [text == "∞" for text in table.texts[0][2:]] == [True, False, True, True, False]
    assert any(note.startswith("∞") for note in table.notes)
    assert not any("∞" in note for note in make(2, 2, style=style).notes)


def test_the_tables_that_the_article_lacks():
    assert row(4, 4, show="length", worse=True, balm=True)["median"] == "21"
    # One die: the chance of a six within r rolls is 1 - (5/6)^r.
    assert row(1, 1, show="length") == {"E": "6.00", "median": "4", "90%": "13"}
    assert row(5, 4, show="length", worse=True, devastating=True)["median"] == "∞"
    assert row(5, 4, show="at-least-one")["K=2"] == "0.55"
    assert row(5, 4, show="outcomes", continual=True) == {"cured": "0.55", "burnt out": "0.45"}
    assert row(1, 1, show="outcomes", continual=True, style="fractions")["cured"] == "1/2"
    assert row(5, 4, show="harm", harm={"HP": [1, 5, 10]}) == {"E": "5.20", "mean HP": "22.74"}
    bite = {"harm": {"BODY": [0, 1, 3, 8, 12]}, "victim": aee.Victim({"BODY": 12})}
    assert row(4, 4, show="outcomes", places=6, **bite)["dead"] == "0.101832"


def test_the_look_up_holds_each_pair_under_its_e():
    look_up, e = aee.table(show="look-up"), aee.table(style="codes")["E"]
    found = {
        (int(t), int(column[2:])): wanted
        for (wanted, column), ts in look_up.stack().items()
        for t in ts.split(" or ")
        if t
    }
    assert found == e.to_dict()
    assert make(2, show="look-up", worse=True).texts == [["∞", "1 to 8"]]


@pytest.mark.parametrize("show", ["means", "length", "at-least-one", "outcomes", "harm"])
def test_rows_that_cannot_be_cured_are_marked(show):
    table = make(show=show, exhaustion=True, harm=[0, 1])
    cure = table.to_frame()["cure"]
    assert cure.to_dict() == {(t, n): "never" * (t > n) for t, n in cure.index}
    assert "cannot be cured" in " ".join(table.notes)
    assert "cure" not in make(3, 4, show=show, exhaustion=True, refill=True, harm=[0, 1]).headings


@given(poisons(most_n=4, most_t=6))
def test_the_mark_is_where_the_chance_of_a_cure_is_nothing(poison):
    course = aee.analyse(poison)
    if course.is_finite:
        assert ("cure" in make(**poison.inputs()).headings) == (not course.exact.chances["cured"])


def test_a_cure_that_is_only_unlikely_is_not_marked():
    assert "cure" not in row(2, 1000, continual=True, fail=1)
    assert aee.table(2, [60, 61], max_rolls=30)["cure"].tolist() == ["", "never"]
    assert row(1, 3, harm=[5], victim=aee.Victim({"HP": 10}))["cure"] == "never"


def test_the_look_up_leaves_out_what_cannot_be_cured():
    table = make("1-2", "1-3", show="look-up", exhaustion=True)
    assert table.texts == [["4", "", "1"], ["6", "1", ""], ["9", "", "2"]]
    assert "left out" in " ".join(table.notes)
    assert make(1, 2, show="look-up", exhaustion=True).texts == []


def test_a_table_states_all_that_its_figures_depend_on():
    assert make(2, 2).rules == ("Options: none. Readings: the defaults.",)
    victim = aee.Victim({"HP": 9}, recovery={"HP": 1})
    rules = make(
        "2-3", 2, balm=True, bang="bigger", fail=3, refill=True, spare="target",
        harm=[0, 2], victim=victim,
    ).rules  # fmt: skip
    for words in "Blessed Balm", "half the dice", "fails at K of 3", "take them all up", "spare":
        assert words in rules[0]
    assert rules[1:] == (
        "Harm: nothing at K=0; 2 HP at K=1 or more.",
        "Victim: 9 HP (fatal, regains 1 a roll).",
    )


@pytest.mark.parametrize(
    "span", ["2-4", "4,3, 2", "2..4", "2 to 4", "2–3;4", [4, 2, 3, 3], range(2, 5)]
)
def test_ways_to_give_a_range(span):
    assert aee.table(span, 1).index.tolist() == [(1, 2), (1, 3), (1, 4)]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n": 0}, "n must be a whole number from 1 to 100, not 0"),
        ({"n": "1-999999999"}, "n must be a whole number from 1 to 100"),
        ({"t": range(1, 10**12)}, "t must be a whole number from 1 to 1,000"),
        ({"n": []}, "n must hold"),
        ({"n": "a few"}, "such as 4, 1-8"),
        ({"t": 2.5}, "not 2.5"),
        ({"n": "1-51", "t": "1-50"}, "more than 2,500 rows"),
        ({"show": "lenght"}, "Did you mean 'length'"),
        ({"show": "length", "style": "codes"}, "no style 'codes'"),
        ({"show": "harm"}, "needs harm levels"),
        ({"places": 0}, "places must be"),
        ({"continuall": True}, "Did you mean 'continual'"),
        ({"bang": "fading", "fixed": 8}, "fixed must be"),
    ],
)
def test_bad_input_is_named(settings, message):
    with pytest.raises(ValueError, match=message):
        aee.table(**settings)


def test_every_combination():
    assert len({tuple(each.items()) for each in combinations()}) == 128
    tables = every_combination(6, 4, fixed=2)
    assert len({table.rules for table in tables}) == 128
    assert tables[0].rules[0].startswith("Options: none")
    assert sum(table.texts[0][2] == "∞" for table in tables) == 10 + 12
    with pytest.raises(ValueError, match="Leave it out"):
        every_combination(balm=True)
    with pytest.raises(TooLargeError):
        every_combination("1-21", "1-20")


@given(poisons(most_n=5, most_t=5))
def test_a_grid_of_exact_means_has_those_of_its_courses(poison):
    inputs = {name: value for name, value in poison.inputs().items() if name not in ("n", "t")}
    grid = Grid.of(range(1, poison.n + 1), {1, poison.t, 5}, **inputs)
    rows = [(t, n) for t in grid.ts for n in grid.ns if grid.can_roll(n)]
    courses = {(t, n): aee.analyse(n=n, t=t, **inputs) for t, n in rows}
    if not all(course.is_finite for course in courses.values()):
        with pytest.raises(ValueError, match="infinite"):
            aee.mean_rolls(grid.ns, grid.ts, **inputs)
        return
    means = aee.mean_rolls(grid.ns, grid.ts, **inputs)
    assert list(means) == sorted(courses)
    for row, course in courses.items():  # the K counts are solved in the other direction
        assert means[row] == sum(course.exact.counts(course.moves.marks["k"], row[1] + 1))


@given(poisons(most_n=4, most_t=4), st.sampled_from(["means", "outcomes"]), st.booleans())
def test_a_table_has_the_figures_of_its_courses(poison, show, exact):
    inputs = {name: value for name, value in poison.inputs().items() if name not in ("n", "t")}
    grid = Grid.of(range(1, poison.n + 1), {1, poison.t, 4}, **inputs)
    style = "fractions" if exact else "decimals"
    frame = aee.table(grid.ns, grid.ts, show=show, style=style, **inputs)
    for t, n in frame.index:
        if not grid.can_roll(n):
            continue
        course = aee.analyse(n=n, t=t, **inputs)
        results = course.exact if exact and course.is_finite else course
        wanted = {"E": results.rolls.mean} | {f"K={k}": x for k, x in results.k_counts.items()}
        for name, value in (wanted if show == "means" else results.chances).items():
            found = frame.loc[(t, n)].get(name, 0)
            assert found == (pytest.approx(value, 1e-9, 1e-12) if results is course else value)


@pytest.mark.parametrize("style", ["decimals", "fractions"])
def test_a_frame_holds_the_values_of_the_printed_table(style):
    settings = {"style": style, "bang": "fading", "exhaustion": True, "devastating": True}
    frame, table = aee.table("1-4", "1-3", **settings), make("1-4", "1-3", **settings)
    pd.testing.assert_frame_equal(frame, table.to_frame(), check_dtype=style == "decimals")


def test_a_mean_harm_with_thousands_of_digits_is_printed():
    assert len(row(30, 200, show="harm", style="fractions", harm=[0, 1])["mean HP"]) > 9_000


def test_a_table_too_large_for_one_chain_is_solved_in_parts(monkeypatch):
    whole = make(continual=True, style="fractions")
    monkeypatch.setattr("aee_analysis.tables.rows._MOST_EDGES", 0)
    assert make(continual=True, style="fractions").texts == whole.texts


def test_exact_means_that_are_infinite_or_have_no_row():
    assert aee.mean_rolls([1, 2], 1, devastating=True) == {(1, 1): math.inf, (1, 2): 36}
    assert aee.mean_rolls(1, [1, 2], bang="fading") == {}
