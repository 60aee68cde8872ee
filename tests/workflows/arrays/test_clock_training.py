import csv
import json
from pathlib import Path

import pytest

from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays import training
from epiage_desktop.workflows.arrays.clocks import bundled_clocks, probe_reference
from epiage_desktop.workflows.arrays.training import Plan, train_clock

SAMPLES = 120


@pytest.fixture(scope="module")
def inputs(tmp_path_factory, example_betas, example_ages):
    """The example's betas and ages with no SIMULATED mark, and a plan that is quick to fit. One sample has no age."""
    folder = tmp_path_factory.mktemp("training")
    betas = example_betas.read_text("utf-8").splitlines()[1:]
    betas.append("cg99999999" + ",0.99" * SAMPLES)  # so that no sample fails the filter on its largest beta
    (folder / "betas.csv").write_text("\n".join([*betas, ""]), "utf-8")
    _, header, _, *ages = example_ages.read_text("utf-8").splitlines()
    (folder / "ages.csv").write_text("\n".join([header, *ages, ""]), "utf-8")
    horvath = bundled_clocks()[-1]
    basis = Clock(name="few", intercept=0.0, weights=dict(list(horvath.weights.items())[:10]))
    return folder / "betas.csv", folder / "ages.csv", Plan(kind="retrained", basis=basis)


def test_notes_and_reasons_are_english_in_the_files(workspace, inputs):
    betas, ages, plan = inputs
    files = train_clock(workspace, [betas], ages, plan).files(Path())
    first_sample = next(csv.DictReader(files[Path("samples.csv")].decode().splitlines()))
    assert (first_sample["sample"], first_sample["held_out"], first_sample["dropped"]) == ("SIM-A001", "", "No age.")
    assert json.loads(files[Path("training.json")])["notes"] == [
        'Samples with no known age (1): "SIM-A001".',
        "Dropped 2 samples, and 0 mostly missing probes.",  # the other is the example's failed array
    ]


@pytest.mark.parametrize("simulated_part", ["", "betas", "ages", "workspace"])
def test_any_simulated_part_marks_the_clock_and_its_tables(inputs, tmp_path, simulated_part):
    betas, ages, plan = inputs
    paths = {"betas": betas, "ages": ages}
    if simulated_part in paths:
        marked = tmp_path / f"SIMULATED {simulated_part}.csv"
        marked.write_bytes(paths[simulated_part].read_bytes())
        paths[simulated_part] = marked
    with Workspace.in_memory(practice=simulated_part == "workspace") as workspace:
        trained = train_clock(workspace, [paths["betas"]], paths["ages"], plan)
    files = trained.files(Path())
    assert trained.clock.simulated is bool(simulated_part)
    assert (b"SIMULATED" in files[Path("coefficients.csv")]) is bool(simulated_part)
    assert (b"SIMULATED" in files[Path("samples.csv")]) is bool(simulated_part)


def test_a_plan_without_its_basis_is_refused_before_any_file_is_read(workspace):
    with pytest.raises(Refusal, match="needs the clock whose probes it uses"):
        train_clock(workspace, [Path("absent.csv")], None, Plan(kind="filtered"))


def test_more_betas_than_the_limit_are_refused(workspace, inputs, monkeypatch):
    betas, ages, plan = inputs
    beta_count = SAMPLES * (len(probe_reference().means) + 1)
    monkeypatch.setattr(training, "PROBES_FOR_FILTERS", 10)
    monkeypatch.setattr(training, "MOST_BETAS", beta_count)
    assert len(train_clock(workspace, [betas], ages, plan).clock.weights) == 10
    monkeypatch.setattr(training, "MOST_BETAS", beta_count - 1)
    with pytest.raises(Refusal, match=r"120 samples x .* are more than the limit"):
        train_clock(workspace, [betas], ages, plan)
