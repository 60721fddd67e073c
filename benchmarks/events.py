"""The chance of death for a realistic victim, with one to three events."""

import random

import numpy as np

import aee_analysis as aee

from .realistic import realistic
from .timing import duration, print_table, seconds

SEEDS = range(60)


def eventful(seed):
    """A realistic poison, with some of a bite, a medic, an antidote and a potion."""
    draw = random.Random(f"events {seed}")

    def when():
        after = draw.choice([1, 2, 3, 4, 6, "1d4", "1d6"])
        return {"after": after, "chance": draw.choice([1, 1, 0.3, 0.6, 0.75])}

    effects = [
        {"dose": True},
        {"dose": True},
        {"sixes": 1, "every": draw.choice([1, 1, 2, 3])},
        {"cure": True},
        {"heal": {"HP": draw.choice(["2d4+2", "4d4+4", 5])}},
        {"toughness": draw.choice([{"bonus": 1}, {"rerolls": 1}, {"resists": ["HP"]}])},
    ]
    return realistic(seed).but(
        events=[when() | x for x in draw.sample(effects, draw.randint(1, 3))]
    )


def main():
    aee.analyse(eventful(-1)).chances  # noqa: B018 - the imports are not timed
    spent = [seconds(lambda p: aee.analyse(p).chances["dead"], eventful(seed)) for seed in SEEDS]
    figures = map(duration, np.quantile(spent, [0.5, 0.95, 1]))
    print_table(["poisons", "median", "95%", "slowest"], [[len(SEEDS), *figures]])
