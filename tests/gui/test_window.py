import json

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QHeaderView, QLineEdit

from epiage_desktop.domain.measurement.assay import PositionMap
from epiage_desktop.gui.dialogs.assays import assay_from, rows_of
from epiage_desktop.gui.dialogs.help import CHAPTERS
from epiage_desktop.gui.main_window import PAGES
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.reports.layout.document import Table, columns
from epiage_desktop.workflows.importing.assays import default_assay
from epiage_desktop.workflows.lab.crashes import log_path
from epiage_desktop.workflows.lab.settings import lab_of
from tests.gui.conftest import column
from tests.plates import CPGS, TYPICAL, near, saved, write_plate
from tests.reading import pages


def test_every_button_and_menu_is_safe_in_an_empty_workspace(analyst):
    def close_dialogs():
        while analyst.top is not analyst.window:
            analyst.top.close()

    for name in PAGES:
        page = analyst.go(name)
        fields = [*page.findChildren(QLineEdit), *page.findChildren(QComboBox), *page.findChildren(QAbstractItemView)]
        own = [each for each in fields if each.window() is analyst.window and not isinstance(each, QHeaderView)]
        assert all(each.accessibleName() for each in own), name
        assert analyst.window.minimumSizeHint().width() <= 1366
        assert analyst.window.minimumSizeHint().height() <= 700
        for button in page.findChildren(QAbstractButton):
            if (
                button.isVisible()
                and not (hasattr(button, "menu") and button.menu())
                and "example" not in button.text()
            ):
                button.click()
                analyst.wait()
                close_dialogs()
                analyst.go(name)
    for menu in [action.menu() for action in analyst.window.menuBar().actions()]:
        for action in menu.actions():
            if action.text().replace("&", "") not in ("Quit", "Open the example", "Self-test"):
                action.trigger()
                analyst.wait()
                close_dialogs()
    assert len(analyst.session.workspace.history()) == 1


def test_the_manual_lists_every_page_of_the_docs(pytestconfig):
    assert set(CHAPTERS) == {path.stem for path in (pytestconfig.rootpath / "docs").glob("*.md")}


def test_cancel_stops_the_example_and_changes_nothing(analyst):
    workspace = analyst.session.workspace
    analyst.button("Try the example").click()
    analyst.qtbot.waitUntil(lambda: analyst.window.progress.value() > 0, timeout=120_000)
    analyst.click("Cancel")
    assert analyst.session.workspace is workspace


def test_an_unexpected_error_gives_a_calm_dialog_and_a_log(analyst):
    analyst.session.jobs.run(analyst.window, "Failing", json.loads, "Müller")
    analyst.qtbot.waitUntil(lambda: bool(analyst.crashes), timeout=60_000)
    analyst.crashes.clear()
    assert "Everything that you did before it is kept" in analyst.dialog().text()
    assert "JSONDecodeError" in log_path().read_text("utf-8")


def test_a_pasted_table_is_mapped_by_hand_and_the_mapping_is_kept(analyst, tmp_path):
    rows = [["Kennung", "Jahre", *"tuvwxyz"], ["<b>X</b>", 40.5, *TYPICAL], ["Y", 50.5, *near(3)]]
    QApplication.clipboard().setText(saved(rows, separator="\t", point=",").decode())
    page = analyst.go("Import")
    analyst.click("Paste a table")
    dialog = analyst.dialog()
    assert not dialog.confirm.isEnabled()
    analyst.tab("Map columns by hand")
    for at, place, text in [(0, 1, "sample"), (1, 1, "age"), *((8 - at, 2, site) for at, site in enumerate(CPGS))]:
        grid = dialog.mapping.grid
        grid.clicked.emit(index := grid.model().index(at, place))
        grid.indexWidget(index).setCurrentText(text)
        grid.indexWidget(index).activated.emit(0)
        analyst.wait()
    assert not analyst.fill("Import")
    assert page.review.samples.table.rows[0][:6] == ("<b>X</b>", "ok", 40.5, 1, 1, TYPICAL[-1])
    assert not default_assay(analyst.session.workspace).confirmed  # its position map had no part in this
    (tmp_path / "more.csv").write_bytes(saved([rows[0], ["Z", 60.5, *near(7)]]))
    analyst.drop(tmp_path / "more.csv")
    assert not analyst.fill("Import")
    assert column(page.review.samples, "CpG1")[-1] == near(7)[-1]
    analyst.tab("Files")
    page.files.select(0)
    analyst.click("Withdraw")
    assert not analyst.fill("Withdraw", Reason="The wrong file")
    assert column(page.review.samples, "Sample") == ["<b>X</b>", "Y"]


