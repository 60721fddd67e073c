"""Everything that defines a poison, checked as it is made."""
# ruff: noqa: RUF009

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from ..dice import MOST_AMOUNT
from ..harm.affliction import Affliction
from ..harm.effects import parted, spans
from ..harm.kinds import ByLevel, HarmLevels, Points
from ..harm.levels import DEFAULT_TYPE, MOST_K, Harm, Written, resolve
from ..harm.types import ByType, kind
from ..inputs import InputError, nearest, shown
from ..inputs.declared import declare
from ..inputs.kinds import Choice, Face, Switch, Whole
from .events import Event, Events, called, check_types
from .faces import MOST_SIDES, Faces

MOST_N = 100
MOST_T = 1_000
MOST_RISE = 100
MOST_ROLLS = 10_000

BANGS = {"fading": "With-A-Bang", "bigger": "Bigger Bang", "over-soon": "Over Soon"}
SPARES = ("lost", "target", "heal")


@dataclass(frozen=True, repr=False)
class Poison(Affliction):
    """N dice, a target of T sixes, and whatever options, harm and victim go with them."""

    outcomes = "cured", "burnt_out", "out_of_dice", "failed", "dead", "timed_out", "never"
    unused = ("saving",)

    # fmt: off
    n: int = declare(
        "dice", Whole(1, MOST_N, usual=20, example=4), "Dice (N)", "Dice in the pool.")
    t: int = declare(
        "dice", Whole(1, MOST_T, usual=30, example=4), "Target (T)", "Sixes needed for the cure.")
    _: KW_ONLY
    die: int = declare(
        "die", Face(2, MOST_SIDES, usual=20, default=6, marked="1?d{}"), "Sides",
        "The sides of each die.")
    cure_on: int = declare(
        "die", Face(2, MOST_SIDES, usual=20, marked=r"{} ?(?:\+|or more)"), "Cures on",
        "This face, or a higher one, counts as a six. By default, the top face alone.",
        empty="top")
    harm_on: int = declare(
        "die", Face(1, MOST_SIDES - 1, usual=10, default=1, marked="(?:1 ?- ?)?{}(?: or less)?"),
        "Harms on", "This face, or a lower one, counts as a one.")
    exhaustion: bool = declare(
        "options", Switch(), "Exhaustion", "A six that counts leaves the pool.")
    continual: bool = declare(
        "options", Switch(), "Continual",
        "Ones stay put and keep hurting. It burns out when every die shows a one or a six.")
    worse: bool = declare(
        "options", Switch(), "Progressively Worse",
        "Rolling a one adds 1 to the sixes needed.")
    balm: bool = declare(
        "options", Switch(), "Blessed Balm", "Each six after the first in a roll cancels a one.")
    devastating: bool = declare(
        "options", Switch(), "Devastating", "The first six in each roll does not count.")
    bang: str | None = declare(
        "options", Choice(BANGS, default=None), "Bang",
        "Some dice start as ones. With-A-Bang frees one a roll; Bigger Bang needs a six to free "
        "each; Over Soon turns one a roll into a six.",
        applies=lambda on: on["n"] != 1)
    fixed: int | None = declare(
        "options", Whole(1, MOST_N - 1, usual=19), "Fixed ones",
        "How many dice start as ones. By default, half the pool, rounded down.",
        empty="half", applies=lambda on: on["bang"] and on["n"] != 1, compare=False)
    rises: Mapping[int, int] = declare(
        "triggers", ByLevel(MOST_RISE), "T rises",
        "A bad roll raises the sixes needed: 3=1 adds 1 when K is 3 or more.",
        empty="never", hash=False)
    reset: int | None = declare(
        "triggers", Whole(1, MOST_K, usual=20), "Restart at K",
        "A roll with this many ones, or more, starts the course again.", empty="never")
    fail: int | None = declare(
        "triggers", Whole(1, MOST_K, usual=20), "Fail at K",
        "A roll with this many ones, or more, ends the course in failure.", empty="never")
    max_rolls: int | None = declare(
        "triggers", Whole(1, MOST_ROLLS, usual=60), "Stop after",
        "Stop after this many rolls: a deadline, or an antivenom's arrival.")
    spare: str = declare(
        "readings", Choice({"lost": "is lost", "target": "lowers T", "heal": "heals"}, "lost"),
        "Spare Balm",
        "Balm with no ones left to cancel is lost, lowers the target, or heals the victim.",
        applies=lambda on: on["balm"])
    cancelled_ones_raise: bool = declare(
        "readings", Switch(), "Cancelled ones still raise T",
        "Under Progressively Worse, ones that Balm cancels still raise T.",
        applies=lambda on: on["balm"] and on["worse"])
    cure_first: bool = declare(
        "readings", Switch(), "The cure comes first",
        "Enough sixes are a cure, whatever rises or triggers the same roll brings.",
        applies=lambda on: on["worse"] or on["rises"] or on["reset"] or on["fail"])
    discounted_six_retires: bool = declare(
        "readings", Switch(), "The ignored six leaves too",
        "Under Exhaustion, the six that Devastating ignores leaves too.",
        applies=lambda on: on["exhaustion"] and on["devastating"])
    refill: bool = declare(
        "readings", Switch(), "An empty pool refills",
        "When the dice run out, take them all up again.",
        applies=lambda on: on["exhaustion"] and not on["continual"])
    harm: Written = declare(
        "harm", HarmLevels(), "Harm at each K",
        "What a roll with K ones costs. List each type from K=0 up (HP = 1, 5, 2d6), or give "
        "each K a line (K2 = 2 x K1 + 1 STR). The last level serves for any higher K.",
        compare=False)
    cumulative: bool = declare(
        "harm", Switch(), "Cumulative levels", "Each level also deals all the levels below it.")
    heal: int | ByType[int] | None = declare(
        "healing", Points(0, MOST_AMOUNT, or_number=True), "Balm heals",
        "What a spare point of Balm heals: 3 of every kind of points, or STUN=3 of that alone. "
        "By default, the mean harm at K=1, rounded down.",
        empty="the usual", applies=lambda on: on["balm"] and on["spare"] == "heal")
    events: tuple[Event, ...] = declare(
        "events", Events(), "Events",
        "Something that happens during the course, such as after=2, chance=60%, dose. It can "
        "also cure, or give sixes=1, heal=2d4 or bonus=1, and come again with every=3.",
        flag="event")
    # fmt: on
    held: int = field(init=False)
    """The ones fixed at the start: `fixed`, or its default, or 0 without a bang."""
    levels: Harm = field(init=False)
    """`harm`, worked out."""

    def _settle(self) -> dict[str, Any]:
        self._check_bang()
        harm, effects = parted(self.harm, self.effects)
        levels, deadline = resolve(harm, self.cumulative), self.max_rolls
        self._check_pools(levels)
        if self.interval and not deadline:
            from ..interval import Interval  # it imports numpy, which `aee --help` must not

            deadline = Interval.parse(self.interval).deadline
        return super()._settle() | {
            "cure_on": self._checked_cure_on(),
            "effects": effects,
            "held": self.held_of(self.n),
            "levels": levels,
            "max_rolls": deadline,
        }

    def _checked_cure_on(self) -> int:
        cure_on = self.cure_on or self.die
        if cure_on > self.die:
            raise InputError("cure_on", f" is {cure_on}, but ", "die", f" is only {self.die}.")
        if self.harm_on >= cure_on:
            fault = f" is {self.harm_on}, but must be below "
            raise InputError("harm_on", fault, "cure_on", f", which is {cure_on}.")
        return cure_on

    def _check_bang(self) -> None:
        if self.bang and self.n < 2:
            raise InputError(
                "bang", " needs 2 or more dice, but ", "n", " is 1: one must be rolled."
            )
        if self.fixed and not self.bang:
            raise InputError("fixed", " is given, but there is no ", "bang", " to fix ones.")
        if self.fixed and self.fixed >= self.n:
            bounds = f" must be a whole number from 1 to {self.n - 1}, not {self.fixed}, as "
            raise InputError("fixed", bounds, "n", f" is {self.n} and one die must be rolled.")

    def _check_pools(self, levels: Harm) -> None:
        victim = self.victim
        self._check_reach(levels)
        self.check_events(self.events, levels)
        # One poison meets many victims, so it may heal a pool that this one lacks.
        known = [*(victim.pools if victim else [DEFAULT_TYPE]), *levels]
        for pool in self.heal if isinstance(self.heal, Mapping) else ():
            if kind(pool) not in map(kind, known):
                fault = f" names {shown(pool)}, which the victim lacks.{nearest(pool, known)}"
                raise InputError("heal", fault)

    def check_events(self, events: Sequence[Event], levels: Harm) -> None:
        """Refuse an event that names a pool or a type of harm amiss."""
        for number, event in enumerate(events, 1):
            try:
                check_types(event, [*levels], self.victim)
            except ValueError as error:
                raise ValueError(f"{called(number, event.name)}: {error}") from None

    @property
    def harmed(self) -> Mapping[str, tuple[str, ...]]:
        """For each of the victim's pools that it harms, the damage types that come off it."""
        return self.victim.drained_by(self.levels) if self.victim else {}

    @property
    def faces(self) -> Faces:
        """The die, before any victim's toughness."""
        return Faces(self.die, self.cure_on, self.harm_on)

    @property
    def taken(self) -> Harm:
        """`levels`, as the victim takes them."""
        return self.victim.taken_levels(self.levels) if self.victim else self.levels

    @property
    def effect_spans(self) -> dict[int, range]:
        """For each effect, by its K, the Ks that bring it."""
        return spans(self.effects, self.cumulative)

    def held_of(self, n: int) -> int:
        """The ones that would be fixed at the start, in a pool of n dice."""
        return self.fixed or (n // 2 if self.bang else 0)

    def healing(self, pool: str) -> int:
        """The wounds to one pool that a spare point of Balm heals."""
        if self.spare != "heal":
            return 0
        types = self.harmed.get(pool, [pool] if pool in self.levels else [])
        if self.heal is None:
            return math.floor(sum(self.levels.amount(damage, 1).mean for damage in types))
        if isinstance(self.heal, int):
            return self.heal
        if listed := self.heal.named(pool):
            return self.heal[listed]
        return sum(self.heal[listed] for each in types if (listed := self.heal.named(each)))

    def changed(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Its inputs, with some changed. The fixed ones go with the bang."""
        return super().changed(
            {**({} if changes.get("bang", True) else {"fixed": None}), **changes}
        )

    def options(self) -> list[str]:
        """The options and triggers in use, in the article's words."""
        words = [title for name, title in OPTIONS.items() if getattr(self, name)]
        words += [f"{BANGS[self.bang]} ({self.held} fixed)"] if self.bang else []
        words += [f"T rises by {rise} at K of {k} or more" for k, rise in self.rises.items()]
        words += [f"starts again at K of {self.reset} or more"] if self.reset else []
        words += [f"fails at K of {self.fail} or more"] if self.fail else []
        return words + ([f"stops after roll {self.max_rolls:,}"] if self.max_rolls else [])


INPUTS = Poison.declared()
OPTIONS = Poison.switches("options")
READINGS = Poison.switches("readings")
"""The readings that are on or off, with their labels. The other one is ``spare``."""
