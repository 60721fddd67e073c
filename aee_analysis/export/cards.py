"""One page for a poison, to take to the table."""

import dataclasses
from itertools import groupby
from pathlib import Path
from typing import Any

from .. import saving
from ..harm.levels import span_in_words
from ..inputs import shown
from ..plots import length_chart, overview, sheet
from ..poison.course import Course
from ..poison.summary import odds, title, victim_line
from ..poison.systems import AnyPoison, analyse
from ..result import Result
from ..saves.course import SavesCourse
from ..words import amount, percent
from .instructions import AFTER, ROLL, faces_of, setting_up, steps
from .pdf import typeset
from .pictures import to_svg
from .saves_card import saves_fields

_MOST_BOXES = 30


def save_card(
    poison: AnyPoison | Result, path: saving.FilePath, replace: saving.Replace = "anything"
) -> Path:
    """Write a poison's card, or one of the odds alone for any system's result."""
    if not isinstance(poison, AnyPoison | Result):
        raise ValueError(
            f"A card needs a Poison, such as load gives, or a result, not {shown(poison)}."
        )
    if saving.path_of(path).suffix.lower() != ".pdf" and not saving.is_stream(path):
        raise ValueError(f"The name of a card must end in .pdf, not {shown(Path(path).name)}.")
    saving.check(path, replace)
    return saving.write(path, saving.sealed(card(poison), path), replace)


def card(poison: AnyPoison | Result) -> bytes:
    """A PDF: what to expect and one plot and, for a poison, how to roll it and its harm levels."""
    result = poison if isinstance(poison, Result) else analyse(poison)
    if isinstance(result, Course) and not (result.condition or result.moment):
        fields = _of_a_poison(result)
    elif isinstance(result, SavesCourse) and not result.condition:
        fields = saves_fields(result)
    else:
        summary = result.summary()
        fields = {
            "title": summary.title,
            "odds": summary.lines,
            "roll": [],
            "levels": [],
            "particulars": [],
        }
    chart = dataclasses.replace(length_chart(result), title="How long it lasts")
    if isinstance(result, SavesCourse) and result.poison.is_one_save:
        chart = overview(result)[-1]
    note = f"The odds are worked out, not simulated. {result.accuracy}"
    blank = dict.fromkeys(["subtitle", "description", "victim"], "")
    return typeset("card", **blank | fields, plot=to_svg(sheet(chart)).decode(), note=note)


def _of_a_poison(course: Course) -> dict[str, Any]:
    poison = course.poison
    rules = title(poison.but(name=""))
    can_rise = poison.worse or poison.rises or any(x.dose or x.sixes < 0 for x in poison.events)
    return {
        "title": poison.name or rules,
        "subtitle": rules if poison.name else "",
        "description": poison.description,
        "particulars": poison.particulars(),
        "tally": faces_of(poison).worded("Sixes so far"),
        "k": faces_of(poison).worded("K (ones)"),
        "setup": setting_up(poison).words,
        "roll": [step.words for step in steps(ROLL, poison)],
        "after": [step.words for step in steps(AFTER, poison)],
        "boxes": poison.t if poison.t <= _MOST_BOXES and not can_rise else 0,
        "levels": _levels(course) if poison.levels or poison.effects else [],
        "victim": victim_line(poison),
        "odds": odds(course, poison, {}),
    }


def _levels(course: Course) -> list[list[str]]:
    """For each level: its Ks, its harm and effects, its chance on roll 1, and its mean count."""
    first, counts = course.k_by_roll(1)[0], course.k_means
    poison, rows = course.poison, []

    def cost(k: int) -> str:
        harm = [poison.levels.level(k)] * any(poison.levels.amount(x, k) for x in poison.levels)
        effects = [poison.effects[at] for at, ks in poison.effect_spans.items() if k in ks]
        return "; ".join(harm + effects) or "nothing"

    for words, run in groupby(range(poison.n + 1), cost):
        ks = list(run)
        label = span_in_words(ks, poison.n)
        rows.append([label, words, percent(min(first[ks].sum(), 1)), amount(counts[ks].sum())])
    return rows
