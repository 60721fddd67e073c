"""The row at the top of the page, and the notice under it."""

from pathlib import Path

import anywidget
import traitlets
from markupsafe import Markup


class Bar(anywidget.AnyWidget):
    """It sends ``{"do": ..., "what": ...}`` for its own buttons, and for each `button` below it."""

    _esm = Path(__file__).with_suffix(".js")
    _css = Path(__file__).with_suffix(".css")
    tabs = traitlets.Dict().tag(sync=True)
    """The names of the views under each tab."""
    view = traitlets.Unicode().tag(sync=True)
    saves = traitlets.Unicode().tag(sync=True)
    """What Save would save."""
    can_undo = traitlets.Bool().tag(sync=True)
    can_redo = traitlets.Bool().tag(sync=True)
    notice = traitlets.Unicode().tag(sync=True)
    """HTML."""
    token = traitlets.Unicode().tag(sync=True)
    """Goes in the page's address, so that a reload finds this page's work."""


def button(words: str, do: str, what: str = "", label: str = "") -> Markup:
    """A button for the notice or the shelf. It sends the text box beside it, if there is one."""
    shape = '<button class="aee-act" data-do="{}" data-what="{}" aria-label="{}">{}</button>'
    return Markup(shape).format(do, what, label or words, words)
