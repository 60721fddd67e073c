"""A control for events: a fold of boxes for each, with buttons to add and remove them."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import ipywidgets as w
import traitlets

from ..poison.events import MOST_EVENTS, Event, Events, called, typed_line
from .controls import Control, column, note

if TYPE_CHECKING:
    from .form import Form

STARTERS = {
    "Another dose": Event(2, name="Second dose", dose=True),
    "A medic": Event("1d4", name="The medic", every=1, chance=0.3, sixes=1),
    "An antidote": Event(3, name="Antidote", chance=0.75, cure=True),
    "A healing potion": Event(3, name="Healing potion", heal="2d4+2"),
    "A tonic": Event(1, name="Tonic", toughness={"bonus": 1}),
}


class EventList(w.VBox):  # type: ignore[misc]
    """Its ``value`` is the events as they are typed, one to a line, valid or not."""

    value = traitlets.Unicode()

    def __init__(self, new_form: Callable[[type[Event]], "Form"]) -> None:
        self._new_form, self._is_busy = new_form, False
        self.forms: list[Form] = []
        self.folds = w.Accordion()
        options = [("an event…", ""), *((title, title) for title in STARTERS)]
        self.adder = w.Dropdown(options=options, description="Add", layout={"width": "auto"})
        super().__init__([self.folds, self.adder])
        self.adder.observe(self._start_one, "value")
        self.observe(self._rebuild, "value")

    def remove(self, form: "Form") -> None:
        """Take out one event's boxes."""
        place, folds = self.forms.index(form), list(self.folds.children)
        del self.forms[place], folds[place]
        self.folds.selected_index, self.folds.children = None, folds
        self._edited()

    def _add(self, event: Event) -> None:
        form = self._new_form(Event)
        for name, setting in form.settings_of(event).items():
            form.controls[name].set(setting)
            form.controls[name].widget.observe(lambda _: self._edited(), "value")
        button = w.Button(description="Remove this event", layout={"width": "auto"})
        button.on_click(lambda _: self.remove(form))
        self.forms.append(form)
        boxes = form.page("name", "when", "dose", "cure", "sixes", "heal", "toughness")
        self.folds.children += (column([*boxes, button]),)

    def _start_one(self, change: Any) -> None:
        if change.new:
            self._add(STARTERS[change.new])
            self.folds.selected_index, self.adder.value = len(self.forms) - 1, ""
            self._edited()

    def _rebuild(self, _: object) -> None:
        if not self._is_busy:
            self.forms, self.folds.selected_index, self.folds.children = [], None, ()
            for event in Events().check("events", self.value):
                self._add(event)
            self._retitle()

    def _edited(self) -> None:
        self._retitle()
        self._is_busy = True
        try:
            self.value = "\n".join(typed_line(_filled_in(form)) for form in self.forms)
        finally:
            self._is_busy = False

    def _retitle(self) -> None:
        names = (form.controls["name"].widget.value for form in self.forms)
        self.folds.titles = [called(number, name) for number, name in enumerate(names, 1)]
        self.adder.disabled = len(self.forms) >= MOST_EVENTS


def events_control(label: str, new_form: Callable[[type[Event]], "Form"]) -> Control:
    """Events, as a form's other controls are: a widget whose value is text."""
    widget = EventList(new_form)
    help = (
        "A second bite, a medic, an antidote. A turn is one roll, or the time that it would take."
    )
    return Control(widget, w.VBox([widget, note(help)]).add_class("aee-events"), label)


def _filled_in(form: "Form") -> Mapping[str, Any]:
    settings = {name: control.widget.value for name, control in form.controls.items()}
    return {name: each for name, each in settings.items() if each or name == "after"}
