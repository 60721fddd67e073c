"""Plots and PDFs under a user's own settings and fonts."""

import io
import warnings

import matplotlib
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from pypdf import PdfReader

import aee_analysis as aee
from aee_analysis.export.cards import card
from aee_analysis.export.pictures import to_svg
from aee_analysis.plots import fonts, live, overview
from aee_analysis.plots.states import state_graph

SETTINGS = {
    "text.usetex": True,
    "font.family": "No Such Font",
    "font.size": 30,
    "savefig.bbox": "tight",
    "savefig.transparent": True,
    "figure.constrained_layout.use": True,
    "axes.facecolor": "black",
    "xtick.top": True,
    "patch.force_edgecolor": True,
    "svg.fonttype": "none",
}
RARE = "\U0010fffd"  # a private letter, which no installed font has


def courses(name):
    return {each: aee.analyse(n=2, t=2, harm={name: [0, 1]}) for each in (name, "plain")}


def live_image(name):
    charts = overview(courses(name))
    live._set.cache_clear()
    return live.LiveSheet(len(charts)).image(charts)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: card(aee.Poison(2, 2)),
        lambda: aee.plot(courses("HP"))._repr_png_(),
        lambda: live_image("HP"),
        lambda: to_svg(state_graph(aee.analyse(n=1, t=2))),
    ],
    ids=["card", "plot", "sliders", "states"],
)
def test_a_users_matplotlibrc_changes_nothing(draw):
    with matplotlib.rc_context(SETTINGS):
        theirs = draw()
        assert matplotlib.rcParams["font.size"] == 30
    assert theirs == draw()


def pictures(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)  # matplotlib warns of each box that it draws
        return to_svg(aee.plot(courses(name))), live_image(name)


@pytest.mark.parametrize("name", ["蛇毒", "독사", "🐍 Asp", "👍🏽\ufe0f", RARE])
def test_a_plot_draws_no_box(name):
    svg, _ = pictures(name)
    assert f"<!-- {fonts.drawable(name)} -->" in svg.decode()


@pytest.fixture
def _font_with_a_rare_letter(tmp_path, monkeypatch):
    pen, font = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0))
    pen.lineTo((250, 700))
    pen.lineTo((500, 0))
    pen.closePath()
    names = [".notdef", "rare"]
    font.setupGlyphOrder(names)
    font.setupCharacterMap({ord(RARE): "rare"})
    font.setupGlyf(dict.fromkeys(names, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(names, (500, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Rare", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(tmp_path / "rare.ttf")
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [*font_manager.fontManager.ttflist])
    font_manager.fontManager.addfont(tmp_path / "rare.ttf")
    fonts._faces.cache_clear()
    fonts._family.cache_clear()
    yield
    fonts._faces.cache_clear()
    fonts._family.cache_clear()


@pytest.mark.usefixtures("_font_with_a_rare_letter")
def test_a_letter_comes_from_any_installed_font_that_has_it():
    svg, _ = pictures(f"A{RARE}")
    assert f"<!-- A{RARE} -->" in svg.decode()


def test_what_no_font_has_gets_a_stand_in():
    assert fonts._mended("🐍\ufe0f Asp 毒", str.isascii) == "[snake] Asp ?"
    pdf = card(aee.Poison(2, 2, name=f"Vipère {RARE}"))
    assert PdfReader(io.BytesIO(pdf)).pages[0].extract_text().startswith("Vipère ?")
