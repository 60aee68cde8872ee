"""A report as its two files."""

from pathlib import Path
from typing import NamedTuple

from epiage_desktop.reports.layout.document import Document


class Rendered(NamedTuple):
    pdf: bytes
    xlsx: bytes

    def files(self, folder: Path, stem: str) -> dict[Path, bytes]:
        return {folder / f"{stem}.pdf": self.pdf, folder / f"{stem}.xlsx": self.xlsx}


def render(document: Document) -> Rendered:
    # Late, since Typst, matplotlib and XlsxWriter are slow to import and most commands write no report.
    from epiage_desktop.reports.layout.excel import excel_bytes
    from epiage_desktop.reports.layout.pdf import pdf_bytes

    return Rendered(pdf=pdf_bytes(document), xlsx=excel_bytes(document))


def report_files(document: Document, folder: Path, stem: str) -> dict[Path, bytes]:
    return render(document).files(folder, stem)
