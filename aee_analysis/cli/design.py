"""``aee design``."""

import functools
import inspect
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .. import saving
from ..inputs import shown, typed, whole
from ..pairs import read_chance
from .flags import RULES, VICTIM, Command, argument, taking, with_inputs
from .output import Force, output_flag, replacing

if TYPE_CHECKING:
    from ..designer import Designs

_LIKE = "A poison to stay near. Figures that you leave out stay as they are."
_ROLLS = "The average length, deaths included."
_DEAD = "The chance of death, such as 10%."
_DAMAGE = "The type of harm that kills, such as poison or CON. By default, HP."
_HARM = "The average harm wanted, such as HP=100 or END=36,STUN=45."
_DRAINED = "The chance wanted that some points run out, such as STUN=50%. It needs a victim."
_OPTIONS = (
    "Options that a poison may use: exhaustion, continual, worse, balm, devastating, fading, "
    "bigger, over-soon, or all. To insist on one, give its own flag."
)


def flag(*names: str, metavar: str, help: str) -> Any:
    """An option that takes a value."""
    return typer.Option(*names, metavar=metavar, help=help)


Ns = Annotated[str | None, flag("-n", "--n", metavar="RANGE", help="Dice, such as 2-6.")]
Effort = Annotated[str, flag(metavar="TIMES", help="Raise it to search for longer.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")]
KEPT = *RULES, "events", "words"
"""The inputs that every poison found may be given."""


def _wish(
    rolls: Annotated[str | None, flag(metavar="MEAN", help=_ROLLS)] = None,
    dead: Annotated[str | None, flag(metavar="CHANCE", help=_DEAD)] = None,
    damage: Annotated[str, flag(metavar="TYPE", help=_DAMAGE)] = "",
    dice: Annotated[bool, typer.Option("--dice", help="Give levels as dice, like 2d6+1.")] = False,
    ratio: Annotated[str, flag(metavar="TIMES", help="How fast the levels grow.")] = "3",
    top: Annotated[str, flag(metavar="K", help="The K at which they stop growing.")] = "3",
    n: Ns = None,
    t: Annotated[str | None, flag("-t", "--t", metavar="RANGE", help="Sixes needed.")] = None,
    options: Annotated[list[str] | None, flag(metavar="NAMES", help=_OPTIONS)] = None,
    effort: Effort = "1",
) -> dict[str, Any]:
    numbers = {"rolls": rolls, "ratio": ratio, "top": top, "effort": effort}
    return {name: typed(each) for name, each in numbers.items() if each is not None} | {
        "dead": None if dead is None else float(read_chance("--dead", dead)),
        "options": [name.strip() for name in ",".join(options or ()).split(",") if name.strip()],
        "damage": damage,
        "dice": dice,
        "n": n,
        "t": t,
    }


def with_wish(command: Command) -> Command:
    """Give a command the flags of a search, after its argument. They join its ``inputs``."""
    first, *later = inspect.signature(command).parameters.values()
    shared = inspect.signature(_wish).parameters

    @functools.wraps(command)
    def run(inputs: dict[str, Any], **values: Any) -> None:
        wish = _wish(**{name: values.pop(name) for name in shared})
        command(**values, inputs=inputs | wish)

    return taking(run, [first, *shared.values(), *later])


def save_row(found: "Designs", row: int, output: Path, force: bool, as_json: bool) -> None:
    """Write one of the poisons found, counting from 1, and say so."""
    from ..poison.files import dumps

    caution = ", which is not close enough," if found.misses[row - 1] > 1 else ""
    saving.write(output, dumps(found[row - 1]).encode(), replacing(force))
    typer.echo(f"Saved row {row}{caution} as {output}", err=as_json or saving.is_stream(output))


def _pool_and_chance(pair: str) -> tuple[str, float]:
    pool, _, chance = pair.partition("=")
    if not chance:
        raise ValueError(
            f"--drained takes a kind of points and a chance, such as STUN=50%, not {shown(pair)}."
        )
    return pool.strip(), float(read_chance("--drained", chance))


@with_inputs(*VICTIM, *KEPT)
@with_wish
def design(
    file: Annotated[Path | None, argument("FILE", _LIKE)] = None,
    harm: Annotated[list[str] | None, flag(metavar="TYPE=POINTS", help=_HARM)] = None,
    drained: Annotated[list[str] | None, flag(metavar="POOL=CHANCE", help=_DRAINED)] = None,
    by: Annotated[str | None, flag(metavar="ROLL", help="The roll by which it runs out.")] = None,
    count: Annotated[str, flag(metavar="ROWS", help="The most poisons to show.")] = "5",
    output: Annotated[Path | None, output_flag("Save one as a poison file.")] = None,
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
        saving.check(output, replacing(force))
        whole("pick", typed(pick), 1)
    found = aee.design(
        like=load(file) if file else None,
        harm=read_points("harm", ",".join(harm or ())),
        drained=dict(map(_pool_and_chance, drained or ())),
        by=None if by is None else whole("by", typed(by), 1),
        count=whole("count", typed(count), 1, 100),
        progress=sys.stderr.isatty(),
        **inputs,
    )
    figures = {"met": found.met, "impossible": found.impossible, "verdict": found.verdict}
    typer.echo(json.dumps(figures | {"designs": found.figures()}, indent=2) if as_json else found)
    if output:
        save_row(found, whole("pick", typed(pick), 1, len(found)), output, force, as_json)
