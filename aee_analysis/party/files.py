"""Party files: TOML with a table for each member, or a spreadsheet with a row for each."""

import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from .. import saving
from ..harm.victim import Victim
from ..inputs import nearest, shown
from ..poison import schema, toml
from .members import MOST_MEMBERS, Party, members
from .sheet import rows_of

FORMAT = 1
MOST_BYTES = 5_000_000


def load_party(path: saving.FilePath) -> list[Victim]:
    """Read a party file, or a party in a spreadsheet that was saved as CSV or xlsx."""
    return toml.opened(path, MOST_BYTES, lambda content: loads(content, os.fspath(path)))


def save_party(party: Party, path: saving.FilePath) -> Path:
    """Write a party file. If that fails, any old file is left whole."""
    check_name(path)
    return saving.write(path, dumps(party).encode())


def check_name(path: saving.FilePath) -> None:
    """Refuse a name under which a party file would not open again."""
    if (found := saving.path_of(path)).suffix.lower() != ".toml":
        raise ValueError(f"A party file's name must end in .toml, not {shown(found.name)}.")


def loads(content: bytes, name: str = "party.toml") -> list[Victim]:
    """Read what a file holds. Its name says whether it is TOML."""
    if len(content) > MOST_BYTES:
        raise ValueError(f"The file is over {MOST_BYTES:,} bytes, the limit for a party.")
    party: list[Victim] = []
    for place, table in _tables(content) if name.lower().endswith(".toml") else rows_of(content):
        if len(party) == MOST_MEMBERS:
            raise ValueError(f"It has more than {MOST_MEMBERS} members, the limit.")
        try:
            party.append(schema.read(Victim, table))
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None
    if not party:
        raise ValueError("It lists no members.")
    return party


def dumps(party: Party) -> str:
    """A party as the text of its file."""
    tables = (toml.written(schema.written(victim)[0]) for victim in members(party))
    return "\n".join([f"format = {FORMAT}\n", *(f"[[members]]\n{each}" for each in tables)])


def _tables(content: bytes) -> Iterable[tuple[str, Mapping[str, Any]]]:
    _, keys = toml.document(content, sys.maxsize)  # a poison's file has formats of its own
    tables = keys.pop("members", [])
    if keys and not tables:
        key = next(iter(keys))
        hint = nearest(key, ["members"]) or " Is it a poison file?"
        raise ValueError(f"It has {shown(key)}, but no member headed [[members]].{hint}")
    toml.document(content, FORMAT)
    tables = [tables] if isinstance(tables, dict) else tables
    if keys or not isinstance(tables, list) or not all(isinstance(x, dict) for x in tables):
        stray = shown(next(iter(keys), tables))
        raise ValueError(f"{stray} belongs to no member. Head each member with [[members]].")
    for place, table in enumerate(tables, 1):
        name = schema.keyed(table).get("name")
        yield f"Member {place}" + f", {shown(name)}" * bool(name), table
