"""A workspace that release 0.1.0 wrote, beside what that release said of it."""

import pytest

from epiage_desktop.gui.session.places import PageId
from tests.formats.conftest import EXPECTED, FOLDER
from tests.gui.analyst import column


@pytest.fixture
def released_bytes():
    return (FOLDER / EXPECTED["workspace"]).read_bytes()


def show_case(analyst, case):
    analyst.page.cases.select(analyst.page.case_ids.index(case["id"]))
    analyst.wait()
    return analyst.page.review


def test_visiting_every_page_and_case_changes_no_byte(analyst, released_bytes):
    path = analyst.open(released_bytes)
    for page_id in PageId:
        analyst.go(page_id)
    analyst.go(PageId.CASES)
    for case in EXPECTED["cases"]:
        show_case(analyst, case)
        assert f"Case {case['reference']};" in analyst.page.case_banner.text()
    assert analyst.window.close()
    assert path.read_bytes() == released_bytes


def test_its_history_shows_as_it_was_stored(analyst, released_bytes):
    analyst.open(released_bytes, PageId.HISTORY)
    newest_first = EXPECTED["history"][::-1]
    assert column(analyst.page.steps, "What") == [entry["what"] for entry in newest_first]
    assert column(analyst.page.steps, "Why") == [entry["why"] for entry in newest_first]


def test_its_issued_cases_show_their_stored_ages_findings_and_decisions(analyst, released_bytes):
    analyst.open(released_bytes, PageId.CASES)
    issued = [case for case in EXPECTED["cases"] if case["state"] == "issued"]
    assert len(issued) == 3
    for case in issued:
        review = show_case(analyst, case)
        assert column(review.samples, "Age") == pytest.approx([result["age"] for result in case["results"]], abs=1e-6)
        decision_cells = {cell for row in review.decisions.table.rows for cell in row}
        assert set(case["decisions as the case words them"]) <= decision_cells
        for number, result in enumerate(case["results"]):
            review.samples.select(number)
            assert column(review.findings, "Finding") == [finding["text"] for finding in result["findings"]]
