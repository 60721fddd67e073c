"""How long the companion systems take to answer, at the usual size and at ten times it."""

from aee_analysis.companions import age, discomfort, e6, yags
from aee_analysis.plots.companions import charts
from aee_analysis.result import Result

from .timing import duration, print_table, seconds

SPELLS = [1, 2, 1, 0, 3, 1]
BED = {"level": 3, "bed_rest": True, "interrupted": 0.1, "suppressed": True}

# Each job takes 1 for the usual size, and 10 for ten times it.
JOBS = {
    "Yags: 10 checks": lambda x: yags.analyse(
        yags.Venom(50 * x, "Day", "-1 H / -1 SH / -1 SAD / Coma / Stun / ..."), health=10 * x - 7
    ),
    "E6 attacks: Fighting Spirit 30": lambda x: e6.attacks(
        spirit=30 * x, bonus=5, ac=15, damage="1d8+3", threat=19
    ),
    "E6 death saves (one size)": lambda _: e6.death_saves(hurt=0.25, aid=0.1),
    "E6 strain: 30 days": lambda x: e6.strain(load=3, until=10, days=30 * x),
    "E6 cleansing: strain 20, 1 trauma": lambda x: e6.cleansing(
        strain=20 * x, traumas=x, concentration=6
    ),
    "E6 backlash: 6 spells": lambda x: e6.backlash(
        spells=SPELLS * x, points=4, spellcraft=5, dc=16
    ),
    "E6 d30: Fighting Spirit 30": lambda x: e6.effect(spirit=30 * x, spell_damage="5d6"),
    "E6 retching: Fighting Spirit 30": lambda x: e6.retching(spirit=30 * x, fortitude=1),
    "E6 rest: 30 and 10 points": lambda x: e6.rest(spirit_lost=30 * x, vitality_lost=10 * x, **BED),
    "E6 Honor: 20 either way": lambda x: e6.honor(level=4, low=20 - 20 * x, high=20 + 20 * x),
    "E6 Honor: after 10 nights": lambda x: e6.honor(level=4, low=0, high=40).after(10 * x),
    "AGE table (one size)": lambda _: age.table(modifier=2, extra=True),
    "AGE: all of 1 wanted entry": lambda x: age.until_met(range(5, 5 + x), every=True, extra=True),
    "Discomfort: 8 hours, 3 rounds": lambda x: discomfort.analyse(
        -1.2, f"{4 * x} hours, fight {3 * x}, {4 * x} hours, relief"
    ),
    "Discomfort: the same under wrap": lambda x: discomfort.analyse(
        -1.2, f"{4 * x} hours, fight {3 * x}, {4 * x} hours, relief", wrap=True
    ),
    "Discomfort: until a limit of 5": lambda x: discomfort.until(-1.2, 5 * x),
}


def answer(job, size):
    """Work out a result's summary, and every figure in its charts."""
    result = job(size)
    return result.summary() if isinstance(result, Result) else None, charts(result)


def main():
    """Print a table of times."""
    for job in JOBS.values():
        answer(job, 1)  # so that no row includes an import
    rows = [
        (name, *(duration(seconds(answer, job, size)) for size in (1, 10)))
        for name, job in JOBS.items()
    ]
    print_table(["question, at the usual size", "usual (target: 100 ms)", "ten times (2 s)"], rows)


if __name__ == "__main__":
    main()
