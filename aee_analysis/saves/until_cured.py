"""Save at once, and then each interval until enough saves have passed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ..dice import Dice
from ..harm.kinds import Points
from ..harm.levels import Harm
from ..harm.types import kind
from ..inputs import InputError, nearest, shown
from ..inputs.declared import declare
from ..inputs.kinds import Switch, Whole
from .d20 import FAILURE, SUCCESS, throw
from .kinds import MOST_INTERVALS, Amount
from .throws import SavingThrows, Turn

FIRST, AGAIN, HALF = 1, 2, 3
"""The levels of harm."""


@dataclass(frozen=True, repr=False)
class Saves(SavingThrows):
    """A poison of 5th edition, or of Pathfinder's first.

    >>> Saves(dc=15, first="7d6 poison", half=True).title
    'DC 15, 7d6 poison, half on a pass'
    """

    start = None

    # fmt: off
    _: KW_ONLY
    first: str = declare("saves", Amount(), "First harm", "The harm of failing the first save.")
    half: bool = declare(
        "saves", Switch(), "Half on a pass", "Passing the first save still deals half its harm.",
        applies=lambda on: on["first"])
    again: str = declare("saves", Amount(), "Later harm", "The harm of failing each later save.")
    cure: int | None = declare(
        "saves", Whole(1, 100, usual=10), "Saves to cure", "The later saves that must pass.")
    consecutive: bool = declare(
        "saves", Switch(), "In a row", "The saves that cure must pass in a row.",
        applies=lambda on: on["cure"])
    max_rolls: int | None = declare(
        "saves", Whole(1, MOST_INTERVALS + 1, usual=20), "Most saves",
        "It runs its course after this many saves, the first included.")
    naturals: bool = declare(
        "saves", Switch(), "Natural 1 and 20", "A 20 always passes, and a 1 always fails.")
    weakens: Mapping[str, int] = declare(
        "saves", Points(1, 1_000), "Weakens",
        "CON=2 makes each full 2 points of CON that are lost -1 on saves.")
    # fmt: on

    def step(self, state: int | None, needs: int, advantage: int) -> Iterator[Turn]:
        """The state is the number of later saves that have passed, or None before the first."""
        ways = throw(needs, advantage, self.naturals)
        if state is None:
            yield Turn(ways[SUCCESS], "resisted", HALF * self.half)
            yield Turn(ways[FAILURE], 0, FIRST)
        else:
            passed = state + 1 if self.cure else 0
            yield Turn(ways[SUCCESS], "cured" if passed == self.cure else passed)
            yield Turn(ways[FAILURE], 0 if self.consecutive else state, AGAIN)

    def _settle(self) -> dict[str, Any]:
        settled = self._settled({"first": self.first, "again": self.again})
        at = settled["levels"].amount
        levels = settled["levels"] = Harm(
            (name, (Dice(), at(name, FIRST), at(name, AGAIN), at(name, FIRST).scaled(divisor=2)))
            for name in settled["levels"]
        )
        if self.consecutive and not self.cure:
            raise InputError("consecutive", " needs ", "cure", ": how many saves in a row.")
        known = [*(self.victim.pools if self.victim else ()), *levels]
        for pool in self.weakens:
            if kind(pool) not in map(kind, known):
                fault = f" names {shown(pool)}, which the victim lacks.{nearest(pool, known)}"
                raise InputError("weakens", fault)
        goes_on = self.cure or any(each[AGAIN] for each in levels.values())
        later = self._deadline if goes_on else 0
        max_rolls = self.max_rolls or (None if later is None else later + 1)
        if max_rolls == 1 and AGAIN in settled["effects"]:
            fault = f" has the number {AGAIN}, for a later save, but there is none. Give "
            raise InputError("effects", fault, "cure", " or ", "max_rolls", ".")
        return settled | {"max_rolls": max_rolls}

    @property
    def most_states(self) -> int:
        """One for each count of passes."""
        return self.cure or 1

    @property
    def most_saves(self) -> int | None:
        """`max_rolls`."""
        return self.max_rolls

    @property
    def penalties(self) -> Mapping[str, int]:
        """`weakens`."""
        return self.weakens

    def level_names(self) -> Mapping[int, str]:
        """What each level of harm is called."""
        names = {FIRST: "First save failed"}
        names |= {HALF: "First save passed"} if self.half else {}
        return names | ({} if self.is_one_save else {AGAIN: "A later save failed"})

    def rules(self) -> list[str]:
        """Its rules, in a few words each."""
        first, again = (self.levels.level(level) for level in (FIRST, AGAIN))
        said = [first] * (first != "nothing") + ["half on a pass"] * self.half
        if not self.is_one_save:
            said += [f"{'then ' * bool(said)}{again} on each later failure"] * (again != "nothing")
            passes = "a save passes" if self.cure == 1 else f"{self.cure} saves pass"
            said += [f"until {passes}{' in a row' * self.consecutive}"] * bool(self.cure)
            said += [f"{self.max_rolls:,} saves at most"] if self.max_rolls else []
        return said
