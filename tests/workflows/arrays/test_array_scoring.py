import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.lab.user import Login
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.clocks import bundled_clocks
from epiage_desktop.workflows.arrays.reading import read_arrays, store_extracts
from epiage_desktop.workflows.arrays.scoring import (
    calibrate_clock,
    column_named,
    score_arrays,
    score_extracts,
    score_stored,
)
from epiage_desktop.workflows.importing.donors import load_ages
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.lab.settings import save_limits
from epiage_desktop.workflows.lab.users import add_user
from epiage_desktop.workflows.methods.approval import sign_approval
from epiage_desktop.workflows.methods.methods import save_draft
from tests.reading import pages, sheets

MANAGER = Login("The manager", "several words")
DEFAULT = "filtered-h-272"


@pytest.fixture
def practice():
    with Workspace.in_memory(practice=True) as workspace:
        yield workspace


def test_stored_arrays_are_scored_by_the_clocks_that_they_were_read_for(workspace, example_betas):
    two_clocks = bundled_clocks()[:2]
    run_ids = store_extracts(workspace, read_arrays(workspace, [example_betas], two_clocks))
    assert score_stored(workspace, run_ids, None, "").clocks == two_clocks


def test_a_practice_workspace_marks_any_run_as_simulated(workspace, practice, example_betas):
    [extract] = read_arrays(workspace, [example_betas])
    unmarked = replace(extract, file=replace(extract.file, simulated=False))
    assert not score_extracts(workspace, [unmarked]).simulated
    assert score_extracts(practice, [unmarked]).simulated


def test_grouping_by_an_unknown_column_is_refused(workspace, example_betas, example_ages):
    run = score_arrays(workspace, [example_betas], ages=example_ages)
    assert column_named(run, "BATCH") == "batch"
    with pytest.raises(Refusal, match="There are: platform, tissue, batch, file"):
        column_named(run, "study")


def test_calibration_without_known_ages_is_refused(workspace, example_betas):
    with pytest.raises(Refusal, match="Calibration needs samples of known age"):
        calibrate_clock(workspace, score_arrays(workspace, [example_betas]), DEFAULT)


def test_the_frozen_validation_report_names_nobody_from_the_age_sheets_notes(practice, example_betas, example_ages):
    renamed = example_ages.read_bytes().replace(b"SIM-A001", b"SIM-Absent")
    ages = load_ages(practice, File("ages.csv", renamed))
    [extract] = read_arrays(practice, [example_betas])
    first, second, *others = extract.samples
    extract = replace(extract, samples=(first, replace(second, age=1.0), *others))
    validation = calibrate_clock(practice, score_extracts(practice, [extract], ages=ages), DEFAULT)
    names = ("SIM-A001", "SIM-Absent", "SIM-A002")
    notes = " ".join(sentence(note) for note in validation.notes)
    assert [name for name in names if name in notes] == list(names)

    save_limits(practice, Limits())
    add_user(practice, MANAGER, ["manager"])
    report = sign_approval(practice, save_draft(practice, validation).id, MANAGER, "A test").report
    for text in (" ".join(pages(report.pdf)), str(sheets(report.xlsx))):
        assert "Names in ages.csv with no array (1)." in text
        assert [name for name in names if name in text] == []
