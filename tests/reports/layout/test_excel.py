import io

import openpyxl
import pytest

from epiage_desktop.reports.layout.document import Column, Formula, LiveSheet, Paragraph, Table, columns
from epiage_desktop.reports.layout.excel import excel_bytes
from tests.reports.documents import AWKWARD_TEXTS, document_of


def workbook(*blocks, data_only=False, **fields):
    return openpyxl.load_workbook(io.BytesIO(excel_bytes(document_of(*blocks, **fields))), data_only=data_only)


def rows_of(sheet):
    return list(sheet.iter_rows(values_only=True))


def table_named(title):
    return Table(title, columns("A"), [["a"]])


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_users_text_is_never_a_formula_a_number_or_a_link(text):
    book = workbook(Paragraph(text), Table("Names", columns(text), [[text]]))
    paragraph = book["Report"]["B8"]
    for cell in (paragraph, book["Names"]["A1"], book["Names"]["A2"]):
        assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


@pytest.mark.parametrize(("decimals", "pattern"), [(None, "General"), (0, "0"), (2, "0.00")])
def test_a_number_is_kept_whole_and_only_shown_rounded(decimals, pattern):
    cell = workbook(Table("Ages", [Column("Age", decimals=decimals)], [[41.256789]]))["Ages"]["A2"]
    assert (cell.value, cell.number_format) == (41.256789, pattern)


def test_what_is_no_number_leaves_its_cell_empty():
    sheet = workbook(Table("Ages", columns("A", "B", "C", "D"), [[float("nan"), float("inf"), None, 1]]))["Ages"]
    assert rows_of(sheet)[1] == (None, None, None, 1)


def test_the_workbook_has_the_rows_and_columns_that_the_pdf_leaves_out():
    table = Table("All", [Column("A"), Column("B", printed=False)], [[1, 2], [3, 4]], printed_rows=1)
    assert rows_of(workbook(table)["All"]) == [("A", "B"), (1, 2), (3, 4)]


def test_every_sheet_shows_the_stamps_on_screen_and_on_paper():
    live = [LiveSheet("Live", columns("A"), [[1]])]
    book = workbook(table_named("Table"), stamps=("SIMULATED", "DRAFT"), live=live)
    assert book.sheetnames == ["Report", "Table", "Live", "Provenance"]
    for sheet in book:
        top_rows = str(rows_of(sheet)[:2])
        assert "SIMULATED" in top_rows and "DRAFT" in top_rows
        assert sheet.oddHeader.right.text == "SIMULATED  DRAFT"
        assert sheet.oddFooter.left.text == "TEST-1"


@pytest.mark.parametrize(
    ("titles", "names"),
    [
        (["a/b: [c]?"], ["a b c"]),
        (["*"], ["Table"]),
        (["Wells", "wells", "Wells"], ["Wells", "wells (2)", "Wells (3)"]),
        (["Report", "History", "Provenance"], ["Report (2)", "History (2)", "Provenance (2)"]),
        (["x" * 40, "x" * 40], ["x" * 31, "x" * 26 + " (2)"]),
    ],
)
def test_each_table_gets_a_name_that_excel_allows(titles, names):
    assert workbook(*map(table_named, titles)).sheetnames == ["Report", *names, "Provenance"]


def test_the_first_sheet_points_to_each_tables_sheet():
    table = Table("A title that is too long for a sheet", columns("A"), [["a"]], sheet="Short")
    assert (table.title, "See the sheet “Short”.") in rows_of(workbook(table)["Report"])


def test_a_formula_comes_with_its_value_for_viewers_that_do_not_calculate():
    live = [LiveSheet("Live", columns("A", "Twice"), [[21, Formula("=A2*2", value=42)]])]
    assert workbook(live=live)["Live"]["B2"].value == "=A2*2"
    assert workbook(live=live, data_only=True)["Live"]["B2"].value == 42


def test_the_last_sheet_lists_each_source_once():
    rows = rows_of(workbook(provenance=[("plate.csv", "abc123")] * 2)["Provenance"])
    assert rows.count(("plate.csv", "abc123")) == 1
