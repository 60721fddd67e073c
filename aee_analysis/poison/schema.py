"""The shape of a poison file: its keys, lists and tables. `Poison` checks the values in them."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from ..harm.victim import Victim
from ..inputs import nearest, plain, shown, typed, whole
from .poison import BANGS, OPTIONS, Poison

_OPTION_NAMES = {plain(word): name for name, title in OPTIONS.items() for word in (name, title)}
_BANG_NAMES = {plain(word): name for name, title in BANGS.items() for word in (name, title)}


def _unquoted(value: object) -> object:
    if isinstance(value, dict):
        return {key: typed(each) if isinstance(each, str) else each for key, each in value.items()}
    return typed(value) if isinstance(value, str) else value


def _listed(value: object) -> object:
    return [each for each in value.split(",") if each.strip()] if isinstance(value, str) else value


Number = Annotated[Any, BeforeValidator(_unquoted)]
Numbers = Annotated[dict[str, Any] | None, BeforeValidator(_unquoted)]
Words = Annotated[list[str] | None, BeforeValidator(_listed)]


class _Table(BaseModel):
    """A table whose keys may be in any letter case, and are all known."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        known = {}
        for key, value in given.items():
            if plain(key) not in cls.model_fields:
                raise ValueError(cls.unknown(key))
            if plain(key) in known:
                raise ValueError(f"The key {plain(key)!r} is given twice. Keep one.")
            known[plain(key)] = value
        return known

    @classmethod
    def unknown(cls, key: str) -> str:
        """The message for a key that does not belong here."""
        raise NotImplementedError

    def given(self) -> dict[str, Any]:
        """The keys that the file has, with their values."""
        return {key: value for key, value in self if key in self.model_fields_set}


class VictimTable(_Table):
    """The table ``[victim]``."""

    name: Any = None
    pools: Numbers = Field(None, description="a table such as { HP = 30 }")
    fatal: Words = Field(None, description='a list such as ["HP"]')
    recovery: Numbers = Field(None, description="a table such as { HP = 1 }")
    wounds: Numbers = Field(None, description="a table such as { HP = 5 }")

    @classmethod
    def unknown(cls, key: str) -> str:
        """The message for a key that does not belong here."""
        if plain(key) in PoisonFile.model_fields:
            return _misplaced(key, "victim")
        hint = nearest(key, cls.model_fields) or (
            f" Its keys are {', '.join(cls.model_fields)}, as in pools = {{ HP = 30 }}."
        )
        return f"There is no key {shown(key)} under [victim].{hint}"


class PoisonFile(_Table):
    """The whole file."""

    format: Any = None
    name: Any = None
    description: Any = None
    interval: Any = None
    n: Number = None
    t: Number = None
    options: Words = Field(None, description='a list such as ["exhaustion", "balm"]')
    bang: Any = None
    fixed: Number = None
    rises: Numbers = Field(None, description="a table such as { 3 = 1 }")
    reset: Number = None
    fail: Number = None
    max_rolls: Number = None
    spare: Any = None
    cancelled_ones_raise: Any = None
    cure_first: Any = None
    discounted_six_retires: Any = None
    refill: Any = None
    cumulative: Any = None
    heal: Number = None
    harm: Any = None
    victim: VictimTable | None = Field(None, description="one table, headed [victim]")

    @model_validator(mode="after")
    def _nothing_strays_into_harm(self) -> Self:
        for key, value in self.harm.items() if isinstance(self.harm, dict) else ():
            is_amounts = isinstance(value, list) and not any(map(_is_option, value))
            if plain(key) in PoisonFile.model_fields and not is_amounts:
                raise ValueError(_misplaced(key, "harm"))
        return self

    @classmethod
    def unknown(cls, key: str) -> str:
        """The message for a key that does not belong here."""
        if plain(key) in _OPTION_NAMES:
            hint = f' Write options = ["{_OPTION_NAMES[plain(key)]}"].'
        elif plain(key) in VictimTable.model_fields:
            hint = " It goes under [victim]."
        else:
            hint = nearest(key, cls.model_fields) or f" The keys are {', '.join(cls.model_fields)}."
        return f"There is no key {shown(key)}.{hint}"


def read(document: Mapping[str, Any], newest: int) -> Poison:
    """The poison that a parsed file describes."""
    # Before all else, as a newer format may have keys that this one would refuse.
    for stated in (value for key, value in document.items() if plain(key) == "format"):
        if (version := whole("format", _unquoted(stated), 1)) > newest:
            raise ValueError(
                f"The file is in format {shown(version)}, but this release reads up to format "
                f"{newest}. Update aee-analysis to open it."
            )
    try:
        file = PoisonFile.model_validate(document)
    except ValidationError as error:
        raise ValueError(_message(error)) from None
    inputs = {key: each for key, each in file.given().items() if key not in ("format", "options")}
    if file.victim:
        about = file.victim.given()
        inputs["victim"] = Victim(about.pop("pools", {}), **about)
    return Poison.of(**inputs, **dict.fromkeys(map(_option, file.options or ()), True))


def _is_option(word: object) -> bool:
    return isinstance(word, str) and plain(word) in _OPTION_NAMES


def _option(word: str) -> str:
    if _is_option(word):
        return _OPTION_NAMES[plain(word)]
    if plain(word) in (*_BANG_NAMES, "bang"):
        hint = f' Give it a line of its own: bang = "{_BANG_NAMES.get(plain(word), "fading")}".'
    elif plain(word) in PoisonFile.model_fields:
        hint = f" Give it a line of its own: {plain(word)} = ..."
    else:
        hint = nearest(word, [*OPTIONS.values(), *OPTIONS])
    hint = hint or f" The options are {', '.join(OPTIONS)}."
    raise ValueError(f"There is no option {shown(word.strip())}.{hint}")


def _misplaced(key: str, table: str) -> str:
    return f"{shown(key)} stands under [{table}]. Move it up, above the first heading in brackets."


def _message(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "value_error":
        return str(first["ctx"]["error"])
    *within, key = (each for each in first["loc"] if isinstance(each, str))
    wanted = (VictimTable if within else PoisonFile).model_fields[key].description
    return f"{key} must be {wanted}, not {shown(first['input'])}."
