"""Picks a file's format, and writes several files or none."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from .. import saving
from ..inputs import shown

_ALSO = {"markdown": "md", "htm": "html", "latex": "tex"}


def format_of(path: saving.FilePath, formats: Collection[str], what: str) -> str:
    """The format that a name's suffix asks for. A pipe with none gets the first."""
    suffix = saving.path_of(path).suffix.lower().removeprefix(".")
    if (found := _ALSO.get(suffix, suffix)) in formats:
        return found
    if saving.is_stream(path):
        return next(iter(formats))
    *most, last = (f".{each}" for each in formats)
    allowed = f"{', '.join(most)} or {last}" if most else last
    raise ValueError(f"The name of {what} must end in {allowed}, not {shown(Path(path).name)}.")


def save_all(
    makers: Mapping[saving.FilePath, Callable[[], bytes]], replace: saving.Replace
) -> list[Path]:
    """Each name is checked before any work is done, and none is touched until all are made."""
    for path in makers:
        saving.check(path, replace)
    made = {path: saving.sealed(make(), path) for path, make in makers.items()}
    return [saving.write(path, content, replace) for path, content in made.items()]
