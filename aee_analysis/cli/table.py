"""``aee table``."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from ..inputs import typed
from .flags import HARM, RULES, VICTIM, argument, rules_of, with_inputs
from .output import Force, Paper, Places, output_flag, replacing, wrote

_SHOW = (
    "means (E and the K counts), length (median and 90%), at-least-one (the chance of meeting "
    "each K), outcomes, harm (needs --harm) or look-up (from a wanted E to N and T)."
)
_OUTPUT = "A .csv, .md, .html, .tex, .xlsx or .pdf. May be repeated."


@with_inputs(*RULES, *HARM, *VICTIM, "name", "interval")
def table(
    file: Annotated[Path | None, argument("FILE", "A poison file, for all but N and T.")] = None,
    n: Annotated[
        str, typer.Option("-n", "--n", metavar="RANGE", help="Dice, such as 4, 1-12 or 2,4,6.")
    ] = "1-8",
    t: Annotated[str, typer.Option("-t", "--t", metavar="RANGE", help="Sixes needed.")] = "1-8",
    output: Annotated[list[Path] | None, output_flag(_OUTPUT)] = None,
    show: Annotated[str, typer.Option(metavar="KIND", help=_SHOW)] = "means",
    style: Annotated[
        str, typer.Option(metavar="decimals|codes|fractions", help="Codes are the article's 2++.")
    ] = "decimals",
    places: Places = "2",
    all_combinations: Annotated[
        bool,
        typer.Option("--all-combinations", help="A table for each of the 128 sets of options."),
    ] = False,
    paper: Paper = "A4",
    force: Force = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """The article's table, corrected, and the tables that it lacks."""
    from .. import saving, tables
    from ..export.files import save_all
    from ..export.formats import writer

    writers = {path: writer(path, paper) for path in output or ()}
    replace = replacing(force, True)
    for path in writers:
        saving.check(path, replace)
    settings = rules_of(file, inputs)
    settings |= {"show": show, "style": style, "places": typed(places)}
    make = tables.every_combination if all_combinations else tables.make
    found = make(n, t, progress=sys.stderr.isatty(), **settings)
    made = found if isinstance(found, list) else [found]
    for path in save_all({x: partial(write, made) for x, write in writers.items()}, replace):
        wrote(path)
    if not writers:
        typer.echo("\n\n".join(map(str, made)))
