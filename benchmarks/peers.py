"""CPU time from the rules to the answer, against icepool and Storm, with the answers compared."""

import math
import multiprocessing
import statistics
import sys
import time
from functools import partial

import aee_analysis as aee

from .timing import cold, duration, print_table

PATIENCE = 60

EXACT = [
    ("8 x 8 table", range(1, 9), range(1, 9), ()),
    ("no option, N = 30, T = 100", [30], [100], ()),
    ("Continual + Worse, N = T = 12", [12], [12], ("continual", "worse")),
    ("Continual + Worse, N = T = 30", [30], [30], ("continual", "worse")),
    ("Continual + Devastating, N = T = 20", [20], [20], ("continual", "devastating")),
    ("Continual + Exhaustion, N = T = 16", [16], [16], ("continual", "exhaustion")),
]
NEIGHBOURS = [
    ("6 x 6 table", range(1, 7), range(1, 7), ()),
    ("12 x 12 table", range(1, 13), range(1, 13), ()),
    ("8 x 8 table, Exhaustion", range(1, 9), range(1, 9), ("exhaustion",)),
    ("8 x 8 table, Continual", range(1, 9), range(1, 9), ("continual",)),
]
FLOAT = [(f"Continual, N = T = {n}", [n], [n], ("continual",)) for n in (20, 30)]
SMALL = [("no option, N = 5, T = 4", [5], [4], ())]


def our_means(ns, ts, options, exact=True):
    """By T, and then by N."""
    options = dict.fromkeys(options, True)
    if len(ns) * len(ts) > 1:
        return aee.mean_rolls(ns, ts, **options).values()
    course = aee.analyse(n=ns[0], t=ts[0], **options)
    return [(course.exact if exact else course).rolls.mean]


def _run(work, read, pipe):
    times = []
    while len(times) < 25 and sum(times) < 3:
        cold()
        start = time.process_time()
        answers = work()
        times.append(time.process_time() - start)
    pipe.send((statistics.median(times), [read(each) for each in answers]))


def timed(work, read):
    """The median time and the answers, or None if it runs out of patience."""
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(target=_run, args=(work, read, theirs))
    child.start()
    theirs.close()
    result = ours.recv() if ours.poll(PATIENCE) else None
    child.kill()
    child.join()
    return result


def compare(name, ours, peers, read):
    """A row of the table, and the ratio to the faster peer."""
    spent, answers = timed(ours, read)
    cells, best = [], PATIENCE
    for peer in peers:
        if peer is None or (result := timed(peer, read)) is None:
            cells.append("" if peer is None else f"stopped at {PATIENCE} s")
            continue
        for mine, other in zip(answers, result[1], strict=True):
            assert mine == other or (read is float and math.isclose(mine, other, rel_tol=1e-6)), (
                name
            )
        cells.append(duration(result[0]))
        best = min(best, result[0])
    return [name, duration(spent), *cells, f"{best / spent:.3g}"], best / spent


def main():
    from . import peer_models as peers

    sys.set_int_max_str_digits(0)
    aee.mean_rolls(2, 2)[2, 2] + aee.analyse(n=2, t=2).rolls.median  # the imports

    def means(kind, cases, solvers, read):
        for name, ns, ts, options in cases:
            ours, *others = (solver and partial(solver, ns, ts, options) for solver in solvers)
            yield compare(f"{kind}: {name}", ours, others, read)

    exact = our_means, peers.icepool_means, peers.storm_means
    floats = partial(our_means, exact=False), None, partial(peers.storm_means, exact=False)
    rows, ratios = zip(*means("exact mean", EXACT, exact, peers.as_fraction), strict=True)
    rows = [
        *rows,
        ["geometric mean of those six", "", "", "", f"{statistics.geometric_mean(ratios):.3g}"],
    ]
    rows += [row for row, _ in means("exact mean", NEIGHBOURS + SMALL, exact, peers.as_fraction)]
    rows += [row for row, _ in means("float mean", FLOAT, floats, float)]
    row, _ = compare(
        "distribution to 100 rolls: Continual, N = T = 8",
        lambda: aee.analyse(n=8, t=8, continual=True).rolls.cdf(range(1, 101)),
        [partial(peers.icepool_cdf, 8, 8, ("continual",), 100), None],
        float,
    )
    print_table(["work", "ours", "icepool", "Storm", "times the faster peer"], [*rows, row])


if __name__ == "__main__":
    main()
