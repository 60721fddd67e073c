"""``aee check``."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from .flags import HARM, RULES, VICTIM, argument, rules_of, with_inputs

_FILE = "Your table: CSV, xlsx, Markdown, HTML or text, or - for standard input."
_SHOW = "What a table with no caption shows, as in aee table."

# A table shows its own ranges and style. They are taken so that the flags of `aee table` will do.
_Unused = Annotated[str | None, typer.Option(hidden=True)]


@with_inputs(*RULES, *HARM, *VICTIM, "name", "interval")
def check(
    file: Annotated[Path | None, argument("TABLE", _FILE)] = None,
    poison: Annotated[Path | None, argument("POISON", "The file that it was made from.")] = None,
    all_combinations: Annotated[
        bool, typer.Option("--all-combinations", help="The file holds all 128 tables, in order.")
    ] = False,
    n: Annotated[str | None, typer.Option("-n", "--n", hidden=True)] = None,
    t: Annotated[str | None, typer.Option("-t", "--t", hidden=True)] = None,
    style: _Unused = None,
    places: _Unused = None,
    show: Annotated[str | None, typer.Option(metavar="KIND", help=_SHOW)] = None,
    *,
    inputs: dict[str, Any],
) -> None:
    """Check the article, or a table of your own. The exit status is 1 if a cell is wrong.

    A table's caption gives its rules. Flags are for a table that has none.
    """
    from .. import article
    from ..article.sheets import MOST_BYTES

    if file is None:
        if inputs or any((all_combinations, n, t, style, places, show)):
            raise ValueError(
                "Flags describe a table of your own. Name its file, or give no flags to check the "
                "article."
            )
        errata = article.errata()
        typer.echo("\n\n".join(map(str, [errata.summary(), *errata.sections()])))
        raise typer.Exit(int(not errata.recipe.passed))

    rules = rules_of(poison, inputs)
    result = article.check(
        sys.stdin.buffer.read(MOST_BYTES + 1) if str(file) == "-" else file,
        show=show,
        all_combinations=all_combinations,
        progress=sys.stderr.isatty(),
        **rules,
    )
    if result.wrong:
        typer.echo(f"{result.section()}\n")
    typer.echo(result.summary())
    raise typer.Exit(int(not result.passed))
