"""Checking a table of the user's own."""

import io
import re
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import aee_analysis as aee
from aee_analysis import tables
from aee_analysis.article import check, errata, printed, sheets
from aee_analysis.article.judging import judge
from aee_analysis.article.number_formats import as_shown
from aee_analysis.article.reading import read
from aee_analysis.export.spreadsheets import to_csv, to_xlsx
from aee_analysis.tables.cells import Figure
from aee_analysis.widgets.check import checker

CLEAN = "T,N,E,K=0,K=1,K=2\n4,5,5.20,2.09,2.19,0.84\n1,1,6.00,5.00,1.00,\n"
"""With one wrong cell."""


def wrong(table, **inputs):
    return [(cell.t, cell.n, cell.column, cell.expected) for cell in check(table, **inputs).wrong]


def one(column, cell, t=4, n=5, **inputs):
    return check(f"T\tN\t{column}\n{t}\t{n}\t{cell}\n", **inputs).passed


def workbook(*rows, formats=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for place, shape in formats:
        book.active[place].number_format = shape
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "table",
    [
        CLEAN,
        CLEAN.lower(),
        CLEAN.replace("4,5,", "4.0,5E+00,"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", " | "),
        CLEAN.replace(",", "\N{NO-BREAK SPACE} ").replace("K=", "K = "),
        CLEAN.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("utf-16"),
        f"Vipère; T, N and E\n,,,\n{CLEAN}\nMade in 2024 by hand\n".encode("cp1252"),
        'k2,"K 1",n,E (rolls),t,K=0\n0.84,2.19,5,5.20,4,2.09\n-,1.00,1,6.00,1,5.00\n',
        "T,N,E,K=0,K=1,K=2\n4,5,5.20,2.09,2.19,0.84\n\nN,T,K=1,K=0,E\n1,1,1.00,5.00,6.00\n",
        "K=2 K=1 K=0 E N T\n0.84 2.19 2.09 5.20 5 4\n1.00 5.00 6.00 1 1\n",
        workbook(["My table"], [], *(line.split(",") for line in CLEAN.splitlines())),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(table):
    assert wrong(table) == [(4, 5, "K=1", "2.09")]
    assert len(check(table).cells) == 7


def test_text_pasted_from_the_web_page():
    key = "\n \n\nT = target number of 6s\nN = number of dice at a time\nE = expected rolls\n"
    header, *rows = printed.table_text().splitlines()[3:]
    blocks = ["\n".join(rows[start : start + 8]) for start in range(0, 64, 8)]
    for between in key, f"{key}{header}\n":
        found = check(f"{key}{header}\n" + between.join(blocks))
        assert found.cells == errata().recipe.cells
        assert not any("not checked" in remark for remark in found.remarks)


def coded(pick):
    cells = map(pick, errata().recipe.cells, errata().truth.cells)
    return "".join(f"T N {c.column}\n{c.t} {c.n} {c.expected}\n" for c in cells)


def test_codes_pass_by_the_recipe_or_the_true_means_but_not_by_a_mixture():
    assert "recipe" in (found := check(coded(lambda recipe, true: recipe))).standard
    assert found.passed
    assert check(coded(lambda recipe, true: true)).passed
    assert not check(coded(lambda recipe, true: true if true.t > 4 else recipe)).passed


def test_the_recipe_serves_only_with_no_options():
    table = "T N E K=1 K=2\n4 5 6 2+ 0+++\n"
    assert check(table).passed
    assert wrong(table, rises={5: 0}) == [(4, 5, "K=1", "2")]


@pytest.mark.parametrize(
    ("column", "cell", "right"),
    [
        ("E", "5.2", True),
        ("E", "5.2002", True),
        ("E", "5.2001", False),
        ("E", "5.20017700736", True),
        ("E", "5.20017700737", False),
        ("E", "-5.2", False),
        ("E", "7", False),
        ("E", "∞", False),
        ("E", "", False),
        ("E", "2433343863326976/467934814503601", True),
        ("E", "2433343863326977/467934814503601", False),
        ("K=5", "<0.01", True),
        ("K=5", "0.00", True),
        ("K=5", "6.7E-04", True),
        ("K=5", "6.6e-4", False),
        ("K=4", "<0.01", False),
        ("K=6", "0", True),
        ("K=6", "0+", False),
    ],
)
def test_one_cell(column, cell, right):
    assert one(column, cell) is right


def test_rounding_is_exact():
    assert one("E", "10", t=8, n=5)  # the mean is 2.6e-8 short of 10
    assert not one("E", "11", t=8, n=5)
    assert wrong("T N E K=1\n5 1 30 4+++\n") == [(5, 1, "K=1", "5")]


def test_infinite_and_impossible_rows():
    assert one("E", "∞*", worse=True)
    assert not one("E", "1000.5", worse=True)
    assert one("E", "47.78", worse=True, balm=True)
    assert wrong("T,N,E\n1,1,6\n1,2,\n", bang="fading") == [(1, 1, "E", ""), (1, 2, "E", "4")]


def test_a_blank_must_be_nothing_to_the_digits_shown():
    assert wrong("T,N,K=3,K=4,K=5\n4,5,0.17,,\n") == [(4, 5, "K=4", "0.02")]


def test_a_workbook_is_checked_as_it_is_shown():
    rows = ["T", "N", "E"], [4, 5, 5.2049], [None, 5, 5.24]
    assert len(wrong(workbook(*rows, formats=[("C2", "0.0"), ("C3", '0.0" rolls"')]))) == 0
    assert len(wrong(workbook(*rows, formats=[("C3", "#,##0.00")]))) == 2


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.00066876, "0.00E+00", "6.69e-4"),
        (0.004, '[<0.01]"<0.01";0.00', "<0.01"),
        (0.004, r"[<0.01]\<\0\.\0\1;0.00", "<0.01"),
        (0.5, '[<0.01]"<0.01";0.00', "0.50"),
        (12.345, "[>=10]0.0;[Red][>=1]0.00;0.000", "12.3"),
        (0.12345, "[>=10]0.0;[Red][>=1]0.00;0.000", "0.123"),
        (0, '_(* #,##0.00_);_(* (#,##0.00);_(* "-"??_)', "-"),
        (1234.5, '_(* #,##0.00_);_(* (#,##0.00);_(* "-"??_)', "1234.50"),
        (0.555, "0%", "56%"),
        (5.25, 'General" rolls"', "5.25"),
        (5.25, "# ?/?", "5.25"),
    ],
)
def test_number_formats(value, number_format, text):
    assert as_shown(value, number_format) == text


