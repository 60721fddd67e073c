"""The card is the engine's game: its steps are played, in their printed order, in fractions."""

import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aee_analysis as aee
from aee_analysis.export.cards import card
from aee_analysis.export.content import impossible
from aee_analysis.export.instructions import AFTER, ROLL, rules, setting_up, steps
from tests import oracle
from tests.export.player import play, printed
from tests.export.test_tables import pages, squeezed
from tests.strategies import poisons

RESETTING = aee.Poison(5, 5, reset=2, harm=[0, 1, 3], victim=aee.Victim({"HP": 12}))


def chances(ends):
    total = Counter()
    for (_, ending), chance in ends.items():
        total[ending] += chance
    return total


def check(poison, rolls=4):
    """A course that is still going after the rolls that are played counts as timed out."""
    rolls = poison.max_rolls or rolls
    ends, ks = play(poison, rolls + bool(poison.max_rolls))
    exact, played = aee.analyse(poison, max_rolls=rolls).exact, chances(ends)
    if not poison.max_rolls:
        played["timed_out"] = 1 - played.total()
    assert +played == +Counter(exact.chances)
    assert +ks == +Counter(exact.k_counts.to_dict())
    for roll in range(1, rolls):
        assert sum(ends[each] for each in ends if each[0] == roll) == exact.rolls.pmf(roll)


@pytest.mark.parametrize("options", oracle.COMBINATIONS, ids=oracle.name_of)
def test_every_combination_plays_as_the_engine_does(options):
    check(aee.Poison(4, 3, **options), 3)


@settings(max_examples=150)
@given(poisons(), st.sampled_from([None, 1, {"HP": 2}, {"STR": 1}]))
def test_any_mix_plays_as_the_engine_does(poison, heal):
    check(poison.but(heal=heal))


def test_a_reset_does_not_escape_the_deadline():
    ends, _ = play(RESETTING.but(max_rolls=5), 6)
    assert chances(ends).total() == 1
    assert round(100 * chances(ends)["dead"], 1) == Fraction("0.6")


def test_a_reset_does_not_skip_recovery():
    poison = RESETTING.but(victim=aee.Victim({"HP": 12}, recovery={"HP": 1}))
    dead = chances(play(poison, 100, one=1.0)[0])["dead"]
    assert dead == pytest.approx(aee.analyse(poison).chances["dead"], abs=1e-5)
    assert round(100 * dead, 1) == 4.6


VICTIM = aee.Victim({"HP": 6}, recovery={"HP": 1}, wounds={"HP": 1})
HURT = {"harm": [1, 2, 3], "victim": VICTIM, "max_rolls": 3}
HEALED = {"balm": True, "spare": "heal", "heal": 2}
TWICE = {"balm": True, "spare": "target"}
TOUGH = VICTIM.but(bonus=1, rerolls=2, armour=1, resists=["HP"], vulnerable=["HP"])
WITNESSES = [
    aee.Poison(3, 2, die=10, cure_on=8, harm_on=3, harm=[1, "1d6"], victim=TOUGH, devastating=True),
    aee.Poison(2, 1, harm=[0, 5], victim=VICTIM, worse=True, cure_first=True),
    aee.Poison(3, 1, **HURT, fail=2, reset=1),
    aee.Poison(2, 2, **HURT, exhaustion=True),
    aee.Poison(4, 2, **HURT, **HEALED, rises={1: 1}, fail=3, reset=2, continual=True),
    aee.Poison(3, 2, **HURT, worse=True, fail=2, reset=1, cure_first=True),
    aee.Poison(2, 3, **HURT, exhaustion=True, fail=2, reset=1),
    aee.Poison(2, 5, **HURT, exhaustion=True, refill=True),
    aee.Poison(4, 3, **HURT, **TWICE, devastating=True, bang="bigger", fixed=1, exhaustion=True),
    aee.Poison(4, 3, **HURT, **TWICE, bang="fading", exhaustion=True, continual=True),
    aee.Poison(4, 3, **HURT, **TWICE, bang="over-soon", devastating=True),
    aee.Poison(3, 1, harm={"fire": [0, "1d3"], "acid": [1]}, victim=VICTIM, **HEALED, max_rolls=3),
]


