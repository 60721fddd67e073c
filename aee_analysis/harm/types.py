"""Values by damage type, where ``BODY`` and ``body`` are the same type."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from ..inputs import choice, nearest, plain, shown, text
from ..pairs import ALIASES
from ..pairs import D20_DAMAGE as D20_DAMAGE

MOST_TYPES = 40

Value = TypeVar("Value")


@lru_cache(maxsize=1024)
def kind(name: str) -> str:
    """What all the names of one type share: ``con`` for CON and for Constitution damage."""
    stem = plain(name).replace("_", " ").removesuffix(" damage").removesuffix(" dmg")
    stem = stem.removeprefix("points of ").removeprefix("point of ").removesuffix(" of")
    return ALIASES.get(stem, stem)


def is_slip(one: str, other: str) -> bool:
    """Whether letters were swapped or doubled or, in a longer word, one is wrong, gone or extra."""
    if len({re.sub(r"(.)\1", r"\1", word) for word in (one, other)}) == 1:
        return True
    a, b = one, other
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    if a[2:] == b[2:] and a[:2] == b[1::-1]:
        return True
    # HP and FP, or CON and COM, are different things.
    return max(len(one), len(other)) > 3 and (a[1:] in (b, b[1:]) or a == b[1:])


class UnknownTypeError(KeyError, ValueError):
    """There is no such damage type."""

    def __str__(self) -> str:
        return str(self.args[0])


class ByType(Mapping[str, Value]):
    """A table that cannot change. It keeps the spelling of each type, but ignores letter case."""

    def __init__(self, items: Iterable[tuple[object, Value]] = (), field: str = "harm") -> None:
        self._names: dict[str, str] = {}
        self._values: dict[str, Value] = {}
        for key, value in items:
            name = text(f"A damage type in {field}", key, 60)
            if not name:
                raise ValueError(f"A damage type in {field} has no name. Call it HP, say.")
            if name in self:
                raise ValueError(f"{field} names the damage type {name!r} twice. Keep one.")
            if len(self) == MOST_TYPES:
                raise ValueError(f"{field} has more than {MOST_TYPES} damage types, the limit.")
            self._names[name.casefold()], self._values[name.casefold()] = name, value

    def named(self, name: object) -> str | None:
        """This table's own name for a type, if it has the type under any of its names."""
        if not isinstance(name, str):
            return None
        alike = (each for each in self if kind(each) == kind(name))
        return self._names.get(name.casefold()) or next(alike, None)

    def chosen(self, field: str, name: object) -> str:
        """The same, with a refusal that lists the types."""
        return self.named(name) or choice(field, name, self)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name.casefold() in self._values

    def __getitem__(self, name: str) -> Value:
        if name not in self:
            known = ", ".join(map(repr, self)) or "none"
            raise UnknownTypeError(
                f"There is no damage type {shown(name)} here. There are: {known}."
                + nearest(name, self)
            )
        return self._values[name.casefold()]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names.values())

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        return self._values == {str(name).casefold(): value for name, value in other.items()}

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return repr(dict(self))
