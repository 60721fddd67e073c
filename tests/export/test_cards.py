import pytest

import aee_analysis as aee
from aee_analysis.export.cards import card, save_card
from aee_analysis.export.instructions import each_roll, endings, setting_up
from tests.export.test_tables import NAMES, pages, run, squeezed

BITE = aee.Poison(4, 4, harm={"BODY": [0, 1, 3, 8, 12]}, victim=aee.Victim({"BODY": 12}))


def test_a_card_has_the_rules_the_levels_and_the_odds():
    (page,) = pages(card(BITE))
    for words in "Take 4 dice", "Dead, if BODY has run out", "Chance of death: 10.2%":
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


def told(**inputs):
    poison = aee.Poison(6, 4, **inputs)
    return " ".join([setting_up(poison), *each_roll(poison), *endings(poison)])


@pytest.mark.parametrize(
    ("rules", "change", "words"),
    [
        ({}, {"exhaustion": True}, "leave the pool"),
        ({}, {"continual": True}, "Burnt out"),
        ({}, {"worse": True}, "Each one just rolled adds 1"),
        ({}, {"balm": True}, "cancels a one"),
        ({}, {"devastating": True}, "Ignore one six"),
        ({}, {"bang": "fading", "fixed": 2}, "Turn 2 dice to show a one"),
        ({}, {"bang": "bigger"}, "Spend a six"),
        ({}, {"bang": "over-soon"}, "Turn one held die to a six"),
        ({}, {"rises": {2: 1, 4: 3}}, "Add 3 if K is 4 or more, or 1 if K is 2 or more"),
        ({}, {"reset": 2}, "Start again"),
        ({}, {"fail": 3}, "Failed, if K is 3"),
        ({}, {"max_rolls": 5}, "Timed out, if that was roll 5"),
        ({"balm": True}, {"spare": "target"}, "counts twice"),
        ({"balm": True, "harm": [0, 4]}, {"spare": "heal"}, "heals 4 HP"),
        ({"balm": True, "worse": True}, {"cancelled_ones_raise": True}, "cancelled or not"),
        ({"fail": 3}, {"cure_first": True}, "needed before it. Failed"),
        ({"exhaustion": True}, {"refill": True}, "Take up the dice"),
        ({"exhaustion": True, "devastating": True}, {"discounted_six_retires": True}, "as does"),
    ],
)
def test_a_rule_is_told_only_when_it_is_in_use(rules, change, words):
    assert words in told(**rules, **change)
    assert words not in told(**rules)


def test_the_command_names_the_card_after_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    aee.save(BITE, "bite.toml")
    run("card", "bite.toml", "--max-rolls", 5)
    assert "Chance of death: 3%" in pages((tmp_path / "bite-card.pdf").read_bytes())[0]


def test_a_card_never_overwrites_a_poison_file(tmp_path):
    with pytest.raises(ValueError, match=r"must end in \.pdf"):
        save_card(BITE, tmp_path / "bite.toml")
