"""An input is declared once, as a field. Its checks, key, flag and control all come from that."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self

from . import InputError, nearest, plain, shown
from .kinds import Kind, Switch


@dataclass(frozen=True)
class Input:
    """One input of a poison, a victim or any other `Declared` thing."""

    group: str
    """Commands and forms ask for inputs by group."""
    kind: Kind
    label: str
    help: str
    empty: str = "none"
    """What a box shows when it is left out. Typing that word leaves it out too."""
    applies: Callable[[Mapping[str, Any]], object] = lambda _: True
    """Whether it could change anything, given the other inputs."""
    flag: str = ""
    """Its flag, where that is not its name."""
    name: str = ""
    part: str = ""
    """The input that it is part of, if any: ``victim``."""

    def read(self, name: str, line: str) -> Any:
        """The value that is typed in a box, after a flag or between a file's quotes."""
        is_empty = not line.strip() or plain(line) == plain(self.empty)
        if is_empty and self.kind.default != "" and self.kind.example is None:
            return self.kind.default
        return self.kind.read(name, line)

    def check(self, name: str, value: Any) -> Any:
        """The value made plain. None leaves an input out, unless it must be given."""
        if value is None and self.kind.example is None:
            return self.kind.default
        return self.kind.check(name, value)


def declare(group: str, kind: Kind, label: str, help: str, **more: Any) -> Any:
    """A dataclass's field for an `Input`, whose arguments it takes, or `field`'s own two."""
    options = {key: more.pop(key) for key in ("compare", "hash") if key in more}
    default: Any = kind.default if kind.example is None else dataclasses.MISSING
    metadata = {"input": Input(group, kind, label, help, **more)}
    return dataclasses.field(default=default, metadata=metadata, **options)


class Declared:
    """The base of a frozen dataclass whose fields are made by `declare`."""

    unused: ClassVar[tuple[str, ...]] = ()
    """Groups of a part's inputs that mean nothing here, and so get no flag or control."""

    if TYPE_CHECKING:
        __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]
        _given: dict[str, Any]

    def __post_init__(self) -> None:
        own, given = vars(self), {}
        for name, each in self.declared().items():
            default = each.kind.default
            if own[name] is not default or each.kind.example is not None:
                own[name] = each.check(name, own[name])
                if own[name] is not default and own[name] != default:
                    given[name] = own[name]
        own.update(self._settle(), _given=given)

    def _settle(self) -> dict[str, Any]:
        """Check the inputs against each other, and give the attributes that follow from them."""
        return {}

    @classmethod
    @cache
    def declared(cls) -> Mapping[str, Input]:
        """Each input, by name: its own, and then any that it inherits."""
        own = inspect.get_annotations(cls)
        fields = [each for each in dataclasses.fields(cls) if each.init]
        fields.sort(key=lambda each: each.name not in own)
        return {f.name: dataclasses.replace(f.metadata["input"], name=f.name) for f in fields}

    @classmethod
    def flat(cls, *wanted: str) -> dict[str, Input]:
        """The inputs in these groups or of these names, or all, with those of their parts.

        Where a part's input has a name that is taken, it is called like ``victim_name``.
        """
        found = {}
        for name, each in cls.declared().items():
            found[name] = each
            inner = each.kind.of.declared() if isinstance(each.kind, Part) else {}
            for key, one in inner.items():
                called = f"{name}_{key}" if key in cls.declared() else key
                found[called] = dataclasses.replace(one, part=name)
        return {
            name: each
            for name, each in found.items()
            if each.group not in cls.unused
            and (not wanted or name in wanted or each.group in wanted)
        }

    @classmethod
    def switches(cls, group: str) -> dict[str, str]:
        """The labels of a group's inputs that are on or off, by name."""
        found = cls.flat(group).items()
        return {name: each.label for name, each in found if isinstance(each.kind, Switch)}

    @classmethod
    def of(cls, **inputs: Any) -> Self:
        """Make one, with a helpful message for an input that is unknown or missing."""
        declared = cls.declared()
        for name, value in inputs.items():
            if name not in declared:
                hint = nearest(name, declared) or f" The inputs are: {', '.join(declared)}."
                raise ValueError(
                    f"There is no input {shown(name)} (given as {shown(value)}).{hint}"
                )
        for name, each in declared.items():
            if each.kind.example is not None and name not in inputs:
                raise InputError(name, f" is missing: {each.help[0].lower()}{each.help[1:]}")
        return cls(**inputs)

    @classmethod
    def takes(cls, table: object) -> bool:
        """Whether this is a table of its inputs."""
        return isinstance(table, Mapping) and table.keys() <= cls.declared().keys()

    def inputs(self) -> dict[str, Any]:
        """The inputs that were given, and differ from their defaults."""
        return dict(self._given)

    def changed(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Its inputs, with some changed. A table given for a part amends that part."""
        inputs = self._given | dict(changes)
        for name, new in changes.items():
            old = self._given.get(name)
            if isinstance(old, Declared) and old.takes(new):
                inputs[name] = old.amended(new)
        return inputs

    def but(self, **changes: Any) -> Self:
        """The same, with some inputs changed."""
        return self.of(**self.changed(changes))

    def amended(self, changes: Mapping[str, Any]) -> Self:
        """What a table of changes makes of a part."""
        return self.but(**changes)

    def __repr__(self) -> str:
        inputs = ", ".join(f"{name}={value!r}" for name, value in self._given.items())
        return f"{type(self).__name__}({inputs})"


@dataclass
class Part(Kind):
    """An input that has inputs of its own, as a poison's victim does. A table of them will do."""

    of: type[Declared]
    headed = True

    def check(self, name: str, value: Any) -> Declared:
        """The part itself, or the one that a table describes."""
        if isinstance(value, self.of):
            return value
        if self.of.takes(value):
            return self.of.of(**value)
        example = next(iter(self.of.declared().values())).kind.example
        raise InputError(name, f" must be like {self.of.__name__}({example}), not {shown(value)}.")


def nested(values: Iterable[tuple[Input, Any]]) -> dict[str, Any]:
    """Values by name, with those of a part gathered in a table under its name."""
    inputs: dict[str, Any] = {}
    for each, value in values:
        (inputs.setdefault(each.part, {}) if each.part else inputs)[each.name] = value
    return inputs
