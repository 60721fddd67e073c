import pytest

import aee_analysis as aee
from aee_analysis.markov import OutOfTimeError, TooLargeError

KAY = aee.Victim({"BODY": 12, "STUN": 30}, ["BODY"], {"STUN": 2}, name="Kay")
BITE = aee.Poison(4, 4, harm={"BODY": [0, 1, 3], "STUN": [0, "1d6"]}, victim=KAY)


def lines(course):
    return dict(course.summary().lines)


def test_it_says_back_the_harm_and_the_victim():
    said = lines(aee.analyse(BITE))
    assert said["Harm by K"] == (
        "K=0: nothing; K=1: 1 BODY + 1d6 STUN; K=2 or more: 3 BODY + 1d6 STUN."
    )
    assert said["Against"] == "Kay: 12 BODY (fatal), 30 STUN (not fatal, regains 2 between rolls)."


def test_a_time_that_is_counted_in_rolls_is_quoted_once():
    assert str(aee.analyse(n=2, t=2, interval="each long rest")).count("long rest") == 1


@pytest.mark.parametrize(
    ("course", "words"),
    [
        (lambda: aee.analyse(BITE, max_rolls=3), "Cannot die of it."),
        (lambda: aee.analyse(BITE).given("cured"), "Dies in none of these courses."),
        (lambda: aee.analyse(BITE).given("dead"), "Dies in all of these courses."),
        (
            lambda: aee.analyse(n=4, t=1, harm=[0, 1], victim=aee.Victim({"HP": 200})),
            "Chance of death: under 0.1%.",
        ),
    ],
)
def test_cannot_die_is_kept_for_the_impossible(course, words):
    assert lines(course())["The victim"].startswith(words)


def refuse(monkeypatch, error, *names):
    def refused(_):
        raise error

    for name in names:
        monkeypatch.setattr(aee.Course, name, property(refused))


@pytest.mark.parametrize("error", [TooLargeError("moves", 1, ""), OutOfTimeError()])
@pytest.mark.parametrize(
    ("figure", "lost"),
    [
        ("chance_drained", {"The victim"}),
        ("steps", {"How long"}),
        ("harm", {"How bad", ""}),
        ("chances", {"The victim", "How it ends"}),
    ],
)
def test_a_refused_figure_takes_no_other_line_with_it(monkeypatch, error, figure, lost):
    whole = lines(aee.analyse(BITE))
    refuse(monkeypatch, error, figure)
    said = lines(aee.analyse(BITE))
    assert {heading for heading in whole if said[heading] != whole[heading]} == lost
    assert all(said[heading].count("to work out") == 1 for heading in lost)


def test_with_no_figure_at_all_it_gives_the_advice(monkeypatch):
    refuse(monkeypatch, TooLargeError("moves", 1, "Lower n."), "steps", "chances")
    with pytest.raises(TooLargeError, match="Lower n"):
        aee.analyse(n=2, t=2).summary()
