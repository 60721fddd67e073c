"""Poison files: TOML that a game master can type."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w

from .. import saving
from ..inputs import shown, typed, whole
from . import schema
from .migration import from_format_1
from .poison import Poison
from .systems import ENGINE, AnyPoison, check_inputs, engine_only, system_for, system_of

FORMAT = 2
MOST_BYTES = 1_000_000

FilePath = str | os.PathLike[str]


def load(path: FilePath) -> Poison:
    """Read a poison file, for something that takes only the engine's."""
    return engine_only(load_any(path))


def loads(content: str | bytes) -> Poison:
    """The same, from what the file holds."""
    return engine_only(loads_any(content))


def load_any(path: FilePath) -> AnyPoison:
    """Read a poison file, of any system."""
    with saving.path_of(path).open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    try:
        return loads_any(content)
    except ValueError as error:
        raise ValueError(f"{os.fspath(path)}: {error}") from None


def save(poison: AnyPoison, path: FilePath) -> Path:
    """Write a poison file. If that fails, any old file is left whole."""
    content = dumps(poison).encode()
    return saving.write(path, content)


def loads_any(content: str | bytes) -> AnyPoison:
    """Read what a poison file holds.

    >>> loads_any('N = 5\\nT = 4\\nOptions = ["Blessed Balm"]')
    Poison(n=5, t=4, balm=True)
    """
    if not isinstance(content, str | bytes):
        raise ValueError(f"A poison file holds text or bytes, not {shown(content)}.")
    if len(content) > MOST_BYTES:
        raise ValueError(f"The file is over {MOST_BYTES:,} bytes, the limit for a poison file.")
    try:
        text = content if isinstance(content, str) else content.decode()
    except UnicodeDecodeError:
        raise ValueError("The file is not UTF-8 text. Save it as plain text, in UTF-8.") from None
    keys = _newest(_parsed(text.removeprefix("\N{BYTE ORDER MARK}")))
    system = system_for(keys)
    keys.pop("system", None)
    check_inputs(system, keys)
    return schema.read(system, keys)


def dumps(poison: AnyPoison) -> str:
    """A poison as the text of its file. Inputs that are at their defaults are left out."""
    if not isinstance(poison, AnyPoison):
        raise ValueError(f"Only a Poison can be saved, such as course.poison, not {shown(poison)}.")
    keys, headed = schema.written(poison)
    parts = [part for name, each in headed.items() for part in _headed(name, each)]
    system = {} if system_of(poison) == ENGINE else {"system": system_of(poison)}
    return "\n".join([_lines({"format": FORMAT} | system | keys), *parts])


def _newest(document: dict[str, Any]) -> dict[str, Any]:
    """The file's keys, brought up to the newest format. One that states none is in that."""
    keys = schema.keyed(document)
    stated = keys.pop("format", FORMAT)
    version = whole("format", typed(stated) if isinstance(stated, str) else stated, 1)
    if version > FORMAT:
        raise ValueError(
            f"The file is in format {shown(version)}, but this release reads up to format "
            f"{FORMAT}. Update aee-analysis to open it."
        )
    return from_format_1(keys) if version == 1 else keys


def _parsed(text: str) -> dict[str, Any]:
    # Text that is pasted from a web page often has no-break spaces.
    lines = re.split(r"\r\n?|\n", text.replace("\N{NO-BREAK SPACE}", " "))
    try:
        return tomllib.loads("\n".join(lines) + "\n")
    except (ValueError, RecursionError) as error:
        found = re.fullmatch(r"(.*) \(at line ([0-9]+), column [0-9]+\)", str(error))
        if not found:
            raise ValueError(
                "The file cannot be read as TOML. Check that each quote and bracket is closed."
            ) from None
        fault, line = found[1], lines[int(found[2]) - 1].strip()
        raise ValueError(
            f"Line {found[2]}, {shown(line)}, cannot be read. {_advice(line, fault)}"
        ) from None


def _advice(line: str, fault: str) -> str:
    if fault.startswith("Cannot"):  # overwrite a value, or declare a table twice
        return "It gives the same key twice. Keep one."
    slips = {
        r"\x00": "Save the file as plain text, in UTF-8.",
        r"[=\[,]\s*[“”„\N{LEFT SINGLE QUOTATION MARK}]": 'Use straight quotes ("), not curly ones.',
        r"=\s*(?i:true|false|yes|no|on|off)\s*(#|$)": "Write true or false, in small letters.",
        r"^(?i:k)\s*=\s*[0-9]+\s*[=:]": 'Write a level as K1 or 1, as in K1 = "5 HP".',
        r"^[^=\[]*$": "Write key = value, or start the line with # if it is a note.",
        r"^\w+ [\w ]*\w\s*=": 'Put quotes round a key with spaces, as in "hit points" = [1, 5].',
        r"=\s*[^\"'\[{\s]": 'Put quotes round text and dice, as in 1 = "2d6 HP", and square '
        "brackets round a list.",
        r"=\s*\[": 'Put commas between the items and quotes round text and dice: [1, "2d6"].',
    }
    found = (advice for slip, advice in slips.items() if re.search(slip, line[:200]))
    return next(found, f"It is not TOML: {fault[:1].lower()}{fault[1:]}.")


def _headed(name: str, value: Any) -> list[str]:
    if isinstance(value, list):
        return [f"[[{name}]]\n{_lines(each)}" for each in value]
    return [f"[{name}]\n{_lines(value)}"]


def _lines(table: Mapping[Any, Any]) -> str:
    return "".join(f"{_pair(key, value)}\n" for key, value in table.items())


def _pair(key: object, value: object) -> str:
    return tomli_w.dumps({str(key): 0}).removesuffix("0\n") + _value(value)


def _value(value: object) -> str:
    """On one line, as it would be typed: the library spreads lists and tables over many."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pair(*each) for each in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return tomli_w.dumps({"_": value}).removeprefix("_ = ").removesuffix("\n")