@pytest.mark.parametrize("row", [["=A2+1", 5, 6.4], [5, "=B2", 6.4], [5, 5, "=C2"], ["=A2"] * 3])
def test_a_formula_with_no_stored_value_is_named(row):
    with pytest.raises(ValueError, match=r"row 3, column . is a formula with no stored value"):
        check(workbook(["T", "N", "E"], [4, 5, 5.2], row))


def test_a_line_break_between_quotes_stays_in_its_cell():
    table = '"My\ntable"\nT,N,Note,"E\n(rolls)"\n4,5,"see\n1,1,x,7",5.20\n1,1,6" nails,6.00\n'
    assert [cell[:4] for cell in check(table).cells] == [(4, 5, "E", "5.20"), (1, 1, "E", "6.00")]
    with pytest.raises(ValueError, match="Line 8, column E"):
        check(table + "2,1,,x\n")


def test_a_short_cell_is_held_to_the_places_of_the_others():
    ours = to_csv([tables.make()]).decode("utf-8-sig")
    for table in ours, ours.partition("\n,,")[0]:
        assert check(re.sub(r"(?<=\.[0-9])0\b|\.00\b", "", table)).passed
        mistyped = table.replace(",5.20,", ",5,").replace(",0.74,", ",0.7,", 1)
        assert sorted(cell[-1] for cell in wrong(mistyped)) == ["0.74", "5.20"]
    assert wrong("T N E K=1 K=4\n4 5 5.20 2.09 <0.1\n") == [(4, 5, "K=4", "0.02")]


