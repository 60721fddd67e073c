"""What a game master reads is in their own words, and the rest is there for whoever asks."""

import pytest

import aee_analysis as aee
from aee_analysis.article.captions import Caption
from aee_analysis.markov import TooLargeError
from aee_analysis.plots.course import survival_chart
from aee_analysis.poison.report import report
from aee_analysis.poison.scenarios import climb

BITE = {"n": 4, "t": 4, "harm": {"HP": [0, 2, 5]}, "victim": {"pools": {"HP": 20}}}


@pytest.mark.parametrize(
    ("inputs", "plain", "method"),
    [
        ({}, "Worked out exactly.", "A finite chain, solved outright."),
        ({"worse": True, "balm": True}, "Worked out to 9 digits.", "An infinite chain"),
    ],
)
def test_the_method_is_tucked_away(inputs, plain, method):
    summary = aee.analyse(n=4, t=4, **inputs).summary()
    assert str(summary).endswith(plain)
    assert f"{plain}</summary>{method}" in summary._repr_html_()


def test_a_report_has_no_code_names_or_long_decimals():
    words = report(aee.analyse(**BITE, max_rolls=5))
    assert "survived to the time limit" in words.lower()
    assert not [each for each in ("timed", "std", "_") if each in words]
    assert ["rolls", "(E)", "4.26", "0.98", "5", "5"] in map(
        str.split, report(aee.analyse(n=5, t=4, max_rolls=5)).splitlines()
    )


def test_a_limit_of_the_solver_is_named_only_in_a_traceback():
    with pytest.raises(TooLargeError) as caught:
        aee.analyse(n=100, t=1000, continual=True, balm=True, worse=True).chances  # noqa: B018
    assert str(caught.value).startswith("This is too large to work out. Lower N or T")
    assert "the limit" in caught.value.__notes__[0]


def test_a_poor_party_is_told_why_its_rope_holds():
    poor = climb(climbers=2)
    assert poor.chances["the rope breaks"] == 0
    assert "two dice can never show" in poor.working
    assert "never show" not in climb().working


def test_the_plot_of_survival_follows_the_endings():
    course = aee.analyse(**BITE, endings={"dead": "turned to stone"})
    assert survival_chart(course).title == "Not yet “turned to stone”?"


def test_help_follows_the_die():
    board = aee.explore(n=5, t=4, die=10, cure_on=8)
    help = board.controls["t"].box.children[-1]
    assert "Successes needed" in help.value
    board.change(die=6, cure_on=0)
    assert "Sixes needed" in help.value


@pytest.mark.parametrize("verb", ["ignores", "discounts"])
def test_a_caption_is_read_in_its_older_words_too(verb):
    caption = Caption()
    caption.take(
        "Options: Exhaustion, Devastating. Readings: Under Exhaustion, the six that "
        f"Devastating {verb} leaves too."
    )
    assert caption.inputs()["discounted_six_retires"]
