"""The explorer: move the sliders until a poison feels right."""

import copy
import dataclasses
import math
import time
from typing import Any

import ipywidgets as w

from ..harm.typed import write_harm
from ..markov import UNLIMITED, Budget
from ..plots import overview
from ..poison.course import Course, analyse
from ..poison.files import loads
from ..poison.poison import Poison
from ..poison.presets import SCHEMES, examples
from ..poison.summary import odds, title
from ..words import Summary
from .controls import Control, button, menu, picker, reveal, tabs, tucked
from .dashboard import Dashboard, Settings, View
from .files import card_button, file_link, upload
from .folds import Folds
from .form import Form
from .yardstick import YardstickPanel

_START = Poison(5, 4, harm={"HP": [1, 5, 10, 20]}, interval="1 round")
_INSTANT, _PATIENT = 0.18, 2.0  # seconds for the figures of one move
_SMALL = 12
_GAME = "Roll N dice until T sixes have come up. The ones in each roll, K, do the harm."


def explore(poison: Poison | None = None, /, **inputs: Any) -> "Explorer":
    """Sliders for a poison, which is given as it is to `analyse`. With none, a sensible start."""
    return Explorer(analyse(_START if poison is None else poison, **inputs).poison)


def _unworded(poison: Poison) -> str:
    wording = "name", "interval", "description"
    return repr([each for each in poison.inputs().items() if each[0] not in wording])


def _time_left(course: Course, started: float) -> float:
    """Solve the course, and see how long its distributions may take."""
    course.chances  # noqa: B018
    if max(course.poison.n, course.poison.t) > _SMALL:
        return _PATIENT
    left = started + _INSTANT - time.thread_time()
    return left if left > 0 else _INSTANT  # too late to feel instant, so show something for it


