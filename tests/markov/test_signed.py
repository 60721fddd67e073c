from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from aee_analysis.markov import End, Ladder, Process, tabulate
from aee_analysis.markov.model.tabulation import stopped

FACES = -3, -3, 1, 5


def toss(made):
    """Up to three tosses. A 5 ends them early."""
    for face in FACES:
        yield (
            1,
            End("five") if face == 5 else End("three") if made == 2 else made + 1,
            {"sum": face},
        )


@pytest.fixture
def tosses():
    return Process.of(0, toss, ["five", "three"], marks=["sum"])


def test_a_signed_total_against_every_run(tosses):
    runs = [run[: run.index(5) + 1] if 5 in run else run for run in product(FACES, repeat=3)]
    chances = {x: Fraction(count, 64) for x, count in Counter(map(sum, runs)).items()}
    total = tosses.total("sum")
    mean = sum(x * chance for x, chance in chances.items())
    assert (total.exact.mean, total.mean) == (mean, 0)
    assert total.variance == pytest.approx(sum(x * x * chance for x, chance in chances.items()))
    assert (total.quantile(0), total.quantile(1)) == (-9, 7)
    for x in [*range(-11, 10), 0.5, 10**9]:
        below = sum(chance for value, chance in chances.items() if value <= x)
        assert (total.exact.pmf(x), total.exact.cdf(x)) == (chances.get(x, 0), below)
        assert (total.pmf(x), total.cdf(x)) == pytest.approx((chances.get(x, 0), below))


def test_a_signed_total_given_an_outcome(tosses):
    assert tosses.given("three").total("sum").mean == pytest.approx(-5)


def test_the_value_of_the_last_move(tosses):
    last = tosses.at_the_end("sum")
    chances = {-3: Fraction(18, 64), 1: Fraction(9, 64), 5: Fraction(37, 64)}
    assert {x: last.exact.pmf(x) for x in chances} == chances
    assert last.pmf(list(chances)) == pytest.approx(list(chances.values()))


def test_amounts_below_0_are_refused_on_a_cycle():
    moves = tabulate(
        0, lambda _: [(1, 0, {"sum": -1}), (1, End("out"), {})], ["out"], marks=["sum"]
    )
    with pytest.raises(ValueError, match="no cycle"):
        Process(Ladder(moves)).total("sum")


def test_a_bad_x_is_refused(tosses):
    total = tosses.total("sum")
    for ask in total.cdf, total.exact.cdf:
        with pytest.raises(ValueError, match="x must be"):
            ask("two")


def test_stopping_at_a_move(tosses):
    moves = stopped(tosses.moves, tosses.moves.marks["sum"] == 1, "one")
    assert Process(Ladder(moves)).exact.chances == {
        "five": Fraction(7, 16),
        "three": Fraction(1, 8),
        "one": Fraction(7, 16),
        "never": 0,
    }


def test_a_mark_can_drain_the_level():
    def step(state):
        return [(1, state, {"hp": 2}), (1, state, {})]

    process = Process.of("up", step, ["down"], marks=["hp"], drains="hp", level=5)
    assert process.exact.steps.mean == 6
    assert process.chain.states == ["up, hp 5", "up, hp 3", "up, hp 1", "down"]
