"""The ``aee`` command. Each module imports what it needs when it runs, so that help is instant."""

import atexit
import gc
import io
import sys
import warnings

import typer

from .analyse import analyse
from .book import book
from .calculator import calculator
from .card import card
from .check import check
from .convert import convert, curves
from .design import design
from .examples import examples
from .family import family
from .help import Sectioned, commands
from .levers import levers
from .party import aftermath, party
from .publish import publish
from .scenario import HANDED_ON, scenario
from .serve import lab, page
from .shelf import with_shelf
from .table import table
from .track import track

app = commands(
    "Exact answers for the Adverse Effects Engine: roll N dice until T sixes have come up, while "
    "the ones on each roll, K, do harm. To begin, run: aee app"
)
app.command("app", cls=Sectioned)(page)
app.command(cls=Sectioned)(lab)
_PLAY = examples, analyse, aftermath, party, track
_BALANCE = design, levers, family, convert, curves
_PUBLISH = card, book, calculator, table, check, publish
for command in *_PLAY, *_BALANCE, *_PUBLISH:
    app.command(cls=Sectioned)(with_shelf(command))
app.command(context_settings=HANDED_ON)(scenario)


def main() -> None:
    """Run the command. Bad input gets one message and the exit status 2."""
    atexit.register(gc.freeze)  # to sweep the libraries' objects at exit takes a tenth of a second
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a code page may lack ∞, or a name's letters
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: typer.echo(f"Note: {message}", err=True)
            app(prog_name="aee")
    except (ValueError, OSError) as error:
        cause = str(error)
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.filename}: {error.strerror}."
        typer.echo(f"Error: {cause}", err=True)
        sys.exit(2)
