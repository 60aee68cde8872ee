import io

import openpyxl
import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from epiage_desktop.bundled import bundled
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.workflows.casework import signoff
from epiage_desktop.workflows.casework.disclosure import disclose
from epiage_desktop.workflows.lab.settings import lab_of, save_lab
from tests.reading import text_of
from tests.workflows.conftest import CONTROLS, FORTY, MANAGER, PLATE, members

AWKWARD = ["=HYPERLINK(A1)", "#panic() <b>*x*</b> $a_b$", "Żółć Müller Иванов"]


def test_users_text_stays_text(bench):
    long = "Averyveryverylongname" * 8
    case_id = bench.open(
        AWKWARD[0], bench.store([*((name, FORTY) for name in (*AWKWARD, long)), *CONTROLS]), notes=AWKWARD[1]
    )
    report = signoff.case_report(bench.workspace, case_id)
    assert all(f"source of {name} is" in text_of(report.pdf) for name in AWKWARD)
    assert long in text_of(report.pdf).replace(" ", "")
    book = openpyxl.load_workbook(io.BytesIO(report.xlsx))
    assert [(cell.value, cell.data_type) for cell in book["Estimates"]["A"][1:4]] == [(name, "s") for name in AWKWARD]
    formulas = {sheet.title for sheet in book for row in sheet.iter_rows() for cell in row if cell.data_type == "f"}
    assert (formulas, book["Estimates"].freeze_panes, book.sheetnames[-1]) == ({"Recompute"}, "A2", "Provenance")
    readings = members(disclose(bench.workspace, case_id)[0])["NOT ISSUED/readings.csv"].decode()
    assert f",'{AWKWARD[0]}," in readings


def test_the_live_formula_gives_the_reported_age(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    sheet = openpyxl.load_workbook(io.BytesIO(signoff.case_report(bench.workspace, case_id).xlsx))["Recompute"]
    assert sheet["E5"].value == "=MAX(0,$B$2+SUMPRODUCT($B$3:$D$3,B5:D5)+SUMPRODUCT($B$4:$D$4,B5:D5,B5:D5))"
    terms = (
        sheet[f"{c}3"].value * sheet[f"{c}5"].value + sheet[f"{c}4"].value * sheet[f"{c}5"].value ** 2 for c in "BCD"
    )
    assert sheet["B2"].value + sum(terms) == pytest.approx(bench.file(case_id).results[0].estimate.age)


@pytest.mark.parametrize(("paper", "width"), [("A4", 595), ("Letter", 612)])
def test_the_lab_chooses_its_paper_logo_and_sentence(bench, paper, width):
    lab = replace(lab_of(bench.workspace), paper=paper, sentence="{sample}: etwa {age} Jahre")
    with pytest.raises(Refusal, match="interval"):
        save_lab(bench.workspace, lab, manager=MANAGER)
    logo = bundled("resources", "icons", "epiage.png").read_bytes()
    save_lab(bench.workspace, replace(lab, sentence=lab.sentence + " ({level}%: {interval})"), logo, MANAGER)
    page = PdfReader(io.BytesIO(signoff.case_report(bench.workspace, bench.open("K1", bench.store(PLATE))).pdf)).pages[
        0
    ]
    assert (round(page.mediabox.width), len(page.images), "X: etwa" in page.extract_text()) == (width, 1, True)
