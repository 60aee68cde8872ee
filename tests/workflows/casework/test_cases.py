import pytest
from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Details
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.domain.quality.decision import WellId
from epiage_desktop.example.array_files import ARRAY_AGES, ARRAYS, example_arrays
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.arrays import scoring as arrays
from epiage_desktop.workflows.arrays.reading import read_arrays, store_extracts
from epiage_desktop.workflows.casework import cases, signoff
from epiage_desktop.workflows.casework.disclosure import disclose
from epiage_desktop.workflows.casework.estimates import is_run_for
from epiage_desktop.workflows.casework.items import free_items
from epiage_desktop.workflows.casework.recomputing import recompute
from epiage_desktop.workflows.importing.plates import load_plates, store_plates
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.methods.methods import (
    method_of,
    save_draft,
)
from epiage_desktop.workflows.review import decisions
from tests.plates import grid, saved
from tests.reading import text_of
from tests.workflows.conftest import ANALYST, ASSAY, CONTROLS, FIFTY, FORTY, PLATE, members


def test_a_well_serves_one_case_and_the_same_name_in_another_case_never_joins(bench):
    first, second = bench.store([("Item 1", FORTY), *CONTROLS]), bench.store([("Item 1", FIFTY), *CONTROLS])
    ids = bench.open("K1", first), bench.open("K2", second)
    assert [tuple(bench.file(case_id).results[0].sample.means.values()) for case_id in ids] == [FORTY, FIFTY]
    with pytest.raises(Refusal, match="belongs to the case K1"):
        bench.edit(ids[1], items=cases.case_of(bench.workspace, ids[0]).details.items)
    with pytest.raises(Refusal, match="K1 already"):
        bench.edit(ids[1], reference="K1")


def test_two_people_in_files_of_one_name_can_be_kept_apart(bench):
    runs = [*bench.store([("X_A1", FORTY), *CONTROLS]), *bench.store([("X_B1", FIFTY), *CONTROLS])]
    case_id = bench.open("K1", runs)
    decisions.decide(bench.workspace, "separate", bench.file(case_id).results[0].item.wells, "", "Two people")
    assert [tuple(result.sample.means.values()) for result in bench.file(case_id).results] == [FORTY, FIFTY]


def test_swapping_an_items_wells_by_an_edit_needs_a_reason_in_the_report(bench):
    case_id = bench.open("K1", bench.store([("X", FIFTY), *CONTROLS]))
    [item], [other] = (
        cases.case_of(bench.workspace, case_id).details.items,
        free_items(bench.workspace, bench.store(PLATE)),
    )
    bench.edit(case_id, items=(replace(item, wells=other.wells),))
    assert bench.step(case_id) == "blocked"
    bench.accept(case_id)
    assert "taken out of the case" in text_of(signoff.case_report(bench.workspace, case_id).pdf)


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
    bench.issue(case_id := cases.open_case(workspace, details(first)))
    assert bench.file(case_id).results[0].estimate.age == pytest.approx(
        float(ages.read_text("utf-8").splitlines()[1].split(",")[1]), abs=8
    )
    (tmp_path / "bundle.zip").write_bytes(bundle := disclose(workspace, case_id)[0])
    assert (recompute(tmp_path / "bundle.zip").differences, b"SIM-A003" in members(bundle)["case.json"]) == ([], False)


def details_of(bench, case_id):
    return cases.case_of(bench.workspace, case_id).details


def edit_item(bench, case_id, **changes):
    bench.edit(case_id, items=(replace(details_of(bench, case_id).items[0], **changes),))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"reference": " "}, "needs its reference"),
        ({"items": ()}, "at least one sample"),
        ({"level": 99}, "80, 90 and 95%"),
    ],
)
def test_incomplete_details_are_refused(bench, change, cause):
    with pytest.raises(Refusal, match=cause):
        bench.edit(bench.open("K1", bench.store(PLATE)), **change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"tissue": " "}, "State the tissue of “X”"),
        ({"collected": "30.11.2020"}, "not a past date"),
        ({"received": "20201130"}, "not a past date"),
        ({"received": "2999-01-01"}, "not a past date"),
        ({"collected": "2020-11-30", "received": "2020-11-29"}, "received before it was collected"),
        ({"wells": (WellId("no such run", "well"),)}, "needs casework runs of the assay Custom"),
    ],
)
def test_an_impossible_item_is_refused(bench, change, cause):
    with pytest.raises(Refusal, match=cause):
        edit_item(bench, bench.open("K1", bench.store(PLATE)), **change)


