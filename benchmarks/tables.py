"""How long tables take to work out and to write."""

from functools import partial

from aee_analysis.export import FORMATS
from aee_analysis.tables import every_combination, make

from .timing import duration, print_table, seconds


def main() -> None:
    """Print a table of times."""
    table = make()
    jobs = {
        "8 x 8, all 128 combinations (target: 1 s)": partial(every_combination, progress=True),
        "8 x 8, decimals": make,
        "8 x 8, codes": partial(make, style="codes"),
        "8 x 8, fractions": partial(make, style="fractions"),
        "8 x 8, median and 90%, Progressively Worse": partial(make, show="length", worse=True),
        "8 x 8, chance of meeting each K": partial(make, show="at-least-one"),
        "20 x 20, Continual and Balm": partial(make, "1-20", "1-20", continual=True, balm=True),
        "50 x 50, decimals": partial(make, "1-50", "1-50"),
    }
    jobs |= {
        f"8 x 8, written as {suffix}": partial(write, [table]) for suffix, write in FORMATS.items()
    }
    print_table(["table", "time"], [[job, duration(seconds(run))] for job, run in jobs.items()])


if __name__ == "__main__":
    main()
