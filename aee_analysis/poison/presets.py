"""Poisons and harm schemes that are ready to use."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Literal, overload

from ..inputs import choice
from ..saves import SavingThrows
from .files import loads_any
from .poison import Poison
from .systems import ENGINE, SYSTEMS, AnyPoison

SCHEMES: Mapping[str, Mapping[int, str]] = {
    # The article gives this one no figures. These are those of its first worked examples.
    "Hit points and two stats": {
        0: "1 HP",
        1: "5 HP",
        2: "K1 + 1 STR",
        3: "K1 + 1 CON",
        4: "K1 + 1 STR + 1 CON",
        5: "K4 + K1",
        6: "K4 + K2",
        7: "K4 + K3",
        8: "3 x K4",
    },
    "Hero System, nested": {
        0: "5 END",
        1: "K0 + 5 STUN",
        2: "2 x K1 + 5 BODY",
        3: "K1 + K2 + 5 STAT",
        4: "2 x K2 + 5 STAT",
        5: "K4 + K2",
        6: "K5 + K3",
        7: "K6 + K4",
        8: "3 x K5",
    },
    "Hero System, simplified": {
        0: "5 END + 1 STUN",
        1: "10 END + 5 STUN + 1 BODY",
        2: "2 x K1",
        3: "4 x K1 + 1 STAT",
        4: "8 x K1 + 5 STAT",
        5: "15 x K1 + 10 STAT",
        6: "30 x K1 + 20 STAT",
        7: "50 x K1 + 30 STAT",
        8: "100 x K1 + 40 STAT",
    },
}
"""The article's three schemes of nested damage types, each as harm by level."""


@cache
def example_files(system: str = ENGINE) -> Mapping[str, bytes]:
    """What each example's file holds, by the file's name without ``.toml``."""
    folder = files("aee_analysis") / "data" / "poisons"
    if (system := choice("system", system, SYSTEMS)) != ENGINE:
        folder /= system
    found = {each.name: each for each in folder.iterdir() if each.name.endswith(".toml")}
    return MappingProxyType(
        {name.removesuffix(".toml"): found[name].read_bytes() for name in sorted(found)}
    )


@cache
def _loaded(system: str) -> Mapping[str, AnyPoison]:
    found = map(loads_any, example_files(system).values())
    return MappingProxyType({each.name: each for each in found})


@overload
def examples(system: Literal["engine"] = ...) -> Mapping[str, Poison]: ...
@overload
def examples(system: Literal["saves", "stages"]) -> Mapping[str, SavingThrows]: ...
@overload
def examples(system: str) -> Mapping[str, AnyPoison]: ...
def examples(system: str = ENGINE) -> Mapping[str, AnyPoison]:
    """One system's poisons, diseases and curses, by name. The engine's use every option."""
    return _loaded(choice("system", system, SYSTEMS))


def references() -> Mapping[str, SavingThrows]:
    """The fourteen sample poisons of the System Reference Document 5.1, by name."""
    return examples("saves")
