import pytest

from epiage_desktop.domain.common.errors import Question, Refusal
from tests.readers.sheets import PROBES, notes_of, plate_of, plates_and_notes, values_of, wells_of, workbook

HEADER = "sample,CpG1,CpG2\n"
A = ("A", {"CpG1": 10, "CpG2": 20})
B = ("B", {"CpG1": 30, "CpG2": 40})
SHEET_A = [["sample", "CpG1", "CpG2"], ["A", 10, 20]]
SHEET_B = [["sample", "CpG1", "CpG2"], ["B", 30, 40]]


def test_units_summaries_and_remarks_are_not_samples():
    table = f"{HEADER},%,%\nA,10,20\nMean,10,20\n# checked\nOperator:,AB\n\nThe end\n"
    assert values_of(table) == [A]
    assert notes_of(table) == [
        'f: left out as remarks or summaries: row 4 ("Mean"), 5 ("# checked"), 6 ("Operator:") and 8 ("The end").'
    ]


def test_a_sample_with_nothing_but_its_name_is_kept():
    assert [well.name for well in wells_of(f"{HEADER}Item 4 swab\nA,10,20\n")] == ["Item 4 swab", "A"]


def test_exports_pasted_one_below_another_keep_their_own_columns_and_titles():
    plates, _ = plates_and_notes(f"Run: one\n{HEADER}A,10,20\nRun: two\nsample,CpG2,CpG1\nB,40,30\n")
    assert [plate.run_name for plate in plates] == ["one", "two"]
    assert {reading.site: reading.percent for reading in plates[1].wells[0].readings} == B[1]


def test_samples_in_columns_are_read_and_their_cells_keep_their_names():
    table = "Results\nsite,A,B\nCpG1,10,30\nCpG2,20,40\n"
    assert values_of(table) == [A, B]
    assert plate_of(table).layout == "table with samples in columns"
    with pytest.raises(Refusal, match="cell C3: 130 is outside"):
        wells_of(table.replace("30", "130"))


def test_the_only_visible_sheet_with_results_is_read():
    book = workbook(hidden=["Old"], Notes=[["Made by AB"]], Old=SHEET_B, Run=SHEET_A)
    assert values_of(book) == [A]
    assert not plate_of(book).whole_file


def test_several_sheets_with_results_are_asked_about():
    book = workbook(One=SHEET_A, Two=SHEET_B)
    with pytest.raises(Question, match="the sheets One and Two all hold results"):
        wells_of(book)
    with pytest.raises(Question, match='no sheet "Three"'):
        wells_of(book, sheet="Three")
    assert values_of(book, sheet="two") == [B]
    assert [plate.source.sheet for plate in plates_and_notes(book, sheet="*")[0]] == ["One", "Two"]


def test_a_sheet_that_would_be_refused_is_not_passed_over():
    doubtful = [["sample", "age", "age", "CpG1", "CpG2"], ["B", 30, 31, 30, 40]]
    with pytest.raises(Question, match="all hold results"):
        wells_of(workbook(One=SHEET_A, Two=doubtful))


def test_a_note_names_its_sheet():
    book = workbook(Run=[["Kennung", "CpG1", "CpG2"], ["A", 10, 20]])
    assert notes_of(book) == ["f, sheet Run: the names are taken from column A."]


def test_a_plates_samples_are_named_by_the_best_heading():
    assert wells_of("ID,Sample name,CpG1,CpG2\n7,A,10,20\n")[0].name == "A"


@pytest.mark.parametrize("headings", ["ID,Sample name", "GSM,Name", "Sample_Name,Sample_ID"])
def test_arrays_in_rows_are_named_by_the_first_column_of_names(read_array, headings):
    [table] = read_array(f"Donor,{headings},{','.join(PROBES[:3])}\nD1,7,A,0.1,0.5,0.9\n")
    assert table.samples[0].name == "7"


def test_a_declared_header_row_is_used():
    assert values_of(f"sample,CpG2,CpG1\n{HEADER}A,10,20\n", header_row=2) == [A]
    with pytest.raises(Question, match="row 9 is empty"):
        wells_of(f"{HEADER}A,10,20\n", header_row=9)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("sample,sample,CpG1,CpG2\nA,B,10,20\n", "columns A and B both give the sample"),
        ("sample,age,true age,CpG1,CpG2\nA,30,31,10,20\n", "columns B and C both give the age"),
        (f"{HEADER}A,10,5,20\n", "row 2: the row has 4 cells and the header 3. Does"),
        (f"{HEADER}A,10\nB,30,40\n", "row 2: .*nothing says which are missing"),
        (f"{HEADER}A,10,20\nB,30", "row 3: the file is cut off"),
        (HEADER + "A,10.10,20.20\n" * 6 + "B,30.30,40.4", "cut off inside its last number"),
    ],
)
def test_cells_that_may_stand_under_the_wrong_heading_are_refused(table, cause):
    with pytest.raises(Refusal, match=cause):
        wells_of(table)


def test_a_short_last_number_among_few_is_whole():
    assert values_of(HEADER + "A,10.10,20.20\n" * 5 + "B,30.30,40.4")[-1] == ("B", {"CpG1": 30.3, "CpG2": 40.4})


def test_a_sheet_has_a_limit_of_tables(monkeypatch):
    monkeypatch.setattr("epiage_desktop.readers.tables.table.MAX_TABLES", 2)
    assert len(plates_and_notes(f"{HEADER}A,10,20\n" * 2)[0]) == 2
    with pytest.raises(Refusal, match="limit of 2 tables"):
        plates_and_notes(f"{HEADER}A,10,20\n" * 3)
