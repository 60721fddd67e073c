"""A poison's levers as a ranked chart, in which a click makes the change."""

import math
from collections.abc import Callable
from pathlib import Path

import anywidget
import ipywidgets as w
import traitlets
from markupsafe import Markup

from ..designer.levers import Lever, Levers, heading
from ..poison.course import Course
from ..poison.poison import Poison
from .controls import button, menu, note
from .dashboard import Dashboard, Settings, View
from .files import file_link

_HELP = "Click a row to make that change. Blue bars are less, and orange ones more."
_ROW = Markup('<button class="aee-lever" data-change="{0}"><span>{0}</span>{1}</button>')
_CELL = Markup(
    '<span>{}<span class="aee-lever-track">'
    '<span class="aee-lever-{}" style="width: {:.1f}%"></span></span></span>'
)


class _Chart(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js")
    _css = Path(__file__).with_suffix(".css")
    html = traitlets.Unicode().tag(sync=True)


class LeverBoard(Dashboard):
    """What each small change does. `poison` has the changes made so far."""

    def __init__(self, poison: Poison, use: Callable[[Poison], None] | None = None) -> None:
        """``use`` is given the poison after each change."""
        self._history, self._use = [("", poison)], use
        self._levers: Levers | None = None
        self.chart, self._made = _Chart(), w.HTML()
        self.chart.on_msg(lambda _, change, __: self.pull(change))
        self._undo = button("Undo", self.undo)
        by = menu("Rank by", ["rolls"])
        super().__init__(
            {"by": by}, self._ranked, arrangement=[by, note(_HELP), self._undo, self._made]
        )
        self.results.children = (self.chart,)

    @property
    def poison(self) -> Poison:
        """The poison as it now stands. Setting another starts the list of changes again."""
        return self._history[-1][1]

    @poison.setter
    def poison(self, poison: Poison) -> None:
        if poison != self.poison:
            self._history = [("", poison)]
            self.refresh()

    def pull(self, change: str) -> None:
        """Make the change that has these words. A click on a chart that is out of date is lost."""
        for lever in self._levers.ranked() if self._levers else ():
            if lever.change == change:
                self._history.append((change, lever.poison))
                self._changed()

    def undo(self) -> None:
        """Take back the last change."""
        if len(self._history) > 1:
            self._history.pop()
            self._changed()

    def _changed(self) -> None:
        self.refresh()
        if self._use:
            self._use(self.poison)

    def _ranked(self, _: Settings) -> View:
        poison, by = self.poison, self.controls["by"].widget
        self._undo.disabled = len(self._history) == 1
        made = Markup().join(Markup("<li>{}</li>").format(x) for x, _ in self._history[1:])
        self._made.value = f"<ol>{made}</ol>{file_link(poison)}"
        if not self._levers or self._levers.poison is not poison:
            before, self._levers = self._levers and by.value, None
            self._levers = Levers(poison)
            by.options = [(heading(name), name) for name in self._levers.figures]
            by.value = before if before in self._levers.figures else by.options[0][1]
        self.chart.html = _drawn(self._levers, by.value)
        return View()


def _drawn(levers: Levers, by: str) -> Markup:
    ranked, names = levers.ranked(by), [*levers.figures]
    sizes = {name: [abs(levers.gain(x, name)) for x in ranked] for name in names}
    widest = {name: max(filter(math.isfinite, sizes[name]), default=0) or 1 for name in names}

    def cell(lever: Lever, name: str) -> Markup:
        gain = levers.gain(lever, name)
        share = 0 if math.isnan(gain) else min(abs(gain) / widest[name], 1)
        return _CELL.format(levers.words(name, lever), "more" if gain > 0 else "less", 50 * share)

    own = (Markup("<span>{}<br>{}</span>").format(heading(x), levers.words(x)) for x in names)
    head = Markup('<div class="aee-lever"><span>{}</span>{}</div>')
    rows = (_ROW.format(x.change, Markup().join(cell(x, name) for name in names)) for x in ranked)
    return head.format(Course(levers.poison).title, Markup().join(own)) + Markup().join(rows)
