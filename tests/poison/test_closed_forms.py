import numpy as np
import pytest
import sympy

import aee_analysis as aee
from aee_analysis.plots.states import state_graph
from aee_analysis.plots.tails import capped_mean_chart
from aee_analysis.poison import closed_forms as forms
from aee_analysis.poison.closed_forms import N, T, z

SMALL = [
    {"n": 2, "t": 3},
    {"n": 3, "t": 2, "continual": True},
    {"n": 3, "t": 3, "exhaustion": True, "reset": 2},
    {"n": 2, "t": 1, "worse": True, "max_rolls": 3},
    {"n": 2, "t": 2, "harm": {"HP": [0, 1]}, "victim": aee.Victim({"HP": 2})},
]


def coefficients(function, count):
    series = sympy.series(function, z, 0, count).removeO()
    return [series.coeff(z, power) for power in range(count)]


@pytest.mark.parametrize("inputs", SMALL)
def test_the_generating_function_and_the_equations_agree_with_the_solver(inputs):
    course = aee.analyse(**inputs)
    g, exact = forms.generating_function(course), course.exact.rolls
    assert coefficients(g, 5) == [exact.pmf(rolls) for rolls in range(5)]
    assert g.subs(z, 1) == 1
    assert g.diff(z).subs(z, 1) == exact.mean
    equations = forms.equations(course)
    assert sympy.solve(equations)[equations[0].lhs] == exact.mean


def test_the_generating_function_of_a_course_that_may_not_end_falls_short_of_1():
    course = aee.analyse(n=3, t=2, exhaustion=True, devastating=True, fail=3)
    ends = 1 - course.exact.chances["never"]
    assert forms.generating_function(course).subs(z, 1) == ends
    assert forms.generating_function(aee.analyse(n=1, t=1, devastating=True)) == 0


@pytest.mark.parametrize("t", range(1, 9))
def test_the_mean_for_one_target_is_exact_for_every_n(t):
    formula = forms.mean_for_target(t)
    for n in 1, 2, 5, 12:
        assert formula.subs(N, n) == aee.analyse(n=n, t=t).exact.rolls.mean


def test_the_mean_for_any_n_and_t():
    formula = forms.mean()
    for n, t in (1, 3), (2, 1), (3, 1), (5, 4), (8, 2), (12, 5):
        value = complex(formula.subs({N: n, T: t}).doit().evalf(20))
        assert value == pytest.approx(aee.analyse(n=n, t=t).rolls.mean, rel=1e-12)


def test_the_mean_approaches_the_long_run_line():
    line = forms.long_run()
    assert sympy.simplify(line - 6 * T / N - (N - 1) / (2 * N)) == 0
    for n in 1, 3, 8:
        assert aee.analyse(n=n, t=40).rolls.mean == pytest.approx(line.subs({N: n, T: 40}), 1e-12)


@pytest.mark.parametrize("t", [1, 2])
def test_progressively_worse_is_sure_to_end_but_has_no_mean(t):
    g, exact = forms.worse_generating_function(t), aee.analyse(n=1, t=t, worse=True).exact.rolls
    assert coefficients(g, 6) == [exact.pmf(rolls) for rolls in range(6)]
    assert g.subs(z, 1) == 1
    assert sympy.limit(g.diff(z), z, 1, "-") == sympy.oo


def test_a_chain_too_large_to_read_is_refused():
    with pytest.raises(ValueError, match="infinite"):
        forms.generating_function(aee.analyse(n=2, t=2, worse=True))
    with pytest.raises(ValueError, match="more than 20 states"):
        forms.equations(aee.analyse(n=2, t=21))
    with pytest.raises(ValueError, match="more than 8 states"):
        state_graph(aee.analyse(n=2, t=8))


def test_the_state_graph_has_every_state_and_move():
    (ax,) = state_graph(aee.analyse(n=1, t=1, worse=True), up_to=2).axes
    assert [text.get_text() for text in ax.texts] == [
        *("above 2", "need 2", "need 1", "cured"),
        *("1/6", "2/3", "1/6") * 2,
    ]


def test_the_capped_mean_is_the_mean_under_max_rolls():
    course = aee.analyse(n=5, t=4, worse=True)
    (line,) = capped_mean_chart({"": course}, 100).layers
    means = [aee.analyse(course.poison, max_rolls=cap).rolls.mean for cap in (1, 10, 100)]
    assert np.allclose(line.y[[0, 9, 99]], means)
