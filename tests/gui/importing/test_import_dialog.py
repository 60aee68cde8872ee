import pytest
from PySide6.QtWidgets import QApplication

from epiage_desktop.example import files as example
from epiage_desktop.gui.session.places import PageId
from epiage_desktop.workflows.importing.assays import default_assay
from epiage_desktop.workflows.importing.runs import run_entries
from tests.gui import labs
from tests.gui.analyst import coloured_cells, column
from tests.plates import CPGS, TYPICAL, near, saved

HEADINGS = ["Kennung", "Jahre", *"tuvwxyz"]


@pytest.fixture
def donor_files(example_folder, tmp_path):
    paths = [example_folder / example.DONOR_SHEET]
    for name, data in labs.faulty_donor_plates().items():
        (tmp_path / name).write_bytes(data)
        paths.append(tmp_path / name)
    return paths


def type_the_pattern(analyst):
    analyst.type(Name_pattern=example.ID_PATTERN)
    analyst.wait_for(analyst.dialog().confirm.isEnabled)


def test_a_name_pattern_is_suggested_that_joins_the_wells_into_samples(analyst, donor_files):
    analyst.drop(*donor_files)
    assert example.ID_PATTERN in analyst.dialog().banner.text()
    type_the_pattern(analyst)
    assert "100 samples" in analyst.dialog().banner.text()
    assert coloured_cells(analyst.dialog().understood) == {("Quality", "passed", "good"), ("Quality", "failed", "bad")}


def test_nothing_is_imported_until_the_direction_of_the_assay_is_confirmed(analyst, donor_files):
    analyst.drop(*donor_files[:2])
    assert "Check which CpG" in analyst.fill("Import")
    assert run_entries(analyst.workspace) == []


def test_imported_donors_are_counted_by_their_status(analyst, donor_files):
    analyst.drop(*donor_files)
    type_the_pattern(analyst)
    analyst.click("I have checked")
    analyst.tab("Map columns by hand")  # looking at the mapping changes nothing
    assert not analyst.fill("Import")
    assert "89 ok, 1 review and 10 withheld" in analyst.page.banner.text()


def test_the_next_plate_needs_neither_the_pattern_nor_the_confirmation(analyst, example_folder):
    analyst.drop(example_folder / example.DONOR_PLATES[0])
    type_the_pattern(analyst)
    analyst.click("I have checked")
    assert not analyst.fill("Import")
    analyst.drop(example_folder / example.DONOR_PLATES[1])
    assert not analyst.fill("Import")
    assert column(analyst.page.review.samples, "Sample") == [f"SIM-D{number:03}" for number in range(1, 31)]


def test_a_reference_set_is_imported_as_such(analyst, example_folder):
    page = analyst.go(PageId.IMPORT)
    analyst.click("Import files", example_folder / example.REFERENCE)
    assert not analyst.fill("Import", Import_as="Reference set")
    assert "1,028 ok" in page.banner.text()
    assert [run.use for run in run_entries(analyst.workspace)] == ["reference"]


def paste_table(analyst):
    rows = [HEADINGS, ["<b>X</b>", 40.5, *TYPICAL], ["Y", 50.5, *near(3)]]
    QApplication.clipboard().setText(saved(rows, separator="\t", point=",").decode())
    analyst.menu("Paste a table")
    return analyst.dialog()


def test_a_table_with_unknown_headings_cannot_be_imported_unmapped(analyst):
    assert not paste_table(analyst).confirm.isEnabled()


def test_a_pasted_table_is_mapped_by_hand_and_the_mapping_is_kept(analyst, tmp_path):
    mapping = paste_table(analyst).mapping
    analyst.tab("Map columns by hand")
    analyst.choose_in_cell(mapping, 0, 1, "sample")
    analyst.choose_in_cell(mapping, 1, 1, "age")
    for number, site in enumerate(CPGS):  # from the last column backwards
        analyst.choose_in_cell(mapping, 8 - number, 2, site)
    assert not analyst.fill("Import")
    samples = analyst.page.review.samples
    assert samples.table.rows[0][:6] == ("<b>X</b>", "ok", 40.5, 1, 1, TYPICAL[-1])
    assert not default_assay(analyst.workspace).confirmed  # its position map had no part in this

    (tmp_path / "more.csv").write_bytes(saved([HEADINGS, ["Z", 60.5, *near(7)]]))
    analyst.drop(tmp_path / "more.csv")
    assert not analyst.fill("Import")
    assert column(samples, "CpG1")[-1] == near(7)[-1]
