"""The tracker: a course played at the table, one roll at a time."""

import html
from collections.abc import Callable
from functools import partial

import ipywidgets as w

from ..poison.poison import Poison
from ..tracker import Tracker
from ..tracker.questions import Onward, Whether
from ..tracker.typed import REMEDIES
from .controls import alert, button, line, note, reveal, tucked
from .dashboard import Dashboard, Settings, View
from .entry import entry

_RECENT = 200
"""The lines of the story that are shown."""


_button = partial(button, flex="1 1 0")


class TrackerBoard(Dashboard):
    """Its `tracker` is the game so far. ``on_move`` is given each new one, to keep."""

    def __init__(
        self, game: Poison | Tracker, on_move: Callable[[Tracker], object] = lambda _: None
    ) -> None:
        self.tracker = game if isinstance(game, Tracker) else Tracker.of(game)
        self._on_move = on_move
        self._dropped: Tracker | None = None
        self.question, self.refusal = w.HTML(), w.HTML()
        self.answer = entry("It fell as", self.enter)
        self.state = entry("Now", lambda typed: self.enter(f"now {typed}"))
        state_help = note(
            "Such as: two sixes, one die locked and 7 HP left. Then press Enter. What you leave "
            "out stays as it is."
        )
        remedy = line(
            "Remedy",
            help=f"Such as {REMEDIES}. Press Enter to see what it would do to the odds.",
        )
        self.yes = _button("Yes", lambda: self.enter("yes"))
        self.no = _button("No", lambda: self.enter("no"))
        self.roll = _button("Roll for me", lambda: self.enter("roll"), "primary")
        self.undo = _button("Undo", self._undo)
        self.again = _button("Start again", self._again)
        self.use = _button("Use it now", lambda: self.enter(f"use {remedy.widget.value}"))
        self._choice = w.HBox([self.yes, self.no])
        arrangement = [
            self.question,
            self.answer,
            note("Type what you rolled and press Enter, or have it rolled."),
            self._choice,
            self.refusal,
            w.HBox([self.roll, self.undo, self.again]),
            remedy,
            w.HBox([self.use]),
            tucked("Set how things stand", [self.state, state_help]),
        ]
        super().__init__({"remedy": remedy}, self._view_of, arrangement=arrangement)

    @property
    def poison(self) -> Poison:
        """The poison that is being played."""
        return self.tracker.poison

    @poison.setter
    def poison(self, poison: Poison) -> None:
        self.show(poison)

    def show(self, game: Poison | Tracker) -> None:
        """Start on another poison, or take up a game. Undo, at once, brings back the last one."""
        dropped = self.tracker
        self._move(game if isinstance(game, Tracker) else Tracker.of(game))
        self._dropped = dropped if dropped.earlier else self._dropped
        self.undo.disabled = not (self._dropped or self.tracker.earlier)

    def enter(self, typed: str) -> bool:
        """Make a move as `Tracker.enter` does. One that is refused changes nothing."""
        try:
            tracker = self.tracker.enter(typed)
        except ValueError as error:
            self.refusal.value = alert(error)
            return False
        self._dropped = None
        self._move(tracker)
        return True

    def _move(self, tracker: Tracker) -> None:
        self.tracker, self.refusal.value = tracker, ""
        self.refresh()
        self._on_move(tracker)

    def _undo(self) -> None:
        dropped, self._dropped = self._dropped, None
        self._move(dropped or self.tracker.undo())

    def _again(self) -> None:
        self.show(self.poison)

    def _view_of(self, settings: Settings) -> View:
        tracker, remedy = self.tracker, settings["remedy"].strip()
        asks_whether = isinstance(tracker.question, Whether)
        prompt = f'<b style="font-size:1.15em">{html.escape(tracker.prompt)}</b>'
        self.question.value = (
            f'<div role="status" style="min-height:3.2em;line-height:1.5">{prompt}</div>'
        )
        reveal(self._choice, asks_whether)
        self.answer.label = "Yes or no" if asks_whether else "It fell as"
        self.roll.description = "Next" if isinstance(tracker.question, Onward) else "Roll for me"
        self.roll.disabled = self.answer.disabled = not tracker.question
        self.undo.disabled = not (tracker.earlier or self._dropped)
        self.again.disabled, self.use.disabled = not tracker.earlier, not remedy
        odds = self._odds(remedy) if tracker.question else ""
        story = "".join(f"<div>{html.escape(each)}</div>" for each in tracker.story[-_RECENT:])
        story = story and f"<details><summary>The story so far</summary>{story}</details>"
        return View(tracker.summary(), html=odds + story)

    def _odds(self, remedy: str) -> str:
        """The game goes on without a remedy's odds, or without any."""
        try:
            return self.tracker.odds(remedy or None)._repr_html_()
        except ValueError as error:
            return alert(error) + (self._odds("") if remedy else "")


def tracker(game: Poison | Tracker) -> TrackerBoard:
    """Boxes and buttons to play a poison, or to go on with a game."""
    return TrackerBoard(game)
