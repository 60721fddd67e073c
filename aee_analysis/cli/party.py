"""``aee party`` and ``aee aftermath``."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..inputs import typed
from ..poison.systems import SAVING_THROWS, EverySystem
from .flags import HARM, RULES, VICTIM, File, Given, argument, poison_of, with_inputs
from .output import Force, Paper, Places, output_flag, replacing, wrote

_PARTY = "A party file, or a spreadsheet (CSV or xlsx) with a row for each member."
_POISONS = "Poison files. Several make a grid."
_OUTPUT = (
    "Write the table as .csv, .md, .html, .tex, .xlsx or .pdf, or the party itself as .toml. "
    "May be repeated."
)
_SHOW = "A grid of the chance of death (dead), or that some points run out (such as STUN)."
_REGAIN = "Points regained once it is over: 2, 1d4, or by kind, as in HP=1d8,CON=1."


def party(
    members: Annotated[Path, argument("PARTY", _PARTY)],
    poisons: Annotated[list[Path] | None, argument("FILES", _POISONS)] = None,
    output: Annotated[list[Path] | None, output_flag(_OUTPUT)] = None,
    show: Annotated[str | None, typer.Option(metavar="dead|POOL", help=_SHOW)] = None,
    places: Places = "1",
    paper: Paper = "A4",
    force: Force = False,
) -> None:
    """The whole party breathed it: does anyone die?"""
    import aee_analysis as aee

    from .. import saving
    from ..export.formats import writer
    from ..party.fates import Fates
    from ..party.files import dumps
    from ..party.grid import fates_table
    from ..party.members import as_read

    writers = {path: writer(path, paper) for path in output or () if path.suffix.lower() != ".toml"}
    replace = {path: replacing(force, path in writers) for path in output or ()}
    for path in replace:
        saving.check(path, replace[path])
    if not poisons and (writers or show):
        raise ValueError("A table needs a poison. Name its file after the party's.")
    digits: Any = typed(places)
    victims = aee.load_party(members)
    loaded = [(aee.load(path), path.stem) for path in poisons or ()]
    named = [poison.but(name=poison.name or stem) for poison, stem in loaded]
    said = []
    if len(named) > 1 or show:
        said = [str(table := aee.party_table(named, victims, show or "dead", digits))]
    elif named:
        fates = Fates(named[0], victims)
        said = [str(fates), (table := fates_table(fates, digits)).tabular.grid()]
    said.append(str(as_read(victims, named)))
    contents = {path: saving.sealed(write([table]), path) for path, write in writers.items()}
    for path in replace:
        wrote(saving.write(path, contents.get(path) or dumps(victims).encode(), replace[path]))
    typer.echo(said[-1] if output else "\n\n".join(said), err=bool(output))


@with_inputs("n", "t", *RULES, *HARM, *VICTIM, "events", "name", *SAVING_THROWS, system=EverySystem)
def aftermath(
    file: File = None,
    regain: Annotated[str | None, typer.Option(metavar="POINTS", help=_REGAIN)] = None,
    per: Annotated[str, typer.Option(metavar="TIME", help="The time that this takes.")] = "day",
    given: Given = None,
    *,
    inputs: dict[str, Any],
) -> None:
    """When the victim drops, and how long until they are well."""
    import aee_analysis as aee

    course = aee.analyse(poison_of(file, inputs))
    after = aee.aftermath(course.given(given) if given else course, regain, per)
    table = after.by_roll()
    typer.echo(f"{after}\n\n{table}" if table.rows else after)
