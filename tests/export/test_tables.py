import csv
import io
import shutil
import subprocess
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from openpyxl import load_workbook
from pypdf import PdfReader
from typer.testing import CliRunner

import aee_analysis as aee
from aee_analysis.cli import app
from aee_analysis.export import FORMATS, save_table
from aee_analysis.export.panels import panels
from aee_analysis.saving import sealed
from aee_analysis.tables import make

NAMES = ["=1+1", "<b>", "$5 & 10%_#", "a|b", "Vipère", "*x* [y](z) `w` $^_$", r"\end{x} ~^ -- #let"]


@pytest.fixture(scope="module")
def table():
    """It has blanks, a blank row, tiny figures and infinite ones."""
    return make("1-6", [1, 4], worse=True, balm=True, bang="fading", fixed=1)


@pytest.fixture(scope="module")
def named():
    return [make(2, 2, show="harm", name=name, harm={name: [1, 2]}) for name in NAMES]


def words(table):
    return [table.title, *table.rules, *table.notes]


def pages(pdf):
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]


def squeezed(text):
    return "".join(text.replace("\u200b", "").split())


def read_page(html):
    soup = BeautifulSoup(html, "html.parser")
    rows = [[cell.text for cell in row(["th", "td"])] for row in soup("tr")]
    return rows, [each.text for each in soup(["h2", "p"])]


def read_sheet(rows):
    rows = [["" if cell is None else cell for cell in row] for row in rows]
    gap = [any(row) for row in rows].index(False)
    return rows[:gap], [row[0] for row in rows[gap + 1 :]]


READERS = {
    ".csv": lambda file: read_sheet(csv.reader(io.StringIO(file.decode("utf-8-sig")))),
    ".html": lambda file: read_page(file.decode()),
    ".md": lambda file: read_page(MarkdownIt().enable("table").render(file.decode())),
}


@pytest.mark.parametrize("suffix", READERS)
def test_every_cell_and_word_reads_back(suffix, table, named):
    assert {"", "∞", "<0.01"} <= {text for row in make(t=1, devastating=True).texts for text in row}
    for each in table, make(t=1, devastating=True), make(t=2, style="codes"), *named:
        assert READERS[suffix](FORMATS[suffix]([each])) == ([each.labels, *each.texts], words(each))


def test_a_spreadsheet_holds_numbers_as_numbers():
    tables = [make(t=4, devastating=True), make(5, 4, style="codes"), make(2, 1, style="fractions")]
    decimals, codes, fractions = load_workbook(io.BytesIO(FORMATS[".xlsx"](tables)))
    t, n, e, *_, last = decimals[6][:10]
    assert (t.value, n.value, e.number_format) == (4, 5, "0.00")
    assert e.value == pytest.approx(17.775470425, abs=1e-9)
    assert 0 < last.value < 0.01
    assert '"<0.01"' in last.number_format
    assert [decimals[x].value for x in ("C2", "D2", "G2")] == ["∞", "never", None]
    assert [cell.value for cell in codes[2]][2:6] == [6, 2, 2, "0+++"]
    assert Fraction(fractions["C2"].value) == Fraction(36, 11)


def test_a_spreadsheet_holds_no_formula(named):
    book = load_workbook(io.BytesIO(FORMATS[".xlsx"](named)))
    for sheet, table in zip(book, named, strict=True):
        assert not any(cell.data_type == "f" for row in sheet for cell in row)
        rows, said = read_sheet(sheet.values)
        assert (rows[0], said) == (table.labels, words(table))


def test_a_pdf_holds_every_cell_and_word(table, named):
    page = "".join(pages(FORMATS[".pdf"]([table, *named])))
    for each in table, *named:
        for line in *words(each), *map("".join, [each.labels, *each.texts]):
            assert squeezed(line) in squeezed(page)


def test_no_page_of_a_pdf_has_headings_without_figures():
    for rows in 69, 70, 71:  # about a page
        for page in pages(FORMATS[".pdf"]([make(1, f"1-{rows}")])):
            assert "K=1" in page
            assert ".00" in page


@pytest.mark.parametrize(
    "settings", [{"n": "1-30", "t": 2}, {"n": 8, "t": 8, "style": "fractions"}]
)
def test_a_wide_table_is_cut_to_fit_and_loses_nothing(settings):
    table = make(**settings)
    figures = sorted(text for row in table.texts for text in row[2:] if text)
    parts = panels(table)
    kept = [
        text
        for part in parts
        for row in part.texts
        for text in row[3 if "value" in part.labels else 2 :]
        if text
    ]
    assert parts != [table]
    assert sorted(kept) == figures
    text = squeezed("".join(pages(FORMATS[".pdf"]([table]))))
    assert all(figure in text for figure in figures)


def test_latex_escapes_what_it_would_act_on(named):
    source = FORMATS[".tex"](named).decode()
    assert r"mean \$5 \& 10\%\_\# \\ \midrule" in source
    assert r"\textless{}b\textgreater{}" in source
    assert r"\end{x}" not in source


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_with_nothing_off_the_page(tmp_path, table, named):
    wide = [
        make("1-30", 30, places=3),
        make("1-20", 9, style="codes"),
        make(8, 8, style="fractions"),
    ]
    save_table([*named, table, *wide], tmp_path / "t.tex")
    run = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "t.tex"],
        cwd=tmp_path, capture_output=True, check=True,
    )  # fmt: skip
    assert b"Overfull" not in run.stdout
    for page, name in zip(pages((tmp_path / "t.pdf").read_bytes()), NAMES, strict=False):
        assert squeezed(name) in squeezed(page)


def test_saving_refuses_what_it_cannot_write(tmp_path, table):
    with pytest.raises(ValueError, match=r"must end in .csv, .md"):
        save_table(table, tmp_path / "table.doc")
    with pytest.raises(ValueError, match="not a DataFrame"):
        save_table(aee.table(2, 2), tmp_path / "table.csv")
    assert not list(tmp_path.iterdir())


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_the_command_prints_a_table_or_writes_each_format(tmp_path):
    assert "7.54" in run("table", "-n", "4-5", "-t", 4, "--exhaustion").output
    paths = {suffix: tmp_path / f"t{suffix.upper()}" for suffix in FORMATS}
    run("table", "-n", 5, "--style", "codes", *(f"--output={path}" for path in paths.values()))
    for suffix in ".csv", ".md", ".html", ".tex", ".pdf":
        content = FORMATS[suffix]([make(5, style="codes")])
        assert paths[suffix].read_bytes() == sealed(content, paths[suffix])
    assert load_workbook(paths[".xlsx"]).active["C5"].value == 6


def test_the_command_takes_its_rules_from_a_poison_file(tmp_path):
    aee.save(aee.Poison(2, 2, harm=[1, 5, 10], name="Asp"), tmp_path / "asp.toml")
    output = run("table", tmp_path / "asp.toml", "--show", "harm").output
    assert "Mean harm: Asp" in output
    assert "22.74" in output


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("style", ["decimals", "codes", "fractions"])
@pytest.mark.parametrize(
    "flags", [[], ["--worse", "--balm", "--bang=bigger"], ["--exhaustion", "--devastating"]]
)
def test_what_the_command_writes_passes_the_check(tmp_path, suffix, style, flags):
    path = tmp_path / f"table{suffix}"
    run(
        "table", "-n", "1-5", "-t", "1,4", "--style", style, "--name", "a;b, =1", "-o", path, *flags
    )
    assert run("check", path, *flags).exit_code == 0
