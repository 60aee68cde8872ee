"""How far a profile lies from those that a method was validated on. NumPy alone."""

from collections.abc import Sequence

import numpy as np

from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.method import Envelope
from epiage_desktop.science.common.metrics import Floats

LEAST_SD = 0.5  # percentage points: no instrument repeats itself better
# The normal law's 99.99% point is near sqrt(sites) + 2.8. Real profiles have heavier tails.
LIMIT_MARGIN = 4


def fit_envelope(sites: tuple[str, ...], means: Floats, wells: Floats) -> Envelope:
    """`means` is donors x sites. `wells` (wells x sites) are their single wells, which scatter as a sample's will.

    The covariance is shrunk towards its diagonal, after Schäfer and Strimmer 2005, by a share that the counts set.
    """
    donor_count, site_count = means.shape
    centre = means.mean(axis=0)
    covariance = (wells - centre).T @ (wells - centre) / len(wells) * donor_count / (donor_count - 1)
    axes = _principal_axes(covariance)

    # Few donors understate the small axes. So all but the first, which is age, give a share to each site's own scatter.
    shrinkage = site_count / (site_count + donor_count / 2)
    site_variances = shrinkage * (axes[1:] ** 2).sum(axis=0) + LEAST_SD**2
    axes[1:] *= np.sqrt(1 - shrinkage)

    # A new person lies further from an estimated centre than the donors who set it.
    allowance_for_few_donors = np.sqrt(1 + (site_count + 2) / donor_count)
    return Envelope(
        sites,
        centre=tuple(centre.tolist()),
        axes=tuple(tuple(axis) for axis in axes.tolist()),
        variances=tuple(site_variances.tolist()),
        limit=float((np.sqrt(site_count) + LIMIT_MARGIN) * allowance_for_few_donors),
    )


def _principal_axes(covariance: Floats) -> Floats:
    """Axes x sites, the longest first: those of the correlations, each one standard deviation long, in percent."""
    sd = np.sqrt(np.maximum(covariance.diagonal(), LEAST_SD**2))
    variances, directions = np.linalg.eigh(covariance / np.outer(sd, sd))
    shortest_first = (directions * np.sqrt(np.maximum(variances, 0))).T
    return np.asarray(shortest_first[::-1] * sd)


def distances(envelope: Envelope, values: Floats, sites: Sequence[str]) -> Floats:
    """The distance (Mahalanobis 1936) of each row of `values` (samples x `sites`) from the envelope's centre."""
    columns = [envelope.sites.index(site) for site in sites]
    axes = np.array(envelope.axes).reshape(-1, len(envelope.sites))[:, columns]
    covariance = axes.T @ axes + np.diag(np.array(envelope.variances)[columns])
    whitening = np.linalg.inv(np.linalg.cholesky(covariance))
    offsets = values - np.array(envelope.centre)[columns]

    # offsets @ whitening.T, one site at a time: a matrix product's rounding would depend on the size of the batch.
    whitened = np.zeros_like(offsets, order="C")
    for site_offsets, site_weights in zip(offsets.T, whitening.T, strict=True):
        whitened += site_offsets[:, None] * site_weights
    return np.asarray(np.sqrt((whitened**2).sum(axis=1)))


def reversals(sites: Sequence[str], assay: Assay | None = None) -> list[list[int]]:
    """The column orders that undo a reading in the wrong direction: of all sites, of every kind of well, or of one."""
    position_maps = assay.maps if assay else ()
    sites_by_well = []
    for position_map in position_maps:
        sites_by_well.append([site for site in position_map.sites if site is not None and site in sites])

    candidates = [_order_reversing([sites], sites), _order_reversing(sites_by_well, sites)]
    candidates += [_order_reversing([well_sites], sites) for well_sites in sites_by_well]
    unchanged = list(range(len(sites)))
    orders = []
    for order in candidates:
        if order != unchanged and order not in orders:
            orders.append(order)
    return orders


def _order_reversing(groups: Sequence[Sequence[str]], sites: Sequence[str]) -> list[int]:
    """The order of the columns of `sites` in which each group of them runs backwards."""
    opposite: dict[str, str] = {}
    for group in groups:
        opposite.update(zip(group, reversed(group), strict=True))
    return [sites.index(opposite.get(site, site)) for site in sites]
