"""A course in plain words."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from ..inputs.kinds import Choice
from ..markov import OutOfTimeError, TooLargeError
from ..result import Result
from ..words import Summary, counted, how_it_ends, how_long, how_much, percent
from .poison import INPUTS, READINGS, Poison

LABELS = {"never": "never ends"}


def title(poison: Poison) -> str:
    """A poison's name, dice and options on one line."""
    dice = f"{counted(poison.n, 'die', 'dice')} until {counted(poison.t, 'six', 'sixes')}"
    rules = ", ".join([dice, *poison.options()])
    return f"{poison.name}: {rules}" if poison.name else rules


def summarise(course: Result, poison: Poison, labels: Mapping[str, str]) -> Summary:
    """How long, how bad and how it ends, and then the harm and the victim as they were read."""
    lines = odds(course, poison, labels)
    if poison.levels:
        levels = poison.levels.in_words(poison.n)
        lines.append(("Harm by K", "; ".join(f"{k}: {harm}" for k, harm in levels) + "."))
    if poison.victim:
        lines.append(("Against", poison.victim.in_words(poison.levels)))
    given = f" (given: {course.condition.replace('_', ' ')})" if course.condition else ""
    notes = [_readings(poison)]
    with suppress(TooLargeError):
        notes.insert(0, str(course.accuracy))
    return Summary(title(poison) + given, tuple(lines), " ".join(filter(None, notes)))


def _readings(poison: Poison) -> str:
    spare = INPUTS["spare"]
    assert isinstance(spare.kind, Choice)
    said = [f"{spare.label} {spare.kind.titles[poison.spare]}"] if poison.spare != "lost" else []
    said += [INPUTS[name].label for name in READINGS if getattr(poison, name)]
    return f"Readings: {'. '.join(said)}." if said else ""


def odds(course: Result, poison: Poison, labels: Mapping[str, str]) -> list[tuple[str, str]]:
    """The headed lines of figures. They are refused only if not one can be worked out."""
    labels, victim = {**LABELS, **labels}, poison.victim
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
    if victim:
        fate = [tell("The chance of death", partial(_death, course))]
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


def _death(course: Result) -> str:
    if course.condition:
        return (
            f"{'Dies in all' if course.condition == 'dead' else 'Dies in none'} of these courses."
        )
    dead = course.chances["dead"]
    return f"Chance of death: {percent(dead)}." if dead else "Cannot die of it."


def _draining(course: Result, pool: str) -> str:
    return f"Chance that {pool} runs out: {percent(course.chance_drained(pool))}."
