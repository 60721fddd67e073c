"""``aee lab`` and ``aee app``: the notebooks and the code-free page, served on loopback."""

import os
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from ..shelf.folder import VARIABLE, Shelf
from .flags import argument

_PACKAGE = Path(__file__).parent.parent
_SHIPPED = _PACKAGE / "notebooks"
"""Where a wheel has the notebooks. A checkout has them beside the package."""
_APP = _PACKAGE / "data" / "app"

CULL_SECONDS = 300
"""How long a kernel outlives a page that vanished without a word, as in a crash."""

Port = Annotated[
    int | None, typer.Option(min=1, max=65535, metavar="NUMBER", help="The port to serve on.")
]
Browser = Annotated[bool, typer.Option(help="Open it in the web browser.")]


def lab(
    folder: Annotated[
        Path | None,
        argument("FOLDER", "Where your notebooks are kept. By default, ./aee-notebooks."),
    ] = None,
    port: Port = None,
    browser: Browser = True,
) -> None:
    """Open the notebooks in JupyterLab. Your edits are never overwritten."""
    source = _SHIPPED if _SHIPPED.is_dir() else _PACKAGE.parent / "notebooks"
    folder = folder or (Path("aee-notebooks") if source == _SHIPPED else source)
    copy_missing(source, folder)
    typer.echo(f"Your notebooks are in {folder}.")
    as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    opening = "--LabApp.default_url=/lab/tree/1-explore.ipynb"
    # These defaults keep JupyterLab's offer of news from covering the plots.
    _put_first("JUPYTER_CONFIG_PATH", _APP)
    _enter(folder)
    from jupyterlab.labapp import LabApp

    settings = ["--ip=127.0.0.1", opening, *as_root, *_flags(port, browser)]
    LabApp.launch_instance(settings)  # type: ignore[no-untyped-call]


def page(
    folder: Annotated[
        Path | None,
        argument(
            "FOLDER",
            "Your shelf: where your poisons, your party and your work in progress are kept. "
            "By default, AEE_SHELF or ~/aee-shelf.",
        ),
    ] = None,
    port: Port = None,
    browser: Browser = True,
) -> None:
    """Every job in one web page, which keeps your work. Only this computer can reach it."""
    os.environ[VARIABLE] = shelf = str(Shelf(folder).folder)
    typer.echo(f"Your shelf is {shelf}. Your work is kept there as you go.")
    _enter(_APP)
    from .page_server import PageServer

    settings = [
        "--Voila.ip=127.0.0.1",
        "--token",  # keeps other users of this computer, and other web pages, from the kernel
        "--template=aee",
        "--MappingKernelManager.cull_busy=True",  # one with a page open is never culled
        f"--MappingKernelManager.cull_idle_timeout={CULL_SECONDS}",
        f"--MappingKernelManager.cull_interval={max(CULL_SECONDS // 10, 1)}",
    ]
    PageServer.launch_instance(["app.ipynb", *settings, *_flags(port, browser)])


def copy_missing(source: Path, folder: Path) -> None:
    """Copy the notebooks that the folder does not have yet."""
    for notebook in source.rglob("*.ipynb"):
        copy = folder / notebook.relative_to(source)
        if not copy.exists() and notebook.parent.name != ".ipynb_checkpoints":
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(notebook, copy)


def _enter(folder: Path) -> None:
    """Get ready to be the server. It runs in this process, so that Ctrl+C reaches it alone."""
    # Our python3 kernel, which is this Python, goes ahead of any of the user's own.
    _put_first("JUPYTER_PATH", _APP / "jupyter")
    os.chdir(folder)
    # jsonschema's optional check of IRIs, which Jupyter never asks for, takes seconds to import.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def _put_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))


def _flags(port: int | None, browser: bool) -> list[str]:
    return [f"--port={port}"] * bool(port) + ["--no-browser"] * (not browser)
