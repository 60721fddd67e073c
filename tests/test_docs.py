"""The manual's commands run, and its links lead somewhere. Its Python runs as doctests."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}


@pytest.mark.parametrize(
    "page", [each for each in PAGES if "```console" in TEXTS[each]], ids=lambda each: each.name
)
def test_commands(page, tmp_path):
    blocks = "".join(re.findall(r"```console\n(.*?)```", TEXTS[page], re.S))
    examples = re.split(r"^\$ aee ", blocks, flags=re.M)[1:]
    assert examples
    for command, *shown in map(str.splitlines, examples):
        arguments = sys.executable, "-X", "utf8", "-m", "aee_analysis", *shlex.split(command)
        done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        for line in shown:
            assert line in done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda each: each.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", TEXTS[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", TEXTS[target], re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", each).replace(" ", "-").lower() for each in headings
            ]
