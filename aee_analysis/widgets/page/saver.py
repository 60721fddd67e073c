"""Saving to the shelf, as a short exchange: each method gives the next notice."""

import hashlib

from markupsafe import Markup, escape

from ...inputs import shown, text
from ...shelf.folder import file_name
from ...shelf.kinds import KINDS, item_of, renamed
from ...shelf.work import Work
from .bar import button

_ASK = Markup('<label>Save the {} as <input type="text" value="{}"></label>')


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Saver:
    """It asks before it replaces any file but one that this page last opened or saved, as it is."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._waiting: tuple[str, bytes | None, bytes] | None = None
        """A file, what it holds, and what it would hold."""
        if not work.token:  # a new page has a copy of another's work, but has seen no file itself
            for kind in KINDS:
                work.aside.get(kind, {}).pop("digest", None)

    def saw(self, file: str, content: bytes) -> None:
        """Note the file that the current poison, or party or the like, came from or went to."""
        item = item_of(content)
        name = item.name or file[: -len(".toml")]
        self._work.aside[item.kind] = {"file": file, "name": name, "digest": _digest(content)}

    def ask(self, kind: str, file: str) -> Markup:
        """Ask for a name."""
        name = item_of(file.encode()).name
        if kind in ("party", "names"):  # their files hold no name
            name = self._work.aside.get(kind, {}).get("name", kind)
        return _ASK.format(KINDS[kind], name) + button("Save it", "save")

    def save(self, name: str, file: str, view: str) -> Markup:
        """Save a file's text under a name."""
        item = item_of(file.encode())
        if not (name := text("The name", name)):
            return escape("It needs a name.") + self.ask(item.kind, file)
        last = self._work.aside.get(item.kind, {})
        target = last["file"] if last.get("name") == name else file_name(name)
        old, new = self._work.shelf.read(target), renamed(item, name).encode()
        self._waiting = target, old, new
        is_ours = target == last.get("file") and "digest" in last
        if old is None or old == new or (is_ours and _digest(old) == last["digest"]):
            return self.replace(view)
        why = "has been changed outside this page" if is_ours else "is on the shelf already"
        choices = button("Keep both", "keep_both") + button("Replace it", "replace")
        return escape(f"{shown(target)} {why}.") + choices

    def replace(self, view: str) -> Markup:
        """Write the file that waits, over the one that was asked about."""
        if not self._waiting:
            return Markup()
        (target, old, new), self._waiting = self._waiting, None
        item = item_of(new)
        self._work.change_file(target, old, new, view, {item.kind: item.value})
        self.saw(target, new)
        return escape(f"Saved as {self._work.shelf.folder / target}.")

    def keep_both(self, view: str) -> Markup:
        """Write it beside that one."""
        if self._waiting:
            target, _, new = self._waiting
            self._waiting = self._work.shelf.unused(target), None, new
        return self.replace(view)
