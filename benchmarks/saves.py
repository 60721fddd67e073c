"""How long a poison of saving throws takes, from its inputs to its whole summary."""

import random
import statistics

import aee_analysis as aee

from .timing import duration, print_table, seconds


def _dice(rng, most):
    return f"{rng.randint(1, most)}d{rng.choice([4, 6, 6, 8, 10, 12])} poison"


def _victim(rng):
    return aee.Victim(
        {"HP": rng.randint(8, 150), "CON": rng.randint(8, 18)}, save=rng.randint(0, 10)
    )


def _one_save(rng):
    return {"first": _dice(rng, 12), "half": True}


def _until_cured(rng):
    return {"first": _dice(rng, 4), "again": _dice(rng, 2), "cure": rng.randint(1, 7)}


def _weakening(rng):
    harm = f"1d{rng.choice([2, 3, 4, 6])} CON"
    rules = {"consecutive": True, "naturals": True, "weakens": {"CON": 2}}
    return {"first": harm, "again": harm, "cure": rng.randint(1, 3), "max_rolls": 7, **rules}


def _staged(rng):
    stages = [_dice(rng, 2 + stage) for stage in range(rng.randint(2, 5))]
    lasts = [rng.choice([1, 1, 2]) for _ in stages]
    duration = rng.choice([None, 4, 6, 10])
    return {"stages": stages, "lasts": lasts, "duration": duration, "virulent": rng.random() < 0.3}


def _answer(inputs):
    return str(aee.analyse(**inputs))


def main() -> None:
    """Print a table of times, over 50 seeded poisons of each kind."""
    rng, rows = random.Random(0), []
    kinds = {"one save": _one_save, "until cured": _until_cured}
    for name, kind in (kinds | {"weakening": _weakening, "stages": _staged}).items():
        drawn = [
            {"dc": rng.randint(11, 22), "victim": _victim(rng), **kind(rng)} for _ in range(51)
        ]
        times = sorted([seconds(_answer, each) for each in drawn][1:])  # the first one imports
        rows.append([name, *map(duration, (statistics.median(times), times[47], times[-1]))])
    print_table(["poison (target: 50 ms)", "median", "95%", "slowest"], rows)


if __name__ == "__main__":
    main()
