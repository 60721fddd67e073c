"""The workbench, driven as its browser half drives it."""

import html

import pytest

import aee_analysis as aee
from aee_analysis.companions import yags
from aee_analysis.poison.files import dumps
from aee_analysis.shelf.companions import loads_names, loads_venom
from aee_analysis.shelf.folder import Shelf
from aee_analysis.widgets import options
from aee_analysis.widgets.companions import age, discomfort, e6
from aee_analysis.widgets.companions import yags as yags_boards
from aee_analysis.widgets.page.views import MAKERS
from aee_analysis.widgets.page.workbench import Workbench

COBRA = aee.examples()["Cobra venom"]


class Page(Workbench):
    def at(self, view):
        self.order("go", view)
        assert self.view == view, self.bar.notice
        return self.panes[view].board if view in self.panes else html.unescape(self.listing.value)

    def move(self, view, **values):
        board = self.at(view)
        for name, value in values.items():
            board.controls[name].set(value)
            self.settle()
        return board

    def reloaded(self):
        return Page(self.work.shelf, self.bar.token)

    def said(self, do, what=""):
        self.order(do, what)
        return html.unescape(self.bar.notice)


@pytest.fixture
def page(tmp_path):
    return Page(Shelf(tmp_path / "shelf"))


def test_looking_builds_only_what_is_opened_and_changes_nothing(page):
    assert list(page.panes) == ["Explore"]
    for view in MAKERS:
        assert page.at(view).message.value == "", view
    assert not page.bar.can_undo
    assert not page.work.shelf.folder.exists()


def test_the_views_share_the_poison(page):
    views = "Options", "Play", "Party", "Tables", "Publish"
    for view in views:
        page.at(view)
    page.order("explore", dumps(COBRA))
    assert [page.at(view).poison for view in views] == [COBRA] * 5
    page.move("Options", n=COBRA.n + 1)
    assert page.at("Explore").poison == COBRA.but(n=COBRA.n + 1)
    page.move("Tables", balm=True)
    assert not page.at("Explore").poison.balm


@pytest.mark.parametrize("poison", aee.examples().values(), ids=aee.examples())
def test_the_options_hand_back_all_that_they_do_not_show(poison):
    board = options.options()
    with board.holding():
        board.show(poison)
    if poison.levels:
        board._compared(board.settings)
    assert board.poison == poison


def test_an_example_can_be_undone_and_redone_even_after_a_restart(page):
    explorer = page.move("Explore", n=9, name="Mine")
    mine = explorer.poison
    explorer.preset.set(COBRA)
    page.settle()
    page.order("undo")
    assert explorer.poison == mine
    page.order("redo")
    assert explorer.poison == COBRA
    later = Page(page.work.shelf)
    assert later.at("Explore").poison == COBRA
    for expected in mine, mine.but(name=""), mine.but(name="", n=5):
        later.order("undo")
        assert later.at("Explore").poison == expected
    assert not later.bar.can_undo


def test_a_drag_is_one_step(page, monkeypatch):
    monkeypatch.setattr("aee_analysis.shelf.work._PAUSE", 1e9)
    for n in 6, 7, 8:
        explorer = page.move("Explore", n=n)
    page.order("undo")
    assert (explorer.poison.n, page.bar.can_undo) == (5, False)


def test_all_work_survives_a_reload(page):
    page.at("Explore").pin.value = True
    page.move("Explore", n=3, harm="HP = 1, 2 +")
    page.at("Play").enter("1 6 2")
    page.settle()
    page.at("Party").add_member()
    page.settle()
    page.move("Party", name="Ash", pools="HP=")
    page.move("Design a poison", rolls=4.0, n=(3, 9), row=2)
    page.move("Convert", dc=17)
    page.move("Discomfort", Wind=page.at("Discomfort").controls["Wind"].widget.options[2][1])
    page.move("Yags: a venom", potency=33, dose=yags_boards._DOSES[0])
    before = {view: page.at(view).settings for view in [*page.panes]}
    again = page.reloaded()
    assert again.view == page.view
    assert again.at("Explore").pinned.poison.n == 5
    assert {view: again.at(view).settings for view in before} == before
    assert again.at("Explore").message.value == page.at("Explore").message.value != ""
    assert again.at("Play").tracker.story == page.at("Play").tracker.story != []
    assert [each.name for each in again.at("Party").party] == ["", "Ash"]


def test_an_event_at_fault_and_an_uploaded_table_survive_a_reload(page):
    events = page.move("Explore", events="after=2, dose").controls["events"].widget
    events.forms[0].controls["heal"].set('2d4, "')
    page.settle()
    assert "aee-fault" in events.forms[0].controls["heal"].box._dom_classes
    page.at("Check a table").take("mine.csv", b"T,N,E\n1,1,7\n")
    page.settle()
    again = page.reloaded()
    assert "mine.csv" in again.at("Check a table").words.value
    assert again.at("Explore").controls["events"].widget.settings == events.settings
    assert again.at("Explore").message.value == page.at("Explore").message.value != ""
    for _ in range(2):
        again.order("undo")
    assert "mine.csv" not in again.at("Check a table").words.value
    assert again.at("Explore").message.value == ""


