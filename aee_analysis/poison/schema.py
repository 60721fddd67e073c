"""From a parsed file to the thing that it describes, and back. The keys are its declared inputs."""

from collections.abc import Mapping
from typing import Any, TypeVar

from ..inputs import listed, nearest, plain, shown, typed_whole
from ..inputs.declared import Declared, Input, Part
from ..inputs.kinds import Choice, Text
from .events import Event, Events

Made = TypeVar("Made", bound=Declared)


def keyed(table: Mapping[str, Any]) -> dict[str, Any]:
    """A table whose keys may be in any letter case, with them made plain."""
    found = {}
    for key, value in table.items():
        if plain(key) in found:
            raise ValueError(f"The key {plain(key)!r} is given twice. Keep one.")
        found[plain(key)] = value
    return found


def read(system: type[Made], table: Mapping[str, Any]) -> Made:
    """What a file's keys describe. ``options`` lists the switches of that group."""
    given = keyed(table)
    listed_options = given.pop("options", []) if system.switches("options") else []
    for name in dict.fromkeys(_option(system, word) for word in _words(listed_options)):
        if given.setdefault(name, True) is not True:
            raise ValueError(f"The option {name!r} is given twice. Keep one.")
    return system.of(**_inputs(system, system, given))


def written(made: Declared) -> tuple[dict[str, Any], dict[str, Any]]:
    """A file's keys, words first, and then its headed tables."""
    inputs, declared = made.inputs(), made.declared()
    options = [name for name in made.switches("options") if name in inputs]
    keys: dict[str, Any] = {}
    headed: dict[str, Any] = {}
    for name in sorted(inputs, key=lambda name: not isinstance(declared[name].kind, Text)):
        value = inputs[name]
        if isinstance(declared[name].kind, Events):
            headed[name] = [written(each)[0] for each in value]
        elif declared[name].kind.headed:
            headed[name] = written(value)[0] if isinstance(value, Declared) else value
        else:
            keys |= {"options": options} if name in options else {name: value}
    return keys, headed


def _inputs(
    system: type[Declared], part: type[Declared], given: dict[str, Any], heading: str = ""
) -> dict[str, Any]:
    declared = part.declared()
    for key in (key for key in given if key not in declared):
        if heading and key in _top_keys(system):
            raise _misplaced(key, heading)
        home = system.flat().get(key)
        hint = f" It goes under [{home.part}]." if home else nearest(key, declared)
        hint = hint or f" The keys are {', '.join(declared if heading else _top_keys(system))}."
        raise ValueError(f"There is no key {shown(key)}{heading and f' under [{heading}]'}.{hint}")
    return {key: _value(system, declared[key], value) for key, value in given.items()}


def _value(system: type[Declared], each: Input, value: Any) -> Any:
    kind = each.kind
    if isinstance(kind, Part):
        if not isinstance(value, dict):
            raise ValueError(f"{each.name} must be one table, headed [{each.name}].")
        return _inputs(system, kind.of, keyed(value), each.name)
    if isinstance(kind, Events):
        for event in value if isinstance(value, list) else [value]:
            for key in map(plain, event if isinstance(event, dict) else ()):
                if key in _top_keys(system) and key not in Event.declared():
                    raise _misplaced(key, f"[{each.name}]")
        return value
    if not isinstance(value, dict):
        return each.read(each.name, value) if isinstance(value, str) else value
    if not kind.headed:
        return {key: typed_whole(x) if isinstance(x, str) else x for key, x in value.items()}
    for key, entry in value.items():  # its keys are the user's, so a stray one would pass for one
        if plain(key) in _top_keys(system) and not _is_amounts(system, entry):
            raise _misplaced(key, each.name)
    return value


def _top_keys(system: type[Declared]) -> list[str]:
    options = system.switches("options")
    own = (key for key in system.declared() if key not in options)
    return ["format", "system", *own, *["options"] * bool(options)]


def _misplaced(key: str, heading: str) -> ValueError:
    return ValueError(
        f"{shown(key)} stands under [{heading}]. Move it up, above the first heading in brackets."
    )


def _words(options: object) -> list[str]:
    words = listed(options) if isinstance(options, str) else options
    if not isinstance(words, list) or not all(isinstance(each, str) for each in words):
        raise ValueError(f'options must be a list such as ["balm"], not {shown(options)}.')
    return words


def _spellings(titles: Mapping[str, str]) -> dict[str, str]:
    return {plain(word): name for name, title in titles.items() for word in (name, title)}


def _is_amounts(system: type[Declared], value: object) -> bool:
    options = _spellings(system.switches("options"))
    return isinstance(value, list) and not any(plain(str(each)) in options for each in value)


def _option(system: type[Declared], word: str) -> str:
    options, said = system.switches("options"), plain(word)
    if name := _spellings(options).get(said):
        return name
    hint = nearest(word, [*options.values(), *options]) or f" The options are {', '.join(options)}."
    for key, each in system.declared().items():
        choices = _spellings(each.kind.titles) if isinstance(each.kind, Choice) else {}
        if said in (key, *choices):
            value = f'"{choices[said]}"' if said in choices else "..."
            hint = f" Give it a line of its own: {key} = {value}"
    raise ValueError(f"There is no option {shown(word.strip())}.{hint}")
