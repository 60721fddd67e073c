"""How to play a poison of saving throws at the table, step by step."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from .stages import Stages
from .throws import SavingThrows
from .until_cured import AGAIN, FIRST, Saves

_Told = tuple[str, list[str], list[tuple[str, str]]]
"""`Instructions`, with each ending's outcome before its words."""


class Instructions(NamedTuple):
    """What is rolled, what each save does, and the endings in the order that they are checked."""

    setup: str
    roll: list[str]
    after: list[str]


def instructions(poison: SavingThrows, barred: Collection[str] = ()) -> Instructions:
    """The steps of either system, without those of the ``barred`` outcomes."""
    if isinstance(poison, Stages):
        setup, roll, ends = _of_stages(poison)
    else:
        assert isinstance(poison, Saves)
        setup, roll, ends = _of_saves(poison)
    victim = poison.victim
    if victim and (fatal := [p for p in victim.drained_by(poison.levels) if p in victim.fatal]):
        ends.insert(0, _ends(poison, f"No {' or no '.join(fatal)} left", "dead"))
    after = [words for outcome, words in ends if outcome not in barred]
    if not poison.is_one_save:
        regains = " The victim recovers as usual meanwhile." * bool(victim and victim.recovery)
        wait = "as long as the stage lasts" if isinstance(poison, Stages) else _one(poison)
        after.append(f"Otherwise wait {wait}, and save again.{regains}")
    setup = f"A save is a d20 plus the victim's bonus, and passes on {poison.dc} or more.{setup}"
    return Instructions(setup, roll, after)


def facts(poison: SavingThrows) -> list[tuple[str, str]]:
    """The headed lines of a stat block. One that does not apply has no words."""
    if isinstance(poison, Stages):
        special = ["Virulent."] * poison.virulent + ["No criticals."] * (not poison.degrees)
        return [
            ("An interval is", poison.interval * bool(poison.clock.note)),
            ("Duration", poison.clock(poison.duration) if poison.duration else ""),
            ("Special", " ".join(special)),
        ]
    assert isinstance(poison, Saves)
    later = not poison.is_one_save
    passes = "a later save passes" if poison.cure == 1 else f"{poison.cure} later saves pass"
    most = f"{poison.max_rolls or 0:,} saves, counting the first"
    first, again = (_suffers(poison, level, "", take="") for level in (FIRST, AGAIN))
    return [
        ("If the first save fails" if later else "If the save fails", first or "it takes hold"),
        ("If it passes", f"half of {poison.levels.level(FIRST)}, rounded down" * poison.half),
        ("Time between saves", poison.interval * later),
        ("If a later one fails", again * later),
        ("Cured when", (passes + " in a row" * poison.consecutive) * bool(later and poison.cure)),
        ("At most", most * bool(later and poison.max_rolls)),
        ("Special", _special(poison).strip()),
    ]


def _one(poison: SavingThrows) -> str:
    return poison.interval if poison.clock.note else poison.clock(1)


def _ends(poison: SavingThrows, when: str, outcome: str) -> tuple[str, str]:
    return outcome, f"{when}: {poison.ending(outcome)}."


def _suffers(poison: Saves, level: int, nothing: str, take: str = "take ") -> str:
    harm = poison.levels.level(level)
    said = [take + harm] * (harm != "nothing") + [poison.effects.get(level, "")]
    return "; ".join(filter(None, said)).removesuffix(".") or nothing


def _special(poison: Saves) -> str:
    said = " A natural 20 always passes, and a natural 1 always fails." * poison.naturals
    for pool, points in poison.weakens.items():
        said += f" Each full {points} {pool} lost is −1 on saves."
    return said


def _of_saves(poison: Saves) -> _Told:
    suffers, setup = partial(_suffers, poison), _special(poison)
    roll = ["Save at once.", f"If that save fails: {suffers(FIRST, 'it takes hold')}."]
    if poison.half:
        roll.append(f"If it passes: roll {poison.levels.level(FIRST)} and take half, rounded down.")
    after = [_ends(poison, "The first save passed", "resisted")]
    if poison.is_one_save:
        return setup, roll, [*after, _ends(poison, "Otherwise", "timed_out")]
    lost = " Rub out every tick." * poison.consecutive
    roll.append(f"If a later save fails: {suffers(AGAIN, 'it goes on')}.{lost}")
    if poison.cure:
        roll.append("If a later save passes: make a tick.")
        after.append(_ends(poison, f"That was tick {poison.cure}", "cured"))
    if poison.max_rolls:
        last = f"That was save {poison.max_rolls:,}, counting the first"
        after.append(_ends(poison, last, "timed_out"))
    return setup, roll, after


def _of_stages(poison: Stages) -> _Told:
    setup = " Start at stage 0, and save at once."
    roll = ["If it fails, go up a stage. If it passes, go down one."]
    if poison.degrees:
        setup += (
            f" A total of {poison.dc + 10} or more is a critical success, and {poison.dc - 10} or "
            "less a critical failure. Then a natural 20 is one degree better, and a 1 one worse."
        )
        roll = ["On a failure go up a stage, or two if critical. On a success go down likewise."]
    if poison.virulent:
        critical = "A critical success goes down only one stage. " * poison.degrees
        roll.append(
            f"It is virulent, so after the first save it goes down slowly. {critical}"
            "A plain success goes down only if it is the second in a row, and then the count "
            "starts again."
        )
    top = len(poison.stages)
    roll.append(f"Never go past stage {top}. Take the harm of the stage that the victim is now at.")
    after = [_ends(poison, f"At stage {top}", "dead")] * poison.top_kills
    ends = f"{poison.ending('resisted')} on the first save, and {poison.ending('cured')} later"
    after.append(("", f"Below stage 1: {ends}."))
    if poison.duration:
        late = f"The next save would come {poison.clock(poison.duration)} or more after the first"
        after.append(_ends(poison, late, "timed_out"))
    return setup, roll, after
