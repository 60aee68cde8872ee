import numpy as np
import pytest
from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArraySample
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.science.clocks import training
from epiage_desktop.science.clocks.fitting import Fit
from epiage_desktop.science.clocks.training import Design, check_design, train
from epiage_desktop.science.clocks.training_set import TrainingCohort, filter_cohort, probes_to_read, study_of
from tests.science.clocks.made_up import CLOCK, EPIC_GAPS, EPIC_V2_GAPS, OTHER_PROBES, PROBES, PROFILE, REFERENCE

WIDE_REFERENCE = replace(REFERENCE, means=REFERENCE.means | CLOCK.means)


def cohort_of(ages):
    """It passes the filters, and its first probe rises with age."""
    betas = np.linspace(0, 0.98, len(PROBES))[:, None] + np.random.default_rng(0).normal(
        0, 0.003, (len(PROBES), len(ages))
    )
    betas[0] = [(age or 0) / 200 for age in ages]
    samples = [ArraySample(name=f"S{number}", betas=(), age=age) for number, age in enumerate(ages)]
    return TrainingCohort(
        list(PROBES), samples, ["one"] * len(ages), betas.astype(np.float32), simulated=False, notes=[]
    )


def basis_of(probe_count):
    return replace(CLOCK, weights=dict.fromkeys(PROBES[:probe_count], 1.0))


def refit(cohort, probe_count):
    basis = basis_of(probe_count)
    return train(filter_cohort(cohort, basis), Design("new", "retrained", basis, seed=0))


@pytest.mark.parametrize(("kind", "basis"), [("elastic-net", CLOCK), ("filtered", None), ("retrained", None)])
def test_only_filtered_and_retrained_clocks_take_another_clocks_probes(kind, basis):
    with pytest.raises(Refusal, match="needs the clock whose probes it uses"):
        check_design(Design("new", kind, basis, seed=0))


def test_only_methylation_probes_are_read():
    assert probes_to_read({"rs1", "ch.1.2", "cg00000001"}, None, [], REFERENCE) == ["cg00000001", "ch.1.2"]


@pytest.mark.parametrize(
    ("platform", "left"), [("450K", PROBES), ("EPIC", EPIC_V2_GAPS + OTHER_PROBES), ("EPICv2", OTHER_PROBES)]
)
def test_a_platforms_gaps_are_not_read(platform, left):
    assert probes_to_read(set(PROBES), CLOCK, [platform], WIDE_REFERENCE) == list(left)


@pytest.mark.parametrize("basis", [None, CLOCK])
def test_a_platform_is_refused_for_probes_that_the_reference_does_not_know(basis):
    with pytest.raises(Refusal, match="known only for the bundled clocks"):
        probes_to_read(set(PROBES), basis, ["EPIC"], REFERENCE)


@pytest.mark.parametrize(
    ("shared", "basis", "platforms"), [({"rs1"}, None, []), (PROFILE, CLOCK, []), (EPIC_GAPS, CLOCK, ["EPIC"])]
)
def test_training_on_no_probe_is_refused(shared, basis, platforms):
    with pytest.raises(Refusal, match="share no probe"):
        probes_to_read(set(shared), basis, platforms, WIDE_REFERENCE)


@pytest.mark.parametrize(
    ("facts", "column", "study"),
    [
        ({"Study": "A"}, "", "A"),
        ({"study": "A", "Batch": "B"}, "batch", "B"),
        ({}, "", "betas.csv"),
        ({}, "batch", "betas.csv"),
    ],
)
def test_a_study_is_named_by_its_column_or_else_its_file(facts, column, study):
    assert study_of(ArraySample(name="S", betas=(), facts=facts), column, "betas.csv") == study


@pytest.mark.parametrize("facts", [{}, {"batch": ""}])
def test_a_sample_of_known_age_must_fill_the_chosen_study_column(facts):
    with pytest.raises(Refusal, match='has nothing in the column "batch"'):
        study_of(ArraySample(name="S", betas=(), age=30, facts=facts), "batch", "betas.csv")


def test_30_samples_are_enough():
    assert filter_cohort(cohort_of(range(21, 51)), None).ages.tolist() == list(range(21, 51))


def test_29_samples_are_refused_with_the_first_that_was_dropped():
    with pytest.raises(Refusal, match=r"and 29 pass the filters\. The first dropped is S29\. No age\.$"):
        filter_cohort(cohort_of([*range(21, 50), None]), None)


def test_samples_of_one_age_are_refused():
    with pytest.raises(Refusal, match=r"of different ages, and 40 pass the filters\.$"):
        filter_cohort(cohort_of([30] * 40), None)


def test_a_sample_on_the_wrong_scale_is_dropped_and_counted():
    cohort = cohort_of(range(21, 52))
    cohort.samples[0] = replace(cohort.samples[0], fault="Not betas.")
    training_set = filter_cohort(cohort, None)
    assert training_set.candidates[0].why_dropped == "Not betas."
    assert training_set.ages.tolist() == list(range(22, 52))
    assert sentence(training_set.notes[-1]) == "Dropped 1 samples, and 0 mostly missing probes."


def test_a_basis_whose_probes_are_all_missing_is_refused():
    cohort = cohort_of(range(21, 51))
    cohort.betas[:2] = np.nan
    with pytest.raises(Refusal, match="Every probe is missing in 90% of the samples"):
        filter_cohort(cohort, basis_of(2))


def test_a_refit_with_too_few_samples_for_its_probes_is_refused():
    with pytest.raises(Refusal, match="there are 30 and 26"):  # each fold is fitted to 27, with an intercept
        refit(cohort_of(range(21, 51)), probe_count=26)


def test_a_refit_finds_the_probe_that_holds_the_age():
    result = refit(cohort_of(range(21, 51)), probe_count=25)
    assert result.clock.weights[PROBES[0]] == pytest.approx(200 / 21, abs=1e-3)
    assert result.clock.known_answer == pytest.approx(35.5, abs=1e-3)  # the mean age


def test_each_held_out_estimate_belongs_to_its_sample_after_others_are_dropped():
    result = refit(cohort_of([None, *range(21, 51)]), probe_count=1)
    assert result.held_out == pytest.approx({f"S{age - 20}": age for age in range(21, 51)}, abs=1e-3)


def test_a_fit_with_no_weight_is_refused(monkeypatch):
    empty = Fit(intercept=0.5, weights=np.zeros(1), means=np.ones(1), penalty=1.0, held_out=np.full(30, 30.0))
    monkeypatch.setattr(training, "fit_clock", lambda *arguments: empty)
    with pytest.raises(Refusal, match="No probe predicts these ages"):
        refit(cohort_of(range(21, 51)), probe_count=1)
