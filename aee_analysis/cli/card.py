"""``aee card``."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..poison.systems import SAVING_THROWS, EverySystem
from ..saving import Replace
from .flags import HARM, RULES, VICTIM, with_inputs
from .output import Force, Paper, Player, wrote


@with_inputs(
    "n", "t", *RULES, *HARM, *VICTIM, "events", "words", *SAVING_THROWS, system=EverySystem
)
def card(
    file: Annotated[
        Path | None,
        typer.Argument(help="A poison file. Flags change what it says.", show_default=False),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="The suffix picks the format: .pdf, .md, .html or .png. By default, the poison "
            "file's name with -card.pdf, in this folder.",
            show_default=False,
        ),
    ] = None,
    compact: Annotated[
        bool, typer.Option("--compact", help="A stat block, without the steps or the plot.")
    ] = False,
    player: Player = False,
    paper: Paper = "A4",
    force: Force = False,
    *,
    inputs: dict[str, Any],
) -> None:
    """One page for a poison, to print and take to the table."""
    import aee_analysis as aee

    from ..export.cards import save_card

    course = aee.analyse(aee.load(file) if file else None, **inputs)
    path = output or Path(f"{file.stem}-card.pdf" if file else "card.pdf")
    replace: Replace = "anything" if force else "sealed" if output else "nothing"
    wrote(save_card(course, path, replace, compact=compact, player=player, paper=paper))
