from epiage_desktop.gui.session.places import PageId
from tests.gui import labs


def test_an_untouched_history_verifies(analyst):
    analyst.open(labs.with_issued_report(), PageId.HISTORY)
    analyst.click("Verify")
    assert analyst.page.banner.text() == "Every record is as it was written."