def test_an_events_boxes_speak_of_the_die(page):
    explorer = page.move("Explore", events="after=2, sixes=1", die=10)
    events = explorer.controls["events"].widget
    events.adder.widget.label = "A medic"
    for die, word in (10, "successes"), (6, "sixes"):
        explorer.change(die=die)
        for box in (form.controls["sixes"] for form in events.forms):
            assert box.widget.description == word.title()
            assert word in box.box.children[-1].value


def test_a_game_outlasts_a_change_of_poison(page):
    page.at("Play").enter("1 6 2 2 2")
    page.order("explore", dumps(COBRA))
    board = page.at("Play")
    assert board.tracker.earlier
    assert "another poison" in page.bar.notice
    page.order("new_game")
    assert (board.poison, board.tracker.earlier) == (COBRA, None)
    page.order("undo")
    assert board.tracker.entry == "1 6 2 2 2"


def test_two_pages_keep_their_own_work(page):
    page.move("Explore", n=6)
    fresh, twin = Page(page.work.shelf), page.reloaded()
    for each, t in (page, 7), (fresh, 8), (twin, 9):
        each.move("Explore", t=t)
    assert [each.reloaded().at("Explore").poison.t for each in (page, fresh, twin)] == [7, 8, 9]
    assert fresh.bar.token in page.at("Shelf")
    page.order("take_up", fresh.bar.token)
    assert page.at("Explore").poison.t == 8


def test_saving_asks_before_it_replaces_what_it_has_not_seen(page):
    path, other = page.work.shelf.folder / "asp.toml", Page(page.work.shelf)
    assert "needs a name" in page.said("save", " ")
    assert "Saved" in page.said("save", "Asp")
    assert page.move("Explore", n=6).poison.name == "Asp"
    assert "Saved" in page.said("save", "Asp")
    later = Page(page.work.shelf)
    later.move("Explore", n=7)
    assert "on the shelf already" in later.said("save", "Asp")
    assert "on the shelf already" in other.said("save", "ASP")
    assert "asp-2.toml" in other.said("keep_both")
    by_hand = path.read_bytes() + b"# my note\n"
    path.write_bytes(by_hand)
    assert "changed outside" in page.said("save", "Asp")
    assert path.read_bytes() == by_hand
    page.order("replace")
    assert path.read_bytes() != by_hand
    page.order("undo")
    assert path.read_bytes() == by_hand
    path.write_bytes(later := by_hand + b"# more\n")
    assert "changed outside" in page.said("undo")
    assert path.read_bytes() == later


def test_a_form_at_fault_is_not_saved(page):
    page.move("Explore", harm="HP = 2 +")
    assert "Mend" in page.said("save", "Asp")
    assert not page.work.shelf.files()


def test_every_kind_is_saved_and_opened(page, tmp_path):
    page.move("Party", name="Ash")
    page.order("save", "Heroes")
    page.move("AGE: rolls until met", names="3-18 Bats")
    page.order("save", "Caves")
    assert page.at("AGE: encounter table").settings["names"] == "3-18 Bats"
    page.move("Yags: a venom", potency=33)
    page.order("save", "Toad")
    page.move("Convert", dc=17)
    page.order("save", "Ichor")
    shelf = page.work.shelf
    assert aee.load_party(shelf.folder / "heroes.toml")[0].name == "Ash"
    assert loads_names(shelf.read("caves.toml")) == "3-18 Bats"
    assert loads_venom(shelf.read("toad.toml")).potency == 33
    (shelf.folder / ".work").rename(tmp_path / "gone")
    fresh = Page(shelf)
    for file, name, value in [
        ("heroes", "name", "Ash"),
        ("caves", "names", "3-18 Bats"),
        ("toad", "name", "Toad"),
        ("ichor", "dc", 17),
    ]:
        fresh.order("open", f"{file}.toml")
        assert fresh.panes[fresh.view].board.settings[name] == value
    assert [each.name for each in fresh.at("Publish").shelf] == ["Ichor"]
    assert "Ichor" in fresh.move("Party", shelf=True).below.value


