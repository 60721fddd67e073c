import base64
import gzip
import json
import math
import random
import re
from urllib.parse import urlencode

import pytest

import aee_analysis as aee
from aee_analysis.dice import Dice
from aee_analysis.export.calculator import calculator
from aee_analysis.poison.poison import BANGS, OPTIONS
from aee_analysis.poison.presets import references
from aee_analysis.words import percent
from tests.browser import launched
from tests.export.test_tables import run

NASTY = '</script><img src=x onerror="alert(1)">{{ 7 * 7 }}'


def figures_of(content):
    packed = re.search(rb'type="application/gzip">(.*?)<', content)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))["courses"]


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture(scope="module")
def general(tmp_path_factory):
    path = tmp_path_factory.mktemp("calculator") / "calculator.html"
    assert run("calculator", "-n", "1-4", "-t", "2-3", "-o", path).exit_code == 0
    return path


@pytest.fixture
def visit(browser):
    """Opens a file on a phone that is offline. It may ask for nothing, and throw nothing."""
    faults = []
    with browser.new_context(viewport={"width": 390, "height": 800}, offline=True) as context:
        context.on("request", lambda x: x.is_navigation_request() or faults.append(x.url))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: faults.append(message.text))

        def visit(path, settings=""):
            page = context.new_page()
            page.goto(f"{path.as_uri()}#{settings}")
            page.wait_for_selector("#headline div")
            return page

        yield visit
    assert not faults


def rows(page, name):
    cells = "rows => rows.map(row => [row.cells[0].textContent, row.cells[1].textContent])"
    return dict(page.locator(f"#{name} tr").evaluate_all(cells))


def headline(page):
    texts = (page.locator(f"#headline {tag}").all_text_contents() for tag in ("small", "b"))
    return dict(zip(*texts, strict=True))


def reads(text, value):
    if value == math.inf:
        return text in ("∞", "Infinite")
    if 0 < value < 0.01:
        return text == "<0.01"
    last_digit = 10 ** (math.floor(math.log10(value or 1)) - 2)
    return abs(float(text.replace(",", "")) - value) <= 0.502 * last_digit


def assert_shows(page, course):
    assert reads(headline(page)["Mean rolls"], course.rolls.mean)
    for text, count in zip(rows(page, "k").values(), course.k_means, strict=True):
        assert reads(text, count)
    chances = sorted(filter(None, course.chances.values()), reverse=True)
    most = 1 if len(chances) == 1 else 0.9999
    assert list(rows(page, "ends").values()) == [percent(min(x, most)) for x in chances]
    bars = rows(page, "bars")
    assert bars or course.rolls.finite < 0.001
    for span, text in bars.items():
        ends = list(map(int, span.split(" to ")))
        chance = course.time.cdf(ends[-1]) - course.time.cdf(ends[0] - 1)
        assert float(re.sub("[a-z %]", "", text)) == pytest.approx(
            min(max(100 * chance, 0.1), 99.9), abs=0.06
        )


def test_the_page_agrees_with_analyse_at_random_settings(general, visit):
    page, chance, kinds = visit(general), random.Random(15), set()
    for _ in range(30):
        n, t, bang = chance.randint(2, 4), chance.randint(2, 3), chance.choice([None, *BANGS])
        options = {name: chance.random() < (0.6 if name == "worse" else 0.3) for name in OPTIONS}
        harm = chance.choices(["0", "0", "3", "d4", "2d6 + 1", "3D8-2", "1d4+1d6"], k=n + 1)
        settings = {"n": n, "t": t, "bang": bang or ""} | {f"k{k}": x for k, x in enumerate(harm)}
        settings |= {name: "on" for name in OPTIONS if options[name]}
        page.goto(f"{general.as_uri()}#{urlencode(settings)}")
        page.evaluate("new Promise(requestAnimationFrame)")
        course = aee.analyse(n=n, t=t, bang=bang, harm={"HP": harm}, **options)
        assert_shows(page, course)
        assert reads(headline(page)["Mean harm"], course.harm["HP"].mean), settings
        kinds.add((course.accuracy.always_ends, course.accuracy.has_mean))
    assert len(kinds) == 3


