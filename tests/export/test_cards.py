import pytest

import aee_analysis as aee
from aee_analysis.export.cards import card, save_card
from tests.export.test_tables import NAMES, pages, run, squeezed

BITE = aee.Poison(4, 4, harm={"BODY": [0, 1, 3, 8, 12]}, victim=aee.Victim({"BODY": 12}))


def test_a_card_has_the_rules_the_levels_and_the_odds():
    (page,) = pages(card(BITE))
    for words in "Take 4 dice", "Dead, if BODY has run out", "12 BODY (fatal)", "death: 10.2%":
        assert squeezed(words) in squeezed(page)
    assert squeezed(f"2 3 BODY {150 / 1296:.1%}") in squeezed(page)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text(name):
    poison = aee.Poison(3, 2, name=name, description=name, interval=name, harm={name: [1]})
    (page,) = pages(card(poison))
    assert squeezed(page).startswith(squeezed(name))
    assert squeezed(f"1 {name}") in squeezed(page)


@pytest.mark.parametrize(
    "poison",
    [
        aee.Poison(1, 1, devastating=True),
        aee.Poison(3, 2, worse=True, harm=[0, "1d6"]),
        aee.Poison(40, 2, name="W" * 200, description="word " * 399, harm=list(range(41))),
    ],
    ids=["never ends", "no mean", "crowded"],
)
def test_a_card_is_one_page(poison):
    (page,) = pages(card(poison))
    assert "How it ends" in page


def test_the_command_names_the_card_after_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    aee.save(BITE, "bite.toml")
    run("card", "bite.toml", "--max-rolls", 5)
    assert "Chance of death: 3%" in pages((tmp_path / "bite-card.pdf").read_bytes())[0]


def test_a_card_never_overwrites_a_poison_file(tmp_path):
    with pytest.raises(ValueError, match=r"must end in \.pdf"):
        save_card(BITE, tmp_path / "bite.toml")