def test_a_column_may_have_its_own_places_and_a_table_its_significant_digits():
    frame = aee.table(n=range(3, 9), t=[4, 8])[["E", "K=1", "K=3"]]
    assert check(frame.round({"E": 0, "K=1": 2, "K=3": 4}).astype({"E": int}).to_csv()).passed
    assert check(frame.to_csv(float_format="%.3g")).passed


def test_a_code_does_not_pass_among_decimals_or_fractions():
    assert wrong("T N E K=1\n4 5 5.20 2+\n") == [(4, 5, "K=1", "2.09")]
    assert wrong("T N E K=1 K=2\n4 4 6.38 2+ 0.74\n") == [(4, 4, "K=1", "2.46")]
    assert wrong("T N E K=1\n1 2 36/11 0+++\n") == [(1, 2, "K=1", "10/11")]


def test_the_rest_of_the_table_settles_a_comma():
    assert check("T;N;E\n4;5;5,200\n").passed
    assert check("T\tN\tE\tK=2\n4\t5\t5,200\t0,836\n").passed
    assert check("T\tN\tE\n200\t1\t1,200\n4\t5\t5.20\n").passed


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("T\tN\tE\n4\t5\t5,200\n", "Line 2, column E holds '5,200', which could be"),
        ("T,N,E\n\n4,5,five\n", "Line 3, column E holds 'five'"),
        ("T,N,E\n4,5,2024-01-02\n", "looks like a date"),
        ("T,N,E\n4,5,5,20\n", "Line 2 has '20' beyond the last"),
        ("T,N,E,K=1\n1,1,6,1\nl,2,3.27,0.91\n", "Line 3: T must be a whole number"),
        ("T,N,E\n4,0,5\n", "Line 2: N must be a whole number from 1 to 100, not 0"),
        ("T,N,E\n1,1,6\n4 5 5.2\n", "Line 3: T must be"),
        ("T N E K=1 K=2\n4 5 5.20 0.84\n", "Line 2 has 4 cells for 5 columns"),
        ("T,N,E,e\n4,5,5,5\n", "names the column E twice"),
        ("T,N,E\n", "No table was found"),
        ("4,5,5.2\n", "No table was found"),
        ("T,N,K=2\n1,1,\n", "nothing to check"),
        (workbook(["T", "N", "E"], [4, 5, "x"]), "Sheet 'Sheet', row 2, column E"),
        (b"PK\x03\x04 cut short", "not an xlsx workbook"),
        (b"\xd0\xcf\x11\xe0", "old Excel file"),
        ("no such file.csv", "Cannot read 'no such file.csv'"),
        (5, "takes a file's path"),
    ],
)
def test_bad_tables_get_a_message_that_names_the_cause(table, message):
    with pytest.raises(ValueError, match=message):
        check(table)


def test_what_is_passed_over_is_named():
    found = check("T,N,E,Source\n4,5,5.20,page 3\nfour,five,5.2,\nTotal,5,5.20,\n")
    assert found.remarks == (
        "Columns that were not checked: 'Source'.",
        "Taken for notes, and not checked: Line 3; Line 4.",
    )


def test_limits(tmp_path):
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(sheets.MOST_BYTES + 1)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(huge, "sheet.xml")
    pairs = "".join(f"{t},{n},1\n" for t in range(1, 52) for n in range(1, 51))
    for table in huge, packed.getvalue(), "\n" * (sheets.MOST_LINES + 1), f"T,N,E\n{pairs}":
        with pytest.raises(ValueError, match="the limit"):
            check(table)


def test_tables_at_the_edges_pass():
    near_ties = tables.make("4, 5", "30-33")  # 6T/N + (N - 1)/2N, to twenty digits
    assert check(to_xlsx([near_ties])).passed
    long = tables.make(12, 500, style="fractions")
    assert len(long.texts[0][2]) > 2 * 4300
    assert check(to_csv([long])).passed
    assert check(aee.table(n=range(1, 6), t=[2, 9]).to_csv()).passed


