"""What the poisons of every system have in common: a victim, and words that change no figure."""
# ruff: noqa: RUF009

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from ..inputs import choice
from ..inputs.declared import Declared, Part, declare
from ..inputs.kinds import Text
from .guards import check_guards
from .kinds import Wording
from .victim import Victim

ENDINGS = {"timed_out": "survived to the time limit"}
"""Words for the outcomes whose names would mislead."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Affliction(Declared):
    """The base of a system's poison. Its `_settle` must include this one's."""

    outcomes: ClassVar[tuple[str, ...]]
    """The ways that the system's courses can end."""

    # fmt: off
    victim: Victim | None = declare(
        "victim", Part(Victim), "There is a victim", "Shows the chance of death.")
    name: str = declare("words", Text(200), "Name", "What the poison is called.")
    interval: str = declare(
        "words", Text(60), "A roll every", "The time between rolls, such as 1 round or 12 hours.")
    description: str = declare(
        "words", Text(2_000), "Notes", "Kept in the file, and printed on the card.")
    delivery: str = declare(
        "words", Text(200), "Delivery", "How it is caught, such as injury or inhaled.")
    onset: str = declare("words", Text(200), "Onset", "How long it takes to begin.")
    price: str = declare("words", Text(200), "Price", "What a dose costs.")
    source: str = declare("words", Text(500), "Source", "Where it comes from, or whom to credit.")
    effects: Mapping[int, str] = declare(
        "words", Wording("2 = poisoned, and cannot speak", numbered=True), "Effects",
        "What happens besides harm, a line for each K: 2 = poisoned, and cannot speak.",
        hash=False)
    endings: Mapping[str, str] = declare(
        "words", Wording("dead = down at 0 HP"), "Endings",
        "Your own names for the outcomes, a line for each: failed = turned to stone.", hash=False)
    # fmt: on

    def _settle(self) -> dict[str, Any]:
        named = self.endings.items()
        return {"endings": {choice("An ending", key, self.outcomes): each for key, each in named}}

    def _check_reach(self, types: Iterable[str]) -> None:
        """Refuse a victim whom none of these damage types can harm."""
        if not (victim := self.victim) or not (types := list(types)):
            return
        check_guards(victim.inputs(), types, victim.pools)
        if not victim.drained_by(types):
            raise ValueError(
                f"The victim has {', '.join(map(repr, victim.pools))}, but the harm is to "
                f"{', '.join(map(repr, types))}. Give them points that the harm reaches."
            )

    def ending(self, outcome: str) -> str:
        """What this poison calls an outcome."""
        return {**ENDINGS, **self.endings}.get(outcome, outcome.replace("_", " "))

    def particulars(self) -> list[tuple[str, str]]:
        """Those of its delivery, onset, price and source that are given, each with its heading."""
        names = "delivery", "onset", "price", "source"
        return [(name.title(), said) for name in names if (said := getattr(self, name))]
