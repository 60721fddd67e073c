"""One page for a poison, to take to the table."""

import dataclasses
from pathlib import Path

from .. import saving
from ..inputs import shown
from ..plots import length_chart, sheet
from ..poison.course import Course, analyse
from ..poison.poison import Poison
from ..poison.summary import odds, title
from ..tables import captions
from ..words import amount, percent
from .instructions import AFTER, ROLL, setting_up, steps
from .pdf import typeset
from .pictures import to_svg

_MOST_BOXES = 30


def save_card(poison: Poison, path: saving.FilePath, replace: saving.Replace = "anything") -> Path:
    """Write a poison's card."""
    if not isinstance(poison, Poison):
        raise ValueError(f"A card needs a Poison, such as load gives, not {shown(poison)}.")
    if saving.path_of(path).suffix.lower() != ".pdf" and not saving.is_stream(path):
        raise ValueError(f"The name of a card must end in .pdf, not {shown(Path(path).name)}.")
    saving.check(path, replace)
    return saving.write(path, saving.sealed(card(poison), path), replace)


def card(poison: Poison) -> bytes:
    """A PDF: how to roll it, its harm levels, its length and death chances, and one plot."""
    course = analyse(poison)
    rules = title(poison.but(name=""))
    return typeset(
        "card",
        title=poison.name or rules,
        subtitle=rules if poison.name else "",
        description=poison.description,
        setup=setting_up(poison).words,
        roll=[step.words for step in steps(ROLL, poison)],
        after=[step.words for step in steps(AFTER, poison)],
        boxes=poison.t if poison.t <= _MOST_BOXES and not (poison.worse or poison.rises) else 0,
        levels=_levels(course) if poison.levels else [],
        victim=poison.victim.in_words(poison.levels) if poison.victim else "",
        odds=odds(course, poison, {}),
        plot=to_svg(
            sheet(dataclasses.replace(length_chart(course), title="How long it lasts"))
        ).decode(),
        note=f"The odds are worked out, not simulated. {course.accuracy}",
    )


def _levels(course: Course) -> list[list[str]]:
    """For each level: its Ks, its harm, its chance on the first roll, and its mean count."""
    first, counts = course.k_by_roll(1)[0], course.k_means
    return [
        [label, harm, percent(min(first[ks].sum(), 1)), amount(counts[ks].sum())]
        for ks, label, harm in captions.levels(course.poison)
    ]
