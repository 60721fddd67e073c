"""From key press to new picture in real JupyterLab, against the same plots under ``interact``."""

import statistics
import tempfile
from pathlib import Path

import nbformat

from tests.browser import launched, notebook_page

from .timing import print_table

EXPLORER = "import aee_analysis as aee\naee.explore(n=5, t=1)"
INTERACT = """
import ipywidgets, matplotlib.pyplot as plt
import aee_analysis as aee
from aee_analysis.plots import overview

@ipywidgets.interact(n=ipywidgets.IntSlider(5, 1, 20), t=ipywidgets.IntSlider(1, 1, 30))
def show(n, t):
    course = aee.analyse(n=n, t=t, harm={"HP": [1, 5, 10, 20]}, interval="1 round")
    figure, axes = plt.subplots(2, 2, figsize=(9, 5.8), layout="tight")
    for chart, ax in zip(overview(course), axes.flat):
        chart.draw(ax)
    plt.show()
"""

# The clock runs in the page, from the key going down until the last new image has loaded.
STOPWATCH = """() => {
    window.times = [];
    document.addEventListener("keydown", () => { window.pressed = performance.now(); }, true);
    document.addEventListener("load", (event) => {
        if (event.target.tagName !== "IMG" || !window.pressed) return;
        if (![...document.images].every((image) => image.complete)) return;
        window.times.push(performance.now() - window.pressed);
        window.pressed = 0;
    }, true);
}"""


def press_times(source):
    """Each press moves to a position not seen before: T up to 20, N up to 12, T down again."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sliders.ipynb")
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [nbformat.v4.new_code_cell(source)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
        with launched() as browser, notebook_page(browser, path) as page:
            page.locator(".jp-OutputArea img").first.wait_for()
            page.wait_for_timeout(2000)
            page.evaluate(STOPWATCH)
            presses = [(1, "ArrowRight")] * 19 + [(0, "ArrowRight")] * 7 + [(1, "ArrowLeft")] * 19
            for done, (slider, key) in enumerate(presses):
                page.locator(".noUi-handle").nth(slider).press(key)
                page.wait_for_timeout(500)
                page.wait_for_function(f"window.times.length > {done}")
            return page.evaluate("window.times")


def main():
    ours, theirs = press_times(EXPLORER), press_times(INTERACT)
    rows = [
        [name, f"{statistics.median(times):.0f} ms", f"{max(times):.0f} ms"]
        for name, times in (("the explorer", ours), ("`ipywidgets.interact`", theirs))
    ]
    ratio = statistics.median(theirs) / statistics.median(ours)
    print_table(["key press to picture", "median", "worst"], [*rows, ["ratio", f"{ratio:.1f}", ""]])


if __name__ == "__main__":
    main()
