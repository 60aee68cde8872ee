from PySide6.QtCore import Qt

from epiage_desktop.workflows.lab.settings import lab_of


def test_enter_confirms_a_form(analyst):
    analyst.menu("Details and reports…")
    analyst.qtbot.keyClicks(analyst.dialog().focusWidget(), "Our lab")
    analyst.qtbot.keyClick(analyst.dialog().focusWidget(), Qt.Key.Key_Return)
    analyst.wait()
    assert lab_of(analyst.workspace).name == "Our lab"


def test_a_refused_form_keeps_what_was_typed(analyst):
    analyst.menu("Details and reports…")
    complaint = analyst.fill("Save", Laboratory="Our lab", Least_coverage="101")
    assert complaint == "Least coverage must be a number from 0 to 100."
    assert not analyst.fill("Save", Least_coverage="90,5")
    lab = lab_of(analyst.workspace)
    assert (lab.name, lab.acceptance.min_coverage) == ("Our lab", 90.5)
