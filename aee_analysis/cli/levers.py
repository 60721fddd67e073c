"""``aee levers``."""

from pathlib import Path
from typing import Annotated, Any

import typer

from .. import saving
from ..inputs import typed, whole
from .design import KEPT, AsJson, flag
from .flags import HARM, VICTIM, with_inputs
from .output import Force


@with_inputs("n", "t", *KEPT, *HARM, *VICTIM)
def levers(
    file: Annotated[
        Path | None, typer.Argument(help="A poison file. Flags change what it says.")
    ] = None,
    output: Annotated[
        Path | None, flag("-o", "--output", metavar="FILE", help="Save it with one change made.")
    ] = None,
    pick: Annotated[str | None, flag(metavar="ROW", help="Which change to make.")] = None,
    force: Force = False,
    as_json: AsJson = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """What each small change would do to a poison's length, harm and chance of death."""
    import aee_analysis as aee

    from ..designer.levers import Levers
    from ..poison.files import dumps, load

    replace: saving.Replace = "anything" if force else "nothing"
    if (output is None) != (pick is None):
        raise ValueError("To save a change, give both --pick, its row, and --output, the file.")
    if output:
        saving.check(output, replace)
    found = Levers(load(file).but(**inputs) if file else aee.Poison.of(**inputs))
    if as_json:
        typer.echo(found.to_frame().to_json(orient="index", indent=2, double_precision=15))
    else:
        typer.echo(found.tabular())
    if output and pick is not None:
        ranked = found.ranked()
        lever = ranked[whole("pick", typed(pick), 1, len(ranked)) - 1]
        saving.write(output, dumps(lever.poison).encode(), replace)
        typer.echo(f"Saved {output}: {lever.change}", err=as_json or saving.is_stream(output))