def test_a_broken_file_is_named_and_harms_nothing(page):
    page.order("save", "<b>Asp")
    folder = page.work.shelf.folder
    (folder / "torn.toml").write_bytes(b"n = \xff")
    (folder / "folder.toml").mkdir()
    (folder / ".work" / f"{'0' * 12}.json").write_text("{", "utf-8")
    later = Page(page.work.shelf)
    assert "000000000000.json" in later.bar.notice
    assert later.at("Explore").poison.name == "<b>Asp"
    assert later.at("Shelf").count("cannot be opened") == 2
    assert "<b>Asp" not in later.listing.value
    assert len(later.at("Publish").shelf) == 1
    later.order("remove", "torn.toml")
    assert not (folder / "torn.toml").exists()
    later.order("undo")
    assert (folder / "torn.toml").read_bytes() == b"n = \xff"


def test_a_shelf_that_cannot_be_written_says_so(page):
    page.work.shelf.folder.write_bytes(b"")
    assert page.move("Explore", n=6).poison.n == 6
    assert "not being kept" in page.bar.notice


def test_no_control_is_idle_or_stale_unseen():
    attacks = e6.attacks()
    assert attacks.controls["multiplier"].widget.disabled
    attacks.change(nonlethal=True)
    assert not attacks.controls["multiplier"].widget.disabled

    venom = yags_boards.poison()
    venom.controls["potency"].set(41)
    assert (venom.settings["preset"], venom.settings["name"]) == ("Your own", "")
    venom.controls["preset"].set("D")
    assert yags_boards.venom_of(venom.settings) == yags.VENOMS["D"]

    day = discomfort.exposure()
    day.change(Air="")
    before = day.words.value
    day.change(direct=True)
    assert day.words.value == before

    table = age.table()
    search = age.until_met(like=table)
    search.change(names="3-18 Bats")
    assert "Bats" in table.below.value


def test_the_options_leave_slow_ranges_until_they_are_asked_for(monkeypatch):
    monkeypatch.setattr(options, "_PATIENCE", 0)
    monkeypatch.setattr("aee_analysis.markov.distributions.budget._GRACE", 0)
    board = options.options(aee.Poison(3, 2, harm={"HP": [0, 2]}, victim=aee.Victim({"HP": 17})))
    assert ("…" in board.below.value, board.finish.layout.display) == (True, None)
    board.finish.click()
    assert ("…" in board.below.value, board.finish.layout.display) == (False, "none")


def test_a_spreadsheet_on_the_shelf_opens_as_the_party_and_is_never_written(page):
    sheet = page.work.shelf.folder / "heroes.csv"
    sheet.parent.mkdir()
    sheet.write_text(content := "Name;HP\nMira;38\nBran;52\n", "utf-8")
    sheet.with_name("loot.CSV").write_text("gold\n", "utf-8")
    listed = page.at("Shelf")
    assert "Mira, Bran" in listed
    assert "loot.CSV</b> cannot be opened as a party" in listed
    assert "Remove" not in listed
    page.order("open", "heroes.csv")
    assert [each.name for each in page.at("Party").party] == ["Mira", "Bran"]
    page.order("save", "heroes")
    assert aee.load_party(sheet.with_suffix(".toml")) == aee.load_party(sheet)
    assert sheet.read_text("utf-8") == content


def test_the_article_is_checked_in_the_page(page):
    board = page.move("Check the article", part="Slips in its table", file="pocket.pdf")
    assert "6 slipped" in board.words.value
    assert "By the recipe" in board.below.value
    assert "data:application/pdf;base64,JVBER" in board.below.value


def test_tables_count_the_victim_and_the_events_as_the_command_does(page):
    inputs = {"harm": [1, 5], "victim": aee.Victim({"HP": 12}), "events": "after=1, dose"}
    page.order("explore", dumps(aee.Poison(3, 3, **inputs)))
    board = page.move("Tables", n=(3, 3), t=(3, 3), show="outcomes")
    assert f"{aee.analyse(n=3, t=3, **inputs).chances['dead']:.2f}<" in board.below.value
    assert "another dose" in board.below.value
    assert "Victim: " not in page.move("Tables", victim=False).below.value


def test_other_views_say_when_they_do_not_show_what_was_typed(page):
    assert "not the poison" not in page.at("Options").words.value
    page.move("Explore", die=10, harm="1, 2, 3dx(")
    assert "Explore has a box to mend" in page.said("go", "Publish")
    assert "not the poison" in page.at("Options").words.value
    page.move("Explore", harm="1, 2")
    assert not page.said("go", "Publish")


def test_number_boxes_take_a_sign_and_a_die(page):
    board = page.move("Explore", victim=True)
    for name, typed in ("bonus", "+1"), ("die", "d10"):
        board.controls[name].typed.value = typed
    assert (board.poison.victim.bonus, board.poison.die) == (1, 10)


def test_damage_reduction_is_armour_and_an_armour_class_is_not(page):
    assert page.move("Explore", victim=True, armour="DR 5").poison.victim.armour == 5
    assert "no armour class" in page.move("Explore", armour="AC 16").message.value
