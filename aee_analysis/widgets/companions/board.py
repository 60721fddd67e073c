"""Joins controls to a function that takes their values by name."""

from collections.abc import Callable, Mapping
from typing import Any

from ...plots.companions import charts
from ...result import Result
from ..controls import Control, tabs
from ..dashboard import Dashboard, Settings, View

Controls = Mapping[str, Control]


def view_of(result: Result, html: str = "") -> View:
    """A result's summary and charts."""
    return View(result.summary(), charts(result), html)


def board(solve: Callable[..., Result], **controls: Control) -> Dashboard:
    """Sliders that show the result of ``solve``."""
    return Dashboard(controls, lambda settings: view_of(solve(**settings)))


def tabbed(
    pages: Mapping[str, Controls], view: Callable[[Settings], View], **more: Any
) -> Dashboard:
    """Sliders behind tabs."""
    controls = {name: control for page in pages.values() for name, control in page.items()}
    arrangement = [tabs({title: list(page.values()) for title, page in pages.items()})]
    return Dashboard(controls, view, arrangement=arrangement, **more)
