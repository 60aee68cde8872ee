import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing import plates
from epiage_desktop.workflows.importing.assays import default_assay
from epiage_desktop.workflows.importing.plates import load_plates, store_plates, withdraw_plate
from epiage_desktop.workflows.importing.runs import plates_of, run_entries
from epiage_desktop.workflows.importing.sources import File
from tests.plates import grid, near, saved
from tests.workflows.conftest import CONTROLS, FORTY

RUN = File("run.csv", saved(grid([("X", near(0.03))])))
ROUNDED = File("rounded.csv", saved(grid([("X", near(0))])))


def store(workspace, file, use="casework"):
    run_ids, notes = store_plates(workspace, load_plates(workspace, [file], use, default_assay(workspace)))
    return run_ids, [str(note) for note in notes]


def test_an_import_keeps_the_file_and_names_it_in_the_history(workspace):
    run_ids, _ = store(workspace, RUN)
    assert ([run.id for run in run_entries(workspace)], workspace.file(RUN.sha256)) == (run_ids, RUN.data)
    assert str(workspace.history()[-1].what) == "Imported run.csv"


def test_a_second_import_of_a_run_gives_its_id_and_keeps_nothing(workspace):
    run_ids, _ = store(workspace, RUN)
    copy = File("copy.csv", saved(grid([("X", near(0.03))], layout="C")))
    note = "copy.csv holds the same run as run.csv, which is counted once."
    assert store(workspace, copy) == (run_ids, [note])
    assert (workspace.file(copy.sha256), str(workspace.history()[-1].why)) == (None, note)


def test_a_donors_run_cannot_also_be_casework(workspace):
    store(workspace, RUN, "donors")
    note = "run.csv holds the same run as run.csv, which is in use as donors (ELOVL2). It is not imported again."
    assert store(workspace, RUN) == ([], [note])


@pytest.mark.parametrize(("use", "stored_runs"), [("casework", 3), ("donors", 2)])
def test_a_rounded_copy_is_sought_among_recent_casework_and_among_all_donors(workspace, monkeypatch, use, stored_runs):
    monkeypatch.setattr(plates, "RECENT_RUNS", 1)
    for file in (RUN, File("other.csv", saved(grid([("Y", near(5))]))), ROUNDED):
        store(workspace, file, use)
    assert len(run_entries(workspace)) == stored_runs


def test_names_that_do_not_fit_the_pattern_are_noted_in_a_list_that_can_be_dropped(workspace):
    file = File("run.csv", saved(grid([("X_A1", near(0)), ("Y", near(1)), ("100%", near(20))])))
    profile = Profile(id_pattern="{sample}_{pcr}{run}")
    [note] = load_plates(workspace, [file], "casework", default_assay(workspace), profile).notes[-1:]
    assert note.code == "note.with-names"
    assert str(note) == "run.csv: these names do not fit {sample}_{pcr}{run}, and stay whole: Y."


def test_a_practice_workspace_marks_every_plate_as_simulated():
    with Workspace.in_memory(practice=True) as practice:
        [plate] = plates_of(practice, store(practice, RUN)[0])
    assert plate.simulated


def test_a_withdrawn_run_is_out_of_use_and_can_be_imported_again(workspace):
    [run_id], _ = store(workspace, RUN)
    withdraw_plate(workspace, run_id, "The wrong use")
    assert (run_entries(workspace), str(workspace.history()[-1].what)) == ([], f"Withdrew the run {run_id[:8]}")
    with pytest.raises(Refusal, match="no longer in the workspace"):
        plates_of(workspace, [run_id])
    assert store(workspace, RUN, "donors") == ([run_id], [])


def test_withdrawing_needs_a_reason(workspace):
    [run_id], _ = store(workspace, RUN)
    with pytest.raises(Refusal, match="reason"):
        withdraw_plate(workspace, run_id, "")


def test_a_run_cannot_be_withdrawn_twice(workspace):
    [run_id], _ = store(workspace, RUN)
    withdraw_plate(workspace, run_id, "The wrong use")
    with pytest.raises(Refusal, match="withdrawn already"):
        withdraw_plate(workspace, run_id, "Again")


def test_a_run_that_a_case_uses_cannot_be_withdrawn(bench):
    run_ids = bench.store([("X_A1", FORTY), *CONTROLS])
    bench.open("C-1", run_ids)
    with pytest.raises(Refusal, match="A case uses wells of this run"):
        withdraw_plate(bench.workspace, run_ids[0], "The wrong use")
