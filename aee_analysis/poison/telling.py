"""Events in plain words, and back."""

import re
from collections.abc import Mapping
from typing import Any

from .events import Event
from .faces import Faces

_GUARDS = {"resists": "resists", "immune": "is immune to", "vulnerable": "is vulnerable to"}
_NEXT_TOUGH = f" and (?=(?:has|rerolls|{'|'.join(_GUARDS.values())}) )"
_TOLD = (
    r"(?:(?P<name>.*), )?(?:after turn (?P<after>[^\s,:]+)|at once \(turn 0\))"
    r"(?P<again> and every (?:turn|(?P<every>[0-9]+) turns) from then on)?"
    r"(?:, with a chance of (?P<chance>[^\s:]+)(?: each time)?)?:"
    r"(?: from now on the victim (?P<tough>.+?)[;.])?(?: the victim regains (?P<heal>.+?)[;.])?"
    r"(?P<dose> another dose[;.])?"
    r"(?: (?P<count>[0-9]+) (?:(?P<fewer>fewer)|more) \w+ \w+ needed[;.])?(?P<cure> it is cured.)?"
)


def when(event: Event) -> str:
    """When an event is due, and how likely it then is."""
    first = f"after turn {event.after}" if event.after else "at once (turn 0)"
    every = "turn" if event.every == 1 else f"{event.every} turns"
    again = f" and every {every} from then on" * bool(event.every)
    chance = f", with a chance of {event.chance}{' each time' * bool(event.every)}"
    return first + again + chance * (event.odds < 1)


def effects_of(event: Event, faces: Faces) -> str:
    """What an event does, in the order that it does it."""
    tough = " and ".join(_toughness(key, value, faces) for key, value in event.toughness.items())
    number = f"{abs(event.sixes)} {'fewer' if event.sixes > 0 else 'more'}"
    sixes = "six is" if abs(event.sixes) == 1 else "sixes are"
    parts = (
        (tough, f"from now on the victim {tough}"),
        (event.heal, f"the victim regains {_points(event.heal, 'in each pool')}"),
        (event.dose, "another dose"),
        (event.sixes, faces.worded(f"{number} {sixes} needed")),
        (event.cure, "it is cured"),
    )
    return "; ".join(words for applies, words in parts if applies)


def told(event: Event, faces: Faces) -> str:
    """An event in a sentence.

    >>> told(Event(2, name="Second bite", chance=0.6, dose=True), Faces())
    'Second bite, after turn 2, with a chance of 60%: another dose.'
    """
    start = f"{event.name.removesuffix('.')}, {when(event)}" if event.name else when(event)
    return f"{start[0].upper()}{start[1:]}: {effects_of(event, faces)}."


def read_told(sentence: str, faces: Faces) -> Event | None:
    """The event that `told` says so, if there is one."""
    if not (found := re.fullmatch(_TOLD, sentence, re.I)):
        return None
    said: dict[str, Any] = {key: each for key, each in found.groupdict().items() if each}
    count, tough = said.pop("count", "0"), said.pop("tough", "")
    said |= {
        "after": said.get("after", 0),
        "every": int(said.get("every", 1)) if said.pop("again", "") else None,
        "heal": _amounts(said.get("heal", "0")),
        "sixes": int(count) * (1 if said.pop("fewer", "") else -1),
        "toughness": dict(filter(None, map(_read_toughness, re.split(_NEXT_TOUGH, tough)))),
        **{key: key in said for key in ("dose", "cure")},
    }
    event = Event.of(**said)
    return event if told(event, faces) == sentence else None


def _amounts(words: str) -> Any:
    if bare := re.fullmatch(r"(\S+) (?:in each pool|of each kind of harm)", words):
        return bare[1]
    pairs = re.findall(r"(\S+) (.+?)(?: and (?=[0-9])|$)", words)
    return {name: int(x) if x.isdecimal() else x for x, name in pairs} or 0


def _read_toughness(words: str) -> tuple[str, Any] | None:
    for key, verb in _GUARDS.items():
        if (types := words.removeprefix(f"{verb} ")) != words:
            return key, [] if types == "nothing" else types.split(" and ")
    if (stopped := words.removeprefix("has armour that stops ")) != words:
        return "armour", _amounts(stopped)
    if found := re.match(r"(?:has (?:a|no) )?(bonus|penalty|rerolls|armour)\D*([0-9]*)", words):
        sign = -1 if found[1] == "penalty" else 1
        return found[1].replace("penalty", "bonus"), sign * int(found[2] or 0)
    return None


def _points(amounts: object, bare: str) -> str:
    if isinstance(amounts, Mapping):
        return " and ".join(f"{amount} {name}" for name, amount in amounts.items())
    return f"{amounts} {bare}"


def _toughness(key: str, value: Any, faces: Faces) -> str:
    if key in _GUARDS:
        return f"{_GUARDS[key]} {' and '.join(value) or 'nothing'}"
    if not value:
        return f"has no {key}"
    if key == "bonus":
        return f"has a {'bonus' if value > 0 else 'penalty'} of {abs(value)} on each die"
    if key == "rerolls":
        return faces.worded(f"rerolls up to {value} of the ones")
    return f"has armour that stops {_points(value, 'of each kind of harm')}"
