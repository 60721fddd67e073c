"""Sliders for the designer."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import ipywidgets as w

from ..designer import Designs, design, survey
from ..designer.bounds import MOST_DICE_UNASKED
from ..designer.brief import MOST_MEAN_ROLLS
from ..harm.typed import read_points
from ..harm.victim import Victim
from ..plots.designer import design_charts, map_charts
from ..poison.course import Course
from ..poison.poison import BANGS, INPUTS, OPTIONS, Poison
from .controls import Control, chance, decimal, line, menu, slider, span, switch, tabs
from .dashboard import Dashboard, Settings, View
from .form import Form
from .shortlist import Shortlist

_AIMS = {
    "A chance of death": "dead",
    "Harm": "harm",
    "Harm to the victim": "both",
    "Points running out": "drained",
}
_ANY_N, _ANY_T = (1, MOST_DICE_UNASKED), (1, 100)
_POINTS = Poison.flat("victim").keys() - {"victim", "victim_name"}
_VICTIM = _POINTS | Poison.flat("rolling", "toughness").keys()
_DRAINED = {"drained", "pool", "by"}
_IDLE = {
    "dead": {"harm", *_DRAINED},
    "harm": {"dead", "damage", "other", *_VICTIM, *_DRAINED},
    "both": {"dead", "damage", "other", *_DRAINED},
    "drained": {"dead", "damage", "harm"},
}
_RULES = "die", "events", "interval"


def victim_controls(tough: bool = False) -> dict[str, Control]:
    """Whom the poison is for: the pools and, if ``tough``, the toughness."""
    return Form(*(_VICTIM if tough else _POINTS)).controls


def victim_of(settings: Settings, tough: bool = False) -> Victim:
    """The victim that `victim_controls` describe."""
    return Victim.of(**Form(*(_VICTIM if tough else _POINTS)).inputs(settings)["victim"])


def damage_control() -> Control:
    """The type of harm by which a new poison kills."""
    return line(
        "Kills by", "", "The type of harm, such as poison or CON. The usual is HP.", "the usual"
    )


def search_controls() -> dict[str, Control]:
    """The shape of the levels, and the bounds on N and T."""
    return {
        "n": span("Dice (N)", _ANY_N, *_ANY_N, "The fewest and the most that you would roll."),
        "t": span("Target (T)", _ANY_T, *_ANY_T, "At its full width, any T will do."),
        "ratio": decimal(
            "Ratio", 3, 1, 6, 0.5, "The harm at each K is about this many times the last."
        ),
        "top": slider("Top K", 3, 1, 8, "Harm stops growing at this many ones."),
        "dice": switch("Harm as dice", help="Such as 2d6+1, in place of plain numbers."),
        "longer": switch("Search ten times as long", help="For when nothing is found."),
    }


def search_of(settings: Settings) -> dict[str, Any]:
    """The arguments of `design` that `search_controls` describe."""
    return {
        "n": None if settings["n"] == _ANY_N else settings["n"],
        "t": None if settings["t"] == _ANY_T else settings["t"],
        "ratio": settings["ratio"],
        "top": settings["top"],
        "dice": settings["dice"],
        "effort": 10 if settings["longer"] else 1,
    }


def on_release(controls: dict[str, Control]) -> dict[str, Control]:
    """Let sliders count only when let go, so that no long search starts half way through a drag."""
    for control in controls.values():
        if control.widget.has_trait("continuous_update"):
            control.widget.continuous_update = False
    return controls


def _option_controls() -> dict[str, Control]:
    uses = {"never": "", "if it helps": "may", "always": "must"}
    bangs = {INPUTS["bang"].empty: "", "any, if it helps": "may"}
    bangs |= {title: name for name, title in BANGS.items()}
    return {
        **{name: menu(name.capitalize(), uses, help=INPUTS[name].help) for name in OPTIONS},
        "bang": menu(INPUTS["bang"].label, bangs, help=INPUTS["bang"].help),
    }


def _wish(settings: Settings) -> dict[str, Any]:
    aim, uses = settings["aim"], {name: settings[name] for name in (*OPTIONS, "bang")}
    return {
        "rolls": settings["rolls"],
        "harm": read_points("Other harm", settings["other"])
        if aim in ("dead", "drained")
        else read_points("Harm", settings["harm"]),
        "dead": settings["dead"] if aim == "dead" else None,
        "victim": None if aim == "harm" else victim_of(settings, tough=True),
        "drained": {settings["pool"]: settings["drained"]} if aim == "drained" else None,
        "by": settings["by"] or None if aim == "drained" else None,
        **Form(*_RULES).inputs(settings),
        "options": [name for name, use in uses.items() if use == "may"],
        **{name: True for name, use in uses.items() if use == "must"},
        **({"bang": uses["bang"]} if uses["bang"] in BANGS else {}),
        **search_of(settings),
        "damage": settings["damage"] if aim == "dead" else "",
    }


def designer(use: Callable[[Poison], None] | None = None) -> Dashboard:
    """From a wish to a poison file: say how long and how bad, compare the answers, and save one."""
    victim, search, options = victim_controls(tough=True), search_controls(), _option_controls()
    wish = {
        "aim": menu("Aim for", _AIMS),
        "rolls": decimal("Rolls", 6, 1.5, 40, 0.5, "The average length, deaths included."),
        "dead": chance("Deaths", 0.1, step=0.01),
        "pools": victim.pop("pools"),
        "damage": damage_control(),
        "harm": line("Harm", "HP=20", "The average total of each type, such as END=36, STUN=45."),
        "n": search.pop("n"),
        "dice": search.pop("dice"),
        "pool": line("To run out", "HP", "The points that should run out."),
        "drained": chance("How often", 0.5, step=0.01),
        "by": slider("By roll", 0, 0, 20, zero="ever"),
    }
    name, rules = Form("name").controls, Form(*_RULES).controls
    victim["other"] = line("Other harm", "", "Average harm that cannot kill, such as STUN=20.")
    asked = on_release(wish | rules | victim | search | options)
    shortlist = Shortlist(use)
    mapped = Control(box := w.Checkbox(description="Show it at other N and T", indent=False), box)

    @lru_cache(maxsize=32)
    def find(*values: Any) -> Designs:
        with shortlist.searching() as progress:
            return design(**_wish(dict(zip(asked, values, strict=True))), progress=progress)

    def view(settings: Settings) -> View:
        found = find(*(settings[name] for name in asked))
        poison = shortlist.show(found, name=settings["name"])
        course = Course(poison)
        charts = map_charts(survey(poison)) if settings["map"] else design_charts(course)
        return View(course.summary(), charts)

    pages = {"Wish": wish | name, "Victim": victim, "Levels": search, "Rules": options | rules}
    dashboard = Dashboard(
        asked | name | {"row": shortlist.row, "map": mapped},
        view,
        arrangement=[tabs(pages)],
        idle=lambda settings: _IDLE[settings["aim"]],
    )
    return shortlist.join(dashboard, mapped)


class Tuner(Dashboard):
    """A little less deadly, but no shorter: the poisons nearest to one that meet a new wish."""

    def __init__(self, poison: Poison, use: Callable[[Poison], None] | None = None) -> None:
        """``use`` is given the poison that the reader settles on."""
        self.shortlist = Shortlist(use)
        wish = {
            "rolls": decimal("Rolls", 6, 1, 20, 0.1, "The average length, deaths included."),
            "dead": chance("Deaths", 0.1, "It needs a victim who can die.", step=0.01),
            "harm": line("Harm", "", "New average totals, such as STUN=45.", "as it is"),
            "dice": switch("Harm as dice", help="Such as 2d6+1, in place of plain numbers."),
            "options": switch("Add options if they help"),
        }
        self._wish, self._find = on_release(wish), lru_cache(32)(self._search)
        self._start(poison)
        super().__init__(
            wish | {"row": self.shortlist.row},
            self._nearest,
            arrangement=[*wish.values()],
            idle=lambda _: set() if self.poison.victim and self.poison.victim.fatal else {"dead"},
        )
        self.shortlist.join(self)

    @property
    def poison(self) -> Poison:
        """The poison to stay near. Setting it moves the sliders to its own figures."""
        return self._poison

    @poison.setter
    def poison(self, poison: Poison) -> None:
        with self.holding():
            self._start(poison)
        self.refresh()

    def _start(self, poison: Poison) -> None:
        self._poison, course = poison, Course(poison)
        rolls, dead = min(course.rolls.mean, MOST_MEAN_ROLLS), course.chances["dead"]
        self._own = {"rolls": round(rolls, 1), "dead": round(dead, 3), "harm": ""}
        for name, value in self._own.items():
            self._wish[name].set(value)
        self._find.cache_clear()

    def _search(self, *values: Any) -> Designs:
        settings = dict(zip(self._wish, values, strict=True))
        moved = {name: settings[name] for name in self._own if settings[name] != self._own[name]}
        with self.shortlist.searching() as progress:
            return design(
                moved.get("rolls"),
                read_points("Harm", settings["harm"]),
                dead=moved.get("dead"),
                like=self.poison,
                dice=settings["dice"],
                options=["all"] * settings["options"],
                progress=progress,
            )

    def _nearest(self, settings: Settings) -> View:
        course = Course(self.shortlist.show(self._find(*(settings[x] for x in self._wish))))
        return View(course.summary(), design_charts(course))
