import os
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aee_analysis as aee
from aee_analysis import Poison, Victim
from aee_analysis.poison.files import MOST_BYTES, dumps, loads
from aee_analysis.poison.poison import BANGS, INPUTS, OPTIONS, READINGS, SPARES

DATA = Path(__file__).parents[1] / "data"
EVERY_KEY = (DATA / "format-2.toml").read_text(encoding="utf-8")
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

CLEAN = """\
name = "Cobra"
n = 4
t = 4
options = ["exhaustion", "worse"]
bang = "over-soon"
max_rolls = 9
rises = { 3 = 1 }

[harm]
1 = "1d6 STUN + 3 HP"
2 = "2 x K1"

[victim]
pools = { HP = 12, STUN = 30 }
fatal = ["HP"]
"""
COBRA = Poison(
    4,
    4,
    name="Cobra",
    exhaustion=True,
    worse=True,
    bang="over-soon",
    max_rolls=9,
    rises={3: 1},
    harm={"STUN": [0, "1d6", "2d6"], "HP": [0, 3, 6]},
    victim=Victim({"HP": 12, "STUN": 30}, ["HP"]),
)


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new)


def test_a_format_1_file_opens_whole():
    assert aee.load(DATA / "format-1.toml") == Poison(
        6,
        4,
        name='Widow\'s "kiss" — 毒',
        description="Uses every input and reading.",
        interval="12 hours",
        **dict.fromkeys(["exhaustion", "continual", "worse", "balm", "devastating"], True),
        bang="over-soon",
        fixed=2,
        rises={3: 1, 4: 2},
        reset=4,
        fail=5,
        max_rolls=20,
        spare="heal",
        cancelled_ones_raise=True,
        cure_first=True,
        discounted_six_retires=True,
        refill=True,
        cumulative=True,
        heal={"STUN": 3},
        harm={
            "END": [5, 10, 20, 0],
            "STUN": [0, "1d6", "2d6", 0],
            "BODY": [0, 1, 2, 0],
            "days of delay": [0, 0, 0, 0, "2d4-2"],
        },
        victim=Victim(
            {"BODY": 12, "STUN": 30, "days of delay": 9},
            ["BODY"],
            {"STUN": 2},
            {"BODY": 3},
            "Sir Kay",
        ),
    )
    assert aee.load(DATA / "format-1-lists.toml") == Poison(
        3,
        2,
        balm=True,
        spare="heal",
        heal=2,
        harm={"HP": [0, 1, "2d6+1"], "hit dice": [0, 0, 1]},
        victim=Victim({"HP": 9}, []),
    )


def test_a_format_2_file_opens_whole():
    old = aee.load(DATA / "format-1.toml")
    harm = {**old.harm, 2: "2 x K1 + 1 venom"}
    victim = {"drains": {"venom": "BODY"}, "bonus": 1, "rerolls": 2, "armour": {"STUN": 1}}
    victim |= {"resists": ["STUN"], "immune": ["fire"], "vulnerable": ["venom"]}
    assert loads(EVERY_KEY) == old.but(
        harm=harm,
        victim=victim | {"save": 2, "advantage": -1},
        events=[
            "name=Second bite, after=2, chance=0.6, dose",
            "name=The medic, after=d4, every=2, chance=1 in 3, bonus=2, resists=STUN, "
            "heal=1d6 STUN, sixes=1, cure",
        ],
        die=10,
        cure_on=8,
        harm_on=2,
        delivery="injury",
        onset="1 minute",
        price="200 gp",
        source="Our own",
        effects={2: "poisoned, and cannot speak"},
        endings={"dead": "down at 0 BODY", "timed_out": "wears off"},
    )


def test_a_saved_file_reads_as_it_would_be_typed(tmp_path):
    path = aee.save(aee.load(DATA / "format-1.toml"), tmp_path / "mine.toml")
    assert aee.load(path) == aee.load(DATA / "format-1.toml")
    assert dumps(loads(EVERY_KEY)) == EVERY_KEY.partition("\n")[2]


def test_only_n_and_t_are_needed():
    assert loads("n = 5\nt = 4") == Poison(5, 4)
    assert dumps(Poison(5, 4)) == "format = 2\nn = 5\nt = 4\n"


words = st.text(st.characters(exclude_categories=["Cs"], min_codepoint=32), max_size=12)
amounts = st.integers(0, 99) | st.sampled_from(["d6", "2d4+1", "1d6-1", "1d8+1d4"])


