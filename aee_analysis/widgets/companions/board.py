"""Joins controls to a function that takes their values by name."""

from collections.abc import Callable, Mapping
from typing import Any

from ...plots.companions import charts
from ...result import Result
from ..controls import Control, tabs
from ..dashboard import Dashboard, Settings, View
from ..files import upload

Controls = Mapping[str, Control]


def view_of(result: Result, html: str = "") -> View:
    """A result's summary and charts."""
    return View(result.summary(), charts(result), html)


def board(
    solve: Callable[..., Result],
    idle: Callable[[Settings], set[str]] = lambda _: set(),
    /,
    **controls: Control,
) -> Dashboard:
    """Sliders that show the result of ``solve``."""
    return Dashboard(controls, lambda settings: view_of(solve(**settings)), idle=idle)


def opener(label: str, board: Callable[[], Dashboard], read: Callable[[bytes], Settings]) -> Any:
    """A button that moves a board's controls to what a file holds. A bad file changes nothing."""

    def take(name: str, content: bytes) -> None:
        with board().opening(name):
            board().change(**read(content))

    return upload(label, ".toml,.txt", take, lambda message: board().say(message))


def tabbed(
    pages: Mapping[str, Controls], view: Callable[[Settings], View], *below: Any, **more: Any
) -> Dashboard:
    """Sliders behind tabs."""
    controls = {name: control for page in pages.values() for name, control in page.items()}
    arrangement = [tabs(pages), *below]
    return Dashboard(controls, view, arrangement=arrangement, **more)
