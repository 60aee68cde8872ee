"""A report's pages, to read, save or print."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPdfWidgets import QPdfView
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.wording import counted
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.buttons import Button
from epiage_desktop.gui.widgets.layouts import STRETCH, column, row, set_margin
from epiage_desktop.gui.widgets.text import Label
from epiage_desktop.reports.layout.document import Document
from epiage_desktop.reports.layout.render import Rendered
from epiage_desktop.workflows.lab.rendering import rendered_report

PRINT_DPI = 300
POINTS_PER_INCH = 72


def make_and_preview(
    parent: QWidget, session: Session, name: str, make: Callable[..., Document | Rendered], *arguments: object
) -> None:
    """Makes the report `make(workspace, *arguments)` in a child process, and shows it."""

    def show(report: Rendered) -> None:
        ReportPreview(parent, session, name, report).open()

    session.jobs.run(parent, "Making the report", rendered_report, make, session.workspace, *arguments, done=show)


class ReportPreview(QDialog):
    def __init__(self, parent: QWidget, session: Session, name: str, report: Rendered) -> None:
        super().__init__(parent)
        self.setWindowTitle(name)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.report = report
        self._session = session
        self._name = name
        self.document = self._load_pdf()
        pages = QPdfView(self)
        pages.setAccessibleName("Report pages")
        pages.setDocument(self.document)
        pages.setPageMode(QPdfView.PageMode.MultiPage)
        pages.setZoomMode(QPdfView.ZoomMode.FitToWidth)
        tools = row(
            Button("Save &PDF…", self._save_pdf, primary=True),
            Button("Save &workbook…", self._save_workbook),
            Button("P&rint…", self._choose_printer),
            Label(counted(self.document.pageCount(), "page"), "quiet", wrap=False),
            STRETCH,
            Button("Close", self.reject),
        )
        layout = column(tools, pages, grow=pages)
        set_margin(layout, 10)
        self.setLayout(layout)
        self.resize(900, self.screen().availableGeometry().height() - 70)

    def _load_pdf(self) -> QPdfDocument:
        document = QPdfDocument(self)
        pdf = QBuffer(self)
        pdf.setData(QByteArray(self.report.pdf))
        pdf.open(QBuffer.OpenModeFlag.ReadOnly)
        document.load(pdf)
        return document

    def _save_pdf(self) -> None:
        files.ask_where_and_save(self, self._session, f"{self._name}.pdf", "PDF (*.pdf)", self.report.pdf)

    def _save_workbook(self) -> None:
        files.ask_where_and_save(self, self._session, f"{self._name}.xlsx", "Excel workbook (*.xlsx)", self.report.xlsx)

    def _choose_printer(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(self.document.pagePointSize(0), QPageSize.Unit.Point))
        printer.setDocName(self._name)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, self.document.pageCount())
        if dialog.exec():
            self.print_on(printer)

    def print_on(self, printer: QPrinter) -> None:
        # The printer counts from 1, and gives 0 where no range was chosen.
        first_page = printer.fromPage() or 1
        last_page = printer.toPage() or self.document.pageCount()
        printer.setFullPage(True)
        painter = QPainter()
        if not painter.begin(printer):
            raise Refusal("The printer cannot be reached.")
        self.setEnabled(False)
        self._print_pages(printer, painter, range(first_page - 1, last_page))

    def _print_pages(self, printer: QPrinter, painter: QPainter, pages: range) -> None:
        """Prints the first, and leaves the rest to the event loop, so that the window stays alive."""
        paper = printer.paperRect(QPrinter.Unit.DevicePixel)
        points = self.document.pagePointSize(pages[0])
        target = QRectF(paper.topLeft(), QSizeF(points).scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio))
        pixels = (points * (PRINT_DPI / POINTS_PER_INCH)).toSize()
        painter.drawImage(target, self.document.render(pages[0], pixels))
        if len(pages) > 1:
            printer.newPage()
            QTimer.singleShot(0, self, lambda: self._print_pages(printer, painter, pages[1:]))
        else:
            painter.end()
            self.setEnabled(True)
