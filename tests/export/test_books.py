"""Books, and cards in each format, as their readers get them."""

import io
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from PIL import Image
from pypdf import PdfReader

import aee_analysis as aee
from aee_analysis.export.book import compose
from aee_analysis.export.cards import card
from aee_analysis.export.instructions import AFTER, ROLL, rules
from aee_analysis.export.markup import plain
from aee_analysis.export.setting import set_as
from aee_analysis.poison.source import CREDIT
from aee_analysis.words import percent
from tests.cli.test_cli import run  # noqa: F401
from tests.export.test_tables import NAMES, pages, squeezed

# ruff: noqa: F811

ENGINE, SAVES, STAGES = map(aee.examples, ("engine", "saves", "stages"))
COBRA, MALICE = ENGINE["Cobra venom"], SAVES["Malice"]
ASP = aee.Poison(4, 4, name="Asp", harm=[0, 1, 3, 8, 12], victim=aee.Victim({"HP": 12}))
PARTY = {"Knight": {"HP": 20}, "Mage": {"HP": 12}, "Golem": {"STONE": 9}}
# Its one die may run out, but the dose brings it back, and then the cure is sure.
UNDONE = aee.Poison(
    1, 2, exhaustion=True, events=[{"after": 2, "dose": True}, {"after": 2, "cure": True}]
)
TEXTS = "pdf", "md", "html"
SRD = "Creative Commons Attribution 4.0 International License"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def soup(content, format):
    text = content.decode()
    page = MarkdownIt().enable(["table", "strikethrough"]).render(text) if format == "md" else text
    return BeautifulSoup(page, "html.parser")


def read(content, format):
    """What a reader sees, without its spaces."""
    if format == "pdf":
        return squeezed("".join(pages(content)))
    page = soup(content, format)
    return squeezed((page.body or page).text)


def book(poisons, format="md", **settings):
    return read(set_as(format, "A4", **compose(poisons, **settings)), format)


def has(text, *phrases):
    return [squeezed(each) in text for each in phrases]


@pytest.mark.parametrize("format", TEXTS)
@pytest.mark.parametrize("compact", [False, True])
def test_a_card_has_its_words_its_odds_and_its_credit(format, compact):
    worded = ASP.but(effects={2: "blind"}, endings={"dead": "down"}, price="5 gp", source="Me")
    text = read(card(worded, format, compact=compact), format)
    assert all(has(text, "Asp", "3 HP; blind", "down 10.2%", "5 gp", "Source: Me", CREDIT))
    assert has(text, "Roll the pool") == [not compact]


@pytest.mark.parametrize("format", TEXTS)
def test_a_player_sees_no_odds(format):
    poisons = ASP, SAVES["Pale tincture"], STAGES["Bog lung"]
    made = [card(x, format, player=True, compact=y) for x in poisons for y in (False, True)]
    for text in [*(read(each, format) for each in made), book(poisons, format, player=True)]:
        assert not re.search("%|average|[Cc]hance|Mean|odds", text)
        assert re.search("8HP|1d6poison|1d4CON", text)
    assert not any(b"<img" in each for each in made)


@pytest.mark.parametrize("format", TEXTS)
def test_a_reference_poison_is_credited_wherever_it_is(format):
    for settings in {}, {"compact": True}, {"player": True}:
        assert all(has(read(card(MALICE, format, **settings), format), SRD))
    assert book([MALICE, SAVES["Torpor"]], format).count(squeezed(MALICE.source)) == 1


def test_a_partys_table_credits_its_poisons():
    notes = aee.party_table([MALICE, SAVES["Torpor"], ASP], PARTY).notes
    assert sum(SRD in note for note in notes) == 1


@pytest.mark.parametrize(
    ("poison", "ending", "is_listed"),
    [
        (COBRA, "Out of dice", False),
        (COBRA.but(t=7), "Out of dice", True),
        (COBRA.but(t=7), "Cured, if", False),
        (COBRA.but(max_rolls=1), "Dead, if", False),
        (UNDONE, "Out of dice, if", True),
        (aee.Saves(dc=25, first="1d6"), "resisted", False),
        (aee.Saves(dc=15, first="1d6"), "resisted", True),
    ],
)
def test_an_ending_is_listed_only_if_it_can_happen(poison, ending, is_listed):
    assert has(read(card(poison, "md"), "md"), ending) == [is_listed]


