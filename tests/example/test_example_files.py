import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.example.array_files import ARRAYS
from epiage_desktop.example.demo import write_demo
from epiage_desktop.example.files import example_files, write_example
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.scoring import score_arrays


@pytest.mark.parametrize("name", example_files())
def test_every_file_says_simulated_in_its_name_and_first_line(name):
    text = example_files()[name].decode("utf-16" if "plate" in name else "utf-8")
    assert name.startswith("SIMULATED")
    assert "SIMULATED" in text.splitlines()[0]


def test_the_last_three_arrays_show_filling_too_many_gaps_and_a_failure(workspace, tmp_path):
    write_example(tmp_path)
    codes = []
    for sample in score_arrays(workspace, [tmp_path / ARRAYS]).samples:
        codes.append([finding.code for finding in sample.ages["filtered-h-272"].findings])
    assert codes == [[]] * 117 + [["filled"], ["probes"], ["profile"]]


def test_the_demo_never_replaces_a_real_workspace(tmp_path):
    path = tmp_path / "demo.epiage"
    with Workspace.create(path):
        pass
    before = path.read_bytes()
    with pytest.raises(Refusal, match="this is not the example"):
        write_demo(tmp_path)
    assert path.read_bytes() == before
