"""A control for every input of a poison, and the way from one to the other and back."""

from collections.abc import Mapping
from typing import Any

from ..harm.typed import read_harm, read_victim, write_harm
from ..help import HELP
from ..inputs import typed
from ..pairs import pairs
from ..poison.poison import BANGS, OPTIONS, READINGS, Poison
from .controls import Control, line, lines, menu, slider, switch
from .dashboard import Settings
from .rule_controls import TRIGGER_LABELS, option_controls, reading_controls

VICTIM = ("pools", "fatal", "recovery", "wounds", "victim_name")
_AS_THEY_ARE = (
    "n",
    "t",
    *OPTIONS,
    *READINGS,
    "spare",
    "cumulative",
    "name",
    "interval",
    "description",
)
_OFF_AT_ZERO = ("fixed", "reset", "fail", "max_rolls")


def poison_controls() -> dict[str, Control]:
    """The controls, by name."""
    off = " 0 turns this off."
    return {
        "n": slider("Dice (N)", 4, 1, 20, HELP["n"]),
        "t": slider("Target (T)", 4, 1, 30, HELP["t"]),
        "interval": line("A roll every", "", HELP["interval"]),
        **option_controls(),
        "bang": menu(
            "With a bang",
            {"no": "", **{f"{name} ({title})": name for name, title in BANGS.items()}},
            help=HELP["bang"],
        ),
        "fixed": slider(
            "Fixed ones", 0, 0, 19, "How many dice start as ones. 0 means half the pool."
        ),
        "harm": lines("Harm at each K", "", HELP["harm"], rows=6),
        "cumulative": switch("Cumulative levels", help=HELP["cumulative"]),
        "victim": switch("There is a victim", help="Shows the chance of death."),
        "pools": line("Pools", "", HELP["victim"], "HP=30"),
        "fatal": line("Fatal pools", "", HELP["fatal"] + " Type none for none.", "all"),
        "recovery": line("Recovery", "", HELP["recovery"], "none"),
        "wounds": line("Wounds", "", HELP["wounds"], "none"),
        "victim_name": line("Name"),
        "rises": line("T rises", "", HELP["rises"], "never"),
        **{
            name: slider(label, 0, 0, 60 if name == "max_rolls" else 20, HELP[name] + off)
            for name, label in TRIGGER_LABELS.items()
        },
        "heal": line("Balm heals", "", HELP["heal"], "harm at K=1"),
        **reading_controls(),
        "name": line("Name", "", HELP["name"]),
        "description": line("Notes", "", "Kept in the file, and printed on the card."),
    }


def idle(on: Settings) -> set[str]:
    """The controls that would change nothing."""

    applies = {
        "bang": on["n"] > 1,
        "fixed": on["n"] > 1 and on["bang"],
        "spare": on["balm"],
        "heal": on["balm"] and on["spare"] == "heal" and on["victim"],
        "cancelled_ones_raise": on["balm"] and on["worse"],
        "cure_first": on["worse"] or on["rises"] or on["reset"] or on["fail"],
        "discounted_six_retires": on["exhaustion"] and on["devastating"],
        "refill": on["exhaustion"] and not on["continual"],
        **dict.fromkeys(VICTIM, on["victim"]),
    }
    return {name for name, does in applies.items() if not does}


def _line(table: Mapping[Any, int]) -> str:
    return ", ".join(f"{key}={value}" for key, value in table.items())


def settings_of(poison: Poison) -> dict[str, Any]:
    """Where each control stands for a poison."""
    victim, heal = poison.victim, poison.heal
    settings = {name: getattr(poison, name) for name in _AS_THEY_ARE}
    settings |= {name: getattr(poison, name) or 0 for name in _OFF_AT_ZERO}
    settings |= dict.fromkeys(VICTIM, "")
    if victim:
        fatal = "" if len(victim.fatal) == len(victim.pools) else ", ".join(victim.fatal) or "none"
        settings |= {name: _line(getattr(victim, name)) for name in ("pools", "recovery", "wounds")}
        settings |= {"fatal": fatal, "victim_name": victim.name}
    return settings | {
        "bang": poison.bang or "",
        "harm": write_harm(poison.harm),
        "rises": _line(poison.rises),
        "victim": victim is not None,
        "heal": _line(heal) if isinstance(heal, Mapping) else "" if heal is None else str(heal),
    }


def poison_of(settings: Settings, loaded: Poison) -> Poison:
    """The poison that the controls show.

    What has not been edited comes from the ``loaded`` one, as a file can hold names that a box
    would misread.
    """
    before, skipped = settings_of(loaded), idle(settings)

    def edited(*names: str) -> bool:
        return any(settings[name] != before[name] for name in names)

    inputs = {name: settings[name] for name in _AS_THEY_ARE}
    inputs |= {name: settings[name] or None for name in (*_OFF_AT_ZERO, "bang")}
    inputs |= dict.fromkeys(skipped & {"bang", "fixed"})
    inputs["rises"] = pairs("T rises", settings["rises"], "3=1")
    inputs["harm"] = read_harm(settings["harm"]) if edited("harm") else loaded.harm
    if settings["victim"]:
        inputs["victim"] = (
            read_victim(*map(settings.__getitem__, VICTIM))
            if edited("victim", *VICTIM)
            else loaded.victim
        )
    if "heal" not in skipped or not edited("heal", "harm"):
        inputs["heal"] = _heal(settings["heal"].strip()) if edited("heal") else loaded.heal
    return Poison.of(**inputs)


def _heal(text: str) -> object:
    return pairs("Balm heals", text, "HP=2") if isinstance(typed(text), str) else typed(text)
