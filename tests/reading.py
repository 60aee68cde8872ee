"""Reading reports back."""

import io

import openpyxl
from pypdf import PdfReader


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def text_of(pdf):
    return " ".join(pages(pdf))


def sheets(xlsx):
    book = openpyxl.load_workbook(io.BytesIO(xlsx), read_only=True)
    return {sheet.title: list(sheet.iter_rows(values_only=True)) for sheet in book}
