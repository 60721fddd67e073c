"""A pane joins a board to the work in progress: `put` moves the board, and `take` reads it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from traitlets import TraitError

from ...poison.course import analyse
from ...poison.files import dumps, loads, loads_any
from ...poison.poison import Poison
from ..controls import Control
from ..dashboard import Dashboard
from ..explorer import _START, Explorer

Values = Mapping[str, Any]
Use = Callable[[Poison], None]


def poison_in(values: Values) -> Poison:
    """The current poison."""
    return loads(values["poison"]) if "poison" in values else _START


def party_in(values: Values) -> Any:
    """The current party, if there is one."""
    from ...party import files

    return files.loads(values["party"].encode()) if "party" in values else None


def _choices(control: Control) -> dict[str, Any]:
    options = getattr(control.widget, "options", ())
    pairs = (each if isinstance(each, tuple) else (each, each) for each in options)
    return {str(label): value for label, value in pairs}


def _plain(control: Control) -> Any:
    """A setting as JSON holds it. A choice that is no plain value goes by its words."""
    value = control.widget.value
    if isinstance(value, bool | int | float | str | None):
        return value
    return control.widget.label if _choices(control) else list(value)


def _set(control: Control, plain: Any) -> None:
    before, choices = control.widget.value, _choices(control)
    value: Any = tuple(plain) if isinstance(plain, list) else plain
    try:
        control.set(value if value in choices.values() else choices.get(value, value))
    except (ValueError, TypeError, TraitError):
        with suppress(ValueError):
            control.set(before)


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

    @property
    def is_at_fault(self) -> bool:
        """Whether the board cannot show what its controls say."""
        return "aee-stale" in self.board.results._dom_classes

    def settings(self) -> dict[str, Any]:
        """Where its controls stand."""
        return {name: _plain(control) for name, control in self.board.controls.items()}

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
            _set(self.board.controls[name], wanted[name])
        return self.settings() != before

    def _wanted(self, values: Values) -> dict[str, Any]:
        return self._usual | dict(values.get(self.key, {}))

    def _shared(self) -> dict[str, Any]:
        return {}

    def _share(self, values: Values) -> None:
        pass


class Following(Pane):
    """A board that is given the current poison, or party, or both."""

    def __init__(self, key: str, board: Dashboard, *reads: str) -> None:
        super().__init__(key, board)
        self.reads = reads

    def _share(self, values: Values) -> None:
        if "poison" in self.reads:
            self.board.poison = poison_in(values)
        if "party" in self.reads and (party := party_in(values)):
            self.board.party = party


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


class Exploring(Editing):
    """The explorer. The page has a view of its own for the tracker."""

    reads = "poison", "pinned"

    def __init__(self, key: str, values: Values) -> None:
        super().__init__(key, explorer := Explorer(poison_in(values)))
        explorer.folds.leave_out_the_tracker()
        if "pinned" in values:
            self._pin(values)
            explorer.refresh()

    def _draft(self) -> dict[str, Any]:
        """Only what the poison does not say, as each move of a slider is written down."""
        said = self.board.form.settings_of(self.board.poison)
        return {name: each for name, each in self.settings().items() if each != said.get(name)}

    def _pin(self, values: Values) -> None:
        with self.board.holding():
            self.board.pin.value = "pinned" in values
        self.board.pinned = analyse(loads(values["pinned"])) if "pinned" in values else None

    def _shared(self) -> dict[str, Any]:
        pinned = self.board.pinned
        return super()._shared() | {"pinned": dumps(pinned.poison) if pinned else None}

    def _shown(self) -> set[str]:
        return set(self.board.controls)

    def _share(self, values: Values) -> None:
        poison = poison_in(values)
        self.board.show(poison)
        self.board.poison, self.board.course = poison, analyse(poison)
        self._pin(values)


class Tabling(Editing):
    """Tables start from the current poison's rules, and leave it as it is."""

    kind = ""

    def _shared(self) -> dict[str, Any]:
        return {}


