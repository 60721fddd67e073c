"""Getting files to and from the browser."""

import base64
import html
import mimetypes
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..inputs import shown
from ..poison.files import dumps
from ..poison.poison import Poison
from ..poison.systems import AnyPoison

MOST_MEGABYTES = 10
"""Jupyter's server drops the connection at a message of 10 MiB, so a larger file is never sent."""


def download(name: str, content: bytes, text: str = "") -> str:
    """The HTML of a link that saves a file. It works inside a dashboard, by way of its `Wire`."""
    name = _file_name(name)
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    address = f"data:{kind};base64,{base64.b64encode(content).decode()}"
    # A clicked link is found again by its text, so that must not change with what was just typed.
    label = html.escape(text or f"Download the {name.rpartition('.')[2].upper()} file")
    file = f'data-download="{name}" data-address="{address}"'
    return f'<button class="aee-download" {file}>{label}</button>'


def file_link(poison: AnyPoison, text: str = "Download this poison's file") -> str:
    """A link to a poison's file."""
    return download(f"{poison.name or 'poison'}.toml", dumps(poison).encode(), text)


def card_button(poison: Poison, text: str = "Download its card (PDF)") -> str:
    """A link to a poison's card, which is made only when it is clicked."""
    name = _file_name(f"{poison.name or 'poison'}.pdf")
    return _carrying(poison, f'data-download="{name}"', text)


def poison_links(poison: Poison, text: str = "Download") -> str:
    """Links to a poison's file, to its card and, in the workbench only, to the explorer."""
    explore = _carrying(poison, "data-explore hidden", "Explore")
    return explore + card_button(poison, "Card") + file_link(poison, text)


def _carrying(poison: Poison, attributes: str, text: str) -> str:
    file = html.escape(dumps(poison))
    return f'<button class="aee-download" data-poison="{file}" {attributes}>{text}</button>'


def _file_name(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name).strip("-.")


class Upload(anywidget.AnyWidget):
    """A button that sends a chosen file, or only its name if it has over ``most`` bytes."""

    _esm = Path(__file__).with_name("upload.js")
    label = traitlets.Unicode().tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)
    most = traitlets.Int(MOST_MEGABYTES * 10**6).tag(sync=True)
    value = traitlets.Any()
    """For a board that holds on to the file."""


def upload(
    label: str,
    accept: str,
    take: Callable[[str, bytes], None],
    refuse: Callable[[str], None],
) -> Upload:
    """A button that passes a chosen file's name and content to ``take``, or says why it cannot."""

    def arrived(_: Upload, file: dict[str, Any], buffers: list[memoryview]) -> None:
        name = file["name"]
        if file["size"] > button.most:
            refuse(f"{shown(name)} was not opened: it is over {MOST_MEGABYTES} MB.")
        elif file["size"] and not buffers:
            refuse(f"{shown(name)} was not opened: the browser could not read it.")
        else:
            take(name, b"".join(buffers))

    button = Upload(label=label, accept=accept)
    button.on_msg(arrived)
    return button
