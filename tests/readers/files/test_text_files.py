import gzip

import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.files.containers import read_grids
from epiage_desktop.readers.files.grid import check_size, column_letters
from tests.readers.sheets import grids_of, values_of


@pytest.mark.parametrize("separator", ["\t", ";", "|"])
def test_a_decimal_comma_is_no_separator_in_a_plate_or_an_array(read_array, separator):
    plate = "sample/CpG1/CpG2\nA/10,5/20,5\n".replace("/", separator)
    assert values_of(plate) == [("A", {"CpG1": 10.5, "CpG2": 20.5})]
    [table] = read_array("ID/A/B\ncg00000001/0,25/0,5\n".replace("/", separator))
    assert table.betas.tolist() == [[0.25, 0.5]]


@pytest.mark.parametrize(
    ("content", "as_plate", "as_array"),
    [
        (b"%PDF-1.7", "this is a PDF", "this is a PDF"),
        (b"\x89PNG\r\n", "this is a picture", "not text or a workbook"),
        (b"SQLite format 3\0", "a workspace or another database", "not text or a workbook"),
        (b"IDAT\x03\0\0\0\0\0\0\0", "not a text file", "raw IDAT"),
        (b"RDX3\nX\n\0\0\0", "not a text file", "R data"),
        (b"x" * 257 + b"ustar\0", "not a text file", "archive cannot be read"),
    ],
)
def test_what_is_no_table_is_refused_as_a_plate_and_as_an_array(read_array, content, as_plate, as_array):
    with pytest.raises(Refusal, match=as_plate):
        grids_of(content)
    with pytest.raises(Refusal, match=as_array):
        read_array(content)


@pytest.mark.parametrize("title", ["IDAT export", "RDX case"])
def test_a_title_that_starts_like_a_binary_file_is_text(read_array, title):
    assert values_of(f"{title}\nsample,CpG1,CpG2\nA,10,20\n") == [("A", {"CpG1": 10, "CpG2": 20})]
    assert read_array(f"{title}\nID,A,B\ncg00000001,0.25,0.5\n")[0].betas.tolist() == [[0.25, 0.5]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(b"a,b"), "compressed file"),
        ('sample,a,b\n"A,1,2\nB,3,4"\n', "cell A2: a quotation mark is left open"),
        ('a,b\n"' + "x" * 200_000, "a cell never ends"),
        ("<table><tr><td>1</td></tr>", "its table never ends"),
        ('<table><tr><td colspan="2001">1</td></tr></table>', "2,000 columns"),
        ("a,b\n1,2\n".encode("utf-16")[:-1], "not a text file"),
    ],
    ids=["gzip", "open quote", "endless cell", "open table", "wide cell", "half a character"],
)
def test_broken_text_is_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        grids_of(content)


def test_text_that_is_not_in_its_declared_encoding_is_refused():
    with pytest.raises(Refusal, match="not utf_8 text"):
        read_grids("sample\nSøren\n".encode("cp1252"), "f", "utf_8")


def test_html_is_laid_out_as_a_spreadsheet_would():
    [grid] = grids_of(
        "<style>p {}</style><h1>Run</h1><table>"
        "<tr><td rowspan=2>A<br>1</td><td colspan=2>x</td><td>y</td></tr><tr><td>5</td></tr></table>"
    )
    assert grid.rows == [["Run"], ["A 1", "x", "", "y"], ["", "5"]]
    assert (grid.label(2, 0), grid.label(1, 2)) == ("A 1", "")


@pytest.mark.parametrize(("what", "limit"), [("rows", 200_000), ("columns", 2_000), ("cells", 3_000_000)])
def test_a_limit_of_size_refuses_only_what_is_past_it(what, limit):
    check_size("f", **{what: limit})
    with pytest.raises(Refusal, match=f"{limit:,} {what}"):
        check_size("f", **{what: limit + 1})


def test_columns_are_lettered_as_in_a_spreadsheet():
    assert [column_letters(column) for column in (0, 25, 26, 701, 702)] == ["A", "Z", "AA", "ZZ", "AAA"]
