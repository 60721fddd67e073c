"""Poison files: TOML that a game master can type."""

from pathlib import Path
from typing import Any

from .. import saving
from ..inputs import shown
from ..saving import FilePath
from . import schema, toml
from .migration import from_format_1
from .poison import Poison
from .systems import ENGINE, AnyPoison, check_inputs, engine_only, system_for, system_of

FORMAT = 2
MOST_BYTES = 1_000_000


def load(path: FilePath) -> Poison:
    """Read a poison file, for something that takes only the engine's."""
    return engine_only(load_any(path))


def loads(content: str | bytes) -> Poison:
    """The same, from what the file holds."""
    return engine_only(loads_any(content))


def load_any(path: FilePath) -> AnyPoison:
    """Read a poison file, of any system."""
    return toml.opened(path, MOST_BYTES, loads_any)


def save(poison: AnyPoison, path: FilePath) -> Path:
    """Write a poison file. If that fails, any old file is left whole."""
    return saving.write(path, dumps(poison).encode())


def loads_any(content: str | bytes) -> AnyPoison:
    """Read what a poison file holds.

    >>> loads_any('N = 5\\nT = 4\\nOptions = ["Blessed Balm"]')
    Poison(n=5, t=4, balm=True)
    """
    if not isinstance(content, str | bytes):
        raise ValueError(f"A poison file holds text or bytes, not {shown(content)}.")
    if len(content) > MOST_BYTES:
        raise ValueError(f"The file is over {MOST_BYTES:,} bytes, the limit for a poison file.")
    version, keys = toml.document(content, FORMAT)
    keys = from_format_1(keys) if version == 1 else keys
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
    return "\n".join([toml.written({"format": FORMAT} | system | keys), *parts])


def _headed(name: str, value: Any) -> list[str]:
    if isinstance(value, list):
        return [f"[[{name}]]\n{toml.written(each)}" for each in value]
    return [f"[{name}]\n{toml.written(value)}"]
