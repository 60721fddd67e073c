"""CPU time from the rules to the answer, against icepool and Storm, with the answers compared."""

import math
import multiprocessing
import statistics
import sys
import time
from fractions import Fraction
from functools import partial

from threadpoolctl import threadpool_limits

import aee_analysis as aee

from .timing import cold, duration, print_table

PATIENCE = 60

TITLES = {
    "exhaustion": "Exhaustion",
    "continual": "Continual",
    "worse": "Worse",
    "devastating": "Devastating",
}
WORSE, DEVASTATING, EXHAUSTION = (("continual", x) for x in ("worse", "devastating", "exhaustion"))

MEANS = [
    (30, 100, ()),
    (12, 12, WORSE),
    (30, 30, WORSE),
    (20, 20, DEVASTATING),
    (16, 16, EXHAUSTION),
]
NEIGHBOURS = [
    (25, 80, ()),
    (36, 60, ()),
    (10, 11, WORSE),
    (15, 14, WORSE),
    (17, 18, DEVASTATING),
    (23, 21, DEVASTATING),
    (13, 14, EXHAUSTION),
    (19, 18, EXHAUSTION),
]
TABLES = [(size, ()) for size in (6, 9, 10, 11, 12)]
TABLES += [
    (size, options) for options in (("exhaustion",), ("continual",), WORSE) for size in (9, 12)
]


def our_mean(n, t, options, exact=True):
    course = aee.analyse(n=n, t=t, **dict.fromkeys(options, True))
    return [(course.exact if exact else course).rolls.mean]


def our_table(span, options):
    return aee.table(span, span, style="fractions", **dict.fromkeys(options, True))


def figures(answers):
    """A frame's figures column by column, or a peer's list as it is."""
    if isinstance(answers, list):
        return answers
    return [x for x in answers.to_numpy().T.ravel() if isinstance(x, Fraction)]


def named(options):
    return " + ".join(TITLES[each] for each in options) or "no option"


def _run(work, read, pipe, seconds):
    # After a fork BLAS starts its threads again, and they spin for a while. Wait that out.
    threadpool_limits(1).restore_original_limits()
    time.sleep(0.3)
    times = []
    while len(times) < 25 and sum(times) < seconds:
        cold()
        start = time.process_time()
        answers = work()
        times.append(time.process_time() - start)
    pipe.send((statistics.median(times), [read(each) for each in figures(answers)]))


def timed(work, read, seconds=3):
    """The median time and the answers, or None if it runs out of patience."""
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(
        target=_run, args=(work, read, theirs, seconds)
    )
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
        # Of a table, a peer may be asked for the first column alone.
        for mine, other in zip(answers[: len(result[1])], result[1], strict=True):
            assert mine == other or (read is float and math.isclose(mine, other, rel_tol=1e-6)), (
                name
            )
        cells.append(duration(result[0]))
        best = min(best, result[0])
    return [name, duration(spent), *cells, f"{best / spent:.3g}"], best / spent


def main():
    from . import peer_models as peers

    sys.set_int_max_str_digits(0)
    our_table([1, 2], ()), aee.analyse(n=2, t=2).rolls.median  # the imports

    def mean(n, t, options):
        others = [partial(x, [n], [t], options) for x in (peers.icepool_means, peers.storm_means)]
        name = f"exact mean: {named(options)}, N = {n}, T = {t}"
        return compare(name, partial(our_mean, n, t, options), others, peers.as_fraction)

    rows = []
    for cases in MEANS, NEIGHBOURS:
        found, ratios = zip(*(mean(*case) for case in cases), strict=True)
        overall = f"{statistics.geometric_mean(ratios):.3g}"
        rows += [*found, [f"geometric mean of those {len(cases)}", "", "", "", overall]]
    rows.append(mean(5, 4, ())[0])
    for n in 20, 30:
        ours = partial(our_mean, n, n, ("continual",), exact=False)
        storm = partial(peers.storm_means, [n], [n], ("continual",), exact=False)
        rows.append(compare(f"float mean: Continual, N = T = {n}", ours, [None, storm], float)[0])
    row, _ = compare(
        "distribution to 100 rolls: Continual, N = T = 8",
        lambda: list(aee.analyse(n=8, t=8, continual=True).rolls.cdf(range(1, 101))),
        [partial(peers.icepool_cdf, 8, 8, ("continual",), 100), None],
        float,
    )
    print_table(["work", "ours", "icepool", "Storm", "times the faster peer"], [*rows, row])
    tables()


def tables():
    """icepool has no mean for a count, so it is asked for E alone."""
    from . import peer_models as peers

    rows = []
    for size, options in TABLES:
        span = range(1, size + 1)
        solvers = peers.icepool_means, partial(peers.storm_means, counts=True)
        others = [partial(solver, span, span, options) for solver in solvers]
        name, ours = f"{size} x {size}, {named(options)}", partial(our_table, span, options)
        rows.append(compare(name, ours, others, peers.as_fraction)[0])
    print_table(
        ["table in fractions", "ours", "icepool, E alone", "Storm", "times the faster peer"], rows
    )


if __name__ == "__main__":
    main()
