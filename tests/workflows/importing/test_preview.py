import pytest
from msgspec.structs import replace

from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.workflows.importing.assays import default_assay
from epiage_desktop.workflows.importing.donors import stored_ages
from epiage_desktop.workflows.importing.preview import PreviewRequest, import_previewed, preview_import
from epiage_desktop.workflows.importing.runs import run_entries
from epiage_desktop.workflows.importing.sources import File
from tests.plates import CONTROLS, CPGS, grid, near, saved

RUN = File("run.csv", saved(grid([("X", near(0)), ("Y", near(5)), *CONTROLS])))
AGES = File("ages.csv", saved([["sample", "age"], ["X", 40], ["Y", 50]]))


def previewed(workspace, *files, use="donors", shown=None):
    return preview_import(workspace, PreviewRequest(files, use, default_assay(workspace), Profile()), shown)


def test_a_preview_shows_the_first_file_of_results_and_stores_nothing(workspace):
    preview = previewed(workspace, AGES, RUN)
    assert (preview.problem, preview.shown, run_entries(workspace)) == (None, 1, [])
    assert preview.summary == "5 wells of 2 samples, 3 kinds of control and 2 ages."
    assert preview.understood.rows[0] == ("A1", "X", *near(0), "passed", "")
    assert [column.site for column in preview.columns if column.site] == CPGS
    [header] = preview.cells.bold_rows
    assert preview.cells.rows[header][1:4] == ("Well", "Assay", "Sample ID")


def test_showing_the_age_sheet_keeps_the_profile_of_the_results(workspace):
    preview = previewed(workspace, AGES, RUN, shown=0)
    assert preview.understood.rows == [("X", 40, ""), ("Y", 50, "")]
    assert preview.profile == previewed(workspace, RUN).profile


def test_casework_takes_no_age_sheet(workspace):
    preview = previewed(workspace, AGES, use="casework")
    assert (preview.sheets, preview.problem.file) == ([], "ages.csv")


def test_measurements_under_unknown_headings_do_not_pass_for_an_age_sheet(workspace):
    table = File(
        "table.csv", saved([["sample", "age", "first", "second"], ["X", 40, 45.1, 29.6], ["Y", 50, 47.2, 31.5]])
    )
    preview = previewed(workspace, table)
    assert (preview.sheets, preview.problem.file) == ([], "table.csv")


def test_a_file_that_cannot_be_opened_is_a_problem_beside_the_rest(workspace, tmp_path):
    preview = previewed(workspace, tmp_path / "gone.csv", RUN)
    assert (preview.problem.file, len(preview.loaded.plates)) == ("gone.csv", 1)


@pytest.mark.parametrize(
    ("names", "pattern"),
    [
        (["X_A1", "X_B1", "Y"], "{sample}_{pcr}{run}"),
        (["X-A1", "X-B1", "Y"], "{sample}-{pcr}{run}"),
        (["X_A1", "X_B1", "Y", "Z"], ""),
        (["X_A1", "Y_A1"], ""),
        (["Item_1", "Item_2"], ""),
    ],
)
def test_a_pattern_is_suggested_where_it_fits_most_wells_and_makes_replicates(workspace, names, pattern):
    file = File("run.csv", saved(grid([(name, near(shift)) for shift, name in enumerate(names)])))
    assert previewed(workspace, file).suggestion == pattern


def test_importing_a_preview_is_one_action_that_confirms_the_position_map(workspace):
    preview = previewed(workspace, AGES, RUN)
    assert preview.unconfirmed
    run_ids, _ = import_previewed(workspace, preview, default_assay(workspace), None)
    assert [str(entry.what) for entry in workspace.history()[1:]] == ["Imported run.csv and ages.csv"]
    assert ([run.id for run in run_entries(workspace)], stored_ages(workspace, "donors")) == (run_ids, preview.sheets)
    assert not previewed(workspace, RUN).unconfirmed


def test_a_saved_profile_reads_the_next_file_of_its_kind(workspace):
    preview = previewed(workspace, RUN)
    import_previewed(
        workspace, preview, default_assay(workspace), replace(preview.profile, name="Q48", tissue="saliva")
    )
    loaded = previewed(workspace, RUN).loaded
    assert str(loaded.notes[0]) == "run.csv: read with the import profile Q48."
    assert loaded.plates[0].wells[0].tissue == "saliva"
