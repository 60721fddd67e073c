import re
from fractions import Fraction

import pytest

from aee_analysis import Victim
from aee_analysis.harm.typed import read_drains, read_fatal, read_points
from aee_analysis.pairs import pairs, read_chance, write_pairs


@pytest.mark.parametrize(
    "line",
    [
        *("45 STUN and 30 END", "45 STUN 30 END", "STUN 45 END 30", "STUN=45 END=30"),
        *("STUN: 45; END: 30.", "45-STUN, 30-END", "45STUN+30END", "STUN – 45 & END – 30"),
        *("{ STUN = 45, END = 30 }", "STUN 45\r\nEND 30\n", "“STUN”=45,END=30,", "STUN-45 END-30"),
        "STUN 45 (10d8), and END 30 (+10)",
    ],
)
def test_two_amounts_as_people_type_them(line):
    assert read_points("victim", line) == {"STUN": 45, "END": 30}


@pytest.mark.parametrize(
    ("line", "points"),
    [
        *[(each, {"HP": 1000}) for each in ("1,000", "HP=1,000", "1,000 HP", "1000")],
        ("12-BODY", {"BODY": 12}),
        ("Hit Points 22 (4d8 + 4)", {"Hit Points": 22}),
        ("HP=7.5", {"HP": 7.5}),
        ("HP -5", {"HP": -5}),
        ("None", {}),
    ],
)
def test_one_amount(line, points):
    assert read_points("victim", line) == points


@pytest.mark.parametrize(
    ("line", "message"),
    [
        *[(each, "Write 1000 or 1.") for each in ("HP=1.000", "1.000", "1.000 HP")],
        *[(each, "must be pairs") for each in ("2d6 HP", "HP 12/30", "HP=0,5", "3=1", "HP 1 000")],
        *[(each, "must be pairs") for each in ("2 HP per round", "1 HP/round", "45 STUN END 30")],
        ("HP=1, 2 HP", "twice"),
        ("HP=1 " * 2_000, "the limit"),
    ],
    ids=lambda each: each[:20],
)
def test_points_that_are_not_understood_whole_are_refused(line, message):
    with pytest.raises(ValueError, match=f"^victim .*{re.escape(message)}"):
        read_points("victim", line)


def test_a_table_by_k():
    assert pairs("rises", "3=1,K4: 2 5+ = 3", "3=1") == {"3": 1, "K4": 2, "5+": 3}


def test_odd_names_are_written_in_quotes():
    table = {"HP": 1, 'a "b", c=3': 2, "x\\": "lost and found", "Kay’s – luck": 4}
    assert pairs("victim", write_pairs(table), "") == table


def test_fatal_pools_and_drains():
    for line in "BODY and hit points", "BODY, hit points,", "BODY or 'hit points'":
        assert read_fatal("fatal", line) == ["BODY", "hit points"]
    assert [read_fatal("fatal", each) for each in ("", "All", "none")] == [None, None, []]
    drains = read_drains("drains", "venom=body, days of delay: none")
    victim = Victim(read_points("pools", "12 BODY"), drains=drains)
    assert victim.drains == {"venom": "BODY", "days of delay": "none"}


@pytest.mark.parametrize(
    "typed", ["10%", "10 %", "0,1", ".1", 0.1, "1/10", "1 in 10", "1-in-10", "10 per cent", "⅒"]
)
def test_a_chance_as_people_type_it(typed):
    assert read_chance("dead", typed) == Fraction(1, 10)


@pytest.mark.parametrize("typed", ["30", "110%", "-1%", "1/0", "3/2", "likely", "", "nan", True])
def test_what_is_no_chance_is_refused(typed):
    with pytest.raises(ValueError, match=r"^dead .*30%"):
        read_chance("dead", typed)
