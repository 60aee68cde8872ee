from epiage_desktop.domain.measurement.assay import PositionMap
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.gui.lab.assay_rows import SiteRow, assay_from, rows_of, with_reversed_positions
from epiage_desktop.gui.session.places import PageId
from epiage_desktop.workflows.importing.assays import default_assay
from epiage_desktop.workflows.lab.settings import lab_of, limits_of
from epiage_desktop.workflows.lab.users import users
from tests.gui import labs
from tests.gui.analyst import column
from tests.gui.labs import SECRET
from tests.plates import CPGS, TYPICAL, write_plate

PANEL = [
    SiteRow("E7", "ELOVL2", "", "ELOVL2", "2"),
    SiteRow("F", "FHL2", "", "FHL2", "1"),
    SiteRow("-", "", "", "ELOVL2", "1"),
]


def test_the_labs_name_and_address_are_saved(analyst):
    analyst.menu("Details and reports…")
    assert not analyst.fill("Save", Laboratory="Test laboratory", Address="Test address")
    lab = lab_of(analyst.workspace)
    assert (lab.name, lab.address) == ("Test laboratory", "Test address")


def test_the_first_user_has_every_role_and_confirms_the_second(analyst):
    analyst.menu("Users…")
    assert not analyst.fill("Save", Name="First user", New_passphrase=SECRET, Again=SECRET)
    analyst.menu("Users…")
    analyst.click("Reviewer")
    assert not analyst.fill("Save", Name="Second user", New_passphrase=SECRET, Again=SECRET, Passphrase=SECRET)
    roles = {user.name: set(user.roles) for user in users(analyst.workspace)}
    assert roles == {"First user": {"analyst", "reviewer", "manager"}, "Second user": {"analyst", "reviewer"}}


def test_a_mistyped_new_passphrase_is_refused(analyst):
    analyst.menu("Users…")
    assert "differ" in analyst.fill("Save", Name="First user", New_passphrase=SECRET, Again=f"{SECRET}!")
    assert users(analyst.workspace) == []


def test_a_labs_own_control_is_saved_with_its_kind_and_survives_the_form(analyst):
    analyst.menu("Control limits…")
    analyst.click("Add row")
    controls = analyst.dialog().controls
    controls.grid.item(0, 0).setText("Half")
    analyst.choose_in_cell(controls, 0, 1, "Intermediate")
    controls.grid.item(0, 2).setText("50")
    assert not analyst.fill("Save")
    analyst.menu("Control limits…")
    assert not analyst.fill("Save")
    assert limits_of(analyst.workspace).controls == (Control("Half", "intermediate", 50),)


def test_a_reversed_assay_is_defined_once_and_then_followed(analyst, tmp_path):
    analyst.menu("Assays…")
    analyst.click("Reverse the positions")
    analyst.click("I have checked")
    assert not analyst.fill("Save")
    assert default_assay(analyst.workspace).maps == (PositionMap(tuple(CPGS[::-1])),)
    analyst.drop(write_plate(tmp_path / "a.csv", [("X", TYPICAL)]))
    assert not analyst.fill("Import")
    assert column(analyst.page.review.samples, "CpG7") == [TYPICAL[0]]


def test_an_assay_of_several_wells_survives_the_editor():
    assay = assay_from("Panel", PANEL)
    assert assay.maps == (PositionMap((None, "E7"), "ELOVL2"), PositionMap(("F",), "FHL2"))
    assert rows_of(assay) == PANEL


def test_positions_are_reversed_within_each_well():
    assert [row.position for row in with_reversed_positions(PANEL)] == ["1", "1", "2"]


def test_an_erased_donor_leaves_the_list(analyst):
    analyst.open(labs.with_faulty_donors(), PageId.IMPORT)
    analyst.menu("Erase a donor…")
    assert not analyst.fill("Erase for good", Donor="SIM-D005", Reason="Consent was withdrawn")
    assert "Backups still hold them" in analyst.dialog().text()
    names = column(analyst.page.review.samples, "Sample")
    assert (len(names), "SIM-D005" in names) == (99, False)
