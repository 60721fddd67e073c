import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aee_analysis.dice import Dice
from aee_analysis.harm.levels import resolve
from aee_analysis.harm.typed import read_harm, write_harm

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
PIECES = [*"0126 +-×*xX(),.;=:\n−²٣", "d6", "2D4", "K1", "k=2", "HP", " Stun", " and ", "1000000"]
typing = st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def level(formula):
    """K=2, above a K=1 of 1d4 HP."""
    return resolve({1: "1d4 HP", 2: formula}, cumulative=False).level(2)


@pytest.mark.parametrize(
    ("meaning", "spellings"),
    {
        "2d4 HP": [
            *("2 x K1", "2xk1", "2×K1", "2 * K1", "2K1", "2 X K=1", "2 times K1", "K1 x 2"),
            *("k1*2", "K1 + K1", "2(K1)", "2 x d4 hp", "2xd4HP", "2 d4 HP", "K1 + D4 Hp."),
        ],
        "3 HP": ["3HP", "3 hp", " 3\N{NO-BREAK SPACE}HP\n", "+3 HP", "1 + 2 HP", "1 HP x 3"],
        "1d6+1 HP": ["1d6+1 HP", "d6 + 1 HP", "(1d6+1) HP", "1 + d6 HP", "1d6 HP + 1 HP"],
        "1d6-1 HP": ["1d6-1 HP", "d6 − 1 HP", "1d6–1HP"],
        "2d6+2 HP": ["2 x (1d6 + 1) HP", "2 x 1d6 + 2 HP", "2 × (d6 HP + 1 HP)"],
        "10 HP + 1 STR": [
            *("10 HP + 1 STR", "10HP+1STR", "10 HP, 1 STR", "10 HP,1 STR", "10 HP; 1 STR"),
            *("10 HP & 1 STR", "10 HP and 1 STR", "10 HP, and 1 STR", "10 HP plus 1 STR"),
            *("10 HP 1 STR", "1 STR + 2 x 5 HP"),
        ],
        "2d4 HP + 2 STR": ["2 x (K1 + 1 STR)", "(K1 + 1 STR) x 2"],
        "1d4+6 HP": ["K1 + 5 + 1 HP"],
        "5 XP + 3 dex + 1 Karma": ["5XP + 3dex + 1Karma"],
        "2 days of delay + 1 long-term SAN": ["2 days  of delay + 1 long-term SAN"],
        "5 Zähigkeit + 2 生命 + 1 जीवन": ["5 Zähigkeit + 2生命 + 1 जीवन"],
        "nothing": ["", "0", "none", "Nothing.", "no harm", "-", "0 x K1"],
    }.items(),
)
def test_each_way_to_type_a_level_means_the_same(meaning, spellings):
    assert {each: level(each) for each in spellings} == dict.fromkeys(spellings, meaning)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("-5 HP", "negative amount"),
        ("5 HP -1 STR", "negative amount"),
        ("K1 - 1 HP", "negative amount"),
        ("1d4 - 2 HP", "can be below 0"),
        ("2d6 - 1d4 HP", "takes dice away"),
        ("1,000 HP", "has '1,000'"),
        ("2.5 x K1", "has '2.5'"),
        ("1d6 x 10 HP", "in two ways"),
        ("1d6 HP x 10", "in two ways"),
        ("1 + 2 HP x 10", "in two ways"),
        ("K1 x 1d6", "in two ways"),
        ("1 to 3 HP", "from 'to 3 HP' on"),
        ("1 or 2 HP", "from 'or 2 HP' on"),
        ("2 d 6 HP", "from 'd 6 HP' on"),
        ("2W6 HP", "from 'W6 HP' on"),
        ("1 HP per 2 rounds", "from 'per 2 rounds' on"),
        ("5 HP then 1 STR", "from '1 STR' on"),
        ("K1 / 2", "from '/ 2' on"),
        ("HP 5", "from 'HP 5' on"),
        ("K1 HP", "puts 'HP' after a level"),
        ("5 HP + 2", "2 with no damage type"),
        ("5 HP +", "ends too soon"),
        ("2 x (K1", "ends too soon"),
        ("((K1))", "from '(K1))' on"),
        ("1d0 HP", "no sides"),
        ("5000d6 HP", "more than 1,000 dice"),
        ("K2", "refers to itself"),
        ("K3", "K3, a later level"),
        ("print('K1')", "cannot be read"),
        ("1 HP + " * 200, "longer than 1,000"),
    ],
    ids=lambda each: each[:30],
)
def test_a_level_that_is_wrong_or_unclear_is_refused_with_its_cause(formula, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        level(formula)


def read_or_refused(read, text):
    """What was read, or None if it was refused with a short message of our own."""
    try:
        return read(text)
    except ValueError as error:
        message = str(error)
    assert len(message) < 400
    assert message.endswith((".", "?"))
    return None


@seeded
@given(typing)
def test_any_formula_is_refused_or_means_what_it_is_shown_as(text):
    if meaning := read_or_refused(level, text):
        again = resolve({2: meaning}, cumulative=False).level(2)
        assert sorted(again.split(" + ")) == sorted(meaning.split(" + "))


@seeded
@given(typing)
def test_any_dice_are_refused_or_mean_what_they_are_shown_as(text):
    dice = read_or_refused(Dice.parse, text)
    if dice is not None and dice.least >= 0:
        assert Dice.parse(str(dice)) == dice


@seeded
@given(typing)
def test_any_box_of_harm_is_refused_or_can_be_written_back(text):
    harm = read_or_refused(lambda lines: resolve(read_harm(lines), cumulative=False), text)
    if harm is not None:
        assert resolve(read_harm(write_harm(read_harm(text))), cumulative=False) == harm


@seeded
@given(st.lists(st.tuples(*[st.integers(0, 9)] * 3, st.sampled_from(["HP", "hp", "STR"]))))
def test_a_formula_adds_up_as_arithmetic_does(parts):
    written = [f"{times} x ({count}d6 + {bonus}) {name}" for times, count, bonus, name in parts[:9]]
    harm = resolve({1: " + ".join(["0 HP", *written])}, cumulative=False)
    means = [
        times * (3.5 * count + bonus) for times, count, bonus, name in parts[:9] if name != "STR"
    ]
    assert harm.amount("HP", 1).mean == sum(means)


@pytest.mark.parametrize(
    "typed", ["2d6+1", "2D6 + 1", " 1 + 2d6 ", "d6+d6+1", "2 d6 + 2 - 1", "2d6+2−1"]
)
def test_dice_as_people_type_them(typed):
    assert Dice.parse(typed) == Dice(1, ((6, 2),))


@pytest.mark.parametrize(
    "typed",
    [
        "HP = 0, 5, 2d6",
        "\n hp: 0,5,2D6,\r\n\r\n",
        'HP = [0, 5, "2d6"]',
        "0, 5, 2d6",
        "K1 = 5 HP\nK2 = 2d6 HP",
        "k=2: 2 x d6 hp\r\nK=1: 5HP",
        '1 = "5"\n2 = "2d6"',
    ],
)
def test_a_box_of_harm_as_people_type_it(typed):
    assert resolve(read_harm(typed), False) == {"HP": (Dice(0), Dice(5), Dice(0, ((6, 2),)))}
