"""Controls, each with a line of help."""

import html
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import ipywidgets as w
from traitlets import TraitError

from ..inputs import plain, shown, whole
from ..inputs.spans import unbroken
from ..pairs import read_chance, read_number

_FULL = {"width": "auto"}
_ROW = {"layout": _FULL, "style": {"description_width": "96px"}}
_FARTHEST = 10_000
"""How far a typed number may stretch a slider. What it feeds has limits of its own."""


@dataclass
class Control:
    """A widget that holds a value, and the box that shows it with its help."""

    widget: Any
    box: Any
    label: str = ""
    help: str = ""

    def set(self, value: Any) -> None:
        """Move it."""
        self.widget.value = value

    @property
    def kept(self) -> Any:
        """Its setting as JSON holds it. A choice that is no plain value goes by its words."""
        value = self.widget.value
        if isinstance(value, bool | int | float | str | None):
            return value
        return self.widget.label if self._choices else list(value)

    def restore(self, kept: Any) -> None:
        """Move it to what was `kept`, unless it can no longer stand there."""
        before, choices = self.widget.value, self._choices
        value: Any = tuple(kept) if isinstance(kept, list) else kept
        try:
            self.set(value if value in choices.values() else choices.get(value, value))
        except (ValueError, TypeError, TraitError):
            with suppress(ValueError):
                self.set(before)

    @property
    def _choices(self) -> dict[str, Any]:
        options = getattr(self.widget, "options", ())
        pairs = (each if isinstance(each, tuple) else (each, each) for each in options)
        return {str(label): value for label, value in pairs}

    def reword(self, worded: Callable[[str], str]) -> None:
        """Show its `label` and `help` as this function words them."""
        if not (before := self.widget.tooltip):
            return
        for part in self.box.children:
            if getattr(part, "value", None) == _help(before):
                part.value = _help(worded(self.help))
        self.widget.tooltip = worded(self.help)
        self.widget.description = self.widget.description and worded(self.label)

    def mark(self, fault: str) -> None:
        """Show under it what is wrong. No text takes the mark away."""
        box = self.box
        if "aee-control" not in box._dom_classes:
            return
        if "aee-fault" in box._dom_classes:
            *box.children, old = box.remove_class("aee-fault").children
            old.close()
        if fault:
            said = w.HTML(alert(fault, role="note"))  # the board has said it aloud
            box.children = *box.add_class("aee-fault").children, said


@dataclass
class Slider(Control):
    """A slider with a box to type in. The stock one cuts what is typed to fit, without a word."""

    typed: Any = None
    scale: tuple[float, float, float] = 0, 1, 1
    """Its usual low end, high end and step."""

    def set(self, value: Any) -> None:
        """Move it. It stretches, and takes finer steps, while the value needs that."""
        widget, (low, high, step) = self.widget, self.scale
        ends = value if isinstance(value, tuple) else (value,)
        low, high = min(low, *ends), max(high, *ends)
        if isinstance(widget, w.FloatSlider):
            a, b = (Fraction(x).limit_denominator(10**6) for x in (step, value - low))
            step = math.gcd(a.numerator, b.numerator) / math.lcm(a.denominator, b.denominator)
        elif (ends[0] - low) % step:
            step = 1
        # Or the browser would fit the new value to the old scale, and send that back.
        is_live, widget.continuous_update = widget.continuous_update, False
        with widget.hold_sync(), widget.hold_trait_notifications():
            widget.min, widget.max, widget.step, widget.value = low, high, step, value
        widget.continuous_update = is_live


def note(text: str) -> Any:
    """A line of help."""
    return w.HTML(_help(text))


def alert(text: object, role: str = "alert") -> str:
    """The HTML that says what is wrong."""
    return f'<div class="aee-message" role="{role}">{html.escape(str(text))}</div>'


def button(words: str, press: Callable[[], object], style: str = "", **layout: str) -> Any:
    """A button, as wide as its column unless ``layout`` says otherwise."""
    widget = w.Button(description=words, button_style=style, layout=_FULL | layout)
    widget.on_click(lambda _: press())
    return widget


def reveal(widget: Any, is_shown: object) -> None:
    """Show it or hide it."""
    widget.layout.display = None if is_shown else "none"


def _help(text: str) -> str:
    return f'<div class="aee-help">{html.escape(text)}</div>'


def _control(widget: Any, help: str, *above: Any) -> Control:
    label = above[0].value if above else widget.description
    return Control(widget, _box(widget, help, *above, widget), label, help)


def _box(widget: Any, help: str, *parts: Any) -> Any:
    widget.tooltip = help or None
    return w.VBox([*parts, *([note(help)] if help else [])]).add_class("aee-control")


