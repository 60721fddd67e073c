"""How a game stands between two turns, and the course from there."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..harm.victim import Victim
from ..poison.course import Course
from ..poison.events import Event
from ..poison.faces import Faces
from ..poison.moment import Moment, toughened, wounded
from ..poison.poison import Poison
from ..poison.state import IDLE, State
from ..words import counted


@dataclass(frozen=True)
class Position:
    """Once an event's time has been rolled, ``poison`` has it as a number."""

    poison: Poison
    state: State
    wounds: Mapping[str, int]
    taken: Mapping[str, int] = field(default_factory=dict)
    """The harm of each type, before any healing."""
    toughness: Mapping[str, Any] = field(default_factory=dict)
    """What events and remedies have changed of the victim's."""
    turns: int = 0
    begun: bool = False
    """Whether the events before the first roll are past."""

    @classmethod
    def start(cls, poison: Poison) -> Position:
        """Before anything has happened."""
        victim = poison.victim
        wounds = {pool: victim.wounds.get(pool, 0) for pool in victim.pools} if victim else {}
        return cls(poison, State.start(poison), wounds)

    @property
    def _toughening(self) -> list[Event]:
        return [Event(0, toughness=self.toughness)] if self.toughness else []

    @cached_property
    def victim(self) -> Victim | None:
        """Who rolls, with the toughness that is in force."""
        victim = self.poison.victim
        for event in self._toughening:
            victim = toughened(self.poison, victim, event)
        return victim

    @property
    def faces(self) -> Faces:
        """What each face counts as, now."""
        return self.poison.faces.rolled_by(self.victim)

    @property
    def left(self) -> dict[str, int]:
        """The points that the victim has in each pool."""
        pools = self.poison.victim.pools if self.poison.victim else {}
        return {pool: max(size - self.wounds[pool], 0) for pool, size in pools.items()}

    @property
    def is_final(self) -> bool:
        """Whether nothing at all can happen any more."""
        return self.state.outcome not in (None, *IDLE) or self.turns == self.poison.max_rolls

    def goes_on(self, soonest: int) -> bool:
        """Whether the poison is active, or a dose can come after this turn or a later one."""
        deadline = self.poison.max_rolls
        doses = (each.due.ways for each in self.poison.events if each.dose and each.odds)
        comes = (soonest <= turn < (deadline or turn + 1) for ways in doses for turn in ways)
        return not self.is_final and (not self.state.outcome or any(comes))

    def course(self, *remedy: Event) -> Course:
        """What is still to come. A remedy's time counts from now."""
        poison, drained = wounded(self.poison, self.wounds or None)
        events: tuple[Event, ...] = ()
        if not self.begun:  # a moment would take those before the first roll as past
            poison, events = poison.but(events=()), poison.events
        at_once = any(each.after == 0 for each in remedy)
        then = *self._toughening, *((*remedy, *events) if at_once else (*events, *remedy))
        return Course(poison, Moment(self.state, self.turns, then=then, drained=drained))

    @property
    def needed(self) -> str:
        """What the cure still takes, in the die's real faces."""
        need, faces = self.state.need, self.faces
        if faces.is_usual:
            return counted(need, "more six", "more sixes")
        return f"{counted(need, 'more die', 'more dice')} showing {faces.curing}"

    @property
    def dice(self) -> str:
        """Where the dice are."""
        state = self.state
        kept = {"locked": state.locked, "held": state.held, "turned to a six": state.auto}
        parts = [f"{count} {self.faces.worded(how)}" for how, count in kept.items() if count]
        return ", ".join([f"{counted(state.live, 'die', 'dice')} to roll", *parts])
