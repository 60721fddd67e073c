"""Things that happen during a course: a second bite, a medic, an antidote, a potion."""
# ruff: noqa: D102, RUF009

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..dice import Dice
from ..harm.guards import check_guards
from ..harm.levels import DEFAULT_TYPE
from ..harm.types import ByType, kind
from ..harm.victim import TOUGHNESS, Victim
from ..inputs import InputError, nearest, plain, shown, table
from ..inputs.declared import Declared, declare
from ..inputs.kinds import Kind, Switch, Text, Whole
from ..pairs import KNOWN_TYPES, LONGEST, NAME, QUOTED, quoted, read_chance, straight, unquoted

MOST_EVENTS = 20
LATEST = 200
"""The last turn after which an event can first be due."""
MOST_SIXES = 100
_HEALING = "Give only the points, such as 2d4+2 or 1 CON, and say separately how often."
_TOUGH = {key: Victim.declared()[key].kind for key in TOUGHNESS}

Amount = int | str
"""A number, or dice as they are written."""


def _amount(name: str, value: object) -> Amount:
    dice = Dice.parse(value, name)
    return str(dice) if dice.count else dice.bonus


class _Turn(Kind):
    example, holds = 1, f"0 to {LATEST}, or dice"

    def check(self, name: str, value: Any) -> Amount:
        dice = Dice.parse(value, name)
        if dice.least < 0 or dice.most > LATEST:
            raise InputError(name, f" must be a turn from 0 to {LATEST}, not {shown(value)}.")
        return _amount(name, dice)


class _Chance(Kind):
    default, holds = "100%", 'a chance, such as `0.3` or `"30%"`'

    def check(self, name: str, value: Any) -> str:
        chance = read_chance(name, value)
        percent = f"{float(100 * chance):.12g}%"
        return percent if Fraction(percent[:-1]) == 100 * chance else str(chance)


class _Healing(Kind):
    holds, separator = "a number or dice, or a table of them by kind of points", ","

    def check(self, name: str, value: Any) -> Amount | ByType[Amount] | None:
        value = self.read(name, value) if isinstance(value, str) else value
        if not isinstance(value, Mapping):
            return _amount(name, value) or None
        if len({kind(str(pool)) for pool in value}) < len(value):
            raise InputError(name, " names one kind of points twice. Keep one.")
        amounts = ((pool, _amount(f"{name} for {shown(pool)}", value[pool])) for pool in value)
        return ByType((each for each in amounts if each[1]), name) or None

    def read(self, name: str, line: str) -> Any:
        """``2d4+2``, ``2d4+2 HP + 1 CON`` or ``HP=2d4+2, CON=1``."""
        from ..dice.formulas import advising, read_formula

        def no_level(_: int) -> Any:
            raise InputError(name, f" must be a number or dice, not {shown(line)}.")

        found = []
        for item in between_commas(line.strip().removeprefix("{").removesuffix("}")):
            if pair := re.fullmatch(rf"({NAME}) ?[=:] ?(.*)", item, re.I):
                found.append((unquoted(pair[1]), Dice.parse(pair[2], name)))
            else:
                with advising(_HEALING, is_harm=False):
                    found += read_formula(item, name, no_level, str).items()
        return found[0][1] if [pool for pool, _ in found] == [""] else ByType(found, name)

    def write(self, value: Any) -> str:
        if not isinstance(value, Mapping):
            return str(value)
        return ", ".join(f"{quoted(pool)}={amount}" for pool, amount in value.items())


class _Toughness(Kind):
    default, holds, separator = ByType[Any](), "table", ","

    def check(self, name: str, value: Any) -> ByType[Any]:
        inputs, found = Victim.declared(), []
        for word, each in table(name, value, "{'bonus': 1}").items():
            key = _key(word, TOUGHNESS, f" in {name}")
            each = inputs[key].read(key, each) if isinstance(each, str) else each
            each = inputs[key].check(key, each)
            found.append((key, 0 if each is None else each))  # a file cannot hold None
        return ByType(found, name)

    def read(self, name: str, line: str) -> Any:
        bare = line.strip().removeprefix("{").removesuffix("}")
        return read_keyed(bare, _TOUGH)

    def write(self, value: Any) -> str:
        written = {key: _TOUGH[key].write(each) for key, each in value.items()}
        return ", ".join(f"{key}={_enclosed(each or 'none')}" for key, each in written.items())


