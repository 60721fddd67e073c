"""Further questions about the explorer's poison. Each costs nothing until it is opened."""

from collections.abc import Callable
from typing import Any, NamedTuple

import ipywidgets as w

from ..poison.poison import Poison
from .controls import alert
from .dashboard import Dashboard, Settings, View, watched
from .form import Form

Use = Callable[[Poison], None]


class _Fold(NamedTuple):
    make: Callable[[Poison, Use], Any]
    """Gives a board, whose ``poison`` can be set."""
    follows: bool = False
    """Whether it is quick enough to stay open while a slider moves."""


class _Follower(Dashboard):
    """A view of a poison, with controls of its own."""

    poison = watched("_poison")

    def __init__(
        self, poison: Poison, view: Callable[[Poison, Settings], View], form: Form
    ) -> None:
        self._poison = poison
        super().__init__(form.controls, lambda now: view(self._poison, now))


def _levers(poison: Poison, use: Use) -> Any:
    from .levers import LeverBoard

    return LeverBoard(poison, use)


def _tuner(poison: Poison, use: Use) -> Any:
    from .designer import Tuner

    return Tuner(poison, use)


def _aftermath(poison: Poison, _: Use) -> Any:
    from ..party.aftermath import Rest, aftermath
    from ..plots.party import aftermath_charts

    def view(poison: Poison, now: Settings) -> View:
        after = aftermath(poison, **form.inputs(now))
        return View(after.summary(), aftermath_charts(after))

    form = Form(system=Rest)
    form.controls["regain"].set("1")
    return _Follower(poison, view, form)


def _tracker(poison: Poison, _: Use) -> Any:
    from .tracker import TrackerBoard

    return TrackerBoard(poison)


FOLDS = {
    "What would one small change do?": _Fold(_levers),
    "Find one like this, but shorter, longer, milder or worse": _Fold(_tuner),
    "When does the victim drop, and how long until they are well?": _Fold(_aftermath, True),
    "Play it at the table": _Fold(_tracker),
}


class Folds(w.Accordion):  # type: ignore[misc]
    """``use`` is given a poison that the reader chooses in one of them."""

    selected_index: int | None

    def __init__(self, poison: Poison, use: Use) -> None:
        super().__init__([w.VBox() for _ in FOLDS], titles=list(FOLDS))
        self._poison, self._use = poison, use
        self.boards: dict[int, Any] = {}
        self.observe(lambda _: self._fill(), "selected_index")

    def show(self, poison: Poison) -> None:
        """Be about another poison. A slow fold closes, unless the poison came from it."""
        self._poison, place = poison, self.selected_index
        if place is None or (place in self.boards and self.boards[place].poison == poison):
            return
        if [*FOLDS.values()][place].follows:
            self._fill()
        else:
            self.selected_index = None

    def leave_out_the_tracker(self) -> None:
        """For a page that has one of its own. It is the last fold."""
        self.children = self.children[:-1]  # type: ignore[has-type]

    def _fill(self) -> None:
        if (place := self.selected_index) is None:
            return
        page = self.children[place]
        page.children = page.children or [w.HTML("Working…")]
        try:
            if place not in self.boards:
                self.boards[place] = [*FOLDS.values()][place].make(self._poison, self._use)
            elif self.boards[place].poison != self._poison:
                self.boards[place].poison = self._poison
            page.children = [self.boards[place]]
        except ValueError as error:
            self.boards.pop(place, None)
            page.children = [w.HTML(alert(error))]
