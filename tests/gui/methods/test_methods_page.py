from epiage_desktop.gui.session.places import PageId
from epiage_desktop.workflows.methods.methods import methods
from tests.gui import labs
from tests.gui.analyst import coloured_cells, column
from tests.gui.labs import SECRET


def test_approval_waits_for_the_limits_and_then_for_a_manager(analyst):
    analyst.open(labs.with_draft(), PageId.METHODS)
    analyst.click("Control limits")
    assert not analyst.fill("Save")
    assert "takes a manager's passphrase" in analyst.page.banner.text()
    assert not analyst.button("Approve").isEnabled()
    analyst.click("Users")
    assert not analyst.fill("Save", Name="First user", New_passphrase=SECRET, Again=SECRET)
    assert analyst.page.banner.text() == "SIMULATED. DRAFT. Ready for approval."
    assert analyst.button("Approve").isEnabled()


def test_only_the_right_passphrase_approves_a_method(analyst):
    analyst.open(labs.ready_to_approve(), PageId.METHODS)
    analyst.click("Approve")
    assert "not right" in analyst.fill("Approve", Passphrase="a guess")
    assert column(analyst.page.methods, "State") == ["draft"]
    assert not analyst.fill("Approve", Passphrase=SECRET)
    assert coloured_cells(analyst.page.methods) == {("State", "approved", "good")}
    assert {title for title, _, _ in coloured_cells(analyst.page.criteria)} == {"Verdict"}


def test_a_retired_method_is_no_longer_offered_for_cases(analyst):
    analyst.open(labs.with_approved_method(), PageId.METHODS)
    analyst.click("Retire")
    assert not analyst.fill("Retire", Reason="A new kit", Passphrase=SECRET)
    assert column(analyst.page.methods, "State") == ["retired"]
    assert not analyst.button("Retire").isEnabled()
    analyst.go(PageId.CASES)
    assert not analyst.button("New case").isEnabled()


def test_an_exported_method_arrives_elsewhere_as_a_draft(analyst, tmp_path):
    analyst.open(labs.with_approved_method(), PageId.METHODS)
    [exported] = methods(analyst.workspace)
    analyst.click("Export")
    analyst.click("Export", tmp_path / "method.json")
    (tmp_path / "Other.epiage").write_bytes(labs.empty())
    analyst.drop(tmp_path / "Other.epiage")
    analyst.go(PageId.METHODS)
    analyst.click("Import", tmp_path / "method.json")
    assert [(entry.id, entry.state) for entry in methods(analyst.workspace)] == [(exported.id, "draft")]
    assert column(analyst.page.methods, "Origin") == ["method.json"]