PIECES = st.sampled_from(
    [*"TNE1234,;\t |\"'+/<.∞-*\r\0", "\n", "\n", "K=1", "k 2", "0.5", "1e-999", "9e999", "0/0", "٣"]
)
CELLS = st.lists(PIECES, max_size=4).map("".join) | st.text(max_size=4)
ROWS = st.lists(
    st.tuples(st.sampled_from("1234"), st.sampled_from("123"), CELLS, CELLS), max_size=3
)
TABLES = st.builds(
    lambda rows, gap: "\n".join(map(gap.join, [("T", "N", "E", "K=1"), *rows])),
    ROWS,
    st.sampled_from(",;\t |"),
)


@settings(max_examples=400, derandomize=True, database=None, deadline=None)
@given(st.text() | st.lists(PIECES).map("".join) | TABLES, st.booleans())
@example("T N E\n1 1 <0", False)
@example("T N E\n1 1 <1e-999", False)
@example("T N E\n1 1 0e999", False)
def test_any_text_gives_a_result_or_a_clear_error(text, as_bytes):
    try:
        said = repr(check(text.encode("utf-8", "replace") if as_bytes else text + "\n"))
    except ValueError as error:
        said = str(error)
        assert said.startswith(("Line ", "No table", "The table has nothing"))
    assert said.strip()


def test_the_widget_checks_what_came_last_and_keeps_text_as_text():
    widget = checker()
    widget.take("<b>.csv", CLEAN.encode())
    assert "&lt;b&gt;.csv: 1 of 7 cells differs" in widget.words.value
    assert "2.19" in widget.below.value
    widget.change(text="T N E <i>\n4 5 7.54 x")
    assert "Pasted text: 1 of 1 cell differs" in widget.words.value
    widget.change(exhaustion=True)
    assert "cell is right" in widget.words.value
    assert "<i>" not in widget.words.value
    widget.take("bad.csv", b"T,N,E\n4,5,<script>\n")
    assert "bad.csv: Line 2, column E holds &#x27;&lt;script&gt;" in widget.message.value
    assert widget.words.value == widget.below.value == ""


def test_the_widget_reads_a_caption_and_drops_its_verdict_for_a_file_that_is_too_large():
    widget = checker()
    widget.take("ours.csv", to_csv([tables.make(5, 4, exhaustion=True)]))
    assert "cells are right" in widget.words.value
    widget.button._handle_custom_msg({"name": "huge.csv", "size": 11 * 10**6}, [])
    assert "huge.csv" in widget.message.value
    assert widget.words.value == ""


def run(*arguments, text=None, cwd=None):
    command = [sys.executable, "-m", "aee_analysis", *arguments]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", cwd=cwd)


def test_the_command_says_by_its_status_how_it_went(tmp_path):
    (tmp_path / "bite.toml").write_text("n = 2\nt = 2\noptions = ['balm']\n", encoding="utf-8")
    flags = "bite.toml", "-n", "1-4", "-t", "2", "--style", "codes", "--continual"
    assert run("table", *flags, "-o", "t.xlsx", cwd=tmp_path).returncode == 0
    assert run("check", "t.xlsx", *flags, cwd=tmp_path).returncode == 0
    mistaken = run("check", "-", text=CLEAN)
    assert (mistaken.returncode, "2.19     2.09" in mistaken.stdout) == (1, True)
    for bad in run("check", "-", text="nothing"), run("check", "--worse"):
        assert (bad.returncode, bad.stdout, len(bad.stderr.splitlines())) == (2, "", 1)


def test_the_command_checks_the_article():
    done = run("check")
    assert done.returncode == 1
    assert done.stdout.index("1. Progressively") < done.stdout.index("Appendix: what holds")
    assert all(words in done.stdout for words in ("These 6 slipped", "119.45 HP", "58 K cells"))


@pytest.mark.parametrize(("text", "value"), [("1.00", 1.0), ("0.50", 0.5), ("<0.01", 1e-12)])
def test_a_cell_that_is_far_from_a_tie_needs_no_fraction(text, value):
    (entry,) = read(f"T N cured\n4 5 {text}").entries
    assert judge(entry, Figure(value, pytest.fail, is_chance=True), "decimals", 2).right
