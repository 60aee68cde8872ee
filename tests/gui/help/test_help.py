from PySide6.QtPrintSupport import QPrinter

from epiage_desktop.gui.help.manual import CHAPTERS
from tests.reading import pages


def test_the_manual_lists_every_page_of_the_docs(pytestconfig):
    assert set(CHAPTERS) == {path.stem for path in (pytestconfig.rootpath / "docs").glob("*.md")}


def test_the_certificate_is_previewed_and_printed(analyst, tmp_path):
    analyst.menu("Self-test")
    preview = analyst.dialog()
    assert "PASSED" in pages(preview.report.pdf)[0]
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    preview.print_on(printer)
    analyst.wait_for(preview.isEnabled)
    assert len(pages((tmp_path / "printed.pdf").read_bytes())) == preview.document.pageCount()
