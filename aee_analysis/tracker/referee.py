"""Takes a game through its turns, asking the table for all that only dice can tell."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..dice import Dice
from ..poison.events import Event
from ..poison.moment import known_past, stated, turns_over
from ..poison.play import Play, listed, name_of
from ..poison.position import Position
from ..poison.state import State
from ..words import counted
from .questions import Answer, HowMuch, Onward, Question, Whether, WhichFaces


class _UnansweredError(Exception):
    """The answers have run out."""


class Referee(Play):
    """Plays from a position until its answers run out.

    A turn that waits for an answer is played again from its ``start``, with one answer more. So a
    turn is plain code, and a game is plain values.
    """

    def __init__(self, start: Position, remedy: Event | None, answers: Sequence[str]) -> None:
        super().__init__(start)
        self.start = start
        self.remedy = remedy
        """One that is being used, from ``start``."""
        self.used: list[str] = []
        """The answers since ``start``."""
        self.question: Question[Any] | None = None
        """What it waits for, unless the course is over."""
        self._answers = list(answers)
        try:
            while self._go_on():
                self.start, self.remedy, self.used = self.at, None, []
        except _UnansweredError as stop:
            (self.question,) = stop.args

    def _ask(self, question: Question[Answer]) -> Answer:
        if not self._answers:
            raise _UnansweredError(question)
        self.used.append(self._answers.pop(0))
        self.said = []
        return question.read(self.used[-1])

    def _rolled(self, dice: Dice, what: str) -> int:
        return self._ask(HowMuch(f"Roll {dice} for {what}. What is the total?", True, dice.ways))

    def _happens(self, event: Event, place: int | None) -> bool:
        if event.odds == 1:
            return True
        when = name_of(event, place) + f", after turn {self.at.turns}" * bool(self.at.turns)
        words = f"{when}: does it {'happen' if event.dose else 'work'} ({event.chance})?"
        return self._ask(Whether(words, place is None, event.odds))

    def _go_on(self) -> bool:
        at = self.at
        untimed = [each for each in at.poison.events if each.due.count and each.odds]
        if self.remedy:
            self._event(self.remedy, None)
        elif not at.goes_on(at.turns + at.begun):
            return False
        elif untimed:
            self._time(untimed[0])
        else:
            if at.begun and not at.state.live:
                self._ask(Onward(f"Turn {at.turns + 1}: no dice to roll. Say next.", False))
            self.turn()
        return True

    def _time(self, event: Event) -> None:
        at, events = self.at, list(self.at.poison.events)
        place, soonest = events.index(event), at.turns + at.begun
        name, due = name_of(event, place), event.due
        turn = due.most
        if turn >= soonest or event.every:
            words = f"{name}: roll {due} for the turn after which it is due."
            turn = self._ask(HowMuch(words, False, due.ways, soonest * (turn >= soonest)))
            self.said.append(f"{name}: due after turn {turn}.")
        events[place] = event.but(after=turn)
        self._set(poison=at.poison.but(events=events))
        if turn < soonest:
            self.at = self.at.toughened(known_past([events[place]], turn))

    def _fall(self) -> list[int]:
        faces, live = self.at.faces, self.at.state.live
        if not live:
            return []
        words = f"Turn {self.at.turns}: roll {live}d{faces.die}."
        fell = self._ask(WhichFaces(words, False, live, faces.die))
        if again := sorted(face for face in fell if face <= faces.harm_on)[: faces.rerolls]:
            self.said.append(f"Turn {self.at.turns}: {listed(fell)}, before rerolls.")
            words = f"Reroll {counted(len(again), 'die', 'dice')} that showed {faces.harming}."
            new = self._ask(WhichFaces(words, True, len(again), faces.die))
            for old, face in zip(again, new, strict=True):
                fell.remove(old)
                fell.append(face)
        return fell


def restated(at: Position, given: Mapping[str, Any]) -> Position:
    """A position with some figures changed: those of `Course.now`, or the ``sixes`` so far."""
    poison, state, said = at.poison, at.state, dict(given)
    if "sixes" in said:
        if "need" in said or poison.worse or poison.rises or any(x.dose for x in poison.events):
            raise ValueError("Here the target can change. Say how many more, as in '2 needed'.")
        said["need"] = max(poison.t - said["sixes"], 0)
    if said.keys() - {"wounds", "rolls"}:
        known: dict[str, Any] = dict.fromkeys(State._fields)
        is_fresh = not at.turns and state == State.start(poison)
        if not (is_fresh or state.outcome):  # else dice that may have moved must be stated
            moved = said.keys() & {"locked", "held", "auto"} and not poison.exhaustion
            known = state._asdict() | ({"live": None} if moved else {})
        state = stated(poison, known | said)
    turns = turns_over(poison, said.get("rolls", at.turns))
    if turns < at.turns:
        raise ValueError(f"Turn {at.turns} is over already. To go back, undo.")
    at = at.hurt({pool: lost - at.wounds[pool] for pool, lost in said.get("wounds", {}).items()})
    at.onward()  # it refuses wounds that kill
    begun = at.begun or bool(said.keys() - {"wounds"})
    soonest = at.turns + at.begun
    timed = (each for each in poison.events if not each.due.count)
    past = [each for each in timed if soonest <= each.due.most < turns + begun]
    return replace(at, state=state, turns=turns, begun=begun).toughened(known_past(past, turns))
