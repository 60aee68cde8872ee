from epiage_desktop.example import files as example
from epiage_desktop.gui.session.places import PageId
from tests.gui import labs
from tests.gui.analyst import coloured_cells, column
from tests.gui.labs import CASE_REFERENCE, SECRET, only_case


def start_case_on_the_stored_run(analyst):
    analyst.open(labs.with_casework_run(), PageId.CASES)
    analyst.click("New case")
    run = analyst.find("Add the samples of a run")
    run.setCurrentIndex(1)
    run.activated.emit(1)
    analyst.wait()
    analyst.click("Tick all")


def test_a_dropped_plate_becomes_a_case_with_ages_near_the_truth(analyst, example_folder):
    analyst.open(labs.with_approved_method())
    analyst.drop(example_folder / example.CASE_PLATE)
    analyst.type(Name_pattern=example.ID_PATTERN)
    analyst.wait_for(analyst.dialog().confirm.isEnabled)
    assert not analyst.fill("Import")
    analyst.click("Tick all")
    assert not analyst.fill("Open the case", Reference=CASE_REFERENCE, Tissue="blood", DNA_input="20")
    assert column(analyst.page.cases, "Case") == [CASE_REFERENCE]
    samples = analyst.page.review.samples
    ages = dict(zip(column(samples, "Sample"), column(samples, "Age"), strict=True))
    assert all(abs(ages[name] - age) < 15 for name, age in example.CASE_AGES.items())


def test_a_case_is_not_opened_without_the_tissue(analyst):
    start_case_on_the_stored_run(analyst)
    assert "State the tissue" in analyst.fill("Open the case", Reference=CASE_REFERENCE)


def test_what_is_entered_for_an_item_goes_before_what_is_entered_for_all(analyst):
    start_case_on_the_stored_run(analyst)
    table = analyst.dialog().items
    table.grid.item(0, 3).setText("5")
    analyst.choose_in_cell(table, 0, 4, "mixture")
    analyst.choose_in_cell(table, 1, 4, "single source")
    table.set_ticked(3, False)
    assert not analyst.fill("Open the case", Reference="K 1", Tissue="blood", DNA_input="20")
    items = only_case(analyst.workspace).case.details.items
    assert [(item.dna_ng, item.single_source) for item in items] == [(5, False), (20, True), (20, None)]


def test_a_tissue_that_would_reach_no_item_is_refused(analyst):
    analyst.open(labs.with_open_findings(), PageId.CASES)
    analyst.click("Edit")
    assert "Every item has its own tissue" in analyst.fill("Save", Tissue="saliva")


def test_the_results_give_the_interval_in_words_alone(analyst):
    analyst.open(labs.with_open_findings(), PageId.CASES)
    samples = analyst.page.review.samples
    hidden = [
        heading.title for number, heading in enumerate(samples.table.columns) if samples.view.isColumnHidden(number)
    ]
    assert hidden == ["Lower", "Upper"]


def test_a_case_cannot_be_signed_until_its_findings_are_accepted(analyst):
    analyst.open(labs.with_open_findings(), PageId.CASES)
    samples = analyst.page.review.samples
    assert ("Status", "review", "caution") in coloured_cells(samples)
    while "review" in column(samples, "Status"):
        assert not analyst.button("Sign as analyst").isEnabled()
        samples.select(column(samples, "Status").index("review"))
        analyst.click("Accept")
        assert not analyst.fill("Accept", Reason="Checked the pyrogram", Passphrase=SECRET)
    assert analyst.button("Sign as analyst").isEnabled()
