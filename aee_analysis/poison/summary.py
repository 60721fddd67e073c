"""A course in plain words."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ..harm.levels import span_in_words
from ..inputs.kinds import Choice
from ..markov import OutOfTimeError, TooLargeError
from ..result import Result
from ..words import Summary, how_it_ends, how_long, how_much, percent
from .poison import INPUTS, READINGS, Poison

if TYPE_CHECKING:
    from .course import Course

LABELS = {"never": "never ends"}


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
    if poison.victim:
        lines.append(("Against", victim_line(poison)))
    lines += poison.particulars()
    given = f" (given: {poison.ending(course.condition)})" if course.condition else ""
    notes = [_readings(poison)]
    with suppress(TooLargeError):
        notes.insert(0, str(course.accuracy))
    return Summary(title(poison) + given, tuple(lines), " ".join(filter(None, notes)))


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
    labels, victim = {**LABELS, **poison.endings, **labels}, poison.victim
    refusals: list[TooLargeError] = []
    asked: list[str] = []

    def tell(what: str, figure: Callable[[], str]) -> str:
        asked.append(what)
        try:
            return figure()
        except OutOfTimeError:
            return f"{what} is slow to work out."
        except TooLargeError as error:
            refusals.append(error)
            return f"{what} would take too long to work out."

    lines = [("How long", tell("Its length", partial(_length, course, labels)))]
    for index, name in enumerate(poison.levels):
        size = tell(f"The total of {name}", partial(_size, course, name))
        lines.append(("" if index else "How bad", size))
    for index, (k, ks) in enumerate(poison.effect_spans.items()):
        chance = tell("Its chance", partial(_meeting, course, k))
        words = f"K={span_in_words(ks, poison.n)}: {poison.effects[k].removesuffix('.')}."
        lines.append(("" if index else "Effects", f"{words} {chance}"))
    if victim:
        fate = [tell("The chance of death", partial(_death, course, labels))]
        fate += [
            tell(f"The chance that {pool} runs out", partial(_draining, course, pool))
            for pool in victim.pools
            if pool not in victim.fatal
        ]
        lines.append(("The victim", " ".join(fate)))
    lines.append(("How it ends", tell("That", lambda: how_it_ends(course.chances, labels))))
    if len(refusals) == len(asked):
        raise refusals[0]
    return lines


def _length(course: Result, labels: Mapping[str, str]) -> str:
    ending, interval = "over", course.clock
    with suppress(TooLargeError):
        ending = labels.get("cured", "cured") if course.chances["cured"] == 1 else ending
    return f"{how_long(course.steps, interval, ending)} {interval.note}".rstrip()


def _size(course: Result, damage: str) -> str:
    return how_much(course.harm[damage], damage)


def _meeting(course: Course, k: int) -> str:
    return f"Chance that it ever happens: {percent(course.effects[k])}."


def _death(course: Result, labels: Mapping[str, str]) -> str:
    if "dead" in labels:
        return f"Chance that it ends “{labels['dead']}”: {percent(course.chances['dead'])}."
    if course.condition:
        return (
            f"{'Dies in all' if course.condition == 'dead' else 'Dies in none'} of these courses."
        )
    dead = course.chances["dead"]
    return f"Chance of death: {percent(dead)}." if dead else "Cannot die of it."


def _draining(course: Result, pool: str) -> str:
    return f"Chance that {pool} runs out: {percent(course.chance_drained(pool))}."
