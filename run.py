"""Runs this checkout with nothing installed but Python.

    python run.py              the notebooks, in JupyterLab
    python run.py test         the tests, notebooks included
    python run.py COMMAND ...  any ``aee`` command

The first run installs the locked libraries into ``.venv``.
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install the package, unless it is there already and nothing that it needs has changed."""
    lock, stamp = ROOT / "requirements.lock", HOME / f"installed{extras}"
    wanted = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This takes a minute or two, once.", flush=True)
    venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--constraint", lock]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT):
        sys.exit("The install failed: pip says why above.")
    stamp.write_bytes(wanted)


def main(arguments: list) -> None:
    """Install what a command needs, and become it."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("aee-analysis needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        command = ["pytest", "--numprocesses=2", "--dist=loadfile", *arguments[1:]]
    else:
        install("")
        command = ["aee_analysis", *(arguments or ["lab"])]
    command = [str(PYTHON), "-m", *command]
    if os.name == "nt":  # Windows cannot hand a process over
        # Ctrl+C reaches the command too. Were this to stop, it would kill the command in mid-save.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
