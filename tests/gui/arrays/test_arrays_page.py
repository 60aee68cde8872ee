import pytest

from epiage_desktop.example.array_files import ARRAY_AGES, ARRAYS
from epiage_desktop.gui.session.places import PageId
from tests.gui.analyst import coloured_cells, column
from tests.reading import text_of


@pytest.fixture
def page(analyst, example_folder):
    analyst.drop(example_folder / ARRAYS)
    return analyst.page


@pytest.fixture
def evaluated_page(analyst, page, example_folder):
    analyst.click("Known ages", example_folder / ARRAY_AGES)
    return page


def test_dropped_arrays_are_scored_and_the_faulty_ones_withheld(page):
    assert column(page.ages, "filtered-h-272")[-2:] == ["withheld", "withheld"]
    page.ages.select(len(page.ages.table.rows) - 1)
    assert ("Status", "withheld", "bad") in coloured_cells(page.sample_results)


def test_with_known_ages_every_table_and_figure_shows(analyst, evaluated_page):
    gallery = evaluated_page.gallery
    analyst.type(Group_by="By batch")
    analyst.tab("Quality and evaluation")
    shown = analyst.show_every_exhibit(gallery)
    assert len(shown) == 8
    gallery.titles.setCurrentRow(shown.index("Every result"))
    assert ("Status", "withheld", "bad") in coloured_cells(gallery.table)


def test_the_report_says_that_it_is_not_for_casework(analyst, evaluated_page):
    analyst.click("Report")
    assert "NOT VALIDATED FOR CASEWORK" in text_of(analyst.save_report("Save PDF", "arrays.pdf"))


def test_a_calibrated_clock_is_shown_as_a_validation(analyst, evaluated_page):
    analyst.click("Calibrate")
    assert not analyst.fill("Calibrate")
    assert "filtered-h-272, calibrated" in analyst.page.banner.text()


def test_a_clock_is_imported_scored_and_removed(analyst, tmp_path):
    (tmp_path / "own.csv").write_text("probe;weight\nIntercept;10\ncg00027083;−2,5\n", encoding="utf-8")
    (tmp_path / "betas.csv").write_text("probe,X\ncg00027083,0.4\n", encoding="utf-8")
    page = analyst.go(PageId.ARRAYS)
    analyst.click_in_menu("Your own clocks", "Import", tmp_path / "own.csv")
    assert "Choose the transform" in analyst.fill("Import")
    assert not analyst.fill("Import", Transform="None: the score is the age")
    analyst.drop(tmp_path / "betas.csv")
    assert column(page.ages, "own") == [9]
    analyst.click_in_menu("Your own clocks", "Remove")
    assert not analyst.fill("Remove")
    assert "own" not in [heading.title for heading in page.ages.table.columns]
