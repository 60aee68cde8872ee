from epiage_desktop.domain.arrays.array import ArrayRun, ClockAge, ScoredSample
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.reports.arrays.array import ages_table, array_document
from tests.reports.documents import heading_with

CLOCKS = tuple(Clock(name=name, intercept=0, weights={"cg1": 1.0}) for name in ("first", "second"))


def run_of(first, second, disagree=False):
    sample = ScoredSample(
        name="S",
        file="betas.csv",
        platform="",
        correlation=None,
        undetected=0,
        ages={"first": first, "second": second},
        spread=None,
        disagree=disagree,
    )
    return ArrayRun(extracts=(), clocks=CLOCKS, samples=(sample,))


def age_with(text, status="review", age=40.0):
    return ClockAge(age, 0, (Finding(status, "code", text),))


def finding_rows(run):
    sections = {section.title: section for section in array_document(run, [], "", heading_with()).sections}
    return sections["Quality"].blocks[1].rows


def test_a_finding_that_reads_the_same_under_every_clock_is_listed_once():
    run = run_of(age_with(message("row", row=3)), age_with("row 3"))
    assert finding_rows(run) == [("review", "S", "row 3")]


def test_a_finding_of_one_clock_names_that_clock():
    run = run_of(ClockAge(40.0, 0, ()), age_with(message("row", row=3)))
    assert finding_rows(run) == [("review", "S", "second: row 3")]


def test_the_ages_say_withheld_review_and_disagree():
    run = run_of(age_with("Doubt"), age_with("Fault", "withheld", age=None), disagree=True)
    assert ages_table(run).rows == [("S", "review, disagree", 40.0, "withheld")]
