"""A course in plain words."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ..harm.affliction import ENDINGS
from ..harm.levels import span_in_words
from ..inputs.kinds import Choice
from ..markov import TooLargeError
from ..odds import lines_of_odds
from ..words import Summary, amount, how_long
from .poison import INPUTS, READINGS, Poison
from .telling import told

if TYPE_CHECKING:
    from .course import Course

LABELS = {"never": "never ends", **ENDINGS}


def title(poison: Poison) -> str:
    """A poison's name, dice and options on one line."""
    rules = ", ".join([poison.faces.until(poison.n, poison.t), *poison.options()])
    return f"{poison.name}: {rules}" if poison.name else rules


def summarise(course: Course, poison: Poison, labels: Mapping[str, str]) -> Summary:
    """How long, how bad and how it ends, and then the harm and the victim as they were read."""
    lines = odds(course, poison, labels)
    if poison.levels:
        levels = poison.levels.in_words(poison.n)
        lines.append(("Harm by K", "; ".join(f"{k}: {harm}" for k, harm in levels) + "."))
    moment = course.moment
    if moment and moment.empty:  # the moment tells of these
        poison = poison.but(victim={"wounds": dict.fromkeys(moment.empty, 0)})
    if poison.victim:
        lines.append(("Against", victim_line(poison)))
    for heading, events in ("Events", poison.events), ("From now", moment.then if moment else ()):
        lines += [(heading * (not i), told(each, poison.faces)) for i, each in enumerate(events)]
    lines = [("From here", str(moment))] * bool(moment) + lines + poison.particulars()
    given = f" (given: {poison.ending(course.condition)})" if course.condition else ""
    accuracy = None
    with suppress(TooLargeError):
        accuracy = course.accuracy
    return Summary(title(poison) + given, tuple(lines), _readings(poison), accuracy)


def victim_line(poison: Poison) -> str:
    """The victim as it was read, with what any bonus comes to on this die."""
    if not (victim := poison.victim):
        return ""
    curing = f" So a die counts on {poison.faces.rolled_by(victim).curing}." * bool(victim.bonus)
    return victim.in_words(poison.levels) + curing


def _readings(poison: Poison) -> str:
    spare = INPUTS["spare"]
    assert isinstance(spare.kind, Choice)
    said = [f"{spare.label} {spare.kind.titles[poison.spare]}"] if poison.spare != "lost" else []
    said += [INPUTS[name].label for name in READINGS if getattr(poison, name)]
    return poison.faces.worded(f"Readings: {'. '.join(said)}.") if said else ""


def odds(course: Course, poison: Poison, labels: Mapping[str, str]) -> list[tuple[str, str]]:
    """The headed lines of figures. They are refused only if not one can be worked out."""
    labels = {**LABELS, **poison.endings, **labels}

    def effect(k: int, ks: range) -> tuple[str, Callable[[], float]]:
        words = f"K={span_in_words(ks, poison.n)}: {poison.effects[k].removesuffix('.')}."
        return words, lambda: course.effects[k]

    effects = [effect(*each) for each in poison.effect_spans.items()]
    return lines_of_odds(course, labels, partial(_length, course, labels), effects)


def _length(course: Course, labels: Mapping[str, str]) -> str:
    ending, interval, rolls = "over", course.clock, ""
    with suppress(TooLargeError):
        ending = labels.get("cured", "cured") if course.chances["cured"] == 1 else ending
        if course.idles and course.rolls.mean < course.time.mean - 0.05:
            rolls = f" The dice are rolled {amount(course.rolls.mean)} times on average."
    return f"{how_long(course.time, interval, ending)}{rolls} {interval.note}".rstrip()
