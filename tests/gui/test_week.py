"""A lab's week, through the window alone."""

import re

from epiage_desktop.example import files as example
from epiage_desktop.example.array_files import ARRAY_AGES, ARRAYS
from epiage_desktop.workflows.casework.recomputing import recompute
from epiage_desktop.workflows.lab.backups import verify
from tests.gui.conftest import column
from tests.reading import sheets, text_of

SECRET = "several plain words"
REFERENCE = "=K 17/<b>26</b> Żółć"


def edit(path, pattern, new, into=None):
    text, changes = re.subn(pattern, new, path.read_text("utf-16"))
    assert changes
    (into or path).write_text(text, "utf-16")


def test_from_import_to_disclosure(analyst, tmp_path):
    example.write_example(tmp_path)
    path = tmp_path / "Labor Müller.epiage"
    analyst.click("New workspace")
    analyst.click("For practice")
    analyst.click("Choose where", path)
    import_donors(analyst, tmp_path)
    validate(analyst, tmp_path)
    approve(analyst)
    run_case(analyst, tmp_path)
    estimate(analyst, tmp_path)
    score_arrays(analyst, tmp_path)
    assert "no drift" in analyst.go("Controls").banner.text()
    history = analyst.go("History")
    analyst.click("Verify")
    assert history.banner.text() == "Every record is as it was written."
    assert verify(path)[0] == []
    assert analyst.refusals == []


def import_donors(analyst, folder):
    plates = [folder / name for name in example.DONOR_PLATES]
    contaminated = folder / "SIMULATED first try.csv"
    edit(plates[6], r"(;NTC;;);Failed", r"\g<1>35.10;Passed", contaminated)
    edit(contaminated, r"(SIM-D\d+_\w\d;;\d+\.)\d", r"\g<1>0")  # another run, so other values
    edit(contaminated, r";Passed;;(\d+)\.\d\d", r";Passed;;\1.37")
    edit(plates[0], r"(SIM-D005_B1;;)\d+", r"\g<1>99")
    page = analyst.go("Import")
    analyst.drop(folder / example.DONOR_SHEET, *plates[:6], contaminated)
    dialog = analyst.dialog()
    assert example.ID_PATTERN in dialog.banner.text()
    analyst.type(Name_pattern=example.ID_PATTERN)
    analyst.wait(300)
    assert "100 samples" in dialog.banner.text()
    assert "Check which CpG" in analyst.fill("Import")
    analyst.click("I have checked")
    analyst.tab("Map columns by hand")
    assert not analyst.fill("Import")
    assert "89 ok, 1 review and 10 withheld" in page.banner.text()

    assert page.review.current.sample.name == "SIM-D005"
    analyst.tab("Replicates")
    analyst.click("Exclude")
    analyst.click("C3")
    assert "Give a reason" in analyst.fill("Exclude")
    assert not analyst.fill("Exclude", Reason="An air bubble")
    assert "90 ok and 10 withheld" in page.banner.text()

    analyst.drop(plates[6])  # the saved profile knows the pattern, and the assay is not asked about again
    assert not analyst.fill("Import")
    page.review.samples.filter.setText("withheld")
    page.review.samples.select(99)
    page.review.samples.view.selectAll()
    analyst.tab("Plate map")
    page.review.rerun.menu().actions()[0].trigger()
    assert not analyst.fill("Replace", Reason="The blank was contaminated")
    page.review.samples.filter.clear()
    assert "100 ok" in page.banner.text()

    analyst.click("Import files", folder / example.REFERENCE)
    assert not analyst.fill("Import", Import_as="Reference set")
    assert "1,028 ok" in page.banner.text()


def validate(analyst, folder):
    page = analyst.go("Validate")
    analyst.click("Validate")
    assert not analyst.fill("Validate", Least_DNA_input="20")
    assert column(page.procedures, "Procedure") == ["Calibrated", "Published search", "Baseline, refitted"]
    analyst.tab("Ranking")
    assert len(page.ranking.table.rows) == 17_018
    page.ranking.filter.setText("SVMr")
    assert page.ranking.view.model().rowCount() == 127
    page.ranking.select(column(page.ranking, "Family").index("SVMr"))
    analyst.wait(150)
    assert not page.model_plot.pixmap.isNull()
    analyst.tab("Tables and figures")
    for at in range(page.details.list.count()):
        page.details.list.setCurrentRow(at)
        analyst.wait()
    analyst.click("Export files", folder)
    [report] = folder.glob("*/validation.pdf")
    assert "DRAFT" in text_of(report.read_bytes())
    assert len(sheets(report.with_suffix(".xlsx").read_bytes())["Ranking"]) > 17_018