def _slider(
    widget: Any, help: str, read: Callable[[str], Any], write: Callable[[Any], str]
) -> Slider:
    widget.readout, widget.layout.flex = False, "1 1 auto"
    typed = w.Text(write(widget.value), continuous_update=False, layout={"width": "66px"})
    refusal = w.HTML(layout={"display": "none"})
    box = _box(widget, help, w.HBox([widget, typed.add_class("aee-number")]), refusal)
    scale = widget.min, widget.max, widget.step
    control = Slider(widget, box, widget.description, help, typed, scale)

    def show(_: object) -> None:
        typed.value, refusal.layout.display = write(widget.value), "none"

    def take(change: Any) -> None:
        if change.new == write(widget.value):
            return
        try:
            value = read(change.new)
        except ValueError as error:
            show(None)
            refusal.value = alert(f"{error} It stays at {typed.value}.")
            refusal.layout.display = None
        else:
            control.set(value)
            show(None)

    widget.observe(show, "value")
    typed.observe(take, "value")
    w.dlink((widget, "disabled"), (typed, "disabled"))
    return control


def _within(label: str, typed: float, low: float) -> float:
    if abs(typed) > _FARTHEST or typed < 0 <= low:
        raise ValueError(
            f"{label} cannot be as {'low' if typed < 0 else 'high'} as {shown(typed)}."
        )
    return typed


def slider(
    label: str,
    value: int,
    low: int,
    high: int,
    help: str = "",
    step: int = 1,
    zero: str = "",
    spelt: Callable[[str, str], Any] = read_number,
) -> Slider:
    """A whole number, as ``spelt`` reads it. ``zero`` is a word to show for 0, such as never."""

    def read(text: str) -> int:
        if zero and plain(text) in ("", "none", zero):
            return 0
        return int(_within(label, whole(label, spelt(label, text)), low))

    widget = w.IntSlider(value, low, high, step, description=label, **_ROW)
    return _slider(widget, help, read, lambda now: str(now or zero or 0))


def decimal(
    label: str, value: float, low: float, high: float, step: float, help: str = ""
) -> Slider:
    """A number with a fraction."""

    def read(text: str) -> float:
        if isinstance(typed := read_number(label, text), str):
            raise ValueError(f"{label} must be a number alone, not {shown(text)}.")
        return float(_within(label, typed, low))

    widget = w.FloatSlider(value, min=low, max=high, step=step, description=label, **_ROW)
    return _slider(widget, help, read, "{:g}".format)


def chance(label: str, value: float, help: str = "", step: float = 0.05) -> Slider:
    """A chance from 0 to 1, which shows as a percentage."""
    widget = w.FloatSlider(value, min=0, max=1, step=step, description=label, **_ROW)
    return _slider(
        widget, help, lambda text: float(read_chance(label, text)), lambda now: f"{now * 100:.4g}%"
    )


def span(label: str, value: tuple[int, int], low: int, high: int, help: str = "") -> Slider:
    """A pair of whole numbers."""

    def read(text: str) -> tuple[int, int]:
        found = unbroken(label, text, 1_000)
        return found[0], found[-1]

    widget = w.IntRangeSlider(value=value, min=low, max=high, description=label, **_ROW)
    return _slider(widget, help, read, lambda now: f"{now[0]}–{now[1]}")


def switch(label: str, value: bool = False, help: str = "") -> Control:
    """On or off."""
    return _control(w.Checkbox(value, description=label, indent=False, layout=_FULL), help)


def menu(
    label: str, options: Mapping[str, Any] | Iterable[str], value: Any = ..., help: str = ""
) -> Control:
    """One of some names, or of a table from name to value. By default, the first.

    No value may be None, which leaves a menu blank.
    """
    pairs = (
        list(options.items())
        if isinstance(options, Mapping)
        else [(each, each) for each in options]
    )
    widget = w.Dropdown(options=pairs, description=label, **_ROW)
    control = _control(widget, help)
    control.set(pairs[0][1] if value is ... else value)
    return control


def picker(
    label: str, prompt: str, options: Mapping[str, Any], use: Callable[[Any], object]
) -> Control:
    """A menu that passes a choice to ``use``, and goes back to its prompt."""
    control = menu(label, {prompt: "", **options})

    def pick(change: Any) -> None:
        if change.new:
            use(change.new)
            control.set("")

    control.widget.observe(pick, "value")
    return control


def line(label: str, value: str = "", help: str = "", example: str = "") -> Control:
    """A line of text. It counts on Enter or on leaving. ``example`` is what an empty box means."""
    widget = w.Text(value, description=label, placeholder=example, continuous_update=False, **_ROW)
    return _control(widget, help)


def lines(label: str, value: str = "", help: str = "", rows: int = 5) -> Control:
    """Several lines of text. They count as they are typed."""
    widget = w.Textarea(value, rows=rows, layout=_FULL)
    widget.add_class("aee-lines")
    return _control(widget, help, w.Label(label))


def column(parts: Iterable[Control | Any]) -> Any:
    """Controls and other widgets, one under another."""
    return w.VBox([part.box if isinstance(part, Control) else part for part in parts])


def tabs(pages: Mapping[str, Iterable[Control | Any]]) -> Any:
    """Columns of controls behind tabs. A page may have its controls by name."""
    parts = (page.values() if isinstance(page, Mapping) else page for page in pages.values())
    return w.Tab([*map(column, parts)], titles=list(pages))


def tucked(title: str, parts: Sequence[Control | Any]) -> Any:
    """Controls folded away under a title."""
    return w.Accordion([column(parts)], titles=[title])
