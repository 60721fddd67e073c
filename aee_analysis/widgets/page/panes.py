"""The pane of each board that shares something with the others."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ...poison.course import analyse
from ...poison.files import dumps, loads, loads_any
from ..dashboard import Dashboard
from ..explorer import Explorer
from .pane import Editing, Pane, Values, party_in, poison_in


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


class Designing(Pane):
    """One poison for each of the party, which may stay near the current one."""

    reads = "poison", "party"

    def __init__(self, key: str, values: Values) -> None:
        from ..family import TIERS, FamilyBoard

        super().__init__(key, FamilyBoard(party_in(values) or TIERS, poison_in(values), near=False))

    def _share(self, values: Values) -> None:
        self.board.poison = poison_in(values)
        self.board.party = party_in(values) or self.board.party


class Tabling(Editing):
    """Tables start from the current poison's rules, and leave it as it is."""

    kind = ""

    def _shown(self) -> set[str]:
        return super()._shown() | {"n", "t"}

    def _shared(self) -> dict[str, Any]:
        return {}


class Converting(Editing):
    """The converter has a current poison of its own kind."""

    kind, reads = "saves", ("saves",)

    def __init__(self, key: str, values: Values) -> None:
        from ..converter import _START, Converter

        self._start = _START
        super().__init__(key, Converter(self._poison(values)))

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
