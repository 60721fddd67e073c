"""The die: which faces count as sixes and as ones, for one victim, and how to speak of them."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..harm.victim import Victim

MOST_SIDES = 100

_NOUNS = {"six": "success", "sixes": "successes", "one": "setback", "ones": "setbacks"}
_NOUN = r"\b(?:[Ss]ix(?:es)?|[Oo]nes|(?:(?<=\ba )|(?<=each )|(?<=held )|(?<=no ))one)\b"
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Faces(NamedTuple):
    """A face of ``cure_on`` or more is a six, and one of ``harm_on`` or less is a one."""

    die: int = 6
    cure_on: int = 6
    harm_on: int = 1
    rerolls: int = 0
    """How many of each roll's ones are rolled again."""

    def rolled_by(self, victim: Victim | None) -> Faces:
        """With a victim's bonus and rerolls."""
        if not victim:
            return self
        cure_on = min(max(self.cure_on - victim.bonus, self.harm_on + 1), self.die)
        return self._replace(cure_on=cure_on, rerolls=victim.rerolls)

    @property
    def sixes(self) -> int:
        """How many faces count as a six."""
        return self.die - self.cure_on + 1

    @property
    def blanks(self) -> int:
        """How many faces count as nothing."""
        return self.cure_on - self.harm_on - 1

    @property
    def is_usual(self) -> bool:
        """Whether the sixes and the ones are just that."""
        return (self.die, self.cure_on, self.harm_on) == (6, 6, 1)

    @property
    def curing(self) -> str:
        """The faces that cure: ``8 or more``."""
        return f"{self.cure_on}" + " or more" * (self.cure_on < self.die)

    @property
    def harming(self) -> str:
        """The faces that harm: ``3 or less``."""
        return f"{self.harm_on}" + " or less" * (self.harm_on > 1)

    @property
    def meaning(self) -> str:
        """What `worded` calls each face."""
        return f"{self.curing} is a success, and {self.harming} is a setback"

    @property
    def k_label(self) -> str:
        """What K is, for an axis."""
        return "K (ones showing)" if self.is_usual else f"K (dice showing {self.harming})"

    def until(self, n: int, t: int) -> str:
        """The roll in a few words.

        >>> Faces().until(5, 4), Faces(10, 8).until(5, 4)
        ('5 dice until 4 sixes', '5d10 until four show 8 or more')
        """
        if self.is_usual:
            return f"{n} {'die' if n == 1 else 'dice'} until {t:,} six{'es' * (t > 1)}"
        count = _COUNTS[t - 1] if t <= len(_COUNTS) else f"{t:,}"
        harm = f", with harm on {self.harming}" * (self.harm_on > 1)
        return f"{n}d{self.die} until {count} show{'s' * (t == 1)} {self.curing}{harm}"

    def worded(self, rule: str) -> str:
        """One of our own sentences about sixes and ones, made true of these faces.

        >>> Faces(10, 8).worded("Ignore one six. Sixes cancel a one each.")
        'Ignore one success. Successes cancel a setback each.'
        """

        def noun(found: re.Match[str]) -> str:
            word = _NOUNS[found[0].lower()]
            return word.title() if found[0].istitle() else word

        return rule if self.is_usual else re.sub(_NOUN, noun, rule)
