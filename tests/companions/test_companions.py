"""What all four systems promise alike, their charts, their sliders and AGE's export."""

import csv
import io

import ipywidgets
import numpy as np
import pytest
from openpyxl import load_workbook

from aee_analysis import analyse, plots
from aee_analysis.companions import age, discomfort, e6, yags
from aee_analysis.export import FORMATS, save_table
from aee_analysis.export.encounters import encounter_table
from aee_analysis.plots.companions import charts, plot
from aee_analysis.widgets.companions import age as age_sliders
from aee_analysis.widgets.companions import discomfort as discomfort_sliders
from aee_analysis.widgets.companions import e6 as e6_sliders
from aee_analysis.widgets.companions import yags as yags_sliders
from tests.sampling import assert_distribution, assert_outcomes

RESULTS = {
    "yags": lambda: yags.analyse("D", delivery=True),
    "recovery": lambda: yags.analyse("D").recovery,
    "coma": lambda: yags.analyse("D").until("coma"),
    "attacks": lambda: e6.attacks(spirit=12, bonus=5, ac=15, damage="1d8"),
    "death saves": lambda: e6.death_saves(hurt=0.25, aid=0.1),
    "strain": lambda: e6.strain(load=4, until=2, days=9),
    "cleansing": lambda: e6.cleansing(strain=9, traumas=1, concentration=8),
    "backlash": lambda: e6.backlash(spells=[1, 1, 3], points=0, spellcraft=5, dc=16),
    "effect": lambda: e6.effect(spirit=6),
    "retching": lambda: e6.retching(spirit=6, fortitude=0),
    "rest": lambda: e6.rest(
        level=2, spirit_lost=9, vitality_lost=1, bed_rest=True, interrupted=0.1
    ),
    "honor": lambda: e6.honor(level=2, low=0, high=20),
    "encounters": lambda: age.table(extra=True),
    "search": lambda: age.until_met([7, 9], every=True, extra=True),
    "discomfort": lambda: discomfort.analyse(-1.2, "4 hours, fight 3, relief, 3 hours", limit=4),
}
BOARDS = [
    yags_sliders.poison,
    *(e6_sliders.attacks, e6_sliders.death_saves, e6_sliders.strain, e6_sliders.cleansing),
    *(e6_sliders.backlash, e6_sliders.effect, e6_sliders.retching, e6_sliders.rest),
    *(e6_sliders.honor, age_sliders.table, age_sliders.until_met, discomfort_sliders.exposure),
]
AWKWARD = {3: "=1+1", 4: "<b>a|b</b>", 5: r"#x $y$ 50% \z", 6: "007"}


@pytest.mark.parametrize("name", RESULTS)
def test_floats_fractions_matrix_and_simulation_agree(name):
    result = RESULTS[name]()
    assert result.outcomes.to_numpy() == pytest.approx(result.exact.outcomes.to_numpy(float))
    absorbed = (result.chain.fundamental @ result.chain.r).iloc[0]
    assert absorbed.to_dict() == pytest.approx({n: p for n, p in result.chances.items() if p})
    runs = result.simulate(3_000, seed=1)
    assert_outcomes(runs.outcome.to_numpy(), result)
    for column in runs.columns.drop("outcome"):
        mark = result.moves.marks.get(column)
        total = result.steps if mark is None else result.total(column)
        exact = getattr(result.exact, column)
        assert_distribution(runs[column].to_numpy(), total)
        assert total.mean == pytest.approx(exact.mean)
        assert total.cdf(total.median) == pytest.approx(exact.cdf(total.median))


@pytest.mark.parametrize("name", RESULTS)
def test_results_given_each_outcome_add_up_and_can_be_shown(name):
    result = RESULTS[name]()
    parts = {outcome: result.given(outcome) for outcome, p in result.chances.items() if p}
    means = [result.chances[outcome] * part.steps.mean for outcome, part in parts.items()]
    assert sum(means) == pytest.approx(result.steps.mean)
    for part in result, *parts.values():
        assert result.title in str(part)
        assert all(np.isfinite(chart.limits).all() for chart in charts(part))


