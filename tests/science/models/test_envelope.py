import numpy as np
import pytest
from msgspec.structs import replace
from scipy.spatial.distance import mahalanobis

from epiage_desktop.domain.measurement.assay import PositionMap
from epiage_desktop.domain.method.method import Envelope
from epiage_desktop.science.models.envelope import distances, fit_envelope, reversals
from tests.science.lab import assay_of

SITES = ("A", "B", "C")
ENVELOPE = Envelope(SITES, centre=(10, 20, 30), axes=((1, 2, 3),), variances=(4, 5, 6), limit=5)
COVARIANCE = np.array([[5, 2, 3], [2, 9, 6], [3, 6, 15]])


@pytest.mark.parametrize("columns", [[0, 1, 2], [2, 0]])
def test_the_distance_agrees_with_scipy_on_all_sites_or_some(columns):
    profile = np.array([14.0, 15.0, 33.0])[columns]
    inverse = np.linalg.inv(COVARIANCE[np.ix_(columns, columns)])
    expected = mahalanobis(profile, np.array(ENVELOPE.centre)[columns], inverse)
    assert distances(ENVELOPE, profile[None], [SITES[column] for column in columns]) == pytest.approx([expected])


def test_with_many_donors_the_envelope_has_their_covariance():
    wells = np.random.default_rng(0).multivariate_normal(ENVELOPE.centre, 10 * COVARIANCE, 3000)
    envelope = fit_envelope(SITES, wells, wells)
    axes = np.array(envelope.axes)
    assert axes.T @ axes + np.diag(envelope.variances) == pytest.approx(np.cov(wells.T), rel=0.01)


def test_a_site_that_never_varied_still_allows_the_instruments_scatter():
    wells = np.full((20, 1), 50.0)
    assert distances(fit_envelope(("A",), wells, wells), np.array([[51.0]]), ["A"]) == pytest.approx([2])


def test_one_site_cannot_be_reversed():
    assert reversals(["A"]) == []


def test_each_kind_of_well_can_be_reversed_alone_or_with_the_others():
    maps = (PositionMap(("A", None, "B"), "first"), PositionMap(("C", "D"), "second"))
    assay = replace(assay_of("ABCD"), maps=maps)
    assert reversals(list("ABCD"), assay) == [[3, 2, 1, 0], [1, 0, 3, 2], [1, 0, 2, 3], [0, 1, 3, 2]]