@st.composite
def poisons(draw):
    def sometimes(strategy):
        return draw(st.none() | strategy)

    n = draw(st.integers(2, 100))
    inputs = {name: draw(st.booleans()) for name in (*OPTIONS, *READINGS, "cumulative")}
    inputs |= {name: sometimes(st.integers(1, 100)) for name in ("reset", "fail", "max_rolls")}
    inputs |= {name: draw(words) for name in ("name", "interval", "description")}
    if bang := sometimes(st.sampled_from(list(BANGS))):
        inputs |= {"bang": bang, "fixed": sometimes(st.integers(1, n - 1))}
    if draw(st.booleans()):
        named = (words | st.sampled_from([*INPUTS, "options", "K1", "2"])).filter(str.split)
        types = st.lists(
            named, min_size=1, max_size=3, unique_by=lambda x: (*x.casefold().split(),)
        )
        harm = {name: draw(st.lists(amounts, min_size=1, max_size=4)) for name in draw(types)}
    else:
        harm = {1: f"{draw(amounts)} HP", draw(st.integers(2, 9)): f"2×k1 + {draw(amounts)} Stun"}
    types = list(Poison(1, 1, harm=harm).levels)
    some = st.dictionaries(st.sampled_from(types), st.integers(0, 9), min_size=1)
    victim = st.builds(
        Victim,
        st.fixed_dictionaries(dict.fromkeys(types, st.integers(10, 10_000))),
        st.none() | st.lists(st.sampled_from(types)),
        st.none() | some,
        st.none() | some,
        words,
    )
    return Poison(
        n,
        draw(st.integers(1, 1_000)),
        rises=draw(st.dictionaries(st.integers(1, 9), st.integers(0, 9), max_size=3)),
        spare=draw(st.sampled_from(SPARES)),
        harm=harm,
        heal=sometimes(st.integers(0, 9) | some),
        victim=sometimes(victim),
        **inputs,
    )


@seeded
@given(poisons())
def test_any_poison_loads_back_equal_and_as_it_was_written(poison):
    back = loads(dumps(poison).encode())
    assert back == poison
    assert back.inputs() == poison.inputs()
    assert dumps(back) == dumps(poison)


def opens_or_is_refused_in_a_line(content):
    try:
        poison = loads(content)
    except ValueError as error:
        message = str(error)
    else:
        assert loads(dumps(poison)) == poison
        return
    assert 10 < len(message) < 600
    assert "\n" not in message


@seeded
@given(st.text() | st.binary())
def test_any_text_opens_or_is_refused(content):
    opens_or_is_refused_in_a_line(content)


@settings(seeded, max_examples=400)
@given(st.integers(0, len(EVERY_KEY)), st.integers(0, 4), st.text('\n "=[]{},.-09xKé', max_size=3))
def test_any_slip_of_the_hand_opens_or_is_refused(place, dropped, typed):
    opens_or_is_refused_in_a_line(EVERY_KEY[:place] + typed + EVERY_KEY[place + dropped :])