def test_it_is_honest_about_no_mean_no_end_and_no_die(general, visit):
    assert "there is no average" in visit(general, "worse=on").inner_text("#lines")
    page = visit(general, "n=1&devastating=on&k0=0")
    assert "It never ends." in page.inner_text("#lines")
    assert headline(page) == {"Mean rolls": "Infinite", "Mean harm": "0", "Cured": "0%"}
    page.get_by_role("combobox", name="Bang").select_option("fading")
    assert "needs more dice" in page.inner_text("#headline")
    assert page.is_hidden("#results")


def test_harm_is_read_whole_or_refused(general, visit):
    page = visit(general, "k0=1")
    box, rolls = page.get_by_label("K=0"), aee.analyse(n=4, t=3).rolls.mean
    for text in "7", " 2D6 + 1 ", "d20", "2d4−2", "1+1d6", "1d6+2d8":
        box.fill(text)
        assert reads(headline(page)["Mean harm"], rolls * float(Dice.parse(text).mean)), text
    for text in "2d", "1 2", "1,000", "1.5", "-1", "1d4-2", "2d6 HP", "d0", "8-1d4", "2+", NASTY:
        box.fill(text)
        assert headline(page)["Mean harm"] == "?", text
        assert f"K=0: “{text}”" in page.inner_text("#harm-fault")


def test_the_keyboard_sets_it_and_the_address_shares_it(general, visit):
    page = visit(general)
    for key in "Tab", "ArrowLeft", "Tab", "ArrowLeft", "Tab", "Space":
        page.keyboard.press(key)
    page.get_by_label("K=1").fill("2d6+1")
    page.wait_for_url(re.compile("2d6"))
    assert page.inner_text("#title") == "3 dice until 2 sixes, Exhaustion"
    shared = visit(general, page.url.partition("#")[2])
    assert shared.inner_text("main") == page.inner_text("main")
    assert shared.evaluate("document.documentElement.scrollWidth") == 390
    assert "no n=9 or bang=big," in visit(general, "n=9&bang=big").inner_text("#link")


def test_a_poisons_page_has_its_death_and_its_words_as_text(tmp_path, visit):
    poison = aee.Poison(
        5,
        4,
        die=10,
        cure_on=8,
        harm={"HP": [1, 3, "2d6", "6d6+2"]},
        victim=aee.Victim({"HP": 20}, armour=1),
        events=[
            {"after": 0, "chance": 0.2, "cure": True},
            {"after": 2, "dose": True, "chance": 0.6, "name": NASTY},
        ],
        name=NASTY,
        description=NASTY,
        endings={"dead": "</script> down"},
    )
    aee.save(poison, tmp_path / "p.toml")
    assert run("calculator", tmp_path / "p.toml", "-o", tmp_path / "p.html").exit_code == 0
    page = visit(tmp_path / "p.html")
    assert page.title() == page.inner_text("h1") == NASTY
    assert not page.locator("img").count()
    assert "K=3 or more: 6d6+2 HP" in page.inner_text("#results")
    assert page.get_by_text("Chance of ending on each turn").is_visible()
    for n, t in (5, 4), (3, 6), (7, 2):
        page.get_by_label("Dice (N)").fill(str(n))
        page.get_by_label("Target (T)").fill(str(t))
        course = aee.analyse(poison, n=n, t=t)
        assert_shows(page, course)
        assert headline(page)["</script> down"] == percent(course.chances["dead"])
        assert reads(headline(page)["Mean HP"], course.harm["HP"].mean)


def test_a_poisons_sliders_leave_a_die_to_roll_and_progress_is_told():
    shares = []
    page = calculator(aee.Poison(4, 1, bang="bigger", fixed=3), progress=shares.append)
    assert list(figures_of(page)) == [f"n={n}&t={t}" for n in (4, 5, 6) for t in (1, 2, 3)]
    assert shares == pytest.approx([done / 9 for done in range(1, 10)])


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("c.pdf", {}, "must end in .html"),
        ("c.html", {"n": "1,3"}, "no gaps"),
        ("c.html", {"n": "1-21"}, "1 to 20"),
        ("c.html", {"t": "1-99"}, "400"),
        ("c.html", {"worse": True}, "one poison's page"),
        ("c.html", {"poison": references()["Torpor"]}, "Torpor is met with saving throws"),
        ("c.html", {"poison": "cobra.toml"}, "cobra.toml"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(tmp_path, name, settings, message):
    with pytest.raises(ValueError, match=message):
        aee.save_calculator(tmp_path / name, **settings)
    assert not list(tmp_path.iterdir())
