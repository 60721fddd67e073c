"""Controls for a table, with a link that downloads it."""

from functools import lru_cache
from typing import Any

from ..export import FORMATS
from ..harm.typed import read_harm
from ..help import HELP
from ..pairs import pairs
from ..poison.poison import BANGS
from ..tables import KINDS, STYLES, Table, make
from .controls import line, lines, menu, slider, span, tabs
from .dashboard import Dashboard, Settings, View
from .files import download
from .rule_controls import TRIGGER_LABELS, option_controls, reading_controls

MOST = 20

_FORMATS = {
    "CSV": ".csv",
    "Excel": ".xlsx",
    "PDF": ".pdf",
    "Markdown": ".md",
    "HTML": ".html",
    "LaTeX": ".tex",
}


def tables() -> Dashboard:
    """Any table, for any ranges and options, to read or to download."""
    table = {
        "show": menu("Show", {kind.title: name for name, kind in KINDS.items()}),
        "n": span("Dice (N)", (1, 8), 1, MOST),
        "t": span("Sixes (T)", (1, 8), 1, MOST),
        "style": menu(
            "As", STYLES, help="Codes are the article’s: 2++ is at least two and a half."
        ),
        "places": slider("Places", 2, 1, 9),
        "harm": lines("Harm", "HP = 1, 5, 10", HELP["harm"], rows=2),
        "name": line("Name", help="It goes in the title."),
        "suffix": menu("Download as", _FORMATS, help="The link is above the table."),
    }
    options = {
        **option_controls(),
        "bang": menu(
            "Bang",
            {"none": 0} | {title: name for name, title in BANGS.items()},
            help="Some dice start as ones.",
        ),
        "fixed": menu("Fixed ones", _counts("half the dice", MOST - 1)),
    }
    triggers = {
        "rises": line("T rises", help=HELP["rises"], example="3=1"),
        **{
            name: menu(label, _counts("never", MOST), help=HELP[name])
            for name, label in TRIGGER_LABELS.items()
        },
    }
    readings = reading_controls()
    pages = {"Table": table, "Options": options, "Triggers": triggers, "Readings": readings}
    return Dashboard(
        table | options | triggers | readings,
        _view,
        arrangement=[tabs({title: list(page.values()) for title, page in pages.items()})],
        idle=_idle,
    )


def _counts(none: str, most: int) -> dict[str, int]:
    return {none: 0} | {str(count): count for count in range(1, most + 1)}


def _idle(now: Settings) -> set[str]:
    styles = KINDS[now["show"]].styles
    style = now["style"] if now["style"] in styles else "decimals"
    used = {
        "style": len(styles) > 1,
        "places": now["show"] != "look-up" and style == "decimals",
        "harm": now["show"] == "harm",
        "fixed": now["bang"],
    }
    return {name for name, applies in used.items() if not applies}


def _view(now: Settings) -> View:
    unused = _idle(now) | {"suffix"}
    unused |= set() if now["style"] in KINDS[now["show"]].styles else {"style"}
    unused |= {name for name in ("bang", "fixed", *TRIGGER_LABELS) if not now[name]}
    table = _table(**{name: value for name, value in now.items() if name not in unused})
    link = download(now["show"] + now["suffix"], FORMATS[now["suffix"]]([table]))
    return View(html=link + table._repr_html_())


@lru_cache(maxsize=16)
def _table(
    n: tuple[int, int], t: tuple[int, int], rises: str, harm: str = "", **more: Any
) -> Table:
    ns, ts = (range(low, high + 1) for low, high in (n, t))
    return make(ns, ts, rises=pairs("rises", rises, "3=1"), harm=read_harm(harm), **more)
