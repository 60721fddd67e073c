"""One course, played turn by turn. The tracker and `Replay` say how the dice fall."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..dice import Dice
from .events import Event
from .position import Position
from .state import State, happened, played


def ending(at: Position) -> str:
    """How the poison has ended, in its own words."""
    words = at.poison.ending(at.state.outcome or "")
    return f"{words[:1].upper()}{words[1:].removesuffix('.')}."


class Play(ABC):
    """The order of a turn, and what happens in it, in words."""

    def __init__(self, at: Position) -> None:
        self.at = at
        self.said: list[str] = []

    @abstractmethod
    def _fall(self) -> list[int]:
        """The faces of the live dice, after any rerolls."""

    @abstractmethod
    def _rolled(self, dice: Dice, what: str) -> int:
        """The total of the dice for a type of harm, or for some healing."""

    @abstractmethod
    def _happens(self, event: Event, place: int | None) -> bool:
        """Whether an event that is due happens. A remedy has no place among the events."""

    def turn(self) -> None:
        """The next turn. Turn 0 has only events."""
        if not self.at.begun:
            self._events()
            self._set(begun=True)
            return
        self._set(turns=self.at.turns + 1)
        if self.at.state.outcome:
            self.said.append(f"Turn {self.at.turns} passes.")
        else:
            self._roll()
        if self.at.goes_on(self.at.turns):
            self._regain(self.at.victim.recovery if self.at.victim else {}, "Recovery")
            self._events()

    def _set(self, **changes: Any) -> None:
        self.at = replace(self.at, **changes)

    def _amount(self, dice: Dice, what: str) -> int:
        return dice.least if dice.least == dice.most else self._rolled(dice, what)

    def _roll(self) -> None:
        fell, at = self._fall(), self.at
        poison, faces = at.poison, at.faces
        ones, sixes = sum(x <= faces.harm_on for x in fell), sum(x >= faces.cure_on for x in fell)
        rolled = played(poison, at.state, ones, sixes)
        counts = (
            f"{_some(sixes, 'six', 'sixes')} and {_some(ones, 'one', 'ones')}"
            if faces.is_usual
            else f"{sixes} showing {faces.curing}, and {ones} showing {faces.harming}"
        )
        why = " with the dice that are kept" * (rolled.k > ones) + " after Balm" * (rolled.k < ones)
        told = f"{listed(fell)}. That is {counts}" if fell else "no die is left to roll"
        self.said.append(f"Turn {at.turns}: {told}. K is {rolled.k}{why}.")
        self._harm(rolled.k, rolled.spare)
        effects = (poison.effects[k] for k, span in poison.effect_spans.items() if rolled.k in span)
        self.said += [f"Effect: {words.removesuffix('.')}." for words in effects]

        state, left = rolled.state, self.at.left
        self.said += [f"{pool} has run out." for pool in left if at.left[pool] and not left[pool]]
        if poison.victim and self.at.drained.intersection(poison.victim.fatal):
            state = State.over("dead")
        elif at.turns == poison.max_rolls and not state.outcome:
            state = State.over("timed_out")
        elif rolled.resets:
            self.said.append("It starts again from the beginning, and the harm stands.")
        self._become(state)

    def _harm(self, k: int, spare: int) -> None:
        at, victim, taken = self.at, self.at.victim, {}
        for damage in at.poison.levels:
            dice = at.poison.levels.amount(damage, k)
            if victim and not victim.taken(damage, dice):
                self.said += [f"Toughness stops the {dice} {damage}."] if dice else []
            elif dice:
                dealt = self._amount(dice, damage)
                taken[damage] = victim.taken(damage, Dice(dealt)).bonus if victim else dealt
                why = f" ({dealt:,} before toughness)" * (dealt != taken[damage])
                self.said.append(f"Takes {taken[damage]:,} {damage}{why}.")
        if at.poison.levels and not taken:
            self.said.append("No harm.")
        totals = {damage: at.taken.get(damage, 0) + each for damage, each in taken.items()}
        self._set(taken={**at.taken, **totals})
        harmed = at.poison.harmed
        harm = {pool: sum(taken.get(damage, 0) for damage in harmed[pool]) for pool in harmed}
        self._regain({pool: spare * at.poison.healing(pool) for pool in harmed}, "Balm", harm)

    def _regain(self, points: Mapping[str, int], cause: str, harm: Mapping[str, int] = {}) -> None:
        """Any ``harm`` comes at the same time, so only the difference can empty a pool."""
        net = {}
        for pool, lost in self.at.wounds.items():
            net[pool] = harm.get(pool, 0) - points.get(pool, 0)
            if regained := min(points.get(pool, 0), lost + harm.get(pool, 0)):
                self.said.append(f"{cause}: regains {regained:,} {pool}.")
        self.at = self.at.hurt(net)

    def _become(self, state: State) -> None:
        before = self.at.state
        self._set(state=state)
        if state.outcome and not before.outcome:
            self.said.append(ending(self.at))
        elif state.need != before.need:
            self.said.append(f"The cure now needs {self.at.needed}.")

    def _is_due(self, event: Event, place: int) -> bool:
        since = self.at.turns - event.due.most
        return since >= 0 and (since % event.every if event.every else since) == 0

    def _events(self) -> None:
        for place, event in enumerate(self.at.poison.events):
            if event.odds and self._is_due(event, place):
                self._event(event, place)

    def _event(self, event: Event, place: int | None) -> None:
        at, name = self.at, name_of(event, place)
        state = happened(at.poison, at.state, event)
        healed = [pool for pool, lost in at.wounds.items() if lost and event.healing(pool)]
        if place is not None and state == at.state and not (healed or event.toughness):
            return
        if not self._happens(event, place):
            self.said.append(f"{name}: nothing comes of it.")
            return
        self.said.append(f"{name} takes effect.")
        self.at = at.toughened([event])
        for pool in healed:
            self._regain({pool: self._amount(event.healing(pool), f"the healing of {pool}")}, name)
        self._become(state)


def name_of(event: Event, place: int | None) -> str:
    """What the table calls an event."""
    return event.name or ("The remedy" if place is None else f"Event {place + 1}")


def _some(count: int, one: str, many: str) -> str:
    return f"a {one}" if count == 1 else f"{count or 'no'} {many}"


def listed(faces: Sequence[int]) -> str:
    """Faces, as they are read out."""
    return ", ".join(map(str, faces))
