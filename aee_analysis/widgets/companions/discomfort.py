"""Sliders for Discomfort."""

from fractions import Fraction

from ...companions import discomfort
from ...companions.discomfort.conditions import DICE, GRADES
from ..controls import Control, decimal, line, menu, slider, switch
from ..dashboard import Dashboard, Settings, View
from .board import tabbed, view_of

_CONDITIONS = {
    "Humid heat": "humid heat",
    "Wet cold": "wet cold",
    "Dry heat, cold": "general",
    "Wind": "general",
    "Rain, snow": "general",
    "Air": "general",
    "Ground": "general",
    "Other": "general",
}
_START = {"Humid heat": "extreme", "Air": "high", "Ground": "high"}


def _condition(label: str, scale: str) -> Control:
    options = {
        f"{verb}: {grade}": discomfort.Condition(grade, scale, sign)
        for verb, sign in (("suffers", -1), ("at home", 1))
        for grade in GRADES
    }
    return menu(
        label, {"no matter": "", **options}, options.get(f"suffers: {_START.get(label)}", "")
    )


def _index(settings: Settings) -> Fraction:
    return discomfort.index_of([settings[label] for label in _CONDITIONS if settings[label]])


def _view(settings: Settings) -> View:
    inputs = {name: each for name, each in settings.items() if name not in _CONDITIONS}
    if not inputs.pop("direct"):
        inputs["index"] = _index(settings)
    inputs["schedule"], inputs["limit"] = (
        inputs["schedule"].strip() or None,
        inputs["limit"] or None,
    )
    return view_of(discomfort.analyse(**inputs))


def exposure() -> Dashboard:
    """The conditions, a schedule and the readings."""
    day = {
        "schedule": line(
            "Schedule",
            "4 hours, fight 3, relief, 4 hours",
            "Hours, fights with their rounds, and reliefs. With none, it goes on to the limit.",
        ),
        "limit": slider("Limit", 0, 0, 30, "Stop when this much has built up.", zero="none"),
        "start": slider("Start at", 0, -12, 12, "What has already built up."),
        "die": menu("Die", {f"d{sides}": sides for sides in DICE}),
        "direct": switch("Set the index myself", False, "Otherwise it comes from the conditions."),
        "index": decimal("Index", -1.2, -3, 3, 0.05),
    }
    readings = {
        "share": switch(
            "Share", False, "The index is the average modifier for each hour or round."
        ),
        "wrap": switch("Wrap", False, "A free dose takes the die's size off the chance for good."),
        "fight_clock": switch("Fight clock", False, "Each fight has a clock of its own, from 0."),
    }
    conditions = {label: _condition(label, scale) for label, scale in _CONDITIONS.items()}
    pages = {"The day": day, "Conditions": conditions, "Readings": readings}

    def view(settings: Settings) -> View:
        if not settings["direct"]:
            day["index"].set(float(_index(settings)))
        return _view(settings)

    return tabbed(pages, view, idle=lambda now: set(_CONDITIONS) if now["direct"] else {"index"})
