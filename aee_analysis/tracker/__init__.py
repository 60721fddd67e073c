"""The tracker: one course, played at the table, with the odds from wherever it stands."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from ..harm.types import ByType
from ..inputs import InputError, shown
from ..poison.course import Course
from ..poison.events import Event, check_types, line_of
from ..poison.files import dumps, loads
from ..poison.play import ending
from ..poison.poison import Poison
from ..poison.position import Position
from ..poison.summary import title
from ..poison.systems import engine_only
from ..tabular import Tabular
from ..words import Summarised, Summary, amount, percent
from .questions import Question
from .referee import Referee, restated
from .typed import read_remedy, read_state

FORMAT = 1
Remedy = str | Mapping[str, Any] | Event
_SPOKEN = {"live": "The dice to roll (say '3 dice to roll')", "held": "The held dice ('1 held')"}


def track(poison: Poison, now: str = "") -> Tracker:
    """Play a poison from its start, or from a state such as ``"two sixes and 7 HP left"``.

    >>> track(Poison(3, 2)).enter("1 6 4").said
    ('Turn 1: 1, 6, 4. That is a six and a one. K is 1.', 'The cure now needs 1 more six.')
    """
    return Tracker.of(poison).now(now) if now else Tracker.of(poison)


@dataclass(frozen=True, eq=False, repr=False)
class Tracker(Summarised):
    """A game so far. It never changes: each move gives a new one."""

    poison: Poison
    _referee: Referee
    said: tuple[str, ...]
    """What the last move brought about."""
    earlier: Tracker | None = None
    entry: str = ""
    """The last move, as it could be typed."""

    @classmethod
    def of(cls, poison: Poison) -> Tracker:
        """A game that has not begun."""
        engine_only(poison, "The tracker")
        referee = Referee(Position.start(poison), None, [])
        return cls(poison, referee, tuple(referee.said))

    @property
    def position(self) -> Position:
        """The need, the dice, the wounds and the turns that are over."""
        return self._referee.at if self._referee.used else self._referee.start

    @property
    def question(self) -> Question[Any] | None:
        """What it waits to be told, unless the course is over."""
        return self._referee.question

    @property
    def outcome(self) -> str | None:
        """How the course ended, once it is over."""
        return None if self.question else self.position.state.outcome

    @property
    def prompt(self) -> str:
        """What to do next."""
        return self.question.words if self.question else f"It is over. {ending(self.position)}"

    def enter(self, typed: str, random: Random | None = None) -> Tracker:
        """Answer the `prompt`, or say ``roll``, ``undo``, ``use`` a remedy or ``now`` a state."""
        if not isinstance(typed, str):
            raise ValueError(f"Give the dice as text, such as '1 3 6', not {shown(typed)}.")
        line = " ".join(typed.split())
        word, _, rest = line.partition(" ")
        if line.lower() in ("roll", "undo"):
            return self.roll(random) if line.lower() == "roll" else self.undo()
        if word.lower() in ("use", "now"):
            return self.use(rest) if word.lower() == "use" else self.now(rest)
        game, said = self, list[str]()
        for answer in re.split(" ?; ?", line):
            game = game._answered(answer)
            said += game.said
        return Tracker(self.poison, game._referee, tuple(said), self, line)

    def roll(self, random: Random | int | None = None) -> Tracker:
        """Answer by chance, with any rerolls and harm that follow. It takes a seed too."""
        random = random if isinstance(random, Random) else Random(random)
        game, answers = self, list[str]()
        while not answers or (game.question and game.question.follows):
            answers.append(game._asked().rolled(random))
            game = game._answered(answers[-1])
        return self.enter("; ".join(answers))

    def use(self, remedy: Remedy) -> Tracker:
        """Use a remedy now: ``"cure, 75%"``, ``"2 sixes"``, ``"heal 2d4+2"`` or ``"bonus 1"``."""
        event = self._remedy(remedy)
        referee = Referee(self._between_turns(), event, [])
        entry = "use " + line_of(event).removeprefix("after=0, ")
        return Tracker(self.poison, referee, tuple(referee.said), self, entry)

    def now(self, state: str) -> Tracker:
        """Say how things stand: ``"two sixes, one die locked and 7 HP left"``."""
        victim = self.poison.victim
        given = read_state(state, victim.pools if victim else ByType())
        # Until the first move, no event is past: the state may stand in for those that are.
        at = self._between_turns() if self.earlier else Position.start(self.poison)
        try:
            referee = Referee(restated(at, given), None, [])
        except InputError as error:
            raise ValueError(error.worded(_SPOKEN)) from None
        said = f"As things stand: {state.strip().removesuffix('.')}.", *referee.said
        return Tracker(self.poison, referee, said, self, f"now {state}")

    def undo(self) -> Tracker:
        """The game before the last move."""
        if not self.earlier:
            raise ValueError("There is nothing to undo.")
        return self.earlier

    def _asked(self) -> Question[Any]:
        if not self.question:
            raise ValueError(f"{self.prompt} There is nothing more to roll.")
        return self.question

    def _answered(self, answer: str) -> Tracker:
        self._asked()
        last = self._referee
        referee = Referee(last.start, last.remedy, [*last.used, answer])
        return Tracker(self.poison, referee, tuple(referee.said))

    @property
    def has_odds(self) -> bool:
        """Whether it goes on, and is not part of the way through a turn or a remedy."""
        return bool(self.question) and not (self._referee.used or self._referee.remedy)

    def _between_turns(self) -> Position:
        if self.question and not self.has_odds:
            raise ValueError(f"Finish this first. {self.prompt}")
        if self.position.is_final:
            raise ValueError(f"{self.prompt} To go back, undo.")
        return self.position

    def _remedy(self, remedy: Remedy) -> Event:
        event, victim = read_remedy(remedy), self.poison.victim
        if event.heal and not victim:
            raise ValueError("The remedy heals, but there is no victim.")
        try:
            check_types(event, [*self.poison.levels], victim)
        except ValueError as error:
            raise ValueError(f"The remedy: {error}") from None
        return event

    @cached_property
    def course(self) -> Course:
        """All that is still to come, with no remedy."""
        self._asked()
        return Course(*self._between_turns().onward())

    def courses(self, remedy: Remedy) -> dict[str, Course]:
        """What is to come with a remedy used not at all, now, or after the next roll."""
        event, at = self._remedy(remedy), self.position
        return {
            "not at all": self.course,
            "now": Course(*at.onward(event)),
            "after the next roll": Course(*at.onward(event.but(after=1))),
        }

    def odds(self, remedy: Remedy | None = None) -> Tabular | Summary:
        """The main figures of `course`, or of `courses`."""
        if not self.has_odds:
            why = "They come back once this is answered." if self.question else "It is over."
            return Summary("The odds from here", (("", why),))
        named = {"": self.course} if remedy is None else self.courses(remedy)
        courses = named.values()
        rows = [
            [self.poison.ending(outcome), *(percent(each.chances[outcome]) for each in courses)]
            for outcome in self.poison.outcomes
            if any(each.chances[outcome] for each in courses)
        ]
        rows.append(["more rolls, on average", *(_mean(each.rolls.mean) for each in courses)])
        rows += [
            [f"more {damage}, on average", *(_mean(each.harm[damage].mean) for each in courses)]
            for damage in self.poison.levels
        ]
        headings = ["The odds from here" if remedy is None else "With the remedy used", *named]
        return Tabular(headings, rows, right=range(1, len(headings)), keys=1)

    def _moves(self) -> Iterator[Tracker]:
        """This game and each one before it."""
        game: Tracker | None = self
        while game:
            yield game
            game = game.earlier

    @property
    def story(self) -> list[str]:
        """All that has happened, a line to a move."""
        return [" ".join(game.said) for game in self._moves() if game.said][::-1]

    def summary(self) -> Summary:
        """What the last move brought about, and how things stand."""
        at, victim = self.position, self.poison.victim
        lines = [("Just now", " ".join(self.said))] if self.said else []
        if at.state.outcome:
            lines.append(
                ("The poison", ending(at) + " Another dose may come." * bool(self.question))
            )
        else:
            lines.append(("The poison", f"The cure needs {at.needed}. {at.dice}."))
        if victim:
            left = (f"{n:,} of {victim.pools[pool]:,} {pool}" for pool, n in at.left.items())
            lines.append((victim.name or "The victim", f"{', '.join(left)} left."))
        if taken := ", ".join(f"{n:,} {damage}" for damage, n in at.taken.items()):
            lines.append(("Harm so far", f"{taken}."))
        return Summary(title(self.poison), tuple(lines))

    def data(self) -> dict[str, Any]:
        """The whole game as plain data, fit for JSON."""
        moves = [game.entry for game in self._moves() if game.earlier]
        return {"format": FORMAT, "poison": dumps(self.poison), "moves": moves[::-1]}

    @classmethod
    def restored(cls, data: object) -> Tracker:
        """The game that `data` gave, with every move still there to undo."""
        match data:
            case {"format": 1, "poison": str(poison), "moves": list(moves)}:
                game = cls.of(loads(poison))
            case _:
                raise ValueError("This is not a saved game, or it is from a later release.")
        for number, move in enumerate(moves, 1):
            try:
                game = game.enter(move)
            except ValueError as error:
                raise ValueError(f"Move {number} of the saved game is at fault. {error}") from None
        return game


def _mean(mean: float) -> str:
    return "no average" if mean == math.inf else amount(mean)
