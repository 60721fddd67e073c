import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aee_analysis import Poison, Victim, analyse
from aee_analysis.dice import Dice
from aee_analysis.harm.levels import resolve
from aee_analysis.harm.typed import read_harm, write_harm
from aee_analysis.pairs import quoted

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
PIECES = [*"0126 +-×*xX(),.;=:\n−²٣", "d6", "2D4", "K1", "k=2", "HP", " Stun", " and ", "1000000"]
PIECES += [*"/½%dw\"'\\—", "half ", " per ", "7 (2d6)", "2-8", "1,000", "3+"]
noise = st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
amounts = st.recursive(
    st.sampled_from(["0", "3", "1d6-3", "2d", "2½d6", "2-7", "d66", "7 (2d6)", "1d4-1"]),
    lambda each: st.builds(
        str.format, st.sampled_from(["({})/2", "({})x3", "2x({})", "{}+{}", "({})-2"]), each, each
    ),
    max_leaves=4,
)
typing = noise | amounts | st.builds('{} "{}"'.format, amounts, noise) | amounts.map("{} HP".format)


def level(formula):
    """K=2, above a K=1 of 1d4 HP."""
    return resolve({1: "1d4 HP", 2: formula}, cumulative=False).level(2, quoted)


@pytest.mark.parametrize(
    ("meaning", "spellings"),
    {
        "2d4 HP": [
            *("2 x K1", "2xk1", "2×K1", "2 * K1", "2K1", "2 X K=1", "2 times K1", "K1 x 2"),
            *("k1*2", "K1 + K1", "2(K1)", "2 x d4 hp", "2xd4HP", "2 d4 HP", "K1 + D4 Hp."),
            "2-8 HP",
        ],
        "3 HP": ["3HP", "3 hp", " 3\N{NO-BREAK SPACE}HP\n", "+3 HP", "1 + 2 HP", "1 HP x 3"],
        "1d6+1 HP": ["2-7 HP", "1d6+1 HP", "d6 + 1 HP", "(1d6+1) HP", "1 + d6 HP", "1d6 HP + 1 HP"],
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
        "nothing": ["", "0", "none", "Nothing.", "no harm", "-", "—", "0 x K1"],
        "3d6 poison damage": ["10 (3d6) poison damage", "10 (3d6 poison damage)."],
        "1d8+3 HP + 3d6 fire": ["7 (1d8 + 3) HP plus 10 (3d6) fire"],
        "6d6 HP": ["3 x (2d6) HP", "6d HP", "6D HP", "6w6 HP", "6–36 HP", "6 to 36 HP"],
        "2d6+1d3 BODY": ["2½d6 BODY", "2 1/2d6 BODY", "2.5d6 BODY", "2 ½ D6 BODY"],
        "1d3 HP": ["½d6 HP", "1/2d6 HP", "0.5d6 HP", "1-3 HP"],
        "2d6 toxic": ["2d toxic", "1d + 1d toxic", "2d+1-1 toxic"],
        "1d100 HP": ["d% HP", "1D00 HP", "1-100 HP"],
        "1d6+(1d6x10) HP": ["d66 HP"],
        "1d6-3 HP": ["1d6-3 HP", "1d-3 HP", "1d6-2-1 HP"],
        "2x(1d6-3) HP": ["2 x (1d6 - 3) HP", "1d6-3 HP + 1d6-3 HP"],
        "7d6/2 HP": ["7d6/2 HP", "7d6 halved HP", "half of 7d6 HP", "7d6 HP halved"],
        "1d4/2 HP": ["half K1", "K1/2", "K1 halved", "½ K1", "1/2 x K1"],
        "(1d4+1)/2 HP": ["(K1 + 1 HP) / 2", "half (2-5) HP"],
        "3d6x5 HP": ["3D6 * 5 HP", "3d6 × 5 HP", "3dx5 HP", "3d6 HP x 5", "3-18 x 5 HP"],
        "1000 HP": ["1,000 HP"],
        "2 Con": ["1 Con + 1 point of Constitution damage"],
        '5 "2nd wind, or not"': ["5 “2nd wind, or not”", "5 '2nd wind, or not'"],
    }.items(),
)
def test_each_way_to_type_a_level_means_the_same(meaning, spellings):
    assert {each: level(each) for each in spellings} == dict.fromkeys(spellings, meaning)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("-5 HP", "cannot be negative"),
        ("5 HP -1 STR", "negative amount"),
        ("K1 - 1 HP", "negative amount"),
        ("2d6 - 1d4 HP", "takes dice away"),
        ("3 (2d6) HP", "whose average is 7. Leave the 3 out, or to multiply write '3 x'"),
        ("4-14 HP", "a range that no usual dice give"),
        ("1d8/19-20 HP", "never comes to more than 0"),
        ("7/2 HP", "has a fraction"),
        ("1d6/0 HP", "divides by 0"),
        *[(each, "Use whole numbers") for each in ("1.000 HP", "2.5 x K1", "2,5d6 HP", "½d8 HP")],
        *[(each, "in two ways") for each in ("1 + 2 HP x 10", "1d6+1 x 10 HP", "half 2d6+1 HP")],
        ("1d6 + 2-8 HP", "in two ways"),
        *[
            (f"{each} HP", "are not supported")
            for each in ("2d20kh", "4dF", "1d6!", "d6min3", "4d6k3", "2d6r", "4d6 drop lowest")
        ],
        *[
            (f"1d6 HP{each}", "Harm is dealt on each roll")
            for each in (" per round", "/round", " a day", " each turn", " per 2 rounds")
        ],
        ("1d6 min 3 HP", "a number after 'min'"),
        ("5 venom lasting 3 rounds", "a number after 'venom lasting'"),
        ("2d6 fire damage on a failed save", "from 'on a failed save' on"),
        ("1d6 HP and poisoned", "from 'poisoned' on"),
        ("1, 2, 3", "',' after an amount with no type"),
        ("1/1d6 SAN", "from '/1d6 SAN' on"),
        ("K1 x 1d6", "from '1d6' on"),
        ("1 or 2 HP", "from 'or 2 HP' on"),
        ("2 d 6 HP", "from 'd 6 HP' on"),
        ("2dHP", "from '2dHP' on"),
        ("5 HP2", "from 'HP2' on"),
        ("HP 5", "from 'HP 5' on"),
        ("K1 HP", "puts 'HP' after a level"),
        ("(" * 99 + "1d6" + "+d6)/2" * 99, "brackets, the limit"),
        ("5 HP + 2", "2 with no damage type"),
        ("5 HP +", "ends too soon"),
        ("2 x (K1", "ends too soon"),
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
        again = resolve({2: meaning}, cumulative=False).level(2, quoted)
        assert sorted(again.split(" + ")) == sorted(meaning.split(" + "))


