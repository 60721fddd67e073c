import io
from pathlib import Path

import openpyxl
import pytest

import aee_analysis as aee
from aee_analysis import Victim
from aee_analysis.party.files import loads

FROZEN = Path(__file__).parents[1] / "data" / "party-format-1.toml"
ROWS = [
    ["Name", "HP", "CON", "Class", "Wounds", "Resistances", "Con save"],
    ["Brannoc", 38, 16, "Fighter", "", "poison", "+5"],
    ["Hero", "22 (4d8 + 4)", "-", "Mage", "HP=4", "-", -1],
    ["Total", 60, 16, "", "", "", 4],
]
PARTY = [
    Victim({"HP": 38, "CON": 16}, name="Brannoc", resists=["poison"], save=5),
    Victim({"HP": 22}, name="Hero", wounds={"HP": 4}, save=-1),
]


def test_format_1_opens_whole_and_saves_again(tmp_path):
    party = aee.load_party(FROZEN)
    assert party == [
        Victim({"HP": 38, "CON": 16}, name="Brannoc", armour=2, resists=["poison"], save=5),
        Victim(
            {"HP": 22, "CON": 10, "STUN": 30},
            ["HP", "CON"],
            name="Ysolde, the Grey",
            recovery={"STUN": 2},
            wounds={"HP": 4},
            drains={"venom": "CON"},
            bonus=1,
            rerolls=1,
            armour={"fire": 3},
            immune=["cold"],
            vulnerable=["acid"],
            save=-1,
            advantage=1,
        ),
    ]
    party.append(Victim({"hit points": 3}, fatal=[]))
    assert aee.load_party(aee.save_party(party, tmp_path / "party.toml")) == party
    with pytest.raises(ValueError, match=r"must end in \.toml"):
        aee.save_party(party, tmp_path / "party.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_a_party_in_a_text_table(separator, encoding):
    lines = ["Our heroes", "", *(separator.join(map(str, row)) for row in ROWS), separator * 6]
    assert loads("\r\n".join(lines).encode(encoding), "party.csv") == PARTY


def test_a_party_in_a_workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ["Our heroes"], [], *ROWS:
        book.active.append([None, *row])
    book.create_sheet("Loot").append(["gold", 30])
    book.save(file)
    assert loads(file.getvalue(), "party.xlsx") == PARTY


def test_a_column_of_words_is_left_out_with_a_note():
    with pytest.warns(UserWarning, match="'Deity' has no numbers"):
        assert loads(b"Name,HP,Deity\nAda,9,Sun", "a.csv") == [Victim({"HP": 9}, name="Ada")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "HP,CON\n3,4", "One column must be headed Name"),
        ("a.csv", "Name,HP\n", "no members"),
        ("a.csv", "Name,HP\nAda,3O", "Line 2, 'Ada': HP must be a whole number, not '3O'"),
        ("a.csv", "Name,HP\nAda,\n", "Line 2, 'Ada': pools is empty"),
        ("a.csv", "Name,HP,CON\nAda,,9\nBo,8,9", "Line 2, 'Ada': HP is blank.* a dash"),
        ("a.csv", "Name,HP,CON\nAda,8,9\nBo,8", "Line 3, 'Bo': CON is blank"),
        ("a.csv", "Name,HP,Armor\nAda,7,12", "'Armor' has 12, which may be an armour class.*DR"),
        ("a.csv", "Name,HP,Armour\nAda,7,16 (mail)", "may be an armour class"),
        ("a.csv", "Name,HP,Ki\nAda,7,0", "Ki is 0, but a column of numbers is read as points"),
        ("a.csv", "Name,HP\nAda,1,200", "'200' is under no heading"),
        ("a.csv", "Name,HP,hp\nAda,1,2", "two columns give 'hp'"),
        ("a.csv", "Name,HP,HP lost\nAda,9,2", "'HP lost' is not clear"),
        ("a.csv", "Name,HP\n" + "Ada,9\n" * 201, "more than 200 members"),
        ("a.toml", "n = 5\nt = 4", "Is it a poison file"),
        ("a.toml", "format = 2\n[[members]]\npools = 3", "Update aee-analysis"),
        ("a.toml", "[[members]]\nname = 'Ada'\npool = 3", "Member 1, 'Ada'.*mean 'pools'"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(name, content, message):
    with pytest.raises(ValueError, match=message):
        loads(content.encode(), name)


@pytest.mark.parametrize("headings", ["HP,Current HP", "Max HP,HP left", "HP (max),hp (current)"])
def test_current_points_are_wounds(headings):
    party = loads(f"Name,{headings}\nBran,38,20\nYs,14,".encode(), "party.csv")
    assert [(each.pools, each.wounds) for each in party] == [
        ({"HP": 38}, {"HP": 18}),
        ({"HP": 14}, {}),
    ]
    with pytest.raises(ValueError, match=r"Line 2.*from 1 to 38, not 40"):
        loads(f"Name,{headings}\nBran,38,40".encode(), "party.csv")


@pytest.mark.parametrize(
    ("heading", "armour"), [("AC", None), ("Armor Class", None), ("XP", None), ("DR", 12)]
)
def test_only_damage_reduction_comes_off_the_harm(heading, armour):
    party = loads(f"Name,Hit Points,{heading}\nAda,7,12\nBo,9,0".encode(), "a.csv")
    assert party[0] == Victim({"Hit Points": 7}, name="Ada", armour=armour)


def test_temporary_points_are_left_out_with_a_note():
    with pytest.warns(UserWarning, match="'Temp HP' was left out"):
        assert loads(b"Name,HP,Temp HP\nAda,9,0", "a.csv") == [Victim({"HP": 9}, name="Ada")]


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,HP\nBran,30/44",
        "Name,HP,Damage taken\nBran,44,14",
        "Name,Speed,Gold,Passive Perception,CON mod,Spell save DC,HP\nBran,30,0,12,-1,14,30 of 44",
    ],
)
def test_wounds_as_people_keep_them_and_columns_that_are_no_points(sheet):
    assert loads(sheet.encode(), "a.csv") == [Victim({"HP": 44}, wounds={"HP": 14}, name="Bran")]


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        ("Name,HP,Current\nBran,44,4", "'Current' does not say which points"),
        ("Name,HP,Current HP\nBran,44,0", "down already"),
        ("Name,Bran,Ys\nHP,44,27\nAC,18,12", "Give each member a row"),
    ],
)
def test_a_sheet_that_would_be_misread_is_refused(sheet, fault):
    with pytest.raises(ValueError, match=fault):
        loads(sheet.encode(), "a.csv")
