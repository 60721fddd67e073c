import base64
import re

import pytest

import aee_analysis as aee
from aee_analysis.widgets.book import Publisher
from tests.export.test_tables import pages

ASP = aee.Poison(3, 2, name="<b>Asp", harm=[0, 2], victim=aee.Victim({"HP": 6}))
MALICE = aee.examples("saves")["Malice"]


def made(board, **settings):
    board.change(**settings)
    board.button.click()
    name, content = re.search(r'download="(.*?)".*?base64,(.*?)"', board.below.value).groups()
    return name, base64.b64decode(content)


@pytest.mark.parametrize(
    ("settings", "name", "start"),
    [
        ({}, "b-Asp-card.pdf", b"%PDF"),
        ({"format": "png", "kind": "stat block"}, "b-Asp-stat-block.png", b"\x89PNG"),
        ({"format": "md", "player": True}, "b-Asp-card-for-players.md", b"# &lt;b&gt;Asp"),
        ({"kind": "calculator"}, "b-Asp-calculator.html", b"<!"),
    ],
)
def test_it_makes_what_is_asked(settings, name, start):
    board = Publisher(ASP)
    called, content = made(board, **settings)
    assert (called, content[: len(start)]) == (name, start)
    assert "<b>Asp" not in board.below.value


def test_a_book_is_of_the_shelf_against_the_party_with_progress():
    board, shares = Publisher(ASP, [ASP, MALICE], [aee.Victim({"HP": 4}, name="Imp")]), []
    board.bar.observe(lambda change: shares.append(change.new), "value")
    name, pdf = made(board, kind="book", title="Fangs")
    assert (name, shares) == ("Fangs.pdf", [0.5, 1])
    assert all(words in "".join(pages(pdf)) for words in ("Malice", "Imp"))


def test_another_poison_withdraws_the_download():
    board = Publisher(ASP)
    made(board, format="md")
    board.show(MALICE)
    assert "aee-download" not in board.below.value
    assert made(board)[0] == "Malice-card.md"


def test_what_cannot_be_made_is_said():
    assert "no poison" in Publisher().message.value
    board = Publisher(MALICE)
    board.change(kind="calculator")
    board.button.click()
    assert "needs an engine poison" in board.message.value
    assert not board.button.disabled
