"""What the card of a poison of saving throws holds."""

from typing import Any

from ..saves import Saves, Stages
from ..saves.course import SavesCourse
from ..saves.instructions import instructions
from ..saves.summary import against, odds
from ..words import amount, percent

_MOST_BOXES = 30


def saves_fields(course: SavesCourse) -> dict[str, Any]:
    """The fields of the card's template."""
    poison = course.poison
    rules, steps = poison.but(name="").title, instructions(poison)
    ticks = poison.cure if isinstance(poison, Saves) and not poison.is_one_save else None
    return {
        "title": poison.name or rules,
        "subtitle": rules if poison.name else "",
        "description": poison.description,
        "particulars": [each for each in poison.particulars() if each[0] != "Source"],
        **steps._asdict(),
        "tally": "Ticks",
        "boxes": ticks if ticks and ticks <= _MOST_BOXES else 0,
        "k": "Stage",
        "levels": _stages(course, poison) if isinstance(poison, Stages) else [],
        "victim": against(course),
        "odds": odds(course) + [("Source", poison.source)] * bool(poison.source),
    }


def _stages(course: SavesCourse, poison: Stages) -> list[list[str]]:
    """For each stage: its harm and time, its chance on the first save, and its mean count."""
    by_stage = course.moves.marks["_level"], len(poison.stages) + 1
    first, counts = course.timeline(1, [by_stage]).shares[0][0], course.counts(*by_stage)
    rows = []
    for stage, lasts in enumerate(poison.lasts, 1):
        is_fatal = poison.top_kills and stage == len(poison.stages)
        then = poison.ending("dead") if is_fatal else f"lasts {poison.clock(lasts)}"
        said = poison.levels.level(stage), poison.effects.get(stage, "").removesuffix("."), then
        harm = "; ".join(each for each in said if each not in ("", "nothing"))
        rows.append([str(stage), harm, percent(min(first[stage], 1)), amount(counts[stage])])
    return rows
