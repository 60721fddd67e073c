"""A control for events: a fold of boxes for each, with buttons to add and remove them."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets as w
import traitlets

from ..poison.events import MOST_EVENTS, Event, Events, typed_line
from .controls import Control, button, column, note, picker

if TYPE_CHECKING:
    from .form import Form

STARTERS = {
    "Another dose": Event(2, name="Second dose", dose=True),
    "A medic": Event("1d4", name="The medic", every=1, chance=0.3, sixes=1),
    "An antidote": Event(3, name="Antidote", chance=0.75, cure=True),
    "A healing potion": Event(3, name="Healing potion", heal="2d4+2"),
    "A tonic": Event(1, name="Tonic", toughness={"bonus": 1}),
}
_HELP = "A second bite, a medic, an antidote. A turn is one roll, or the time that it would take."


class EventList(w.VBox):  # type: ignore[misc]
    """Its ``value`` is the events as they are typed, one to a line, valid or not."""

    value = traitlets.Unicode()

    def __init__(self, new_form: Callable[[type[Event]], "Form"]) -> None:
        self._new_form, self._is_busy = new_form, False
        self.forms: list[Form] = []
        self.worded: Callable[[str], str] = str
        self.moved: Control | None = None
        """The box that was last edited."""
        self.folds = w.Accordion()
        self.adder = picker("Add", "an event…", STARTERS, self._start_one)
        super().__init__([self.folds, self.adder.box])
        self.observe(self._rebuild, "value")

    @property
    def settings(self) -> list[Mapping[str, Any]]:
        """What each event's boxes hold."""
        return [{x: each.widget.value for x, each in form.controls.items()} for form in self.forms]

    def fill(self, events: Sequence[Event | Mapping[str, Any]]) -> None:
        """Start again with these events, or with their `settings`."""
        self.forms, self.folds.selected_index, self.folds.children = [], None, ()
        for event in events:
            self._add(event)
        self._retitle()

    def remove(self, form: "Form") -> None:
        """Take out one event's boxes."""
        place, folds = self.forms.index(form), list(self.folds.children)
        del self.forms[place], folds[place]
        self.folds.selected_index, self.folds.children = None, folds
        self.edited()

    def edited(self, moved: Control | None = None) -> None:
        """Bring the ``value`` up to date with the boxes."""
        self._retitle()
        self._is_busy, self.moved = True, moved
        try:
            given = ({x: v for x, v in each.items() if v or x == "after"} for each in self.settings)
            self.value = "\n".join(map(typed_line, given))
        finally:
            self._is_busy = False

    def _add(self, event: Event | Mapping[str, Any]) -> None:
        form = self._new_form(Event)
        settings = form.settings_of(event) if isinstance(event, Event) else event
        for name, control in form.controls.items():
            control.set(settings.get(name, control.widget.value))
            control.reword(self.worded)
            control.widget.observe(lambda _, moved=control: self.edited(moved), "value")
        self.forms.append(form)
        boxes = form.page("name", "when", "dose", "cure", "sixes", "heal", "toughness")
        remove = button("Remove this event", lambda: self.remove(form))
        self.folds.children += (column([*boxes, remove]),)

    def _start_one(self, event: Event) -> None:
        self._add(event)
        self.folds.selected_index = len(self.forms) - 1
        self.edited()

    def _rebuild(self, _: object) -> None:
        if not self._is_busy:
            self.fill(Events().check("events", self.value))

    def _retitle(self) -> None:
        names = (each["name"] or "no name" for each in self.settings)
        self.folds.titles = [f"Event {number}: {name}" for number, name in enumerate(names, 1)]
        self.adder.widget.disabled = len(self.forms) >= MOST_EVENTS


class EventsControl(Control):
    """Events, as a form's other controls are: a widget whose value is text."""

    def __init__(self, label: str, new_form: Callable[[type[Event]], "Form"]) -> None:
        widget = EventList(new_form)
        super().__init__(widget, w.VBox([widget, note(_HELP)]).add_class("aee-events"), label)

    @property
    def kept(self) -> Any:
        """Its text or, as text at fault cannot be read back, what the boxes hold."""
        try:
            Events().check("events", self.widget.value)
        except ValueError:
            return self.widget.settings
        return self.widget.value

    def restore(self, kept: Any) -> None:
        """Move it to what was `kept`."""
        if isinstance(kept, list):
            self.widget.fill(kept)
            self.widget.edited()
        else:
            super().restore(kept)

    def reword(self, worded: Callable[[str], str]) -> None:
        """Reword each event's boxes, and those to come."""
        self.widget.worded = worded
        for control in self._boxes():
            control.reword(worded)

    def mark(self, fault: str) -> None:
        """Mark the box whose edit brought it on."""
        for control in self._boxes():
            control.mark(fault if control is self.widget.moved else "")

    def _boxes(self) -> list[Control]:
        return [control for form in self.widget.forms for control in form.controls.values()]
