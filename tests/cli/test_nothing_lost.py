"""No command replaces a person's work, or stumbles on a path or a code page."""

import csv
import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader, PdfWriter

import aee_analysis as aee
from aee_analysis import saving, tables
from aee_analysis.export import FORMATS, publishing
from tests.cli.test_cli import run  # noqa: F401

# ruff: noqa: F811

TABLE = "table", "-n", "2", "-t", "2"
CARD = "card", "-n", "2", "-t", "2"
DESIGN = "design", "--rolls", "6", "--harm", "HP=20", "-n", "3-4"
COMMANDS = {
    "mine.csv": (*TABLE, "-o", "mine.csv"),
    "mine.xlsx": (*TABLE, "-o", "mine.xlsx"),
    "mine.pdf": (*CARD, "-o", "mine.pdf"),
    "card.pdf": CARD,
    "mine.toml": (*DESIGN, "-o", "mine.toml"),
    "adder-bite.toml": ("examples", "adder-bite"),
}
posix = pytest.mark.skipif(os.name != "posix", reason="needs pipes and devices with paths")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*arguments, **options):
    return subprocess.run([sys.executable, "-m", "aee_analysis", *arguments], check=True, **options)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_persons_file_is_replaced_only_by_force(run, name):
    Path(name).write_bytes(b"a year's work")
    status, out, err = run(*COMMANDS[name])
    assert (status, out, Path(name).read_bytes()) == (2, "", b"a year's work")
    assert name in err
    assert "--force" in err
    assert run(*COMMANDS[name], "--force")[0] == 0
    assert Path(name).read_bytes() != b"a year's work"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_read_only_file_is_never_replaced(run, name):
    Path(name).write_bytes(b"kept")
    Path(name).chmod(0o444)
    status, _, err = run(*COMMANDS[name], "--force")
    assert (status, Path(name).read_bytes()) == (2, b"kept")
    assert "read-only" in err


@pytest.mark.parametrize("name", ["card.pdf", "mine.toml", "adder-bite.toml"])
def test_a_poison_file_or_a_default_name_is_not_written_twice(run, name):
    assert [run(*COMMANDS[name])[0] for _ in range(2)] == [0, 2]


def test_a_card_is_written_again_to_a_name_that_was_given(run):
    assert [run("card", "-n", n, "-t", 2, "-o", "card.pdf")[0] for n in (2, 3)] == [0, 0]
    assert "3 dice" in PdfReader("card.pdf", strict=True).pages[0].extract_text()


def edit(path):
    if path.suffix == ".xlsx":
        book = load_workbook(path)
        book.create_sheet("My campaign")
        book.save(path)
    elif path.suffix == ".pdf":
        pdf = PdfWriter(path, incremental=True)
        pdf.add_blank_page()
        pdf.write(path)
    else:
        path.write_bytes(path.read_bytes().replace(b"Options", b"My options"))


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_table_is_written_again_until_it_is_edited(run, suffix):
    path = Path(f"t{suffix}")
    assert [run(*TABLE, "-o", path, *more)[0] for more in ([], ["--continual"])] == [0, 0]
    edit(path)
    edited = path.read_bytes()
    assert (run(*TABLE, "-o", path)[0], path.read_bytes()) == (2, edited)


def test_a_seal_leaves_a_file_well_formed(run):
    run(*TABLE, "-o", "t.csv", "-o", "t.xlsx", "-o", "t.pdf")
    rows = list(csv.reader(io.StringIO(Path("t.csv").read_text("utf-8-sig"))))
    assert len(set(map(len, rows))) == 1
    with zipfile.ZipFile("t.xlsx") as book:
        assert book.comment.startswith(b"Made by aee-analysis")
    assert Path("t.pdf").read_bytes().rstrip().endswith(b"%%EOF")


def test_windows_line_ends_are_no_edit(run):
    run(*TABLE, "-o", "t.md")
    Path("t.md").write_bytes(Path("t.md").read_bytes().replace(b"\n", b"\r\n"))
    assert run(*TABLE, "-o", "t.md")[0] == 0


@pytest.mark.parametrize(
    "arguments",
    [
        (*TABLE, "-o", "new.csv", "-o", "bias.svg.md"),
        (*TABLE, "-o", "new.csv", "-o", "nowhere/t.csv"),
        (*DESIGN, "-o", "bias.svg"),
        ("publish", "."),
    ],
)
def test_a_refusal_comes_before_any_work(run, monkeypatch, arguments):
    for name in "bias.svg", "bias.svg.md":
        Path(name).write_bytes(b"mine")
    for module, name in (tables, "make"), (aee, "design"), (publishing, "pocket"):
        monkeypatch.setattr(module, name, lambda *_, **__: pytest.fail("it set to work"))
    assert run(*arguments)[0] == 2
    assert sorted(map(str, Path().iterdir())) == ["bias.svg", "bias.svg.md"]


@posix
def test_a_pipe_is_written_to(run):
    os.mkfifo("t.csv")
    reader = os.open("t.csv", os.O_RDONLY | os.O_NONBLOCK)
    assert run(*TABLE, "-o", "t.csv")[0] == 0
    assert b"T,N,E" in os.read(reader, 100)
    os.close(reader)
    assert Path("t.csv").is_fifo()


@posix
def test_standard_output_gets_the_file_and_nothing_else():
    with Path("out.toml").open("wb") as file:
        command("examples", "adder-bite", "-o", "/dev/stdout", stdout=file)
    assert aee.load("out.toml") == aee.examples()["Adder bite"]


@pytest.mark.parametrize("name", ["~$cobra.toml", "~nobody-at-all.toml", "毒 1.toml"])
def test_an_odd_name_is_a_name(run, name):
    assert run("examples", "cobra-venom", "-o", name)[0] == 0
    assert [path.name for path in Path().iterdir()] == [name]


@posix
@pytest.mark.parametrize(
    "name", ["loop.csv", "~nobody-at-all/t.csv", "x" * 300 + ".csv", "a\0.csv"]
)
def test_a_path_that_leads_nowhere_gets_a_message(run, name):
    Path("loop.csv").symlink_to("loop.csv")
    status, _, err = run(*TABLE, "-o", name)
    assert (status, "Error:" in err) == (2, True)


def test_a_tilde_is_home():
    assert saving.path_of("~/a.toml") == Path.home() / "a.toml"


@pytest.mark.parametrize("page", ["cp1252", "cp949", "ascii"])
def test_redirected_output_is_utf_8_under_any_code_page(page):
    settings = os.environ | {"PYTHONIOENCODING": page}
    done = command(*TABLE, "--worse", "--name", "毒 🐍", capture_output=True, env=settings)
    assert {"∞", "毒", "🐍"} <= set(done.stdout.decode())
