import io

import openpyxl
import pytest
from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Amendment
from epiage_desktop.domain.lab.user import Signature
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.reports.casework.case import case_document
from epiage_desktop.reports.layout.document import Paragraph, Plot, Signatures, Table
from epiage_desktop.reports.layout.render import render
from epiage_desktop.storage.method_file import read_method
from epiage_desktop.workflows.casework.estimates import estimate_ages, read_runs
from epiage_desktop.workflows.platforms.steps import FilesToRead
from tests.plates import write_plate
from tests.reading import text_of
from tests.reports.documents import heading_with
from tests.reports.released import ARRAY_METHOD, ARRAYS, EQUATION_METHOD

MIXTURE = Finding("withheld", "mixture", "It is a mixture.")


def estimates_of(workspace, method_path, path):
    method = read_method(method_path)
    runs, _ = read_runs(workspace, method, FilesToRead([path], Profile()))
    return estimate_ages(workspace, method, runs)


@pytest.fixture
def stains(workspace, tmp_path):
    """Of 38.5 and 50.5 years, by the method's equation."""
    rows = [("Stain-1", (40, 48, 20, 60)), ("Stain-2", (45, 55, 29, 67))]
    return estimates_of(workspace, EQUATION_METHOD, write_plate(tmp_path / "plate.csv", rows))


@pytest.fixture
def arrays(workspace):
    return estimates_of(workspace, ARRAY_METHOD, ARRAYS)


def with_first_withheld(file):
    """Its sample keeps its means, as one does that is withheld for its tissue or as a mixture."""
    first, *others = file.results
    estimate = replace(first.estimate, age=None, lower=None, upper=None, scheme=None, findings=(MIXTURE,))
    return replace(file, results=(replace(first, estimate=estimate), *others))


def as_case(file, **basis_fields):
    details = replace(file.basis.details, reference="2027-001")
    return replace(file, basis=replace(file.basis, details=details, **basis_fields))


def with_samples(file, count):
    return replace(file, results=file.results[:1] * count)


def blocks_of(file, kind, issued=False):
    document = case_document(file, heading_with(), issued)
    return [block for section in document.sections for block in section.blocks if isinstance(block, kind)]


def table_of(file, title):
    (table,) = [table for table in blocks_of(file, Table) if table.title == title]
    return table


def shows_number(file, number, decimals):
    """Whether the PDF does, and whether any cell of the workbook does."""
    rendered = render(case_document(file, heading_with()))
    cells = []
    for sheet in openpyxl.load_workbook(io.BytesIO(rendered.xlsx), data_only=True):
        for row in sheet.values:
            cells += [cell for cell in row if isinstance(cell, float)]
    in_workbook = any(abs(cell - number) < 1e-3 for cell in cells)
    return f"{number:.{decimals}f}" in text_of(rendered.pdf), in_workbook


def test_a_sample_with_an_age_shows_it_in_both_files(stains):
    assert shows_number(stains, 38.4617, decimals=1) == (True, True)


def test_a_withheld_sample_shows_no_age_not_even_by_formula(stains):
    assert shows_number(with_first_withheld(stains), 38.4617, decimals=1) == (False, False)


def test_a_withheld_sample_says_why_it_has_no_age(stains):
    statement = blocks_of(with_first_withheld(stains), Paragraph)[0]
    assert statement.text == "No age is given for Stain-1. It is a mixture."


def test_a_withheld_sample_still_shows_its_methylation(stains):
    assert table_of(with_first_withheld(stains), "Sample means").rows[0] == ("Stain-1", 1, 1, 48, 20, 60)


def test_an_array_shows_its_raw_clock_age_only_while_it_is_not_withheld(arrays):
    (raw_age,) = arrays.results[0].sample.means.values()
    assert table_of(arrays, "Raw clock ages").rows[0][-1] == raw_age
    assert shows_number(arrays, raw_age, decimals=2) == (True, True)
    assert shows_number(with_first_withheld(arrays), raw_age, decimals=2) == (False, False)


def test_an_array_report_speaks_of_no_wells_markers_or_controls(arrays):
    printed = text_of(render(case_document(arrays, heading_with())).pdf)
    assert "Years, before the laboratory's calibration." in printed
    assert [words for words in ("Markers", "Replicate schemes", "No control was run") if words in printed] == []


def test_a_plate_report_names_the_markers_and_says_that_no_control_was_run(stains):
    printed = text_of(render(case_document(stains, heading_with())).pdf)
    assert "Markers CpG5 (chr6:11044642), CpG7 (chr6:11044634)" in printed
    assert "Replicate schemes 1x1 and 2x1 (PCRs x runs)" in printed
    assert "No control was run with these samples." in printed


def test_a_quick_estimate_has_no_signatures(stains):
    assert case_document(stains, heading_with()).title == "Age estimates"
    assert blocks_of(stains, Signatures) == []


def test_a_case_has_an_empty_line_for_whoever_has_yet_to_sign(stains):
    signature = Signature("id", "The analyst", "analyst", "2027-01-02T09:00:00+01:00", "hash")
    (block,) = blocks_of(replace(as_case(stains), signatures=(signature,)), Signatures)
    assert block.rows == [("Analyst", "The analyst", "2027-01-02 09:00 UTC+01:00"), ("Reviewer", "", "")]


@pytest.mark.parametrize(("issued", "date"), [(False, "Not issued"), (True, "2027-01-02 10:30 UTC+01:00")])
def test_only_an_issued_report_has_a_date_of_issue(stains, issued, date):
    facts = case_document(as_case(stains), heading_with(), issued).sections[0].blocks[-1]
    assert dict(facts.rows)["Date of issue"] == date


def test_an_amendment_opens_with_the_report_that_it_replaces_and_why(stains):
    amendment = Amendment("CASE-1", "2027-01-01T12:00:00+00:00", "A wrong tissue.")
    document = case_document(as_case(stains, amendment=amendment), heading_with())
    assert document.title == "Amended case report"
    assert document.sections[0].blocks[0].text == (
        "This report replaces report CASE-1 of 2027-01-01 12:00 UTC+00:00. The reason: A wrong tissue."
    )


@pytest.mark.parametrize(("samples", "statements"), [(24, 24), (25, 0)])
def test_a_long_quick_estimate_leaves_the_statements_to_its_table(stains, samples, statements):
    paragraphs = blocks_of(with_samples(stains, samples), Paragraph)
    assert sum(paragraph.emphasis for paragraph in paragraphs) == statements


def test_a_long_quick_estimate_draws_its_first_samples_and_says_which(stains):
    (plot,) = blocks_of(with_samples(stains, 25), Plot)
    assert plot.caption.startswith("Samples 1 to 24, each with its 95% interval.")


def test_a_long_case_states_and_draws_every_item(stains):
    case = as_case(with_samples(stains, 25))
    assert sum(paragraph.emphasis for paragraph in blocks_of(case, Paragraph)) == 25
    assert [plot.caption.split(",")[0] for plot in blocks_of(case, Plot)] == ["Samples 1 to 24", "Samples 25 to 25"]


def test_a_case_cuts_no_table_short(stains):
    assert {table.printed_rows for table in blocks_of(as_case(stains), Table)} == {None}
