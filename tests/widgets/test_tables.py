import base64
import re

from aee_analysis.export import FORMATS
from aee_analysis.tables import KINDS, make
from aee_analysis.widgets.tables import tables


def downloaded(board):
    name, content = re.search(r'download="(.*?)".*?base64,(.*?)"', board.below.value).groups()
    return name, base64.b64decode(content)


def test_the_download_is_the_table_that_is_shown():
    board = tables()
    assert downloaded(board) == ("means-N1-8-T1-8.csv", FORMATS[".csv"]([make()]))
    board.change(n=(4, 5), t=(4, 4), exhaustion=True, name="<b>", suffix=".md")
    assert "7.54" in board.below.value
    assert "&lt;b&gt;" in board.below.value
    table = make("4-5", 4, exhaustion=True, name="<b>")
    assert downloaded(board) == ("b-means-N4-5-T4-exhaustion.md", FORMATS[".md"]([table]))
    board.change(name="", exhaustion=False, style="codes", bang="fading", fail=3)
    assert downloaded(board)[0] == "means-codes-N4-5-T4-bang-fading-fail-3.md"


def test_another_die_has_its_own_table_and_name():
    board = tables()
    board.change(n=(5, 5), t=(4, 4), die=10, cure_on=8)
    table = make(5, 4, die=10, cure_on=8)
    assert downloaded(board) == ("means-N5-T4-die-10-cure_on-8.csv", FORMATS[".csv"]([table]))


def test_every_kind_shows_and_controls_that_do_not_apply_are_ignored():
    board = tables()
    board.change(n=(1, 3), t=(1, 2), fixed=2)
    for name, kind in KINDS.items():
        board.change(show=name, style="codes")
        assert not board.message.value
        assert kind.title in board.below.value


def test_a_menu_can_go_back_to_its_first_choice():
    board = tables()
    plain = downloaded(board)
    for name in "bang", "fixed", "reset", "fail", "max_rolls":
        menu = board.controls[name].widget
        menu.index = 1
        menu.index = 0
        assert menu.index == 0
    assert downloaded(board) == plain


def test_bad_harm_gets_a_message_and_can_be_mended():
    board = tables()
    board.change(n=(5, 5), t=(4, 4), show="harm", harm="HP = 1, lots")
    assert "lots" in board.message.value
    board.change(harm="HP = 1, 5, 10")
    assert not board.message.value
    assert "22.74" in board.below.value
