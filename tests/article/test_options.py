"""The options side by side."""

import math

import pytest

import aee_analysis as aee
from aee_analysis.article import SideBySide
from aee_analysis.article.claims.trial import CHOICES
from aee_analysis.plots import sheet
from aee_analysis.plots.options import range_charts
from aee_analysis.widgets.options import options


def test_each_row_is_that_option():
    frame = SideBySide(5, 4, fixed=2).to_frame()
    assert frame["mean rolls"].to_dict() == pytest.approx(
        {
            "No option": 5.200177007,
            "Exhaustion": 7.538835243,
            "Continual": 6.158545824,
            "Progressively Worse": math.inf,
            "Blessed Balm": 5.200177007,
            "Devastating": 17.775470425,
            "With-A-Bang": 5.799812413,
            "Bigger Bang": 8.867804685,
            "Over Soon": 4.604924706,
        }
    )
    assert frame.loc["Continual", "cured"] == pytest.approx(0.552540286)
    assert frame.loc["No option", "mean harm"] == pytest.approx(22.74, abs=0.005)


def test_with_a_victim_the_deadliest_comes_first():
    every = SideBySide(5, 4, victim=aee.Victim({"HP": 30}))
    dead = every.to_frame()["dead"]
    assert dead.is_monotonic_decreasing
    assert dead["Progressively Worse"] == pytest.approx(0.750, abs=5e-4)
    assert dead["Bigger Bang"] == pytest.approx(0.901, abs=5e-4)
    assert [row[0] for row in every.section().rows] == list(dead.index)
    assert range_charts(every)[0].layers[0].chances == dead.to_dict()
    assert every.advice("Continual").rows == SideBySide(5, 4).advice("Continual").rows
    assert "90.1%" in options().below.value


def test_every_damage_type_counts():
    harm = {"STUN": [2], "BODY": [0, "1d4", 9]}
    every = SideBySide(5, 4, harm, victim=aee.Victim({"BODY": 12}))
    course = aee.analyse(n=5, t=4, harm=harm, continual=True, victim=aee.Victim({"BODY": 12}))
    row = every.to_frame().loc["Continual"]
    assert row["dead"] == pytest.approx(course.chances["dead"])
    for damage in harm:
        assert row[f"mean harm ({damage})"] == pytest.approx(course.harm[damage].mean)
        assert f"Total harm: {damage}" in [chart.title for chart in range_charts(every)]
    rapid = [each for each in every.advice("Continual").rows if "rapidly" in each.says]
    assert [(x.exact[:4], x.verdict) for x in rapid] == [("STUN", "differs"), ("BODY", "holds")]


def test_advice_is_tried_at_the_n_and_t_given():
    def soon(n, t):
        return SideBySide(n, t).advice("over-soon").rows[-1].verdict

    assert (soon(5, 4), soon(4, 4)) == ("holds", "differs")


@pytest.mark.parametrize(("n", "t"), [(1, 1), (1, 12), (2, 1), (2, 2), (12, 1), (12, 12)])
@pytest.mark.parametrize("victim", [None, aee.Victim({"HP": 6})])
def test_the_corners_of_the_sliders_have_words_and_fit_the_page(n, t, victim):
    every = SideBySide(n, t, {"HP": [0, 0, 3]}, victim=victim)
    for option in set(CHOICES) & set(every.courses):
        assert "nan" not in str(every.advice(option)).split()
    figure = sheet(*range_charts(every))
    figure.canvas.draw()
    texts = [text for ax in figure.axes for text in (*ax.texts, *ax.get_xticklabels())]
    assert set(every.courses) <= {text.get_text() for text in texts}
    assert all(figure.bbox.contains(*c) for x in texts for c in x.get_window_extent().corners())


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: SideBySide(4, 4, fixed=4), "fixed must be a whole number from 1 to 3"),
        (lambda: SideBySide(harm={}), "Give some"),
        (lambda: SideBySide().advice("Exhaustoin"), "Did you mean 'Exhaustion'"),
        (lambda: SideBySide(1, 1).advice("Bigger Bang"), "two dice or more"),
    ],
)
def test_bad_input(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_the_sliders():
    sliders = options()
    before = sliders.picture.value
    sliders.change(n=8, option="With-A-Bang", harm='"<b>" = 1, 2', victim=False)
    assert "it adds 1.17 rolls" in sliders.below.value
    assert "Harm is in &lt;b&gt;" in sliders.below.value
    assert sliders.picture.value != before
    sliders.change(fixed=9)
    assert "from 1 to 7, not 9" in sliders.message.value
