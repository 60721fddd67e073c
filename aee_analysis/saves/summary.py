"""A course of saving throws in plain words."""

from __future__ import annotations

import math
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from ..markov import Distribution, TooLargeError
from ..words import Summary, amount, how_it_ends, how_long, how_much, percent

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
    return Summary(course.title + given, (*lines, *poison.particulars()), str(course.accuracy))


def odds(course: SavesCourse) -> list[tuple[str, str]]:
    """The headed lines of figures."""
    poison, victim = course.poison, course.victim
    lines = [("How long", "One save settles it.")]
    if not poison.is_one_save:
        time = re.sub(r"within 0 \w+", "at once", how_long(course.time, course.clock))
        lines = [("How long", f"{time} {course.clock.note}".strip())]
        lines += [("Saves", _saves(course.rolls))] * (course.rolls.mean < math.inf)
    for index, (name, total) in enumerate(course.harm.items()):
        lines.append(("" if index else "How bad", how_much(total, name)))
    for index, (level, words) in enumerate(poison.effects.items()):
        chance = percent(course.times_at(level).at_least_one)
        said = f"{poison.level_names()[level]} ({chance}): {words.removesuffix('.')}."
        lines.append(("" if index else "Effects", said))
    if victim and poison.levels:
        dead = course.chances["dead"]
        fate = [f"Chance of death: {percent(dead)}." if dead else "Cannot die of it."]
        if "dead" in poison.endings:
            fate = [f"Chance that it ends “{poison.ending('dead')}”: {percent(dead)}."]
        fate += [
            f"Chance that {pool} runs out: {percent(course.chance_drained(pool))}."
            for pool in victim.pools
            if pool not in victim.fatal
        ]
        lines.append(("The victim", " ".join(fate)))
    return [*lines, ("How it ends", how_it_ends(course.chances, course.endings))]


def _saves(rolls: Distribution) -> str:
    said = f"{amount(rolls.mean)} on average, counting the first."
    with suppress(TooLargeError):
        said += f" Nine times in ten, {amount(rolls.sketch.quantile(0.9))} or fewer."
    return said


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
