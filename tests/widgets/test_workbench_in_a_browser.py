"""The workbench in Chromium. The tests share one server and one page."""

import pypdf
import pytest
from playwright.sync_api import expect

import aee_analysis as aee
from aee_analysis.widgets.page.views import MAKERS, SHELF
from tests.browser import AEE, launched, page_at, served

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 800}
expect.set_options(timeout=90_000)

# What sticks out of the window, or is wider than a box that hides the rest or scrolls sideways.
CUT_OFF = """() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))
    .then(() => [...document.querySelectorAll(".aee-page, .aee-page *")]
    .filter((part) => part.checkVisibility() && !part.matches("input, textarea, [class*=noUi]"))
    .filter((part) => part.getBoundingClientRect().right > innerWidth + 1 || (
        part.clientWidth > 1 && part.scrollWidth > part.clientWidth + 1 &&
        !part.matches("select") && getComputedStyle(part).overflowX !== "visible"))
    .map((part) => `${part.className}: ${part.textContent.slice(0, 40)}`))"""


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    (folder / "torn.toml").write_text("n = ", "utf-8")
    aee.save(aee.examples()["Cobra venom"], folder / "cobra.toml")
    return folder


@pytest.fixture(scope="module")
def page(shelf):
    with (
        launched() as browser,
        served(*AEE, "app", shelf) as server,
        page_at(browser, server.address, **LAPTOP) as page,
    ):
        yield page


def settled(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return page.locator(".aee-views > :visible")


def go(page, view):
    page.get_by_label("View", exact=True).select_option(view, force=True)
    return settled(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    return settled(page)


@pytest.mark.parametrize("view", [*MAKERS, SHELF])
def test_a_view_is_whole_on_a_laptop_and_on_a_phone(page, view):
    board = go(page, view)
    expect(board.locator(".aee-results, .aee-item").first).to_contain_text(" ")
    expect(board.locator(".aee-stale")).to_have_count(0)
    cut_off = {}
    for size in (LAPTOP, PHONE) if page.viewport_size == LAPTOP else (PHONE, LAPTOP):
        page.set_viewport_size(size)
        cut_off[size["width"]] = page.evaluate(CUT_OFF)[:3]
        assert page.locator(".aee-bar").bounding_box()["height"] < 40
    assert cut_off == {390: [], 1366: []}


def test_the_tabs_go_by_keyboard(page):
    page.set_viewport_size(LAPTOP)
    go(page, "Explore")
    page.get_by_role("tab", name="Explore").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("tab", name="Design")).to_have_attribute("aria-selected", "true")


def test_a_row_makes_a_card_or_opens_in_the_explorer_and_is_saved(page, shelf):
    row = go(page, "Design a poison").locator("tr", has_text="Explore").nth(1)
    with page.expect_download() as file:
        row.get_by_role("button", name="Download").click()
    with page.expect_download() as card:
        row.get_by_role("button", name="Card").click()
    poison = aee.load(file.value.path())
    assert f"{poison.n} dice" in pypdf.PdfReader(card.value.path()).pages[0].extract_text()
    row.get_by_role("button", name="Explore").click()
    expect(page.get_by_role("tab", name="Explore")).to_have_attribute("aria-selected", "true")
    press(page, "Save")
    page.keyboard.type("Asp")
    page.keyboard.press("Enter")
    expect(page.locator(".aee-notice")).to_contain_text("Saved as")
    assert aee.load(shelf / "asp.toml") == poison.but(name="Asp")


def test_a_half_typed_box_survives_a_reload(page):
    go(page, "Party").get_by_role("textbox", name="Points").fill("HP=4")
    page.reload()
    expect(page.get_by_role("textbox", name="Points")).to_have_value("HP=4")
    expect(settled(page)).to_contain_text("of 4 on average")


def test_work_and_its_history_survive_a_reload(page):
    expect(go(page, SHELF).locator(".aee-broken")).to_contain_text("torn.toml")
    expect(press(page, "Open cobra.toml")).to_contain_text("Cobra venom")
    board = go(page, "Play")
    board.get_by_role("button", name="Roll for me").click()
    again = page.get_by_role("button", name="Start again")
    expect(again).to_be_enabled()
    story = board.locator("details").text_content()
    go(page, "Play")
    assert "work=" in page.url
    page.reload()
    expect(settled(page).locator("details")).to_have_text(story)
    press(page, "Undo")
    expect(again).to_be_disabled()
    expect(press(page, "Undo").locator(".aee-results").first).not_to_contain_text("Cobra venom")


def test_the_focus_stays_in_the_page_when_its_button_goes(page):
    page.set_viewport_size(LAPTOP)
    go(page, SHELF).get_by_role("button", name="Remove torn.toml").press("Enter")
    expect(page.locator(".aee-broken")).to_have_count(0)
    expect(page.locator(".aee-shelf :focus, .aee-shelf:focus")).to_have_count(1)