def test_plot_shows_a_signed_total_and_refuses_anything_else():
    assert plot(discomfort.standing(-1.2, 4)).axes[0].get_xlim()[0] < -4
    with pytest.raises(ValueError, match="result of a companion system"):
        plot("Venom D")


def test_a_name_that_exact_lacks_gets_those_that_it_has():
    with pytest.raises(AttributeError, match="outcomes, rounds; not 'days'"):
        _ = e6.death_saves().exact.days


def extremes(widget):
    if isinstance(widget, ipywidgets.Checkbox):
        return [not widget.value]
    if isinstance(widget, ipywidgets.Dropdown):
        return [widget.options[0][1], widget.options[-1][1]]
    if isinstance(widget, ipywidgets.IntRangeSlider):
        return [(widget.min, widget.max)]
    return [widget.min, widget.max] if hasattr(widget, "min") else []


@pytest.mark.parametrize("make", BOARDS)
def test_every_control_has_an_answer_at_its_ends(make):
    board = make()
    assert (board.message.value, bytes(board.picture.value[6:10])) == ("", b"JFIF")
    answers = set()
    for name, control in board.controls.items():
        for value in extremes(control.widget):
            view = board._view({**board.settings, name: value})
            assert all(np.isfinite(chart.limits).all() for chart in view.charts)
            answers.add(str(view.summary))
    assert len(answers) > len(board.controls) / 2


def test_a_preset_fills_in_the_venom_and_a_mistyped_list_is_explained():
    board = yags_sliders.poison()
    board.controls["preset"].widget.value = "A"
    assert board.settings["effects"] == "Shock / Stun / …"
    assert "Venom A" in board.words.value
    board.change(effects="Shock / Stnu")
    assert "Entry 2" in board.message.value
    board.change(effects="Death", interval="<i>")
    assert board.message.value == ""
    assert "<i>" not in board.words.value + board.below.value


def test_typed_spells_and_dcs():
    board = e6_sliders.backlash()
    before = board.words.value
    board.change(spells="1 1;1,3", dc="1=16, 3: 16")
    assert (board.message.value, board.words.value) == ("", before)
    board.change(spells="1, x")
    assert "level of spell 2" in board.message.value


def test_the_encounter_table_has_the_figures():
    table = encounter_table(age.table({4: "Kobolds"}))
    assert table.texts[1] == ["4", "Kobolds", "1.39", "0.93", "0.46", "", "", ""]
    assert encounter_table(age.table(), fractions=True).texts[1][2:5] == ["1/72", "1/108", "1/216"]
    assert "100 rolls" in encounter_table(age.table(extra=True)).notes[0]


def test_names_stay_text_in_every_format(tmp_path):
    table = encounter_table(age.table(AWKWARD))
    files = {end: save_table(table, tmp_path / f"table{end}").read_bytes() for end in FORMATS}
    cells = [row[1] for row in load_workbook(io.BytesIO(files[".xlsx"])).active.iter_rows(2, 5)]
    assert [(cell.value, cell.data_type) for cell in cells] == [(n, "s") for n in AWKWARD.values()]
    formula = list(csv.reader(files[".csv"].decode("utf-8-sig").splitlines()))[1][1]
    assert formula[1:] == "=1+1"
    assert b"<b>a" not in files[".html"] + files[".md"]
    assert b"a|b" not in files[".md"]
    assert rb"50\%" in files[".tex"]
    assert files[".pdf"].startswith(b"%PDF")


def test_any_result_can_be_compared_with_a_poison():
    length, *rest = plots.overview({"venom": yags.analyse("D"), "poison": analyse(n=4, t=4)})
    assert (length.xlabel, rest) == ("checks or rolls", [])
    assert [layer.label for layer in length.layers[:2]] == ["venom", "poison"]
