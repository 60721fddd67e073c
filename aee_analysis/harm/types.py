"""Values by damage type, where ``BODY`` and ``body`` are the same type."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from ..inputs import nearest, shown, text

MOST_TYPES = 40

Value = TypeVar("Value")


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
