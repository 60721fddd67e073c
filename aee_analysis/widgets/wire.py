"""Keeps a dashboard honest about the gap between the page and Python."""

from collections.abc import Callable
from pathlib import Path

import anywidget


class Wire(anywidget.AnyWidget):
    """Holds a download back until Python has caught up, and says so if Python has gone.

    ``prepare`` is given the text of the link that was clicked, before its file is saved.
    """

    _esm = Path(__file__).with_name("wire.js")

    def __init__(self, prepare: Callable[[str], None]) -> None:
        super().__init__()
        self._prepare = prepare
        self.on_msg(self._answer)

    def _answer(self, _: object, question: dict[str, str], _buffers: object) -> None:
        try:
            self._prepare(question["link"])
        finally:
            self.send(question)
