"""Keeps a dashboard honest about the gap between the page and Python."""

import base64
from pathlib import Path

import anywidget

from ..poison.files import loads


class Wire(anywidget.AnyWidget):
    """Holds a download back until Python has caught up, and says so if Python has gone."""

    _esm = Path(__file__).with_name("wire.js")

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(self._answer)

    def _answer(self, _: object, question: dict[str, str], _buffers: object) -> None:
        try:
            if "card" in question:
                question |= _card(question.pop("card"))
        finally:
            self.send(question)


def _card(file: str) -> dict[str, str]:
    from ..export.cards import card

    try:
        content = card(loads(file))
    except ValueError as error:
        return {"refusal": str(error)}
    return {"address": f"data:application/pdf;base64,{base64.b64encode(content).decode()}"}
