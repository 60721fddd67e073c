"""The chain code on problems that have nothing to do with the engine."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from aee_analysis.markov import End, Ladder, Process, tabulate
from aee_analysis.markov.states import graph


def gambler(stake, goal, win, lose):
    def step(purse):
        yield win, End("rich") if purse + 1 == goal else purse + 1, {"wins": 1}
        yield lose, End("ruined") if purse == 1 else purse - 1, {}

    return Process(Ladder(tabulate(stake, step, ["rich", "ruined"], marks=["wins"])))


def test_a_fair_gambler():
    game = gambler(3, 10, 1, 1)
    assert game.exact.chances == {"rich": Fraction(3, 10), "ruined": Fraction(7, 10), "never": 0}
    assert (game.exact.steps.mean, game.exact.total("wins").mean) == (21, Fraction(21, 2))
    assert game.given("rich").steps.mean == approx((10**2 - 3**2) / 3)


def test_an_unfair_gambler():
    assert gambler(1, 200, 1, 2).chances["rich"] == approx(1 / (2**200 - 1), rel=1e-11, abs=0)


def test_a_cycle_with_no_way_out():
    def step(place):
        yield 1, {0: 1, 1: 2, 2: 1}[place], {}
        yield 3 * (place == 0), End("out"), {}

    process = Process(Ladder(tabulate(0, step, ["out"])))
    assert process.chances == process.exact.chances == {"out": 0.75, "never": 0.25}
    assert process.steps.mean == process.exact.steps.mean == math.inf
    assert (process.steps.quantile(0.75), process.steps.quantile(0.76)) == (1, math.inf)


def test_a_step_function_must_lead_somewhere():
    with pytest.raises(ValueError, match="No step leads from 0"):
        tabulate(0, lambda _: [], ["out"])


@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), min_size=1, max_size=30))
def test_scipy_labels_classes_in_reverse_order(edges):
    """The solvers rely on this, though scipy does not promise it."""
    source, target = np.array(sorted(edges)).T
    label = graph.classes(graph.pattern(source, target, 12))
    assert (label[source] >= label[target]).all()
