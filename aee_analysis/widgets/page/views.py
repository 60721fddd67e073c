"""The page's views. A board's module is imported only when the board is first opened."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from ...poison.presets import examples
from . import panes
from .pane import Editing, Pane, Values, poison_in

Maker = Callable[[str, Values], Pane]
"""Makes a pane from its key and the work."""

SHELF = "Shelf"


def _board(path: str, *arguments: Any) -> Any:
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"..{module}", __package__), name)(*arguments)


def _alone(path: str, pane: type[Pane] = Pane) -> Maker:
    return lambda key, _: pane(key, _board(path))


def _with_poison(path: str, pane: type[Pane]) -> Maker:
    return lambda key, values: pane(key, _board(path, poison_in(values)))


def _with_venom(path: str) -> Maker:
    return lambda key, values: panes.Envenoming(key, values, lambda venom: _board(path, venom))


def _cobra(key: str, _: Values) -> Pane:
    return Pane(key, _board("scenarios.cobra", examples()["Cobra venom"]))


_E6 = {
    "attacks": "attacks",
    "death saves": "death_saves",
    "strain": "strain",
    "cleansing": "cleansing",
    "backlash": "backlash",
    "a backlash's effect": "effect",
    "retching": "retching",
    "rest": "rest",
    "honor": "honor",
}

VIEWS: dict[str, dict[str, Maker]] = {
    "Explore": {"Explore": panes.Exploring},
    "Design": {
        "Design a poison": _alone("designer.designer"),
        "Design for the party": panes.Designing,
    },
    "Options": {"Options": _with_poison("options.options", Editing)},
    "Play": {"Play": panes.Playing},
    "Party": {"Party": panes.Partying},
    "Tables": {"Tables": _with_poison("tables.tables", panes.Tabling)},
    "Check": {
        "Check a table": _alone("check.checker"),
        "Check the article": _alone("article.article"),
    },
    "Publish": {"Publish": _alone("book.Publisher", panes.Publishing)},
    "Convert": {"Convert": panes.Converting},
    "Scenarios": {
        "Extreme weather": _alone("scenarios.weather"),
        "Product development": _alone("scenarios.product"),
        "Crossing a glacier": _alone("scenarios.glacier"),
        "The roped climb": _alone("scenarios.climb"),
        "Ransacking a library": _alone("scenarios.library"),
        "The code-breaker": _alone("scenarios.code_breaker"),
        "The cobra": _cobra,
    },
    "Other games": {
        "AGE: encounter table": _alone("companions.age.table", panes.Naming),
        "AGE: rolls until met": _alone("companions.age.until_met", panes.Naming),
        "Yags: a venom": _with_venom("companions.yags.poison"),
        "Yags: in the engine": _with_venom("across.across"),
        "Discomfort": _alone("companions.discomfort.exposure"),
        **{f"E6: {words}": _alone(f"companions.e6.{name}") for words, name in _E6.items()},
    },
}
"""Under each tab, its boards by name. The name is also the key of a board's settings."""

MAKERS = {name: make for boards in VIEWS.values() for name, make in boards.items()}
HOMES = {
    "poison": "Explore",
    "saves": "Convert",
    "party": "Party",
    "names": "AGE: encounter table",
    "venom": "Yags: a venom",
}
"""Where a file of each kind opens."""
