"""Controls that make a card, a book or a calculator, and offer it as a download."""

from collections.abc import Iterable

import ipywidgets as w

from ..harm.victim import Victim
from ..poison.systems import AnyPoison, analyse
from ..words import Summary, counted
from .controls import button, line, menu, switch
from .dashboard import Dashboard, Settings, View
from .files import download

_KINDS = {"A card": "card", "A stat block": "stat block", "A book": "book"}
_KINDS |= {"A calculator": "calculator"}
_FORMATS = {"PDF": "pdf", "Markdown": "md", "Web page (HTML)": "html", "Picture (PNG)": "png"}
_ABOUT = {
    "card": "One page: how to roll it, and what to expect.",
    "stat block": "A compact block to paste into your own pages.",
    "book": "A supplement of {count}: the rules once, a stat block each, and a comparison{party}.",
    "calculator": "One web page with sliders for N and T. It works offline.",
}
_TITLE = "A Book of Poisons"
_NO_SHELF = "Only the current one. Save others on your shelf, and the book has them all."


class Publisher(Dashboard):
    """The book is of the ``shelf`` or, if that is empty, of the ``poison``.

    Nothing is made until the button is pressed, and any change withdraws the download.
    """

    def __init__(
        self,
        poison: AnyPoison | None = None,
        shelf: Iterable[AnyPoison] = (),
        party: Iterable[Victim] = (),
    ) -> None:
        self.poison, self.shelf, self.party = poison, list(shelf), list(party)
        self._is_wanted = False
        self.button = button("Make it", self.make, "primary")
        self.bar = w.FloatProgress(max=1, layout={"visibility": "hidden", "width": "auto"})
        controls = {
            "kind": menu("Make", _KINDS),
            "format": menu("As", _FORMATS, help="Markdown suits Obsidian and Homebrewery."),
            "paper": menu("Paper", ["A4", "Letter"]),
            "player": switch("For players", help="Leaves out all the odds."),
            "title": line("Title", example=_TITLE),
            "author": line("Author"),
            "against": switch("Compare them against the party", True),
        }
        arrangement = [*controls.values(), self.button, self.bar]
        super().__init__(controls, self._shown, arrangement=arrangement, idle=self._unused)

    def show(
        self,
        poison: AnyPoison | None,
        shelf: Iterable[AnyPoison] = (),
        party: Iterable[Victim] = (),
    ) -> None:
        """Be about these from now on."""
        given = poison, list(shelf), list(party)
        if given != (self.poison, self.shelf, self.party):
            self.poison, self.shelf, self.party = given
            self.refresh()

    def make(self) -> None:
        """Make the file, and show its link."""
        self._is_wanted = self.button.disabled = True
        self.bar.value, self.bar.layout.visibility = 0, "visible"
        try:
            self.refresh()
        finally:
            self._is_wanted = self.button.disabled = False
            self.bar.layout.visibility = "hidden"

    def _unused(self, now: Settings) -> set[str]:
        is_book, is_page = now["kind"] == "book", now["kind"] == "calculator"
        used = {
            "format": not is_page,
            "paper": not is_page and now["format"] == "pdf",
            "player": not is_page,
            "title": is_book,
            "author": is_book,
            "against": is_book and self.party and not now["player"],
        }
        return {name for name, applies in used.items() if not applies}

    def _shown(self, now: Settings) -> View:
        kind, own = now["kind"], [self.poison] if self.poison else []
        poisons = (self.shelf or own) if kind == "book" else own
        if not poisons:
            raise ValueError(f"There is no poison yet to make a {kind} of.")
        party = self.party if now["against"] and "against" not in self._unused(now) else None
        about = _ABOUT[kind].format(
            count=counted(len(poisons), "poison"),
            party=", against the party too" * bool(party),
        )
        link = self._link(now, poisons, party) if self._is_wanted else ""
        title, lines = analyse(poisons[0]).title, [("You get", about)]
        if kind == "book":
            listed = ", ".join(each.name or "one with no name" for each in poisons)
            title = now["title"] or _TITLE
            lines.append(("Poisons", f"{listed}." if self.shelf else _NO_SHELF))
        return View(Summary(title, tuple(lines)), html=link)

    def _link(self, now: Settings, poisons: list[AnyPoison], party: list[Victim] | None) -> str:
        from ..export import book, calculator, cards, setting  # slow to import

        def progress(share: float) -> None:
            self.bar.value = share

        kind, format, paper, player = now["kind"], now["format"], now["paper"], now["player"]
        name = f"{poisons[0].name[:60] or 'poison'} {kind}"
        if kind == "calculator":
            format, player = "html", False
            content = calculator.calculator(poisons[0], progress=progress)
        elif kind == "book":
            if format not in book.FORMATS:
                raise ValueError("A book has too many pages for a picture. Choose another format.")
            words = {"title": now["title"], "author": now["author"]}
            made = book.compose(poisons, party=party, player=player, progress=progress, **words)
            name, content = made["title"][:60], setting.set_as(format, paper, **made)
        else:
            compact = kind == "stat block"
            content = cards.card(poisons[0], format, compact=compact, player=player, paper=paper)
        return download(f"{name}{' for players' * player}.{format}", content)
