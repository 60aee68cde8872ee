import datetime
import io
import random
import zipfile

import openpyxl
import pytest
import xlwt

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.files.formatted_workbook import formatted_sheets
from epiage_desktop.readers.files.large_workbook import large_sheets
from tests.readers.sheets import grids_of, saved_book, values_of, wells_of, workbook

both_readers = pytest.mark.parametrize("read_sheets", [formatted_sheets, large_sheets])
HEADER = ["sample", "CpG1", "CpG2"]


def rows_of(read_sheets, data):
    return [list(sheet.rows) for sheet in read_sheets(data, "f")]


def repacked(data, compression):
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out := io.BytesIO(), "w", compression) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name))
    return out.getvalue()


@both_readers
def test_cells_keep_their_places_and_become_the_same_text(read_sheets):
    cells = [None, " a ", 12, 0.25, True, datetime.date(2020, 3, 1), "#REF!", None]
    assert rows_of(read_sheets, workbook(One=[[], cells], Empty=[])) == [
        [[], ["", "a", "12", "0.25", "TRUE", "2020-03-01", "#REF!"]],
        [],
    ]


@both_readers
def test_a_hidden_sheet_says_so(read_sheets):
    sheets = read_sheets(workbook(hidden=["Old"], New=[[1]], Old=[[2]]), "f")
    assert [(sheet.name, sheet.hidden) for sheet in sheets] == [("New", False), ("Old", True)]


@both_readers
def test_a_changed_digit_is_caught_by_the_checksum(read_sheets):
    stored = repacked(workbook(One=[[0.125]]), zipfile.ZIP_STORED)
    assert rows_of(read_sheets, stored) == [[["0.125"]]]
    with pytest.raises(Refusal, match="damaged"):
        rows_of(read_sheets, stored.replace(b"0.125", b"0.925"))


@both_readers
def test_a_workbook_that_unpacks_past_the_limit_is_refused(read_sheets, monkeypatch):
    data = workbook(One=[[1]])
    size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    monkeypatch.setattr(f"{read_sheets.__module__}.MAX_UNPACKED", size)
    assert rows_of(read_sheets, data) == [[["1"]]]
    monkeypatch.setattr(f"{read_sheets.__module__}.MAX_UNPACKED", size - 1)
    with pytest.raises(Refusal, match="unpacks to more than the limit"):
        read_sheets(data, "f")


@both_readers
def test_a_stray_cell_in_the_far_corner_is_refused_without_filling_memory(read_sheets):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    with pytest.raises(Refusal, match="limit"):
        rows_of(read_sheets, saved_book(book))


def test_damaged_xml_in_a_large_workbook_is_read_or_refused_but_never_crashes():
    draw = random.Random(0)
    source = zipfile.ZipFile(io.BytesIO(workbook(One=[HEADER, ["A", 0.5, datetime.date(2020, 1, 1)]])))
    parts = [name for name in source.namelist() if name.startswith("xl/") and "theme" not in name]
    refused = 0
    for _ in range(300):
        damaged_part = draw.choice(parts)
        with zipfile.ZipFile(out := io.BytesIO(), "w") as target:
            for name in source.namelist():
                xml = bytearray(source.read(name))
                if name == damaged_part:
                    index = draw.randrange(len(xml))
                    xml[index : index + draw.choice([0, 1, 9999])] = draw.choice([b"", b"9", b"<", b"-", b"\xff"])
                target.writestr(name, bytes(xml))
        try:
            rows_of(large_sheets, out.getvalue())
        except Refusal:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [(12, "0000", "0012"), (0.451, "0%", "45.1%"), (45.1, '0.0"%"', "45.1"), (45.126, "0.0", "45.126")],
)
def test_a_number_is_shown_in_its_format_but_never_rounded(value, number_format, shown):
    book = openpyxl.Workbook()
    book.active.cell(1, 1, value).number_format = number_format
    assert grids_of(saved_book(book))[0].rows == [[shown]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["A", "=1+1", 20], "cell B2: .*never calculated"),
        (["A", datetime.date(2020, 5, 4), 20], "cell B2: the spreadsheet has turned this methylation into a date"),
        ([datetime.date(2020, 3, 4), 10, 20], "cell A2: the spreadsheet has turned this name into a date"),
        ([1e20, 10, 20], "cell A2: the spreadsheet has turned this name into a number"),
    ],
)
def test_a_cell_that_the_spreadsheet_spoiled_is_refused(row, cause):
    with pytest.raises(Refusal, match=cause):
        wells_of(workbook(One=[HEADER, row]))


def test_a_merged_name_stands_in_each_row_but_a_merged_measurement_does_not():
    book = openpyxl.load_workbook(io.BytesIO(workbook(One=[HEADER, ["A", 10, 20], [None, 11, None]])))
    book.active.merge_cells("A2:A3")
    book.active.merge_cells("C2:C3")
    assert values_of(saved_book(book)) == [("A", {"CpG1": 10, "CpG2": 20}), ("A", {"CpG1": 11, "CpG2": None})]


def test_an_xls_workbook_gives_dates_truth_values_errors_and_merges():
    book = xlwt.Workbook()
    sheet = book.add_sheet("One")
    sheet.write_merge(0, 1, 0, 0, "A")
    sheet.write(0, 1, datetime.date(2020, 3, 1), xlwt.easyxf(num_format_str="YYYY-MM-DD"))
    sheet.write(0, 2, True)
    sheet.row(0).set_cell_error(3, "#REF!")
    book.save(out := io.BytesIO())
    [grid] = grids_of(out.getvalue())
    assert grid.rows[0] == ["A", "2020-03-01", "TRUE", "#REF!"]
    assert grid.label(1, 0) == "A"
