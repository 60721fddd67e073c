"""Sliders for an AGE encounter table."""

import re
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from ...companions import age
from ...export import FORMATS
from ...export.encounters import encounter_table
from ...inputs import typed
from ...shelf.companions import dumps_names, loads_names
from ..controls import Control, line, lines, slider, switch
from ..dashboard import Dashboard, Settings, View
from ..files import download
from .board import opener, view_of

EXAMPLE = """3 Goblins
4 Kobolds
5-6 Giant rats
7 Wolves
8-9 Bandits
10 Pedlars
11 Pilgrims
12 Border patrol
13 Boars
14 Ogre
15 Owlbear
16 Troll
17 Hill giant
18 Dragon"""

_NAMES = {".md": "Markdown", ".tex": "LaTeX", ".xlsx": "Excel"}


def _common(names: str, modifier: int) -> dict[str, Control]:
    return {
        "modifier": slider("Modifier", modifier, -8, 8, "Added to the sum, never to a die."),
        "extra": switch(
            "Reinforced adds a fresh roll", False, "Otherwise it doubles the creatures."
        ),
        "names": lines("Your entries", names, "A line each: 3 Goblins, or 5-6 Rats.", rows=14),
    }


def _file(settings: Settings) -> str:
    return download("names.toml", dumps_names(settings["names"]).encode(), "Download your entries")


def _board(
    controls: dict[str, Control], view: Callable[[Settings], View], like: Dashboard | None
) -> Dashboard:
    button = opener("Open a file of entries", lambda: board, lambda x: {"names": loads_names(x)})
    board: Dashboard = Dashboard(controls, view, arrangement=[*controls.values(), button])
    if like:
        w.link((like.controls["names"].widget, "value"), (controls["names"].widget, "value"))
    return board


def _table(settings: Settings) -> View:
    encounters = age.table(**settings)
    sheet = encounter_table(encounters)
    links = "".join(
        download(f"encounters{suffix}", write([sheet]), _NAMES.get(suffix, suffix[1:].upper()))
        for suffix, write in FORMATS.items()
    )
    return view_of(
        encounters, f"<p>Download the table as {links}{_file(settings)}</p>{sheet._repr_html_()}"
    )


def table(names: str = EXAMPLE, like: Dashboard | None = None) -> Dashboard:
    """The table of entry by kind, with downloads. It shares its names with the board ``like``."""
    return _board(_common(names, 0), _table, like)


def _search(wanted: str, **inputs: Any) -> age.Search:
    entries: list[Any] = [typed(part) for part in re.split("[,;]", wanted) if part.strip()]
    kinds = [kind for kind in age.KINDS if inputs.pop(kind)]
    return age.until_met(entries, kinds=kinds, **inputs)


def until_met(names: str = EXAMPLE, like: Dashboard | None = None) -> Dashboard:
    """Rolls until a wanted result. It shares its names with the board ``like``."""
    controls = dict(
        wanted=line("Wanted", "18", "Numbers or names, with commas between."),
        every=switch("All of them, not just one"),
        **{kind: switch(f"Counts if {kind}", kind in age.MET) for kind in age.KINDS},
        **_common(names, 3),
    )
    return _board(controls, lambda now: view_of(_search(**now), _file(now)), like)
