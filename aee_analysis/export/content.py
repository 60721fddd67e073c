"""What a card or a stat block says, as plain text, whatever its format and its poison's system."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from ..harm.levels import span_in_words
from ..markov import TooLargeError
from ..poison import summary
from ..poison.course import Course
from ..poison.poison import Poison
from ..poison.telling import told
from ..result import Result
from ..saves import Saves, Stages
from ..saves import instructions as saving_throws
from ..saves import summary as saves_summary
from ..saves.course import SavesCourse
from ..words import amount, percent
from .instructions import AFTER, ROLL, faces_of, setting_up, special_rules, steps
from .stat_odds import brief_odds

Lines = Sequence[tuple[str, str]]
"""Each is a heading and its words. One with no heading goes on from the line before."""
Rows = list[list[str]]

_MOST_BOXES = 30
_STAGES = ["Stage", "What happens"]
_ODDS = "Chance on the first roll", "Times it comes up, on average"


@dataclass(frozen=True)
class Card:
    """A part that is empty is left out."""

    title: str
    subtitle: str = ""
    description: str = ""
    facts: Lines = ()
    setup: str = ""
    roll: Sequence[str] = ()
    after: Sequence[str] = ()
    tally: str = ""
    boxes: int = 0
    headings: Sequence[str] = ()
    levels: Sequence[Sequence[str]] = ()
    """A row for each K or stage: its name, its harm, and then any odds."""
    victim: str = ""
    odds: Lines = ()
    source: str = ""


def full_card(result: Result, player: bool) -> Card:
    """All that it takes to play it, with no other page. A ``player`` sees no odds."""
    if isinstance(result, Course) and not (result.condition or result.moment):
        return _engine_card(result, player)
    if isinstance(result, SavesCourse) and not result.condition:
        return _saves_card(result, player)
    if player:
        raise ValueError("This card would hold only odds, so it has no player's version.")
    said = result.summary()
    return Card(said.title, odds=said.lines)


def stat_block(result: Result, player: bool) -> Card:
    """Only what sets it apart, for a reader who has the rules."""
    if isinstance(result, Course) and not (result.condition or result.moment):
        card, victim = _engine_block(result), summary.victim_line(result.poison)
    elif isinstance(result, SavesCourse) and not result.condition:
        card, victim = _saves_block(result), saves_summary.against(result)
    else:
        return full_card(result, player)
    poison, barred = result.poison, impossible(result)
    names = [
        f"{outcome.replace('_', ' ').capitalize()}: {words.removesuffix('.')}."
        for outcome, words in poison.endings.items()
        if outcome not in barred
    ]
    card = replace(card, facts=[*card.facts, *[("Endings", " ".join(names))] * bool(names)])
    return card if player else replace(card, victim=victim, odds=brief_odds(result))


def impossible(course: Course | SavesCourse) -> set[str]:
    """The endings that the dice cannot bring, however many points the victim has."""
    if not isinstance(course, Course):
        return set()
    poison = course.poison
    # An ending that a later dose undoes is still met, so here any dose may fail to come.
    events = [each.but(chance=0.5) if each.dose else each for each in poison.events]
    spared = poison.but(events=events, victim=poison.victim and poison.victim.but(fatal=[]))
    return _never_met(Course(spared)) - {"dead"}


def _never_met(course: Result) -> set[str]:
    with suppress(TooLargeError):
        return {outcome for outcome, chance in course.chances.items() if not chance}
    return set()


def _heading(course: Course | SavesCourse, rules: str, facts: Lines = ()) -> Card:
    poison = course.poison
    particulars = [each for each in poison.particulars() if each[0] != "Source"]
    return Card(
        poison.name or rules,
        rules if poison.name else "",
        poison.description,
        [*particulars, *(each for each in facts if each[1])],
        source=poison.source,
    )


def _with_levels(
    card: Card, headings: list[str], rows: Rows, odds: Callable[[], Rows] | None = None
) -> Card:
    """With any odds for each row, unless those are out of reach."""
    with suppress(TooLargeError):
        if odds and rows:
            rows = [row + more for row, more in zip(rows, odds(), strict=True)]
            headings = [*headings, *_ODDS]
    return replace(card, headings=headings, levels=rows) if rows else card


def _engine_card(course: Course, player: bool) -> Card:
    poison, worded = course.poison, faces_of(course.poison).worded
    can_rise = poison.worse or poison.rises or any(x.dose or x.sixes < 0 for x in poison.events)
    # To leave death out would tell a player the odds.
    barred = impossible(course) | (set() if player else _never_met(course) & {"dead"})
    card = replace(
        _heading(course, summary.title(poison.but(name=""))),
        setup=setting_up(poison).words,
        roll=[step.words for step in steps(ROLL, poison)],
        after=[step.words for step in steps(AFTER, poison, barred)],
        tally=worded("Sixes so far"),
        boxes=poison.t if poison.t <= _MOST_BOXES and not can_rise else 0,
        victim=summary.victim_line(poison),
        odds=[] if player else summary.odds(course, poison, {}),
    )
    by_k = levels(poison)

    def figures() -> Rows:
        first, counts = course.k_by_roll(1)[0], course.k_means
        return [[percent(min(first[ks].sum(), 1)), amount(counts[ks].sum())] for ks, _ in by_k]

    rows = [row for _, row in by_k]
    return _with_levels(card, [worded("K (ones)"), "Harm"], rows, None if player else figures)


def _engine_block(course: Course) -> Card:
    poison, faces = course.poison, course.poison.faces
    options = ", ".join(poison.options())
    facts = [
        ("Time between rolls", poison.interval),
        ("Faces", f"{faces.meaning}." * (not faces.is_usual)),
        ("Options", options[:1].upper() + options[1:]),
        ("Special", " ".join(special_rules(poison))),
        *(("Event", told(event, faces)) for event in poison.events),
    ]
    card = _heading(course, faces.until(poison.n, poison.t), facts)
    return _with_levels(card, [faces.worded("K (ones)"), "Harm"], [x for _, x in levels(poison)])


def levels(poison: Poison) -> list[tuple[list[int], list[str]]]:
    """For each level: its Ks, and its row."""

    def cost(k: int) -> str:
        harm = [poison.levels.level(k)] * any(poison.levels.amount(x, k) for x in poison.levels)
        effects = [poison.effects[at] for at, ks in poison.effect_spans.items() if k in ks]
        return "; ".join(harm + effects) or "nothing"

    runs = [(list(ks), words) for words, ks in groupby(range(poison.n + 1), cost)]
    return [(ks, [span_in_words(ks, poison.n), words]) for ks, words in runs] * bool(
        poison.levels or poison.effects
    )


def _saves_card(course: SavesCourse, player: bool) -> Card:
    poison = course.poison
    ticks = poison.cure if isinstance(poison, Saves) and not poison.is_one_save else None
    card = replace(
        _heading(course, poison.but(name="").title),
        **saving_throws.instructions(poison, () if player else _never_met(course))._asdict(),
        tally="Ticks",
        boxes=ticks if ticks and ticks <= _MOST_BOXES else 0,
        victim=saves_summary.against(course),
        odds=[] if player else saves_summary.odds(course),
    )
    if not isinstance(poison, Stages):
        return card

    def figures() -> Rows:
        by_stage = course.moves.marks["_level"], len(poison.stages) + 1
        first, counts = course.timeline(1, [by_stage]).shares[0][0], course.counts(*by_stage)
        return [[percent(min(x, 1)), amount(y)] for x, y in zip(first, counts, strict=True)][1:]

    return _with_levels(card, _STAGES, _stages(poison), None if player else figures)


def _saves_block(course: SavesCourse) -> Card:
    poison, facts = course.poison, saving_throws.facts(course.poison)
    if not isinstance(poison, Stages):
        saves = "one save" if poison.is_one_save else "repeated saves"
        return _heading(course, f"DC {poison.dc}, {saves}", facts)
    card = _heading(course, f"DC {poison.dc}, {poison.rules()[0]}", facts)
    return _with_levels(card, _STAGES, _stages(poison))


def _stages(poison: Stages) -> Rows:
    """For each stage, its harm and its time."""
    rows = []
    for stage, lasts in enumerate(poison.lasts, 1):
        is_fatal = poison.top_kills and stage == len(poison.stages)
        then = poison.ending("dead") if is_fatal else f"lasts {poison.clock(lasts)}"
        said = poison.levels.level(stage), poison.effects.get(stage, "").removesuffix("."), then
        rows.append([str(stage), "; ".join(each for each in said if each not in ("", "nothing"))])
    return rows
