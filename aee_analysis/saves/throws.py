"""What both systems of saving throws share."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from ..harm.affliction import Affliction
from ..harm.effects import parted
from ..harm.levels import Harm, resolve
from ..inputs import InputError
from ..inputs.declared import declare
from ..inputs.kinds import Face

if TYPE_CHECKING:
    from ..interval import Interval

MOST_DC = 100
_STAND_IN = {"pools": {"HP": 10}}
_ADVICE = "Write the harm and then any words: '2d6 poison and sickened', or '0 and sickened'."
_ENDINGS = {"timed_out": "ran its course", "never": "never ends"}


class Turn(NamedTuple):
    """One way that a save can go."""

    ways: int
    after: Hashable
    """A state, or the name of an outcome."""
    level: int = 0
    """The level of harm that is taken."""
    wait: int = 1
    """The intervals until the next turn."""
    is_save: bool = True


@dataclass(frozen=True, repr=False)
class SavingThrows(Affliction):
    """A poison that is met with a d20. Its rules are `start` and `step`."""

    outcomes = "resisted", "cured", "timed_out", "dead", "never"
    unused = ("rolling",)
    start: ClassVar[Hashable]

    dc: int = declare(
        "saves",
        Face(1, MOST_DC, usual=30, example=13, marked="(?:dc ?)?{}"),
        "DC",
        "What a save must reach.",
    )
    levels: Harm = field(init=False, compare=False)
    """The harm at each level, worked out. Level 0 is none."""

    @classmethod
    def of(cls, **inputs: Any) -> Self:
        """Against a harmless poison, a victim may be given by their save alone."""
        victim = inputs.get("victim")
        if isinstance(victim, Mapping) and victim and victim.keys() <= {"save", "advantage"}:
            alone = super().of(**inputs | {"victim": None})
            if not alone.levels:
                inputs["victim"] = {**_STAND_IN, **victim}
        return super().of(**inputs)

    def _settled(self, amounts: Mapping[str, str]) -> dict[str, Any]:
        """What follows from the harm of each level from 1 up, given by the input's name."""
        try:
            harm, effects = parted(dict(enumerate(amounts.values(), 1)), self.effects)
            levels = resolve(harm, cumulative=False)
        except ValueError as error:
            if not (found := re.fullmatch("Harm at K=([0-9]+)(.*)", str(error), re.S)):
                raise
            fault = re.sub("(?:Write amounts with|A level starts with) .*", _ADVICE, found[2])
            fault = re.sub(
                "For sudden death.*", "Give deadly harm, or let the top stage kill.", fault
            )
            raise InputError(list(amounts)[int(found[1]) - 1], fault) from None
        levels = Harm((name, each) for name, each in levels.items() if any(each))
        self._check_reach(levels)
        for level in self.effects:
            if not 1 <= level <= len(amounts):
                numbers = ", ".join(f"{i} for {name.lower()}" for i, name in enumerate(amounts, 1))
                raise InputError("effects", f" has the number {level}. Use {numbers}.")
        return super()._settle() | {"levels": levels, "effects": effects}

    @property
    def clock(self) -> Interval:
        """The time that an interval takes."""
        from ..interval import Interval  # it imports numpy, which `aee --help` must not

        clock = Interval.parse(self.interval)
        return (
            replace(clock, unit="interval", plural="intervals") if clock.unit == "roll" else clock
        )

    @property
    def _deadline(self) -> int | None:
        return self.clock.deadline if self.interval else None

    def ending(self, outcome: str) -> str:
        """What this poison calls an outcome."""
        return self.endings.get(outcome) or _ENDINGS.get(outcome, outcome)

    def step(self, state: Any, needs: int, advantage: int) -> Iterator[Turn]:
        """Each way that the next save can go, where its d20 must show ``needs`` or more."""
        raise NotImplementedError

    def rules(self) -> list[str]:
        """Its rules, in a few words each."""
        raise NotImplementedError

    def level_names(self) -> Mapping[int, str]:
        """What each level of harm is called."""
        raise NotImplementedError

    @property
    def most_states(self) -> int:
        """A bound on the states that `step` can reach."""
        raise NotImplementedError

    @property
    def most_saves(self) -> int | None:
        """It has run its course after so many."""
        return None

    @property
    def penalties(self) -> Mapping[str, int]:
        """For each pool whose wounds lower the saves, the points that make -1."""
        return {}

    @property
    def is_one_save(self) -> bool:
        """Whether the first save settles it."""
        return self.most_saves == 1

    @property
    def title(self) -> str:
        """Its name and rules on one line."""
        return f"{self.name}: " * bool(self.name) + ", ".join([f"DC {self.dc}", *self.rules()])
