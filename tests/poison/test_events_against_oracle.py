"""Seeded mixes of every rule with events, from the start and from the middle."""

import random
from fractions import Fraction

import numpy as np
import pytest

import aee_analysis as aee

from .. import oracle
from ..oracle_in_play import Play
from ..strategies import READINGS

TURNS = 6
TOUGHNESS = [
    {"bonus": 1},
    {"bonus": 4},
    {"rerolls": 1},
    {"armour": 1, "vulnerable": ("HP",)},
    {"resists": ("HP",), "bonus": -1},
    {"immune": ("STR",)},
]


def an_event(draw):
    effects = {
        "dose": True,
        "sixes": draw.choice([1, 1, 2, -1]),
        "cure": True,
        "heal": draw.choice([1, "1d2", {"HP": "1d3"}]),
        "toughness": draw.choice(TOUGHNESS),
    }
    keys = draw.choices(list(effects), [4, 3, 1, 2, 2], k=draw.choice([1, 1, 2]))
    event = {"after": draw.choice([0, 1, 2, 3, "1d2", "1d3-1"]), **{k: effects[k] for k in keys}}
    if "dose" not in event and draw.random() < 0.4:
        event["every"] = draw.choice([1, 1, 2, 3])
    return event | draw.choice([{}, {"chance": "1/3"}, {"chance": "0.6"}])


def mix(seed, **changes):
    """A small poison with the options of this number, and its events as plain tables."""
    draw, options = random.Random(seed), oracle.COMBINATIONS[seed % 128]
    n = draw.randint(2, 3)
    extras = {
        "rises": {2: 1},
        "reset": draw.randint(1, n),
        "fail": n,
        "max_rolls": draw.randint(1, 5),
        "spare": draw.choice(["target", "heal"]),
        "die": draw.choice([2, 3, 4]),
        **dict.fromkeys(READINGS, True),
    }
    inputs = {key: value for key, value in extras.items() if draw.random() < 0.3}
    inputs |= {"fixed": draw.randint(1, n - 1)} if options["bang"] else {}
    if draw.random() < 0.6:
        inputs["victim"] = aee.Victim(
            {"HP": draw.randint(3, 5)} | draw.choice([{}, {}, {"STR": 2}]),
            draw.choice([None, ["HP"]]),
            {"HP": draw.randint(0, 1)},
            {"HP": draw.randint(0, 2)},
            **draw.choice([{}] * 6 + TOUGHNESS),
        )
    events = [an_event(draw) for _ in range(draw.randint(1, 3))]
    harm = {"HP": [0, 1, "1d2"], "STR": [0, 0, 1]}
    inputs |= {"harm": harm, "events": events, **options, **changes}
    return aee.Poison(n, draw.randint(1, 3), **inputs), inputs["events"]


def close(value):
    return pytest.approx(value, rel=1e-9, abs=1e-11)


def check_first_turns(course, play):
    table = course.by_roll(len(play.ks))
    for (_, row), ks in zip(table.iterrows(), play.ks, strict=True):
        for k in range(course.poison.n + 1):
            assert row["rolled"] * row[f"K={k}"] == close(float(ks[k]))
    assert table["ended"].iloc[-1] == close(float(1 - play.left))
    dead = np.cumsum([float(each["dead"]) for each in play.ends])
    assert list(table["survival"]) == close(list(1 - dead))
    assert table["HP so far"].iloc[-1] == close(float(play.harm["HP"]))


@pytest.mark.parametrize("seed", range(128))
def test_the_first_turns_of_every_combination(seed):
    poison, events = mix(seed)
    check_first_turns(aee.analyse(poison), Play(poison, events, TURNS, kind=float))


