import numpy as np
import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.quality.sample import ONE_WELL, PAPER_SCHEMES, Scheme
from epiage_desktop.science.donors.donors import deal, donors_of, schemes_of
from tests.science.lab import simulated

SITES = ("CpG1", "CpG5")


def samples(count, pcrs, runs):
    return simulated(count, 0, pcrs, runs, sites=SITES).samples


def test_a_scheme_has_a_row_for_every_subset_of_a_donors_wells():
    donors = donors_of(samples(1, 3, 2), SITES, None, PAPER_SCHEMES)
    row_counts = {str(scheme): len(rows) for scheme, rows in donors.rows.items()}
    assert row_counts == {"None": 1, "1x1": 6, "1x2": 3, "2x1": 12, "3x1": 8, "3x2": 1}


def test_each_donor_weighs_the_same_however_many_wells_they_have():
    donors = donors_of(samples(1, 2, 2) + samples(1, 1, 1), SITES, None, [ONE_WELL])
    rows = donors.rows[ONE_WELL]
    assert donors.donor_of_row[rows].tolist() == [0, 0, 0, 0, 1]
    assert donors.weights[rows].tolist() == [0.25, 0.25, 0.25, 0.25, 1]


def test_single_wells_allow_no_other_scheme():
    assert donors_of(samples(20, 1, 1), SITES, None, PAPER_SCHEMES).validated_schemes == [ONE_WELL]


def test_a_scheme_that_twenty_donors_have_can_be_quoted():
    donors = donors_of(samples(20, 2, 1) + samples(5, 1, 1), SITES, Scheme(2, 1))
    assert donors.donor_of_row[donors.quoted_rows].tolist() == list(range(20))


@pytest.mark.parametrize("count", [0, 19])
def test_a_scheme_that_fewer_have_is_refused(count):
    people = samples(19, 2, 1)[:count] + samples(20, 1, 1)
    with pytest.raises(Refusal, match=f"^{count} donors have the replicates of scheme 2x1"):
        donors_of(people, SITES, Scheme(2, 1))


def test_the_design_that_most_donors_have_is_validated_beside_the_papers():
    schemes = schemes_of(samples(2, 4, 3) + samples(1, 5, 1))
    assert schemes - set(PAPER_SCHEMES) == {Scheme(2, 2), Scheme(4, 1), Scheme(4, 3)}


def test_every_fold_is_dealt_one_donor_of_each_decade():
    ages = np.random.default_rng(0).permutation(np.arange(20.0, 60.0))
    fold_of_donor = deal(ages, folds=10, seed=1)
    assert [sorted(ages[fold_of_donor == fold] // 10) for fold in range(10)] == [[2, 3, 4, 5]] * 10
