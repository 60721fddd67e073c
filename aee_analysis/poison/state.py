"""Where a poison stands between turns, and what one roll or one event does to that."""

from typing import Any, NamedTuple

import numpy as np

from .events import Event
from .poison import Poison
from .roll import Pool, Rules, roll

ACTIVE = -1
IDLE = "cured", "burnt_out", "out_of_dice"
"""The endings of a spell, after which a dose starts the poison again."""


class State(NamedTuple):
    """The need and the dice of `Pool`. Each is a number, or an array with one for many states."""

    need: Any
    live: Any
    locked: Any = 0
    held: Any = 0
    auto: Any = 0
    ended: Any = ACTIVE
    """The place of an outcome in `Poison.outcomes`, once the poison is not active."""

    @classmethod
    def start(cls, poison: Poison) -> "State":
        """Where a course begins, and where a reset or a new spell takes it."""
        return cls(poison.t, poison.n - poison.held, 0, poison.held)

    @classmethod
    def over(cls, outcome: str) -> "State":
        """A poison that has ended so."""
        return cls(0, 0, ended=Poison.outcomes.index(outcome))

    @property
    def dice(self) -> Pool:
        """Where the dice are."""
        return Pool(self.live, self.locked, self.held, self.auto)

    @property
    def outcome(self) -> str | None:
        """How it has ended, if it has."""
        return None if self.ended == ACTIVE else Poison.outcomes[self.ended]

    def unless(self, flags: Any, other: "State") -> "State":
        """The other state where the flags are set."""
        pairs = zip(other, self, strict=True)
        if np.ndim(flags):
            return State(*(np.where(flags, new, old) for new, old in pairs))
        return State(*map(int, other if flags else self))


class Played(NamedTuple):
    """What one roll did, leaving the victim and the deadline aside."""

    state: State
    k: int
    spare: int
    """Points of Balm that found no one to cancel."""
    resets: bool


def played(poison: Poison, state: State, ones: int, sixes: int) -> Played:
    """What comes of live dice that show so many ones and sixes."""
    rolled = roll(Rules.of(poison), state.dice, *np.array([ones, sixes]))
    resets = rolled.resets and not rolled.fails and state.need > rolled.cures
    after = (
        State(state.need + rolled.change, *rolled.pool)
        .unless(rolled.runs_out, State.over("out_of_dice"))
        .unless(rolled.burns_out, State.over("burnt_out"))
        .unless(rolled.resets, State.start(poison))
        .unless(rolled.fails, State.over("failed"))
        .unless(state.need <= rolled.cures, State.over("cured"))
    )
    return Played(after, int(rolled.k), int(rolled.spare), bool(resets))


def dosed(poison: Poison, state: State) -> State:
    """An active poison after another dose."""
    held = np.minimum(poison.held, poison.n - state.locked - 1)
    return State(state.need + poison.t, poison.n - state.locked - held, state.locked, held)


def happened(poison: Poison, state: State, event: Event) -> State:
    """What comes of an event's ``dose``, ``sixes`` and ``cure``."""
    if event.dose:
        state = dosed(poison, state).unless(state.ended != ACTIVE, State.start(poison))
    if event.sixes or event.cure:
        need, is_active = state.need - event.sixes, state.ended == ACTIVE
        state = state.unless(is_active, state._replace(need=need))
        state = state.unless(is_active & ((need <= 0) | event.cure), State.over("cured"))
    return state
