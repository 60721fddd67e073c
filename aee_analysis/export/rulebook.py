"""The rules that some poisons use, stated once, for the front of their book."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from ..harm.victim import Victim
from ..poison.poison import OPTIONS, READINGS, Poison
from ..saves import Saves, Stages
from .instructions import AFTER, ROLL, Rule, special_rules, steps


class Rules(NamedTuple):
    """One system's: how to start, what each roll does, and the endings in their order."""

    title: str
    setup: list[str]
    roll: list[Rule]
    after: list[Rule]


_BEFORE = (
    "A stat block gives a pool of dice and a target, T: the number of sixes needed. Roll the pool "
    "again and again, with the time that it gives between rolls. Sixes bring the cure, and ones do "
    "harm."
)
_OPTIONS = "A step that is named for an option is only for the poisons that list it."
_SPECIAL = "Where a stat block has a special rule, that comes before these."
_BANG = (
    "Under a Bang, first turn as many dice as are “fixed” to show a one, and hold them beside the "
    "pool. They are not rolled."
)
_FACES = "Where a stat block gives faces, read “success” for “six”, and “setback” for “one”."
_BONUS = (
    "Each point of a victim's bonus makes the next face down count as a six, short of the ones. A "
    "penalty takes faces away, but never the top one."
)
_TURNS = (
    "Events are timed in turns, and each roll is one. Where dice give an event's turn, roll them "
    "once, at the start. Events of turn 0 come before the first roll."
)
_EVENT = "Those that are due after this turn happen now, in their order."
_SIXES = " If one leaves no more sixes needed, that is a cure."
_DOSE = " Another dose adds T to the sixes needed"
_DICE_BACK = (
    ", holds a Bang's dice again (fewer, if that would leave none to roll), and puts all the other "
    "dice in the pool, but for locked ones"
)
_IDLE = Rule(
    "Doses",
    "While a dose can still come, only death, failure or a deadline is the end. After any other "
    "ending, skip to recovery and the events. Each turn has only those, until a dose starts it "
    "again as at first.",
)


def engine_rules(
    poisons: Sequence[tuple[Poison, Collection[str]]], party: Sequence[Victim]
) -> Rules:
    """From the engine's steps. Each poison comes with the endings that it cannot reach."""
    every = [poison for poison, _ in poisons]
    events = [event for poison in every for event in poison.events]
    names = {  # a stat block states its own readings
        step.name
        for poison, barred in poisons
        for step in steps(ROLL | AFTER, poison.but(**dict.fromkeys(READINGS, False)), barred)
    }
    if any(poison.levels for poison in every):
        names |= {"dead", "recover"}  # the reader's victims are not the samples
    if any("rerolls" in x.toughness for x in events) or any(x.rerolls for x in party):
        names.add("reroll")
    has_faces = any(not poison.faces.is_usual for poison in every)
    has_bonus = any(x and x.bonus for x in [*party, *(poison.victim for poison in every)])
    has_bonus |= any("bonus" in event.toughness for event in events)
    dose = _DOSE + _DICE_BACK * any(x.bang or x.exhaustion for x in every if x.events) + "."
    happens = (
        _EVENT + dose * any(x.dose for x in events) + _SIXES * any(x.sixes > 0 for x in events)
    )
    own = {"idle": _IDLE, "event": Rule("Events", happens), **_plainer(every)}

    def used(part: dict[str, Rule | None]) -> list[Rule]:
        return [rule for name in part if name in names and (rule := own.get(name, part[name]))]

    special = any(map(special_rules, every))
    has_options = any(rule.label not in ("", "Rerolls") for rule in used(ROLL))
    setup = [
        " ".join([_BEFORE, *[_OPTIONS] * has_options, *[_SPECIAL] * special]),
        _BANG * any(poison.bang for poison in every),
        " ".join([_FACES] * has_faces + [_BONUS] * has_bonus),
        _TURNS * bool(events),
    ]
    return Rules("Dice pools", list(filter(None, setup)), used(ROLL), used(AFTER))


def _plainer(poisons: Sequence[Poison]) -> dict[str, Rule]:
    """The steps that speak of several options, in words that name only those in use."""
    options: dict[str, Any] = {name: any(getattr(x, name) for x in poisons) for name in OPTIONS}
    bangs = {poison.bang for poison in poisons if poison.bang}
    every_option = Poison(2, 1, **options, bang=min(bangs, default=None))  # "bigger" says the most
    names = ["roll", "count", "fall", *["cancel"] * all(x.spare == "lost" for x in poisons)]
    told = [step for step in steps(ROLL, every_option) if step.name in names]
    return {name: Rule(rule.label, words) for name, words, _ in told if (rule := ROLL[name])}


_SAVE = "A save is a d20 plus the victim's bonus, and passes if it reaches the DC."
_DEAD = Rule("Dead", "Stop if points that the victim needs to live have run out.")


def _those(*rules: tuple[object, str, str]) -> list[Rule]:
    return [Rule(label, words) for applies, label, words in rules if applies]


def saves_rules(poisons: Sequence[Saves]) -> Rules:
    """For poisons that go on until enough saves pass."""
    later = [poison for poison in poisons if not poison.is_one_save]
    cure, streak = any(x.cure for x in later), any(x.consecutive for x in later)
    roll = _those(
        (
            True,
            "",
            "The victim saves at once, and takes what the stat block gives for that result.",
        ),
        (later, "", "On each later save that fails, take what it gives for that."),
        (cure, "", "On each later save that passes, make a tick."),
        (streak, "In a row", "A later save that fails rubs out every tick."),
    )
    after = _those(
        (any(poison.levels for poison in poisons), *_DEAD),
        (True, "Resisted", "Stop if the first save passed."),
        (cure, "Cured", "Stop if there are as many ticks as the cure needs."),
        (any(x.max_rolls for x in poisons), "Ran its course", "Stop if that was its last save."),
        (later, "", "Wait for the time that it gives, with any recovery, and save again."),
    )
    return Rules("Saving throws", [_SAVE], roll, after)


def stages_rules(poisons: Sequence[Stages]) -> Rules:
    """For poisons that go up and down by stages."""
    degrees = any(poison.degrees for poison in poisons)
    critical = (
        "A total 10 over the DC is a critical success, and 10 under a critical failure. Then a "
        "natural 20 is one degree better, and a natural 1 one worse."
    )
    virulent = "After the first save, a success goes down only if it is the second in a row, and "
    virulent += "then the count starts again." + " A critical success goes down one." * degrees
    moves = "On a failure go up a stage, and on a success go down one."
    roll = _those(
        (True, "", moves + " A critical moves two." * degrees),
        (any(poison.virulent for poison in poisons), "Virulent", virulent),
        (True, "", "Never go past the top stage. Take the harm of the stage that is reached."),
    )
    late = "Stop if the next save would come at the end of its duration, or later."
    after = _those(
        (any(poison.levels for poison in poisons), *_DEAD),
        (
            any(x.top_kills for x in poisons),
            "The top stage",
            "Stop if the victim is there, and it names an ending.",
        ),
        (True, "Resisted, or cured", "Stop below stage 1."),
        (any(poison.duration for poison in poisons), "Ran its course", late),
        (True, "", "Wait as long as the stage lasts, with any recovery, and save again."),
    )
    setup = f"{_SAVE} Start at stage 0, and save at once." + f" {critical}" * degrees
    return Rules("Stages", [setup], roll, after)
