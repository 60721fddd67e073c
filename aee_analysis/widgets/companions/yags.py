"""Sliders for a Yags poison."""

from fractions import Fraction

from ...companions import yags
from ...companions.yags.effects import ATTRIBUTES
from ...tabular import Tabular
from ...words import percent
from ..controls import Control, line, lines, menu, slider, switch
from ..dashboard import Dashboard, Settings, View
from .board import Controls, tabbed, view_of

_STATISTICS = "potency", "drop", "interval", "immediate", "effects"
_DOSES = (*(Fraction(1, n) for n in (16, 8, 4, 2)), *range(1, 13), 15, 20, 30)
_OWN = "Your own"
_EFFECTS = (
    "An entry for each failure, parted by /. Use -2 SAD, Shock, Stun, Coma, Death, Paralysis, "
    "Fatigue or Exhaustion. A closing ... repeats the last."
)


def _statistics(venom: yags.Venom) -> dict[str, object]:
    return {name: getattr(venom, name) for name in _STATISTICS} | {"effects": str(venom.effects)}


def pages(venom: yags.Venom = yags.VENOMS["D"]) -> dict[str, Controls]:
    """The controls, by tab, starting from a venom."""
    letters = {each.name: letter for letter, each in yags.VENOMS.items()} | {_OWN: _OWN}
    preset = next((letter for letter, each in yags.VENOMS.items() if each == venom), _OWN)
    first: dict[str, Control] = {
        "preset": menu("Start from", letters, preset),
        "potency": slider(
            "Potency", venom.potency, 1, max(100, venom.potency), "The first target."
        ),
        "drop": slider(
            "Drop", venom.drop, 1, max(20, venom.drop), "How far it falls after a check."
        ),
        "interval": line("Interval", venom.interval, "The time between checks, such as Hour."),
        "immediate": switch("The first check comes at once", venom.immediate),
        "effects": lines("Effects", str(venom.effects), _EFFECTS, rows=3),
        "dose": menu("Dose", {str(dose): dose for dose in _DOSES}, 1),
    }
    victim = {name: slider(name.capitalize(), 3, 1, 12) for name in ATTRIBUTES.values()}
    victim["size"] = slider("Size", 5, 0, 12, "A human is 5.")
    rules = {
        "delivery": switch("Roll for delivery", False, "Otherwise the venom is already in."),
        "armour": slider("Armour", 0, 0, 20),
        "fumbles": switch("A natural 1 always fails", True),
        "first_pass_resists": switch("Passing the first check ends it"),
    }
    return {"Venom": first, "Victim": victim, "Rules": rules}


def course_of(settings: Settings) -> yags.Course:
    """The course for the values of the controls."""
    inputs = dict(settings)
    preset, own = yags.VENOMS.get(inputs.pop("preset")), {n: inputs.pop(n) for n in _STATISTICS}
    same = preset and own == _statistics(preset)
    return yags.analyse(preset if preset and same else yags.Venom(**own), **inputs)


def _view(settings: Settings) -> View:
    course = course_of(settings)
    shown = range(1, min(len(course.rules.bodies), 13))
    rows = [
        (
            str(n),
            str(course.venom.effects.at(n)) or "nothing",
            percent(course.chance(n)),
            course.venom.in_words(course.mean_time(n)),
        )
        for n in shown
        if course.chance(n)
    ]
    table = Tabular(("Failure", "Entry", "Chance", "On average after"), rows)
    return view_of(course, table._repr_html_() if rows else "")


def follow_presets(dashboard: Dashboard) -> None:
    """Make a choice under *Start from* fill in the venom's statistics."""

    def load(_: object) -> None:
        if preset := yags.VENOMS.get(dashboard.settings["preset"]):
            dashboard.change(**_statistics(preset))

    dashboard.controls["preset"].widget.observe(load, "value")


def poison(venom: yags.Venom = yags.VENOMS["D"]) -> Dashboard:
    """A venom, its victim and the readings."""
    dashboard = tabbed(
        pages(venom), _view, idle=lambda now: set() if now["delivery"] else {"armour"}
    )
    follow_presets(dashboard)
    return dashboard
