"""A box whose text counts on Enter alone. The stock one also hands it over when it is left."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets


class Entry(anywidget.AnyWidget):
    """It empties as it sends its text, and puts back what is refused."""

    _esm = Path(__file__).with_name("entry.js")
    label = traitlets.Unicode().tag(sync=True)
    disabled = traitlets.Bool().tag(sync=True)


def entry(label: str, take: Callable[[str], bool]) -> Entry:
    """A box that passes its text to ``take``, which says whether it was accepted."""

    def arrived(box: Entry, message: dict[str, Any], _: object) -> None:
        if not take(message["text"]):
            box.send({"refused": message["text"]})

    box = Entry(label=label)
    box.on_msg(arrived)
    return box
