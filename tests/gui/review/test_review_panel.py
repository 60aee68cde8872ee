import pytest

from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.quality.decision import Decision
from epiage_desktop.gui.session.places import PageId
from tests.gui import labs
from tests.gui.analyst import coloured_cells, column


@pytest.fixture
def page(analyst):
    analyst.open(labs.with_faulty_donors(), PageId.IMPORT)
    return analyst.page


def exclude_the_outlying_well(analyst, reason):
    analyst.click("Exclude")
    analyst.click("C3")
    return analyst.fill("Exclude", Reason=reason)


def test_the_first_doubtful_sample_is_selected(page):
    assert page.review.current.sample.name == "SIM-D005"


def test_statuses_are_coloured_in_each_table(page):
    review = page.review
    assert coloured_cells(review.samples) == {
        ("Status", "ok", "good"),
        ("Status", "review", "caution"),
        ("Status", "withheld", "bad"),
    }
    assert ("Status", "review", "caution") in coloured_cells(review.findings)
    assert coloured_cells(review.controls) == {("Verdict", "passed", "good"), ("Verdict", "failed", "bad")}
    assert {title for title, _, _ in coloured_cells(review.wells)} == {"State"}


def test_an_exclusion_needs_a_reason(analyst, page):
    assert "Give a reason" in exclude_the_outlying_well(analyst, reason="")
    assert analyst.workspace.count(Decision) == 0


def test_excluding_the_outlying_well_lifts_the_review(analyst, page):
    analyst.tab("Replicates")
    assert not exclude_the_outlying_well(analyst, "An air bubble")
    assert "90 ok and 10 withheld" in page.banner.text()


def test_undoing_an_exclusion_brings_the_review_back(analyst, page):
    assert not exclude_the_outlying_well(analyst, "An air bubble")
    analyst.tab("Decisions")
    page.review.decisions.select(0)
    analyst.click("Undo")
    assert not analyst.fill("Undo", Reason="It was another well")
    assert "89 ok, 1 review and 10 withheld" in page.banner.text()


def test_a_rerun_replaces_a_contaminated_plate(analyst):
    analyst.open(labs.with_rerun(), PageId.IMPORT)
    samples = analyst.page.review.samples
    assert not exclude_the_outlying_well(analyst, "An air bubble")
    samples.search.setText("withheld")
    samples.select(99)
    samples.view.selectAll()
    analyst.click_in_menu("Re-run", "Replace")
    assert not analyst.fill("Replace", Reason="The blank was contaminated")
    samples.search.clear()
    assert "100 ok" in analyst.page.banner.text()


def test_the_selected_control_is_declared_a_sample(analyst, page):
    analyst.tab("Controls")
    page.review.controls.select(column(page.review.controls, "Verdict").index("failed"))
    analyst.click("Well holds")
    assert not analyst.fill("Say", Reason="The tube was mislabelled")
    [decision] = analyst.workspace.all(Decision).values()
    assert (decision.control, sentence(decision.about)) == (None, "“NTC”, F3: a person's sample")


def test_the_selected_well_is_declared_a_control(analyst, page):
    analyst.tab("Wells")
    page.review.wells.select(2)
    analyst.click("Well holds")
    assert not analyst.fill("Say", They_hold="Intermediate control", Expected="50", Reason="A standard went in here")
    [decision] = analyst.workspace.all(Decision).values()
    assert (decision.control.kind, decision.control.expected) == ("intermediate", 50)
    assert sentence(decision.about) == "“SIM-D005”, C3: intermediate control"


@pytest.mark.parametrize(("kind", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml")])
def test_a_figure_is_saved_in_the_kind_that_its_name_says(analyst, page, tmp_path, kind, start):
    analyst.wait_for(lambda: not analyst.find("Plate map").pixmap.isNull())
    analyst.click("Save figure", tmp_path / f"map.{kind}")
    assert (tmp_path / f"map.{kind}").read_bytes().startswith(start)
