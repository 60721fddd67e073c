"""``aee levers``."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import saving
from ..inputs import typed, whole
from ..poison.systems import engine_only
from .design import AsJson, flag
from .flags import WHOLE, File, poison_of, with_inputs
from .output import Force, output_flag, replacing


@with_inputs(*WHOLE)
def levers(
    file: File = None,
    output: Annotated[Path | None, output_flag("Save it with one change made.")] = None,
    pick: Annotated[str | None, flag(metavar="ROW", help="Which change to make.")] = None,
    force: Force = False,
    as_json: AsJson = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """What each small change would do to a poison's length, harm and chance of death."""
    from ..designer.levers import Levers
    from ..poison.files import dumps

    if (output is None) != (pick is None):
        raise ValueError("To save a change, give both --pick, its row, and --output, the file.")
    if output:
        saving.check(output, replacing(force))
    found = Levers(engine_only(poison_of(file, inputs), "levers"), sys.stderr.isatty())
    if as_json:
        typer.echo(found.to_frame().to_json(orient="index", indent=2, double_precision=15))
    else:
        typer.echo(found.tabular())
    if output and pick is not None:
        ranked = found.ranked()
        lever = ranked[whole("pick", typed(pick), 1, len(ranked)) - 1]
        saving.write(output, dumps(lever.poison).encode(), replacing(force))
        typer.echo(f"Saved {output}: {lever.change}", err=as_json or saving.is_stream(output))
