"""Values for events and for the middle of a course, worked out apart from this package."""

import pytest

import aee_analysis as aee

VENOM = aee.Poison(5, 4, harm={"HP": [1, 3, "2d6", "6d6+2"]}, victim={"pools": {"HP": 38}})


def figures(course):
    return course.chances["dead"], course.rolls.mean, next(iter(course.harm.values())).mean


@pytest.mark.parametrize(
    ("event", "changes", "expected"),
    [
        ("after=2, dose", {}, (0.383710040, 8.641314203, 30.669108717)),
        (
            "after=6, chance=0.6, dose",
            {"victim": {"recovery": {"HP": 1}}},
            (0.158941264, 7.709441558, 27.361775736),
        ),
        ("after=1d4, chance=0.75, cure", {}, (0.031631037, 3.052472553, 10.833608220)),
        ("after=1, every=1, chance=0.3, sixes=1", {}, (0.046912210, 3.882479641, 13.779407554)),
        ("after=3, heal=2d4+2, bonus=1", {}, (0.024424916, 4.210204817, 14.942545336)),
        (
            "after=3, sixes=1",
            {"n": 3, "exhaustion": True},
            (0.057809676, 10.216091094, 16.743522602),
        ),
        (
            "after=1, dose",
            {"n": 6, "t": 3, "exhaustion": True, "bang": "fading", "fixed": 2},
            (0.835614375, 4.774048146, 41.050688983),
        ),
    ],
)
def test_events(event, changes, expected):
    course = aee.analyse(VENOM, events=[event], **changes)
    assert figures(course) == pytest.approx(expected, abs=1e-9)


def test_a_need_that_no_dice_could_meet_is_met_with_help():
    course = aee.analyse(VENOM, n=3, exhaustion=True, events=[{"after": 3, "sixes": 1}])
    assert course.chances["cured"] == pytest.approx(0.867414885, abs=1e-9)


def test_a_reset_goes_back_to_the_start_and_not_to_now():
    course = aee.analyse(VENOM, n=4, reset=2).now(need=1)
    assert figures(course) == pytest.approx((0.076781852, 3.086098487, 8.710608229), abs=1e-9)


def test_grave_rot_from_the_middle():
    course = aee.analyse(aee.examples()["Grave rot"]).now(need=2, locked=1, wounds={"CON": 7})
    assert figures(course) == pytest.approx((0.371906531, 3.067485882, 4.707858344), abs=1e-9)
