"""``aee design``."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import saving
from ..inputs import typed, whole
from ..pairs import read_chance
from .flags import RULES, VICTIM, with_inputs
from .output import Force

_HARM = "The mean harm wanted, such as HP=100 or END=36,STUN=45."
_DEAD = "The chance of death wanted, such as 10% or 0.1. It needs --victim."
_OPTIONS = (
    "Options that a poison may use: exhaustion, continual, worse, balm, devastating, fading, "
    "bigger, over-soon, or all. To insist on one, give its own flag."
)


def _flag(*names: str, metavar: str, help: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


@with_inputs(*VICTIM, "name", "interval", *RULES)
def design(
    rolls: Annotated[str, _flag(metavar="MEAN", help="The mean length, deaths included.")],
    harm: Annotated[list[str] | None, _flag(metavar="TYPE=POINTS", help=_HARM)] = None,
    dead: Annotated[str | None, _flag(metavar="CHANCE", help=_DEAD)] = None,
    ratio: Annotated[str, _flag(metavar="TIMES", help="How fast the levels grow.")] = "3",
    top: Annotated[str, _flag(metavar="K", help="The K at which they stop growing.")] = "3",
    n: Annotated[str | None, _flag("-n", "--n", metavar="RANGE", help="Dice, such as 2-6.")] = None,
    t: Annotated[str | None, _flag("-t", "--t", metavar="RANGE", help="Sixes needed.")] = None,
    options: Annotated[list[str] | None, _flag(metavar="NAMES", help=_OPTIONS)] = None,
    count: Annotated[str, _flag(metavar="ROWS", help="The most poisons to show.")] = "5",
    effort: Annotated[str, _flag(metavar="TIMES", help="Raise it to search for longer.")] = "1",
    output: Annotated[
        Path | None, _flag("-o", "--output", metavar="FILE", help="Save one as a poison file.")
    ] = None,
    pick: Annotated[str, _flag(metavar="ROW", help="Which one to save.")] = "1",
    force: Force = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """Find poisons for a wanted length, and harm or chance of death."""
    import aee_analysis as aee

    from ..harm.typed import read_points
    from ..poison.files import dumps

    replace: saving.Replace = "anything" if force else "nothing"
    if output:
        saving.check(output, replace)
        whole("pick", typed(pick), 1)
    wish: dict[str, Any] = {"rolls": rolls, "ratio": ratio, "top": top, "count": count}
    wish = {name: typed(each) for name, each in (wish | {"effort": effort}).items()}
    wish |= {name: each for name, each in [("n", n), ("t", t)] if each}
    found = aee.design(
        harm=read_points("harm", ",".join(harm or ())),
        dead=None if dead is None else float(read_chance("--dead", dead)),
        options=[name.strip() for name in ",".join(options or ()).split(",") if name.strip()],
        progress=sys.stderr.isatty(),
        **wish | inputs,
    )
    figures = {"met": found.met, "impossible": found.impossible, "verdict": found.verdict}
    typer.echo(json.dumps(figures | {"designs": found.figures()}, indent=2) if as_json else found)
    if output:
        row = whole("pick", typed(pick), 1, len(found))
        caution = ", which is outside the margins," if found.misses[row - 1] > 1 else ""
        saving.write(output, dumps(found[row - 1]).encode(), replace)
        typer.echo(f"Saved row {row}{caution} as {output}", err=as_json or saving.is_stream(output))
