"""The page: it shows one view of the work at a time, and does what its bar is told."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w
from markupsafe import Markup, escape

from ...inputs import shown
from ...poison.files import dumps, loads
from ...shelf.folder import Shelf, file_name
from ...shelf.kinds import KINDS, is_sheet, item_of, poisons_on
from ...shelf.work import Work
from ..controls import reveal
from ..files import upload
from .bar import Bar, button
from .listing import listing, trouble
from .pane import Pane, poison_in
from .saver import Saver
from .views import HOMES, MAKERS, SHELF, VIEWS

_CLOSE = button("Close", "dismiss")


class Workbench(w.VBox):  # type: ignore[misc]
    """The work is the one record of everything. Call `settle` after each action of the user's."""

    def __init__(self, shelf: Shelf, token: str = "") -> None:
        self.work = work = Work(shelf, token)
        self.saver = Saver(work)
        self.panes: dict[str, Pane] = {}
        self.view = ""
        self._given: dict[str, list[Any]] = {}
        """The values that each pane shows."""
        self._taken: dict[str, Any] = {}
        self._settings: dict[str, Any] = {}
        self.bar = Bar(tabs={tab: [*views] for tab, views in VIEWS.items()} | {SHELF: [SHELF]})
        self.bar.on_msg(self._ordered)
        self.listing = w.HTML()
        adder = upload("Add a file to the shelf", ".toml", self._add, self._say)
        self._shelf = w.VBox([self.listing, adder]).add_class("aee-shelf")
        self._views = w.VBox([self._shelf]).add_class("aee-views")
        super().__init__([self.bar, self._views])
        for name in "aee-page", "tex2jax_ignore", "mathjax_ignore":
            self.add_class(name)
        self.go(str(work.aside.get("view")))
        if work.faults:
            self._say(f"Some work in progress could not be read: {', '.join(work.faults)}.")
        self._update_bar()

    def order(self, do: str, what: str = "") -> None:
        """Do what a button of the bar, the notice or the shelf says."""
        orders: Mapping[str, Callable[[], object]] = {
            "go": lambda: self.go(what),
            "undo": lambda: self.go(self.work.undo()) if self.work.done else None,
            "redo": lambda: self.go(self.work.redo()) if self.work.undone else None,
            "explore": lambda: self._adopt({"poison": dumps(loads(what))}, "Explore"),
            "new_game": lambda: self._adopt({"game": None}, self.view),
            "ask": lambda: self._tell(self.saver.ask(self._kind, self._to_save())),
            "save": lambda: self._tell(self.saver.save(what, self._to_save(), self.view)),
            "replace": lambda: self._tell(self.saver.replace(self.view)),
            "keep_both": lambda: self._tell(self.saver.keep_both(self.view)),
            "open": lambda: self._open(what),
            "remove": lambda: self._remove(what),
            "take_up": lambda: self._take_up(what),
            "dismiss": lambda: None,
        }
        self.settle()
        self.bar.notice = ""
        try:
            orders[do]()
        except (ValueError, OSError) as error:
            self._say(f"That was not done. {trouble(error)}")
        if do in ("save", "replace", "keep_both"):
            self.go(self.view)
        self.settle()

    def go(self, view: str) -> None:
        """Open a view, and bring it up to date with the work."""
        self.view = view if view in (*MAKERS, SHELF) else "Explore"
        if self.view != SHELF:
            try:
                self._bring_up(self.view)
            except (ValueError, OSError) as error:
                self._say(f"{self.view} cannot show this. {trouble(error)}")
                self.view = SHELF
        if pane := self.panes.get(self.view):
            self._taken, self._settings = pane.take(), pane.settings()
        else:
            self.listing.value = listing(self.work)
        for child in self._views.children:
            reveal(child, child is (pane.board if pane else self._shelf))
        explorer = self.panes.get("Explore")
        if pane and pane is not explorer and "poison" in pane.reads and self._is_at_fault(explorer):
            self._say("Explore has a box to mend, so this is the poison as it stood before that.")
        game = self.work.values.get("game")
        if self.view == "Play" and game and loads(game["poison"]) != poison_in(self.work.values):
            again = button("Play the current one", "new_game")
            self._tell(escape("This game began with another poison.") + again)

    def settle(self) -> None:
        """Take what has changed in the open view as one step, and write the work down."""
        if pane := self.panes.get(self.view):
            taken, settings = pane.take(), pane.settings()
            moved = [name for name, now in settings.items() if now != self._settings.get(name)]
            changes = {key: now for key, now in taken.items() if now != self._taken.get(key)}
            self._taken, self._settings = taken, settings
            self.work.change(changes, self.view, f"{self.view}/{moved}" * (len(moved) == 1))
            if changes:
                self._given[self.view], self.bar.notice = self._read_by(pane), ""
            if "game" in changes and not changes["game"]:  # it may have been of another poison
                self._given.pop(self.view)
                self.go(self.view)
        if self.work.done or self.work.undone:  # a page that is only looked at leaves no file
            self.work.aside["view"] = self.view
            try:
                self.work.keep()
            except (ValueError, OSError) as error:
                self._say(f"Your work is not being kept. {trouble(error)}")
        self._update_bar()

    @property
    def _kind(self) -> str:
        return self.panes[self.view].kind if self.view in self.panes else "poison"

    def _is_at_fault(self, pane: Pane | None) -> bool:
        """Whether its boxes hold a change that the work has not taken in."""
        return bool(
            pane and pane.board.is_stale and self._given.get(pane.key) == self._read_by(pane)
        )

    def _to_save(self) -> str:
        pane = self.panes.get(self.view)
        if pane and self._kind in self._taken and pane.board.is_stale:
            raise ValueError("Mend what the message points to, and then save.")
        if self._kind == "names":
            from ...shelf.companions import dumps_names

            return dumps_names(self._taken["names"])
        return str(self._taken.get(self._kind) or dumps(poison_in(self.work.values)))

    def _read_by(self, pane: Pane) -> list[Any]:
        values = self._values_for(pane)
        return [values.get(key) for key in (pane.key, *pane.reads)]

    def _values_for(self, pane: Pane) -> dict[str, Any]:
        shelf = {"shelf": poisons_on(self.work.shelf)} if "shelf" in pane.reads else {}
        return self.work.values | shelf

    def _bring_up(self, view: str) -> None:
        if is_new := view not in self.panes:
            self.panes[view] = MAKERS[view](view, self.work.values)
            self._views.children += (self.panes[view].board,)
        if self._given.get(view) != (wanted := self._read_by(self.panes[view])):
            self.panes[view].put(self._values_for(self.panes[view]), is_new)
            self._given[view] = wanted

    def _adopt(self, values: Mapping[str, Any], view: str) -> None:
        self.work.change({view: None, **values}, view)
        self.go(view)

    def _open(self, file: str) -> None:
        if (content := self.work.shelf.read(file)) is None:
            self.go(SHELF)
            raise ValueError(f"{shown(file)} is no longer on the shelf.")
        item = item_of(content, file)
        self._adopt({item.kind: item.value}, HOMES[item.kind])
        if not is_sheet(file):
            self.saver.saw(file, content)
        if item.notes:
            self._say(item.notes)

    def _remove(self, file: str) -> None:
        self.work.change_file(file, self.work.shelf.read(file), None, SHELF)
        self.go(SHELF)
        self._say(f"{shown(file)} was removed. Undo brings it back.")

    def _add(self, name: str, content: bytes) -> None:
        try:
            item_of(content)
            file = self.work.shelf.unused(file_name(name))
            self.work.change_file(file, None, content, SHELF)
        except (ValueError, OSError) as error:
            self._say(f"{shown(name)} was not added. {trouble(error)}")
        else:
            self.go(SHELF)
            self._say(f"It was added as {shown(file)}.")

    def _take_up(self, token: str) -> None:
        self.work.change(dict.fromkeys(self.work.values) | self.work.values_of(token), "Explore")
        self.go("Explore")

    def _ordered(self, _: Bar, message: dict[str, str], _buffers: object) -> None:
        try:
            if message:
                self.order(message["do"], message["what"])
        finally:
            self.bar.send({})

    def _say(self, words: str) -> None:
        self._tell(escape(words))

    def _tell(self, notice: Markup) -> None:
        self.bar.notice = notice + _CLOSE

    def _update_bar(self) -> None:
        bar, work = self.bar, self.work
        with bar.hold_sync():
            bar.view, bar.saves, bar.token = self.view, KINDS.get(self._kind, ""), work.token
            bar.can_undo, bar.can_redo = bool(work.done), bool(work.undone)
