"""A report's pages, to read, save or print."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPdfWidgets import QPdfView
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.wording import counted
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.basic import button, column, label, row
from epiage_desktop.reports.layout.document import Document
from epiage_desktop.reports.layout.render import Rendered, render

PRINT_DPI = 300


def rendered(make: Callable[..., Document | Rendered], *arguments: object) -> Rendered:
    made = make(*arguments)
    return made if isinstance(made, Rendered) else render(made)


def preview(
    parent: QWidget, session: Session, name: str, make: Callable[..., Document | Rendered], *arguments: object
) -> None:
    """Makes the report `make(workspace, *arguments)` in a child process, and shows it."""
    show = partial(Preview, parent, session, name)
    session.jobs.run(parent, "Making the report", rendered, make, session.workspace, *arguments, done=show)


class Preview(QDialog):
    def __init__(self, parent: QWidget, session: Session, name: str, report: Rendered) -> None:
        super().__init__(parent)
        self.setWindowTitle(name)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.report = report
        self.document = QPdfDocument(self)
        pdf = QBuffer(self)
        pdf.setData(QByteArray(report.pdf))
        pdf.open(QBuffer.OpenModeFlag.ReadOnly)
        self.document.load(pdf)
        view = QPdfView(self)
        view.setAccessibleName("Report pages")
        view.setDocument(self.document)
        view.setPageMode(QPdfView.PageMode.MultiPage)
        view.setZoomMode(QPdfView.ZoomMode.FitToWidth)
        self._tools = [
            button(
                "Save &PDF…",
                lambda: files.save_as(self, session, f"{name}.pdf", "PDF (*.pdf)", report.pdf),
                primary=True,
            ),
            button(
                "Save &workbook…",
                lambda: files.save_as(self, session, f"{name}.xlsx", "Excel workbook (*.xlsx)", report.xlsx),
            ),
            button("P&rint…", self._choose_printer),
        ]
        self._pages = label(counted(self.document.pageCount(), "page"), "quiet", wrap=False)
        layout = column(row(*self._tools, self._pages, None, button("Close", self.reject)), view, grow=view)
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self.resize(900, self.screen().availableGeometry().height() - 70)
        self.open()

    def _choose_printer(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(self.document.pagePointSize(0), QPageSize.Unit.Point))
        printer.setDocName(self.windowTitle())
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, self.document.pageCount())
        if dialog.exec():
            self.print_on(printer)

    def print_on(self, printer: QPrinter) -> None:
        """A page at a time, so that the window stays alive."""
        pages = list(range((printer.fromPage() or 1) - 1, printer.toPage() or self.document.pageCount()))
        printer.setFullPage(True)
        painter = QPainter()
        if not painter.begin(printer):
            raise Refusal("The printer cannot be reached.")
        self.setEnabled(False)

        def next_page() -> None:
            page, paper = pages.pop(0), printer.paperRect(QPrinter.Unit.DevicePixel)
            size = self.document.pagePointSize(page)
            target = QRectF(paper.topLeft(), QSizeF(size).scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio))
            painter.drawImage(target, self.document.render(page, (size * (PRINT_DPI / 72)).toSize()))
            if pages:
                printer.newPage()
                QTimer.singleShot(0, self, next_page)
            else:
                painter.end()
                self.setEnabled(True)

        next_page()
