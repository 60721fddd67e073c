"""Takes a game through its turns, and says what happens. The rules are those of `poison.state`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..dice import Dice
from ..poison.events import Event
from ..poison.moment import stated, turns_over, wounded
from ..poison.state import State, happened, played
from ..words import counted
from .position import Position
from .questions import Answer, HowMuch, Onward, Question, Whether, WhichFaces


class _UnansweredError(Exception):
    """The answers have run out."""


def ending(at: Position) -> str:
    """How the poison has ended, in its own words."""
    words = at.poison.ending(at.state.outcome or "")
    return f"{words[:1].upper()}{words[1:].removesuffix('.')}."


class Referee:
    """Plays from a position until its answers run out.

    A turn that waits for an answer is played again from its ``start``, with one answer more. So a
    turn is plain code, and a game is plain values.
    """

    def __init__(self, start: Position, remedy: Event | None, answers: Sequence[str]) -> None:
        self.start = self.at = start
        self.remedy = remedy
        """One that is being used, from ``start``."""
        self.used: list[str] = []
        """The answers since ``start``."""
        self.said: list[str] = []
        """What has happened since the last answer."""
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

    def _amount(self, dice: Dice, what: str) -> int:
        if dice.least == dice.most:
            return dice.least
        return self._ask(HowMuch(f"Roll {dice} for {what}. What is the total?", True, dice.ways))

    def _set(self, **changes: Any) -> None:
        self.at = replace(self.at, **changes)

    def _go_on(self) -> bool:
        at = self.at
        untimed = [each for each in at.poison.events if each.due.count and each.odds]
        if self.remedy:
            self._event(self.remedy, self.remedy.name or "The remedy")
        elif not at.goes_on(at.turns + at.begun):
            return False
        elif untimed:
            self._time(untimed[0])
        elif at.begun:
            self._turn()
        else:
            self._events()
            self._set(begun=True)
        return True

    def _time(self, event: Event) -> None:
        at, events = self.at, list(self.at.poison.events)
        place, soonest = events.index(event), at.turns + at.begun
        name, due = _name(event, place), event.due
        turn = due.most
        if turn >= soonest or event.every:
            words = f"{name}: roll {due} for the turn after which it is due."
            turn = self._ask(HowMuch(words, False, due.ways, soonest * (turn >= soonest)))
            self.said.append(f"{name}: due after turn {turn}.")
        events[place] = event.but(after=turn)
        self._set(poison=at.poison.but(events=events))
        if turn < soonest:
            self.at = _with_past(self.at, [events[place]])

    def _turn(self) -> None:
        self._set(turns=self.at.turns + 1)
        if not self.at.state.live:
            self._ask(Onward(f"Turn {self.at.turns}: no dice to roll. Say next.", False))
            self.said += [f"Turn {self.at.turns} passes."] if self.at.state.outcome else []
        if not self.at.state.outcome:
            self._roll()
        if self.at.goes_on(self.at.turns):
            victim = self.at.poison.victim
            self._regain(victim.recovery if victim else {}, "Recovery")
            self._events()

    def _fall(self) -> list[int]:
        faces, live = self.at.faces, self.at.state.live
        if not live:
            return []
        words = f"Turn {self.at.turns}: roll {live}d{faces.die}."
        fell = self._ask(WhichFaces(words, False, live, faces.die))
        if again := sorted(face for face in fell if face <= faces.harm_on)[: faces.rerolls]:
            self.said.append(f"Turn {self.at.turns}: {_listed(fell)}, before rerolls.")
            words = f"Reroll {counted(len(again), 'die', 'dice')} that showed {faces.harming}."
            new = self._ask(WhichFaces(words, True, len(again), faces.die))
            for old, face in zip(again, new, strict=True):
                fell.remove(old)
                fell.append(face)
        return fell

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
        shown = f"{_listed(fell)}. That is {counts}" if fell else "no die is left to roll"
        self.said.append(f"Turn {at.turns}: {shown}. K is {rolled.k}{why}.")
        self._harm(rolled.k, rolled.spare)
        effects = (poison.effects[k] for k, span in poison.effect_spans.items() if rolled.k in span)
        self.said += [f"Effect: {words.removesuffix('.')}." for words in effects]

        state, left = rolled.state, self.at.left
        self.said += [f"{pool} has run out." for pool in left if at.left[pool] and not left[pool]]
        if poison.victim and not all(left[pool] for pool in poison.victim.fatal):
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
        wounds = dict(at.wounds)
        for pool, types in at.poison.harmed.items():
            wounds[pool] += sum(taken.get(damage, 0) for damage in types)
        totals = {damage: at.taken.get(damage, 0) + each for damage, each in taken.items()}
        self._set(wounds=wounds, taken={**at.taken, **totals})
        self._regain({pool: spare * at.poison.healing(pool) for pool in at.poison.harmed}, "Balm")

    def _regain(self, points: Mapping[str, int], cause: str) -> None:
        wounds = dict(self.at.wounds)
        for pool in wounds:
            if regained := min(points.get(pool, 0), wounds[pool]):
                wounds[pool] -= regained
                self.said.append(f"{cause}: regains {regained:,} {pool}.")
        self._set(wounds=wounds)

    def _become(self, state: State) -> None:
        before = self.at.state
        self._set(state=state)
        if state.outcome and not before.outcome:
            self.said.append(ending(self.at))
        elif state.need != before.need:
            self.said.append(f"The cure now needs {self.at.needed}.")

    def _events(self) -> None:
        for place, event in enumerate(self.at.poison.events):
            since = self.at.turns - event.due.most
            if since == 0 or (since > 0 and event.every and since % event.every == 0):
                self._event(event, _name(event, place))

    def _event(self, event: Event, name: str) -> None:
        at = self.at
        state = happened(at.poison, at.state, event)
        healed = [pool for pool, lost in at.wounds.items() if lost and event.healing(pool)]
        if not self.remedy and not (
            event.odds and (state != at.state or healed or event.toughness)
        ):
            return
        if event.odds < 1:
            when = f", after turn {at.turns}" * bool(at.turns)
            words = f"{name}{when}: does it {'happen' if event.dose else 'work'} ({event.chance})?"
            if not self._ask(Whether(words, bool(self.remedy), event.odds)):
                self.said.append(f"{name}: nothing comes of it.")
                return
        self.said.append(f"{name} takes effect.")
        if event.toughness:
            self._set(toughness={**at.toughness, **event.toughness})
        for pool in healed:
            self._regain({pool: self._amount(event.healing(pool), f"the healing of {pool}")}, name)
        self._become(state)


def _name(event: Event, place: int) -> str:
    return event.name or f"Event {place + 1}"


def _some(count: int, one: str, many: str) -> str:
    return f"a {one}" if count == 1 else f"{count or 'no'} {many}"


def _listed(faces: Sequence[int]) -> str:
    return ", ".join(map(str, faces))


def _with_past(at: Position, events: Sequence[Event]) -> Position:
    """Of events that are skipped, only toughness is not among the figures that are stated."""
    sure = sorted((each for each in events if each.odds == 1), key=lambda each: each.due.most)
    changes = {key: value for each in sure for key, value in each.toughness.items()}
    return replace(at, toughness={**at.toughness, **changes})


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
    wounds = {**at.wounds, **said.get("wounds", {})}
    wounded(poison, wounds or None)
    begun = at.begun or bool(said.keys() - {"wounds"})
    soonest = at.turns + at.begun
    timed = (each for each in poison.events if not each.due.count)
    past = [each for each in timed if soonest <= each.due.most < turns + begun]
    return _with_past(replace(at, state=state, wounds=wounds, turns=turns, begun=begun), past)
