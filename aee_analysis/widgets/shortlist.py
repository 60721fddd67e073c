"""The designer's results in a dashboard: the table, a link to each file, and a choice of row."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as w

from ..designer import Designs
from ..poison.poison import Poison
from .controls import Control, button, reveal
from .dashboard import Dashboard
from .files import poison_links


class Shortlist:
    """Make `row` one of a dashboard's controls, `join` it, and call `show` from its view."""

    def __init__(self, use: Callable[[Poison], None] | None = None) -> None:
        """With ``use``, a button hands the chosen poison to that function."""
        buttons = w.ToggleButtons(
            options=[1], description="Plot row", style={"button_width": "40px"}
        )
        buttons.add_class("widget-inline-hbox")
        self.row = Control(buttons, buttons)
        self.table = w.HTML()
        self._bar = w.FloatProgress(description="Searching", max=1, layout={"display": "none"})
        self._shown: Designs | None = None
        self.poison: Poison | None = None
        """The chosen row's."""
        self.use = button(
            "Use this one", lambda: use and self.poison and use(self.poison), "primary"
        )
        reveal(self.use, use)

    def join(self, dashboard: Dashboard, *beside: Control) -> Dashboard:
        """Put the table and the choice of row above the charts, and the summary under them."""
        boxes = [self.row.box, self.use, *(each.box for each in beside)]
        choices = w.HBox(boxes, layout={"flex_flow": "wrap"})
        dashboard.results.children = self.table, choices, dashboard.picture, dashboard.words
        answer = dashboard.children[1]
        answer.children = self._bar, *answer.children
        return dashboard

    @contextmanager
    def searching(self) -> Iterator[Callable[[float], None]]:
        """A function that shows how much of its effort a long search has spent."""

        def progress(share: float) -> None:
            self._bar.layout.display, self._bar.value = None, round(share, 2)

        try:
            yield progress
        finally:
            self._bar.layout.display = "none"

    def show(self, found: Designs, **labels: Any) -> Poison:
        """List the poisons, each with these labels, and give the chosen one."""
        buttons = self.row.widget
        if found is not self._shown:
            self._shown, buttons.options = found, range(1, len(found) + 1)
            buttons.value = 1
        chosen: int = buttons.value - 1
        poisons = [each.but(**labels) for each in found]
        links = [poison_links(each) for each in poisons]
        self.table.value = found.to_html(chosen, links)
        self.poison = poisons[chosen]
        return poisons[chosen]
