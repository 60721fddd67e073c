"""The shelf's view: its files, and the work of other pages."""

import textwrap
from contextlib import suppress
from datetime import datetime

from markupsafe import Markup

from ...poison.summary import title
from ...shelf.kinds import KINDS, is_sheet, item_of
from ...shelf.work import Work
from .bar import button
from .pane import poison_in

_ROW = Markup('<div class="aee-item {}"><div><b>{}</b> {}<br>{}</div>{}</div>')
_EARLIER = Markup("<details><summary>Work left in other pages</summary>{}</details>")
_HEAD = Markup(
    "<p>Your shelf is the folder <b>{}</b>. <i>Save</i> puts what you are working on there, as a "
    "plain file that the commands find by its name.</p>"
)


def trouble(error: ValueError | OSError) -> str:
    """An error in words."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)


def listing(work: Work) -> str:
    """The HTML of the view."""
    files = [_file(work, file) for file in work.shelf.files()] or [Markup("<p>It is empty.</p>")]
    pages = []
    for path in work.pages():
        with suppress(ValueError, OSError, RecursionError):
            if (values := work.values_of(path.stem)) not in ({}, work.values):
                when = f"{datetime.fromtimestamp(path.stat().st_mtime):%d %B, %H:%M}"
                words = title(poison_in(values)) + ", with a game under way" * ("game" in values)
                take_up = button("Take it up", "take_up", path.stem, f"Take up the work of {when}")
                pages.append(_ROW.format("", when, "", words, take_up))
    earlier = _EARLIER.format(Markup().join(pages)) if pages else ""
    return Markup().join([_HEAD.format(work.shelf.folder), *files, earlier])


def _file(work: Work, file: str) -> Markup:
    name = file.encode(errors="replace").decode()  # a file's name need not be text
    remove = "" if is_sheet(file) else button("Remove", "remove", name, f"Remove {name}")
    try:
        item = item_of(work.shelf.read(file) or b"", file)
    except (ValueError, OSError) as error:
        fault = "cannot be opened" + " as a party" * is_sheet(file)
        return _ROW.format("aee-broken", name, fault, trouble(error), remove)
    buttons = button("Open", "open", name, f"Open {name}") + remove
    words = textwrap.shorten(item.words, 160, placeholder=" …")
    return _ROW.format("", name, f"({KINDS[item.kind]})", words, buttons)
