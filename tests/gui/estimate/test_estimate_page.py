import pytest

from epiage_desktop.gui.session.places import PageId
from tests.gui import labs
from tests.gui.analyst import column
from tests.reading import sheets


@pytest.fixture
def samples(analyst):
    analyst.open(labs.with_casework_run(), PageId.ESTIMATE)
    return analyst.page.review.samples


def test_an_unknown_dna_input_puts_every_sample_in_review(samples):
    assert set(column(samples, "Status")) == {"review"}


def test_too_little_dna_withholds_every_age(analyst, samples):
    analyst.type(DNA_input="5")
    assert column(samples, "Age") == [None] * 4


def test_a_dna_input_that_is_no_number_hides_the_ages(analyst, samples):
    analyst.type(DNA_input="plenty")
    assert not samples.isVisible()
    assert not analyst.button("Report").isEnabled()


def test_the_workbook_has_the_ages_on_show(analyst, samples):
    analyst.type(DNA_input="20")
    analyst.click("Report")
    rows = sheets(analyst.save_report("Save workbook", "estimates.xlsx"))["Estimates"][1:5]
    assert [round(row[2], 6) for row in rows] == [round(age, 6) for age in column(samples, "Age")]
