"""Effects, endings and the other words. None changes a figure."""

import pytest

import aee_analysis as aee
from aee_analysis import Poison, Victim
from aee_analysis.export.cards import card
from aee_analysis.poison import scenarios
from aee_analysis.poison.files import dumps, loads
from aee_analysis.tables import make
from aee_analysis.widgets.form import Form
from aee_analysis.words import percent
from tests.export.test_tables import pages, squeezed

PLAIN = Poison(4, 2, harm=[0, 1, 3], victim=Victim({"HP": 6}), fail=3)
WORDED = PLAIN.but(
    effects={1: "queasy", "K2": "poisoned, and cannot speak"},
    endings={"Dead": "down at 0 HP", "failed": "turned to stone"},
    delivery="injury",
    onset="1 minute",
    price="$200 #each",
    source="Our own",
)


def said(poison):
    return " ".join(str(aee.analyse(poison)).split())


def test_words_are_shown_kept_and_change_no_figure():
    assert aee.analyse(WORDED).chances == aee.analyse(PLAIN).chances
    (page,) = map(squeezed, pages(card(WORDED)))
    for words in "K=2 or more: poisoned", "down at 0 HP", "turned to stone", "$200 #each", "injury":
        assert words in said(WORDED)
        assert squeezed(words) in page
    assert "dead" not in said(WORDED).lower() + page.lower()
    assert squeezed("2 or more 3 HP; poisoned, and cannot speak") in page
    form = Form()
    assert loads(dumps(WORDED)) == Poison.of(**form.inputs(form.settings_of(WORDED))) == WORDED
    table = make(4, 2, show="outcomes", fail=3, endings=WORDED.endings)
    assert "turned to stone (failed)" in table.labels


def test_an_effect_is_shown_with_the_chance_that_it_is_ever_met():
    once = Poison(2, 1, effects={1: "queasy", 2: "blind"}, max_rolls=1)
    assert f"K=1: queasy. Chance that it ever happens: {percent(10 / 36)}." in said(once)
    assert f"K=1 or more: queasy. Chance that it ever happens: {percent(11 / 36)}." in said(
        once.but(cumulative=True)
    )
    assert "happens: 50%" in said(Poison(1, 1, effects={1: "queasy"}))  # a one before a six
    assert "happens: 0%" in said(Poison(1, 1, effects={2: "blind"}))
    assert once.but(effects={1: "queasy", 2: "none"}).effect_spans == {1: range(1, 2)}


@pytest.mark.parametrize(
    ("typed", "harm", "effect"),
    [
        ("2d6 poison and sickened 1", "2d6 poison", "sickened 1"),
        (
            "7 (2d6) poison, and is paralysed for 1d4 rounds.",
            "2d6 poison",
            "is paralysed for 1d4 rounds",
        ),
        ("1 HP and 1 STR; slowed, speed halved", "1 HP + 1 STR", "slowed, speed halved"),
        ("1d8 poison plus paralysis", "1d8 poison", "paralysis"),
        ('2 "wear and tear" and shaken', "2 wear and tear", "shaken"),
        ("1d6 poison, clumsy 1, and enfeebled 2", "1d6 poison", "clumsy 1, and enfeebled 2"),
        ("1d6 poison and d4 fire", "1d6 poison + 1d4 fire", None),
    ],
)
def test_words_after_an_amount_are_an_effect(typed, harm, effect):
    poison = Poison(3, 3, harm={2: typed})
    assert (poison.levels.level(2), poison.effects.get(2)) == (harm, effect)
    assert loads(dumps(poison)) == poison == poison.but(effects=poison.effects)


@pytest.mark.parametrize(
    "words",
    [
        "and STR 1",
        "and fire",
        "and loses 2 STR",
        "and two Strength",
        "and takes 1d6 more",
        "and sickened 1 and 3 stun",
        "and 1d4 per round",
        ", Fortitude half",
        ", doubled on a critical",
        "and bleed 1d4",
    ],
)
def test_words_that_may_be_harm_are_refused(words):
    with pytest.raises(ValueError, match="Harm at K=1 is"):
        Poison(3, 3, harm={1: f"2d6 poison {words}"})


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"endings": {"ded": "gone"}}, "Did you mean 'dead'"),
        ({"endings": {"dead": "gone", "DEAD": "lost"}}, "twice"),
        ({"effects": {2: 5}}, "effects for 2 must be plain text"),
        ({"effects": "blind"}, "effects must be a table"),
    ],
)
def test_refusals(words, message):
    with pytest.raises(ValueError, match=message):
        PLAIN.but(**words)


def test_a_saved_scenario_keeps_its_words():
    climb = loads(dumps(scenarios.climb().poison))
    text = said(climb).lower() + "".join(pages(card(climb))).lower()
    assert "the rope breaks, if k is 3" in " ".join(text.split())
    assert "cure" not in text