@seeded
@given(typing)
def test_any_dice_are_refused_or_mean_what_they_are_shown_as(text):
    dice = read_or_refused(Dice.parse, text)
    if dice is not None:
        assert (min(dice.ways), max(dice.ways)) == (dice.least, dice.most)
        assert dice.least >= 0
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


@pytest.mark.parametrize(
    ("typed", "harm"),
    [
        ("BODY = 0, 1, 3, STUN = 1, 2", {"BODY": [0, 1, 3], "STUN": [1, 2]}),
        ("BODY=0,1,3 STUN: 1 2", {"BODY": [0, 1, 3], "STUN": [1, 2]}),
        ("HP = 0, 500, 1,000", {"HP": [0, 500, 1000]}),
        ("HP=0,100,200", {"HP": [0, 100, 200]}),
        ("HP = —; 2-8; 10 (3d6)", {"HP": [0, "2d4", "3d6"]}),
        ('"a = 1, b" = 1', {"a = 1, b": [1]}),
        ("3+ = 10", {3: "10"}),
        ("K1 = 5 HP, K2 = 2 x K=1 K3+ = 10 HP", {1: "5 HP", 2: "2 x K=1", 3: "10 HP"}),
    ],
)
def test_lists_and_levels(typed, harm):
    assert read_harm(typed) == read_harm(write_harm(harm)) == harm


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("HP=1.000", "Use whole numbers"),
        ("HP=0,500,1,000", "Write a thousand as 1000"),
        ("HP = 0,,1", "K=1 is empty"),
        ("HP = 0, 1d6 STUN", "has 'STUN' in it"),
        ("HP = 0, 1, 2 x K1", "uses a level"),
        ("1-2 = 5 HP", "neither one level"),
        ("HP per round = 5", "nor plain words"),
        ("1d6 HP", "no = sign"),
        ("3 = 1\nK3+ = 2", "twice"),
    ],
)
def test_a_list_that_is_wrong_or_unclear_is_refused_with_its_cause(typed, message):
    with pytest.raises(ValueError, match=message):
        read_harm(typed)


