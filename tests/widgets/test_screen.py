"""The boards on a laptop, on a narrow screen, by keyboard and in the dark, in JupyterLab."""

import io
import re

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import launched, notebook_page

BOARDS = """
import aee_analysis as aee
from aee_analysis.widgets import across, designer, tables
from aee_analysis.widgets.controls import tabs

boards = aee.explore, designer.designer, tables.tables, across.across
tabs({f"the {make.__name__}": [make()] for make in boards})
"""
NAMES = "explore", "designer", "tables", "across"
OVERFLOWING = """board => [board, ...board.querySelectorAll("div")]
    .filter((part) => part.clientWidth && part.scrollWidth > part.clientWidth + 4)
    .filter((part) => part === board || getComputedStyle(part).overflowX !== "visible")
    .map((part) => part.innerText.slice(0, 40))"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    path = tmp_path_factory.mktemp("screen") / "boards.ipynb"
    cell = nbformat.v4.new_code_cell(BOARDS, metadata={"jupyter": {"source_hidden": True}})
    spec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": spec}), path)
    with launched() as browser, notebook_page(browser, path) as page:
        page.locator(".aee-pictures img").first.wait_for()
        yield page


def opened(page, name="explore", width=1366, height=768, sidebar=False):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(f"jupyterapp.shell.{'expand' if sidebar else 'collapse'}Left()")
    page.get_by_role("tab", name=f"the {name}").click()
    return page.locator(".aee-dashboard:visible").first


def test_a_laptop_shows_the_summary_and_four_plots(lab):
    board = opened(lab)
    board.evaluate("board => board.scrollIntoView()")
    expect(board.locator("img")).to_have_count(4)
    for part in board.locator(".aee-summary, img").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_plots_take_two_columns_beside_the_sidebar(lab):
    pictures = opened(lab, width=1280, sidebar=True).locator(".aee-pictures")
    expect(pictures).to_have_css("grid-template-columns", re.compile(r"^\S+ \S+$"))


@pytest.mark.parametrize("name", NAMES)
def test_nothing_scrolls_sideways_beside_the_sidebar(lab, name):
    board = opened(lab, name, 1280, sidebar=True)
    expect(board.locator(".aee-download:visible").first).to_be_visible()
    assert board.bounding_box()["width"] < 900
    assert board.evaluate(OVERFLOWING) == []


@pytest.mark.parametrize("name", NAMES)
def test_every_control_and_plot_has_a_name(lab, name):
    board = opened(lab, name)
    for tab in board.locator(".aee-controls").get_by_role("tab").all():
        tab.click()
        told = board.aria_snapshot().replace("'", "").split("\n")
        roles = "textbox", "slider", "combobox", "checkbox", "button", "img"
        named = [line.split()[1:3] for line in told if line.split()[1:2]]
        named = [each for each in named if each[0].rstrip(":") in roles]
        assert named
        assert [each for each in named if not each[1:] or each[1][0] != '"'] == []


def test_a_plot_is_told_in_words(lab):
    expect(opened(lab).get_by_alt_text("How often each K comes up")).to_have_attribute(
        "alt", re.compile("2.1 at 0, 2.1 at 1, 0.84 at 2")
    )


def test_the_keyboard_reaches_tabs_and_folds(lab):
    board = opened(lab)
    board.get_by_role("tab", name="Harm").click()
    board.get_by_role("button", name="Pin this").focus()
    for key in "Tab", "ArrowLeft", "Enter":
        lab.keyboard.press(key)
    fold = board.get_by_role("button", name="Other readings")
    expect(fold).to_be_visible()
    for _ in range(12):
        lab.keyboard.press("Tab")
        if fold.evaluate("fold => fold === document.activeElement"):
            break
    lab.keyboard.press("Enter")
    expect(fold).to_have_attribute("aria-expanded", "true")
    expect(board.get_by_label("The cure comes first")).to_be_visible()
    expect(board.locator(".jupyter-widget-Collapse-header:not([tabindex='0'])")).to_have_count(0)
    lab.keyboard.press("Space")
    expect(fold).to_have_attribute("aria-expanded", "false")


def test_the_down_key_loads_no_example(lab):
    board = opened(lab)
    board.get_by_label("Start from").focus()
    for key in "ArrowDown", "Escape":
        lab.keyboard.press(key)
    board.get_by_role("slider", name="Dice (N)").press("ArrowRight")
    expect(board.locator(".aee-results").first).to_contain_text("6 dice until 4 sixes")
    expect(board.get_by_role("textbox", name="A roll every")).to_have_value("1 round")
    expect(board.locator("img")).to_have_count(4)
    board.get_by_role("slider", name="Dice (N)").press("ArrowLeft")


def test_a_narrow_screen_stacks_the_plots_and_shows_the_answer_beside_any_control(lab):
    board = opened(lab, width=430)  # JupyterLab's own margins leave the board less than 390
    board.evaluate("board => board.scrollIntoView()")
    expect(board.locator(".aee-controls").first).to_have_css("position", "sticky")
    boxes = [each.bounding_box() for each in board.locator("img").all()]
    assert len({box["x"] for box in boxes}) == 1
    assert min(box["width"] for box in boxes) > 280
    board.get_by_role("tab", name="Options").click()
    board.get_by_label("Devastating").check()
    expect(board.get_by_text("until 4 sixes, Devastating")).to_be_in_viewport()
    expect(board.get_by_label("Devastating")).to_be_in_viewport()
    board.get_by_label("Devastating").uncheck()


def test_the_box_at_fault_is_marked_until_it_is_mended(lab):
    board = opened(lab)
    board.get_by_role("tab", name="Triggers").click()
    box = board.get_by_role("textbox", name="T rises")
    box.fill("lots")
    box.press("Enter")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(box).to_be_focused()
    board.get_by_role("slider", name="Target (T)").press("ArrowRight")
    expect(board.locator(".aee-fault")).to_contain_text("lots")
    box.fill("")
    box.press("Enter")
    expect(box).to_have_attribute("aria-invalid", "false")
    expect(board.locator(".aee-fault")).to_have_count(0)


def test_controls_that_would_do_nothing_are_disabled(lab):
    board = opened(lab)
    board.get_by_role("tab", name="Harm").click()
    expect(board.get_by_label("Plot harm to")).to_be_disabled()
    board.get_by_role("tab", name="Options").click()
    expect(board.get_by_role("textbox", name="Fixed ones")).to_be_disabled()


def test_the_dark_theme_has_light_ink_on_a_dark_ground(lab):
    board = opened(lab)
    lab.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
    expect(lab.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    expect(lab.locator("#jupyterlab-splash")).to_have_count(0)
    for selector in "img", ".aee-summary", ".aee-help", ".jupyter-widget-Collapse-header":
        shot = board.locator(f"{selector}:visible").first.screenshot()
        greys = np.asarray(Image.open(io.BytesIO(shot)).convert("L"))
        assert np.median(greys) < 70 < 130 < greys.max(), selector
