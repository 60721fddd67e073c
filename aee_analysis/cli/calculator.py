"""``aee calculator``."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from .flags import HARM, RULES, VICTIM, argument, with_inputs
from .output import Force, output_flag, replacing, wrote

_FILE = "A poison file, for a page of its own. Flags change what it says."
_OUTPUT = "By default, calculator.html, or the poison file's name with -calculator.html."


def _span(flag: str, what: str) -> Any:
    words = f"The slider for {what}, such as 1-12. By default 1-8, or within 2 of a file's own."
    return typer.Option(f"-{flag}", f"--{flag}", metavar="RANGE", help=words, show_default=False)


@with_inputs(*RULES, *HARM, *VICTIM, "events", "words")
def calculator(
    file: Annotated[Path | None, argument("FILE", _FILE)] = None,
    output: Annotated[Path | None, output_flag(_OUTPUT)] = None,
    n: Annotated[str | None, _span("n", "dice")] = None,
    t: Annotated[str | None, _span("t", "the sixes needed")] = None,
    force: Force = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """One web page with sliders, to post or mail, that works offline."""
    import aee_analysis as aee

    path = aee.save_calculator(
        output or Path(f"{file.stem}-calculator.html" if file else "calculator.html"),
        aee.load(file) if file else None,
        replace=replacing(force, output),
        n=n,
        t=t,
        progress=sys.stderr.isatty(),
        **inputs,
    )
    wrote(path)
