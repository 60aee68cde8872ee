"""Any report as its PDF and workbook."""

from collections.abc import Callable

from epiage_desktop.reports.layout.document import Document
from epiage_desktop.reports.layout.render import Rendered, render


def rendered_report(make: Callable[..., Document | Rendered], *arguments: object) -> Rendered:
    """The report `make(*arguments)`. One that was frozen when it was issued is rendered already."""
    report = make(*arguments)
    if isinstance(report, Rendered):
        return report
    return render(report)
