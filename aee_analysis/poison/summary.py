"""A course in plain words."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..help import READING_LABELS
from ..interval import Interval
from ..words import Summary, how_it_ends, how_long, how_much, percent
from .poison import Poison

if TYPE_CHECKING:
    from .course import Course

LABELS = {"never": "never ends"}


def title(poison: Poison) -> str:
    """A poison's name, dice and options on one line."""
    dice = f"{poison.n} {'die' if poison.n == 1 else 'dice'}"
    rules = ", ".join(
        [f"{dice} until {poison.t} {'six' if poison.t == 1 else 'sixes'}", *poison.options()]
    )
    return f"{poison.name}: {rules}" if poison.name else rules


def summarise(course: Course, labels: Mapping[str, str]) -> Summary:
    """How long, how bad and how it ends."""
    poison, labels = course.poison, {**LABELS, **labels}
    sure = labels.get("cured", "cured") if course.chances["cured"] == 1 else "over"
    lines = [("How long", how_long(course.rolls, Interval.parse(poison.interval), sure))]
    for index, (name, total) in enumerate(course.harm.items()):
        lines.append(("" if index else "How bad", how_much(total, name)))
    if poison.victim:
        dead = course.chances["dead"]
        fate = [f"Chance of death: {percent(dead)}." if dead else "Cannot die of it."]
        others = [pool for pool in poison.victim.pools if pool not in poison.victim.fatal]
        fate += [
            f"Chance that {pool} runs out: {percent(course.drained[pool])}." for pool in others
        ]
        lines.append(("The victim", " ".join(fate)))
    lines.append(("How it ends", how_it_ends(course.chances, labels)))
    given = f" (given: {course.condition.replace('_', ' ')})" if course.condition else ""
    said = "".join(f" {READING_LABELS[name]}." for name in poison.readings())
    readings = said and f" Readings:{said}"
    return Summary(title(poison) + given, tuple(lines), f"{course.accuracy}{readings}")
