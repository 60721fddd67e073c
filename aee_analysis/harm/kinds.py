"""The kinds of input that are tables: by pool, by damage type or by K."""
# ruff: noqa: D102

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..inputs import InputError, plain, shown, table, text, whole
from ..inputs.kinds import Kind
from ..pairs import NOTHING, pairs, quoted, read_number, write_pairs
from .levels import MOST_K, Written, by_level, tidy
from .typed import read_drains, read_fatal, read_harm, read_names, read_points, write_harm
from .types import ByType


class _Table(Kind):
    """Typed as pairs: ``BODY=12, STUN=30``."""

    default: Any = ByType()
    holds, separator = "table", ","

    def write(self, value: Any) -> str:
        return write_pairs(value) if isinstance(value, Mapping) else str(value)


@dataclass
class Points(_Table):
    """A whole number for each pool. ``or_number`` lets one number serve for them all."""

    low: int
    high: int
    or_number: bool = False
    example: Any = None
    metavar: str = "NAME=POINTS"

    def __post_init__(self) -> None:
        self.holds = f"{'number or ' * self.or_number}table, {self.low:,} to {self.high:,}"
        self.default = None if self.or_number else ByType()

    def check(self, name: str, value: Any) -> Any:
        if self.or_number and not isinstance(value, Mapping):
            return whole(name, value, self.low, self.high)
        points = {}
        for key, each in ByType(table(name, value, "{'HP': 3}").items(), name).items():
            try:
                points[key] = whole(name, each, self.low, self.high)
            except InputError as error:
                raise InputError(name, f" for {key!r}", *error.args[1:]) from None
        return ByType(points.items()) or self.default

    def read(self, name: str, line: str) -> Any:
        if self.or_number and re.search(r"(?i)\b(?:AC|armou?r class)\b", line):
            fault = " comes off each roll's harm, as damage reduction does. It is no armour class."
            raise InputError(name, fault)
        if self.or_number and (
            reduction := re.fullmatch(r"(?i)(?:DR ?=? ?)?([0-9]+)(?: ?DR)?", line.strip())
        ):
            line = reduction[1]
        bare = 0 if line.strip().casefold() in NOTHING else read_number(name, line)
        return bare if self.or_number and not isinstance(bare, str) else read_points(name, line)


class Pools(Kind):
    """Some pools. To list none is not the same as to leave the list out."""

    holds, metavar, separator = "list", "NAMES", ","

    def check(self, name: str, value: Any) -> tuple[str, ...]:
        names = [value] if isinstance(value, str) else value
        if not isinstance(names, Iterable):
            raise InputError(name, f" must list kinds of points, such as HP, not {shown(value)}.")
        return tuple(text(name, each) for each in names)

    def read(self, name: str, line: str) -> list[str] | None:
        return read_fatal(name, line)

    def write(self, value: Any) -> str:
        return ", ".join(map(quoted, value)) or "none"


class Types(Pools):
    """Some damage types."""

    default: Any = ()
    metavar = "TYPES"

    def check(self, name: str, value: Any) -> tuple[str, ...]:
        if isinstance(value, str):
            value = self.read(name, value)
        if isinstance(value, Mapping) or not isinstance(value, Iterable):
            fault = f" must list damage types, such as poison, not {shown(value)}."
            raise InputError(name, fault)
        types = tuple(ByType(((each, None) for each in value), name))
        for each in types:
            if plain(each) in ("yes", "no", "y", "n", "true", "false", "all", "any", "everything"):
                fault = f" must name each damage type, such as poison, fire, not {shown(each)}."
                raise InputError(name, fault)
        return types

    def read(self, name: str, line: str) -> list[str]:
        return read_names(name, line, "damage types such as poison, fire")

    def write(self, value: Any) -> str:
        return ", ".join(map(quoted, value))


@dataclass
class Wording(_Table):
    """The user's words for each K, or for each of some names. Typed one to a line."""

    sample: str
    numbered: bool = False
    separator, headed = "\n", True

    def __post_init__(self) -> None:
        self.metavar = "K=WORDS" if self.numbered else "OUTCOME=WORDS"

    def check(self, name: str, value: Any) -> Mapping[Any, str]:
        given = table(name, value, str(self.read(name, self.sample)))
        found = by_level(given, name) if self.numbered else self._keyed(name, given.items())
        said = {key: text(f"{name} for {shown(key)}", each, 500) for key, each in found.items()}
        return {key: each for key, each in said.items() if each}

    def read(self, name: str, line: str) -> Any:
        entries = []
        for each in filter(None, map(str.strip, line.splitlines())):
            if not (found := re.fullmatch(r"((?:k *= *(?=[0-9]))?[^=:]+)[=:](.*)", each, re.I)):
                raise InputError(
                    name, f" must be lines such as '{self.sample}', not {shown(each)}."
                )
            entries.append((found[1].strip(), found[2].strip()))
        return self._keyed(name, entries)

    def _keyed(self, name: str, entries: Iterable[tuple[Any, Any]]) -> dict[str, Any]:
        found = {}
        for key, words in entries:
            said = str(key) if self.numbered else plain(str(key))
            if said in found:
                raise InputError(name, f" gives {shown(key)} twice. Keep one.")
            found[said] = words
        return found

    def write(self, value: Any) -> str:
        return "\n".join(f"{key} = {words}" for key, words in value.items())


class PoolByType(_Table):
    """A pool's name for each damage type."""

    metavar = "TYPE=POOL"

    def check(self, name: str, value: Any) -> ByType[str]:
        given = table(name, value, "{'venom': 'BODY'}").items()
        return ByType(
            ((damage, text(name, "" if pool is None else pool)) for damage, pool in given), name
        )

    def read(self, name: str, line: str) -> Any:
        return read_drains(name, line)


@dataclass
class ByLevel(_Table):
    """A whole number for some K."""

    high: int
    metavar = "K=NUMBER"

    def check(self, name: str, value: Any) -> Mapping[int, int]:
        return {
            whole(f"A K in {name}", k, 1, MOST_K): whole(f"{name} at K={k}", each, 0, self.high)
            for k, each in by_level(table(name, value, "{3: 1}"), name).items()
        }

    def read(self, name: str, line: str) -> Any:
        return pairs(name, line, "3=1")


class HarmLevels(Kind):
    """What each K costs."""

    default: Any = ByType()
    metavar, separator, headed = "TYPE=A,B,C|K=FORMULA", "\n", True

    def check(self, name: str, value: Any) -> Written:
        return tidy(value)

    def read(self, name: str, line: str) -> Written:
        return read_harm(line)

    def write(self, value: Any) -> str:
        return write_harm(value)
