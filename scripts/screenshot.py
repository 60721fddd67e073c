"""Takes the README's picture of the explorer. Run it as ``python -m scripts.screenshot``."""

import tempfile

from tests.browser import AEE, launched, page_at, served

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as shelf,
        served(*AEE, "app", shelf) as server,
        launched() as browser,
        page_at(browser, server.address, 1280, 800) as page,
    ):
        board = page.locator(".aee-dashboard").first
        board.get_by_label("Continual").check()
        board.get_by_alt_text("K from roll to roll").wait_for()
        page.wait_for_function("[...document.images].every((image) => image.complete)")
        page.mouse.move(0, 0)
        page.screenshot(path="docs/explorer.png")