def test_a_picture_is_written_again_without_force():
    for _ in range(2):
        aee.save_card(ASP, "asp.png", "sealed", compact=True)
    with Image.open("asp.png") as picture:
        assert picture.height < picture.width < 1000
        assert len(picture.convert("L").getcolors()) > 100


MARKUP = [*NAMES, "# a", "1. b", "- c", "---", "<script>x</script> &amp;", "![a](b) ~~c~~ {{d}}"]


@pytest.mark.parametrize("format", TEXTS)
def test_text_stays_text(format):
    def poison(x):
        words = dict.fromkeys(["name", "description", "delivery", "source"], x)
        events = [{"name": x, "after": 1, "sixes": 1}]
        said = {"effects": {1: f"sick {x}"}, "endings": {"cured": f"well {x}"}}
        return aee.Poison(2, 2, harm={x: [1]}, events=events, **words, **said)

    title, party = " ".join(NAMES), {x: {"HP": 3} for x in MARKUP}
    content = compose(map(poison, MARKUP), title=title, author=title, party=party)
    whole = set_as(format, "A4", **content)
    made = [(x, whole) for x in MARKUP] + [
        (x, card(poison(x), format, player=True)) for x in MARKUP
    ]
    texts = {content: read(content, format) for _, content in made}
    for x, content in made:
        assert all(has(texts[content], f"1 {x}; sick {x}", f"ell {x}", f"Source: {x}")), x
    if format != "pdf":
        page = soup(whole, format)
        assert page.h1.text == title
        assert set(MARKUP) <= {each.text for each in page("h3")}
        assert set(MARKUP) <= {each.text for each in page(["i", "em"])}
        assert not page(["script", "img", "code", "s"])


@pytest.mark.parametrize("mark", ["[[", "==", "%%", "::", "{{", "$[", "\\page"])
def test_obsidians_and_homebrewerys_marks_are_broken(mark):
    escaped = plain(f"{mark}a {mark} b")
    assert mark not in re.sub(r"\\.", "_", escaped)
    assert MarkdownIt().renderInline(escaped) == f"{mark}a {mark} b"


def test_only_the_rules_in_use_are_stated_and_only_once():
    text = book([ASP, COBRA, COBRA.but(name="Twin")])
    assert text.count(squeezed("Sixes that count leave the pool")) == 1
    assert not any(has(text, "Balm", "locked", "Out of dice", "d20", "Events", "Rerolls"))
    assert not any(has(book([MALICE]), "sixes", "tick", "stage", "Campaign Mastery"))


def test_the_examples_rules_are_the_engines_steps_in_order():
    (engine,) = compose([*ENGINE.values(), COBRA.but(t=7)], player=True)["rules"]
    stated = [
        x.label for x in engine["roll"] + engine["after"] if x.label not in ("Doses", "Events")
    ]
    assert stated == [each.label for each in rules(ROLL | AFTER) if each.label != "Rerolls"]


@pytest.mark.parametrize("format", TEXTS)
def test_a_book_compares_its_poisons_and_against_a_party(format):
    text, dead = book([ASP, COBRA], format, party=PARTY), aee.against(ASP, PARTY)["dead"]
    anyone = percent(aee.casualties(ASP, PARTY).at_least_one)
    assert all(has(text, "Contents", "Asp 4d6, T 4 6.1 rolls 5.3 HP 12 HP dead 10.2%"))
    assert all(has(text, f"Asp {percent(dead['Knight'])} 10.2% – {anyone}"))


def test_a_course_with_no_end_or_no_mean_says_so():
    endless = aee.Poison(1, 1, devastating=True, name="Endless", harm=[1])
    text = book([endless, aee.Poison(3, 2, worse=True, name="Slow")])
    assert all(has(text, "Endless 1d6, T 1 never ends no average for HP", "T 2 no average"))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_block_is_whole_on_the_page_that_the_contents_give(paper):
    poisons = [*ENGINE.values(), *SAVES.values(), *STAGES.values()]
    found = list(map(squeezed, pages(aee.save_book(poisons, "b.pdf", paper=paper).read_bytes())))
    for poison in poisons:
        page = int(re.search(re.escape(squeezed(poison.name)) + r"\.*([0-9]+)", found[1])[1])
        assert all(has(found[page - 1], poison.description)), poison.name
    assert sum(page.count("Howitends") for page in found) == len(poisons)


