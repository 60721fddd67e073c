"""Where the shelf is, and the only ways to read and change a file on it."""

import os
import re
from pathlib import Path

from .. import saving
from ..inputs import shown

VARIABLE = "AEE_SHELF"
MOST_BYTES = 1_000_000
SHEETS = ".csv", ".xlsx"
"""These may hold a party. They are only ever read."""
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file on Windows has such a name


class ChangedError(ValueError):
    """A file is not as it was last seen, so writing it would lose someone's work."""


def usual_folder() -> Path:
    """The shelf's folder, unless another is named."""
    return saving.path_of(os.environ.get(VARIABLE) or "~/aee-shelf")


def file_name(name: str) -> str:
    """The file for something of this name.

    >>> file_name("../Widow's Kiss")
    'widow-s-kiss.toml'
    """
    words = re.findall(r"\w+", name.lower().removesuffix(".toml"))
    stem = "-".join(words)[:60].strip("-") or "unnamed"
    return f"{stem}{'-1' if _DEVICES.fullmatch(stem) else ''}.toml"


class Shelf:
    """Its folder is made when something is first put in it."""

    def __init__(self, folder: saving.FilePath | None = None) -> None:
        self.folder = (usual_folder() if folder is None else saving.path_of(folder)).absolute()
        if self.folder.exists() and not self.folder.is_dir():
            raise ValueError(f"The shelf must be a folder, but {self.folder} is a file.")

    def files(self) -> list[str]:
        """The names of its TOML files and spreadsheets, in order."""
        paths = self.folder.glob("[!.~]*")  # an open workbook has a lock file, ~$party.xlsx
        found = (each.name for each in paths if each.suffix.lower() in (".toml", *SHEETS))
        return sorted(found, key=str.casefold)

    def read(self, file: str) -> bytes | None:
        """What a file holds, if it is there."""
        path = self._path(file)
        if not os.path.lexists(path):
            return None
        if not path.is_file() or path.stat().st_size > MOST_BYTES:
            raise ValueError(f"{shown(file)} is not a plain file of under {MOST_BYTES:,} bytes.")
        return path.read_bytes()

    def swap(self, file: str, old: bytes | None, new: bytes | None) -> None:
        """Replace ``old`` with ``new``, where None is no file. Anything else is left alone."""
        path, found = self._path(file), self.read(file)
        if found == new:
            return
        if found not in (old, None):
            raise ChangedError(f"{shown(file)} has been changed outside this page.")
        if path.is_symlink():
            raise ValueError(f"{shown(file)} is a link to another file, so it is left as it is.")
        if new is None:
            saving.check(path)
            path.unlink()
        else:
            self.folder.mkdir(parents=True, exist_ok=True)
            saving.write(path, new)

    def unused(self, file: str) -> str:
        """A name like this one that no file has."""
        other, number = file, 1
        while os.path.lexists(self._path(other)):
            number += 1
            other = f"{Path(file).stem}-{number}.toml"
        return other

    def _path(self, file: str) -> Path:
        if Path(file).name != file or file in ("", ".."):
            raise ValueError(f"{shown(file)} is not the name of a file on the shelf.")
        return self.folder / file
