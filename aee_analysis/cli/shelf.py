"""Lets a command find a file on the shelf by its name."""

import functools
import os
from pathlib import Path
from typing import Any

import typer

from ..shelf.folder import file_name, usual_folder
from .flags import Command

_READ = "file", "files", "like", "members", "party", "poisons"
"""The parameters that name a file to read."""


def with_shelf(command: Command) -> Command:
    """A bare name that no file here has is taken as a poison's name: here, then on the shelf."""

    @functools.wraps(command)
    def run(**values: Any) -> None:
        command(**values | {name: _found(values[name]) for name in _READ if name in values})

    return run


def _found(given: object) -> object:
    if isinstance(given, list | tuple):
        return list(map(_found, given))
    if isinstance(given, Path) and len(given.parts) == 1 and not os.path.lexists(given):
        for folder, where in (Path(), ""), (usual_folder(), ", from your shelf"):
            for name in given.name, f"{given.name}.toml", file_name(given.name):
                if os.path.isfile(path := folder / name):  # noqa: PTH113 (it never raises)
                    typer.echo(f"Note: reading {path}{where}.", err=True)
                    return path
    return given
