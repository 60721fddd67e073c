"""Every command on a small and a large job, and the questions that only Python can ask.

Times are of the CPU. A command is run twice: in a new process, and in this one, where it costs what
its Python call does. `python -m benchmarks.breadth SEED` draws other poisons.
"""

import compileall
import contextlib
import os
import shlex
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from typer.testing import CliRunner

import aee_analysis as aee
from aee_analysis.cli import app
from aee_analysis.markov import TooLargeError

from .realistic import realistic
from .timing import cold, duration, print_table

EVENTS = [
    {"after": 2, "chance": 0.6, "dose": True},
    {"after": "1d4+1", "every": 2, "chance": 0.4, "sixes": 1},
]
PLAY = "roll\nodds cure, 75%\nundo\n" * 5

COMMANDS = {
    "--help": ("", None),
    "examples": ("", None),
    "analyse": ("small.toml", "large.toml"),
    "analyse --now need=2": ("small.toml", "large.toml"),
    "analyse --yardstick": ("small.toml", "large.toml"),
    "analyse --json": ("saves.toml", "stages.toml"),
    "aftermath --regain 1d4": ("small.toml", "large.toml"),
    "track --seed 1": ("small.toml", "large.toml"),
    "party": ("few.toml small.toml", "many.toml large.toml"),
    "party -o grid.xlsx": ("few.toml 0.toml 1.toml", "many.toml 0.toml 1.toml 2.toml 3.toml"),
    "design": (
        "--rolls 7 --dead 20% --victim HP=25",
        "--rolls 25 --dead 7% --victim HP=170 --dice",
    ),
    "design --dead 12%": ("small.toml", "large.toml"),
    "levers": ("small.toml", "large.toml"),
    "family --rolls 7 --dead 15%": ("few.toml", "many.toml --dice"),
    "convert": ("saves.toml", "stages.toml"),
    "curves": ("saves.toml", "large.toml"),
    "scenario": ("climb", "weather --party 12 --channel 3"),
    "card -o card.pdf": ("small.toml", "large.toml"),
    "card --compact -o card.md": ("saves.toml", "large.toml"),
    "book -o book.pdf": ("small.toml saves.toml", "shelf --party few.toml"),
    "calculator -o page.html": ("small.toml", "large.toml"),
    "table -o table.pdf": ("", "-n 1-20 -t 1-20 --continual --balm"),
    "table": ("-o small.csv", "large.toml --show outcomes -o large.csv"),
    "check": ("small.csv", "large.csv"),
    "check ": ("", None),
    "publish folder": ("", None),
}

HARM = {"HP": [0, 2, "1d6", "3d6"], "STR": [0, 0, 1]}
SIZES = {"n": 6, "t": 5}, {"n": 24, "t": 40}
QUESTIONS = {
    "E's distribution to 1,000": ({"devastating": True}, lambda x: x.rolls.pmf(range(1000))),
    "E's 99.9% quantile": ({"worse": True}, lambda x: x.rolls.quantile(0.999)),
    "the harm's 99.9% quantile": ({"worse": True}, lambda x: x.harm["HP"].quantile(0.999)),
    "a victim, by roll": ({"victim": aee.Victim({"HP": 90})}, lambda x: x.by_roll()),
    "exact K counts": ({"continual": True}, lambda x: x.exact.k_counts),
    "10,000 simulated courses": ({"balm": True}, lambda x: x.simulate(10_000, seed=1)),
}


def cpu():
    return time.process_time() + sum(os.times()[2:4])


def timed(work, *arguments):
    cold()
    start = cpu()
    try:
        work(*arguments)
    except (TooLargeError, subprocess.CalledProcessError):
        return "refused"
    return duration(cpu() - start)


def write_files(seed):
    drawn = map(realistic, count(seed))
    large = next(x for x in drawn if len(x.victim.pools) == 3 and x.n > 5 and not x.exhaustion)
    aee.save(large.but(bang=None, events=EVENTS), "large.toml")
    aee.save(aee.Poison(5, 4, harm=HARM, victim=aee.Victim({"HP": 20 + seed % 17})), "small.toml")
    hero = aee.Victim({"HP": 30 + seed % 41}, save=seed % 7)
    aee.save(aee.Saves(dc=14, first="4d6", again="2d4", cure=2, victim=hero), "saves.toml")
    stages = ["1d8", "2d8", "3d8", "4d8", "6d8"]
    aee.save(aee.Stages(dc=19, stages=stages, duration=12, victim=hero), "stages.toml")
    Path("shelf").mkdir()
    for number, poison in zip(range(40), drawn, strict=False):
        aee.save(poison, f"{number}.toml")
        aee.save(poison, f"shelf/{number}.toml")
    party = [aee.Victim({"HP": 14 + 13 * x, "CON": 9 + x}, name=f"Hero {x}") for x in range(10)]
    aee.save_party(party[:4], "few.toml")
    aee.save_party(party, "many.toml")


def in_a_new_process(arguments):
    command = sys.executable, "-m", "aee_analysis", *arguments
    is_article = arguments == ["check"]  # which has slips, and so fails
    subprocess.run(command, input=PLAY.encode(), capture_output=True, check=not is_article)


def in_this_process(arguments):
    CliRunner().invoke(app, arguments, input=PLAY, catch_exceptions=False)


def command_rows():
    for warming in "card small.toml -o first.pdf", "party few.toml 0.toml -o first.xlsx":
        in_this_process(warming.split())  # the imports
    for command, jobs in COMMANDS.items():
        lines = [shlex.split(f"{command} {job}") for job in jobs if job is not None]
        times = [timed(run, line) for line in lines for run in (in_this_process, in_a_new_process)]
        yield [f"`aee {command.strip()}`", *times]


def main(seed=7_000):
    compileall.compile_dir(Path(aee.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        write_files(seed)
        headings = "command", "small, in Python", "with start-up", "large", "with start-up"
        print_table(headings, command_rows())
    rows = [
        [name, *(timed(ask, aee.analyse(**x, **rules, harm=HARM)) for x in SIZES)]
        for name, (rules, ask) in QUESTIONS.items()
    ]
    print_table(["in Python", "N = 6, T = 5", "N = 24, T = 40"], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
