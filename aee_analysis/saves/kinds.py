"""The kinds of input that only saving throws have: one amount of harm, and a list by stage."""
# ruff: noqa: D102

import re
from collections.abc import Mapping
from typing import Any

from ..dice import Dice
from ..harm.types import ByType
from ..inputs import InputError, shown, typed, whole
from ..inputs.kinds import Kind
from ..pairs import quoted, straight

MOST_STAGES = 30
MOST_INTERVALS = 10_000


class Amount(Kind):
    """Harm as a book gives it: ``3d6 poison + 1 CON``. A table by damage type will do."""

    default = ""
    holds, metavar = 'harm, such as `"3d6 poison"`', "HARM"

    def check(self, name: str, value: Any) -> str:
        if isinstance(value, Mapping):
            given = ByType(value.items(), name).items()
            return " + ".join(f"{Dice.parse(each, name)} {quoted(key)}" for key, each in given)
        return " ".join(value.split()) if isinstance(value, str) else str(Dice.parse(value, name))


def _by_stage(name: str, value: Any, example: str) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple | range) or not 1 <= len(value) <= MOST_STAGES:
        fault = f" must list 1 to {MOST_STAGES} stages, such as {example}, not {shown(value)}."
        raise InputError(name, fault)
    return tuple(value)


def _items(name: str, line: str) -> list[str]:
    """Split at line breaks or semicolons or, where there are none, at commas."""
    if re.search("[0-9],[0-9]{3}(?![0-9d])", line):
        fault = f" is {shown(line)}. Write a thousand as 1000, and put a space after each comma."
        raise InputError(name, fault)
    line = line.strip().removeprefix("[").removesuffix("]").strip(" ;,\n")
    items = re.split(r"\s*[\n;][\s;]*" if re.search("[\n;]", line) else ",", line)
    if not all(each.strip() for each in items):
        raise InputError(name, f" has a gap in {shown(line)}. Write 0 for a stage with no harm.")
    return [straight(each) for each in items]


class Amounts(Kind):
    """The harm of each stage."""

    example = ("1d6", "1d8", "1d12")
    holds, metavar, separator = f"list of up to {MOST_STAGES}", "HARM,HARM", "\n"

    def check(self, name: str, value: Any) -> tuple[str, ...]:
        given = self.read(name, value) if isinstance(value, str) else value
        stages = enumerate(_by_stage(name, given, "['1d6', '2d6']"), 1)
        return tuple(Amount().check(f"Stage {stage}", each) for stage, each in stages)

    def read(self, name: str, line: str) -> list[str]:
        return _items(name, line) if line.strip() else []

    def write(self, value: Any) -> str:
        return "\n".join(each or "0" for each in value)


class Spans(Kind):
    """A number of intervals for each stage, or one for them all."""

    default: Any = ()
    holds, metavar = f"number or list, 1 to {MOST_INTERVALS:,}", "A,B,C"

    def check(self, name: str, value: Any) -> int | tuple[int, ...]:
        if not isinstance(value, list | tuple | range):
            return whole(name, value, 1, MOST_INTERVALS)
        given = _by_stage(name, value, "[1, 2, 5]") if value else ()
        return tuple(whole(name, each, 1, MOST_INTERVALS) for each in given)

    def read(self, name: str, line: str) -> Any:
        found = [typed(each) for each in _items(name, line)]
        return found if len(found) > 1 else found[0]

    def write(self, value: Any) -> str:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
