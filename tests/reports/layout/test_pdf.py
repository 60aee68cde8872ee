import io
from dataclasses import replace

import pytest
from pypdf import PdfReader

from epiage_desktop.reports.layout.document import Bullets, Column, Facts, Paragraph, Section, Table, columns
from epiage_desktop.reports.layout.pdf import pdf_bytes
from tests.reading import pages, text_of
from tests.reports.documents import AWKWARD_TEXTS, document_of, heading_with


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_users_text_is_printed_as_typed_in_every_block(text):
    blocks = [Paragraph(text), Bullets([text]), Facts([("Fact", text)]), Table("T", columns("Name"), [[text]])]
    printed = text_of(pdf_bytes(document_of(*blocks, subject=text)))
    assert printed.replace(" ", "").count(text.replace(" ", "")) == 5


def test_a_character_that_no_font_has_is_printed_as_its_number():
    assert "a[U+1200]b" in text_of(pdf_bytes(document_of(Paragraph("a\u1200b"))))


def test_every_page_has_the_stamps_the_id_and_its_number():
    table = Table("Long", columns("Row"), [[number] for number in range(120)])
    printed = pages(pdf_bytes(document_of(table, stamps=("SIMULATED", "DRAFT"))))
    assert len(printed) >= 3
    for number, page in enumerate(printed, start=1):
        for mark in ("SIMULATED", "DRAFT", "TEST-1", f"Page {number} of {len(printed)}"):
            assert mark in page


def test_the_report_ends_with_its_provenance_and_says_so():
    printed = text_of(pdf_bytes(document_of(Paragraph("Text"), provenance=[("plate.csv", "abc123")])))
    assert "plate.csv abc123 End of report TEST-1" in printed


def test_what_is_for_the_workbook_alone_is_not_printed():
    partly = Table("Partly", [Column("Shown"), Column("Hidden", printed=False)], [["seen", "unseen"]])
    never = Table("Never", columns("Absent"), [["absent"]], printed_rows=0)
    printed = text_of(pdf_bytes(document_of(partly, never)))
    assert "Partly Shown seen" in printed
    assert not any(word in printed for word in ("Hidden", "unseen", "Never", "absent"))


def test_a_section_with_nothing_to_print_is_left_out_and_takes_no_number():
    empty = Section("Empty", [Paragraph(""), Bullets([]), Facts([("Fact", "")]), Table("T", columns("A"), [])])
    document = replace(document_of(), sections=[empty, Section("Filled", [Paragraph("Text")])])
    printed = text_of(pdf_bytes(document))
    assert "1 Filled" in printed
    assert "Empty" not in printed


def test_a_table_does_not_repeat_the_title_of_its_section():
    assert text_of(pdf_bytes(document_of(Table("Only section", columns("A"), [["a"]])))).count("Only section") == 1


def test_every_value_of_a_wide_table_is_printed():
    values = [f"value-{number:02}" for number in range(30)]
    table = Table("Wide", columns(*(f"Site {number}" for number in range(30))), [values])
    printed = text_of(pdf_bytes(document_of(table)))
    assert "Wide, part 1 of" in printed
    assert [value for value in values if value not in printed] == []


@pytest.mark.parametrize(("paper", "width_in_points"), [("A4", 595), ("Letter", 612)])
def test_the_page_is_the_labs_paper(paper, width_in_points):
    document = replace(document_of(Paragraph("Text")), heading=heading_with(paper=paper))
    assert round(PdfReader(io.BytesIO(pdf_bytes(document))).pages[0].mediabox.width) == width_in_points
