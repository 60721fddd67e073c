"""The inputs of a poison as flags, for the commands that share them."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from ..help import HELP
from ..inputs import typed
from ..pairs import pairs

RULES = (
    *("exhaustion", "continual", "worse", "balm", "devastating", "bang", "fixed"),
    *("rises", "reset", "fail", "max_rolls"),
    *("spare", "cancelled_ones_raise", "cure_first", "discounted_six_retires", "refill"),
)
HARM = ("harm", "cumulative")
_ABOUT = ("victim", "fatal", "recovery", "wounds")
VICTIM = (*_ABOUT, "heal")

_VALUES = {
    **dict.fromkeys(("reset", "fail"), "K"),
    **dict.fromkeys(("name", "interval"), "TEXT"),
    "n": "N",
    "t": "T",
    "bang": "fading|bigger|over-soon",
    "fixed": "ONES",
    "max_rolls": "ROLLS",
    "spare": "lost|target|heal",
    "heal": "POINTS",
}
_LISTS = {
    **dict.fromkeys(("victim", "recovery", "wounds"), "TYPE=POINTS"),
    "rises": "K=RISE",
    "harm": "TYPE=A,B,C|K=FORMULA",
    "fatal": "TYPE",
}

Command = Callable[..., None]


def with_inputs(*names: str) -> Callable[[Command], Command]:
    """Give a command these flags. Those that were used reach it as the keyword ``inputs``."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**values: Any) -> None:
            given = {name: values.pop(name) for name in names}
            command(
                **values,
                inputs=_inputs({name: each for name, each in given.items() if each is not None}),
            )

        own = [
            each for each in inspect.signature(command).parameters.values() if each.name != "inputs"
        ]
        parameters = [*own, *map(_flag, names)]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def rules_of(file: Path | None, inputs: dict[str, Any]) -> dict[str, Any]:
    """All that a poison file says but its N and T, as changed by the flags."""
    import aee_analysis as aee

    own = aee.load(file).inputs() if file else {}
    return {name: each for name, each in own.items() if name not in ("n", "t")} | inputs


def _flag(name: str) -> inspect.Parameter:
    flags = [f"-{name}", f"--{name}"] if len(name) == 1 else ["--" + name.replace("_", "-")]
    kind: Any = (
        str | None if name in _VALUES else list[str] | None if name in _LISTS else bool | None
    )
    option = typer.Option(
        *flags, help=HELP[name], metavar=(_VALUES | _LISTS).get(name), show_default=False
    )
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, option]
    )


def _inputs(given: dict[str, Any]) -> dict[str, Any]:
    from ..harm.typed import read_harm, read_victim

    about = {name: ",".join(given.pop(name)) for name in _ABOUT if name in given}
    inputs = given | {
        name: typed(given[name]) for name in given if _VALUES.get(name, "TEXT") != "TEXT"
    }
    if "rises" in given:
        inputs["rises"] = pairs("rises", ",".join(given["rises"]), "3=1")
    if "harm" in given:
        inputs["harm"] = read_harm("\n".join(given["harm"]))
    if "victim" in about:
        inputs["victim"] = read_victim(**about)
    elif about:
        raise ValueError(
            f"--{min(about)} needs a victim as a flag too, such as --victim BODY=12. That one "
            "replaces any victim in a file."
        )
    return inputs
