"""Every table that we write checks as right with no flags, and no changed cell does."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import aee_analysis as aee
from aee_analysis import tables
from aee_analysis.article import check
from aee_analysis.export.formats import FORMATS
from aee_analysis.poison.poison import READINGS

SAVED = Path(__file__).with_name("saved_by_libreoffice")
WRITERS = {
    **{suffix: FORMATS[suffix] for suffix in (".csv", ".xlsx", ".md", ".html")},
    "printed": lambda made: "\n\n".join(map(str, made)) + "\n",
}
HP = {"harm": {"HP": [0, 1, "1d4+1"]}}
RULES = [
    HP,
    HP | {"worse": True},
    HP | {"worse": True, "balm": True, "spare": "target", "cancelled_ones_raise": True},
    HP | {"devastating": True, "exhaustion": True, "interval": "2 hours"},
    HP | {"continual": True, "bang": "bigger", "fixed": 2},
    HP | {"bang": "fading", "max_rolls": 3, "name": "1 2 3 4 5 6 7 8 9; T; N; E"},
    HP
    | {"exhaustion": True, "bang": "over-soon", "rises": {2: 0, 3: 0}, "reset": 3, "fail": 4}
    | dict.fromkeys(READINGS, True),
    {
        "harm": {"BODY": [0, 1, 3], "days of <delay> | 2": [1, "1d2"], "late": [0] * 6 + [1]},
        "cumulative": True,
        "balm": True,
        "spare": "heal",
        "heal": {"BODY": 2},
        "victim": aee.Victim({"BODY": 5, "CON": 9}, ["BODY"], {"BODY": 1}, {"BODY": 1}),
    },
    {"harm": {"venom": [0, 2]}, "victim": aee.Victim({"BODY": 3}, drains={"venom": "BODY"})},
    HP
    | {"die": 20, "cure_on": 16, "harm_on": 3, "fail": 3, "cure_first": True}
    | {"endings": {"dead": "down at 0 HP", "failed": "T (stone), N"}}
    | {"victim": aee.Victim({"HP": 6}, bonus=-1, rerolls=1, armour=1, vulnerable=["HP", "a; b"])},
    HP | {"events": [{"after": 1, "dose": True}, {"name": "A; b.", "after": "1d2", "sixes": 1}]},
]
KINDS = [
    (show, style, places)
    for show, kind in tables.KINDS.items()
    for style in kind.styles
    for places in ((1, 12) if style == "decimals" and show != "look-up" else (2,))
]


@cache
def made(rules, show, style, places):
    return tables.make("1-2, 4", "1, 3", show=show, style=style, places=places, **RULES[rules])


@pytest.mark.parametrize("rules", range(len(RULES)))
@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_every_table_that_we_write_passes(rules, kind):
    table = made(rules, *kind)
    filled = sum(bool(text) for row in table.texts for text in row[table.keys :])
    for name, write in WRITERS.items():
        found = check(write([table]))
        assert (name, found.wrong, found.remarks) == (name, (), ())
        assert len(found.cells) == filled or kind[0] == "look-up"


def changed(table, y, x):
    """With one cell out by the least that it can show, or by 1 if a float's error is near that."""
    text = table.rows[y][x].text
    if table.headings[x] == "cure":
        text = "" if text else "never"
    elif text[-1:].isdigit() and len(text) < 8 and text[0] != "<":
        text = text[:-1] + str(int(text[-1]) % 9 + 1)
    else:
        text = "77"
    rows = [list(row) for row in table.rows]
    rows[y][x] = tables.Cell(text, text)
    return replace(table, rows=tuple(map(tuple, rows)))


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_any_changed_cell_is_caught(kind):
    table, writers = made(3, *kind), list(WRITERS.values())
    for y, row in enumerate(table.rows):
        for x in range(table.keys, len(row)):
            write = writers[(x + y) % len(writers)]
            assert not check(write([changed(table, y, x)])).passed, (y, x)


def test_a_look_up_table_must_list_each_t_under_each_n():
    assert check("E,N=1,N=2\n4,,1\n6,1,\n7,,2\n12,2,\n").passed
    found = check("E,N=1,N=2\n4,,1\n6,1,\n12,2,\n")
    assert [cell[:5] for cell in found.wrong] == [(2, 2, "E, rounded up", "", "7")]


