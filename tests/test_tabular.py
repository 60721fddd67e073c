from bs4 import BeautifulSoup
from markupsafe import Markup

from aee_analysis.tabular import Tabular

HOSTILE = '<b>&amp; "$1 and $2"'


def test_text_is_escaped_once_wherever_it_stands():
    table = Tabular([HOSTILE], [[HOSTILE]], title=HOSTILE, above=[HOSTILE], below=[HOSTILE])
    page = BeautifulSoup(table._repr_html_(), "html.parser")
    assert [each.get_text() for each in page.find_all(["p", "th", "td"])] == [HOSTILE] * 5
    assert not any(text.count("$") > 1 for text in page.strings)


def test_only_markup_is_taken_as_html():
    table = Tabular(["", ""], [["a", Markup('<a download="$.toml">Save</a>')]], chosen=0)
    page = BeautifulSoup(table._repr_html_(), "html.parser")
    assert page.select_one(".aee-chosen a")["download"] == "$.toml"


def test_cells_are_aligned_and_never_read_as_numbers():
    rows = [["1", "1.50", "HP 1\nCON 2"], ["10", "1e3", ""]]
    table = Tabular(["", "E", "harm"], rows, title="Asp", below=["A note."], right=[1])
    assert str(table).splitlines() == [
        "Asp",
        "",
        "       E  harm",
        "1   1.50  HP 1",
        "          CON 2",
        "10   1e3",
        "",
        "A note.",
    ]


def test_a_table_may_have_no_rows():
    table = Tabular(["E", "N=1"], [])
    assert str(table) == "E  N=1"
    assert table.grid(markdown=True).startswith("| E ")
