import subprocess
import sys

import pytest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QHeaderView, QLineEdit

from epiage_desktop.gui.session.places import PageId
from epiage_desktop.gui.shell.pages import PAGE_NAMES
from epiage_desktop.gui.widgets.buttons import MenuButton
from tests.gui import labs


def test_every_page_is_in_the_list():
    assert set(PAGE_NAMES) == set(PageId)


def test_the_first_window_waits_for_no_other_page_and_no_heavy_library():
    code = "import sys, epiage_desktop.gui.app; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    pages = {name for name in modules if name.startswith("epiage_desktop.gui.") and name.endswith(".page")}
    assert pages == {"epiage_desktop.gui.start.page", "epiage_desktop.gui.widgets.page"}
    assert {"numpy", "scipy", "matplotlib", "openpyxl", "PySide6.QtPdf"}.isdisjoint(modules)


def test_every_field_and_list_has_an_accessible_name(analyst):
    for page_id in PageId:
        page = analyst.go(page_id)
        for kind in (QLineEdit, QComboBox, QAbstractItemView):
            for field in page.findChildren(kind):
                if field.window() is analyst.window and not isinstance(field, QHeaderView):
                    assert field.accessibleName(), page_id


def test_every_page_fits_a_small_screen(analyst):
    for page_id in PageId:
        analyst.go(page_id)
        assert analyst.window.minimumSizeHint().width() <= 1366
        assert analyst.window.minimumSizeHint().height() <= 700


def test_no_button_changes_an_empty_workspace(analyst):
    for page_id in PageId:
        for button in analyst.go(page_id).findChildren(QAbstractButton):
            if button.isVisible() and not isinstance(button, MenuButton) and "example" not in button.text():
                button.click()
                analyst.wait()
                analyst.close_dialogs()
                analyst.go(page_id)
    assert len(analyst.workspace.history()) == 1
    assert set(analyst.refusals) == {"Import your donors first: their results, and their ages."}
    analyst.refusals.clear()


def test_no_menu_changes_an_empty_workspace(analyst):
    for text in analyst.menu_actions():
        if text not in ("Quit", "Open the example", "Self-test"):
            analyst.menu(text)
            analyst.close_dialogs()
    assert len(analyst.workspace.history()) == 1
    assert analyst.refusals == ["save the workspace first: it is not in a file yet."]
    analyst.refusals.clear()


@pytest.mark.parametrize(
    ("menu", "page", "dialog"), [("Import files…", "Import", "Import"), ("New case…", "Cases", "New case")]
)
def test_a_menu_goes_to_its_page_and_starts_its_task(analyst, example_folder, menu, page, dialog):
    analyst.open(labs.with_draft())
    analyst.menu(menu, example_folder / "SIMULATED case plate.csv")
    assert (analyst.page.TITLE, analyst.dialog().windowTitle()) == (page, dialog)
