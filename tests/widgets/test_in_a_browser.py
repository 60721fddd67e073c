"""The product as a game master meets it: in Chromium, from the checkout and from a wheel."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import time
import venv
from pathlib import Path
from urllib.request import urlopen

import nbformat
import psutil
import pypdf
import pytest
from playwright.sync_api import expect

import aee_analysis as aee
from aee_analysis.companions import e6
from aee_analysis.export import FORMATS
from aee_analysis.poison.files import dumps
from aee_analysis.tables import make
from tests.browser import AEE, launched, notebook_page, page_at, served

ROOT = Path(__file__).parents[2]
expect.set_options(timeout=90_000)

BOARDS = """
import os, time
import aee_analysis as aee
from aee_analysis.widgets import check, designer, tables
from aee_analysis.widgets.companions import e6
from aee_analysis.widgets.controls import chance, lines, slider, span, tabs
from aee_analysis.widgets.dashboard import Dashboard, View
from aee_analysis.widgets.files import download

def slow(now):
    while now["text"] and not os.path.exists(os.environ["GO_ON"]):
        time.sleep(0.01)
    return View(html=download("text.txt", now["text"].encode()))

boards = {
    "explorer": aee.explore(),
    "designer": designer.designer(),
    "tables": tables.tables(),
    "checker": check.checker(),
    "saves": e6.death_saves(),
    "sliders": Dashboard(
        {"n": slider("N", 4, 1, 20), "p": chance("P", 0.5), "t": span("T", (1, 8), 1, 20)},
        lambda now: View(html="{n}; {p:.4f}; {t}".format(**now)),
    ),
    "slow": Dashboard({"text": lines("Text")}, slow),
}
tabs({f"the {name}": [board] for name, board in boards.items()})
"""


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Holds the notebook of boards, and a user's own python3 kernel, which does not work."""
    home = tmp_path_factory.mktemp("home")
    spec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(BOARDS)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": spec})
    nbformat.write(notebook, home / "boards.ipynb")
    (kernel := home / "kernels" / "python3").mkdir(parents=True)
    (kernel / "kernel.json").write_text(
        json.dumps(spec | {"argv": [sys.executable, "-c", ""]}), "utf-8"
    )
    return home


def with_own_kernel(home):
    return {"JUPYTER_DATA_DIR": str(home), "JUPYTER_PREFER_ENV_PATH": "0"}


@pytest.fixture(scope="module", params=["JupyterLab", "Voilà"])
def page(request, browser, home):
    """One page of boards, which the tests share."""
    notebook, env = home / "boards.ipynb", with_own_kernel(home) | {"GO_ON": str(home / "go-on")}
    if request.param == "JupyterLab":
        with notebook_page(browser, notebook, env) as page:
            yield page
    else:
        env["JUPYTER_PATH"] = str(ROOT / "aee_analysis" / "data" / "app" / "jupyter")
        voila = sys.executable, "-m", "voila", notebook, "--template=aee", "--token"
        with served(*voila, env=env) as server, page_at(browser, server.address) as page:
            yield page


def board_of(page, name, tab=None):
    page.get_by_role("tab", name=f"the {name}").click()
    board = page.locator(".aee-dashboard:visible")
    if tab:
        board.get_by_role("tab", name=tab).click()
    return board


def box(board, label):
    return board.get_by_role("textbox", name=label, exact=True)


def saved(board, link="Download"):
    """The file from one click, held long enough for a redraw to come between press and release."""
    with board.page.expect_download() as download:
        board.get_by_role("button", name=link).first.click(delay=200)
    return download.value.path()


def send(board, button, name, content):
    with board.page.expect_file_chooser() as chooser:
        board.get_by_role("button", name=button).click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def eventually(holds):
    deadline = time.monotonic() + 90
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_the_explorer_saves_what_was_just_typed(page):
    board = board_of(page, "explorer", "File")
    for name in "Asp", "Adder", "Krait":
        box(board, "Name").fill(name)
        assert aee.load(saved(board, "this poison's file")).name == name

    box(board, "Name").fill("Mamba")
    assert "Mamba" in pypdf.PdfReader(saved(board, "its card")).pages[0].extract_text()

    with page.expect_download() as download:
        board.get_by_role("button", name="this poison's file").press("Enter")
    assert download.value.suggested_filename == "Mamba.toml"


