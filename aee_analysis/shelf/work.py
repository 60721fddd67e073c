"""One page's work in progress and its history, kept in a file that no other page writes."""

import json
import re
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import Any

from .. import saving
from .folder import Shelf

FORMAT = 1
MOST_STEPS = 200
MOST_PAGES = 50
_PAUSE = 1.0  # seconds. Moves of one control that are closer than this are undone together.
_FILE = "file:"


class Work:
    """Plain values by key, and steps that each give some keys their value before and after.

    A page that is reloaded gives its `token` and goes on. A new one copies the latest work.
    """

    def __init__(self, shelf: Shelf, token: str = "") -> None:
        self.shelf, self._folder = shelf, shelf.folder / ".work"
        self.values: dict[str, Any] = {}
        self.aside: dict[str, Any] = {}
        """What is kept but never undone, such as the view that is open."""
        self.done: list[dict[str, Any]] = []
        self.undone: list[dict[str, Any]] = []
        self.token, self.faults = "", list[str]()
        self._written, self._last = b"", ("", 0.0)
        self._kept: dict[str, Any] = {}
        for path in sorted(self.pages(), key=lambda each: each.stem != token):
            try:
                content = path.read_bytes()
                self.values, self.aside, self.done, self.undone = _parts(content)
            except (OSError, ValueError, RecursionError):
                self.faults.append(path.name)
            else:
                self.token, self._written = token * (path.stem == token), content
                break

    def pages(self) -> list[Path]:
        """The file of each page's work, the latest first."""
        times = {}
        for path in self._folder.glob("*.json"):
            with suppress(OSError):  # another page may have just cleared it away
                times[path] = path.stat().st_mtime_ns
        ours = (path for path in times if re.fullmatch("[0-9a-f]{12}", path.stem))
        return sorted(ours, key=lambda path: -times[path])

    def values_of(self, token: str) -> dict[str, Any]:
        """Another page's work."""
        for path in self.pages():
            if path.stem == token:
                return _parts(path.read_bytes())[0]
        raise ValueError("That work is no longer there.")

    def change(self, values: Mapping[str, Any], view: str, control: str = "") -> None:
        """Make one step. A key whose value is None is dropped."""
        self._step(self._pairs(values), view, control)

    def change_file(
        self,
        file: str,
        old: bytes | None,
        new: bytes | None,
        view: str,
        values: Mapping[str, Any] | None = None,
    ) -> None:
        """Make a step that saves, replaces or removes a file, and may change some values too."""
        self._step({_FILE + file: [_text(old), _text(new)]} | self._pairs(values or {}), view)

    def undo(self) -> str:
        """Take back the last step, and give the view that it was made in."""
        return self._move(self.done, self.undone, 0)

    def redo(self) -> str:
        """Make the step again that was last taken back."""
        return self._move(self.undone, self.done, 1)

    def keep(self) -> None:
        """Write it down. If another page has written this one's file, it takes a new one."""
        parts = {key: copy(getattr(self, key)) for key in ("values", "aside", "done", "undone")}
        if parts == self._kept:
            return
        content = json.dumps({"format": FORMAT, **parts}).encode()
        path = self._folder / f"{self.token}.json"
        if not path.is_file() or path.read_bytes() != self._written:
            self._folder.mkdir(parents=True, exist_ok=True)
            for old in self.pages()[MOST_PAGES - 1 :]:
                old.unlink(missing_ok=True)
            path = path.with_name(f"{secrets.token_hex(6)}.json")
        saving.write(path, content)
        self.token, self._written, self._kept = path.stem, content, parts

    def _pairs(self, values: Mapping[str, Any]) -> dict[str, list[Any]]:
        return {key: [self.values.get(key), new] for key, new in values.items()}

    def _step(self, pairs: dict[str, list[Any]], view: str, control: str = "") -> None:
        if not (pairs := {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}):
            return
        self._apply(pairs, 1)
        (last, then), self._last = self._last, (control, time.monotonic())
        if control and control == last and self._last[1] - then < _PAUSE:
            before = self.done.pop()["pairs"]
            pairs = before | {x: [before.get(x, pair)[0], pair[1]] for x, pair in pairs.items()}
        self.done = [*self.done, {"view": view, "pairs": pairs}][-MOST_STEPS:]
        self.undone = []

    def _move(self, source: list[dict[str, Any]], target: list[dict[str, Any]], side: int) -> str:
        """A step whose file has since been changed is dropped, so that it blocks no other."""
        step, self._last = source.pop(), ("", 0.0)
        self._apply(step["pairs"], side)
        target.append(step)
        return str(step["view"])

    def _apply(self, pairs: Mapping[str, list[Any]], side: int) -> None:
        for key, pair in pairs.items():
            if key.startswith(_FILE):
                self.shelf.swap(key.removeprefix(_FILE), _bytes(pair[1 - side]), _bytes(pair[side]))
            elif pair[side] is None:
                self.values.pop(key, None)
            else:
                self.values[key] = pair[side]


def _parts(content: bytes) -> tuple[dict[str, Any], dict[str, Any], list[Any], list[Any]]:
    match json.loads(content):
        case {
            "format": 1,
            "values": dict(values),
            "aside": dict(aside),
            "done": list(done),
            "undone": list(undone),
        }:
            return values, aside, done, undone
    raise ValueError("It is not work in progress, or it is from a later release.")


def _text(content: bytes | None) -> str | None:
    """One character for each byte, so that any file comes back as it was."""
    return None if content is None else content.decode("latin-1")


def _bytes(text: str | None) -> bytes | None:
    return None if text is None else text.encode("latin-1")
