import pytest
from msgspec.structs import replace

from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.science.quality import samples
from epiage_desktop.science.results import estimate
from epiage_desktop.science.results.results import RULES_VERSION
from epiage_desktop.storage.bundle_file import bundle_bytes, read_bundle
from epiage_desktop.workflows.arrays.clocks import probe_reference
from epiage_desktop.workflows.casework import signed_content
from epiage_desktop.workflows.casework.disclosure import disclose
from epiage_desktop.workflows.casework.recomputing import recompute
from epiage_desktop.workflows.platforms import arrays as array_steps
from tests.formats.conftest import EXPECTED, FOLDER
from tests.workflows.conftest import PLATE

OLD_PLATES = "SIMULATED bundle issued plate.zip"
OLD_ARRAYS = "SIMULATED bundle issued array.zip"


@pytest.fixture
def bundle(bench, tmp_path):
    case_id = bench.open("K1", bench.store(PLATE))
    bench.issue(case_id)
    path = tmp_path / "case.zip"
    path.write_bytes(disclose(bench.workspace, case_id)[0])
    return path


def add_check(monkeypatch, status):
    sample_findings = estimate.sample_findings
    finding = Finding(status, "new", "A newer check.")
    monkeypatch.setattr(estimate, "sample_findings", lambda *arguments: [*sample_findings(*arguments), finding])


def rewritten(path, tmp_path, change):
    """The bundle with its one report changed, and with checksums that fit."""
    [(report, file)] = read_bundle(path)[0].files.items()
    changed = tmp_path / "changed.zip"
    changed.write_bytes(bundle_bytes({report: change(file)}, "EpiAge", {}))
    return changed


def with_first_estimate(file, **changes):
    first, *others = file.results
    return replace(file, results=(replace(first, estimate=replace(first.estimate, **changes)), *others))


def faults(path):
    return [difference.partition(": ")[2] for difference in recompute(path).differences]


def test_a_new_bundle_has_format_2_and_recomputes(bundle):
    assert read_bundle(bundle)[0].format == 2
    assert recompute(bundle).verdict == "Every result was recomputed, and is as it was reported."


@pytest.mark.parametrize("status", ["review", "withheld"])
def test_a_newer_check_is_listed_apart_and_leaves_an_old_bundles_ages(epiage, monkeypatch, status):
    add_check(monkeypatch, status)
    outcome = epiage("recompute", FOLDER / OLD_PLATES)
    assert (outcome.status, outcome.out) == (0, EXPECTED["bundles"][OLD_PLATES]["recompute stdout"])
    assert f"“SIM-Stain-2” would now get ({status}): A newer check." in outcome.err


def test_an_array_that_a_newer_check_withholds_still_gets_its_reported_age(epiage, monkeypatch):
    reference = probe_reference()
    inverted = replace(reference, means={probe: 1 - mean for probe, mean in reference.means.items()})
    monkeypatch.setattr(array_steps, "probe_reference", lambda: inverted)
    outcome = epiage("recompute", FOLDER / OLD_ARRAYS)
    assert (outcome.status, outcome.out) == (0, EXPECTED["bundles"][OLD_ARRAYS]["recompute stdout"])
    assert "“SIM-Array-1” would now get (withheld): Not a human methylation profile" in outcome.err


def test_a_sample_that_was_withheld_gets_no_age_when_its_check_is_gone(epiage, monkeypatch):
    monkeypatch.setattr(estimate, "sample_findings", lambda *_: [])
    outcome = epiage("recompute", FOLDER / OLD_PLATES)
    assert (outcome.status, outcome.out) == (0, EXPECTED["bundles"][OLD_PLATES]["recompute stdout"])
    assert "“SIM-Stain-3” would no longer get (withheld): The DNA input of 2 ng" in outcome.err


def test_under_the_same_rules_another_status_is_a_difference(bundle, monkeypatch):
    add_check(monkeypatch, "review")
    assert faults(bundle) == ["the result for “X” differs from the reported one."]


