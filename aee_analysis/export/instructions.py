"""How to roll a poison by hand, as data: steps that are followed straight down.

`ROLL` and `AFTER` fix the order, for the card, the pocket PDF and the manual alike. The tests play
a card's steps against the engine, by their names and values.
"""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from ..poison.faces import Faces
from ..poison.poison import INPUTS, READINGS, Poison
from ..poison.telling import told
from ..words import counted


class Rule(NamedTuple):
    """A step as it is told for any poison."""

    label: str
    words: str


class Step(NamedTuple):
    """A step as it is told for one poison. ``values`` holds what its words say."""

    name: str
    words: str
    values: dict[str, Any]


# None marks a step that only a reading or an event brings.
ROLL: dict[str, Rule | None] = {
    "roll": Rule("", "Roll the pool. Held and locked dice are not rolled."),
    "reroll": Rule(
        "Rerolls", "Roll ones again, as many as the victim has rerolls. The new faces stand."
    ),
    "ignore": Rule("Devastating", "Ignore one six. It does nothing at all, and stays in the pool."),
    "spend": Rule(
        "Bigger Bang",
        "Spend a six on each held one, as far as the sixes go. A spent six does not count.",
    ),
    "cancel": Rule(
        "Blessed Balm",
        "Each six that counts, after the first, also cancels a one: first those just rolled, then "
        "locked ones, which rejoin the pool, then held ones, for this roll only. A six with no one "
        "left to cancel is spare.",
    ),
    "count": Rule("", "Count the ones that are left, with the locked and held ones. That is K."),
    "harm": Rule(
        "",
        "Take the harm for that K, on the last roll too. The victim's armour comes off it, and "
        "what is left is halved if resisted, and doubled if vulnerable.",
    ),
    "rise": Rule(
        "",
        "Add any rise for that K to the sixes needed. Under Progressively Worse, also add 1 for "
        "each one that was just rolled, and not cancelled.",
    ),
    "fall": Rule("", "Each six that counts takes 1 off the sixes needed."),
    "leave": Rule("Exhaustion", "Sixes that count leave the pool."),
    "lock": Rule("Continual", "New ones that were not cancelled lock: they stay as they are."),
    "fade": Rule("With-A-Bang", "One held die joins the pool."),
    "free": Rule("Bigger Bang", "For each spent six, one held die joins the pool."),
    "turn": Rule(
        "Over Soon",
        "Turn one held die to a six. It is a six in the next roll, the first that Devastating "
        "ignores, and then is gone.",
    ),
}
AFTER: dict[str, Rule | None] = {
    "idle": None,
    "dead": Rule("Dead", "Stop if points that the victim needs to live have run out."),
    "cured first": None,
    "rise late": None,
    "failed": Rule("Failed", "Stop if K is high enough to fail."),
    "reset": Rule(
        "Start again",
        "If K is high enough to restart, set the dice and the sixes needed as at first. The harm "
        "and the count of rolls stand. Read on.",
    ),
    "cured": Rule("Cured", "Stop if no more sixes are needed."),
    "burnt out": Rule(
        "Burnt out",
        "Under Continual, stop if every die just rolled fell as a one or a six, unless you have "
        "just started again.",
    ),
    "out of dice": Rule(
        "Out of dice",
        "Stop if no die is left in the pool, held or turned. Under Bigger Bang an empty pool is "
        "enough.",
    ),
    "refill": None,
    "timed out": Rule("Time limit", "Stop if that was the last roll before a deadline."),
    "recover": Rule("", "The victim regains any recovery, up to full."),
    "event": None,
    "again": Rule("", "Roll again."),
}


def rules(part: dict[str, Rule | None]) -> list[Rule]:
    """`ROLL` or `AFTER` with every option, under the default readings."""
    return [rule for rule in part.values() if rule]


def steps(part: dict[str, Rule | None], poison: Poison, barred: Collection[str] = ()) -> list[Step]:
    """`ROLL` or `AFTER` for one poison: the steps that it uses, less any ``barred`` outcomes'."""
    ours = (step for tell in (_sixes, _dice) for step in tell(poison))
    used = {step.name: step._replace(words=faces_of(poison).worded(step.words)) for step in ours}
    used |= {step.name: step for tell in (_harm, _endings) for step in tell(poison)}
    every = [*used.values(), *_events(poison, barred)]
    kept = [name for name in part if name.removesuffix(" first").replace(" ", "_") not in barred]
    return [step for name in kept for step in every if step.name == name]


def special_rules(poison: Poison) -> list[str]:
    """Its readings, for a reader who has the rules under the default ones."""
    worded = poison.faces.worded
    said = [worded(INPUTS[name].help) for name in READINGS if getattr(poison, name)]
    said += ["Only the rise for the highest K that is reached counts."] * (len(poison.rises) > 1)
    if poison.balm and poison.spare == "target":
        said.append(worded("A spare six takes 1 more off the sixes needed."))
    if heals := _heals(poison):
        said.append(
            f"Each {worded('spare six')} takes {_points(heals)} off that roll's harm, and the "
            "victim regains any that is left over."
        )
    return said


