"""The ``aee`` command. Each module imports what it needs when it runs, so that help is instant."""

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
from .levers import levers
from .party import aftermath, party
from .publish import publish
from .scenario import HANDED_ON, scenario
from .serve import lab, page
from .shelf import with_shelf
from .table import table
from .track import track

app = typer.Typer(
    help="Exact answers for the Adverse Effects Engine.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(lab)
app.command("app")(page)
for command in (
    analyse,
    design,
    levers,
    convert,
    curves,
    family,
    card,
    book,
    calculator,
    track,
    table,
    check,
    publish,
    examples,
    party,
    aftermath,
):
    app.command()(with_shelf(command))
app.command(context_settings=HANDED_ON)(scenario)


def main() -> None:
    """Run the command. Bad input gets one message and the exit status 2."""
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
