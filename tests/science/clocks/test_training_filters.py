import numpy as np
import pytest

from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.science.clocks.training_filters import measured_probes, sample_faults

PROFILE = np.linspace(0, 1, 40)


def faults_of(*samples, studies=None):
    betas = np.column_stack(samples).astype(np.float32)
    return [sentence(fault) for fault in sample_faults(betas, np.array(studies or [0] * len(samples)))]


def correlating(r):
    unrelated = np.resize([1, -1, -1, 1], len(PROFILE))
    return PROFILE + unrelated * PROFILE.std() * np.sqrt(1 / r**2 - 1)


@pytest.mark.parametrize(
    ("r", "fault"), [(0.901, ""), (0.899, "Its mean correlation within its cohort is 0.899, under 0.9.")]
)
def test_a_mean_correlation_under_0_9_drops_the_sample(r, fault):
    assert faults_of(correlating(r), PROFILE, PROFILE) == [fault, "", ""]


def test_a_sample_is_compared_only_with_its_own_study():
    assert faults_of(PROFILE[::-1], PROFILE, PROFILE, studies=[1, 0, 0]) == ["", "", ""]


@pytest.mark.parametrize(("largest", "fault"), [(0.96, ""), (0.959, "Its largest beta is 0.959, under 0.96.")])
def test_a_largest_beta_under_0_96_drops_the_sample(largest, fault):
    assert faults_of(PROFILE * largest, PROFILE) == [fault, ""]


def test_a_sample_with_no_betas_is_dropped():
    assert faults_of(PROFILE * np.nan, PROFILE) == ["Its largest beta is nan, under 0.96.", ""]


def test_probes_that_are_90_percent_missing_are_dropped():
    betas = np.full((2, 10), np.nan)
    betas[0, :1] = 0.5
    betas[1, :2] = 0.5
    assert measured_probes(betas, np.zeros(10, int)).tolist() == [False, True]


def test_a_probe_may_be_missing_in_one_study_but_not_in_two():
    betas = np.array([[np.nan, 0.5, 0.5], [np.nan, np.nan, 0.5]])
    assert measured_probes(betas, np.arange(3)).tolist() == [True, False]
