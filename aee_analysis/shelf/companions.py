"""Files for the other games: the names of an AGE encounter table, and a Yags venom."""

from collections.abc import Sequence
from typing import Any

import tomli_w

from ..companions.age.names import read_names
from ..companions.yags import Venom
from ..inputs import nearest, plain, shown, typed
from ..poison.toml import document

FORMAT = 1
_NEEDED = "potency", "interval", "effects"


def dumps_names(names: str) -> str:
    """The file for some names, which keeps them as they were typed."""
    read_names(names)
    keys = {"format": FORMAT, "system": "age", "names": names}
    return tomli_w.dumps(keys, multiline_strings=True)


def loads_names(content: str | bytes) -> str:
    """The names that a file holds, one entry to a line."""
    names = _keys(content, "age", "a file of AGE names", ["names"])["names"]
    if isinstance(names, dict):
        names = [f"{entries}: {name}" for entries, name in names.items()]
    if isinstance(names, list) and all(isinstance(each, str) for each in names):
        names = "\n".join(names)
    if not isinstance(names, str):
        raise ValueError(
            f"The names must be lines of text, such as '3 Goblins', not {shown(names)}."
        )
    read_names(names)
    return names


def dumps_venom(venom: Venom, name: str = "") -> str:
    """The file for a venom, under its own name or another."""
    own = {key: getattr(venom, key) for key in ("potency", "drop", "interval", "immediate")}
    own = {"name": name or venom.name} | own
    return tomli_w.dumps({"format": FORMAT, "system": "yags", **own, "effects": str(venom.effects)})


def loads_venom(content: str | bytes) -> Venom:
    """The venom that a file holds."""
    keys = _keys(content, "yags", "a Yags venom", _NEEDED, ["name", "drop", "immediate"])
    keys |= {key: _number(keys[key]) for key in ("potency", "drop") if key in keys}
    venom = Venom(**keys)
    if keys.get("drop", venom.drop) != venom.drop:
        raise ValueError("The drop is given twice, in potency and by itself. Keep one.")
    return venom


def _number(value: object) -> object:
    return typed(value) if isinstance(value, str) and "/" not in value else value


def _keys(
    content: str | bytes, system: str, what: str, needed: Sequence[str], more: Sequence[str] = ()
) -> dict[str, Any]:
    _, keys = document(content, FORMAT)
    if plain(str(keys.pop("system", ""))) != system:
        raise ValueError(f'It is not {what}, which has the line system = "{system}".')
    for key in keys:
        if key not in (*needed, *more):
            raise ValueError(f"There is no key {shown(key)}.{nearest(key, [*needed, *more])}")
    if missing := [key for key in needed if key not in keys]:
        raise ValueError(f"It has no line for {' or '.join(missing)}.")
    return keys