class Converting(Editing):
    """The converter has a current poison of its own kind."""

    kind, reads = "saves", ("saves",)

    def __init__(self, key: str, values: Values, use: Use) -> None:
        from ..converter import _START, Converter

        self._start = _START
        super().__init__(key, Converter(self._poison(values), use))

    def _poison(self, values: Values) -> Any:
        return loads_any(values["saves"]) if "saves" in values else self._start

    def _shown(self) -> set[str]:
        return set(self.board.controls) - {"page", "rolls", "plain"}

    def _share(self, values: Values) -> None:
        self.board.show(poison := self._poison(values))
        self.board.poison = poison


class Partying(Editing):
    """The party, against the current poison."""

    kind, reads = "party", ("party", "poison", "shelf")

    def __init__(self, key: str, values: Values) -> None:
        from ..party import PartyBoard

        super().__init__(key, PartyBoard(poison_in(values), party_in(values)))

    def put(self, values: Values, is_new: bool = False) -> None:
        """The grid can take in the shelf's poisons."""
        self.board.offer(map(loads_any, values["shelf"]))
        super().put(values, is_new)

    def _shown(self) -> set[str]:
        return {"member", *self.board.member.controls}

    def _text(self) -> str:
        from ...party import files

        return files.dumps(self.board.party)

    def _share(self, values: Values) -> None:
        from ..party import own_victim

        self.board.poison = poison = poison_in(values)
        self.board.party = party_in(values) or own_victim(poison)

    def _move(self, wanted: Values) -> bool:
        if wanted.get("member") in range(len(self.board.party)):
            self.board.choose(wanted["member"])
        return super()._move(wanted)


class Playing(Pane):
    """A game that has begun goes on, whatever becomes of the current poison."""

    reads = "game", "poison"

    def __init__(self, key: str, values: Values) -> None:
        from ..tracker import TrackerBoard

        super().__init__(key, board := TrackerBoard(self._game(values)))
        board.undo.layout.display = "none"  # the page's own Undo takes a move back

    def _game(self, values: Values) -> Any:
        from ...tracker import Tracker

        return Tracker.restored(values["game"]) if "game" in values else poison_in(values)

    def _shared(self) -> dict[str, Any]:
        game = self.board.tracker
        return {"game": game.data() if game.earlier else None}

    def _share(self, values: Values) -> None:
        self.board.show(self._game(values))


class Publishing(Pane):
    """The book is of all the poisons on the shelf."""

    reads = "poison", "party", "shelf"

    def put(self, values: Values, is_new: bool = False) -> None:
        """Its board starts with nothing."""
        super().put(values)

    def _share(self, values: Values) -> None:
        shelf = map(loads_any, values["shelf"])
        self.board.show(poison_in(values), shelf, party_in(values) or ())


class Naming(Pane):
    """One of AGE's boards, which share their names."""

    kind, reads = "names", ("names",)

    def take(self) -> dict[str, Any]:
        """The names are kept as they are typed, at fault or not."""
        settings = self.settings()
        return {"names": settings.pop("names"), self.key: settings}

    def _wanted(self, values: Values) -> dict[str, Any]:
        return super()._wanted(values) | {"names": values.get("names", self._usual["names"])}


class Envenoming(Editing):
    """One of the boards that share a Yags venom."""

    kind, reads = "venom", ("venom",)

    def __init__(self, key: str, values: Values, make: Callable[[Any], Dashboard]) -> None:
        self._venom = self._venom_in(values)
        super().__init__(key, make(self._venom))

    def _venom_in(self, values: Values) -> Any:
        from ...companions.yags import VENOMS
        from ...shelf.companions import loads_venom

        return loads_venom(values["venom"]) if "venom" in values else VENOMS["D"]

    def _shown(self) -> set[str]:
        from ..companions.yags import settings_of

        return set(settings_of(self._venom))

    def _text(self) -> str:
        from ...shelf.companions import dumps_venom
        from ..companions.yags import venom_of

        with suppress(ValueError):
            self._venom = venom_of(self.board.settings)
        return dumps_venom(self._venom)

    def _share(self, values: Values) -> None:
        from ..companions.yags import settings_of

        self._venom = self._venom_in(values)
        self.board.change(**settings_of(self._venom))
