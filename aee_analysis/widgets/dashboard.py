"""Controls on the left; words and pictures that follow them on the right."""

import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from operator import attrgetter
from typing import Any

import ipywidgets as w

from ..inputs import InputError, shown
from ..plots import Chart
from ..words import Summary
from .controls import Control, alert, column, reveal
from .die_words import follow_the_die
from .pictures import Pictures
from .wire import Wire

_PATIENCE = 0.15  # seconds
_CSS = files(__package__).joinpath("dashboard.css").read_text(encoding="utf-8")

Settings = Mapping[str, Any]
"""The value of each control, by name."""


@dataclass(frozen=True)
class View:
    """What to show for some settings."""

    summary: Summary | None = None
    charts: Sequence[Chart] = ()
    html: str = ""
    """Goes under the charts as it is, so escape any text of the user's."""


def watched(name: str, checked: Callable[[Any], object] = lambda given: given) -> Any:
    """A property of a board, kept under ``name``, that redraws the board when it is set."""

    def store(board: "Dashboard", given: object) -> None:
        setattr(board, name, checked(given))
        board.refresh()

    return property(attrgetter(name), store)


class Dashboard(w.HBox):  # type: ignore[misc]
    """Calls ``view`` whenever a control changes.

    A `ValueError` is shown above the results and under the control at fault. The controls keep
    their settings, and the results fade while they are out of date. ``idle`` names the controls
    that do not apply, to disable them.
    """

    def __init__(
        self,
        controls: Mapping[str, Control],
        view: Callable[[Settings], View],
        *,
        arrangement: Sequence[Control | Any] | None = None,
        idle: Callable[[Settings], set[str]] = lambda _: set(),
    ) -> None:
        self.controls, self._view, self._idle = controls, view, idle
        self._moved: Control | None = None
        self._marked: tuple[Control | None, str] = None, ""
        self._held = False
        self.message, self.words, self.below = w.HTML(), w.HTML(), w.HTML()
        self.picture = Pictures()
        self.results = w.VBox([self.words, self.picture, self.below])
        self.results.add_class("aee-results")
        sheet = w.HTML(f"<style>{_CSS}</style>", layout={"display": "none"})
        left = column([sheet, *(arrangement or controls.values())])
        left.add_class("aee-controls")
        reveal(left, arrangement or controls)
        right = w.VBox([Wire(), self.message, self.results])
        right.add_class("aee-answer")
        super().__init__([left, right])
        for name in "aee-dashboard", "tex2jax_ignore", "mathjax_ignore":
            self.add_class(name)
        follow_the_die(controls)
        for control in controls.values():
            control.widget.observe(partial(self._follow, control), "value")
        self.refresh()

    @property
    def settings(self) -> Settings:
        """The value of each control."""
        return {name: control.widget.value for name, control in self.controls.items()}

    @property
    def is_stale(self) -> bool:
        """Whether it cannot show what its controls say."""
        return "aee-stale" in self.results._dom_classes

    def change(self, **values: Any) -> None:
        """Move several controls, and redraw once."""
        with self.holding():
            for name, value in values.items():
                self.controls[name].set(value)
        self.refresh()

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Let controls change without a redraw."""
        before, self._held = self._held, True
        try:
            yield
        finally:
            self._held = before

    def say(self, message: str) -> None:
        """Show a message beside the controls, or clear it."""
        self.message.value = message and alert(message)

    @contextmanager
    def opening(self, name: str) -> Iterator[None]:
        """Say why the file of this name is not opened, or else what its reader had to say."""
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as told:
            try:
                yield
            except ValueError as error:
                self.say(f"{shown(name)} was not opened. {error}")
        if not self.message.value:
            self.say(" ".join(str(x.message) for x in told if issubclass(x.category, UserWarning)))

    def refresh(self) -> None:
        """Show the view for the present settings."""
        if self._held:
            return
        # Each message to the browser delays the picture, so quick redraws send no notice.
        notice = threading.Timer(_PATIENCE, self.results.add_class, ["aee-working"])
        notice.start()
        state: tuple[str, ...] = ("aee-stale",)
        try:
            with self.holding():
                idle = self._idle(self.settings)
                for name, control in self.controls.items():
                    control.widget.disabled = name in idle
                self._show(self._view(self.settings))
            self._blame("")
            state = ()
        except InputError as error:
            labels = {name: each.label for name, each in self.controls.items() if each.label}
            self._blame(error.worded(labels), error.args)
        except ValueError as error:
            self._blame(str(error))
        except KeyboardInterrupt:
            self.say("Stopped. Move a control to go on.")
        finally:
            notice.cancel()
            notice.join()
            self.results._dom_classes = ("aee-results", *state)

    def _follow(self, control: Control, _: object) -> None:
        if not self._held:
            self._moved = control
            self.refresh()
            self._moved = None

    def _blame(self, message: str, parts: Sequence[str] = ()) -> None:
        """Say it, and mark the control that it names, or else the one whose move brought it on."""
        self.say(message)
        marked, before = self._marked
        if message == before:
            return
        if marked:
            marked.mark("")
        named = [
            each
            for name, each in self.controls.items()
            if name in parts or (each.label and message.startswith(each.label))
        ]
        blamed = named[0] if named and self._moved not in named else self._moved
        self._marked = blamed if message else None, message
        if blamed and message:
            blamed.mark(message)

    def _show(self, view: View) -> None:
        self.picture.show(view.charts)
        self.words.value = view.summary._repr_html_() if view.summary else ""
        self.below.value = view.html

    def __repr__(self) -> str:
        return "<Sliders: run this cell in JupyterLab to use them>"
