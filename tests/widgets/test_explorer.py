"""The explorer's behaviour, without a browser."""

import base64
import io
import re
import threading
from pathlib import Path

import numpy as np
import pytest
from matplotlib.text import Text
from PIL import Image

import aee_analysis as aee
from aee_analysis import plots
from aee_analysis.designer.levers import Levers
from aee_analysis.markov.distributions import budget
from aee_analysis.plots.live import LiveSheet
from aee_analysis.poison.files import dumps, loads
from aee_analysis.poison.presets import SCHEMES
from aee_analysis.widgets.controls import slider
from aee_analysis.widgets.dashboard import Dashboard, View
from aee_analysis.words import how_it_ends


@pytest.fixture
def explorer():
    return aee.explore()


def downloaded(explorer, suffix):
    link = re.search(rf'{suffix}" data-address="data:[^,]*,([^"]*)', explorer.below.value)
    return link and base64.b64decode(link[1])


def is_stale(board):
    return "aee-stale" in board.results._dom_classes


def test_a_control_changes_the_words_and_the_picture(explorer):
    before = explorer.picture.value
    explorer.controls["exhaustion"].widget.value = True
    assert "7.5 rounds on average" in explorer.words.value
    assert explorer.picture.value != before


def test_a_slow_tail_waits_for_its_button(explorer, monkeypatch):
    assert explorer.finish.layout.display == "none"
    monkeypatch.setattr(budget, "_RATE", 1)
    explorer.change(worse=True)
    assert "slow to work out" in explorer.words.value
    assert explorer.finish.layout.display is None
    before = explorer.picture.value
    explorer.finish.click()
    assert explorer.words.value == aee.analyse(explorer.poison).summary()._repr_html_()
    assert explorer.picture.value != before
    assert explorer.finish.layout.display == "none"
    explorer.change(interval="1 day")
    assert "days" in explorer.words.value
    assert "slow to work out" not in explorer.words.value


def test_what_is_doubtful_in_an_older_file_is_said_on_the_page(explorer):
    older = Path(__file__).parents[1] / "data" / "format-1-names.toml"
    explorer.load(older.name, older.read_bytes())
    assert "In this older file" in explorer.message.value
    assert not is_stale(explorer)


def test_bad_input_is_shown_and_the_controls_stay(explorer):
    explorer.change(bang="fading", fixed=5)
    assert "Fixed ones must be a whole number from 1 to 4, not 5" in explorer.message.value
    assert explorer.settings["fixed"] == 5
    assert is_stale(explorer)
    explorer.change(n=6)
    assert not explorer.message.value
    assert not is_stale(explorer)


def test_controls_that_do_not_apply_are_disabled(explorer):
    def disabled():
        return {name for name, control in explorer.controls.items() if control.widget.disabled}

    assert {"fixed", "spare", "refill", "pools"} <= disabled()
    explorer.change(bang="bigger", balm=True, exhaustion=True, victim=True)
    assert not {"fixed", "spare", "refill", "pools"} & disabled()
    assert "Chance of death" in explorer.words.value
    explorer.change(n=1)
    assert "bang" in disabled()
    assert explorer.poison.bang is None


AWKWARD = aee.Poison(
    40,
    2,
    harm={"a, b=1": [0, 1], "7": [1]},
    victim=aee.Victim({"a, b=1": 9}, fatal=[], name="Ann"),
    heal={"7": 2},
    max_rolls=99,
    refill=True,
    description="Kept.",
)


@pytest.mark.parametrize("poison", [*aee.examples().values(), AWKWARD], ids=lambda each: each.name)
def test_a_file_comes_back_whole(explorer, poison):
    explorer.load("mine.toml", dumps(poison).encode())
    explorer.change(t=poison.t + 1)
    assert not explorer.message.value
    assert loads(downloaded(explorer, "toml")) == poison.but(t=poison.t + 1)


