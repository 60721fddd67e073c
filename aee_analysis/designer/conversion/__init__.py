"""From another game's poison to an engine poison that plays like it."""

from collections.abc import Iterable
from typing import Any

from ...harm.victim import Victim
from ...inputs import number, whole
from ...inputs.spans import Span
from ...poison.results import Source, result_of
from .. import design
from ..bounds import Bounds
from .conversions import Conversions
from .likeness import alike, failing
from .original import Original

__all__ = ["Conversions", "convert"]

_DESIGNERS = "ratio", "top", "dice", "progress"
_WORK = 1_200
_OTHER_DICE = 8, 4, 10, 12
"""Failure has no levels to tune, so the usual die may have no rules that come near enough."""


def convert(
    poison: Source,
    victim: Victim | None = None,
    *,
    rolls: float | None = None,
    n: Span | None = None,
    t: Span | None = None,
    options: Iterable[str] = ("exhaustion", "worse"),
    count: int = 5,
    effort: float = 1,
    **choices: Any,
) -> Conversions:
    """Engine poisons that last as long and kill as often, the nearest in spread of harm first.

    It takes a poison or a result of any system. ``victim`` takes the place of its own, and
    ``rolls`` of its mean length. The other arguments are those of `design`.
    """
    count, effort = whole("count", count, 1, 100), float(number("effort", effort, 0.1, 1_000))
    result = result_of(poison, victim)
    original = Original(result, victim or result.victim, rolls)
    brief = original.brief
    inputs: dict[str, Any] = {"progress": False, **original.words, **choices}
    searching: dict[str, Any] = {name: inputs.pop(name) for name in _DESIGNERS if name in inputs}
    bounds, found = Bounds(brief, n, t, options, **inputs), []
    rules, work = next(bounds.rounds(slow=False)), _WORK * effort
    if original.by_stage:
        is_free = not inputs.keys() & {"die", "cure_on", "harm_on"}
        for die in rules[0].die, *_OTHER_DICE * is_free:
            batch = [*failing(original, [each.but(die=die) for each in rules])]
            found += alike(original, bounds, batch, work / 2)
            if is_met := any(brief.miss_of(each) <= 1 for each in found):
                break
        # Where failure cannot come near enough, harm to points must do the killing.
        if is_met or (found and not brief.killers):
            return Conversions(original, found, count)
    if original.dead <= 0.02:  # Progressively Worse has no mean length, unless it is cut short
        rules = [each for each in rules if each.max_rolls or not each.worse] or rules
    is_fitted = original.harm or not original.dead
    found = alike(original, bounds, rules, work) if is_fitted else []
    searching |= {"harm": brief.harm, "n": n, "t": t, "options": options}
    searching["dead"] = None if brief.harm else brief.dead
    if not found:  # it kills by other means than harm, so the designer chooses the levels
        inputs |= {"victim": brief.victim, "count": count, "effort": effort}
        found += design(brief.rolls, **searching | inputs).courses
    if original.harm and brief.miss_of(best := min(found, key=brief.miss_of)) > 1:
        found += design(
            brief.rolls, like=best.poison, effort=max(effort / 2, 0.1), **searching
        ).courses
    return Conversions(original, found, count)
