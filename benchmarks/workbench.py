"""From ``aee app`` to the first live slider, and what the workbench's own work costs.

``python -m benchmarks.workbench FOLDER`` also starts the release that is checked out there.
"""

import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from aee_analysis.shelf.folder import Shelf
from aee_analysis.shelf.work import MOST_STEPS
from aee_analysis.widgets.options import options
from aee_analysis.widgets.page.workbench import Workbench
from tests.browser import AEE, launched, page_at, served

from .realistic import realistic
from .timing import duration, print_table, seconds


def to_a_live_slider(browser, checkout):
    """Until a press of a key has changed the answer."""
    # An older release asks other hosts for stylesheets. That is aborted, and then reported.
    with tempfile.TemporaryDirectory() as shelf, suppress(AssertionError):
        start, env = time.perf_counter(), {"PYTHONPATH": str(checkout), "AEE_SHELF": shelf}
        with served(*AEE, "app", cwd=shelf, env=env) as app, page_at(browser, app.address) as page:
            page.get_by_text("5.2 rounds on average").first.wait_for()
            page.locator(".noUi-handle").nth(1).press("ArrowRight")
            page.get_by_text("6.4 rounds on average").first.wait_for()
            spent = time.perf_counter() - start
    return spent


def keeping():
    """The time to write each change down, once the history is full."""
    with tempfile.TemporaryDirectory() as shelf:
        workbench, times = Workbench(Shelf(shelf)), []
        explorer = workbench.panes["Explore"].board
        for step in range(MOST_STEPS + 20):
            with explorer.holding():
                explorer.controls["nt"[step % 2]].set(step % 7 + 1)
            times.append(seconds(workbench.settle))
        return times[MOST_STEPS:]


def main(*others):
    starts = {Path(each).resolve(): [] for each in (Path(__file__).parents[1], *others)}
    with launched() as browser:
        for _ in range(3):
            for checkout, times in starts.items():
                times.append(to_a_live_slider(browser, checkout))
    rows = {f"`aee app` to a live slider, {each.name}": times for each, times in starts.items()}
    board = options()
    rows["the options, with a real victim"] = [seconds(board.show, realistic(x)) for x in range(8)]
    rows["keeping one change"] = keeping()
    print_table(
        ["", "median", "worst"],
        [[name, duration(statistics.median(x)), duration(max(x))] for name, x in rows.items()],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
