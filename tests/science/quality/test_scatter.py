import pytest

from epiage_desktop.domain.quality.limits import Repeatability
from epiage_desktop.domain.quality.sample import Replicate
from epiage_desktop.example.simulation import PCR_SD, PCR_SITE_SD, RUN_SD
from epiage_desktop.science.common.metrics import pearson
from epiage_desktop.science.quality.scatter import repeatability
from tests.science.lab import CPGS, simulated


def two_runs(gap):
    return [Replicate("A", "1", {"CpG1": 40.0}), Replicate("A", "2", {"CpG1": 40.0 + gap})]


def test_the_simulated_labs_scatter_is_recovered():
    scatter = repeatability(sample.replicates for sample in simulated(400, 1, pcrs=3, runs=2).samples).scatters[0]
    assert scatter.run_sd == pytest.approx(RUN_SD, rel=0.06)
    assert scatter.pcr_sd == pytest.approx((PCR_SD**2 + PCR_SITE_SD**2) ** 0.5, rel=0.08)


def test_eight_pairs_show_the_scatter_and_seven_do_not():
    [scatter] = repeatability([two_runs(2)] * 8).scatters
    assert (scatter.run_sd, scatter.run_df, scatter.pcr_sd) == (pytest.approx(2**0.5), 8, None)
    assert repeatability([two_runs(2)] * 7) == Repeatability()


def test_a_wild_pair_does_not_widen_the_scatter():
    [scatter] = repeatability([*[two_runs(2)] * 8, two_runs(30)]).scatters
    assert (scatter.run_sd, scatter.run_df) == (pytest.approx(2**0.5), 8)


def test_the_simulated_lab_comes_near_the_papers_correlations():
    people = simulated(3000, 0, ages=(0, 91)).samples
    ages = [sample.age for sample in people]
    for site in CPGS:
        assert 0.84 < pearson([sample.means[site] for sample in people], ages) < 0.93
