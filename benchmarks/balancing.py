"""Levers, a poison like a given one, dice for levels and a family, with realistic victims."""

import random
import statistics
import sys
import time

import aee_analysis as aee
from aee_analysis.designer.levers import Levers
from aee_analysis.markov import TooLargeError

from .realistic import realistic
from .timing import cold, duration, print_table


def _levers(draw):
    return Levers(realistic(draw.random())).tabular()


def _like(draw):
    poison, dead = realistic(draw.random()), draw.choice([0.02, 0.05, 0.1, 0.25, 0.5])
    return aee.design(like=poison, dead=dead, progress=False)


def _dice(draw):
    victim, dead = realistic(draw.random()).victim, draw.choice([0.02, 0.05, 0.1, 0.25, 0.5])
    return aee.design(draw.randint(3, 10), dead=dead, victim=victim, dice=True, progress=False)


def _family(draw, dice=False):
    points = (
        draw.randint(8, 14),
        draw.randint(28, 50),
        draw.randint(60, 110),
        draw.randint(120, 200),
    )
    victims = [aee.Victim({"HP": each}, name=f"{each} HP") for each in points]
    return aee.family(victims, draw.randint(3, 10), draw.choice([0.05, 0.1, 0.25, 0.5]), dice=dice)


CALLS = {
    "levers": _levers,
    "like, with a new chance of death": _like,
    "dice for levels": _dice,
    "a family of four": _family,
    "a family of four, with dice": lambda draw: _family(draw, dice=True),
}


def main(runs=12, seed=0):
    """Print a row for each call. The time is processor time, with the table made."""
    repr(aee.design(rolls=3, harm={"HP": 30}, dice=True))  # imports are not timed
    rows = []
    for name, call in CALLS.items():
        draw, times, met, refused = random.Random(f"{seed} {name}"), [], 0, 0
        for _ in range(runs):
            cold()
            start = time.process_time()
            try:
                repr(found := call(draw))
                met += getattr(found, "met", True)
            except TooLargeError:  # the poison itself is past the limits
                refused += 1
            times.append(time.process_time() - start)
        spent = map(duration, (statistics.median(times), max(times)))
        rows.append([name, f"{met} of {runs}", str(refused), *spent])
    print_table(["call", "met", "refused", "median", "worst"], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
