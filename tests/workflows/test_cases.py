import io
import zipfile

import openpyxl
import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from epiage_desktop.bundled import bundled
from epiage_desktop.domain.casework.case import Details
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.example.array_files import ARRAY_AGES, ARRAYS, example_arrays
from epiage_desktop.workflows.arrays import scoring as arrays
from epiage_desktop.workflows.arrays.reading import read_arrays, store_extracts
from epiage_desktop.workflows.casework import cases, signoff
from epiage_desktop.workflows.casework.disclosure import disclose
from epiage_desktop.workflows.casework.items import free_items
from epiage_desktop.workflows.casework.recomputing import recompute
from epiage_desktop.workflows.importing.plates import load_plates, store_plates, withdraw_plate
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.lab.settings import lab_of, save_lab, save_limits
from epiage_desktop.workflows.methods.methods import save_draft
from epiage_desktop.workflows.review import decisions
from epiage_desktop.workflows.review.samples import imported_samples
from tests.plates import grid, saved
from tests.reading import pages, sheets, text_of
from tests.workflows.conftest import ANALYST, ASSAY, CONTROLS, FIFTY, FORTY, MANAGER, OTHER, REVIEWER

PLATE = [("X", FORTY), *CONTROLS]
AWKWARD = ["=HYPERLINK(A1)", "#panic() <b>*x*</b> $a_b$", "Żółć Müller Иванов"]


def accept(bench, id):
    [result] = bench.file(id).results
    doubts = [finding for finding in result.estimate.findings if finding.status == "review"]
    decisions.accept(bench.workspace, result.sample, doubts, result.evidence, "Looked at it")


