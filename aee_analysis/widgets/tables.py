"""Controls for a table, with a link that downloads it."""

from functools import lru_cache
from typing import Any

from ..export.formats import writer
from ..export.pdf import PAPERS
from ..poison.poison import Poison
from ..tables import KINDS, STYLES, Table, make
from .controls import Control, menu, slider, span, tabs, tucked
from .dashboard import Dashboard, Settings, View
from .files import download
from .form import Form

MOST = 20
_RULES = "die", "options", "triggers", "readings"
_START = Poison(5, 4, harm={"HP": [1, 5, 10]})

_FORMATS = {
    "CSV": ".csv",
    "Excel": ".xlsx",
    "PDF": ".pdf",
    "Markdown": ".md",
    "HTML": ".html",
    "LaTeX": ".tex",
}


def format_controls(help: str) -> dict[str, Control]:
    """The kind of file for a table, and its paper."""
    return {"suffix": menu("Download as", _FORMATS, help=help), "paper": menu("Paper", [*PAPERS])}


def idle_paper(now: Settings) -> set[str]:
    """Only a PDF has a paper."""
    return set() if now["suffix"] == ".pdf" else {"paper"}


def written(table: Table, now: Settings) -> bytes:
    """The table's file, as `format_controls` ask for it."""
    return writer(f"table{now['suffix']}", now["paper"])([table])


def _file_name(now: Settings, idle: set[str]) -> str:
    """One that tells a table from the others, such as ``means-N1-8-T1-8-exhaustion.csv``."""
    style = now["style"] if now["style"] in KINDS[now["show"]].styles[1:] else ""
    words = [now["name"][:30], now["show"], style]
    words += [name.upper() + "-".join(map(str, dict.fromkeys(now[name]))) for name in "nt"]
    for name, each in Poison.flat(*_RULES).items():
        if name not in idle and now[name] and now[name] != each.kind.default:
            words.append(name if now[name] is True else f"{name} {now[name]}")
    return f"{' '.join(words)[:150].strip()}{now['suffix']}"


def _ranges(poison: Poison) -> dict[str, tuple[int, int]]:
    """The article's or, as a victim makes each row a course of its own, those near the poison."""
    if not poison.victim:
        return {"n": (1, 8), "t": (1, 8)}
    return {name: (max(x - 1, 1), x + 1) for name, x in (("n", poison.n), ("t", poison.t))}


class TableBoard(Dashboard):
    """A board whose `form` has the rules and harm of a table."""

    form: Form
    poison: Poison

    def show(self, poison: Poison) -> None:
        """Move the controls to a poison."""
        self.poison = poison
        self.change(**self.form.settings_of(poison), **_ranges(poison))


def tables(poison: Poison = _START) -> TableBoard:
    """Any table, for any ranges and options, to read or to download. It starts from a poison's."""
    table = {
        "show": menu("Show", {kind.title: name for name, kind in KINDS.items()}),
        "n": span("Dice (N)", (1, 8), 1, MOST),
        "t": span("Target (T)", (1, 8), 1, MOST),
        "style": menu(
            "As", STYLES, help="Codes are the article’s: 2++ is at least two and a half."
        ),
        "places": slider("Decimals", 2, 1, 9),
        **format_controls("The link is above the table."),
    }
    form = Form(*_RULES, "harm", "name", "victim", "rolling", "toughness", "events")
    form.show(poison)
    for name, ends in _ranges(poison).items():
        table[name].set(ends)
    pages = {"Table": [*table.values(), *form.page("harm", "name")]}
    pages |= {
        "Options": [
            *form.page("options"),
            tucked("Other dice than d6", form.page("die")),
            tucked("Other readings of the rules", form.page("readings")),
        ],
        "Victim": [*form.page("victim"), tucked("Toughness", form.page("rolling", "toughness"))],
        "Events": form.page("events"),
        "Triggers": form.page("triggers"),
    }

    def idle(now: Settings) -> set[str]:
        styles = KINDS[now["show"]].styles
        style = now["style"] if now["style"] in styles else "decimals"
        used = {
            "style": len(styles) > 1,
            "places": now["show"] != "look-up" and style == "decimals",
            **dict.fromkeys(("harm", "cumulative"), now["show"] == "harm" or now["victim"]),
        }
        return (
            form.idle(now)
            | idle_paper(now)
            | {name for name, applies in used.items() if not applies}
        )

    @lru_cache(maxsize=16)
    def made(*settings: tuple[str, Any]) -> Table:
        now: dict[str, Any] = dict(settings, suffix="")
        unused = idle(now) | (set() if now["style"] in KINDS[now["show"]].styles else {"style"})
        now |= {"harm": "", "cumulative": False} if "harm" in unused else {}
        own = {name: now[name] for name in table if name in now.keys() - {"suffix", *unused}}
        return make(**own, **form.inputs(now))

    def view(now: Settings) -> View:
        shown = made(*(each for each in now.items() if each[0] not in ("suffix", "paper")))
        link = download(_file_name(now, idle(now)), written(shown, now))
        return View(html=link + shown._repr_html_())

    board = TableBoard(table | form.controls, view, arrangement=[tabs(pages)], idle=idle)
    board.form, board.poison = form, poison
    return board