@pytest.mark.parametrize(
    ("typed", "rolled"),
    {
        "1d6-3 + 2 x (1d6-3)": lambda a, b, c: max(a - 3 + max(b - 3, 0) + max(c - 3, 0), 0),
        "3d6/2": lambda a, b, c: (a + b + c) // 2,
        "(2d6-4) x 10 + 1d6": lambda a, b, c: max(a + b - 4, 0) * 10 + c,
        "d666": lambda a, b, c: int(f"{a}{b}{c}"),
    }.items(),
)
def test_scaled_dice_fall_as_real_ones_do(typed, rolled):
    totals = [rolled(*faces) for faces in product(range(1, 7), repeat=3)]
    assert Dice.parse(typed).ways == Counter(totals)
    assert Dice.parse(typed).mean == Fraction(sum(totals), 216)


@pytest.mark.parametrize(
    ("n", "harm", "pools", "dead"),
    [
        (4, "K1 = 7 (2d6) HP", {"HP": 60}, 2.2),
        (4, "K1 = 2½d6 BODY", {"BODY": 20}, 66.8),
        (4, "K1 = 1d6 HP\nK2 = 2d6 HP damage", {"HP": 15}, 43.2),
        (4, "HP = 0, 1, 3; CON = 0, 2, 6", {"HP": 30, "Constitution": 8}, 60.4),
        (5, "K1 = 1d6 HP\nK2 = 2d6 HP + 2d6 necrotic", {"HP": 20}, 47.9),
    ],
)
def test_text_from_rule_books_gives_the_right_chance_of_death(n, harm, pools, dead):
    course = analyse(n=n, t=4, harm=read_harm(harm), victim=Victim(pools))
    assert round(100 * course.chances["dead"], 1) == dead


def test_harm_that_is_ten_times_as_large_is_as_deadly_to_ten_times_the_points():
    small, large = (
        analyse(n=4, t=4, harm={1: f"(1d6-2) x {times}"}, victim=Victim({"HP": 9 * times}))
        for times in (1, 10)
    )
    assert large.chances["dead"] == pytest.approx(small.chances["dead"])
    assert large.harm["HP"].pmf(40) == pytest.approx(small.harm["HP"].pmf(4))
    assert large.exact.harm["HP"].mean == 10 * small.exact.harm["HP"].mean


@pytest.mark.parametrize(
    "table",
    [
        "Ones\tHarm\n0\t—\n1-2\t1d6 poison\n3+\t14 (4d6) poison damage",
        "0 ones: nothing\n1 to 2 ones: 1d6 poison\n3 or more ones: 4d6 poison",
    ],
)
def test_a_table_of_levels_from_a_book(table):
    levels = Poison(5, 4, harm=read_harm(table)).levels
    assert levels == Poison(5, 4, harm={"poison": [0, "1d6", "1d6", "4d6"]}).levels


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("1: 1\n2-3: 2d6", "what follows K=3"),
        ("1, 2\n3, 4", "Start each line with its K"),
        ("K2 = 2d6 HP and dies", "fail at a K of 2"),
        ("K2 = 2d6 HP, and the target is killed outright.", "fail at a K of 2"),
        ("K2 = blinded", "'0 and blinded' for an effect alone"),
        ("K2 = drops to 0 hit points", "starts with its amount"),
    ],
)
def test_a_refusal_says_what_to_type_instead(typed, fault):
    with pytest.raises(ValueError, match=fault):
        Poison(5, 4, harm=read_harm(typed))


def test_an_effect_alone():
    poison = Poison(5, 4, harm=read_harm("K1 = 2 CON\nK2 = 0 and blinded"))
    assert (poison.levels.level(2), poison.effects) == ("nothing", {2: "blinded"})
