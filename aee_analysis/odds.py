"""The lines of figures in a poison's summary and card, whatever its system."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from .markov import OutOfTimeError, TooLargeError
from .result import Result
from .words import how_it_ends, how_much, percent


def lines_of_odds(
    course: Result,
    labels: Mapping[str, str],
    length: Callable[[], str],
    effects: Iterable[tuple[str, Callable[[], float]]],
) -> list[tuple[str, str]]:
    """Each effect is its words and its chance. It refuses only if no figure can be worked out."""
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

    lines = [("How long", tell("Its length", length))]
    for index, name in enumerate(course.rewards):
        size = tell(f"The total of {name}", partial(_size, course, name))
        lines.append(("" if index else "How bad", size))
    for index, (words, meets) in enumerate(effects):
        chance = tell("Its chance", partial(_meeting, meets))
        lines.append(("" if index else "Effects", f"{words} {chance}"))
    if victim := course.victim:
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


def _size(course: Result, damage: str) -> str:
    return how_much(course.harm[damage], damage)


def _meeting(meets: Callable[[], float]) -> str:
    return f"Chance that it ever happens: {percent(meets())}."


def _death(course: Result, labels: Mapping[str, str]) -> str:
    if labels.get("dead", "dead") != "dead":
        return f"Chance that it ends “{labels['dead']}”: {percent(course.chances['dead'])}."
    if course.condition:
        return (
            f"{'Dies in all' if course.condition == 'dead' else 'Dies in none'} of these courses."
        )
    dead = course.chances["dead"]
    return f"Chance of death: {percent(dead)}." if dead else "Cannot die of it."


def _draining(course: Result, pool: str) -> str:
    return f"Chance that {pool} runs out: {percent(course.chance_drained(pool))}."