@pytest.mark.parametrize(
    "value",
    [
        *("true", "-1", "2.5", "nan", "inf", "1e99", "''", "'x'", "1979-05-27"),
        *("[]", "[[1]]", "[1,'a']", "[{a=1}]", "{}", "{a={}}", "{1=[1]}"),
    ],
)
def test_any_key_with_any_kind_of_value_opens_or_is_refused(value):
    for found in re.finditer(r"(?m)^(\w+ = ).*", EVERY_KEY):
        opens_or_is_refused_in_a_line(EVERY_KEY.replace(found[0], found[1] + value))
    for key in "harm", "victim":
        opens_or_is_refused_in_a_line(f"n = 1\nt = 1\n{key} = {value}")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        "\N{BYTE ORDER MARK}" + CLEAN,
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        CLEAN.replace("\n", "  # a note\n\n\t").replace(" = ", "="),
        CLEAN.upper().replace("COBRA", "Cobra"),
        CLEAN.title().replace("1D6", "d6"),
        CLEAN.lower().replace("cobra", "Cobra"),
        CLEAN.replace('"', "'"),
        "Format = 1\n" + CLEAN,
        "exhaustion = true\n" + changed('"exhaustion", ', ""),
        changed("{ HP = 12, STUN = 30 }", '"12 HP and 30 STUN"'),
        changed("n = 4", 'n = "4"'),
        changed("n = 4", "n = 4.0"),
        changed("HP = 12", 'hp = "12"'),
        changed('["exhaustion", "worse"]', '["Progressively Worse", "Exhaustion", "worse"]'),
        changed('["exhaustion", "worse"]', '"exhaustion, progressively-worse"'),
        changed("over-soon", "Over Soon"),
        changed("max_rolls", "Max-Rolls"),
        changed("max_rolls", '"max rolls"'),
        changed("rises = { 3 = 1 }", "[Rises]\nK3 = 1"),
        changed('1 = "1d6 STUN + 3 HP"', 'K1 = "d6 stun + 3HP"'),
        changed('2 = "2 x K1"', '"K=2" = "2×k1"'),
        changed("2 x K1", "2*K1"),
        changed('["HP"]', '"hp"'),
        changed('1 = "1d6 STUN + 3 HP"\n2 = "2 x K1"', 'hp = [0, 3, 6]\nStun = [0, "d6", "2D6"]'),
    ],
    ids=lambda _: "",
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(content):
    assert loads(content) == COBRA


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "n is missing"),
        (changed("t = 4\n", ""), "t is missing"),
        (changed("n = 4", "n = 0"), "n must be a whole number from 1 to 100, not 0"),
        (changed("n = 4", 'n = "five"'), "not 'five'"),
        (changed("n = 4", "n = true"), "not True"),
        (changed("max_rolls", "max_roll"), "no key 'max_roll'. Did you mean 'max_rolls'?"),
        (changed("max_rolls", "colour"), "no key 'colour'. The keys are format, system, n,"),
        (changed("[victim]", "[victum]"), "Did you mean 'victim'?"),
        (changed("fatal", "fatel"), "under [victim]. Did you mean 'fatal'?"),
        (changed("pools = { HP = 12, STUN = 30 }", "HP = 12"), "The keys are pools, fatal"),
        (changed("pools = { HP = 12, STUN = 30 }", ""), "pools is missing"),
        (changed("{ HP = 12, STUN = 30 }", "12"), "pools must be a table such as"),
        (changed("[victim]", "[[victim]]"), "victim must be one table"),
        (changed('"worse"', '"wors"'), "no option 'wors'. Did you mean 'worse'?"),
        (changed('"worse"', '"lucky"'), "The options are exhaustion, continual,"),
        (changed('"worse"', '"Bigger Bang"'), 'bang = "bigger"'),
        (changed('"worse"', '"refill"'), "a line of its own: refill ="),
        (changed('"worse"', "3"), "options must be a list such as"),
        ("worse = false\n" + CLEAN, "The option 'worse' is given twice"),
        ("wounds = { HP = 1 }\n" + CLEAN, "It goes under [victim]"),
        (CLEAN + "refill = true", "'refill' stands under [victim]. Move it up"),
        (changed("[harm]", "[harm]\ncumulative = true"), "'cumulative' stands under [harm]"),
        (changed("[harm]", '[harm]\noptions = ["balm"]'), "'options' stands under [harm]"),
        ("N = 5\n" + CLEAN, "'n' is given twice"),
        ("n = 5\n" + CLEAN, "Line 3, 'n = 4', cannot be read. It gives the same key twice"),
        (changed("[harm]", '[harm]\nK1 = "1 HP"'), "gives K=1 twice"),
        (changed("2 x K1", "2 x K2"), "K=2 is '2 x K2'. It refers to itself"),
        (changed("2 x K1", "2 x K3"), "refers to K3, a later level"),
        (changed('"Cobra"', "“Cobra”"), "straight quotes"),
        (changed('"2 x K1"', "2 x K1"), "Line 11, '2 = 2 x K1', cannot be read. Put quotes round"),
        (changed('2 = "', 'K=2 = "'), "Write a level as K1 or 1"),
        (changed('"worse"', "worse"), "quotes round text"),
        (changed("max_rolls", "max rolls"), "quotes round a key"),
        ("refill = True\n" + CLEAN, "true or false, in small letters"),
        ("My cobra\n" + CLEAN, "Line 1, 'My cobra', cannot be read. Write key = value, or start"),
        (CLEAN + "wounds = [", "each quote and bracket is closed"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.encode("utf-16-le"), "in UTF-8"),
        (changed("Cobra", "Vipère").encode("cp1252"), "not UTF-8"),
        ("format = 3\nfangs = 2\n" + CLEAN, "in format 3, but this release reads up to format 2"),
        ("format = 0\n" + CLEAN, "format must be a whole number of 1 or more"),
        (CLEAN + "#" * MOST_BYTES, "over 1,000,000 bytes"),
        (None, "text or bytes"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 60 else "",
)
def test_a_bad_file_gets_a_message_that_names_the_cause(content, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        loads(content)


def test_load_names_the_file_and_never_reads_a_long_one_in_part(tmp_path):
    path = tmp_path / "long.toml"
    path.write_bytes(CLEAN.encode().ljust(MOST_BYTES, b"#"))
    assert aee.load(path) == COBRA
    path.write_bytes(CLEAN.encode().ljust(MOST_BYTES + 1, b"#"))
    with pytest.raises(ValueError, match=r"long\.toml: The file is over"):
        aee.load(path)


def test_a_save_that_fails_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = aee.save(COBRA, tmp_path / "cobra.toml")
    with pytest.raises(ValueError, match="Only a Poison can be saved"):
        aee.save(path, COBRA)
    with pytest.raises(ValueError, match="path must name a file"):
        aee.save(COBRA, None)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        aee.save(Poison(1, 1), path)
    assert aee.load(path) == COBRA
    assert list(tmp_path.iterdir()) == [path]
