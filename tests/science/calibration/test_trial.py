import numpy as np
from msgspec.structs import replace

from epiage_desktop.domain.method.model import straight_line
from epiage_desktop.domain.quality.sample import ONE_WELL
from epiage_desktop.science.calibration.procedures import Recipe, line_calibrated, unchanged
from epiage_desktop.science.calibration.trial import run_trial
from epiage_desktop.science.donors.donors import donors_of
from tests.science.lab import simulated

SITES = ("CpG7",)
LINE = straight_line(SITES, -30.0, [1.1])
SAMPLES = simulated(50, 0, 2, 1, sites=SITES).samples
DONORS = donors_of(SAMPLES, SITES, ONE_WELL)


def calibrated_trial(donors):
    return run_trial(line_calibrated("A line", LINE, donors), donors, seed=0)


def test_no_fit_is_tested_on_a_well_of_a_donor_whom_it_saw():
    overlaps = []

    def held_out(splits):
        for split in splits:
            overlaps.append(np.intersect1d(split.training_donors, DONORS.donor_of_row[split.test_rows]).size)
        return [DONORS.ages[split.test_rows] for split in splits]

    run_trial(Recipe("A spy", LINE, held_out), DONORS, seed=0)
    assert overlaps == [0] * (10 + 45 + 2 * 10)  # the folds, their pairs, and two smaller sizes


def test_a_donors_own_age_moves_neither_their_estimate_nor_their_interval():
    oldest = int(DONORS.people.ages.argmax())
    samples = list(SAMPLES)
    samples[oldest] = replace(samples[oldest], age=110.0)  # still the oldest, so the folds stay the same
    before = calibrated_trial(DONORS)
    after = calibrated_trial(donors_of(samples, SITES, ONE_WELL))
    theirs = DONORS.donor_of_row == oldest
    assert after.estimates[theirs].tolist() == before.estimates[theirs].tolist()
    assert after.lower[:, theirs].tolist() == before.lower[:, theirs].tolist()
    assert after.upper[:, theirs].tolist() == before.upper[:, theirs].tolist()
    assert after.estimates[~theirs].tolist() != before.estimates[~theirs].tolist()


def test_no_estimate_is_below_zero():
    recipe = unchanged("Far too young", straight_line(SITES, -500.0, [1.0]), DONORS)
    assert set(run_trial(recipe, DONORS, seed=0).estimates) == {0}


def test_only_a_recipe_that_learns_has_a_learning_curve():
    assert [point.count for point in calibrated_trial(DONORS).by_donors] == [15, 30, 45]
    assert run_trial(unchanged("A line", LINE, DONORS), DONORS, seed=0).by_donors == ()