def faces_of(poison: Poison) -> Faces:
    """The die as the poison's victim rolls it."""
    return poison.faces.rolled_by(poison.victim)


def setting_up(poison: Poison) -> Step:
    """What to do before the first roll."""
    dice, sixes = counted(poison.n, "die", "dice"), counted(poison.t, "six", "sixes")
    held = counted(poison.held, "die", "dice")
    faces = faces_of(poison)
    bonus = "With the victim's bonus, " if faces.cure_on < poison.cure_on else ""
    bonus = "With the victim's penalty, " if faces.cure_on > poison.cure_on else bonus
    words = _said(
        (not faces.is_usual, f"{bonus or 'On each die, '}{faces.meaning}."),
        (True, f"Take {dice} (d{faces.die})."),
        (poison.bang, f"Of those, turn {held} to show a one, held beside the pool and not rolled."),
        (True, f"{'It takes' if 'cured' in poison.endings else 'The cure needs'} {sixes} in all."),
    )
    time = f" Time between rolls: {poison.interval.removesuffix('.')}." * bool(poison.interval)
    values = {"dice": poison.n, "held": poison.held, "need": poison.t, "faces": faces[:3]}
    return _step("set up", faces.worded(words) + time + _timing(poison), **values)


def _step(name: str, words: str, **values: Any) -> Step:
    return Step(name, words, values)


def _said(*parts: tuple[object, str], joint: str = " ") -> str:
    """Those whose condition holds."""
    return joint.join(words for applies, words in parts if applies)


def _points(by_pool: dict[str, int]) -> str:
    return " and ".join(f"{points:,} {pool}" for pool, points in by_pool.items())


def _cures_first(poison: Poison) -> bool:
    return poison.cure_first and bool(poison.worse or poison.rises or poison.fail or poison.reset)


def _sixes(poison: Poison) -> Iterator[Step]:
    """What the sixes and the ones come to."""
    yield _step("roll", "Roll the pool.")
    if most := faces_of(poison).rerolls:
        some = f"up to {most} ones, once each" if most > 1 else "a one, if there is any"
        yield _step("reroll", f"Reroll {some}. What comes up stands.", most=most)
    if poison.devastating:
        turned = " (the turned one, if there is one)" * (poison.bang == "over-soon")
        yield _step("ignore", f"Ignore one six{turned}: it does not count.")
    if poison.bang == "bigger":
        yield _step(
            "spend", "Spend a six on each held one, as far as they go. A spent six does not count."
        )
    counts = " that counts" * (poison.devastating or poison.bang == "bigger")
    twice = poison.balm and poison.spare == "target"
    if poison.balm:
        kept = _said(
            (poison.continual, ", then locked ones, which rejoin the pool"),
            (poison.bang, ", then held ones, for this roll only"),
            joint="",
        )
        order = kept and f": first those just rolled{kept}"
        spare = " A six with no one left to cancel is spare." * bool(_heals(poison) or twice)
        yield _step(
            "cancel", f"Each six{counts}, after the first, also cancels a one{order}.{spare}"
        )
    kept = _said((poison.continual, "locked"), (poison.bang, "held"), joint=" and ")
    left = "that are left" if poison.balm else "showing"
    yield _step("count", f"Count the ones {left}{kept and f', with the {kept} ones'}: that is K.")
    if poison.worse or poison.rises:
        yield _rise(poison)
    spare = ", and a spare one 1 more" * twice
    yield _step("fall", f"Each six{counts} takes 1 off the sixes needed{spare}.", twice=twice)


def _heals(poison: Poison) -> dict[str, int]:
    pools = poison.victim.pools if poison.victim else poison.levels
    return {pool: points for pool in pools if poison.balm and (points := poison.healing(pool))}


def _harm(poison: Poison) -> Iterator[Step]:
    """What K costs. The table that goes with it is of the harm as it is dealt."""
    if not (poison.levels or poison.effect_spans):
        return
    victim, heals = poison.victim, _heals(poison)
    guards = {name: victim.guards(name) for name in poison.levels} if victim else {}
    what = _said((poison.levels, "harm"), (poison.effect_spans, "effect"), joint=" and any ")
    words = [f"Take the {what} for that K, on the last roll too."]
    for name, (armour, resists, immune, vulnerable) in guards.items():
        changes = _said(
            (armour, f"take {armour:,} off (not below 0)"),
            (resists, "halve it (rounding down)"),
            (vulnerable, "double it"),
            joint=", then ",
        )
        words += [f"For {name}, {'take none' if immune else changes}."] * bool(immune or changes)
    if heals:
        spare = faces_of(poison).worded("spare six")
        words.append(
            f"It is less {_points(heals)} for each {spare}: if that comes to less than 0, regain "
            "the difference, up to full."
        )
    yield _step("harm", " ".join(words), heals=heals, guards=guards)


