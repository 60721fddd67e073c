"""A course of saving throws in plain words."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ..markov import TooLargeError
from ..odds import lines_of_odds
from ..words import Summary, counted, how_long

if TYPE_CHECKING:
    from .course import SavesCourse


def summarise(course: SavesCourse) -> Summary:
    """How long, how bad and how it ends, and then the harm and the victim as they were read."""
    poison, lines = course.poison, odds(course)
    if poison.levels:
        levels = poison.level_names().items()
        said = "; ".join(f"{name}: {poison.levels.level(level)}" for level, name in levels)
        lines.append(("Harm", said + "."))
    lines.append(("Against", against(course)))
    given = f" (given: {poison.ending(course.condition)})" if course.condition else ""
    accuracy = None
    with suppress(TooLargeError):
        accuracy = course.accuracy
    return Summary(course.title + given, (*lines, *poison.particulars()), accuracy=accuracy)


def odds(course: SavesCourse) -> list[tuple[str, str]]:
    """The headed lines of figures."""
    poison = course.poison

    def effect(level: int, words: str) -> tuple[str, Callable[[], float]]:
        said = f"{poison.level_names()[level]}: {words.removesuffix('.')}."
        return said, lambda: course.effects[level]

    effects = [effect(*each) for each in poison.effects.items()]
    return lines_of_odds(course, course.endings, partial(_length, course), effects)


def _length(course: SavesCourse) -> str:
    if course.poison.is_one_save:
        return "One save settles it."
    said = [re.sub(r"within 0 \w+", "at once", how_long(course.time, course.clock))]
    if course.rolls.mean < math.inf:
        said.append(
            f"It takes {counted(course.rolls.mean, 'save')} on average, counting the first."
        )
    return " ".join([*said, course.clock.note]).rstrip()


def against(course: SavesCourse) -> str:
    """The victim, and their save."""
    victim = course.victim
    if not victim:
        return "A save of +0."
    rolled = ("", " with advantage", " with disadvantage")[victim.advantage]
    pools = victim.in_words(course.poison.levels).replace("between rolls", "each interval")
    said = f"{pools} Saves at {victim.save:+}{rolled}."
    idle = " Their bonus and rerolls are for the engine's dice, and change nothing here."
    return said + idle * bool(victim.bonus or victim.rerolls)