def members(bundle):
    with zipfile.ZipFile(io.BytesIO(bundle)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_draft_method_cannot_be_signed_and_says_so_on_every_page(draft):
    id = draft.open("K1", draft.store(PLATE))
    with pytest.raises(Refusal, match="approved method"):
        draft.sign(id, "analyst", ANALYST)
    assert all("DRAFT" in page and "NOT ISSUED" in page for page in pages(signoff.case_report(draft.workspace, id).pdf))


def test_review_blocks_sign_off_and_whoever_decided_cannot_review(bench):
    id = bench.open("K1", bench.store([("X", FORTY)]))
    assert "no controls" in bench.file(id).results[0].estimate.findings[0].text
    assert bench.step(id) == "blocked"
    bench.workspace.signed_in = REVIEWER.name
    accept(bench, id)
    bench.sign(id, "analyst", ANALYST)
    for login in (ANALYST, REVIEWER):
        with pytest.raises(Refusal, match="another person"):
            bench.sign(id, "reviewer", login)
    bench.sign(id, "reviewer", OTHER)
    assert bench.step(id) == "issue"


def test_the_lab_sets_how_many_reviews_it_needs(bench):
    save_lab(bench.workspace, replace(lab_of(bench.workspace), reviews=2), manager=MANAGER)
    id = bench.open("K1", bench.store(PLATE))
    with pytest.raises(Refusal, match="review 2 of 2"):
        bench.issue(id)
    bench.sign(id, "reviewer", OTHER)
    assert bench.step(id) == "issue"


def test_any_edit_voids_the_signatures_even_if_it_is_undone(bench):
    workspace, id = bench.workspace, bench.open("K1", bench.store(PLATE))
    seen = bench.file(id)
    bench.sign(id, "analyst", ANALYST)
    bench.edit(id, notes="A note")
    bench.edit(id, notes="")
    assert bench.step(id) == "analyst"
    with pytest.raises(Refusal, match="changed since"):
        signoff.sign_case(workspace, id, seen, "analyst", ANALYST)
    bench.sign(id, "analyst", ANALYST)
    bench.sign(id, "reviewer", REVIEWER)
    prepared = signoff.prepare_report(workspace, id)
    decisions.decide(workspace, "exclude", bench.file(id).results[0].item.wells, "", "Second thoughts")
    with pytest.raises(Refusal, match="cannot be issued"):
        signoff.issue_report(workspace, id, prepared)


def test_an_issued_case_changes_only_by_an_amendment_that_names_its_report(bench):
    workspace, runs = bench.workspace, bench.store(PLATE)
    id = bench.open("K1", runs)
    first, item = bench.issue(id), bench.file(id).results[0].item
    for attempt in (
        lambda: bench.edit(id, notes="x"),
        lambda: decisions.decide(workspace, "exclude", item.wells, "", "x"),
    ):
        with pytest.raises(Refusal, match="Amend"):
            attempt()
    with pytest.raises(Refusal, match="A case uses"):
        withdraw_plate(workspace, runs[0], "Tidying")
    age = f"{bench.file(id).results[0].estimate.age:.1f}"
    assert f"estimated at {age} years" in text_of(signoff.case_report(workspace, id).pdf)
    cases.amend_case(workspace, id, "It is a mixture")
    bench.edit(id, items=(replace(item, single_source=False),))
    second, report = bench.issue(id), signoff.case_report(workspace, id)
    every = pages(report.pdf)
    assert all(second.id in page and f"Page {at} of {len(every)}" in page for at, page in enumerate(every, 1))
    assert f"replaces report {first.id}" in every[0]
    assert "No age is given for X" in every[0]
    assert ("estimated at" in " ".join(every), "Recompute" in sheets(report.xlsx)) == (False, False)
    assert workspace.file(first.pdf)


def test_a_well_serves_one_case_and_the_same_name_in_another_case_never_joins(bench):
    first, second = bench.store([("Item 1", FORTY), *CONTROLS]), bench.store([("Item 1", FIFTY), *CONTROLS])
    ids = bench.open("K1", first), bench.open("K2", second)
    assert [tuple(bench.file(id).results[0].sample.means.values()) for id in ids] == [FORTY, FIFTY]
    with pytest.raises(Refusal, match="belongs to the case K1"):
        bench.edit(ids[1], items=cases.case_of(bench.workspace, ids[0]).details.items)
    with pytest.raises(Refusal, match="K1 already"):
        bench.edit(ids[1], reference="K1")


def test_a_control_that_an_analyst_overrules_stays_in_the_report(bench):
    runs = bench.store([("X", FORTY), ("100% control", (96.4,) * 3), ("NTC", FIFTY)])
    id = bench.open("K1", runs)
    assert bench.file(id).results[0].estimate.age is None
    [blank] = [
        use
        for use in imported_samples(bench.workspace, "casework", ASSAY, runs[0]).quality.wells
        if use.sample == "NTC"
    ]
    decisions.decide(bench.workspace, "role", [blank.id], decisions.about([blank]), "Mislabelled well")
    assert bench.file(id).results[0].estimate.age is not None
    assert "Mislabelled well" in text_of(signoff.case_report(bench.workspace, id).pdf)


def test_a_bundle_holds_nothing_of_a_case_on_the_same_plate_and_recomputes(bench, epiage, tmp_path):
    rows = [("X", FORTY), ("Neighbour", FIFTY), ("Blank Stranger", FIFTY), *CONTROLS]
    runs = bench.store(rows, name="K1 and Elsewhere.csv")
    id, other = bench.open("K1", runs, "X"), bench.open("Elsewhere", runs, "Neighbour")
    for case in (other, id):
        accept(bench, case)  # the doubtful blank
    report = bench.issue(id)
    bundle = disclose(bench.workspace, id)[0]
    content = "".join(
        text_of(data) if name.endswith("pdf") else str(sheets(data)) if name.endswith("xlsx") else data.decode()
        for name, data in members(bundle).items()
    )
    assert [word for word in ("Neighbour", "Stranger", "Elsewhere", "52.44", "Giver") if word in content] == []
    assert all(word in content for word in ("48.11", "100% control", bench.file(id).sources[0].sha256))
    (path := tmp_path / "bundle.zip").write_bytes(bundle)
    result = epiage("recompute", path)
    assert (result.status, result.rows[0]["report"]) == (0, report.id)
    assert float(result.rows[0]["age"]) == pytest.approx(bench.file(id).results[0].estimate.age)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members(bundle).items():
            archive.writestr(name, data.replace(b"48.11", b"58.11") if name == "case.json" else data)
    result = epiage("recompute", path)
    assert result.status == 1
    assert all(cause in result.err for cause in ("checksums", "signed", "differs"))


def test_a_plate_of_one_case_is_disclosed_byte_for_byte(bench):
    id = bench.open("K1", bench.store(PLATE))
    assert saved(grid(PLATE)) in members(disclose(bench.workspace, id)[0]).values()


def test_users_text_stays_text(bench):
    long = "Averyveryverylongname" * 8
    id = bench.open(
        AWKWARD[0], bench.store([*((name, FORTY) for name in (*AWKWARD, long)), *CONTROLS]), notes=AWKWARD[1]
    )
    report = signoff.case_report(bench.workspace, id)
    assert all(f"source of {name} is" in text_of(report.pdf) for name in AWKWARD)
    assert long in text_of(report.pdf).replace(" ", "")
    book = openpyxl.load_workbook(io.BytesIO(report.xlsx))
    assert [(cell.value, cell.data_type) for cell in book["Estimates"]["A"][1:4]] == [(name, "s") for name in AWKWARD]
    formulas = {sheet.title for sheet in book for row in sheet.iter_rows() for cell in row if cell.data_type == "f"}
    assert (formulas, book["Estimates"].freeze_panes, book.sheetnames[-1]) == ({"Recompute"}, "A2", "Provenance")
    readings = members(disclose(bench.workspace, id)[0])["NOT ISSUED/readings.csv"].decode()
    assert f",'{AWKWARD[0]}," in readings


def test_the_live_formula_gives_the_reported_age(bench):
    id = bench.open("K1", bench.store(PLATE))
    sheet = openpyxl.load_workbook(io.BytesIO(signoff.case_report(bench.workspace, id).xlsx))["Recompute"]
    assert sheet["E5"].value == "=MAX(0,$B$2+SUMPRODUCT($B$3:$D$3,B5:D5)+SUMPRODUCT($B$4:$D$4,B5:D5,B5:D5))"
    terms = (
        sheet[f"{c}3"].value * sheet[f"{c}5"].value + sheet[f"{c}4"].value * sheet[f"{c}5"].value ** 2 for c in "BCD"
    )
    assert sheet["B2"].value + sum(terms) == pytest.approx(bench.file(id).results[0].estimate.age)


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


SEVERAL = [("X", FORTY), ("Y", FIFTY), CONTROLS[0]]


@pytest.mark.parametrize(
    ("again", "cause"),
    [
        ([*SEVERAL, ("NTC", (33.17, 11.28, 44.39))], "failed control"),
        ([("X", ((FORTY[0], "Failed"), *FORTY[1:])), *SEVERAL[1:]], "Failed flag"),
    ],
)
def test_a_second_export_that_says_more_is_not_dropped_as_a_copy(bench, again, cause):
    runs = bench.store(SEVERAL)
    with pytest.raises(Refusal, match=cause):
        bench.store(again)
    withdraw_plate(bench.workspace, runs[0], "Exported too early")
    assert bench.file(bench.open("K1", bench.store(again), "X")).results[0].estimate.age is None


def test_a_failed_control_that_the_lab_lists_by_its_full_name_is_not_lost_with_a_second_export(bench):
    save_limits(bench.workspace, Limits(controls=(Control("QC_A1", "no-template"),)), MANAGER)
    bench.store(SEVERAL)
    with pytest.raises(Refusal, match="failed control “QC_A1”"):
        bench.store([*SEVERAL, ("QC_A1", (33.17, 11.28, 44.39))])


def test_a_failed_ntc_with_an_age_filled_in_is_not_lost_with_a_second_export(bench):
    def store(text):
        store_plates(bench.workspace, load_plates(bench.workspace, [File("run.csv", text.encode())], "casework", ASSAY))

    first = "Sample,Age,CpG1,CpG5,CpG7\nX,40,48.11,22.22,61.33\nY,50,52.44,28.55,67.66\n"
    store(first)
    with pytest.raises(Refusal, match="failed control “NTC”"):
        store(first + "NTC,50,33.17,11.28,44.39\n")


def test_two_people_in_files_of_one_name_can_be_kept_apart(bench):
    runs = [*bench.store([("X_A1", FORTY), *CONTROLS]), *bench.store([("X_B1", FIFTY), *CONTROLS])]
    id = bench.open("K1", runs)
    decisions.decide(bench.workspace, "separate", bench.file(id).results[0].item.wells, "", "Two people")
    assert [tuple(each.sample.means.values()) for each in bench.file(id).results] == [FORTY, FIFTY]


def test_swapping_an_items_wells_by_an_edit_needs_a_reason_in_the_report(bench):
    id = bench.open("K1", bench.store([("X", FIFTY), *CONTROLS]))
    [item], [other] = (
        cases.case_of(bench.workspace, id).details.items,
        free_items(bench.workspace, bench.store(PLATE)),
    )
    bench.edit(id, items=(replace(item, wells=other.wells),))
    assert bench.step(id) == "blocked"
    accept(bench, id)
    assert "taken out of the case" in text_of(signoff.case_report(bench.workspace, id).pdf)


def test_no_decision_carries_another_cases_name_into_a_bundle(bench):
    rows = [("Blank Own", FORTY), ("Blank Stranger", FIFTY), ("NC-26-0417", (33.17, 11.28, 44.39)), CONTROLS[0]]
    [run] = bench.store(rows, name="Own and Elsewhere.csv")
    uses = [
        use for use in imported_samples(bench.workspace, "casework", ASSAY, run).quality.wells if use.well.place != "A4"
    ]
    decisions.decide(bench.workspace, "role", [use.id for use in uses], decisions.about(uses), "They are people")
    bundle = members(disclose(bench.workspace, bench.open("K1", [run], "Blank Own"))[0])
    content = "".join(data.decode() for name, data in bundle.items() if not name.endswith(("pdf", "xlsx")))
    assert [word for word in ("Stranger", "0417", "Elsewhere", "33.17") if word in content] == []
    assert "A3 of run" in text_of(bundle["NOT ISSUED/report.pdf"])


def test_an_array_is_one_run_under_any_file_name_and_one_item_of_a_case(bench, tmp_path):
    workspace = bench.workspace
    for name, data in example_arrays().items():
        (tmp_path / name).write_bytes(data.split(b"\n", 1)[1])
    betas, ages = (tmp_path / ARRAYS).rename(tmp_path / "a.csv"), (tmp_path / ARRAY_AGES).rename(tmp_path / "ages.csv")
    (tmp_path / "copy.csv").write_bytes(betas.read_bytes())
    (tmp_path / "other.csv").write_bytes(betas.read_bytes().replace(b"SIM-A002", b"Changed"))
    first, copy, other = (
        store_extracts(workspace, read_arrays(workspace, [tmp_path / f"{name}.csv"], hashed=True))
        for name in ("a", "copy", "other")
    )
    assert first == copy != other
    validation = arrays.calibrate_clock(
        workspace, arrays.score_stored(workspace, first, ages, "blood"), "filtered-h-272", 20
    )
    bench.approve(method := save_draft(workspace, validation).id)

    def details(runs):
        return Details("K1", method, (replace(free_items(workspace, runs)[0], tissue="blood", dna_ng=250.0),))

    with pytest.raises(Refusal, match="two arrays"):
        cases.open_case(workspace, details(first + other))
    bench.issue(id := cases.open_case(workspace, details(first)))
    assert bench.file(id).results[0].estimate.age == pytest.approx(
        float(ages.read_text("utf-8").splitlines()[1].split(",")[1]), abs=8
    )
    (tmp_path / "bundle.zip").write_bytes(bundle := disclose(workspace, id)[0])
    assert (recompute(tmp_path / "bundle.zip").differences, b"SIM-A003" in members(bundle)["case.json"]) == ([], False)
