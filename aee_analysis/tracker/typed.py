"""Reads a remedy, or the state of play, as a game master would say it."""

import re
from collections.abc import Mapping
from typing import Any

from ..harm.types import ByType
from ..inputs import shown
from ..pairs import LONGEST, QUOTED, straight, unquoted
from ..poison.events import Event, Events, called

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNT = rf"(?P<count>[0-9]{{1,6}}|an?|{'|'.join(_NUMBERS)})"
_SIXES = "(?:six|sixes|success|successes)"
_DICE = "(?: (?:die|dice|ones?))?(?: is| are)?"
_JOINT = (
    r"(?:$|(?: ?[,;] ?| and | with )(?:and |with )?"
    rf"| (?=(?:after|needs?|[0-9]+|an?|{'|'.join(_NUMBERS)}) ))"
)
_POOL = rf"(?P<pool>{QUOTED}|(?:(?! (?:left|lost){_JOINT})[^,;])+?)"
_PHRASES = {
    "sixes": rf"{_COUNT} {_SIXES}(?: so far| rolled)?",
    "need": rf"(?:{_COUNT}(?: more)?(?: {_SIXES})? (?:still )?(?:needed|to go))",
    "needs": rf"needs? {_COUNT}(?: more)?(?: {_SIXES})?",
    "locked": rf"{_COUNT}{_DICE} locked(?: die| dice| ones?)?",
    "held": rf"{_COUNT}{_DICE} held(?: die| dice| ones?)?",
    "auto": rf"{_COUNT}{_DICE} turned(?: die)?",
    "live": rf"{_COUNT} (?:die|dice) (?:left|to roll|in the pool)",
    "rolls": rf"(?:after )?{_COUNT} (?:rolls?|turns?)(?: made| over| so far)?",
    "left": rf"{_COUNT} {_POOL} left",
    "wounds": rf"{_COUNT} {_POOL} lost",
}
REMEDIES = "“cure, 75%”, “2 sixes”, “heal 2d4+2” or “bonus 1”"
_EXAMPLE = "2 sixes, 1 die locked, 3 dice to roll, 7 HP left, after 4 rolls"


def _count(word: str) -> int:
    word = word.casefold()
    return int(word) if word.isdigit() else _NUMBERS.index(word) if word in _NUMBERS else 1


def _tidy(line: str) -> str:
    if len(line) > LONGEST:
        raise ValueError(f"That is longer than {LONGEST:,} characters, the limit.")
    return straight(line).removesuffix(".")


def read_remedy(remedy: str | Mapping[str, Any] | Event) -> Event:
    """An event with no time of its own: ``cure, 75%``, ``2 sixes``, ``heal 2d4`` or ``bonus 1``."""
    if isinstance(remedy, Event):
        remedy = {key: each for key, each in remedy.inputs().items() if key != "after"}
    if isinstance(remedy, str):
        item = r"(?i)(^|[,;] ?){}(?= ?[,;]|$)"
        line = re.sub(r"(?i)(?<![,;=:])(?<!chance) (?=[0-9.]+ ?%)", ", ", _tidy(remedy))
        line = re.sub(item.format("([0-9.]+ ?%)(?: chance)?"), r"\1chance=\2", line)
        line = re.sub(
            item.format(f"{_COUNT} {_SIXES}"), lambda m: f"{m[1]}sixes={_count(m['count'])}", line
        )
        given: object = f"after=0, {line}"
    elif isinstance(remedy, Mapping) and "after" not in remedy:
        given = {**remedy, "after": 0}
    else:
        raise ValueError(f"A remedy is like 'cure, 75%', and has no time: not {shown(remedy)}.")
    try:
        (event,) = Events().check("remedy", [given])
    except ValueError as error:
        fault = str(error).replace(called(1, ""), "The remedy", 1)
        if "there is no key" in fault and "Did you mean" not in fault and isinstance(remedy, str):
            fault = (
                f"The remedy {shown(remedy)} is not understood. Say only what it does: {REMEDIES}."
            )
        raise ValueError(
            fault.replace("after is given twice. Keep one", "it has no time")
        ) from None
    if event.every:
        raise ValueError("The remedy is used once. One that comes again is an event of the poison.")
    return event


def read_state(line: str, pools: ByType[int]) -> dict[str, Any]:
    """The figures in ``two sixes, one die locked and 7 points left``, by name."""
    rest = re.sub(r"(?i)^(?:(?:he|she|it|they) ha(?:s|ve)) ", "", _tidy(line))
    found: dict[str, Any] = {}
    while rest or not found:
        for key, phrase in _PHRASES.items():  # noqa: B007
            if match := re.match(phrase + _JOINT, rest, re.I):
                break
        else:
            raise ValueError(f"{shown(rest)} is not understood. Say it like this: {_EXAMPLE}.")
        table, name, count = found, key.replace("needs", "need"), _count(match["count"])
        if key in ("left", "wounds"):
            table, name = found.setdefault("wounds", {}), _pool(unquoted(match["pool"]), pools)
            if key == "left" and count > pools[name]:
                raise ValueError(f"The {name} left must be 0 to {pools[name]:,}, not {count:,}.")
            count = pools[name] - count if key == "left" else count
        if name in table:
            raise ValueError(f"{shown(match[0].strip(' ,;'))} gives a figure twice. Keep one.")
        table[name], rest = count, rest[match.end() :]
    return found


def _pool(word: str, pools: ByType[int]) -> str:
    if pool := pools.named(word):
        return pool
    if not pools:
        raise ValueError("There is no victim, so there are no points to lose.")
    if word.casefold() in ("point", "points") and len(pools) == 1:
        return next(iter(pools))
    raise ValueError(f"Say which of the victim's points: {' or '.join(pools)}, not {shown(word)}.")
