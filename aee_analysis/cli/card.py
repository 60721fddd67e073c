"""``aee card``."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..poison.systems import SAVING_THROWS, EverySystem
from .flags import WHOLE, File, poison_of, with_inputs
from .output import Force, Paper, Player, output_flag, replacing, wrote

_OUTPUT = "A .pdf, .md, .html or .png. May be repeated. By default, FILE's name with -card.pdf."


@with_inputs(*WHOLE, *SAVING_THROWS, system=EverySystem)
def card(
    file: File = None,
    output: Annotated[list[Path] | None, output_flag(_OUTPUT)] = None,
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
    from ..export.cards import card_makers
    from ..export.files import save_all

    poison = poison_of(file, inputs)
    paths = output or [Path(f"{file.stem}-card.pdf" if file else "card.pdf")]
    makers = card_makers(poison, paths, compact=compact, player=player, paper=paper)
    for path in save_all(makers, replacing(force, output)):
        wrote(path)
