import pytest

from epiage_desktop.domain.common.errors import Refusal
from tests.readers.sheets import ages_of, donors_of, workbook

DATES = "sample,Date of birth,Sampling date\n"


def test_an_age_is_counted_from_dates_with_month_names():
    assert ages_of(f"{DATES}A,1. März 1980,1 mars 2020\n") == {"A": 40}  # 14,610 days


def test_one_date_shows_the_order_of_the_others_against_what_was_declared():
    sheet = f"{DATES}A,01/03/1980,01/09/1980\nB,25/03/1980,25/03/2020\n"
    assert ages_of(sheet, dates="month-first") == {"A": pytest.approx(184 / 365.25, abs=1e-4), "B": 40}


def test_a_stated_age_may_be_a_year_from_the_dates_and_no_more():
    assert ages_of("sample,age,born,sampled\nA,39,1980-03-01,2020-03-01\n") == {"A": 39}
    with pytest.raises(Refusal, match=r"given as 38\.98, but the dates make it 40\.0"):
        ages_of("sample,age,born,sampled\nA,38.98,1980-03-01,2020-03-01\n")


def test_unreadable_dates_do_not_stop_a_stated_age():
    assert ages_of("sample,age,born,sampled\nA,39,1980,2020-03-01\n") == {"A": 39}


def test_a_donor_without_an_age_is_kept_and_a_later_row_may_give_it():
    assert ages_of("sample,age,sex\nA,,f\nB,,m\nB,30,m\n") == {"A": None, "B": 30}


def test_details_are_kept_but_never_a_date_of_birth():
    [donor] = donors_of("sample,age,DOB,Year of birth,Sex,Tissue\nA,40,1980-03-01,1980,f,saliva\n")
    assert (donor.tissue, donor.details) == ("saliva", {"Sex": "f", "Tissue": "saliva"})


def test_the_sheet_with_ages_is_chosen():
    book = workbook(Results=[["sample", "CpG1"], ["A", 10]], People=[["sample", "age"], ["A", 40]])
    assert ages_of(book) == {"A": 40}


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (f"{DATES}A,2020-03-01,1980-03-01\n", "give an age of -40 years"),
        (f"{DATES}A,1880-03-01,2020-03-01\n", "give an age of 140 years"),
        ("sample,born\nA,1980-03-01\n", 'no column "age"'),
        ("age,sex\n40,f\n", 'no column "sample"'),
        ("sample,age\n,40\nB,30\n", "an age but no name"),
        ("sample,age\n", "no rows below the header"),
        ("sample,sex,age\nA,f,40\nB,m", "cut off"),
    ],
)
def test_a_sheet_that_could_give_a_wrong_age_is_refused(sheet, cause):
    with pytest.raises(Refusal, match=cause):
        ages_of(sheet)
