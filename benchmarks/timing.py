"""What the benchmarks share."""

import gc
import time
from itertools import chain

from aee_analysis.poison import pools


def cold():
    """Forget every table that an earlier run made."""
    for each in vars(pools).values():
        if hasattr(each, "cache_clear"):
            each.cache_clear()
    gc.collect(1)


def seconds(work, *arguments):
    """The time that some work takes, from cold."""
    cold()
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def duration(spent):
    return f"{spent:.3g} s" if spent >= 0.9995 else f"{spent * 1000:.3g} ms"


def print_table(headings, rows):
    for row in chain([headings, ["---"] * len(headings)], rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