def test_the_designer_saves_what_was_just_typed(page):
    board = board_of(page, "designer")
    box(board, "Points").fill("HP=44")
    assert aee.load(saved(board)).victim.pools["HP"] == 44


def test_the_tables_save_what_was_just_typed(page):
    board = board_of(page, "tables", "Table")
    box(board, "Name").fill("Mine")
    assert saved(board).read_bytes() == FORMATS[".csv"]([make(name="Mine")])


def test_a_click_during_slow_work_saves_the_last_thing_typed(page, home):
    (home / "go-on").unlink(missing_ok=True)
    board = board_of(page, "slow")
    board.locator("textarea").press_sequentially("abc")
    expect(board.locator(".aee-working")).to_be_visible()
    with page.expect_download() as download:
        board.get_by_role("button", name="Download").click()
        (home / "go-on").touch()
    assert download.value.path().read_bytes() == b"abc"


def test_nothing_is_saved_until_an_error_is_mended(page):
    board, files = board_of(page, "explorer", "Triggers"), []
    page.on("download", lambda each: files.append(each))
    box(board, "T rises").fill("lots")
    board.get_by_role("button", name="this poison's file").click()
    expect(board).to_contain_text("Nothing was downloaded")
    box(board, "T rises").fill("3=1")
    assert aee.load(saved(board, "this poison's file")).rises == {3: 1}
    expect(board).not_to_contain_text("Nothing was downloaded")
    assert len(files) == 1


def test_the_explorer_refuses_a_huge_file_and_opens_the_next(page):
    board = board_of(page, "explorer", "File")
    send(board, "Open a poison file", "huge.toml", b"#" * 11 * 2**20)
    expect(board).to_contain_text(re.compile("huge.toml.* is over 10 MB"))
    send(
        board,
        "Open a poison file",
        "mine.toml",
        dumps(aee.Poison(7, 2, name="<b>$5 & $6")).encode(),
    )
    expect(board).to_contain_text("<b>$5 & $6: 7 dice")
    expect(board).not_to_contain_text("10 MB")


def test_the_checker_refuses_a_huge_file_and_keeps_no_old_verdict(page):
    board, table = board_of(page, "checker"), FORMATS[".csv"]([make()])
    send(board, "Upload a table", "first.csv", table)
    expect(board).to_contain_text("first.csv")
    send(board, "Upload a table", "huge.csv", b"," * 11 * 2**20)
    expect(board).to_contain_text(re.compile("huge.csv.* is over 10 MB"))
    expect(board).not_to_contain_text("first.csv")
    send(board, "Upload a table", "next.csv", table)
    expect(board).to_contain_text("next.csv")


def typed_into(board, label, text):
    control = board.locator(".aee-control", has=board.page.get_by_text(label, exact=True))
    number = control.locator(".aee-number input")
    number.fill(text)
    number.press("Tab")
    return control, number


def test_a_typed_chance_is_read_as_it_is_meant(page):
    board = board_of(page, "saves")
    control, number = typed_into(board, "Hurt", "30%")
    expect(board).to_contain_text(dict(e6.death_saves(hurt=0.3).summary().lines)["How it ends"])
    typed_into(board, "Hurt", "1 in 3")  # between two of the slider's steps
    expect(number).to_have_value("33.33%")
    typed_into(board, "Hurt", "often")
    expect(control).to_contain_text("It stays at 33.33%")


