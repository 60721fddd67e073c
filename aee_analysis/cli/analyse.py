"""``aee analyse``."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from .flags import HARM, RULES, VICTIM, with_inputs


@with_inputs("n", "t", *RULES, *HARM, *VICTIM, "events", "words")
def analyse(
    file: Annotated[
        Path | None,
        typer.Argument(help="A poison file. Flags change what it says.", show_default=False),
    ] = None,
    given: Annotated[
        str | None, typer.Option(metavar="OUTCOME", help="Only the courses with this outcome.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """How long a poison lasts, how bad it is and how it ends."""
    import aee_analysis as aee

    from ..poison.report import figures, report

    course = aee.analyse(aee.load(file) if file else None, **inputs)
    course = course.given(given) if given else course
    typer.echo(
        json.dumps(figures(course), indent=2, allow_nan=False) if as_json else report(course)
    )
