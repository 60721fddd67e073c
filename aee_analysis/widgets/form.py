"""Controls for declared inputs, and the way from one to the other and back."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from ..harm.kinds import Wording
from ..inputs.declared import Declared, Input, Part, nested
from ..inputs.kinds import Choice, Switch, Whole
from ..poison.events import Events
from ..poison.poison import Poison
from .controls import Control, line, lines, menu, slider, switch
from .events import EventsControl

Settings = Mapping[str, Any]


class Form:
    """A control for each input in these groups or of these names, or for all."""

    def __init__(self, *wanted: str, system: type[Declared] = Poison) -> None:
        self._inputs, self._unused = system.flat(*wanted), system.unused

    @cached_property
    def controls(self) -> dict[str, Control]:
        """The controls, by name."""
        return {name: _control(each) for name, each in self._inputs.items()}

    def page(self, *wanted: str) -> list[Control]:
        """The controls in these groups or of these names, in this order."""
        every = self._inputs.items()
        names = (name for key in wanted for name, each in every if key in (name, each.group))
        return [self.controls[name] for name in names]

    def idle(self, settings: Settings) -> set[str]:
        """The controls that would change nothing."""
        on = defaultdict(bool, settings)
        return {
            name
            for name, each in self._inputs.items()
            if not each.applies(on) or (each.part in self._inputs and not on[each.part])
        }

    def settings_of(self, made: Declared) -> dict[str, Any]:
        """Where each control stands for a poison."""
        return {name: _setting(each, _value(each, made)) for name, each in self._inputs.items()}

    def show(self, made: Declared) -> None:
        """Move the controls to a poison, or to whatever else the form is for."""
        for name, setting in self.settings_of(made).items():
            self.controls[name].set(setting)

    def fill_in_points(self, poison: Poison) -> None:
        """Give a victim who has just been switched on some points that the poison harms."""
        if self.controls["victim"].widget.value and not self.controls["pools"].widget.value:
            self.controls["pools"].set(f"{next(iter(poison.levels), 'HP')}=30")

    def inputs(self, settings: Settings, loaded: Declared | None = None) -> dict[str, Any]:
        """The inputs that the controls show, but for those that are idle or at their defaults.

        What has not been edited stays as the ``loaded`` poison has it, even if it was idle there.
        """
        before = self.settings_of(loaded) if loaded else {}
        idle, values = self.idle(settings), []
        kept = self.idle(before) if loaded else set()
        for name, each in self._inputs.items():
            value = settings[name]
            if isinstance(each.kind, Part) or (name in idle and (each.part or name not in kept)):
                continue
            if loaded and value == before[name]:
                value = _value(each, loaded)
            elif value == _setting(each, each.kind.default) and each.kind.example is None:
                continue
            else:
                value = each.read(each.label, value) if isinstance(value, str) else value
                value = each.check(each.label, value)
            if value != each.kind.default or each.kind.example is not None:
                values.append((each, value))
        inputs = nested(values)
        for name, part in inputs.items():  # a part keeps the inputs that this system does not use
            if isinstance(old := getattr(loaded, name, None), Declared):
                part |= {
                    key: value
                    for key, value in old.inputs().items()
                    if old.declared()[key].group in self._unused
                }
        return inputs


def _control(each: Input) -> Control:
    kind, label, help = each.kind, each.label, each.help
    if isinstance(kind, Events):
        return EventsControl(label, lambda system: Form(system=system))
    start = _setting(each, kind.default if kind.example is None else kind.example)
    if isinstance(kind, Switch | Part):
        return switch(label, start, help)
    if isinstance(kind, Choice):
        off = {} if kind.default else {each.empty: ""}
        return menu(label, off | {title: word for word, title in kind.titles.items()}, start, help)
    if isinstance(kind, Whole):
        zero = each.empty if start == 0 != kind.default else ""
        low = min(max(kind.low, -kind.usual), start)
        return slider(label, start, low, kind.usual, help, zero=zero, spelt=kind.read)
    if kind.separator == "\n":
        return lines(label, start, help, rows=3 if isinstance(kind, Wording) else 5)
    return line(label, start, help, each.empty if kind.default != "" and not start else "")


def _value(each: Input, made: Declared) -> Any:
    holder = getattr(made, each.part) if each.part else made
    return holder.inputs().get(each.name, each.kind.default) if holder else each.kind.default


def _setting(each: Input, value: Any) -> Any:
    """A control cannot hold None, so a slider has 0 for it, and a box or a menu has no text."""
    if isinstance(each.kind, Switch | Part):
        return bool(value)
    if isinstance(each.kind, Whole):
        return value or 0
    return "" if value is None else each.kind.write(value)
