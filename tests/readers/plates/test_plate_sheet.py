import datetime

import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.rewriting import Rewriter
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.plates.plate_sheet import read_plate_sheet
from epiage_desktop.readers.plates.reader import PlateReader
from tests.readers.sheets import ASSAY, grids_of, notes_of, wells_of, workbook

RESULTS = "Well,Sample,Tissue,CpG1,CpG2\n"
LIST = [["Well", "Sample"], ["A1", "X"]]


def sheet_of(content):
    return read_plate_sheet(grids_of(content), Profile())


def test_a_sheet_laid_out_like_the_plate_names_each_well_by_its_letter_and_number():
    sheet = sheet_of("Plate 7\n,1,2,3\nA,X,,Y\nb,,Z,\n")
    assert {place: well.name for place, well in sheet.items()} == {"A1": "X", "A3": "Y", "B2": "Z"}


def test_a_list_gives_its_particulars_and_leaves_the_rest_as_in_the_file():
    sheet = sheet_of("Well,Sample,Age,DNA,Mixture,Tissue\na01,X,40,2,yes,\n")
    [well] = wells_of(f"{RESULTS}A1,,saliva,10,20\n", plate_sheet=sheet)
    assert (well.sample, well.age, well.dna_ng, well.single_source, well.tissue) == ("X", 40, 2, False, "saliva")


def test_each_difference_between_sheet_and_file_is_noted():
    sheet = sheet_of("Well,Sample\nA1,X\nA3,Z\nA4,same\n")
    assert notes_of(f"{RESULTS}A1,Old,,10,20\nA2,Y,,10,20\nA4,Same,,10,20\n", plate_sheet=sheet) == [
        "f: the plate sheet gives other names than the file for A1 (Old is now X).",
        "f: not on the plate sheet, and so named as in the file: A2.",
        "f: on the plate sheet, but not in the file: A3.",
    ]


def test_the_names_in_a_note_are_typed_as_peoples():
    class Hider(Rewriter):
        def rewrite_name(self, name):
            return "?"

    reader = PlateReader("", ASSAY, Profile(), plate_sheet=sheet_of("Well,Sample\nA1,X\n"))
    reader.read(grids_of(f"{RESULTS}A1,Old,,10,20\n"))
    assert sentence(Hider().rewrite(reader.notes[0])).endswith("for A1 (? is now ?).")


def test_a_hidden_sheet_describes_no_plate():
    assert sheet_of(workbook(hidden=["Old"], New=LIST, Old=[LIST[0], ["A1", "Y"]]))["A1"].name == "X"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Well,Sample\nA1,X\nA01,Y\n", "well A1 is listed twice; the first is in row 2"),
        (",1,2,3\nA,X,,\n,1,2,3\nA,Y,,\n", "well A1 is listed twice"),
        ("Well,Sample,Age\n,X,40\n", "X has no well"),
        ("Sample,Age\nX,40\n", "needs the columns Well and Sample"),
        (",2,3,4\nA,X,Y,Z\n", "needs the columns Well and Sample"),
        (workbook(One=LIST, Two=LIST), "more than one sheet"),
        (workbook(One=[[None, 1, 2, 3], ["A", datetime.date(2020, 3, 4)]]), "cell B2: .*into a date"),
    ],
    ids=["twice", "two plates", "no well", "no wells", "not from 1", "two sheets", "date"],
)
def test_a_sheet_that_could_misname_a_well_is_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        sheet_of(content)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("B1,Y,,10,20\n", "none of this file's wells"), ("A1,,,10,20\nA2,,,10,20\n", "well A2 has results, but is not")],
)
def test_a_sheet_of_another_plate_is_refused(rows, cause):
    with pytest.raises(Refusal, match=cause):
        wells_of(RESULTS + rows, plate_sheet=sheet_of("Well,Sample\nA1,X\n"))
