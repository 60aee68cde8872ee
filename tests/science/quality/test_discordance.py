import subprocess
import sys

import pytest

from epiage_desktop.domain.quality.limits import Limits, Repeatability, Scatter
from epiage_desktop.domain.quality.sample import Replicate
from epiage_desktop.science.quality.discordance import discordance, two_sided_quantile
from epiage_desktop.science.quality.scatter import repeatability
from tests.science.lab import simulated
from tests.science.quality.wells import findings_of, first_sample, plate, well

DEFAULT = Repeatability()


def lab(run_sd=None, run_df=0, pcr_sd=None, pcr_df=0):
    return Repeatability((Scatter(("CpG1",), run_sd, run_df, pcr_sd, pcr_df),), 10)


def two_wells(pcrs, gap):
    return [Replicate(pcrs[0], "1", {"CpG1": 40.0}), Replicate(pcrs[1], "2", {"CpG1": 40.0 + gap})]


@pytest.mark.parametrize(
    ("chance", "df", "tabulated"),
    [(0.05, 8, 2.306), (0.001, 8, 5.041), (0.001, 30, 3.646), (0.01, 120, 2.617), (0.001, 0, 3.291)],
)
def test_quantiles_match_students_table(chance, df, tabulated):
    assert two_sided_quantile(chance, df) == pytest.approx(tabulated, abs=0.0005)


@pytest.mark.parametrize(
    ("pcrs", "scatter", "limit"),
    [
        ("AA", DEFAULT, 3.291 * (2 * 1.5**2) ** 0.5),
        ("AB", DEFAULT, 3.291 * (2 * 2.5**2 + 2 * 1.5**2) ** 0.5),
        (("", ""), DEFAULT, 3.291 * (2 * 2.5**2 + 2 * 1.5**2) ** 0.5),  # they may be two PCRs
        ("AA", lab(2, 8, 3, 30), 5.041 * (2 * 2**2) ** 0.5),
        ("AB", lab(2, 8, 3, 30), 3.646 * (2 * 3**2 + 2 * 2**2) ** 0.5),
        (("", ""), lab(2, 8, 3, 30), 3.646 * (2 * 3**2 + 2 * 2**2) ** 0.5),
        (("", ""), lab(run_sd=2, run_df=8), 5.041 * (2 * 2**2) ** 0.5),  # the scatter is of such wells
        ("AB", lab(pcr_sd=3, pcr_df=30), 3.646 * (2 * 3**2) ** 0.5),  # it includes a run's
        ("AA", lab(run_sd=0.1, run_df=30), 5),  # however steady the lab
    ],
)
def test_a_difference_is_flagged_just_past_its_limit(pcrs, scatter, limit):
    assert discordance(two_wells(pcrs, limit - 0.01), scatter, 0.1) == []
    [finding] = discordance(two_wells(pcrs, limit + 0.01), scatter, 0.1)
    assert (finding.status, finding.code, finding.sites) == ("review", "discordant", ("CpG1",))
    assert str(finding.text).endswith(f"scatter is {limit:.1f}.")


@pytest.mark.parametrize(
    ("pcrs", "scatter", "words"),
    [
        ("AA", lab(2, 8), "the runs of PCR A differ by 30.0 points at CpG1; the limit from the lab’s own"),
        ("AB", DEFAULT, "PCRs A and B differ by 30.0 points at CpG1; the limit from the default"),
        (("", ""), DEFAULT, "its wells differ by 30.0 points at CpG1; the limit from the default"),
    ],
)
def test_the_finding_says_what_differs(pcrs, scatter, words):
    assert str(discordance(two_wells(pcrs, 30), scatter, 0.1)[0].text).startswith(f"Discordant replicates: {words}")


def test_a_shift_of_all_sites_is_flagged_on_average_within_the_shared_chance():
    """Two sites and their mean are three comparisons, so 0.3% in all is 0.1% each."""
    scatter = Repeatability((Scatter(("CpG1", "CpG2"), 1, 8, None, 0), *lab(2, 8).scatters), 10)
    wells = [Replicate("A", "1", {"CpG1": 40, "CpG2": 50}), Replicate("A", "2", {"CpG1": 50, "CpG2": 56})]
    [finding] = discordance(wells, scatter, 0.3)
    assert str(finding.text).endswith("by 8.0 points on average; the limit from the lab’s own scatter is 7.1.")
    assert finding.sites == ("CpG1", "CpG2")


def test_the_worst_difference_is_the_one_reported():
    wells = [Replicate(pcr, "1", {"CpG1": value}) for pcr, value in (("A", 40), ("B", 38), ("C", 70))]
    assert "PCRs B and C differ by 32.0" in str(discordance(wells, DEFAULT, 0.1)[0].text)


def test_sound_samples_are_rarely_flagged_under_their_own_scatter():
    people = simulated(400, 1, pcrs=3, runs=2).samples
    scatter = repeatability(sample.replicates for sample in people)
    assert sum(bool(discordance(sample.replicates, scatter, 0.1)) for sample in people) <= 2
    wells = [Replicate(pcr, "1", {"CpG1": value}) for pcr, value in (("A", 45.1), ("B", 45.6), ("C", 60.1))]
    assert "Discordant" in str(discordance(wells, scatter, 0.1)[0].text)


def test_a_sample_is_put_in_review_by_the_labs_scatter_and_rate_of_false_alarms():
    run = plate(well("X", 40, 50, pcr="A"), well("X", 46, 50, pcr="A"))
    assert first_sample(run).findings == ()
    assert findings_of(first_sample(run, scatter=lab(0.5, 30))) == [("review", "discordant")]
    assert findings_of(first_sample(run, limits=Limits(false_alarms=5))) == [("review", "discordant")]


def test_a_difference_inside_the_normal_limit_does_not_load_scipy():
    script = """
import sys
from epiage_desktop.domain.quality.limits import Repeatability, Scatter
from epiage_desktop.domain.quality.sample import Replicate
from epiage_desktop.science.quality.discordance import discordance
wells = [Replicate("A", "1", {"CpG1": 40}), Replicate("A", "2", {"CpG1": 48})]
print(discordance(wells, Repeatability((Scatter(("CpG1",), 2, 8, None, 0),)), 0.1), "scipy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[] False"
