"""``aee scenario``. Each scenario's flags are the inputs of its function."""

import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import saving
from ..inputs import InputError, typed
from ..pairs import read_chance
from .flags import spelt, taking
from .help import Sectioned, commands
from .output import Force, output_flag, replacing, wrote

HANDED_ON = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}
"""The scenarios are slow to import, so their flags are read only once this command runs."""

_HELP = {
    "party": "How many are in the party.",
    "channel": "From -2 to 3. Above 0, the land guides the weather at them.",
    "skills": "A number for each member of the team, such as 5,4,3.",
    "reputation": "-1 for a bad one, or the 1 to 3 dice that a good one adds.",
    "cutting_edge": "The share, up to 100%, by which a bold product raises the target.",
    "cut_throat": "A cut-throat market needs a quarter more sixes.",
    "skilled": "How many roll a die. By default, all.",
    "difficulty": "Adds to the sixes needed.",
    "fraction": "How much of the difficulty, or of the skill, counts: 1/3 or 50%.",
    "lowest_skill": "Take the dice from this skill, in place of the skilled.",
    "dice_fraction": "How many of those dice are rolled: 1/3 or 50%.",
    "climbers": "How many climb well, and so roll a die. By default, all.",
    "pressed": "Under attack, or in haste: two more sixes.",
    "grade": "ordinary, difficult or supreme.",
    "as_written": "As the article has it: spent dice never come back.",
    "intelligence": "The INT of each searcher, such as 14,12,10.",
    "order": "Up to 3 more dice, for well-kept shelves.",
    "hours": "The time there is, at a roll an hour.",
    "digits": "The length of the code.",
    "skill": "The skill of whoever built the device.",
    "rounds": "The time there is, if it is short.",
}
_OUTPUT = output_flag("Save it as a poison file.")


def scenario(context: typer.Context) -> None:
    """The article's scenarios: weather, a climb, a library and more."""
    from ..poison import scenarios as told

    app = commands("The article's scenarios. Each has its own flags: see aee scenario climb -h.")
    makers = told.weather, told.product, told.glacier, told.climb, told.library, told.code_breaker
    for make in makers:
        about = (inspect.getdoc(make) or "").splitlines()[0].replace("``", "")
        name = make.__name__.replace("_", "-")
        app.command(name, cls=Sectioned, help=about)(_command(make))
    app(context.args or ["--help"], prog_name="aee scenario")


def _command(make: Callable[..., Any]) -> Callable[..., None]:
    inputs = inspect.signature(make).parameters

    def run(
        output: Annotated[Path | None, _OUTPUT] = None, force: Force = False, **given: Any
    ) -> None:
        from ..poison.files import dumps

        flags = {name: spelt(name) for name in inputs}
        try:
            made = make(**{k: _read(inputs[k], x) for k, x in given.items() if x is not None})
        except InputError as error:
            raise ValueError(error.worded(flags)) from None
        if output:
            content = dumps(made.poison).encode()
            wrote(saving.write(output, content, replacing(force)))
        else:
            typer.echo(made)

    *own, _ = inspect.signature(run).parameters.values()
    every = *map(_flag, inputs.values()), *own
    return taking(run, [each.replace(kind=each.KEYWORD_ONLY) for each in every])


def _flag(each: inspect.Parameter) -> inspect.Parameter:
    default, is_switch = each.default, isinstance(each.default, bool)
    usual = ",".join(map(str, default)) if isinstance(default, tuple) else default
    usual = f"{usual:.0%}" if isinstance(usual, float) else usual
    help = _HELP[each.name] + f" [default: {usual}]" * (default is not None and not is_switch)
    option = typer.Option(spelt(each.name), help=help, metavar=None if is_switch else "VALUE")
    holds: Any = bool if is_switch else str
    return each.replace(default=None, annotation=Annotated[holds | None, option])


def _read(each: inspect.Parameter, given: str | bool) -> Any:
    if isinstance(given, bool):
        return given
    if isinstance(each.default, tuple):
        return [typed(number) for number in re.split(r"[,;\s]+", given) if number]
    return read_chance(spelt(each.name), given) if each.annotation is float else typed(given)
