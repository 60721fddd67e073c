"""The moment that the faces of some rolls lead to."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ..dice import Dice
from ..inputs import InputError, shown, whole
from .events import Event, called
from .moment import Moment, known_past, wounded
from .play import Play
from .poison import Poison
from .position import Position


def replayed(
    poison: Poison, moment: Moment | None, rolls: Sequence[Any], wounds: Any
) -> tuple[Poison, Moment]:
    """The poison, with the ``wounds`` or else those that the rolls dealt, and the moment."""
    at = Position.start(poison)
    at = replace(at, wounds={pool: at.wounds[pool] for pool in poison.harmed if wounds is None})
    if moment:
        if moment.then:
            raise ValueError("The events in then count from one moment. Add them after the faces.")
        at = replace(at, state=moment.state, turns=moment.rolls, begun=True, drained=moment.drained)
        at = at.hurt({pool: at.left.get(pool, 0) for pool in moment.empty})
        at = at.toughened(known_past(poison.events, moment.rolls, moment.done))
    moment = moment or Moment(at.state)
    at = Replay(at, moment.done, rolls).at
    moment = replace(moment, state=at.state, rolls=at.turns, drained=at.drained)
    return wounded(poison, moment, (at.wounds or None) if wounds is None else wounds)


class Replay(Play):
    """It refuses whatever the faces do not tell. A rolled time is as late as it can be."""

    def __init__(self, at: Position, done: frozenset[int], rolls: Sequence[Any]) -> None:
        super().__init__(at)
        self._done, self._rolls, self._count = done, rolls, 0
        while self._count < len(rolls) or not self.at.begun:
            self.turn()
            if not (at := self.at).goes_on(at.turns + 1):
                ending = at.poison.ending(at.state.outcome or "")
                raise ValueError(f"The course is over by turn {at.turns}: {ending}.")

    def _fall(self) -> list[int]:
        faces, live = self._rolls[self._count], self.at.state.live
        self._count += 1
        name = f"Roll {self._count}"
        if isinstance(faces, str) or not isinstance(faces, Iterable):
            raise InputError(name, f" must list its faces, such as [1, 3, 6], not {shown(faces)}.")
        fell = [whole(f"Each face of {name.lower()}", x, 1, self.at.poison.die) for x in faces]
        if len(fell) != live:
            raise InputError(name, f" needs a face for each live die: {live}, not {len(fell)}.")
        return fell

    def _rolled(self, dice: Dice, what: str) -> int:
        poison = self.at.poison
        followed = any(what in poison.harmed[pool] for pool in self.at.wounds)
        if what in poison.levels and not followed:
            return dice.least
        raise InputError("wounds", f" must be given, as the faces do not say what {dice} rolled.")

    def _is_due(self, event: Event, place: int) -> bool:
        if event.every and event.due.count:  # once it has begun, it may be due after any turn
            return place in self._done or self.at.turns >= event.due.most
        return super()._is_due(event, place) and bool(event.every or place not in self._done)

    def _happens(self, event: Event, place: int | None) -> bool:
        if event.odds < 1 or event.due.count:
            raise ValueError(
                f"{called((place or 0) + 1, event.name)} was due by turn {self.at.turns}, and the "
                "faces do not say whether it happened, or when. Give the state to now."
            )
        return True
