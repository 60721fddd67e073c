"""Events in plain words."""

from collections.abc import Mapping
from typing import Any

from .events import Event
from .faces import Faces

_GUARDS = {"resists": "resists", "immune": "is immune to", "vulnerable": "is vulnerable to"}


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
