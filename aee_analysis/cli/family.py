"""``aee family``."""

import json
import re
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import saving
from .design import KEPT, AsJson, flag, with_wish
from .flags import argument, with_inputs
from .output import Force, replacing


@with_inputs(*KEPT)
@with_wish
def family(
    party: Annotated[Path, argument("PARTY", "A party file, or a party in a spreadsheet.")],
    like: Annotated[Path | None, flag(metavar="FILE", help="A poison to stay near.")] = None,
    output: Annotated[
        Path | None, flag("-o", "--output", metavar="FOLDER", help="Save a poison file for each.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """One venom for several victims, as deadly to each."""
    import aee_analysis as aee

    from ..poison.files import dumps, load

    found = aee.family(aee.load_party(party), like=load(like) if like else None, **inputs)
    figures = {"met": found.met, "verdict": found.verdict}
    typer.echo(json.dumps(figures | {"poisons": found.figures()}, indent=2) if as_json else found)
    if output:
        replace = replacing(force)
        # Numbered, since two names may differ only in what a file's name cannot hold.
        stems = (re.sub(r"\W+", "-", f"{i} {name}"[:50].lower()) for i, name in enumerate(found, 1))
        paths = [output / f"{stem.strip('-')}.toml" for stem in stems]
        output.mkdir(parents=True, exist_ok=True)
        for path in paths:
            saving.check(path, replace)
        for path, poison in zip(paths, found.values(), strict=True):
            saving.write(path, dumps(poison).encode(), replace)
            typer.echo(f"Wrote {path}", err=as_json)