def test_under_later_rules_a_format_2_bundle_lists_the_newer_check_apart(bundle, monkeypatch):
    add_check(monkeypatch, "withheld")
    monkeypatch.setattr(signed_content, "RULES_VERSION", RULES_VERSION + 1)
    recomputed = recompute(bundle)
    assert (recomputed.differences, len(recomputed.newer_checks)) == ([], 1)


def test_under_another_probe_reference_a_newer_finding_is_listed_apart(bundle, monkeypatch):
    add_check(monkeypatch, "withheld")
    other = replace(probe_reference(), gaps={})
    monkeypatch.setattr(signed_content, "probe_reference", lambda: other)
    recomputed = recompute(bundle)
    assert (recomputed.differences, len(recomputed.newer_checks)) == ([], 1)


@pytest.mark.parametrize("change", [{"age": 20.0}, {"lower": None}, {"upper": 99.0}, {"age": None}])
def test_a_changed_age_in_an_old_bundle_is_a_difference(tmp_path, change):
    changed = rewritten(FOLDER / OLD_PLATES, tmp_path, lambda file: with_first_estimate(file, **change))
    assert faults(changed) == ["the result for “SIM-Stain-1” differs from the reported one."]


def test_a_result_that_is_missing_from_an_old_bundle_is_a_difference(tmp_path):
    changed = rewritten(FOLDER / OLD_PLATES, tmp_path, lambda file: replace(file, results=file.results[1:]))
    assert faults(changed) == ["the result for “SIM-Stain-1” differs from the reported one."]


def test_changed_results_are_not_those_that_were_signed(bundle, tmp_path):
    changed = rewritten(bundle, tmp_path, lambda file: with_first_estimate(file, age=20.0))
    assert faults(changed)[0] == "the results are not those that were signed."


@pytest.mark.parametrize("old", [True, False])
def test_changed_inputs_are_not_those_that_were_signed(bundle, tmp_path, old):
    path = FOLDER / OLD_PLATES if old else bundle
    changed = rewritten(path, tmp_path, lambda file: replace(file, basis=replace(file.basis, revision=7)))
    assert faults(changed) == ["the inputs are not those that were signed."]


def test_another_method_is_not_the_one_that_the_case_names(bundle, tmp_path):
    def rename_method(file):
        return replace(file, basis=replace(file.basis, method=replace(file.basis.method, name="Other")))

    assert faults(rewritten(bundle, tmp_path, rename_method))[0] == "the method is not the one that the case names."


def test_a_newer_check_that_leaves_a_well_out_is_listed_apart(epiage, monkeypatch):
    usable_values = samples.usable_values
    monkeypatch.setattr(samples, "usable_values", lambda well: {} if well.place == "A1" else usable_values(well))
    outcome = epiage("recompute", FOLDER / OLD_PLATES)
    assert (outcome.status, outcome.out) == (0, EXPECTED["bundles"][OLD_PLATES]["recompute stdout"])
    assert "“SIM-Stain-1” would now be estimated at" in outcome.err


def test_a_sample_that_would_now_be_a_control_keeps_its_reported_age(epiage, monkeypatch):
    control_in = samples.control_in

    def newer_rule(placed, rules):
        return Control(placed.name, "positive") if placed.name == "SIM-Stain-2" else control_in(placed, rules)

    monkeypatch.setattr(samples, "control_in", newer_rule)
    outcome = epiage("recompute", FOLDER / OLD_PLATES)
    assert (outcome.status, outcome.out) == (0, EXPECTED["bundles"][OLD_PLATES]["recompute stdout"])
    assert "“SIM-Stain-2” would no longer count as a sample." in outcome.err


def test_an_old_bundles_ages_come_from_its_readings_and_not_from_its_reported_means(tmp_path):
    def raise_first_well(file):
        [plate] = file.basis.plates
        first, *others = plate.wells
        readings = tuple(replace(reading, percent=reading.percent + 1) for reading in first.readings)
        plate = replace(plate, wells=(replace(first, readings=readings), *others))
        return replace(file, basis=replace(file.basis, plates=(plate,)), signatures=())

    changed = rewritten(FOLDER / OLD_PLATES, tmp_path, raise_first_well)
    assert faults(changed) == ["the result for “SIM-Stain-1” differs from the reported one."]
