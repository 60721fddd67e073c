"""A pane joins a board to the work in progress: `put` moves the board, and `take` reads it."""

from collections.abc import Mapping
from typing import Any

from ...poison.files import dumps, loads
from ...poison.poison import Poison
from ..dashboard import Dashboard
from ..explorer import _START

Values = Mapping[str, Any]


def poison_in(values: Values) -> Poison:
    """The current poison."""
    return loads(values["poison"]) if "poison" in values else _START


def party_in(values: Values) -> Any:
    """The current party, if there is one."""
    from ...party import files

    return files.loads(values["party"].encode()) if "party" in values else None


class Pane:
    """A board with settings of its own. A subclass also shares something with the others."""

    kind = ""
    """What Save saves while it is open, if anything."""
    reads: tuple[str, ...] = ()
    """The shared values that it shows."""

    def __init__(self, key: str, board: Dashboard) -> None:
        self.key = key
        self.board: Any = board
        self._usual = self.settings()

    def settings(self) -> dict[str, Any]:
        """Where its controls stand."""
        return {name: control.kept for name, control in self.board.controls.items()}

    def take(self) -> dict[str, Any]:
        """What it would have the work be."""
        moved = {x: now for x, now in self.settings().items() if now != self._usual.get(x)}
        return {self.key: moved or None, **self._shared()}

    def put(self, values: Values, is_new: bool = False) -> None:
        """Show the work. A board that ``is_new`` was made from it, and lacks only its settings."""
        with self.board.holding():
            if not is_new:
                self._share(values)
            wanted = self._wanted(values)
            moved = self._move(wanted)
        if moved or not is_new:
            self.board.refresh()
            with self.board.holding():  # a choice of row has its options only now
                moved = self._move(wanted)
            if moved:
                self.board.refresh()

    def _move(self, wanted: Values) -> bool:
        before = self.settings()
        for name in (name for name in before if wanted.get(name, before[name]) != before[name]):
            self.board.controls[name].restore(wanted[name])
        return self.settings() != before

    def _wanted(self, values: Values) -> dict[str, Any]:
        return self._usual | dict(values.get(self.key, {}))

    def _shared(self) -> dict[str, Any]:
        return {}

    def _share(self, values: Values) -> None:
        pass


class Editing(Pane):
    """A board some of whose controls show a shared value.

    Their settings are a draft, which may be at fault. It lapses when the value changes elsewhere.
    """

    kind = "poison"
    reads: tuple[str, ...] = ("poison",)

    def take(self) -> dict[str, Any]:
        """The settings, and the value that they go with."""
        return {self.key: {"of": self._text(), "settings": self._draft()}, **self._shared()}

    def _draft(self) -> dict[str, Any]:
        return self.settings()

    def _wanted(self, values: Values) -> dict[str, Any]:
        draft = values.get(self.key, {})
        settings = dict(draft.get("settings", {}))
        if draft.get("of") == self._text():
            return settings
        return {x: each for x, each in (self._usual | settings).items() if x not in self._shown()}

    def _shown(self) -> set[str]:
        """The controls that show the value."""
        return set(self.board.form.controls)

    def _text(self) -> str:
        return dumps(self.board.poison)

    def _shared(self) -> dict[str, Any]:
        return {self.reads[0]: self._text()}

    def _share(self, values: Values) -> None:
        self.board.show(poison_in(values))
