"""What a file on the shelf can be."""

import warnings
from contextlib import suppress
from itertools import filterfalse
from typing import NamedTuple

from ..inputs import plain
from ..poison.files import FORMAT, dumps, loads_any
from ..poison.poison import Poison
from ..poison.summary import title
from ..poison.toml import document
from .folder import SHEETS, Shelf

KINDS = {
    "poison": "poison",
    "saves": "saving-throw poison",
    "party": "party",
    "names": "AGE names",
    "venom": "Yags venom",
}


class Item(NamedTuple):
    """A file that has been understood."""

    kind: str
    value: str
    """The file as this release would write it or, for AGE, the names as they are typed."""
    name: str
    words: str
    notes: str = ""
    """What its reader had to say, such as how an old format was brought up to date."""


def item_of(content: bytes, file: str = "") -> Item:
    """Read a file of any kind. Its name says if it is a spreadsheet."""
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as told:
        item = _party(content, file) if is_sheet(file) else _read(content)
    return item._replace(notes=" ".join(str(each.message) for each in told))


def is_sheet(file: str) -> bool:
    """Whether this is a spreadsheet's name."""
    return file.lower().endswith(SHEETS)


def poisons_on(shelf: Shelf) -> list[str]:
    """The text of each poison's file that can be read. One with no name takes its file's."""
    found = []
    for file in filterfalse(is_sheet, shelf.files()):
        with suppress(ValueError, OSError):
            if (item := item_of(shelf.read(file) or b"")).kind in ("poison", "saves"):
                found.append(renamed(item, item.name or file[: -len(".toml")]))
    return found


def renamed(item: Item, name: str) -> str:
    """The text of its file, under this name if its kind has one."""
    from . import companions

    match item.kind:
        case "party":
            return item.value
        case "names":
            return companions.dumps_names(item.value)
        case "venom":
            return companions.dumps_venom(companions.loads_venom(item.value), name)
    return dumps(loads_any(item.value).but(name=name))


def _party(content: bytes, file: str = "party.toml") -> Item:
    from ..party import files as parties
    from ..party.members import names

    party = parties.loads(content, file)
    return Item("party", parties.dumps(party), "", ", ".join(names(party)))


def _read(content: bytes) -> Item:
    from . import companions

    _, keys = document(content, FORMAT)
    system = plain(str(keys.get("system", "")))
    if "members" in keys:
        return _party(content)
    if system == "age":
        lines = companions.loads_names(content)
        return Item("names", lines, "", ", ".join(lines.splitlines()))
    if system == "yags":
        venom = companions.loads_venom(content)
        words = f"{venom.name or 'Potency'} {venom.potency}/{venom.drop}: {venom.effects}"
        return Item("venom", companions.dumps_venom(venom), venom.name, words)
    poison = loads_any(content)
    if isinstance(poison, Poison):
        return Item("poison", dumps(poison), poison.name, title(poison))
    return Item("saves", dumps(poison), poison.name, poison.title)