@pytest.mark.parametrize(
    "command",
    [
        "card asp.toml",
        "card asp.toml --compact",
        "book asp.toml",
        "table -n 2",
        "party p.toml asp.toml",
    ],
)
def test_every_pdf_takes_either_paper(run, command):
    aee.save(ASP, "asp.toml")
    aee.save_party(PARTY, "p.toml")
    for flags, width in ([], 595), (["--paper", "letter"], 612):
        assert run(*command.split(), "-o", "out.pdf", *flags)[0] == 0
        made = PdfReader(io.BytesIO(Path("out.pdf").read_bytes()))
        assert {round(page.mediabox.width) for page in made.pages} == {width}
    status, _, message = run(*command.split(), "-o", "out.pdf", "--paper", "A3")
    assert (status, "'A4', 'Letter'" in message) == (2, True)


def test_a_folder_is_read_in_order_and_a_file_lends_its_name(run):
    Path("mine").mkdir()
    aee.save(ASP.but(name=""), "mine/black-lotus.toml")
    aee.save(MALICE, "mine/A.toml")
    assert run("book", "mine", "-o", "b.md", "-o", "b.html", "--title", "Fangs")[0] == 0
    assert "- Malice\n    - Black lotus" in Path("b.md").read_text("utf-8")
    assert "<h1>Fangs</h1>" in Path("b.html").read_text("utf-8")


@pytest.mark.parametrize(
    "content",
    [None, "n = 0\nt = 1", "\0", 'system = "saves"\ndc = 9\nagain = "1 CON"\nweakens = "CON=2"'],
)
def test_one_bad_file_is_named_and_nothing_is_written(run, content):
    aee.save(ASP, "asp.toml")
    old = aee.save_book(["asp.toml"], "old.md").read_bytes()
    if content:
        Path("bad.toml").write_text(content, "utf-8")
    status, out, message = run("book", "asp.toml", "bad.toml", "-o", "new.pdf", "-o", "old.md")
    assert (status, out, "bad.toml" in message) == (2, "", True)
    assert (Path("new.pdf").exists(), Path("old.md").read_bytes()) == (False, old)


def test_a_book_replaces_only_what_it_may(run):
    aee.save(ASP, "asp.toml")
    assert [run("book", "asp.toml")[0] for _ in range(2)] == [0, 2]
    assert run("book", "asp.toml", "-o", "book.pdf")[0] == 0
    Path("mine.md").write_text("my notes", "utf-8")
    assert run("book", "asp.toml", "-o", "new.html", "-o", "mine.md")[0] == 2
    assert (Path("new.html").exists(), Path("mine.md").read_text("utf-8")) == (False, "my notes")
    assert run("book", "asp.toml", "-o", "mine.md", "--force")[0] == 0
    assert run("book", "asp.toml", "-o", "asp.toml", "--force")[0] == 2


@pytest.mark.parametrize(
    ("poisons", "settings", "message"),
    [
        ([], {}, "1 to 500"),
        ([ASP] * 501, {}, "1 to 500"),
        ([3], {}, "made of poisons"),
        (".", {}, "no poison file"),
        (ASP, {"player": True, "party": PARTY}, "takes no party"),
    ],
)
def test_refusals(poisons, settings, message):
    with pytest.raises(ValueError, match=message):
        aee.save_book(poisons, "b.pdf", **settings)


def test_a_stat_block_calls_an_effect_by_its_words_if_they_are_few(tmp_path):
    def said(words):
        poison = aee.Poison(1, 1, effects={1: words})
        return aee.save_card(poison, tmp_path / "block.md", compact=True).read_text("utf-8")

    assert "**Effects met:** queasy: 50%." in said("queasy")
    assert "**Effects met:** K=1: 50%." in said("queasy, " * 4 + "and worse")
