"""The same courses for icepool and for Storm, each written as that tool likes it."""

import tempfile
from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb
from pathlib import Path

import icepool
import stormpy

import aee_analysis as aee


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


def _prism(ns, ts, options, counts):
    """Under Continual, K counts need the locked ones in the state. E alone does not."""
    n, t, commands = max(ns), max(ts), []
    lives, locks = range(1, n + 1) if options else ns, counts and "continual" in options
    for live in lives:
        updates = [
            f"{ways}/{6**live}:(live'={left})&(need'=max(need+{up if left else 0},0))"
            + f"&(locked'=locked+{live - left})" * locks
            for (left, up), ways in _moves(options, live).items()
        ]
        commands.append(f"[] live={live} & need>0 -> {' + '.join(updates)};")
    rewards = ['rewards "E" live>0 & need>0: 1; endrewards']
    for k in range((n + 1) * counts):
        shown = [
            f"live={live} & need>0{f' & locked={k - ones}' * locks}: "
            f"{comb(live, ones) * 5 ** (live - ones)}.0/{6**live}.0;"
            for live in lives
            for ones in (range(max(k + live - n, 0), k + 1) if locks else [k])
            if ones <= live
        ]
        rewards.append(f'rewards "K{k}" {" ".join(shown)} endrewards')
    # Whole numbers past 64 bits must be written as decimals.
    body = "\n".join(commands).replace("/", ".0/").replace(":", ".0:")
    table, start = len(ns) * len(ts) > 1, " & locked=0" * locks
    starts = f"init live>={min(ns)} & need>={min(ts)} & need<={t}{start} endinit" * table
    labels = "\n".join(f'label "n{n}t{t}" = live={n} & need={t}{start};' for t in ts for n in ns)
    return f"""dtmc
module course
live: [0..{n}]{f" init {n}" * (not table)};
need: [0..{t + n}]{f" init {t}" * (not table)};
{f"locked: [0..{n}];" * locks}
{body}
[] live=0 | need=0 -> true;
endmodule
{starts}
{labels}
{" ".join(rewards)}
"""


def _parsed(prism):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "course.pm")
        path.write_text(prism, encoding="utf-8")
        return stormpy.parse_prism_program(str(path))


def _prism_with_victim(poison):
    """The roll and each pool's harm are separate steps, which keeps Storm's model small."""
    moves, victim, levels = aee.analyse(poison, victim=None).moves, poison.victim, poison.levels
    rolls = [Counter() for _ in range(moves.size)]
    columns = moves.source, moves.target, moves.shift, moves.marks["k"], moves.chance
    for source, target, shift, k, chance in zip(*(each.tolist() for each in columns), strict=True):
        need = f"max(need+{shift},0)" if target >= 0 else "0"
        update = f"(dice'={max(target, 0)})&(need'={need})&(k'={min(k, levels.top)})&(step'=1)"
        rolls[source][update] += chance
    commands = [
        f"[] step=0 & need>0 & dice={phase} -> {' + '.join(f'{p!r}:{u}' for u, p in each.items())};"
        for phase, each in enumerate(rolls)
    ]
    last = len(victim.fatal)
    for step, pool in enumerate(victim.fatal, 1):
        size, recovery = victim.pools[pool], victim.recovery.get(pool, 0)
        for k in range(levels.top + 1):
            ways = levels.amount(pool, k).ways
            updates = [
                f"{way / sum(ways.values())!r}:({pool}'=max(min({pool}+{x},{size})-{recovery},0))"
                f"&(step'={pool}+{x}>={size} ? -1 : {(step + 1) * (step < last)})"
                f"&(k'={k * (step < last)})"
                for x, way in ways.items()
            ]
            commands.append(f"[] step={step} & k={k} -> {' + '.join(updates)};")
    pools = [f"{pool}: [0..{victim.pools[pool]}] init 0;" for pool in victim.fatal]
    lines = [
        "dtmc",
        "module course",
        f"dice: [0..{moves.size}] init 0; need: [0..{poison.t}] init {poison.t};",
        f"k: [0..{levels.top}] init 0; step: [-1..{last}] init 0;",
        *pools,
        *commands,
        "[] step=-1 | (step=0 & need=0) -> true;",
        "endmodule",
    ]
    return "\n".join(lines)


def storm_death(poison):
    """The chance of death, to Storm's own six digits."""
    program = _parsed(_prism_with_victim(poison))
    (formula,) = stormpy.parse_properties("P=? [F step=-1]", program)
    building = stormpy.BuilderOptions([formula.get_raw_formula()])
    model = stormpy.build_model[float](program, options=building)
    return [stormpy.model_checking(model, formula).get_value(model.initial_states[0])]


def storm_means(ns, ts, options, exact=True, counts=False):
    """One model serves a whole table: each N and T is one of its states.

    It gives E for each row, and then, with ``counts``, each K's column in turn.
    """
    program = _parsed(_prism(ns, ts, options, counts))
    columns = {"E": 0} | {f"K{k}": k for k in range((max(ns) + 1) * counts)}
    asked = ";".join(f'R{{"{name}"}}=? [F live=0 | need=0]' for name in columns)
    formulas = stormpy.parse_properties(asked, program)
    building = stormpy.BuilderOptions([each.get_raw_formula() for each in formulas])
    building.set_build_all_labels()
    model = stormpy.build_model[stormpy.Rational if exact else float](program, options=building)
    states = [(n, next(iter(model.labeling.get_states(f"n{n}t{t}")))) for t in ts for n in ns]
    values = []
    for formula, k in zip(formulas, columns.values(), strict=True):
        result = stormpy.model_checking(model, formula)
        values += [result.get_value(state) for n, state in states if k <= n]
    return values


def as_fraction(number):
    """Storm's rationals, for the comparison. Reading their digits is not timed."""
    return Fraction(str(number))
