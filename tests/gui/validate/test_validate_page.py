import pytest

from epiage_desktop.gui.session.places import PageId
from epiage_desktop.workflows.methods.methods import method_of, methods, validation_of
from tests.gui import labs
from tests.gui.analyst import column
from tests.reading import sheets, text_of


@pytest.fixture
def page(analyst):
    analyst.open(labs.with_draft(), PageId.VALIDATE)
    return analyst.page


def test_validating_saves_a_draft_and_shows_the_procedures_side_by_side(analyst):
    analyst.open(labs.with_donors(), PageId.VALIDATE)
    analyst.click("Validate")
    assert not analyst.fill("Validate", Least_DNA_input="20")
    assert column(analyst.page.procedures, "Procedure") == ["Calibrated", "Published search", "Baseline, refitted"]
    [entry] = methods(analyst.workspace)
    assert (entry.state, validation_of(analyst.workspace, entry.id).settings.min_dna_ng) == ("draft", 20)


def test_an_equation_cannot_be_validated_unless_it_is_entered(analyst):
    analyst.open(labs.with_donors(), PageId.VALIDATE)
    analyst.click("Validate")
    assert "Enter the equation" in analyst.fill("Validate", Procedure="The equation below, calibrated")


def test_the_ranking_has_every_model_and_draws_the_one_that_is_found(analyst, page):
    analyst.tab("Ranking")
    assert len(page.ranking.table.rows) == 17_018
    page.ranking.search.setText("SVMr")
    assert page.ranking.model.rowCount() == 127
    page.ranking.select(column(page.ranking, "Family").index("SVMr"))
    analyst.wait()
    assert not page.model_figure.pixmap.isNull()


def test_every_table_and_figure_shows(analyst, page):
    analyst.tab("Tables and figures")
    shown = analyst.show_every_exhibit(page.gallery)
    assert len(shown) == page.gallery.titles.count()
    assert {"Coverage", "Learning curve", "Each CpG against age", "Equations", "Repeatability"} <= set(shown)


def test_the_export_has_a_draft_report_and_the_whole_ranking(analyst, page, tmp_path):
    analyst.click("Export files", tmp_path)
    [report] = tmp_path.glob("*/validation.pdf")
    assert "DRAFT" in text_of(report.read_bytes())
    assert len(sheets(report.with_suffix(".xlsx").read_bytes())["Ranking"]) > 17_018


def test_another_procedure_becomes_another_draft(analyst, page):
    assert not analyst.button("Use this procedure").isEnabled()
    page.procedures.select(column(page.procedures, "Procedure").index("Baseline, refitted"))
    analyst.click("Use this procedure")
    procedures = [method_of(analyst.workspace, entry.id).procedure for entry in methods(analyst.workspace)]
    assert procedures == ["calibrated", "baseline"]
    assert analyst.find("Validation").value == methods(analyst.workspace)[-1].id


def test_a_picked_model_is_validated_as_another_draft(analyst, page):
    analyst.tab("Ranking")
    row = column(page.ranking, "Family").index("MQR")
    page.ranking.select(row)
    analyst.click("Use this model")
    first, second = (validation_of(analyst.workspace, entry.id) for entry in methods(analyst.workspace))
    assert (second.method.procedure, second.settings.pick) == ("hand-picked", first.ranking.models[row])
    assert (second.settings.min_dna_ng, second.reference) == (20, first.reference)


def test_going_to_approval_says_what_stands_in_its_way(analyst, page):
    analyst.click("Go to approval")
    assert "control limits" in analyst.page.banner.text()
    assert not analyst.button("Approve").isEnabled()
