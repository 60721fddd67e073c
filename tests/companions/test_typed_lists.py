import pytest

from aee_analysis.companions.age import read_names
from aee_analysis.companions.yags import Effects


@pytest.mark.parametrize(
    "typed",
    ["-1 SAD\nComa\nDeath\n…", "\r\n-1 SAD /\r\n\r\nComa\r\n/ Death ...", "-1 SAD / Coma\nDeath/…"],
)
def test_each_line_of_effects_is_an_entry(typed):
    assert str(Effects.parse(typed)) == "-1 SAD / Coma / Death / …"


@pytest.mark.parametrize(
    ("line", "entries", "name"),
    [
        ("3 - Goblins", [3], "Goblins"),
        ("8 to 9 Boars", [8, 9], "Boars"),
        ("10, 11 Pilgrims", [10, 11], "Pilgrims"),
        ("4-5, 9 and 12: Wolves", [4, 5, 9, 12], "Wolves"),
        ("17+ Dragon", [17, 18], "Dragon"),
        ("4 or less | Toads", [3, 4], "Toads"),
        ("5: 6 Orcs", [5], "6 Orcs"),
    ],
)
def test_entries_and_their_names(line, entries, name):
    assert read_names(line) == read_names(dict.fromkeys(entries, name))


@pytest.mark.parametrize("line", ["9-8 Boars", "10, 21 Pilgrims", "3-4-5 Goblins", "3 to 4 to 5 A"])
def test_entries_that_are_unclear_are_refused(line):
    with pytest.raises(ValueError, match="Line 1"):
        read_names(line)


@pytest.mark.parametrize("text", ["Shock, Coma, Death", "Shock\tComa\tDeath", "-1 H; Death"])
def test_effects_with_no_slashes_do_not_kill_at_the_first_failure(text):
    with pytest.raises(ValueError, match="are one entry"):
        Effects.parse(text)


@pytest.mark.parametrize("text", ["3 Goblins, 4 Orcs", "3: Goblins 4: Orcs", "3 Goblins; 4-6 Orcs"])
def test_entries_on_one_line_are_not_one_name(text):
    with pytest.raises(ValueError, match="run on into entry 4"):
        read_names(text)


def test_a_name_may_count_its_monsters():
    names = read_names("3 Chief, 4 guards\n4 Orcs\n17 and up Dragon")
    assert (names[3], names[18]) == ("Chief, 4 guards", "Dragon")
