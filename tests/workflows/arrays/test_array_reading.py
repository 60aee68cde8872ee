import pandas as pd
import pytest

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.common.errors import Cancelled, Refusal
from epiage_desktop.domain.common.messages import Message, sentence
from epiage_desktop.readers.arrays.reader import read_tables
from epiage_desktop.workflows.arrays.reading import looks_like_array, read_arrays, store_extracts
from epiage_desktop.workflows.arrays.scoring import score_arrays


@pytest.fixture
def formats(shared):
    return shared / "data" / "arrays" / "formats"


def first_beta_as_read(path, row):
    probe = next(cell for cell in (row.name, *row) if str(cell).startswith("cg"))
    return read_tables(path, {probe}, detection_p=1)[0].betas[0, 0]


def test_a_real_export_of_betas_gives_its_first_beta(formats):
    path = formats / "GSE111165_test.csv.gz"
    row = pd.read_csv(path, nrows=1).iloc[0]
    beta = next(cell for cell in row if isinstance(cell, float) and 0 < cell < 1)
    assert first_beta_as_read(path, row) == pytest.approx(beta)


@pytest.mark.parametrize(
    ("name", "separator"),
    [
        ("GSE110554_signals_test.txt.gz", "\t"),
        ("GSE53045_matrix_signal_GEO_test.txt.gz", "\t"),
        ("GSE78874_datSignal_test.csv.gz", ","),
    ],
)
def test_a_real_export_of_signals_gives_its_first_beta(formats, name, separator):
    row = pd.read_csv(formats / name, nrows=1, sep=separator).iloc[0]
    unmethylated = next(row[key] for key in row.index if "unmeth" in key.lower())
    methylated = next(row[key] for key in row.index if "meth" in key.lower() and "unmeth" not in key.lower())
    assert first_beta_as_read(formats / name, row) == pytest.approx(methylated / (methylated + unmethylated + 100))


def test_a_series_matrix_brings_its_ages(formats):
    path = formats / "GSE41169_series_matrix_head.txt"
    line = next(line for line in path.read_text("utf-8").splitlines() if '"age: ' in line)
    ages = [float(cell.strip('"').removeprefix("age: ")) for cell in line.split("\t")[1:]]
    assert [sample.age for sample in read_tables(path, {"cg00000029"})[0].samples] == ages


def test_reading_reports_progress_and_can_be_cancelled(workspace, shared):
    def cancel(share, doing):
        raise Cancelled(doing)

    path = shared / "data" / "arrays" / "cohorts" / "brain_27k.csv.gz"
    with pytest.raises(Cancelled, match="Reading brain_27k"):
        score_arrays(workspace, [path], hashed=True, progress=cancel)


def test_a_sample_name_in_two_files_is_refused(workspace, example_betas, tmp_path):
    second = tmp_path / "second.csv"
    second.write_bytes(example_betas.read_bytes().replace(b"SIM-A", b"sim-a"))
    with pytest.raises(Refusal, match=r'second\.csv: the sample name "sim-a001" is repeated: SIMULATED arrays\.csv'):
        read_arrays(workspace, [example_betas, second])


def test_storing_arrays_is_in_the_history(workspace, example_betas):
    store_extracts(workspace, read_arrays(workspace, [example_betas]))
    what = workspace.history()[-1].what
    assert isinstance(what, Message)
    assert sentence(what) == "Imported the clock probes of SIMULATED arrays.csv"


def test_a_renamed_copy_of_a_file_is_the_same_run(workspace, example_betas, tmp_path):
    copy = tmp_path / "copy.csv"
    copy.write_bytes(example_betas.read_bytes())
    [run_id] = store_extracts(workspace, read_arrays(workspace, [example_betas]))
    assert store_extracts(workspace, read_arrays(workspace, [copy])) == [run_id]
    assert workspace.get(ArrayExtract, run_id).file.source.name == example_betas.name


def test_an_array_file_is_told_from_another_table_by_its_probes(example_betas, example_ages):
    assert looks_like_array(example_betas)
    assert not looks_like_array(example_ages)
