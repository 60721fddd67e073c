"""``aee track``."""

import sys
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..poison.systems import engine_only
from .flags import WHOLE, File, poison_of, with_inputs

if TYPE_CHECKING:
    from ..tracker import Tracker

HELP = """\
Type the dice as they fell (1 3 6 6 2), or:
  roll             have them rolled; at a keyboard, Enter alone does too
  odds cure, 75%   the odds with a remedy: cure, 2 sixes, heal 2d4+2, bonus 1
  use cure, 75%    use that remedy now
  now 7 HP left    set how things stand: 2 sixes, 1 die locked, after 3 rolls
  undo, help, quit"""


@with_inputs(*WHOLE)
def track(
    file: File = None,
    now: Annotated[
        str, typer.Option(metavar="STATE", help="Start from, say, '2 sixes and 7 HP left'.")
    ] = "",
    seed: Annotated[int | None, typer.Option(metavar="NUMBER", help="Fixes the rolls.")] = None,
    *,
    inputs: dict[str, Any],
) -> None:
    """Play a poison at the table, with the odds after every roll. Lines may be piped in."""
    import aee_analysis as aee

    game = aee.track(engine_only(poison_of(file, inputs), "The tracker"), now)
    random, at_keyboard = Random(seed), sys.stdin.isatty()
    typer.echo(f"{HELP}\n\n" * at_keyboard + _told(game))
    with suppress(EOFError):
        while (line := input("> " * at_keyboard).lstrip("\ufeff").strip()).lower() != "quit":
            if not line and not at_keyboard:
                continue
            typer.echo("" if at_keyboard else f"\n> {line}\n")
            word, _, rest = line.partition(" ")
            try:
                if line.lower() in ("help", "?"):
                    typer.echo(HELP)
                elif word.lower() == "odds":
                    typer.echo(game.odds(rest or None))
                else:
                    game = game.enter(line or "roll", random)
                    typer.echo(_told(game))
            except ValueError as error:
                if not at_keyboard:  # the lines after it would answer the wrong questions
                    raise
                typer.echo(f"{error}\n{game.prompt}")


def _told(game: "Tracker") -> str:
    try:
        odds = f"{game.odds()}\n\n" if game.has_odds else ""
    except ValueError as error:  # the game goes on without its odds
        odds = f"{error}\n\n"
    return f"{game}\n\n{odds}{game.prompt}"
