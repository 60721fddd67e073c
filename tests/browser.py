"""Drives JupyterLab or Voilà, started on loopback, in a real Chromium."""

import contextlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

AEE = sys.executable, "-m", "aee_analysis"
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def chromium():
    names = os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip("no Chromium on PATH: install one, or set CHROMIUM to its path")


class Server(NamedTuple):
    address: str
    process: subprocess.Popen


@contextlib.contextmanager
def served(*command, cwd=None, env=None, flags=("--no-browser",)):
    """Run a server with settings of its own, once it has printed its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with (
        tempfile.TemporaryDirectory() as home,
        tempfile.NamedTemporaryFile("r", encoding="utf-8") as log,
    ):
        folders = "CONFIG_DIR", "RUNTIME_DIR", "DATA_DIR"
        own = {f"JUPYTER_{name}": f"{home}/{name}" for name in folders}
        server = subprocess.Popen(
            [*map(str, command), *flags, f"--port={port}"],
            cwd=cwd,
            env=os.environ | own | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=(output := open(log.name, "w", encoding="utf-8")),  # noqa: PTH123, SIM115
            stderr=subprocess.STDOUT,
        )
        try:
            for _ in range(1200):
                log.seek(0)
                if found := re.search(
                    rf"http://(127.0.0.1|localhost):{port}/\S*(?=\s)", said := log.read()
                ):
                    break
                assert server.poll() is None, said
                time.sleep(0.1)
            assert found, said
            yield Server(found[0], server)
        finally:
            server.terminate()
            server.wait(30)
            output.close()


@contextlib.contextmanager
def launched():
    from playwright.sync_api import sync_playwright

    path = chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


@contextlib.contextmanager
def page_at(browser, address, width=1440, height=1000):
    """A page that may ask nothing of any host but its server. What it tries is stopped."""
    server, strays = re.escape(urlsplit(address).netloc), []

    def stop(route):
        strays.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": width, "height": height}) as context:
        context.set_default_timeout(90_000)
        context.route(re.compile(rf"^https?://(?!{server}/)"), stop)
        page = context.new_page()
        page.goto(address)
        yield page
    assert not strays, f"The page asked for {strays}"


@contextlib.contextmanager
def notebook_page(browser, notebook, env=None, **size):
    """A copy of a notebook, open in `aee lab` with all its cells run."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(notebook, Path(folder, "copy.ipynb"))
        settings = {"LabApp": {"expose_app_in_browser": True}}
        Path(folder, "jupyter_lab_config.json").write_text(json.dumps(settings), "utf-8")
        with served(*AEE, "lab", folder, env={"JUPYTER_CONFIG_DIR": folder} | (env or {})) as lab:
            address = re.sub(r"/lab.*\?", "/lab/tree/copy.ipynb?", lab.address)
            with page_at(browser, address, **size) as page:
                page.get_by_text("| Idle").wait_for()
                page.evaluate("window.jupyterapp.shell.collapseLeft()")
                page.evaluate(
                    "async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }"
                )
                yield page
