"""``aee design``."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .. import saving
from ..inputs import shown, typed, whole
from ..pairs import read_chance
from .flags import RULES, VICTIM, with_inputs
from .output import Force

if TYPE_CHECKING:
    from ..designer import Designs

_HARM = "The average harm wanted, such as HP=100 or END=36,STUN=45."
_DRAINED = "The chance wanted that some points run out, such as STUN=50%. It needs a victim."
_OPTIONS = (
    "Options that a poison may use: exhaustion, continual, worse, balm, devastating, fading, "
    "bigger, over-soon, or all. To insist on one, give its own flag."
)


def flag(*names: str, metavar: str, help: str) -> Any:
    """An option that takes a value."""
    return typer.Option(*names, metavar=metavar, help=help)


Rolls = Annotated[str | None, flag(metavar="MEAN", help="The average length, deaths included.")]
Dead = Annotated[str | None, flag(metavar="CHANCE", help="The chance of death, such as 10%.")]
Rolled = Annotated[bool, typer.Option("--dice", help="Give the levels as dice, such as 2d6+1.")]
Ratio = Annotated[str, flag(metavar="TIMES", help="How fast the levels grow.")]
Top = Annotated[str, flag(metavar="K", help="The K at which they stop growing.")]
Ns = Annotated[str | None, flag("-n", "--n", metavar="RANGE", help="Dice, such as 2-6.")]
Ts = Annotated[str | None, flag("-t", "--t", metavar="RANGE", help="Sixes needed.")]
Options = Annotated[list[str] | None, flag(metavar="NAMES", help=_OPTIONS)]
Effort = Annotated[str, flag(metavar="TIMES", help="Raise it to search for longer.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]
KEPT = *RULES, "events", "words"
"""The inputs that every poison found may be given."""


def choices(dead: str | None, options: list[str] | None, **numbers: str | None) -> dict[str, Any]:
    """The arguments of a search, from its flags."""
    given = {name: each for name, each in numbers.items() if each is not None}
    return {name: each if name in ("n", "t") else typed(each) for name, each in given.items()} | {
        "dead": None if dead is None else float(read_chance("--dead", dead)),
        "options": [name.strip() for name in ",".join(options or ()).split(",") if name.strip()],
    }


def save_row(found: "Designs", row: int, output: Path, force: bool, as_json: bool) -> None:
    """Write one of the poisons found, counting from 1, and say so."""
    from ..poison.files import dumps

    caution = ", which is not close enough," if found.misses[row - 1] > 1 else ""
    saving.write(output, dumps(found[row - 1]).encode(), "anything" if force else "nothing")
    typer.echo(f"Saved row {row}{caution} as {output}", err=as_json or saving.is_stream(output))


def _pool_and_chance(pair: str) -> tuple[str, float]:
    pool, _, chance = pair.partition("=")
    if not chance:
        raise ValueError(
            f"--drained takes a kind of points and a chance, such as STUN=50%, not {shown(pair)}."
        )
    return pool.strip(), float(read_chance("--drained", chance))


@with_inputs(*VICTIM, *KEPT)
def design(
    file: Annotated[
        Path | None,
        typer.Argument(help="A poison to stay near. Figures that you leave out stay as they are."),
    ] = None,
    rolls: Rolls = None,
    harm: Annotated[list[str] | None, flag(metavar="TYPE=POINTS", help=_HARM)] = None,
    dead: Dead = None,
    drained: Annotated[list[str] | None, flag(metavar="POOL=CHANCE", help=_DRAINED)] = None,
    by: Annotated[str | None, flag(metavar="ROLL", help="The roll by which it runs out.")] = None,
    dice: Rolled = False,
    ratio: Ratio = "3",
    top: Top = "3",
    n: Ns = None,
    t: Ts = None,
    options: Options = None,
    count: Annotated[str, flag(metavar="ROWS", help="The most poisons to show.")] = "5",
    effort: Effort = "1",
    output: Annotated[
        Path | None, flag("-o", "--output", metavar="FILE", help="Save one as a poison file.")
    ] = None,
    pick: Annotated[str, flag(metavar="ROW", help="Which one to save.")] = "1",
    force: Force = False,
    as_json: AsJson = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """Find poisons for a wanted length, and harm or chance of death."""
    import aee_analysis as aee

    from ..harm.typed import read_points
    from ..poison.files import load

    if output:
        saving.check(output, "anything" if force else "nothing")
        whole("pick", typed(pick), 1)
    found = aee.design(
        like=load(file) if file else None,
        harm=read_points("harm", ",".join(harm or ())),
        drained=dict(map(_pool_and_chance, drained or ())),
        by=None if by is None else whole("by", typed(by), 1),
        dice=dice,
        count=whole("count", typed(count), 1, 100),
        progress=sys.stderr.isatty(),
        **choices(dead, options, rolls=rolls, ratio=ratio, top=top, n=n, t=t, effort=effort),
        **inputs,
    )
    figures = {"met": found.met, "impossible": found.impossible, "verdict": found.verdict}
    typer.echo(json.dumps(figures | {"designs": found.figures()}, indent=2) if as_json else found)
    if output:
        save_row(found, whole("pick", typed(pick), 1, len(found)), output, force, as_json)
