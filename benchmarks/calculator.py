"""How long the calculator takes to build, how large it is, and how fast it redraws in Chromium."""

import random
import statistics
import tempfile
from pathlib import Path

import aee_analysis as aee
from tests.browser import launched

from .realistic import realistic
from .timing import duration, print_table, seconds

# From the input to the end of the script, the chart's drawing and the layout. Painting is apart.
REDRAW = """async ([n, t, option]) => {
    const form = document.forms[0], box = form.querySelectorAll("[type=checkbox]")[option];
    [form.n.value, form.t.value, box.checked] = [n, t, !box.checked];
    const start = performance.now();
    form.dispatchEvent(new Event("input"));
    await null;
    document.body.offsetHeight;
    const spent = performance.now() - start;
    await new Promise(requestAnimationFrame);
    return spent / 1000;
}"""


def main() -> None:
    """Print a table of times."""
    chance = random.Random(15)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "calculator.html")
        own = [seconds(aee.save_calculator, path, realistic(seed)) for seed in range(3)]
        built = seconds(aee.save_calculator, path)
        size = path.stat().st_size
        with launched() as browser:
            page = browser.new_page()
            page.goto(path.as_uri())
            page.wait_for_selector("#k tr")
            moves = [[*chance.choices(range(1, 9), k=2), chance.randrange(5)] for _ in range(100)]
            redraws = [page.evaluate(REDRAW, move) for move in moves]
    rows = [
        ["build, 8 x 8 x 128 (target: 30 s)", duration(built)],
        ["size (target: 5 MB)", f"{size / 1e6:.2f} MB"],
        ["redraw, median of 100", duration(statistics.median(redraws))],
        ["redraw, slowest (target: 50 ms)", duration(max(redraws))],
        ["build one poison's page, slowest of 3", duration(max(own))],
    ]
    print_table(["calculator", "measured"], rows)


if __name__ == "__main__":
    main()