def test_an_item_may_be_collected_and_received_today(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    today = now()[:10]
    edit_item(bench, case_id, collected=today, received=today)
    assert details_of(bench, case_id).items[0].received == today


@pytest.mark.parametrize("date", ["collected", "received"])
def test_an_item_cannot_be_dated_after_its_run(bench, date):
    file = File("run.csv", b"Run Date:2020-11-30\n" + saved(grid(PLATE)))
    runs, _ = store_plates(bench.workspace, load_plates(bench.workspace, [file], "casework", ASSAY))
    case_id = bench.open("K1", runs)
    edit_item(bench, case_id, **{date: "2020-11-30"})
    with pytest.raises(Refusal, match="its run was made earlier, on 2020-11-30"):
        edit_item(bench, case_id, **{date: "2020-12-01"})


def test_a_donors_run_cannot_be_an_item(bench):
    with pytest.raises(Refusal, match="needs casework runs"):
        bench.open("K1", bench.store(PLATE, use="donors"))


def test_a_run_of_another_assay_cannot_be_an_item(bench):
    loaded = load_plates(
        bench.workspace, [File("run.csv", saved(grid(PLATE)))], "casework", replace(ASSAY, name="Other")
    )
    with pytest.raises(Refusal, match="needs casework runs of the assay Custom"):
        bench.open("K1", store_plates(bench.workspace, loaded)[0])


def test_an_unknown_case_is_refused(bench):
    with pytest.raises(Refusal, match="does not hold that case"):
        cases.case_of(bench.workspace, "no such id")


def test_a_reference_is_taken_in_any_letter_case(bench):
    bench.open("K1", bench.store(PLATE))
    with pytest.raises(Refusal, match="k1 already"):
        bench.open("k1", bench.store([("Y", FIFTY), *CONTROLS]))


def test_a_changed_reference_is_free_again(bench):
    bench.edit(bench.open("K1", bench.store(PLATE)), reference="K2")
    bench.open("K1", bench.store([("Y", FIFTY), *CONTROLS]))
    assert [case.details.reference for case in cases.cases(bench.workspace)] == ["K1", "K2"]


def test_a_run_that_leaves_a_case_is_free_again(bench):
    first, second = bench.store(PLATE), bench.store([("Y", FIFTY), *CONTROLS])
    case_id = bench.open("K1", first + second)
    assert free_items(bench.workspace, first + second) == []
    bench.edit(case_id, items=details_of(bench, case_id).items[:1])
    assert [item.sample for item in free_items(bench.workspace, first + second)] == ["Y"]


def test_the_later_of_two_concurrent_edits_is_refused(bench, tmp_path):
    case_id = bench.open("K1", bench.store(PLATE))
    bench.workspace.copy_to(tmp_path / "lab.epiage")
    with Workspace.open(tmp_path / "lab.epiage") as here, Workspace.open(tmp_path / "lab.epiage") as there:
        seen = cases.case_of(here, case_id)
        cases.edit_case(there, case_id, seen.revision, replace(seen.details, notes="First"))
        with pytest.raises(Refusal, match="Someone else has edited"):
            cases.edit_case(here, case_id, seen.revision, replace(seen.details, notes="Second"))
        assert cases.case_of(here, case_id).details.notes == "First"


def test_saving_unchanged_details_keeps_the_signatures(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    bench.sign(case_id, "analyst", ANALYST)
    bench.edit(case_id)
    assert bench.step(case_id) == "reviewer"


def test_only_an_issued_case_is_amended(bench):
    with pytest.raises(Refusal, match="Only a case with an issued report"):
        cases.amend_case(bench.workspace, bench.open("K1", bench.store(PLATE)), "A reason")


def test_a_run_of_another_platform_is_not_for_a_method_whatever_its_assay_is_called(bench):
    method = method_of(bench.workspace, bench.method.id)
    method = replace(method, assay=replace(method.assay, name="Arrays"))
    arrays_run = RunEntry("id", "betas.csv", "casework", "Arrays", 1, "", "", "")
    assert not is_run_for(method, arrays_run)
    assert is_run_for(replace(method, clock="a clock"), arrays_run)