@pytest.mark.parametrize(
    "content", [b"n = 0\nt = 4", b"\xff\xfe", b"n=100\nt=9\noptions=['continual','exhaustion']"]
)
def test_a_bad_upload_changes_nothing(explorer, content):
    explorer.change(t=7)
    before = explorer.settings, explorer.picture.value
    explorer.load("<b>.toml", content)
    assert "&lt;b&gt;.toml&#x27; was not opened" in explorer.message.value
    assert (explorer.settings, explorer.picture.value) == before


def test_presets_and_schemes(explorer):
    example = next(iter(aee.examples().values()))
    explorer.preset.set(example)
    assert explorer.poison == example
    explorer.change(victim=False)
    explorer.scheme.set(SCHEMES["Hero System, nested"])
    assert explorer.controls["damage"].widget.options == tuple(
        (each, each) for each in ("END", "STUN", "BODY", "STAT")
    )


def test_menus_that_fill_in_go_back_to_their_prompt(explorer):
    for menu in explorer.preset, explorer.scheme:
        menu.widget.index = 1
        assert menu.widget.label.endswith("…")


def test_an_example_keeps_its_notes_when_it_is_changed(explorer):
    cobra = aee.examples()["Cobra venom"]
    explorer.preset.set(cobra)
    assert explorer.settings["damage"] == "BODY"
    explorer.change(name="Asp", t=2)
    assert loads(downloaded(explorer, "toml")).description == cobra.description


def test_endless_k_counts_are_drawn_for_the_first_rolls():
    chart = plots.k_chart(aee.analyse(n=3, t=2, worse=True))
    assert "first 60 rolls" in chart.title
    cut_short = aee.analyse(n=3, t=2, worse=True, max_rolls=60)
    assert chart.layers[0].values == pytest.approx(cut_short.k_means)


def test_a_course_keeps_its_colour_when_another_deals_no_such_harm():
    harms = {"a": {"HP": [1]}, "b": {"STUN": [1]}, "c": {"HP": [2]}}
    courses = {name: aee.analyse(n=3, t=2, harm=harm) for name, harm in harms.items()}
    assert [(x.label, x.tint) for x in plots.harm_chart(courses).layers[:2]] == [("a", 0), ("c", 2)]


def test_no_ending_reads_as_certain_beside_another():
    assert how_it_ends({"cured": 1.0, "dead": 1e-30}, {}) == "Cured over 99.9%, dead under 0.1%."


def test_a_pinned_design_stays_beside_the_next(explorer):
    explorer.pin.value = True
    explorer.change(t=8)
    assert re.search("until 8 sixes.*Pinned.*until 4 sixes. 5.2 rounds", explorer.words.value)
    explorer.pin.value = False
    assert "Pinned" not in explorer.words.value


def test_a_pin_lists_what_differs_and_can_be_gone_back_to(explorer):
    first = explorer.poison
    explorer.pin.value = True
    explorer.change(harm="HP = 0, 2", victim=True, bang="fading")
    second = explorer.poison
    for change in "was HP = 1, 5, 10, 20, now HP = 0, 2", "victim: was no, now yes", "With-A-Bang.":
        assert change in explorer.words.value.split("Changed")[1]
    explorer.back.click()
    assert (explorer.poison, explorer.pinned.poison) == (first, second)


def test_there_is_no_pin_during_an_error(explorer):
    explorer.change(bang="fading", fixed=5)
    assert explorer.pin.disabled
    explorer.change(fixed=1)
    assert not explorer.pin.disabled


def test_a_design_is_not_drawn_with_what_it_lacks():
    bitten = aee.analyse(n=5, t=4, harm=[1, 5], victim=aee.Victim({"HP": 20}))
    courses = {"this": bitten, "pinned": aee.analyse(n=1, t=1, devastating=True)}
    assert plots.survival_chart(courses).legend == ("this",)
    assert "pinned (endless)" in [each.label for each in plots.length_chart(courses).layers]


