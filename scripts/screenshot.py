"""Takes the README's picture of the explorer."""

from tests.browser import AEE, launched, page_at, served

if __name__ == "__main__":
    with (
        served(*AEE, "app") as server,
        launched() as browser,
        page_at(browser, server.address, 1300) as page,
    ):
        board = page.locator(".aee-dashboard").first
        board.get_by_label("Continual").check()
        board.get_by_text("burnt out").first.wait_for()
        page.mouse.move(0, 0)
        board.screenshot(path="docs/explorer.png")
