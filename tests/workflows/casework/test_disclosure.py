import zipfile

import pytest

from epiage_desktop.workflows.casework import signoff
from epiage_desktop.workflows.casework.disclosure import disclose
from epiage_desktop.workflows.review import decisions
from epiage_desktop.workflows.review.samples import imported_samples
from tests.plates import grid, saved
from tests.reading import sheets, text_of
from tests.workflows.conftest import ASSAY, CONTROLS, FIFTY, FORTY, PLATE, members


def test_a_control_that_an_analyst_overrules_stays_in_the_report(bench):
    runs = bench.store([("X", FORTY), ("100% control", (96.4,) * 3), ("NTC", FIFTY)])
    case_id = bench.open("K1", runs)
    assert bench.file(case_id).results[0].estimate.age is None
    [blank] = [
        use
        for use in imported_samples(bench.workspace, "casework", ASSAY, runs[0]).quality.wells
        if use.sample == "NTC"
    ]
    decisions.decide(bench.workspace, "role", [blank.id], decisions.about([blank]), "Mislabelled well")
    assert bench.file(case_id).results[0].estimate.age is not None
    assert "Mislabelled well" in text_of(signoff.case_report(bench.workspace, case_id).pdf)


def test_a_bundle_holds_nothing_of_a_case_on_the_same_plate_and_recomputes(bench, epiage, tmp_path):
    rows = [("X", FORTY), ("Neighbour", FIFTY), ("Blank Stranger", FIFTY), *CONTROLS]
    runs = bench.store(rows, name="K1 and Elsewhere.csv")
    case_id, other = bench.open("K1", runs, "X"), bench.open("Elsewhere", runs, "Neighbour")
    for case in (other, case_id):
        bench.accept(case)  # the doubtful blank
    report = bench.issue(case_id)
    bundle = disclose(bench.workspace, case_id)[0]
    content = "".join(
        text_of(data) if name.endswith("pdf") else str(sheets(data)) if name.endswith("xlsx") else data.decode()
        for name, data in members(bundle).items()
    )
    assert [word for word in ("Neighbour", "Stranger", "Elsewhere", "52.44", "Giver") if word in content] == []
    assert all(word in content for word in ("48.11", "100% control", bench.file(case_id).sources[0].sha256))
    (path := tmp_path / "bundle.zip").write_bytes(bundle)
    result = epiage("recompute", path)
    assert (result.status, result.rows[0]["report"]) == (0, report.id)
    assert float(result.rows[0]["age"]) == pytest.approx(bench.file(case_id).results[0].estimate.age)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members(bundle).items():
            archive.writestr(name, data.replace(b"48.11", b"58.11") if name == "case.json" else data)
    result = epiage("recompute", path)
    assert result.status == 1
    assert all(cause in result.err for cause in ("checksums", "signed", "differs"))


def test_a_plate_of_one_case_is_disclosed_byte_for_byte(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    assert saved(grid(PLATE)) in members(disclose(bench.workspace, case_id)[0]).values()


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