@pytest.mark.parametrize("seed", range(1_000, 1_128, 3))
def test_fractions_under_a_deadline(seed):
    poison, events = mix(seed, max_rolls=4)
    course, play = aee.analyse(poison), Play(poison, events, 4)
    assert {name: each for name, each in course.exact.chances.items() if each} == play.outcomes
    assert course.exact.rolls.mean == sum(sum(ks.values()) for ks in play.ks)
    assert course.exact.harm["HP"].mean == play.harm["HP"]
    assert list(course.exact.k_counts) == [
        sum(ks[k] for ks in play.ks) for k in range(poison.n + 1)
    ]
    for pool, chance in course.drained.items():
        assert chance == close(float(play.drained[pool]))


@pytest.mark.parametrize("seed", range(2_000, 2_128, 5))
def test_whole_courses_that_a_medic_ends(seed):
    """Under Progressively Worse these chains are infinite."""
    events = [*mix(seed)[1][:2], {"after": 3, "every": 1, "chance": "0.7", "cure": True}]
    poison, _ = mix(seed, events=events, max_rolls=None)
    course, play = aee.analyse(poison), Play(poison, events, 26, kind=float)
    assert play.left < 1e-12
    assert course.chances == close({name: play.outcomes[name] for name in course.chances})
    assert course.rolls.mean == close(sum(sum(ks.values()) for ks in play.ks))
    assert course.harm["HP"].mean == close(play.harm["HP"])


@pytest.mark.parametrize("seed", range(3_000, 3_128, 2))
def test_from_after_the_faces_that_fell(seed):
    """The faces are random, and the events are to come."""
    draw, events = random.Random(seed), mix(seed)[1]
    events = [each | {"after": draw.choice([3, 4, "1d4"])} for each in events]
    poison, _ = mix(seed, events=events, harm={"HP": [0, 1, 2], "STR": [0]}, max_rolls=7)
    state, fell = oracle.start(poison), []
    sides, cure_on, harm_on, _ = oracle.die_of(poison, poison.victim)
    for _ in range(2):
        fell.append([draw.randint(1, sides) for _ in range(state.dice.count("live"))])
        faces = tuple(1 if f <= harm_on else 6 if f >= cure_on else 3 for f in fell[-1])
        after, k, spare = oracle.one_roll(poison, state, faces, lumps=False)
        ((_, harm),) = oracle.harm_rolls(poison, k, poison.victim)
        wounds, drained = (
            oracle.wound(poison, state.wounds, harm, spare) if poison.victim else ((), ())
        )
        if drained or isinstance(after, str):
            if drained or after == "failed" or not any("dose" in each for each in events):
                with pytest.raises(ValueError, match="The course is over"):
                    aee.analyse(poison).after(*fell)
            fell.pop()
            break
        state = after._replace(wounds=wounds)
    course, play = aee.analyse(poison).after(*fell), Play(poison, events, 7, state, len(fell))
    check_first_turns(course, play)
    assert {name: each for name, each in course.exact.chances.items() if each} == play.outcomes


def test_a_walk_with_no_drift_after_a_second_dose():
    """One die: a one raises the need and a six lowers it, so the cure is sure but has no mean."""
    course = aee.analyse(n=1, t=1, worse=True, events=["after=2, dose"])
    assert course.chances["cured"] == pytest.approx(1)
    assert course.rolls.mean == np.inf


def test_a_walk_that_drifts_up_is_cured_as_a_gambler_is_ruined():
    """Up with the chance 2/6 and down with 1/6: from a need of 4, a cure has the chance 1/16."""
    course = aee.analyse(n=1, t=2, harm_on=2, worse=True, events=["after=0, chance=1/2, dose"])
    assert course.chances["cured"] == close(float(Fraction(1, 4) + Fraction(1, 16)) / 2)


def test_a_medic_gives_a_walk_a_drift():
    """The need falls by 1/2 - 1/6 a turn and never overshoots 0, so Wald's identity holds."""
    events = ["after=1, every=1, chance=1/2, sixes=1"]
    course = aee.analyse(n=1, t=3, devastating=True, worse=True, events=events)
    assert course.rolls.mean == close(3 / (1 / 2 - 1 / 6))
