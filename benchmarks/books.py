"""How long a book and a card take, for realistic poisons."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import aee_analysis as aee

from .realistic import realistic
from .timing import duration, print_table, seconds

PARTY = [
    aee.Victim({"HP": 20 + 15 * x, "CON": 10 + x, "STR": 16 - x}, fatal=["HP", "CON"])
    for x in range(4)
]


def main() -> None:
    """Print a table of times."""
    poisons = [realistic(seed).but(name=f"Poison {seed}") for seed in range(1500, 1560)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = [aee.save(each, folder / f"{each.name}.toml") for each in poisons[:20]]
        pdf = folder / "book.pdf"
        command = sys.executable, "-m", "aee_analysis", "book", *files, "-o", pdf
        jobs = {
            "`aee book`, 20 files, with start-up": partial(
                subprocess.run, command, check=True, capture_output=True
            ),
            "`save_book`, 20 poisons": partial(aee.save_book, poisons[:20], pdf),
            "the same, against a party of four": partial(
                aee.save_book, poisons[:20], pdf, party=PARTY
            ),
            "`save_book`, 60 poisons": partial(aee.save_book, poisons, pdf),
        }
        for suffix in "pdf", "png", "html", "md":
            aee.save_card(poisons[0], path := folder / f"card.{suffix}")  # the imports
            jobs[f"a card as .{suffix}"] = partial(aee.save_card, poisons[1], path)
        print_table(["job", "time"], [[job, duration(seconds(run))] for job, run in jobs.items()])


if __name__ == "__main__":
    main()