def test_a_reversed_assay_is_defined_once_and_then_followed(analyst, tmp_path):
    analyst.menu("Assays…")
    analyst.click("Reverse the positions")
    analyst.click("I have checked")
    assert not analyst.fill("Save")
    assert default_assay(analyst.session.workspace).maps == (PositionMap(tuple(CPGS[::-1])),)
    analyst.drop(write_plate(tmp_path / "a.csv", [("X", TYPICAL)]))
    assert not analyst.fill("Import")
    assert column(analyst.window.page.review.samples, "CpG7") == [TYPICAL[0]]
    for kind, start in (("png", b"\x89PNG"), ("svg", b"<?xml")):
        analyst.wait(200)
        analyst.click("Save figure", tmp_path / f"map.{kind}")
        assert (tmp_path / f"map.{kind}").read_bytes().startswith(start)


def test_an_assay_of_several_wells_survives_the_editor():
    rows = [["E7", "ELOVL2", "", "ELOVL2", "2"], ["F", "FHL2", "", "FHL2", "1"], ["-", "", "", "ELOVL2", "1"]]
    assay = assay_from("Panel", rows)
    assert assay.maps == (PositionMap((None, "E7"), "ELOVL2"), PositionMap(("F",), "FHL2"))
    assert list(map(list, rows_of(assay))) == rows


def test_a_table_sorts_by_value_and_copies_as_text(qtbot):
    qtbot.addWidget(view := TableView("Test"))
    view.show_table(Table("", columns("Name", "Age"), [("b", 100), ("=A1", 9), ("c", None)]))
    view.view.horizontalHeader().setSortIndicator(1, Qt.SortOrder.AscendingOrder)
    view.copy()
    assert QApplication.clipboard().text() == "Name\tAge\n'=A1\t9\nb\t100\nc\t\n"


def test_the_certificate_is_previewed_and_printed(analyst, tmp_path):
    analyst.menu("Self-test")
    preview, printer = analyst.dialog(), QPrinter()
    assert "PASSED" in pages(preview.report.pdf)[0]
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    preview.print_on(printer)
    analyst.qtbot.waitUntil(preview.isEnabled, timeout=60_000)
    assert len(pages((tmp_path / "printed.pdf").read_bytes())) == preview.document.pageCount()


def test_a_clock_is_imported_scored_and_removed(analyst, tmp_path):
    (tmp_path / "own.csv").write_text("probe;weight\nIntercept;10\ncg00027083;−2,5\n", encoding="utf-8")
    (tmp_path / "betas.csv").write_text("probe,X\ncg00027083,0.4\n", encoding="utf-8")
    page = analyst.go("Arrays")
    add, remove = analyst.button("Your own clocks").menu().actions()
    analyst.paths.append(tmp_path / "own.csv")
    add.trigger()
    assert "Choose the transform" in analyst.fill("Import")
    assert not analyst.fill("Import", Transform="None: the score is the age")
    analyst.drop(tmp_path / "betas.csv")
    assert column(page.table, "own") == [9]
    remove.trigger()
    assert not analyst.fill("Remove")
    assert "own" not in [each.title for each in page.table.table.columns]


def test_enter_confirms_a_form(analyst):
    analyst.menu("Details and reports…")
    analyst.qtbot.keyClicks(analyst.dialog().focusWidget(), "Our lab")
    analyst.qtbot.keyClick(analyst.dialog().focusWidget(), Qt.Key.Key_Return)
    analyst.wait()
    assert lab_of(analyst.session.workspace).name == "Our lab"