def test_a_number_past_the_end_of_a_slider_is_used_or_refused(page):
    board = board_of(page, "saves")
    typed_into(board, "Failures", "7")
    expect(board.locator(".aee-answer")).to_contain_text(re.compile("Failures must .* not 7"))
    typed_into(board, "Failures", "0")

    board = board_of(page, "explorer")
    _, number = typed_into(board, "Target (T)", "45")
    expect(board).to_contain_text("until 45 sixes")
    assert aee.load(saved(board, "this poison's file")).t == 45
    number.fill("6")
    assert aee.load(saved(board, "this poison's file")).t == 6


def test_a_slider_keeps_a_number_that_is_off_its_scale(page):
    board = board_of(page, "sliders")
    for label, text in ("N", "45"), ("P", "33%"), ("T", "25-30"):
        typed_into(board, label, text)
    expect(board.locator(".aee-results")).to_have_text("45; 0.3300; (25, 30)")
    board.locator(".noUi-handle").first.press("ArrowLeft")
    expect(board.locator(".aee-results")).to_have_text("44; 0.3300; (25, 30)")
    expect(board.locator(".aee-number input").first).to_have_value("44")


def move_the_target(page):
    board = page.locator(".aee-dashboard").first
    expect(board).to_contain_text("5.2 rounds on average")
    picture = board.locator("img").first
    before = picture.screenshot()
    board.locator(".noUi-handle").nth(1).press("ArrowRight")
    expect(board).to_contain_text("6.4 rounds on average")
    expect(picture).to_have_js_property("complete", True)
    assert picture.screenshot() != before
    return board


def kernels(server):
    return set(psutil.Process(server.process.pid).children())


def test_the_page_opens_without_a_password_and_leaves_no_kernel(browser, home, tmp_path):
    env = with_own_kernel(home) | {"BROWSER": "true", "TMPDIR": str(tmp_path)}
    with (
        served(*AEE, "app", env=env, flags=()) as server,
        page_at(browser, server.address.split("?")[0]) as page,
    ):
        assert "/login" in page.url
        eventually(lambda: any(each.stat().st_size for each in tmp_path.glob("*.html")))
        page.goto(next(tmp_path.glob("*.html")).as_uri(), wait_until="commit")
        move_the_target(page)
        (first,) = kernels(server)
        page.reload()
        expect(page.get_by_text("6.4 rounds on average").first).to_be_visible()
        eventually(lambda: not first.is_running())
        assert kernels(server)
        page.close(run_before_unload=True)
        eventually(lambda: not kernels(server))


def test_the_kernel_of_a_page_that_vanished_is_culled():
    hasty = "from aee_analysis import cli; cli.serve.CULL_SECONDS = 3; cli.main()"
    # Only fetched, the page never connects to its kernel or says goodbye to it.
    with served(sys.executable, "-c", hasty, "app") as server, urlopen(server.address):
        eventually(lambda: kernels(server))
        eventually(lambda: not kernels(server))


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
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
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


def test_a_wheel_opens_its_notebooks(installed, browser, tmp_path):
    with served(installed, "lab", cwd=tmp_path) as server, page_at(browser, server.address) as page:
        expect(page.get_by_role("heading", name="Explore a poison")).to_be_visible()
        page.get_by_text("| Idle").wait_for()
        assert "Jupyter news" not in page.inner_text("body")
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        stop_and_be_told(server, move_the_target(page))
    assert (tmp_path / "aee-notebooks" / "companions" / "yags.ipynb").exists()


def test_a_wheel_serves_the_page(installed, browser, tmp_path):
    with served(installed, "app", cwd=tmp_path) as server, page_at(browser, server.address) as page:
        move_the_target(page)
        assert "import" not in page.inner_text("body")
        page.get_by_role("tab", name="Design").click()
        board = page.locator(".aee-dashboard").nth(1)
        expect(board.locator("table")).to_be_visible()
        stop_and_be_told(server, board)


def stop_and_be_told(server, board):
    (kernel,) = kernels(server)
    expect(board).not_to_contain_text("lost touch")
    server.process.terminate()
    expect(board.locator("[role=alert]")).to_contain_text("lost touch")
    expect(board.locator(".aee-controls")).to_have_js_property("inert", True)
    server.process.wait(90)
    assert not kernel.is_running()
