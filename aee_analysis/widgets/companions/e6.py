"""Sliders for each of the E6 rules."""

import re
from typing import Any

from ...companions import e6
from ...inputs import typed
from ...pairs import pairs
from ...plots.companions import charts, signed_chart
from ..controls import Control, chance, line, menu, slider, span, switch
from ..dashboard import Dashboard, Settings, View
from .board import board


def _pools(spirit: int, vitality: int) -> dict[str, Control]:
    return {
        "spirit": slider("Fighting Spirit", spirit, 0, 100),
        "vitality": slider("Vitality", vitality, 1, 40, "When whole, a third of Fighting Spirit."),
    }


def _dispirited() -> Control:
    return switch("Dispirited", False, "Roll two d20 and keep the worse.")


def attacks() -> Dashboard:
    """Attacks on Fighting Spirit and Vitality."""
    return board(
        e6.attacks,
        lambda now: set() if now["multiply"] or now["nonlethal"] else {"multiplier"},
        **_pools(24, 8),
        ac=slider("AC", 15, 5, 35),
        bonus=slider("Attack bonus", 5, -5, 25),
        damage=line("Damage", "1d8+3", "Dice and a bonus, such as 2d6+1."),
        threat=slider("Threatens on", 19, 15, 20, "This roll or higher."),
        multiplier=slider("Multiplier", 2, 2, 4, "The weapon's, for criticals."),
        nonlethal=switch("Nonlethal"),
        multiply=switch(
            "Multiply criticals", False, "Against Fighting Spirit only. The rules leave this open."
        ),
    )


def death_saves() -> Dashboard:
    """Death saving throws."""
    return board(
        e6.death_saves,
        hurt=chance("Hurt", 0, "The chance each round of taking damage."),
        aid=chance("Aid", 0, "The chance each round that a friend stabilises you."),
        successes=slider("Successes", 0, 0, 2),
        failures=slider("Failures", 0, 0, 2, "Saves that are already rolled."),
        dispirited=_dispirited(),
    )


def strain() -> Dashboard:
    """Strain and trauma."""
    return board(
        lambda days, **inputs: e6.strain(days=days or None, **inputs),
        load=slider("Load", 4, 0, 15, "Spell levels cast each day."),
        threshold=slider("Threshold", 10, 5, 20),
        resistant=slider("Feats", 0, 0, 5, "Each Strain Resistant adds 2 to the threshold."),
        until=slider("Traumas", 1, 1, 10, "Stop at this many."),
        days=slider("Days", 0, 0, 90, "Or stop after this long.", zero="never"),
    )


def cleansing() -> Dashboard:
    """Days of cleansing."""
    return board(
        e6.cleansing,
        strain=slider("Strain", 12, 0, 100),
        traumas=slider("Traumas", 1, 0, 10),
        concentration=slider("Concentration", 6, -3, 20, "The bonus, against 20."),
        dispirited=_dispirited(),
    )


def _backlash(spells: str, dc: str, **inputs: Any) -> e6.Backlash:
    levels: list[Any] = [typed(word) for word in re.findall(r"[^\s,;]+", spells)]
    one: Any = typed(dc)
    if isinstance(one, str):
        one = {typed(level): each for level, each in pairs("dc", dc, "1=14, 2=16").items()}
    return e6.backlash(spells=levels, dc=one, **inputs)


def backlash() -> Dashboard:
    """A day of casting past the Spell Points."""
    return board(
        _backlash,
        spells=line("Spells", "1, 1, 1, 3", "Their levels, in the order cast."),
        points=slider("Spell Points", 0, 0, 30, "Level + casting modifier, + 2 for each feat."),
        spellcraft=slider("Spellcraft", 5, -3, 25),
        dc=line("DC", "16", "One for all spells, or one for each level: 1=14, 3=18."),
        masters=slider("Feats", 0, 0, 6, "Each Backlash Master takes off 5%."),
        dispirited=_dispirited(),
        any_trigger_resets=switch("A negated backlash clears the stack too"),
        feat_per_spell=switch("The feat takes 5% off every spell"),
    )


def _effect(entry: int, spell_damage: str, **inputs: Any) -> e6.Effect:
    return e6.effect(entry or None, spell_damage=spell_damage.strip() or 0, **inputs)


def _idle_effect(now: Settings) -> set[str]:
    entries = {"fortitude": (7,), "spell_damage": (10, 11)}
    return {name for name, own in entries.items() if now["entry"] not in (0, *own)}


def effect() -> Dashboard:
    """One effect of the d30."""
    entries = {"Roll the d30": 0} | {f"{n} {name}": n for n, name in e6.EFFECTS.items()}
    return board(
        _effect,
        _idle_effect,
        entry=menu("Effect", entries),
        **_pools(6, 6),
        constitution=slider("Constitution", 10, 3, 24),
        fortitude=slider("Fortitude", 1, -3, 15, "For retching (7)."),
        modifier=slider("Casting mod.", 3, -2, 8),
        spell_level=slider("Spell level", 3, 0, 9),
        spell_damage=line(
            "Spell damage",
            "",
            "Such as 5d6, for when the spell turns on its caster (10, 11).",
            "none",
        ),
    )


def retching() -> Dashboard:
    """Bouts of retching."""
    return board(
        e6.retching, **_pools(6, 6), fortitude=slider("Fortitude", 1, -5, 15, "Against 11.")
    )


def rest() -> Dashboard:
    """Nights of rest."""
    return board(
        e6.rest,
        spirit_lost=slider("Spirit lost", 24, 0, 100),
        vitality_lost=slider("Vitality lost", 3, 0, 30),
        level=slider("Level", 3, 1, 6),
        modifier=slider("Con. modifier", 1, -4, 6),
        interrupted=chance("Interrupted", 0.1, "The chance that a night is interrupted."),
        bed_rest=switch("Bed rest", True, "Twice the Fighting Spirit, and 1 Vitality a week."),
        suppressed=switch("Suppressed Recovery", False, "Nothing comes back for 2d4 days."),
    )


def _honor(settings: Settings) -> View:
    inputs = dict(settings)
    (low, high), nights, stop = (inputs.pop(name) for name in ("bounds", "nights", "stop"))
    walk = e6.honor(low=low, high=high, **inputs)
    spread = signed_chart("Honor after those nights", walk.after(nights, stop), "Honor")
    return View(walk.summary(), [*charts(walk), spread])


def honor() -> Dashboard:
    """Honor, night by night."""
    controls = {
        "level": slider("Level", 3, 1, 6),
        "modifier": slider("Cha. modifier", 1, -4, 6),
        "bounds": span("Low, high", (0, 40), -30, 100, "Where the next categories begin."),
        "good": chance("Good deeds", 0.6, "The chance that a night's deeds raise it."),
        "wide": chance("Word spreads", 0.2, "The chance of a d10 in place of a d6."),
        "nights": slider("Nights", 10, 1, 60, "For the last chart."),
        "stop": switch("In that chart, stop at low or high"),
    }
    return Dashboard(controls, _honor)
