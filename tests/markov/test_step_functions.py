"""A chain from a step function: dice, deadlines, and what is refused."""

from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from aee_analysis.dice import Dice
from aee_analysis.markov import End, Ladder, Process, tabulate
from aee_analysis.result import Result

D6 = Dice.parse("1d6")


def save(_):
    yield 1, End("saved"), {}
    yield 1, 0, {"HP": D6}


def once(weight=1, after=End("out"), **marks):  # noqa: B008
    return lambda _: [(weight, after, marks)]


def test_dice_and_a_deadline():
    run = Result.of(0, save, ["saved"], marks=["HP"], deadline=2)
    assert run.exact.chances == {"saved": Fraction(3, 4), "timed_out": Fraction(1, 4), "never": 0}
    chances = {0: Fraction(1, 2), 1: Fraction(1, 24), 6: Fraction(11, 144), 12: Fraction(1, 144)}
    assert {x: run.exact.HP.pmf(x) for x in chances} == chances
    assert run.harm["hp"].pmf(list(chances)) == approx(list(chances.values()))
    assert (run.exact.harm["HP"].mean, run.total("HP").quantile(1)) == (Fraction(21, 8), 12)
    assert run.simulate(20_000, seed=1).HP.mean() == approx(21 / 8, rel=0.03)
    assert "2.6 HP on average" in str(run)


def test_dice_that_can_show_less_than_0():
    total = Process.of(0, once(x=D6 + Dice(-3)), ["out"], marks=["x"]).total("x")
    assert (total.quantile(0), total.quantile(1), total.exact.mean) == (-2, 3, Fraction(1, 2))
    assert total.at_least_one == approx(0.5)


@pytest.mark.parametrize("two", [2, 2.0, Fraction(4, 2), np.int8(2)])
def test_a_whole_mark_of_any_type(two):
    assert Process.of(0, once(np.int64(3), x=two), ["out"], marks=["x"]).exact.x.mean == 2


@pytest.mark.parametrize(
    ("step", "inputs", "message"),
    [
        *[
            (once(x=bad), {}, "mark 'x' must be a whole number")
            for bad in (Fraction(7, 2), 3.5, "3", None, float("nan"), float("inf"), 10**30)
        ],
        *[(once(bad), {}, "has the weight") for bad in (0.5, 0.0, -1, "1", None)],
        (once(y=1), {}, "mark 'y'. Add it"),
        (once(x=[1]), {}, "can change"),
        (once(after=[1]), {}, "can change"),
        (once(after=End("in")), {}, "not one of the outcomes"),
        (once(), {"drains": "y"}, "drains must be"),
        (once(x=D6), {"drains": "x"}, "drains must be"),
        (once(), {"deadline": 0}, "deadline"),
        (once(), {"deadline": 2.5}, "deadline"),
        (once(), {"level": 0}, "level"),
    ],
)
def test_what_is_refused(step, inputs, message):
    with pytest.raises(ValueError, match=message):
        Process.of(0, step, ["out"], marks=["x"], **inputs)


def test_a_ladder_with_a_deadline_needs_its_outcome():
    with pytest.raises(ValueError, match="needs the outcome 'timed_out'"):
        Ladder(tabulate(0, once(), ["out"]), deadline=3)


def test_an_unknown_mark_is_named():
    with pytest.raises(ValueError, match="falls"):
        Process.of(0, once(), ["out"], marks=["x"]).total("falls")
