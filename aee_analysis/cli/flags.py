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

RULES = ("die", "options", "triggers", "readings")
HARM = ("harm",)
VICTIM = ("victim", "rolling", "toughness", "healing")

Command = Callable[..., None]


def with_inputs(*wanted: str, system: type[Declared] = Poison) -> Callable[[Command], Command]:
    """Give a command flags, by group or name. Those used reach it as the keyword ``inputs``."""
    chosen = system.flat(*wanted)
    flags = {name: each for name, each in chosen.items() if not isinstance(each.kind, Part)}

    def decorate(command: Command) -> Command:
        own = dict(inspect.signature(command).parameters)
        del own["inputs"]
        called = {name: _spelt(name) for name in own}
        called |= {name: _spelt(each.flag or name) for name, each in flags.items()}

        @functools.wraps(command)
        def run(**values: Any) -> None:
            given = {name: each for name in flags if (each := values.pop(name)) is not None}
            try:
                read = [_read(flags[name], called[name], each) for name, each in given.items()]
                command(**values, inputs=nested(read))
            except InputError as error:
                raise ValueError(error.worded(called)) from None

        parameters = [*own.values(), *(_flag(name, called[name], flags[name]) for name in flags)]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def rules_of(file: Path | None, inputs: dict[str, Any]) -> dict[str, Any]:
    """All that a poison file says but its N and T, as changed by the flags."""
    from ..poison.files import load

    changed = load(file).changed(inputs) if file else inputs
    return {name: each for name, each in changed.items() if name not in ("n", "t")}


def _spelt(name: str) -> str:
    return f"-{name}" if len(name) == 1 else "--" + name.replace("_", "-")


def _flag(name: str, flag: str, each: Input) -> inspect.Parameter:
    kind, names = each.kind, [flag, f"--{name}"] if len(name) == 1 else [flag]
    holds: Any = list[str] if kind.separator else str
    if isinstance(kind, Switch):
        holds, names = bool, [f"{flag}/--no-{flag[2:]}" if kind.default else flag]
    metavar = None if holds is bool else kind.metavar
    option = typer.Option(*names, help=each.help, metavar=metavar, show_default=False)
    annotation = Annotated[holds | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _read(each: Input, flag: str, given: str | list[str] | bool) -> tuple[Input, Any]:
    line = each.kind.separator.join(given) if isinstance(given, list) else given
    return each, each.check(flag, each.read(flag, line) if isinstance(line, str) else line)
