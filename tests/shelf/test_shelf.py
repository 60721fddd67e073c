"""The shelf's folder, the other games' files, and the commands that read from it."""

import subprocess
import sys
from pathlib import Path

import pytest

import aee_analysis as aee
from aee_analysis.companions import yags
from aee_analysis.companions.age.names import read_names
from aee_analysis.shelf import work
from aee_analysis.shelf.companions import dumps_names, dumps_venom, loads_names, loads_venom
from aee_analysis.shelf.folder import ChangedError, Shelf, file_name

DATA = Path(__file__).parents[1] / "data"
NAMES = (DATA / "age-names-format-1.toml").read_text("utf-8")
VENOM = (DATA / "yags-venom-format-1.toml").read_text("utf-8")


def test_format_1_of_age_names_opens():
    names = read_names(loads_names(NAMES))
    assert [names[x] for x in (3, 5, 7, 18)] == [
        "Goblins",
        "Giant rats",
        "2 Ogres",
        "Drache, größer",
    ]
    assert loads_names(dumps_names(loads_names(NAMES))) == loads_names(NAMES)
    table = 'System = "AGE"\n[names]\n3 = "2 Ogres"\n4-6 = "Rats"'
    assert read_names(loads_names(table)) == read_names("3: 2 Ogres\n4-6 Rats")


def test_format_1_of_a_yags_venom_opens():
    venom = yags.Venom("35/4", "I/10 minutes", "Shock / -1 AD / Coma / Death", "Marsh adder")
    assert loads_venom(VENOM) == venom
    for each in venom, *yags.VENOMS.values():
        assert loads_venom(dumps_venom(each)) == each


@pytest.mark.parametrize(
    ("read", "text", "said"),
    [
        (loads_venom, NAMES, "not a Yags venom"),
        (loads_names, VENOM, "not a file of AGE names"),
        (loads_venom, VENOM.replace("format = 1", "format = 2"), "Update aee-analysis"),
        (loads_venom, VENOM.replace("potency", "potensy"), "no key 'potensy'"),
        (loads_venom, VENOM.replace("potency = 35", ""), "no line for potency"),
        (loads_venom, VENOM.replace("35", '"35/5"'), "drop is given twice"),
        (loads_names, NAMES.replace("18", "19"), "from 3 to 18"),
    ],
)
def test_a_file_at_fault_is_explained(read, text, said):
    with pytest.raises(ValueError, match=said):
        read(text)


@pytest.mark.parametrize("name", ["../up", "/root", "..", "a\\..\\b", "C:x", "~", "é" * 300, "\0"])
def test_no_name_leads_outside_the_folder(tmp_path, name):
    shelf = Shelf(tmp_path / "shelf")
    shelf.swap(file_name(name), None, b"x")
    assert [each.parent for each in tmp_path.rglob("*.toml")] == [shelf.folder]
    assert shelf.files() == [file_name(name)]


def test_a_path_a_link_and_a_changed_file_are_refused(tmp_path):
    shelf, outside = Shelf(tmp_path / "shelf"), tmp_path / "outside.toml"
    shelf.swap("a.toml", None, b"one")
    outside.write_bytes(b"mine")
    (shelf.folder / "link.toml").symlink_to(outside)
    with pytest.raises(ValueError, match="not the name of a file"):
        shelf.swap("../outside.toml", b"mine", b"x")
    with pytest.raises(ValueError, match="is a link"):
        shelf.swap("link.toml", b"mine", b"x")
    with pytest.raises(ChangedError):
        shelf.swap("a.toml", b"other", b"two")
    assert (outside.read_bytes(), shelf.read("a.toml")) == (b"mine", b"one")
    assert file_name("CON") == "con-1.toml"


def test_format_1_of_work_in_progress_opens(tmp_path):
    (tmp_path / ".work").mkdir()
    (tmp_path / ".work" / f"{'a' * 12}.json").write_bytes(
        (DATA / "work-format-1.json").read_bytes()
    )
    kept = work.Work(Shelf(tmp_path))
    assert kept.values["game"]["moves"] == ["1 6 2"]
    assert (kept.undo(), "game" in kept.values) == ("Play", False)


def test_a_command_finds_a_file_on_the_shelf_but_one_here_comes_first(tmp_path):
    shelf = Shelf().folder
    shelf.mkdir()
    aee.save(aee.Poison(7, 2), shelf / "marsh-adder.toml")

    def run(*words):
        command = [sys.executable, "-m", "aee_analysis", *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)

    done = run("analyse", "Marsh adder")
    assert "7 dice" in done.stdout
    assert "from your shelf" in done.stderr
    aee.save_party([aee.Victim({"HP": 9}, name="Ash")], shelf / "party.toml")
    aee.save(aee.Poison(3, 2, harm={"HP": [1, 2]}), tmp_path / "marsh-adder.toml")
    done = run("party", "party", "marsh-adder.toml")
    assert "Ash" in done.stdout
    assert "marsh-adder" not in done.stderr
    assert "3 dice" in run("analyse", "Marsh adder").stdout
