"""Sliders for a Yags poison."""

from fractions import Fraction

from ...companions import yags
from ...companions.yags.effects import ATTRIBUTES
from ...shelf.companions import dumps_venom, loads_venom
from ...tabular import Tabular
from ...words import percent
from ..controls import Control, line, lines, menu, slider, switch
from ..dashboard import Dashboard, Settings, View
from ..files import download
from .board import Controls, opener, tabbed, view_of

_STATISTICS = "potency", "drop", "interval", "immediate", "effects"
_DOSES = (*(Fraction(1, n) for n in (16, 8, 4, 2)), *range(1, 13), 15, 20, 30)
_OWN = "Your own"
_EFFECTS = (
    "An entry for each failure, parted by /. Use -2 SAD, Shock, Stun, Coma, Death, Paralysis, "
    "Fatigue or Exhaustion. A closing ... repeats the last."
)


def _statistics(venom: yags.Venom) -> dict[str, object]:
    return {name: getattr(venom, name) for name in _STATISTICS} | {"effects": str(venom.effects)}


def settings_of(venom: yags.Venom) -> dict[str, object]:
    """Where the controls stand for a venom."""
    return {"preset": _letter(_statistics(venom)), **_statistics(venom), "name": venom.name}


def venom_of(settings: Settings) -> yags.Venom:
    """The venom that the controls show."""
    return yags.Venom(**{name: settings[name] for name in (*_STATISTICS, "name")})


def _letter(settings: Settings) -> str:
    own = {name: settings[name] for name in _STATISTICS}
    return next((letter for letter, each in yags.VENOMS.items() if _statistics(each) == own), _OWN)


def pages(venom: yags.Venom = yags.VENOMS["D"]) -> dict[str, Controls]:
    """The controls, by tab, starting from a venom."""
    letters = {each.name: letter for letter, each in yags.VENOMS.items()} | {_OWN: _OWN}
    first: dict[str, Control] = {
        "preset": menu("Start from", letters, _letter(_statistics(venom))),
        "name": line("Name", venom.name),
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
    inputs = {x: each for x, each in settings.items() if x not in ("preset", "name", *_STATISTICS)}
    return yags.analyse(venom_of(settings), **inputs)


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
    file = dumps_venom(course.venom).encode()
    link = download(f"{course.venom.name or 'venom'}.toml", file, "Download this venom's file")
    return view_of(course, link + (table._repr_html_() if rows else ""))


def follow_presets(dashboard: Dashboard) -> None:
    """Make a choice under *Start from* fill in the venom's statistics, and follow them."""
    controls = dashboard.controls

    def load(_: object) -> None:
        letter = dashboard.settings["preset"]
        if letter in yags.VENOMS and letter != _letter(dashboard.settings):
            dashboard.change(**settings_of(yags.VENOMS[letter]))

    def follow(_: object) -> None:
        now = dashboard.settings
        if now["preset"] != (letter := _letter(now)):
            names = {key: each.name for key, each in yags.VENOMS.items()}
            is_given = now["name"] == names.get(now["preset"])
            dashboard.change(preset=letter, name=names.get(letter, "") if is_given else now["name"])

    controls["preset"].widget.observe(load, "value")
    for name in _STATISTICS:
        controls[name].widget.observe(follow, "value")


def poison(venom: yags.Venom = yags.VENOMS["D"]) -> Dashboard:
    """A venom, its victim and the readings."""
    button = opener("Open a venom's file", lambda: dashboard, lambda x: settings_of(loads_venom(x)))
    dashboard: Dashboard = tabbed(
        pages(venom), _view, button, idle=lambda now: set() if now["delivery"] else {"armour"}
    )
    follow_presets(dashboard)
    return dashboard
