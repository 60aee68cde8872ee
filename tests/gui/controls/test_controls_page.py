from epiage_desktop.gui.session.places import PageId
from tests.gui import labs
from tests.gui.analyst import coloured_cells


def test_steady_controls_show_no_drift(analyst):
    analyst.open(labs.with_casework_run(), PageId.CONTROLS)
    assert "no drift" in analyst.page.banner.text()
    assert ("Verdict", "passed", "good") in coloured_cells(analyst.page.runs)
