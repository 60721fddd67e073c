"""Names and writes files so that nothing is lost, by a failure or by a command.

Tables and cards carry a seal: a comment with a digest of the file. So a command can tell one that
is as we wrote it, which it may write again, from one that a person has made or edited.
"""

import errno
import hashlib
import os
import re
import secrets
import shutil
from pathlib import Path
from typing import Literal

from .inputs import shown

FilePath = str | os.PathLike[str]
Replace = Literal["nothing", "sealed", "anything"]

_SEAL = b"Made by aee-analysis (%b)"
_BLANK = b"-" * 12
_LARGEST_SEALED = 500_000_000
_DESCRIPTORS = Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd")


def path_of(name: object) -> Path:
    """The path that a user means. A ~ is a home folder, but not in a name such as ~$cobra.toml."""
    if not isinstance(name, str | os.PathLike) or "\0" in str(name):
        raise ValueError(f"path must name a file, such as 'cobra.toml', not {shown(name)}.")
    path = Path(name)
    is_home = path == Path("~") or len(path.parts) > 1
    return Path(os.path.expanduser(path)) if is_home else path  # noqa: PTH111 (it never raises)


def is_stream(name: FilePath) -> bool:
    """Whether it is a pipe or a device. /dev/stdout is one even if it leads to a file."""
    path = path_of(name)
    return (
        path.exists() and not path.is_dir() and (not path.is_file() or path.parent in _DESCRIPTORS)
    )


def check(name: FilePath, replace: Replace = "anything") -> None:
    """Refuse now what `write` would refuse later. A read-only file is never replaced."""
    if is_stream(name):
        return
    path = _target(name)
    if path.is_dir():
        raise ValueError(f"{name} is a folder. Name a file.")
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "There is no such folder", os.fspath(name))
    if not os.access(path.parent, os.W_OK):
        raise PermissionError(errno.EACCES, "Its folder is read-only", os.fspath(name))
    if not os.path.lexists(path):
        return
    status = path.stat()
    if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "It is read-only", os.fspath(name))
    if replace == "anything" or not status.st_size:
        return
    if replace == "nothing":
        raise ValueError(f"{name} exists. Choose another file with -o, or replace it with --force.")
    if status.st_size > _LARGEST_SEALED or not _is_sealed(path.read_bytes()):
        raise ValueError(
            f"{name} exists, and may hold your own work. Choose another name, or replace it with "
            "--force."
        )


def write(name: FilePath, content: bytes, replace: Replace = "anything") -> Path:
    """Write beside the file, and then swap it in. A pipe or a device is written to."""
    check(name, replace)
    try:
        if is_stream(name):
            with path_of(name).open("ab") as stream:
                stream.write(content)
        else:
            _swap(_target(name), content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(name)) from error
    return Path(name)


def sealed(content: bytes, name: FilePath) -> bytes:
    """The content with its seal, where the format that the name's suffix gives has room for one."""
    seal = _SEAL % _BLANK
    match Path(name).suffix.lower():
        case ".pdf":  # here it moves nothing that the file's index points to
            content = (b"%% %b\nstartxref" % seal).join(content.rsplit(b"startxref", 1))
        case ".xlsx":  # a zip file ends with the length of its comment
            content = content[:-2] + len(seal).to_bytes(2, "little") + seal
        case ".md" | ".markdown" | ".html" | ".htm" | ".svg":
            content += b"\n<!-- %b -->\n" % seal
        case ".tex" | ".latex":
            content += b"%% %b\n" % seal
        case ".png":  # readers stop at the last chunk
            content += seal
        case ".csv":  # one more footnote, as wide as the other rows
            content += seal + re.sub(rb".*[^,]", b"", content.splitlines()[-1]) + b"\n"
    return content.replace(seal, _SEAL % _digest(content))


def _is_sealed(content: bytes) -> bool:
    head, mark, tail = content.rpartition(_SEAL.partition(b"%")[0])
    return tail[: len(_BLANK)] == _digest(head + mark + _BLANK + tail[len(_BLANK) :])


def _digest(content: bytes) -> bytes:
    """Line ends do not count, as git changes them on Windows."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[: len(_BLANK)].encode()


def _target(name: FilePath) -> Path:
    """Behind any links. Path.resolve would raise RuntimeError on a loop of them."""
    return Path(os.path.realpath(path_of(name)))


def _swap(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
