"""``aee family``."""

import json
import re
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import saving
from .design import (
    KEPT,
    AsJson,
    Dead,
    Effort,
    Ns,
    Options,
    Ratio,
    Rolled,
    Rolls,
    Top,
    Ts,
    choices,
    flag,
)
from .flags import with_inputs
from .output import Force


@with_inputs(*KEPT)
def family(
    party: Annotated[Path, typer.Argument(help="A party file, or a party in a spreadsheet.")],
    rolls: Rolls = None,
    dead: Dead = None,
    like: Annotated[Path | None, flag(metavar="FILE", help="A poison to stay near.")] = None,
    dice: Rolled = False,
    ratio: Ratio = "3",
    top: Top = "3",
    n: Ns = None,
    t: Ts = None,
    options: Options = None,
    effort: Effort = "1",
    output: Annotated[
        Path | None, flag("-o", "--output", metavar="FOLDER", help="Save a poison file for each.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """Find one venom for several victims, as deadly to each: the same dice, with other levels."""
    import aee_analysis as aee

    from ..poison.files import dumps, load

    found = aee.family(
        aee.load_party(party),
        like=load(like) if like else None,
        dice=dice,
        **choices(dead, options, rolls=rolls, ratio=ratio, top=top, n=n, t=t, effort=effort),
        **inputs,
    )
    figures = {"met": found.met, "verdict": found.verdict}
    typer.echo(json.dumps(figures | {"poisons": found.figures()}, indent=2) if as_json else found)
    if output:
        replace: saving.Replace = "anything" if force else "nothing"
        # Numbered, since two names may differ only in what a file's name cannot hold.
        stems = (re.sub(r"\W+", "-", f"{i} {name}"[:50].lower()) for i, name in enumerate(found, 1))
        paths = [output / f"{stem.strip('-')}.toml" for stem in stems]
        output.mkdir(parents=True, exist_ok=True)
        for path in paths:
            saving.check(path, replace)
        for path, poison in zip(paths, found.values(), strict=True):
            saving.write(path, dumps(poison).encode(), replace)
            typer.echo(f"Wrote {path}", err=as_json)
