"""How a game stands between two turns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..harm.victim import Victim
from ..harm.wounds import DEAD
from ..markov import Gauge, Reward
from ..words import counted
from .events import Event
from .faces import Faces
from .moment import Moment, toughened, wounded
from .poison import Poison
from .state import IDLE, State

_NOTHING = Reward.of(np.zeros(1, int))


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
    drained: frozenset[str] = frozenset()
    """The pools that have ever run out."""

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
        return {pool: self._pools[pool] - lost for pool, lost in self.wounds.items()}

    @property
    def _pools(self) -> Mapping[str, int]:
        return self.poison.victim.pools if self.poison.victim else {}

    def hurt(self, net: Mapping[str, int]) -> Position:
        """With so many more points lost from each pool, or regained if it is negative."""
        wounds = dict(self.wounds)
        for pool in wounds.keys() & net:
            gauge = Gauge(pool, self._pools[pool], 0, DEAD, (), _NOTHING, _NOTHING)
            wounds[pool] = int(gauge.advance(np.array(wounds[pool]), net[pool], 0))
        empty = {pool for pool in wounds if wounds[pool] == self._pools[pool]}
        return replace(self, wounds=wounds, drained=self.drained | empty)

    def toughened(self, events: Iterable[Event]) -> Position:
        """With the toughness that these events bring, one after another."""
        changes = {key: value for each in events for key, value in each.toughness.items()}
        return replace(self, toughness={**self.toughness, **changes})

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

    def onward(self, *remedy: Event) -> tuple[Poison, Moment]:
        """What the `Course` from here is made of. A remedy's time counts from now."""
        moment = Moment(self.state, self.turns, drained=self.drained)
        poison, moment = wounded(self.poison, moment, self.wounds or None)
        events: tuple[Event, ...] = ()
        if not self.begun:  # a moment would take those before the first roll as past
            poison, events = poison.but(events=()), poison.events
        at_once = any(each.after == 0 for each in remedy)
        then = *self._toughening, *((*remedy, *events) if at_once else (*events, *remedy))
        return poison, replace(moment, then=then)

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
