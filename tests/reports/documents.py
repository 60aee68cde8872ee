"""Small report documents."""

from epiage_desktop.domain.lab.lab import Lab
from epiage_desktop.reports.layout.document import Document, Heading, Section

AWKWARD_TEXTS = [
    "=1+1",
    "#panic(1) *bold* _x_ $a^2$",
    "<r><t>x</t></r>",
    "007",
    "mailto:nobody",
    'a "quoted" \\ @name <label>',
    "Müller Żółć 样本",
]


def heading_with(*stamps, paper="A4"):
    lab = Lab("Test laboratory", "Test address", paper=paper)
    return Heading(id="TEST-1", issued="2027-01-02T10:30:00+01:00", lab=lab, stamps=stamps)


def document_of(*blocks, stamps=(), **fields):
    return Document("Test report", heading_with(*stamps), [Section("Only section", blocks)], **fields)
