"""The die: which faces count as sixes and as ones, for one victim, and how to speak of them."""

from __future__ import annotations

from typing import NamedTuple

from ..harm.victim import Victim

MOST_SIDES = 100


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