def approve(analyst):
    analyst.click("Go to approval")
    page = analyst.window.page
    assert "control limits" in page.banner.text()
    analyst.click("Control limits")
    assert not analyst.fill("Save")
    analyst.menu("Details and reports…")
    assert not analyst.fill("Save", Laboratory="Test laboratory", Address="Test address")
    analyst.click("Users")
    assert not analyst.fill("Save", Name="First user", New_passphrase=SECRET, Again=SECRET)
    analyst.click("Users")
    analyst.click("Reviewer")
    assert not analyst.fill("Save", Name="Second user", New_passphrase=SECRET, Again=SECRET, Passphrase=SECRET)
    analyst.click("Approve")
    assert "not right" in analyst.fill("Approve", Passphrase="a guess")
    assert not analyst.fill("Approve", Passphrase=SECRET)
    assert column(page.list, "State") == ["approved"]


def sign_and_issue(analyst, pdf):
    analyst.click("Sign as analyst")
    assert not analyst.fill("Sign", Analyst="First user", Passphrase=SECRET)
    analyst.click("Sign as reviewer")
    assert "another person" in analyst.fill("Sign", Reviewer="First user", Passphrase=SECRET)
    assert not analyst.fill("Sign", Reviewer="Second user")
    analyst.click("Issue the report")
    analyst.click("Save PDF", pdf)
    analyst.click("Close")
    return text_of(pdf.read_bytes())


def run_case(analyst, folder):
    analyst.go("Start")
    analyst.drop(folder / example.CASE_PLATE)
    assert not analyst.fill("Import")
    analyst.click("Tick all")
    assert "State the tissue" in analyst.fill("Open the case", Reference=REFERENCE)
    assert not analyst.fill("Open the case", Tissue="blood", DNA_input="20")
    page = analyst.window.page
    assert column(page.list, "Case") == [REFERENCE]
    ages = dict(zip(column(page.review.samples, "Sample"), column(page.review.samples, "Age"), strict=True))
    assert all(abs(ages[name] - age) < 15 for name, age in example.CASE_AGES.items())
    assert not page.step.isEnabled()
    while "review" in (states := column(page.review.samples, "Status")):
        page.review.samples.select(states.index("review"))
        analyst.click("Accept")
        assert not analyst.fill("Accept", Reason="Checked the pyrogram", Passphrase=SECRET)
    first = sign_and_issue(analyst, folder / "first.pdf")
    assert REFERENCE in first
    assert f"{ages['SIM-Stain-1']:.1f} years" in first

    analyst.click("Amend")
    assert not analyst.fill("Amend", Reason="The customer was missing")
    analyst.click("Edit")
    assert not analyst.fill("Save", Customer="Test customer")
    second = sign_and_issue(analyst, folder / "second.pdf")
    assert f"replaces report {re.search(r'REP-[0-9]+-[0-9A-F]+', first)[0]}" in second

    analyst.click("Disclose")
    analyst.click("Save", folder / "bundle.zip")
    again = recompute(folder / "bundle.zip")
    assert (len(again.files), again.differences) == (2, [])
    analyst.paths.append(folder / "bundle.zip")
    analyst.menu("Recompute a disclosure bundle…")
    assert "as it was reported" in analyst.dialog().banner.text()
    analyst.click("Close")


def estimate(analyst, folder):
    page = analyst.go("Estimate")
    assert set(column(page.review.samples, "Status")) == {"review"}  # the DNA input is unknown
    analyst.type(DNA_input="5")
    assert column(page.review.samples, "Age") == [None] * 4
    analyst.type(DNA_input="20")
    analyst.click("Report")
    analyst.click("Save workbook", folder / "estimates.xlsx")
    analyst.click("Close")
    rows = sheets((folder / "estimates.xlsx").read_bytes())["Estimates"][1:5]
    assert [round(row[2], 6) for row in rows] == [round(age, 6) for age in column(page.review.samples, "Age")]


def score_arrays(analyst, folder):
    analyst.go("Start")
    analyst.drop(folder / ARRAYS)
    page = analyst.window.page
    assert column(page.table, "filtered-h-272")[-2:] == ["withheld", "withheld"]
    analyst.click("Known ages", folder / ARRAY_AGES)
    analyst.type(Group_by="By batch")
    analyst.tab("Quality and evaluation")
    for at in range(page.gallery.list.count()):
        page.gallery.list.setCurrentRow(at)
        analyst.wait()
    analyst.click("Report")
    analyst.click("Save PDF", folder / "arrays.pdf")
    analyst.click("Close")
    assert "NOT VALIDATED FOR CASEWORK" in text_of((folder / "arrays.pdf").read_bytes())
    analyst.click("Calibrate")
    assert not analyst.fill("Calibrate")
    assert "filtered-h-272, calibrated" in analyst.window.page.banner.text()
