"""Victims of real size: how long the answers take, and the chance of death against Storm."""

import gc
import resource
import statistics
import time
from functools import partial
from importlib.util import find_spec

import numpy as np

import aee_analysis as aee
from aee_analysis.poison.report import report

from .peers import timed
from .realistic import realistic
from .timing import cold, duration, print_table

SEEDS = range(5_000, 5_500)
AGAINST_STORM = range(6_000, 6_060)


def waits():
    deaths, reports, bounded = [], [], 0
    report(aee.analyse(realistic(0)))  # the imports
    for seed in SEEDS:
        cold()
        gc.collect()  # so that the peak is that of one poison
        start = time.process_time()
        course = aee.analyse(realistic(seed))
        course.chances["dead"]
        deaths.append(time.process_time() - start)
        table = report(course).split("\n\n")[1]
        reports.append(time.process_time() - start)
        bounded += any(word in table for word in ("over", "too slow"))
    rows = [
        [name, *map(duration, np.quantile(times, [0.5, 0.95, 0.99, 1]))]
        for name, times in (("the chance of death", deaths), ("all of `aee analyse`", reports))
    ]
    print_table([f"{len(SEEDS)} poisons", "median", "95%", "99%", "slowest"], rows)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{bounded} have a figure that is only bounded. Memory peaked at {peak:.0f} MB.\n")


def our_death(poison):
    return [aee.analyse(poison).chances["dead"]]


def against_storm():
    """Storm needs a finite chain, so the poisons under Progressively Worse are left out."""
    from .peer_models import storm_death

    ratios, _ = [], our_death(realistic(0))  # the imports
    for poison in map(realistic, AGAINST_STORM):
        if not poison.worse and (storm := timed(partial(storm_death, poison), float, 0.5)):
            spent, (dead,) = timed(partial(our_death, poison), float, 0.1)
            assert abs(dead - storm[1][0]) < 1e-5, poison
            ratios += [storm[0] / spent] * (storm[0] > 0.1)
    figures = min(ratios), statistics.geometric_mean(ratios), max(ratios)
    print_table(
        ["times Storm, where it takes over 0.1 s", "least", "geometric mean", "most"],
        [[f"{len(ratios)} poisons", *(f"{each:.3g}" for each in figures)]],
    )


def main():
    waits()
    if find_spec("stormpy"):
        against_storm()
