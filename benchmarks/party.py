"""How long a party's odds and a victim's aftermath take, for realistic poisons."""

import numpy as np

import aee_analysis as aee

from .realistic import realistic
from .timing import duration, print_table, seconds


def party_for(poison):
    own = poison.victim
    return [own.but(pools={k: x + 3 * place for k, x in own.pools.items()}) for place in range(5)]


JOBS = {
    "casualties, in a party of five": lambda p: aee.casualties(p, party_for(p)).at_least_one,
    "HP has run out, by each of 20 rolls": lambda p: aee.analyse(p).drained_by("HP", 20),
    "the HP left": lambda p: aee.analyse(p).points_left("HP").mean,
    "the aftermath of every pool, in words": lambda p: str(aee.aftermath(p, "1d4")),
}


def main() -> None:
    """Print a table of times."""
    poisons, rows = [realistic(seed) for seed in range(700, 720)], []
    for job, run in JOBS.items():
        times = [seconds(run, poison) for poison in poisons]
        rows.append([job, *map(duration, np.quantile(times, [0.5, 0.95]))])
    print_table(["question", "median", "95%"], rows)


if __name__ == "__main__":
    main()
