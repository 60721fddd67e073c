"""How long a move in the tracker takes, with its odds drawn in the widget."""

import statistics
from random import Random

from aee_analysis.widgets.tracker import tracker

from .realistic import realistic
from .timing import duration, print_table, seconds

EVENTS = [
    {"after": 2, "chance": 0.6, "dose": True},
    {"after": "1d4", "every": 1, "chance": 0.3, "sixes": 1},
]


def moves(events, remedy):
    for seed in range(100, 120):
        board, random = tracker(realistic(seed).but(events=events)), Random(seed)
        board.change(remedy=remedy)
        for _ in range(4):
            if board.tracker.question:
                yield seconds(board.enter, board.tracker.roll(random).entry)


def main() -> None:
    """Print a table of times."""
    jobs = {
        "no events": ([], ""),
        "a second bite and a medic": (EVENTS, ""),
        "no events, comparing a remedy": ([], "cure, 75%"),
    }
    rows = []
    for job, given in jobs.items():
        times = list(moves(*given))
        figures = statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times)
        rows.append([job, *map(duration, figures)])
    print_table(["a move (target: 100 ms)", "median", "95%", "slowest"], rows)


if __name__ == "__main__":
    main()
