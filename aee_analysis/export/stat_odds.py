"""A poison's odds in a few words, for a stat block and for the table that compares a book's."""

import math
import re
from collections.abc import Callable
from functools import partial

from ..harm.levels import span_in_words
from ..markov import TooLargeError
from ..poison.course import Course
from ..poison.poison import Poison
from ..poison.summary import LABELS
from ..saves.course import SavesCourse
from ..words import amount, how_it_ends, how_long, percent

AnyCourse = Course | SavesCourse
UNKNOWN = "too large to work out"
_FEW_WORDS = 30  # letters


def brief_odds(course: AnyCourse) -> list[tuple[str, str]]:
    """The headed lines of a stat block."""
    parts = {
        "How long": _spread,
        "Mean harm": mean_harm,
        "Effects met": _effects,
        "Runs out": lambda each: ", ".join(f"{x} {percent(y)}" for x, y in _drained(each).items()),
        "How it ends": lambda each: how_it_ends(each.chances, _labels(each)),
    }
    said = {heading: found(partial(part, course)) for heading, part in parts.items()}
    return [(heading, words.removesuffix(".") + ".") for heading, words in said.items() if words]


def found(words: Callable[[], str]) -> str:
    """One figure that is out of reach does not cost the reader the others."""
    try:
        return words()
    except TooLargeError:
        return UNKNOWN


def mean_length(course: AnyCourse) -> str:
    """The mean time, or why there is none."""
    if _is_one_save(course):
        return "one save"
    if course.time.mean < math.inf:
        return course.clock.mean(course.time.mean)
    if course.time.finite == 1:
        return "no average"
    return "may never end" if course.time.finite else "never ends"


def mean_harm(course: AnyCourse) -> str:
    """The mean total of each type."""
    return ", ".join(
        f"{amount(total.mean)} {name}" if total.mean < math.inf else f"no average for {name}"
        for name, total in course.harm.items()
    )


def dangers(course: AnyCourse) -> str:
    """The chance of death, of failure, of no end and that each other pool runs out."""
    labels, chances = _labels(course), course.chances
    worst = [(labels.get(x, x), chances.get(x, 0)) for x in ("dead", "failed", "never")]
    worst += [(f"no {pool} left", chance) for pool, chance in _drained(course).items()]
    return ", ".join(f"{name} {percent(chance)}" for name, chance in worst if chance)


def _is_one_save(course: AnyCourse) -> bool:
    return isinstance(course, SavesCourse) and course.poison.is_one_save


def _labels(course: AnyCourse) -> dict[str, str]:
    return {**LABELS, **course.endings}


def _spread(course: AnyCourse) -> str:
    if _is_one_save(course):
        return ""
    time, clock = course.time, course.clock
    if time.mean == math.inf:
        return re.sub(r"within 0 \w+", "at once", how_long(time, clock))
    try:
        most = time.sketch.quantile(0.9)
    except TooLargeError:
        return f"{mean_length(course)} on average"
    within = f"within {clock(most)}" if most else "at once"
    return f"{mean_length(course)} on average. Nine times in ten it is over {within}"


def _effects(course: AnyCourse) -> str:
    """Each goes by its own words if they are few, and else by its K or stage."""
    poison = course.poison
    if isinstance(poison, Poison):
        spans = poison.effect_spans.items()
        names = {k: f"K={span_in_words(ks, poison.n)}" for k, ks in spans if k <= poison.n}
    else:
        names = {level: poison.level_names()[level] for level in poison.effects}
    own = {k: poison.effects[k].removesuffix(".") for k in names}
    if len({words for words in own.values() if len(words) <= _FEW_WORDS}) == len(names):
        names = own
    return "; ".join(f"{name}: {percent(course.effects[k])}" for k, name in names.items())


def _drained(course: AnyCourse) -> dict[str, float]:
    """The pools that do not kill, and can run out."""
    victim = course.victim
    pools = [pool for pool in victim.pools if pool not in victim.fatal] if victim else []
    return {pool: chance for pool in pools if (chance := course.chance_drained(pool))}