@dataclass(frozen=True, repr=False)
class Event(Declared):
    """When something happens, how likely it is, and its effects in the order that they apply."""

    # fmt: off
    after: Amount = declare(
        "when", _Turn(), "After turn",
        "The turn after which it is due; 0 is before the first roll. Dice are rolled once.")
    name: str = declare("words", Text(200), "Name", "What happens.")
    every: int | None = declare(
        "when", Whole(1, LATEST, usual=10), "Again every",
        "It is due again every so many turns.", empty="never")
    chance: str = declare(
        "when", _Chance(), "Chance", "The chance that it happens, each time that it is due.",
        empty="100%")
    toughness: ByType[Any] = declare(
        "effects", _Toughness(), "Toughness",
        "Replaces these inputs of the victim's from now on, such as bonus=1.", empty="no change")
    heal: Amount | ByType[Amount] | None = declare(
        "effects", _Healing(), "Heals",
        "Wounds fall by this: 2d4+2 of every kind, or 2d4+2 HP of that alone.")
    dose: bool = declare(
        "effects", Switch(), "Another dose",
        "T more sixes are needed, and spent dice come back. If it was over, it starts again.")
    sixes: int = declare(
        "effects", Whole(-MOST_SIXES, MOST_SIXES, usual=5, default=0), "Sixes",
        "So many fewer sixes are needed, or more if it is negative.")
    cure: bool = declare("effects", Switch(), "Cures", "The poison is cured.")
    # fmt: on

    if TYPE_CHECKING:  # it takes dice, chances and tables in any form, and holds them as above

        def __init__(self, after: Any, **inputs: Any) -> None: ...

    def _settle(self) -> dict[str, Any]:
        if self.every and self.dose:
            raise InputError("every", " cannot go with dose. List each dose as an event.")
        if not (self.toughness or self.heal or self.dose or self.sixes or self.cure):
            raise ValueError("it does nothing. Give it a dose, sixes, cure, heal or toughness.")
        return {}

    @property
    def due(self) -> Dice:
        """`after`, as dice."""
        return Dice.parse(self.after)

    @property
    def odds(self) -> Fraction:
        """`chance`, as a fraction."""
        return read_chance("chance", self.chance)

    def healing(self, pool: str) -> Dice:
        """What it takes off the wounds to one pool."""
        if not isinstance(self.heal, ByType):
            return Dice.parse(self.heal or 0)
        return Dice.parse(self.heal[listed] if (listed := self.heal.named(pool)) else 0)


class Events(Kind):
    """A list of events. As text, each is a line: ``after=2, chance=60%, dose``."""

    default, holds = (), f"up to {MOST_EVENTS} tables"
    metavar, separator, headed = "after=TURN,EFFECT", "\n", True

    def check(self, name: str, value: Any) -> tuple[Event, ...]:
        value = self.read(name, value) if isinstance(value, str) else value
        value = [value] if isinstance(value, Mapping | Event) else value
        if not isinstance(value, list | tuple):
            example = "[{'after': 2, 'dose': True}]"
            raise InputError(name, f" must be a list such as {example}, not {shown(value)}.")
        if len(value) > MOST_EVENTS:
            raise ValueError(f"There are {len(value):,} events, and the limit is {MOST_EVENTS}.")
        return tuple(_event(number, each) for number, each in enumerate(value, 1))

    def read(self, name: str, line: str) -> list[str]:
        return [each for each in line.splitlines() if each.strip()]

    def write(self, value: Any) -> str:
        return "\n".join(map(line_of, value))


def called(number: int, name: object) -> str:
    """An event as a message names it."""
    return f"Event {number}" + (f" ({shown(name)})" if name else "")


def check_types(event: Event, types: Sequence[str], victim: Victim | None) -> None:
    """Refuse healing or toughness that a slip would make useless.

    One poison meets many victims, so it may heal a pool that this one lacks.
    """
    pools = [*victim.pools] if victim else [DEFAULT_TYPE]
    check_guards(event.toughness, types, pools)
    for name in event.heal if isinstance(event.heal, ByType) else ():
        if kind(name) not in map(kind, [*pools, *types]):
            hint = nearest(name, [*pools, *types])
            raise ValueError(f"heal names {shown(name)}, which the victim lacks.{hint}")
        if victim and not victim.pools.named(name) and (pool := victim.pool_of(name)):
            raise ValueError(f"heal names {shown(name)}, a type of harm. Heal {pool} instead.")