class Explorer(Dashboard):
    """Its `poison` and `course` are those on show, so that a notebook can go on from them."""

    def __init__(self, poison: Poison) -> None:
        self._loaded = self.poison = poison
        self.course: Course = analyse(poison)
        self.pinned: Course | None = None
        self._wants_all = False
        self.form = Form()
        controls, page = dict(self.form.controls), self.form.page
        self.form.show(poison)
        controls["n"].help = _GAME
        controls["damage"] = menu("Plot harm to", [""])
        self.preset = picker("Start from", "an example…", examples(), self.show)
        self.scheme = picker("Fill in", "from the article…", SCHEMES, self._fill_in)
        self.pin = w.ToggleButton(description="Pin this, to compare", layout={"width": "auto"})
        self.back = button("Go back to it, and pin this", self._go_back, display="none")
        self.upload = upload("Open a poison file", ".toml,.txt", self.load, self.say)
        self.finish = button(
            "Work out the rest (some seconds)", self._finish, width="max-content", display="none"
        )
        readings = tucked("Other readings of the rules", page("readings", "healing"))
        harm, *more_harm = page("harm")
        effects = tucked("Effects besides harm", page("effects"))
        words = tucked("More words", page("delivery", "onset", "price", "source", "endings"))
        self.folds, self.yardstick = Folds(poison, self.show), YardstickPanel()
        pages = {
            "Options": [*page("options"), tucked("Other dice than d6", page("die")), readings],
            "Harm": [harm, self.scheme, controls["damage"], *more_harm, effects],
            "Victim": [*page("victim"), tucked("Toughness", page("rolling", "toughness"))],
            "Events": page("events"),
            "Triggers": page("triggers"),
            "File": [*page("name", "description"), words, self.upload],
        }
        arrangement = [self.preset, *page("dice", "interval"), self.pin, self.back, tabs(pages)]
        super().__init__(controls, self._view_of, arrangement=arrangement, idle=self._unused)
        self.results.children = self.words, self.finish, self.below, self.picture, self.yardstick
        top = w.HBox(self.children)  # type: ignore[has-type]
        self.children = top.add_class("aee-row"), self.folds.add_class("aee-row")
        self.pin.observe(self._pin, "value")

    def show(self, poison: Poison) -> None:
        """Move every control to a poison."""
        self._loaded = poison
        with self.holding():
            self.controls["damage"].widget.options = ()  # so that it is chosen afresh
        self.change(**self.form.settings_of(poison))

    def load(self, name: str, content: bytes) -> None:
        """Show a poison file. One that cannot be read or solved changes nothing."""
        with self.opening(name):
            analyse(poison := loads(content)).on_budget(Budget(0)).summary()
            self.show(poison)

    def refresh(self) -> None:
        """Show the poison. While the controls are at fault there is none to pin."""
        if self._held:
            return
        super().refresh()
        self.pin.disabled = not self.pinned and self.is_stale
        self.folds.show(self.poison)

    def _unused(self, settings: Settings) -> set[str]:
        has_choice = len(self.controls["damage"].widget.options) > 1
        return self.form.idle(settings) | (set() if has_choice else {"damage"})

    def _fill_in(self, scheme: Any) -> None:
        self.change(harm=write_harm(scheme), cumulative=False)

    def _pin(self, change: Any) -> None:
        self.pinned = self.course if change.new else None
        self.pin.description = "Unpin" if change.new else "Pin this, to compare"
        reveal(self.back, change.new)
        self.refresh()

    def _go_back(self) -> None:
        if self.pinned:
            earlier, self.pinned = self.pinned.poison, self.course
            self.show(earlier)

    def _finish(self) -> None:
        self._wants_all = True
        self.refresh()

    def _view_of(self, _: Settings) -> View:
        self.form.fill_in_points(self.poison)
        poison = Poison.of(**self.form.inputs(self.settings, self._loaded))
        wants_all, self._wants_all = self._wants_all, False
        started = time.thread_time()
        course = self._course_of(poison)
        budget = Budget(math.inf if wants_all else _time_left(course, started))
        course, damage = course.on_budget(budget), self._damage(poison)
        courses = {"": course}
        if self.pinned:
            overview(course, damage)  # so that a slow pin cannot take all the time
            courses = {"this": course, "pinned": self.pinned.on_budget(budget)}
        charts, summary = overview(courses, damage), self._summary(course, courses.get("pinned"))
        view = View(summary, charts, file_link(poison) + card_button(poison))
        reveal(self.finish, budget.refused)
        self.poison, self.course = poison, course.on_budget(UNLIMITED)
        self.yardstick.show(self.course)
        return view

    def _course_of(self, poison: Poison) -> Course:
        """What has been worked out is kept while only the wording changes."""
        if _unworded(poison) != _unworded(self.poison):
            return analyse(poison)
        course = copy.copy(self.course)
        course.poison = poison
        return course

    def _damage(self, poison: Poison) -> str | None:
        widget = self.controls["damage"].widget
        chosen, options = widget.value, tuple((name, name) for name in poison.levels)
        if widget.options != options:
            widget.options = options
            liked = chosen, *(poison.victim.fatal if poison.victim else ()), *poison.levels
            widget.value = next((name for name in liked if (name, name) in options), None)
        widget.disabled = len(options) < 2
        return str(widget.value) if options else None

    def _summary(self, course: Course, pinned: Course | None) -> Summary:
        summary, notes = course.summary(), course.poison.description
        lines = [*([("Notes", notes)] if notes else []), *summary.lines]
        if pinned:
            figures = odds(pinned, pinned.poison, {})
            firsts = [line.split(". ")[0].removesuffix(".") for _, line in figures]
            lines.append(("Pinned", ". ".join([title(pinned.poison), *firsts]) + "."))
            lines.append(("Changed", self._changes(pinned.poison, course.poison)))
        return dataclasses.replace(summary, lines=tuple(lines))

    def _changes(self, pinned: Poison, poison: Poison) -> str:
        def said(control: Control, value: Any) -> str:
            if isinstance(value, bool):
                return "yes" if value else "no"
            titles = {each: words for words, each in getattr(control.widget, "options", ())}
            return str(titles.get(value) or value or "none").replace("\n", "; ")

        before, after = (self.form.settings_of(x.but(effects=x.effects)) for x in (pinned, poison))
        changes = [
            f"{control.label}: was {said(control, before[name])}, now {said(control, after[name])}."
            for name, control in self.form.controls.items()
            if before[name] != after[name]
        ]
        return " ".join(changes) or "Nothing yet. Move a control to compare."