@pytest.mark.parametrize("amount", ["1d6 x 10", "1d6-3", "7d6/2", "2½d6"])
def test_any_amount_and_name_is_read_back(amount):
    harm = {"毒 dmg": [0, amount], "a_b*, (c)": [1], "poison": [0, 0, amount]}
    table = tables.make(3, 2, show="harm", harm=harm, victim=aee.Victim({"HP": 9}))
    for name, write in WRITERS.items():
        found = check(write([table]))
        assert (name, len(found.cells), found.wrong) == (name, 4, ())


@pytest.mark.parametrize("name", WRITERS)
def test_each_table_of_a_file_has_its_own_caption(name):
    several = [made(4, "means", "codes", 2), made(0, "at-least-one", "decimals", 1)]
    several += [made(3, "look-up", "decimals", 2), made(7, "outcomes", "fractions", 2)]
    no_rows = tables.make(1, 2, show="look-up", exhaustion=True)
    assert check(WRITERS[name]([no_rows, *several[:2], no_rows, *several[2:]])).passed


def test_all_the_combinations_in_one_file():
    every = tables.every_combination(3, 2, fixed=2)
    assert check(FORMATS[".csv"](every)).passed
    every[1] = replace(every[1], rows=every[0].rows)
    for flags in {}, {"all_combinations": True, "fixed": 2}:
        found = check(FORMATS[".csv"](every), **flags)
        assert {cell.options for cell in found.wrong} == {"Exhaustion"}
    with pytest.raises(ValueError, match="128 tables"):
        check("T N E\n1 1 6", all_combinations=True)


def test_rules_that_are_given_replace_the_caption():
    text = FORMATS[".csv"]([tables.make(5, 4, exhaustion=True)]).decode()
    assert "not those in the caption" in check(text, continual=True).remarks[0]
    assert not check(text, continual=True).passed
    with pytest.raises(ValueError, match="In the caption, 'Weariness' is not understood"):
        check(text.replace("Exhaustion", "Weariness"))
    assert check(text.replace("Exhaustion", "Weariness"), exhaustion=True).passed


def test_a_caption_that_was_typed():
    assert check("Options: Exhaustion,,,mine\nT,N,E,By\n4,5,7.54,me\n").passed
    assert check("options: exhaustion\nT N E\n4 5 7.54\n").passed
    found = check("Options: see page 3\nT N E\n4 5 5.20\n")
    assert found.passed
    assert "'see page 3' is not understood" in found.remarks[0]
    assert check("T N K=2\n4 5 55.5%\n", show="at-least-one").passed


@pytest.mark.parametrize("path", sorted(SAVED.iterdir()), ids=lambda path: path.name)
def test_our_tables_after_libreoffice_has_saved_them(path):
    found = check(path)
    mistyped = [("0.7", "0.74"), ("5", "5.20")] * path.name.startswith("mistyped")
    assert [(cell.printed, cell.expected) for cell in found.wrong] == mistyped
    assert found.remarks == ()


@pytest.mark.parametrize(
    ("suffix", "message"), [(".tex", "LaTeX cannot be checked"), (".pdf", "A PDF cannot be read")]
)
def test_typeset_tables_are_refused(suffix, message):
    with pytest.raises(ValueError, match=message):
        check(FORMATS[suffix]([tables.make(1, 1)]))


def test_a_table_says_which_types_come_off_no_pool():
    victim = {"pools": {"HP": 12, "CON": 6}, "drains": {"poison": "none"}}
    made = tables.make(3, "1-2", show="outcomes", harm={1: "1d6 poison + 1 CON"}, victim=victim)
    assert "6 CON (fatal); no points are lost to poison." in " ".join(made.rules)
    assert check(str(made)).passed


def test_a_victim_who_outheals_the_harm_gets_nine_digits_which_check():
    victim = aee.Victim({"HP": 60}, recovery={"HP": 2})
    table = tables.make(1, 2, harm=[0, "1d4"], victim=victim, exhaustion=True, devastating=True)
    assert "e+" in table.texts[0][2]
    assert "good to 9 digits" in " ".join(table.notes)
    assert check(FORMATS[".csv"]([table])).passed
