"""SIMULATED plates, written in each layout. A row is a well's name and its cells; a cell may carry a flag."""

import csv
import html
import io

import openpyxl
import xlwt

CPGS = [f"CpG{number}" for number in range(1, 8)]
TYPICAL = (45.1, 29.6, 69.9, 57.1, 29.4, 54.3, 68.1)
NOTHING = ((None, "Failed"),) * 7
CONTROLS = [("0% control", (1.2,) * 7), ("100% control", (96.4,) * 7), ("NTC", NOTHING)]


def near(shift, values=TYPICAL):
    return tuple(round(value + shift, 2) for value in values)


def grid(rows, layout="B"):
    count = len(rows[0][1])
    front, body = ["Well", "Assay", "Sample ID"], []
    for index, (name, cells) in enumerate(rows):
        pairs = [cell if isinstance(cell, tuple) else (cell, "Passed") for cell in cells]
        body.append(
            [f"{'ABCDEFGH'[index // 12]}{index % 12 + 1}", "ELOVL2", name, *(part for pair in pairs for part in pair)]
        )
    positions = [f"Pos. {number}" for number in range(1, count + 1)]
    named = [*front, *(f"{position} {part}" for position in positions for part in ("Methylation (%)", "Quality"))]
    upper = ["", "", "", *(part for position in positions for part in (position, ""))]
    heads = {
        "A": [upper, front + ["Meth. (%)", "Quality"] * count],
        "B": [["Run Name:Test"], [], named],
        "C": [named],
        "D": [["Run Name:Test"], upper, front + ["Methylation (%)", "Quality"] * count],
    }
    return heads[layout] + body


def saved(rows, kind="csv", separator=";", point=".", encoding="utf-8"):
    def text(cell):
        return "" if cell is None else cell if isinstance(cell, str) else str(cell).replace(".", point)

    out = io.BytesIO()
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(out)
    elif kind == "xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("Results")
        for index, row in enumerate(rows):
            for column, cell in enumerate(row):
                sheet.write(index, column, cell)
        book.save(out)
    elif kind == "html":
        lines = ("".join(f"<td>{html.escape(text(cell))}</td>" for cell in row) for row in rows)
        out.write(f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>".encode(encoding))
    else:
        csv.writer(lines := io.StringIO(), delimiter=separator).writerows([map(text, row) for row in rows])
        out.write(lines.getvalue().encode(encoding))
    return out.getvalue()


def write_plate(path, rows):
    path.write_bytes(saved(grid(rows)))
    return path


def write_table(path, rows):
    path.write_bytes(saved(rows, separator=","))
    return path
