"""A whole course, played in Chromium."""

import nbformat
from playwright.sync_api import expect

from tests.browser import launched, notebook_page

CELL = """
import aee_analysis as aee
from aee_analysis.widgets.tracker import tracker

medic = {"name": "The medic", "after": "1d4", "chance": 0.5, "sixes": 1}
harm, victim = [1, 3, "2d6", "6d6+2"], aee.Victim({"HP": 38}, name="Mira")
tracker(aee.Poison(5, 4, harm=harm, victim=victim, events=[medic], name="Fen adder"))
"""


def test_a_whole_course(tmp_path):
    spec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(CELL)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": spec})
    nbformat.write(notebook, path := tmp_path / "play.ipynb")
    with launched() as browser, notebook_page(browser, path, width=1100) as page:
        board = page.locator(".aee-dashboard")

        def sees(words):
            expect(board).to_contain_text(words, timeout=90_000)

        def types(text, words, box="It fell as"):
            board.get_by_label(box, exact=True).fill(text)
            page.keyboard.press("Enter")
            sees(words)

        def presses(button, words):
            board.get_by_role("button", name=button, exact=True).click()
            sees(words)

        types("2", "Turn 1: roll 5d6.")
        types("1 1 6 3", "4 faces, but you have 5 dice")
        types("1 1 6 3 4", "Roll 2d6 for HP")
        types("9", "29 of 38 HP left")
        expect(board.get_by_label("It fell as")).to_have_value("")
        board.get_by_label("It fell as").fill("6 6 6 6 6")  # never entered, so never played
        presses("Undo", "38 of 38 HP left")
        types("12", "26 of 38 HP left")
        types("2 2 3 3 1", "The medic, after turn 2: does it work (50%)?")
        presses("Yes", "The cure needs 2 more sixes")
        types("heal 2d4+2", "after the next roll", "Remedy")
        assert board.evaluate("board => board.scrollWidth <= board.clientWidth")
        presses("Use it now", "Roll 2d4+2 for the healing of HP")
        presses("Roll for me", "The remedy: regains")
        board.get_by_text("Set how things stand").click()
        types("one six to go and 7 points left", "7 of 38 HP left", "Now")
        types("6 2 2 2 2", "It is over. Cured.")
