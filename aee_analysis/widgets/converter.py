"""Type in a poison from a d20 game, see its odds, and convert it to the engine."""

from functools import lru_cache
from typing import Any

import ipywidgets as w

from ..designer.conversion import Conversions, convert
from ..harm.victim import Victim
from ..inputs import shown
from ..plots import overview
from ..plots.across import across_charts, curve_charts
from ..poison.curves import curves
from ..poison.files import dumps, loads_any
from ..poison.poison import Poison
from ..poison.presets import examples, references
from ..poison.systems import analyse
from ..saves import Saves, SavingThrows, Stages
from .controls import Control, decimal, menu, picker, reveal, switch, tabs, tucked
from .dashboard import Dashboard, Settings, View
from .designer import on_release
from .files import file_link, upload
from .form import Form
from .shortlist import Shortlist

_SYSTEMS: dict[str, type[SavingThrows]] = {"Saves (5e, Pathfinder 1)": Saves, "Stages": Stages}
_START = Saves(
    dc=14,
    first="2d6 poison",
    again="1d6 poison",
    cure=2,
    interval="1 round",
    victim=Victim({"HP": 20}, save=2),
)
_PAGES = "Odds", "Curves", "Convert"


def converter(poison: SavingThrows | None = None) -> "Converter":
    """Boxes and sliders for a saving-throw or staged poison. With none, a sensible start."""
    return Converter(_START if poison is None else poison)


@lru_cache(maxsize=16)
def _converted(file: str, rolls: float | None, plain: bool) -> Conversions:
    choices: dict[str, Any] = {"options": ()} if plain else {}
    return convert(loads_any(file.encode()), rolls=rolls, **choices)


class Converter(Dashboard):
    """Its `poison` is the one on show, and `converted` the chosen engine poison, if any."""

    def __init__(self, poison: SavingThrows) -> None:
        self._check(poison)
        self._loaded = self.poison = poison
        self.converted: Poison | None = None
        self._forms = {system: Form(system=system) for system in _SYSTEMS.values()}
        saves, stages = self._forms.values()
        stages.controls.update(
            {x: saves.controls[x] for x in stages.controls if x in saves.controls}
        )
        own = [each for each in saves.page("saves") if each is not saves.controls["dc"]]
        self._own = {Saves: own, Stages: stages.page("stages")}
        self._shortlist = Shortlist()
        buttons = w.ToggleButtons(options=_PAGES, style={"button_width": "110px"})
        controls = saves.controls | stages.controls
        controls |= {
            "system": menu("Kind", _SYSTEMS, type(poison)),
            "rolls": decimal(
                "Spread over", 3, 1.5, 12, 0.5, "Rolls on average, for a poison of one save."
            ),
            "plain": switch("Plain dice only", help="No Exhaustion, and no Progressively Worse."),
        }
        self._forms[type(poison)].show(poison)
        self.preset = picker(
            "Start from", "an example…", {**references(), **examples("stages")}, self.show
        )
        self.upload = upload("Open a poison file", ".toml,.txt", self.load, self.say)
        first, rest = saves.page("pools", "save"), saves.page("victim", "saving", "toughness")
        words = [each for each in saves.page("words") if each is not controls["interval"]]
        pages = {
            "Poison": [
                *(controls[name] for name in ("system", "dc", "interval")),
                *(each for own in self._own.values() for each in own),
            ],
            "Victim": [rest[0], *first, tucked("More", [x for x in rest[1:] if x not in first])],
            "Words": [*words, self.upload],
        }
        self._choices = w.VBox([controls["rolls"].box, controls["plain"].box])
        self._listed = w.VBox([self._shortlist.table, self._shortlist.row.box])
        controls = on_release(controls) | {"page": Control(buttons, buttons)}
        super().__init__(
            controls | {"row": self._shortlist.row},
            self._view_of,
            arrangement=[self.preset, tabs(pages)],
            idle=lambda settings: self._forms[settings["system"]].idle(settings),
        )
        answer = self.children[1]
        answer.children = buttons, self._choices, *answer.children

    @staticmethod
    def _check(poison: object) -> None:
        if not isinstance(poison, SavingThrows):
            what = "an engine poison" if isinstance(poison, Poison) else shown(poison)
            raise ValueError(f"This page takes a saving-throw or staged poison, not {what}.")

    def show(self, poison: SavingThrows) -> None:
        """Move every control to a poison."""
        self._check(poison)
        self._loaded = poison
        self.change(system=type(poison), **self._forms[type(poison)].settings_of(poison))

    def load(self, name: str, content: bytes) -> None:
        """Show a poison file. One that cannot be read changes nothing."""
        with self.opening(name):
            poison: Any = loads_any(content)
            self.show(poison)

    def _view_of(self, settings: Settings) -> View:
        system, page, self.converted = settings["system"], settings["page"], None
        for each, own in self._own.items():
            for control in own:
                reveal(control.box, each is system)
        reveal(self._choices, page == "Convert")
        reveal(self._listed, page == "Convert")
        parts = [self.words, self.below, self.picture]
        self.results.children = self._listed, *(reversed(parts) if page == "Convert" else parts)
        loaded = self._loaded if isinstance(self._loaded, system) else None
        self.poison = poison = system.of(**self._forms[system].inputs(settings, loaded))
        reveal(self.controls["rolls"].box, poison.is_one_save)
        course = analyse(poison)
        if page != "Convert":
            charts = overview(course) if page == "Odds" else curve_charts(curves(course))
            return View(course.summary(), charts, file_link(poison))
        rolls = settings["rolls"] if poison.is_one_save else None
        found = _converted(dumps(poison), rolls, settings["plain"])
        self.converted = self._shortlist.show(found)
        index = self._shortlist.row.widget.value - 1
        return View(found.differences(index), across_charts(course, found.courses[index]))