def _rise(poison: Poison) -> Step:
    cancelled = ", cancelled or not" if poison.cancelled_ones_raise else " and not cancelled"
    rises = sorted(poison.rises.items(), reverse=True)
    by_k = ", or else ".join(f"{rise} if K is {k} or more" for k, rise in rises)
    added = _said(
        (poison.worse, f"1 for each one just rolled{cancelled * poison.balm}"),
        (rises, by_k),
        joint="; and ",
    )
    return _step(
        "rise late" if _cures_first(poison) else "rise",
        f"Add to the sixes needed: {added}.",
        worse=poison.worse,
        cancelled_too=poison.cancelled_ones_raise,
        rises=rises,
    )


def _dice(poison: Poison) -> Iterator[Step]:
    """Where the dice go."""
    if poison.exhaustion:
        ignored = poison.devastating and poison.discounted_six_retires
        words = f"Sixes that count leave the pool{', as does an ignored six' * ignored}."
        yield _step("leave", words, ignored_too=ignored)
    if poison.continual:
        uncancelled = " that were not cancelled" * poison.balm
        yield _step("lock", f"New ones{uncancelled} lock: they leave the pool, and stay as ones.")
    if poison.bang == "fading":
        yield _step("fade", "One held die joins the pool.")
    if poison.bang == "bigger":
        yield _step("free", "For each spent six, one held die joins the pool.")
    if poison.bang == "over-soon":
        words = "Turn one held die to a six: it is a six in the next roll, and then is gone."
        yield _step("turn", words)


def _endings(poison: Poison) -> Iterator[Step]:
    """Whether it goes on."""
    victim, worded = poison.victim, faces_of(poison).worded

    def when(outcome: str) -> str:
        name = poison.ending(outcome)
        return f"{name[:1].upper()}{name[1:]}, if"

    if victim and (fatal := [pool for pool in victim.fatal if pool in poison.harmed]):
        yield _step("dead", f"{when('dead')} {' or '.join(fatal)} has run out.", pools=fatal)
    yield _step(
        "cured first" if _cures_first(poison) else "cured",
        f"{when('cured')} no more {worded('sixes')} are needed.",
    )
    if poison.fail:
        yield _step("failed", f"{when('failed')} K is {poison.fail} or more.", k=poison.fail)
    if poison.reset:
        words = (
            f"Start again, if K is {poison.reset} or more: set the dice and the sixes needed as at "
            "first. Harm and the count of rolls stand. Read on."
        )
        yield _step("reset", worded(words), k=poison.reset)
    if poison.continual:
        unless = ", unless you have just started again" * bool(poison.reset)
        words = (
            f"{when('burnt_out')} every die just rolled fell as {worded('a one or a six')}{unless}."
        )
        yield _step("burnt out", words)
    elif poison.exhaustion:  # under Continual it would burn out first
        kept = {"fading": ["held"], "over-soon": ["held", "turned"]}.get(poison.bang or "", [])
        empty = "the pool is empty" + f" and no die is {' or '.join(kept)}" * bool(kept)
        if poison.refill:
            words = f"If {empty}, take up all the dice that have left. Read on."
            yield _step("refill", words, kept=kept)
        else:
            yield _step("out of dice", f"{when('out_of_dice')} {empty}.", kept=kept)
    if poison.max_rolls:
        step = "turn" if poison.events else "roll"
        words = f"{when('timed_out')} that was {step} {poison.max_rolls:,}."
        yield _step("timed out", words, roll=poison.max_rolls)
    if victim and (regains := dict(victim.recovery)):
        yield _step("recover", f"Regain {_points(regains)}, up to full.", points=regains)
    yield _step("again", "Roll again.")


def _timing(poison: Poison) -> str:
    """What the events ask for before the first roll."""
    return _said(
        (poison.events, " Count the turns: each roll is one."),
        (any(each.due.count for each in poison.events), " Roll each event's turn now, once."),
        (any(not each.due.least for each in poison.events), " Take the events of turn 0 first."),
        joint="",
    )


def _events(poison: Poison, barred: Collection[str]) -> Iterator[Step]:
    """The events in their order, and what a dose means for the endings."""
    worded, has_dose = faces_of(poison).worded, any(each.dose for each in poison.events)
    if has_dose:
        idle = ["cured", *["burnt_out"] * poison.continual]
        idle += ["out_of_dice"] * (poison.exhaustion and not (poison.continual or poison.refill))
        idle = [each for each in idle if each not in barred] or idle
        ends = " or ".join(f"“{poison.ending(each)}”" for each in idle)
        words = f"While a dose can still come, {ends} is only for now: skip to any recovery "
        words += "and the events. Until a dose comes, each turn has only those."
        yield _step("idle", words)
    held = f", hold {counted(poison.held, 'die', 'dice')} again" * bool(poison.held)
    spare = " (fewer, if that would leave none to roll)" * bool(poison.held and poison.continual)
    back = f"{held}{spare}, and put all the other dice in the pool"
    back += ", but for locked ones" * poison.continual
    dose = worded(f" Add {poison.t:,} to the sixes needed")
    dose += back * bool(poison.bang or poison.exhaustion) + ". If it was over, start as at first."
    for event in poison.events:
        cures = worded(" If no more sixes are needed, that cures it.") * (event.sixes > 0)
        words = told(event, faces_of(poison)) + dose * event.dose + cures
        yield _step("event", words, event=event)
