"""Sliders for the designer."""

from functools import lru_cache
from typing import Any

import ipywidgets as w

from ..designer import Designs, design, survey
from ..designer.bounds import MOST_DICE_UNASKED
from ..harm.typed import read_points
from ..harm.victim import Victim
from ..plots.designer import design_charts, map_charts
from ..poison.course import Course
from ..poison.poison import BANGS, INPUTS, OPTIONS
from .controls import Control, chance, decimal, line, menu, slider, span, switch, tabs
from .dashboard import Dashboard, Settings, View
from .form import Form
from .shortlist import Shortlist

_AIMS = {"A chance of death": "dead", "Harm": "harm", "Harm to the victim": "both"}
_ANY_N, _ANY_T = (1, MOST_DICE_UNASKED), (1, 100)
_VICTIM = Victim.declared().keys() - {"name"}
_IDLE = {"dead": {"harm"}, "harm": {"dead", "other", *_VICTIM}, "both": {"dead", "other"}}


def victim_controls() -> dict[str, Control]:
    """Whom the poison is for."""
    return Form(*_VICTIM).controls


def victim_of(settings: Settings) -> Victim:
    """The victim that `victim_controls` describe."""
    return Victim.of(**Form(*_VICTIM).inputs(settings)["victim"])


def search_controls() -> dict[str, Control]:
    """The shape of the levels, and the bounds on N and T."""
    return {
        "n": span("Dice (N)", _ANY_N, *_ANY_N, "The fewest and the most that you would roll."),
        "t": span("Sixes (T)", _ANY_T, *_ANY_T, "At its full width, any T will do."),
        "ratio": decimal("Ratio", 3, 1, 6, 0.5, "Each level is about this many times the last."),
        "top": slider("Top K", 3, 1, 8, "Harm stops growing at this many ones."),
        "longer": switch("Search ten times as long", help="For when nothing is found."),
    }


def search_of(settings: Settings) -> dict[str, Any]:
    """The arguments of `design` that `search_controls` describe."""
    return {
        "n": None if settings["n"] == _ANY_N else settings["n"],
        "t": None if settings["t"] == _ANY_T else settings["t"],
        "ratio": settings["ratio"],
        "top": settings["top"],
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
        if aim == "dead"
        else read_points("Harm", settings["harm"]),
        "dead": settings["dead"] if aim == "dead" else None,
        "victim": None if aim == "harm" else victim_of(settings),
        "interval": settings["interval"],  # it may set a deadline
        "options": [name for name, use in uses.items() if use == "may"],
        **{name: True for name, use in uses.items() if use == "must"},
        **({"bang": uses["bang"]} if uses["bang"] in BANGS else {}),
        **search_of(settings),
    }


def designer() -> Dashboard:
    """From a wish to a poison file: say how long and how bad, compare the answers, and save one."""
    victim, search, options = victim_controls(), search_controls(), _option_controls()
    wish = {
        "aim": menu("Aim for", _AIMS),
        "rolls": decimal("Rolls", 6, 1.5, 40, 0.5, "The mean length, deaths included."),
        "dead": chance("Deaths", 0.1, step=0.01),
        "pools": victim.pop("pools"),
        "harm": line("Harm", "HP=20", "The mean total of each type, such as END=36, STUN=45."),
        "n": search.pop("n"),
    }
    name, interval = Form("name").controls, Form("interval").controls
    victim["other"] = line("Other harm", "", "Mean harm that cannot kill, such as STUN=20.")
    asked = on_release(wish | interval | victim | search | options)
    shortlist = Shortlist()
    mapped = Control(box := w.Checkbox(description="Map it over N and T", indent=False), box)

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

    pages = {"Wish": wish | name | interval, "Victim": victim, "Levels": search, "Options": options}
    dashboard = Dashboard(
        asked | name | {"row": shortlist.row, "map": mapped},
        view,
        arrangement=[tabs({title: [*page.values()] for title, page in pages.items()})],
        idle=lambda settings: _IDLE[settings["aim"]],
    )
    return shortlist.join(dashboard, mapped)
