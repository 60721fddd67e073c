"""The systems that a poison can be written in, and `analyse`, which takes any of them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, overload

from ..harm.affliction import Affliction
from ..inputs import InputError, choice, shown
from ..inputs.declared import Declared, Input
from ..saves import Saves, SavingThrows, Stages
from .poison import Poison

if TYPE_CHECKING:
    from ..saves.course import SavesCourse
    from ..saving import FilePath
    from .course import Course

AnyPoison = Poison | SavingThrows

ENGINE = "engine"
SYSTEMS: Mapping[str, type[AnyPoison]] = {ENGINE: Poison, "saves": Saves, "stages": Stages}
SAVING_THROWS = "saves", "stages", "saving"
"""The groups of the inputs that only those systems have."""
_CALLED = {ENGINE: "an engine poison", "saves": "a poison of saves", "stages": "a poison of stages"}


class EverySystem(Declared):
    """The inputs of all the systems, for the flags of a command that takes any."""

    @classmethod
    def flat(cls, *wanted: str) -> dict[str, Input]:
        """Where two systems share a name, the first one's."""
        found: dict[str, Input] = {}
        for system in SYSTEMS.values():
            found |= {
                name: each for name, each in system.flat(*wanted).items() if name not in found
            }
        return found


def system_of(poison: Affliction) -> str:
    """The name of a poison's system."""
    return next(name for name, system in SYSTEMS.items() if isinstance(poison, system))


def system_for(inputs: Mapping[str, Any]) -> type[AnyPoison]:
    """The system that some inputs name or, if they name none, that they plainly belong to."""
    if "system" in inputs:
        return SYSTEMS[choice("system", inputs["system"], SYSTEMS)]
    if "n" in inputs or "t" in inputs:
        return Poison
    return max(SYSTEMS.values(), key=lambda each: len(inputs.keys() & each.declared().keys()))


def check_inputs(system: type[AnyPoison], inputs: Mapping[str, Any]) -> None:
    """Refuse an input that only another system has, and say which."""
    here = next(name for name in SYSTEMS if SYSTEMS[name] is system)
    for key in (key for key in inputs if key not in system.declared()):
        if homes := [_CALLED[name] for name, each in SYSTEMS.items() if key in each.declared()]:
            raise InputError(key, f" is for {' or '.join(homes)}, but this is {_CALLED[here]}.")


def made(poison: AnyPoison | None, inputs: Mapping[str, Any]) -> AnyPoison:
    """A poison with some inputs changed or, with none, the one that the inputs describe."""
    system = system_for(inputs) if poison is None else type(poison)
    if poison is None:
        inputs = {key: value for key, value in inputs.items() if key != "system"}
    check_inputs(system, inputs)
    return system.of(**inputs) if poison is None else poison.but(**inputs) if inputs else poison


def load(path: FilePath) -> AnyPoison:
    """Read a poison file, of any system."""
    from .files import load_any

    return load_any(path)


def engine_only(poison: object, what: str = "This") -> Poison:
    """The poison, if it is the engine's. ``what`` needs one: "A table", say."""
    if isinstance(poison, SavingThrows):
        raise ValueError(
            f"{what} needs an engine poison, but {poison.name or 'the poison'} is met with saving "
            "throws. To get the engine poison that plays like it, use: aee convert FILE"
        )
    if not isinstance(poison, Poison):
        raise ValueError(f"{what} needs a Poison, such as load gives, not {shown(poison)}.")
    return poison


@overload
def analyse(poison: Poison, /, **inputs: Any) -> Course: ...
@overload
def analyse(poison: SavingThrows, /, **inputs: Any) -> SavesCourse: ...
@overload
def analyse(poison: None = None, /, **inputs: Any) -> Course | SavesCourse: ...
def analyse(poison: AnyPoison | None = None, /, **inputs: Any) -> Course | SavesCourse:
    """The course of a poison of any system, of one with inputs changed, or of the inputs alone.

    >>> round(analyse(n=5, t=4, exhaustion=True).rolls.mean, 6)
    7.538835
    >>> analyse(Saves(dc=15, first="7d6", half=True)).exact.harm["HP"].mean
    Fraction(83, 4)
    """
    from ..saves.course import SavesCourse
    from .course import Course

    if not isinstance(poison, AnyPoison | None):
        raise ValueError(
            f"analyse takes a Poison, or named inputs such as n=5, t=4, not {shown(poison)}. "
            "To read a poison file, use load."
        )
    poison = made(poison, inputs)
    return Course(poison) if isinstance(poison, Poison) else SavesCourse(poison)
