"""The same courses for icepool and for Storm, each written as that tool likes it."""

import tempfile
from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb
from pathlib import Path

import icepool
import stormpy


def _after(options, live, ones, sixes):
    """The live dice that are left (0 if it is over), and the change in the need."""
    counted = max(sixes - 1, 0) if "devastating" in options else sixes
    left = live - ones * ("continual" in options) - counted * ("exhaustion" in options)
    if "continual" in options and ones + sixes == live:
        left = 0
    return left, ones * ("worse" in options) - counted


def _moves(options, live):
    ways = Counter()
    for ones in range(live + 1):
        for sixes in range(live - ones + 1):
            weight = comb(live, ones) * comb(live - ones, sixes) * 4 ** (live - ones - sixes)
            ways[_after(options, live, ones, sixes)] += weight
    return ways


def _icepool_step(options):
    roll = cache(lambda live: icepool.Die(_moves(options, live)))

    def step(live, need):
        if not live:
            return 0, 0
        return roll(live).map(
            lambda left, up: (left, need + up) if left and need + up > 0 else (0, 0)
        )

    return step


def icepool_means(ns, ts, options):
    """icepool has a shortcut for a plain sum, which covers the engine with no option."""
    if not options:
        pools = [n @ icepool.Die({0: 5, 1: 1}) for n in ns]
        return [sixes.mean_time_to_sum(t) for t in ts for sixes in pools]
    step = _icepool_step(options)
    return [icepool.mean_time_to_absorb(step, (n, t)) for t in ts for n in ns]


def icepool_cdf(n, t, options, rolls):
    ended = icepool.map_and_time(_icepool_step(options), (n, t), repeat=rolls + 1).marginals[1]
    return [ended.probability("<=", roll) for roll in range(1, rolls + 1)]


def _prism(ns, ts, options):
    n, t, commands = max(ns), max(ts), []
    for live in range(1, n + 1) if options else ns:
        updates = [
            f"{ways}/{6**live}:(live'={left})&(need'=max(need+{up if left else 0},0))"
            for (left, up), ways in _moves(options, live).items()
        ]
        commands.append(f"[] live={live} & need>0 -> {' + '.join(updates)};")
    # Whole numbers past 64 bits must be written as decimals.
    body = "\n".join(commands).replace("/", ".0/").replace(":", ".0:")
    table = len(ns) * len(ts) > 1
    starts = f"init live>={min(ns)} & need>={min(ts)} & need<={t} endinit" * table
    labels = "\n".join(f'label "n{n}t{t}" = live={n} & need={t};' for t in ts for n in ns)
    return f"""dtmc
module course
live: [0..{n}]{f" init {n}" * (not table)};
need: [0..{t + n}]{f" init {t}" * (not table)};
{body}
[] live=0 | need=0 -> true;
endmodule
{starts}
{labels}
rewards live>0 & need>0: 1; endrewards
"""


def storm_means(ns, ts, options, exact=True):
    """One model serves a whole table: each N and T is one of its states."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "course.pm")
        path.write_text(_prism(ns, ts, options), encoding="utf-8")
        program = stormpy.parse_prism_program(str(path))
    (formula,) = stormpy.parse_properties("R=? [F live=0 | need=0]", program)
    building = stormpy.BuilderOptions([formula.get_raw_formula()])
    building.set_build_all_labels()
    model = stormpy.build_model[stormpy.Rational if exact else float](program, options=building)
    result = stormpy.model_checking(model, formula)
    states = [model.labeling.get_states(f"n{n}t{t}") for t in ts for n in ns]
    return [result.get_value(next(iter(each))) for each in states]


def as_fraction(number):
    """Storm's rationals, for the comparison. Reading their digits is not timed."""
    return Fraction(str(number))
