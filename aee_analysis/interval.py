"""The time between two rolls."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .words import amount

_UNITS = {"second", "minute", "hour", "day", "night", "week", "month", "year"}
_UNITS |= {"round", "turn", "phase", "segment", "roll"}


@dataclass(frozen=True)
class Interval:
    """The time between two rolls, such as 12 hours."""

    length: float = 1
    unit: str = "roll"
    plural: str = "rolls"

    @classmethod
    def parse(cls, text: str) -> Interval:
        """Read ``"1 round"``, ``"12 hours"`` or ``"day"``. Any other text is a unit of its own."""
        found = re.fullmatch(
            r"(?:every |each |per |an? |one )?([0-9]{1,6}(?:\.[0-9]+)?)? ?(\D+)", text, re.I
        )
        if not found or float(found[1] or 1) == 0:
            return cls(1, f"× {text}", f"× {text}") if text else cls()
        length, word = float(found[1] or 1), found[2]
        if (unit := word.lower().removesuffix("s")) in _UNITS:
            return cls(length, unit, unit + "s")
        return cls(length, word, word) if length != 1 else cls(1, f"× {word}", f"× {word}")

    def __call__(self, rolls: float) -> str:
        """The time that so many rolls take."""
        figure = amount(rolls * self.length)
        return f"{figure} {self.unit if figure == '1' else self.plural}"
