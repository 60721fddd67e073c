"""TOML as a game master types it, for the files of poisons and of parties."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import tomli_w

from ..inputs import UNCLEAR_POINT, shown, typed, whole
from ..saving import FilePath, path_of
from .schema import keyed

Made = TypeVar("Made")


def opened(path: FilePath, most_bytes: int, read: Callable[[bytes], Made]) -> Made:
    """What ``read`` makes of a file. A refusal names the file."""
    with path_of(path).open("rb") as file:
        content = file.read(most_bytes + 1)
    try:
        return read(content)
    except ValueError as error:
        raise ValueError(f"{os.fspath(path)}: {error}") from None


def document(content: str | bytes, newest: int) -> tuple[int, dict[str, Any]]:
    """A file's format and its other keys, made plain. One that states no format has the newest."""
    try:
        text = content if isinstance(content, str) else content.decode()
    except UnicodeDecodeError:
        raise ValueError("The file is not UTF-8 text. Save it as plain text, in UTF-8.") from None
    keys = keyed(_parsed(text.removeprefix("\N{BYTE ORDER MARK}")))
    stated = keys.pop("format", newest)
    version = whole("format", typed(stated) if isinstance(stated, str) else stated, 1)
    if version > newest:
        raise ValueError(
            f"The file is in format {shown(version)}, but this release reads up to format "
            f"{newest}. Update aee-analysis to open it."
        )
    return version, keys


def _float(word: str) -> float | str:
    """As text, 1.000 is refused wherever it could be a thousand."""
    return word if re.fullmatch(UNCLEAR_POINT, word) else float(word)


def _parsed(text: str) -> dict[str, Any]:
    # Text that is pasted from a web page often has no-break spaces.
    lines = re.split(r"\r\n?|\n", text.replace("\N{NO-BREAK SPACE}", " "))
    try:
        return tomllib.loads("\n".join(lines) + "\n", parse_float=_float)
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


def written(table: Mapping[Any, Any]) -> str:
    """A line for each key."""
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