def test_the_fourth_chart_is_no_flat_band():
    plain = aee.analyse(n=5, t=4, harm=[1, 5, 10])
    bitten = plain.against(aee.Victim({"HP": 20}))
    (line,) = plots.overview(plain)[3].layers
    assert line.y[list(line.x).index(20)] == pytest.approx(bitten.chances["dead"])
    ends = {each.label: each.y[-1] for each in plots.overview(bitten)[3].layers}
    assert ends == pytest.approx(
        {name: bitten.chances[name] for name in ("cured", "dead")}, abs=0.01
    )
    assert plots.overview(aee.analyse(n=5, t=4, exhaustion=True))[3].title == "K from roll to roll"


def test_every_input_has_its_control_on_show(explorer):
    def inside(widget):
        return [
            widget,
            *(each for part in getattr(widget, "children", ()) for each in inside(part)),
        ]

    shown = inside(explorer)
    assert [name for name, each in explorer.controls.items() if each.widget not in shown] == []


def test_folds_are_made_when_opened_and_never_show_another_poison(explorer):
    folds = explorer.folds
    explorer.change(victim=True)
    assert not folds.boards
    folds.selected_index, before = 0, explorer.poison
    folds.boards[0].pull(Levers(explorer.poison).ranked()[0].change)
    assert explorer.poison == folds.boards[0].poison != before
    assert folds.selected_index == 0
    explorer.change(t=2)
    assert folds.selected_index is None
    for place in range(len(folds.children)):
        folds.selected_index = place
        assert folds.boards[place].poison == explorer.poison
        assert not folds.boards[place].message.value
    folds.selected_index = 2
    explorer.change(pools="HP=17")
    assert "of 17" in folds.boards[2].words.value


def test_slow_work_shows_and_an_interrupt_is_survived():
    def view(settings):
        if settings["x"] == 1:
            working = threading.Event()
            board.results.observe(lambda _: working.set(), "_dom_classes")
            assert working.wait(30)
            assert "aee-working" in board.results._dom_classes
            raise KeyboardInterrupt
        return View(html=str(settings["x"]))

    board = Dashboard({"x": slider("x", 0, 0, 9)}, view)
    board.change(x=1)
    assert is_stale(board)
    board.change(x=2)
    assert (board.below.value, board.results._dom_classes) == ("2", ("aee-results",))


POSITIONS = [
    {"n": 1, "t": 1, "devastating": True},
    {"n": 1, "t": 30, "worse": True, "interval": "12 hours"},
    {"n": 20, "t": 1},
    {"n": 20, "t": 30, "continual": True},
    {"n": 20, "t": 30, "reset": 1},
    {"n": 3, "t": 12, "worse": True, "devastating": True},
    {"n": 5, "t": 4, "victim": aee.Victim({"$x_$ " * 9: 20}), "harm": {"$x_$ " * 9: [0, 9]}},
]


@pytest.mark.parametrize("inputs", POSITIONS)
def test_no_label_overlaps_or_is_clipped(inputs):
    figure = aee.plot(aee.analyse(**{"harm": [1, 5, 10, 20]} | inputs))
    figure.canvas.draw()
    texts = [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]
    boxes = [(text.get_text(), text.get_window_extent()) for text in texts]
    for index, (words, box) in enumerate(boxes):
        assert all(figure.bbox.contains(*corner) for corner in box.corners()), words
        assert not [
            (words, other) for other, each in boxes[:index] if box.padded(-1).overlaps(each)
        ]


def test_the_live_picture_is_the_still_one():
    courses = {"a": aee.analyse(n=5, t=4, harm=[1, 5]), "b": aee.analyse(n=3, t=2, worse=True)}
    live, pictures = LiveSheet(4), []
    for charts in plots.overview(courses), plots.overview(courses["a"]):
        files = live.image(charts), plots.sheet(*charts, columns=1)._repr_png_()
        # Shrunk, so that a letter may fall a pixel to one side.
        pictures += [
            np.asarray(Image.open(io.BytesIO(each)).convert("L").reduce(10), int) for each in files
        ]
    assert abs(pictures[0] - pictures[1]).max() < 40
    assert abs(pictures[2] - pictures[3]).max() < 40
    assert abs(pictures[0] - pictures[3]).max() > 80
