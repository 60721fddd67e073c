"""The product as a game master meets it: in Chromium, from the checkout and from a wheel."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

import aee_analysis as aee
from tests.browser import chromium, notebook_page, page_at, served

ROOT = Path(__file__).parents[2]
expect.set_options(timeout=90_000)


def move_the_target(page):
    board = page.locator(".aee-dashboard").first
    expect(board).to_contain_text("5.2 rounds on average")
    picture = board.locator("img")
    before = picture.screenshot()
    board.locator(".noUi-handle").nth(1).press("ArrowRight")
    expect(board).to_contain_text("6.4 rounds on average")
    expect(picture).to_have_js_property("complete", True)
    assert picture.screenshot() != before
    return board


def test_the_explorer_in_jupyterlab(tmp_path):
    with notebook_page(ROOT / "notebooks" / "1-explore.ipynb") as page:
        board = move_the_target(page)
        with page.expect_download() as download:
            board.get_by_text("Download this poison's file").click()
        poison = aee.load(download.value.path())
        assert (poison.n, poison.t) == (5, 5)

        board.get_by_role("tab", name="File").click()
        with page.expect_file_chooser() as chooser:
            board.get_by_text("Open a poison file").click()
        chooser.value.set_files(aee.save(poison.but(name="<b>$5 & $6"), tmp_path / "mine.toml"))
        expect(board).to_contain_text("<b>$5 & $6: 5 dice")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The command from a built wheel, in an environment that borrows only our libraries."""
    home = tmp_path_factory.mktemp("installed")
    build = sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={home}"
    subprocess.run(build, cwd=ROOT, check=True)
    venv.create(home / "env", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home / "env", "platbase": home / "env"})
    python = Path(paths["scripts"], Path(sys.executable).name)
    install = "-m", "pip", "--python", python, "install", "--no-deps", "--no-index"
    subprocess.run([sys.executable, *install, *home.glob("*.whl")], check=True)
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    (home / "env" / "share").symlink_to(Path(sys.prefix, "share"))
    (home / "env" / "etc").symlink_to(Path(sys.prefix, "etc"))
    where = subprocess.check_output(
        [python, "-c", "import aee_analysis as a; print(a.__file__)"], cwd=home
    )
    assert str(home) in where.decode()
    return Path(paths["scripts"], "aee")


def test_a_wheel_makes_a_pdf(installed, tmp_path):
    subprocess.run([installed, "table", "-o", "t.pdf"], cwd=tmp_path, check=True)
    assert (tmp_path / "t.pdf").read_bytes().startswith(b"%PDF")


def test_a_wheel_opens_its_notebooks(installed, tmp_path):
    chromium()
    with served(installed, "lab", cwd=tmp_path) as address, page_at(address) as page:
        expect(page.get_by_role("heading", name="Explore a poison")).to_be_visible()
        page.get_by_text("| Idle").wait_for()
        assert "Jupyter news" not in page.inner_text("body")
    assert (tmp_path / "aee-notebooks" / "companions" / "yags.ipynb").exists()


def test_a_wheel_serves_the_page(installed, tmp_path):
    chromium()
    with served(installed, "app", cwd=tmp_path) as address, page_at(address) as page:
        move_the_target(page)
        assert "import" not in page.inner_text("body")
        page.get_by_role("tab", name="Design a poison").click()
        expect(page.locator(".aee-dashboard").nth(1).locator("table")).to_be_visible()
        stranger = page.context.browser.new_context().request
        assert "/login" in stranger.get(address.split("?")[0] + "api/kernels").url