@pytest.mark.parametrize("poison", WITNESSES)
def test_crowded_cards_play_as_the_engine_does(poison):
    check(poison)


def swapping(first, second):
    other = {first: second, second: first}
    return lambda card: [{s.name: s for s in card}[other.get(s.name, s.name)] for s in card]


def test_a_swap_of_two_steps_is_another_game():
    """Unless they touch different things. The manual's test holds even those in their order."""
    neighbours = {pair for each in WITNESSES for pair in pairwise(s.name for s in printed(each))}
    assert set().union(*neighbours) == {*ROLL, *AFTER} - {"idle", "event"}  # the player has none
    games = [(each, play(each, 4), {step.name for step in printed(each)}) for each in WITNESSES]
    harmless = {
        pair
        for pair in neighbours
        if all(
            play(poison, 4, swapping(*pair)) == game
            for poison, game, names in games
            if names >= set(pair)
        )
    }
    assert harmless == {
        ("harm", "rise"),
        *(("fall", move) for move in ("leave", "lock")),
        *(("leave", move) for move in ("lock", "free")),
        ("lock", "fade"),
        *((move, "dead") for move in ("leave", "lock", "fade", "free", "turn")),
        ("rise late", "failed"),
        ("failed", "reset"),
        ("cured", "refill"),
        ("refill", "timed out"),
        ("timed out", "recover"),
    }


@pytest.mark.parametrize("poison", WITNESSES)
def test_the_card_prints_those_steps_in_that_order(poison):
    (page,) = map(squeezed, pages(card(poison, player=True)))
    kept = steps(ROLL | AFTER, poison, impossible(aee.analyse(poison)))
    places = [page.index(squeezed(f"{number}. {x.words}")) for number, x in enumerate(kept, 1)]
    assert page.index(squeezed(setting_up(poison).words)) < places[0]


@settings(max_examples=60)
@given(poisons())
def test_the_endings_that_a_card_leaves_out_change_nothing(poison):
    kept = steps(ROLL | AFTER, poison, impossible(aee.analyse(poison)))
    assert play(poison, 4, lambda _: kept) == play(poison, 4)


def test_the_manual_has_the_same_steps():
    manual = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    listed = re.findall(r"^[0-9]+\. (.*(?:\n +.*)*)", manual, re.M)
    assert [squeezed(each) for each in listed] == [
        squeezed(f"**{label}.**" * bool(label) + words) for label, words in rules(ROLL | AFTER)
    ]


def told(**inputs):
    poison = aee.Poison(6, 4, **inputs)
    return " ".join(step.words for step in [setting_up(poison), *printed(poison)])


@pytest.mark.parametrize(
    ("used", "change", "words"),
    [
        ({}, {"exhaustion": True}, "leave the pool"),
        ({}, {"continual": True}, "Burnt out"),
        ({}, {"worse": True}, "1 for each one just rolled"),
        ({}, {"balm": True}, "cancels a one"),
        ({}, {"devastating": True}, "Ignore one six"),
        ({}, {"bang": "fading", "fixed": 2}, "turn 2 dice to show a one"),
        ({}, {"bang": "bigger"}, "Spend a six"),
        ({}, {"bang": "over-soon"}, "Turn one held die to a six"),
        ({}, {"rises": {2: 1, 4: 3}}, "3 if K is 4 or more, or else 1 if K is 2 or more"),
        ({}, {"reset": 2}, "Start again"),
        ({}, {"fail": 3}, "Failed, if K is 3"),
        ({}, {"max_rolls": 5}, "Survived to the time limit, if that was roll 5"),
        ({"balm": True}, {"spare": "target"}, "a spare one 1 more"),
        ({"balm": True, "harm": [0, 4]}, {"spare": "heal"}, "less 4 HP"),
        ({"balm": True, "worse": True}, {"cancelled_ones_raise": True}, "cancelled or not"),
        ({"fail": 3}, {"cure_first": True}, "are needed. Failed"),
        ({"exhaustion": True}, {"refill": True}, "take up all the dice"),
        ({"exhaustion": True, "devastating": True}, {"discounted_six_retires": True}, "as does"),
    ],
)
def test_a_rule_is_told_only_when_it_is_in_use(used, change, words):
    assert words in told(**used, **change)
    assert words not in told(**used)