def line_of(event: Event) -> str:
    """An event as it is typed after a flag."""
    kinds = {key: each.kind for key, each in Event.declared().items()}
    return typed_line({k: v is True or kinds[k].write(v) for k, v in event.inputs().items()})


def typed_line(said: Mapping[str, object]) -> str:
    """The line that `read_keyed` reads, given each key's text, or True for a switch."""
    parts = []
    for key, value in said.items():
        text = json.dumps(value, ensure_ascii=False) if key == "name" else _enclosed(str(value))
        parts.append(key if value is True else f"{key}={text}")
    return ", ".join(parts)


def _event(number: int, given: object) -> Event:
    if isinstance(given, Event):
        return given
    inputs, name = Event.declared(), None
    try:
        if isinstance(given, str):
            given = read_keyed(given, {key: each.kind for key, each in inputs.items()} | _TOUGH)
        given = table("it", given, "{'after': 2, 'dose': True}")
        name = next((given[word] for word in given if plain(str(word)) == "name"), None)
        found: dict[str, Any] = {}
        for word, value in given.items():
            if (key := _key(word, [*inputs, *TOUGHNESS])) in found:
                raise ValueError(f"{key} is given twice. Keep one.")
            is_text = isinstance(value, str) and key in inputs
            found[key] = inputs[key].read(key, value) if is_text else value
        if loose := {key: found.pop(key) for key in TOUGHNESS if key in found}:
            if "toughness" in found:
                raise ValueError(f"{next(iter(loose))} goes inside toughness, with the rest.")
            found["toughness"] = loose
        return Event.of(**found)
    except ValueError as error:
        raise ValueError(f"{called(number, name)}: {error}") from None


def _key(word: object, keys: Iterable[str], where: str = "") -> str:
    keys, key = list(keys), plain(str(word)).replace("armor", "armour")
    if key in keys:
        return key
    hint = nearest(word, keys) or f" The keys are {', '.join(keys)}."
    raise ValueError(f"there is no key {shown(word)}{where}.{hint}")


def between_commas(line: str) -> list[str]:
    """What stands between a line's commas, but for those in quotes, braces or a number."""
    if len(line) > LONGEST:
        raise ValueError(f"it is longer than {LONGEST:,} characters, the limit.")
    braces, in_number = r"\{(?:[^{}]|\{[^{}]*\})*\}", "(?<=[0-9]),(?=[0-9]+%?(?:$|[,;]))"
    item = rf"""(?:"(?:[^"\\]|\\.)*"|{braces}|{in_number}|[^,;])+"""
    return [each.strip() for each in re.findall(item, straight(line)) if each.strip()]


def _enclosed(value: str) -> str:
    return f"{{{value}}}" if re.search("[,=]", value) else value


def read_keyed(line: str, kinds: Mapping[str, Kind]) -> dict[str, Any]:
    """Read ``key=value, switch``. A list runs on to the next key, or stands in braces."""
    found: dict[str, Any] = {}
    last = ""
    for item in between_commas(line):
        word, value = re.split(r" ?[=:] ?| |$", item, maxsplit=1)
        is_key = nearest(word, kinds) and kind(word) not in KNOWN_TYPES  # CHA is not chance
        if last and kinds[last].separator and not is_key:
            found[last] += f", {item}"
            continue
        if (last := _key(word, kinds)) in found:
            raise ValueError(f"{last} is given twice. Keep one.")
        if isinstance(kinds[last], Switch):
            said = {"": True, "true": True, "yes": True, "false": False, "no": False}
            found[last] = said.get(value.casefold(), value)
        elif not value:
            raise ValueError(f"{last} has no value. Write {last}= and then its value.")
        elif not kinds[last].separator and re.fullmatch(QUOTED, value):
            found[last] = unquoted(value)
        else:
            found[last] = value[1:-1] if re.fullmatch(r"\{.*\}", value) else value
    return found
