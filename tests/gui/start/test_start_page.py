import pytest

from tests.gui import labs


@pytest.mark.parametrize(
    ("lab", "marks"),
    [
        (labs.empty, ["Next", "", "", ""]),
        (labs.with_donors, ["Done", "Next", "", ""]),
        (labs.with_draft, ["Done", "Done", "Next", ""]),
        (labs.with_approved_method, ["Done", "Done", "Done", "Next"]),
        (labs.with_open_findings, ["Done", "Done", "Done", "Done"]),
    ],
)
def test_the_steps_say_what_is_done_and_what_is_next(analyst, lab, marks):
    analyst.open(lab())
    assert [step.mark.text() for step in analyst.page.steps.values()] == marks
