"""When one of these fails, rebuild with `aee publish figures`."""

import math
import re
from functools import partial
from pathlib import Path

import pytest

from aee_analysis import saving
from aee_analysis.export import publishing
from aee_analysis.export.instructions import AFTER, ROLL, rules
from tests.export.test_calculator import figures_of
from tests.export.test_tables import pages, run, squeezed

FIGURES = Path(__file__).parents[2] / "figures"
NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published") / "new"
    with pytest.MonkeyPatch.context() as patch:  # the whole calculator would take half a minute
        patch.setattr(publishing, "calculator", partial(publishing.calculator, n=5, t=4))
        assert run("publish", folder).exit_code == 0
    return folder


def pairs(fresh, *suffixes):
    found = [path for path in fresh.iterdir() if path.suffix in suffixes]
    assert found
    return [(path.name, path.read_bytes(), (FIGURES / path.name).read_bytes()) for path in found]


def test_publishing_again_needs_no_force(fresh):
    for path in fresh.iterdir():
        saving.check(path, "sealed")


def test_the_tables_are_fresh(fresh):
    for name, new, old in pairs(fresh, ".csv", ".md", ".html"):
        assert name == "calculator.html" or new.splitlines() == old.splitlines(), name


def numbers(course):
    return [math.inf if x is None else x for x in (course["rolls"], *course["k"], *course["bars"])]


def test_the_calculator_is_fresh(fresh):
    new, old = ((folder / "calculator.html").read_bytes() for folder in (fresh, FIGURES))
    assert len(old) < 5_000_000
    for part in b"<style>.*</style>", b"<script>.*</script>":
        assert (
            re.search(part, new, re.S)[0].splitlines() == re.search(part, old, re.S)[0].splitlines()
        )
    published = figures_of(old)
    assert len(published) == 128 * 64 - 96 * 8  # one die can have no Bang
    for key, course in figures_of(new).items():
        assert numbers(course) == pytest.approx(numbers(published[key]), rel=2e-5, abs=2e-6), key


def test_the_booklets_are_fresh(fresh):
    for name, new, old in pairs(fresh, ".pdf"):
        assert re.findall(NUMBER, " ".join(pages(new))) == re.findall(
            NUMBER, " ".join(pages(old))
        ), name


def drawn(svg):
    """The labels of a plot, and the points of its data, which alone are clipped to the axes."""
    shapes = re.findall(r'<path d="([^"]*)"\s+clip-path', svg.decode())
    points = [float(each) for each in re.findall(NUMBER, " ".join(shapes))]
    return re.findall("<!-- (?!Made by)(.*) -->", svg.decode()), points


def test_the_plots_are_fresh(fresh):
    for name, new, old in pairs(fresh, ".svg"):
        (labels, points), (old_labels, old_points) = drawn(new), drawn(old)
        assert labels == old_labels != [], name
        assert points == pytest.approx(old_points, abs=0.01), name
        assert points, name


def test_the_pocket_has_every_option_and_the_corrected_table(fresh):
    pocket = pages((fresh / "pocket.pdf").read_bytes())
    for option in (
        "Exhaustion",
        "Continual",
        "Worse",
        "Balm",
        "Devastating",
        "Bigger Bang",
        "Over Soon",
    ):
        assert option in pocket[0]
        assert option in pocket[1]
    for number, (label, words) in enumerate(rules(ROLL | AFTER), 1):
        assert squeezed(f"{number}. {label}{'.' * bool(label)} {words}") in squeezed(pocket[1])
    assert squeezed("4 5 5.20 2.09 2.09 0.84 0.17 0.02 <0.01") in squeezed(pocket[2])
    assert squeezed("6 T=1") in squeezed(pocket[4])
    assert squeezed("Continual Worse + Balm Devastating") in squeezed(pocket[6])
    assert len(pocket) == 7  # each table on one page


def test_the_pocket_fits_letter_paper_too():
    assert len(pages(publishing.pocket("Letter"))) == 7


def test_the_errata_hold_every_claim(fresh):
    from aee_analysis.article import errata

    text = squeezed("".join(pages((fresh / "errata.pdf").read_bytes())))
    for section in errata().sections():
        for row in section.rows:
            assert squeezed("".join(row)) in text
