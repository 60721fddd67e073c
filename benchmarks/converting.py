"""How long it takes to convert the poisons of saving throws that ship, and how near they come."""

import statistics
import time

import aee_analysis as aee

from .timing import cold, duration, print_table

VICTIMS = {
    "9 HP, +0": aee.Victim({"HP": 9}),
    "27 HP, +2": aee.Victim({"HP": 27}, save=2),
    "52 HP, +4": aee.Victim({"HP": 52}, save=4),
    "120 HP, +7": aee.Victim({"HP": 120}, save=7),
}


def _timed(work, *arguments, **more):
    cold()
    start = time.process_time()
    return work(*arguments, **more), time.process_time() - start


def conversions(victim):
    """Each conversion and its time. A poison of one save is spread over 3 rolls."""
    for poison in (*aee.examples("saves").values(), *aee.examples("stages").values()):
        own = poison.victim.pools if poison.victim else {}
        theirs = victim.but(pools={**own, **victim.pools})
        yield _timed(aee.convert, poison, theirs, rolls=3 if poison.is_one_save else None)


def main():
    rows = []
    for name, victim in VICTIMS.items():
        found, times = zip(*conversions(victim), strict=True)
        harmful = [(x, spent) for x, spent in zip(found, times, strict=True) if x[0].levels]
        best = harmful[0][0][0]
        rows.append(
            [
                name,
                f"{sum(each.met for each in found)} of {len(found)}",
                f"{statistics.median(each.gaps[0] for each, _ in harmful):.0%}",
                duration(statistics.median(spent for _, spent in harmful)),
                duration(max(times)),
                duration(_timed(aee.yardstick, best)[1]),
                duration(_timed(aee.curves, harmful[0][0].original)[1]),
            ]
        )
    headings = "victim", "met", "median gap", "median, with harm", "slowest", "yardstick", "curves"
    print_table(headings, rows)
