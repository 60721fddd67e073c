"""A poison's statistics, and the five venoms of the page."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType

from ...inputs import number, shown, switch, text, whole
from ...interval import Interval
from .effects import Effects

MOST_POTENCY = 10_000
MOST_DOSE = 1_024


@dataclass(frozen=True, init=False, repr=False)
class Venom:
    """A poison, written as the page's three columns: ``Venom("40/5", "I/Minute", "Shock / …")``."""

    potency: int
    drop: int
    interval: str
    immediate: bool
    effects: Effects
    name: str

    def __init__(
        self,
        potency: int | str,
        interval: str,
        effects: str | Effects,
        name: str = "",
        *,
        drop: int = 5,
        immediate: bool = False,
    ) -> None:
        if isinstance(potency, str):
            if not (both := re.fullmatch(r"([0-9]{1,9})\s*/\s*([0-9]{1,9})", potency.strip())):
                raise ValueError(
                    f"potency must be a number, or one with its drop such as '40/5', "
                    f"not {shown(potency)}."
                )
            potency, drop = int(both[1]), int(both[2])
        interval, marked = re.subn(r"^[Ii] ?/ ?", "", text("interval", interval, 60))
        if not interval:
            raise ValueError("interval is empty. Give the time between checks, such as 'Hour'.")
        vars(self).update(
            potency=whole("potency", potency, 1, MOST_POTENCY),
            drop=whole("drop", drop, 1, MOST_POTENCY),
            interval=interval,
            immediate=switch("immediate", immediate) or bool(marked),
            effects=Effects.parse(effects),
            name=text("name", name),
        )

    @property
    def clock(self) -> Interval:
        """The time between two checks."""
        return Interval.parse(self.interval)

    def in_words(self, time: float) -> str:
        """A time, with the unit of the interval."""
        return self.clock(time / self.clock.length)

    def first_target(self, dose: float | Fraction | str = 1, size: int = 5) -> int:
        """The potency, after the dose and the victim's size."""
        doses = _doses(dose)
        halvings = doses.denominator.bit_length() - 1
        tenths = 10 + doses.numerator - 1 - 2 * halvings - 2 * (whole("size", size, 0, 100) - 5)
        return math.ceil(Fraction(self.potency * tenths, 10))

    def __repr__(self) -> str:
        columns = [f"{self.potency}/{self.drop}", "I/" * self.immediate + self.interval]
        columns += [str(self.effects), *([self.name] if self.name else [])]
        return f"Venom({', '.join(map(repr, columns))})"


def _doses(dose: object) -> Fraction:
    with suppress(ValueError, ZeroDivisionError):
        typed = isinstance(dose, str) and re.fullmatch(r"[0-9./ ]{1,20}", dose)
        given = Fraction(typed[0].replace(" ", "")) if typed else dose
        doses = number("dose", given, 1 / MOST_DOSE, MOST_DOSE)
        if doses.denominator == 1 or (doses.numerator == doses.denominator.bit_count() == 1):
            return doses
    raise ValueError(
        f"dose must be a whole number from 1 to {MOST_DOSE:,}, or 1/2, 1/4, 1/8 and so on to "
        f"1/{MOST_DOSE}, not {shown(dose)}."
    )


VENOMS: Mapping[str, Venom] = MappingProxyType(
    {
        letter: Venom(potency, interval, effects, f"Venom {letter}")
        for letter, potency, interval, effects in [
            ("A", "30/5", "I/Minute", "Shock / Stun / …"),
            ("B", "40/5", "I/Minute", "Shock / -1 D / -1 A / -1 D / -1 A / -1 AD / …"),
            ("C", "40/5", "I/Minute", "-1 AD Shock / -1 AD Stun / …"),
            ("D", "40/5", "Hour", "-1 SAD / -2 SAD / Paralysis / Coma / Death"),
            ("E", "50/5", "Day", "-1 H / -1 SH / -1 SAD / …"),
        ]
    }
)
