"""A poison's declared inputs as flags, for the commands that share them."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from ..inputs import InputError
from ..inputs.declared import Declared, Input, Part, nested
from ..inputs.kinds import Switch
from ..poison.poison import Poison
from ..poison.systems import AnyPoison, engine_only, load, made
from .help import HEADINGS

RULES = ("die", "options", "triggers", "readings")
HARM = ("harm",)
VICTIM = ("victim", "rolling", "toughness", "healing")
WHOLE = "n", "t", *RULES, *HARM, *VICTIM, "events", "words"

Command = Callable[..., None]


def argument(name: str, help: str) -> Any:
    """What a command takes with no flag."""
    return typer.Argument(metavar=name, help=help, show_default=False)


File = Annotated[Path | None, argument("FILE", "A poison file. Flags change what it says.")]
Given = Annotated[
    str | None, typer.Option(metavar="OUTCOME", help="Only the courses that end so, such as dead.")
]


def with_inputs(*wanted: str, system: type[Declared] = Poison) -> Callable[[Command], Command]:
    """Give a command flags, by group or name. Those used reach it as the keyword ``inputs``."""
    chosen = system.flat(*wanted)
    flags = {name: each for name, each in chosen.items() if not isinstance(each.kind, Part)}

    def decorate(command: Command) -> Command:
        own = dict(inspect.signature(command).parameters)
        del own["inputs"]
        called = {name: spelt(name) for name in own}
        called |= {name: spelt(each.flag or name) for name, each in flags.items()}

        @functools.wraps(command)
        def run(**values: Any) -> None:
            given = {name: each for name in flags if (each := values.pop(name)) is not None}
            try:
                read = [_read(flags[name], called[name], each) for name, each in given.items()]
                command(**values, inputs=nested(read))
            except InputError as error:
                raise ValueError(error.worded(called)) from None

        return taking(run, [*own.values(), *(_flag(x, called[x], flags[x]) for x in flags)])

    return decorate


def taking(command: Command, parameters: list[inspect.Parameter]) -> Command:
    """The command, with the parameters that typer is to see."""
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def poison_of(file: Path | None, inputs: dict[str, Any]) -> AnyPoison:
    """A file's poison as changed by the flags, or the flags' own."""
    if not (file or inputs):
        raise ValueError("Name a poison file, or give the dice, as in -n 5 -t 4. See aee examples.")
    return made(load(file) if file else None, inputs)


def rules_of(file: Path | None, inputs: dict[str, Any]) -> dict[str, Any]:
    """All that a poison file says but its N and T, as changed by the flags."""
    changed = engine_only(load(file), "A table").changed(inputs) if file else inputs
    return {name: each for name, each in changed.items() if name not in ("n", "t")}


def spelt(name: str) -> str:
    """An input's flag."""
    return f"-{name}" if len(name) == 1 else "--" + name.replace("_", "-")


def _flag(name: str, flag: str, each: Input) -> inspect.Parameter:
    kind, names = each.kind, [flag, f"--{name}"] if len(name) == 1 else [flag]
    holds: Any = list[str] if kind.separator else str
    if isinstance(kind, Switch):
        holds, names = bool, [f"{flag}/--no-{flag[2:]}" if kind.default else flag]
    metavar = None if holds is bool else kind.metavar
    heading = next((title for title, groups in HEADINGS.items() if each.group in groups), None)
    option = typer.Option(
        *names, help=each.help, metavar=metavar, show_default=False, rich_help_panel=heading
    )
    annotation = Annotated[holds | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _read(each: Input, flag: str, given: str | list[str] | bool) -> tuple[Input, Any]:
    line = each.kind.separator.join(given) if isinstance(given, list) else given
    return each, each.check(flag, each.read(flag, line) if isinstance(line, str) else line)
