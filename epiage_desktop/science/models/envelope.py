"""How far a profile lies from those that a method was validated on. NumPy alone."""

from collections.abc import Sequence

import numpy as np

from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.method import Envelope
from epiage_desktop.science.common.metrics import Floats

LEAST_SD = 0.5  # percentage points: no instrument repeats itself better


def fit_envelope(sites: tuple[str, ...], means: Floats, wells: Floats) -> Envelope:
    """`means` has a row per donor. `wells` are their single wells, which scatter as a sample's single well will."""
    donors, count = means.shape
    centre = means.mean(axis=0)
    covariance = (wells - centre).T @ (wells - centre) / len(wells) * donors / (donors - 1)
    sd = np.sqrt(np.maximum(covariance.diagonal(), LEAST_SD**2))
    variances, axes = np.linalg.eigh(covariance / np.outer(sd, sd))
    axes = (axes * np.sqrt(np.maximum(variances, 0))).T[::-1] * sd
    # Few donors understate the small axes. So all but the first, which is age, give a share to each site's own scatter.
    shrinkage = count / (count + donors / 2)
    own = shrinkage * (axes[1:] ** 2).sum(axis=0) + LEAST_SD**2
    axes[1:] *= np.sqrt(1 - shrinkage)
    # Real profiles have heavier tails than the normal law, whose 99.99% point is near sqrt(sites) + 2.8.
    limit = (np.sqrt(count) + 4) * np.sqrt(1 + (count + 2) / donors)
    return Envelope(sites, tuple(centre.tolist()), tuple(map(tuple, axes.tolist())), tuple(own.tolist()), float(limit))


def distances(envelope: Envelope, values: Floats, sites: Sequence[str]) -> Floats:
    """Mahalanobis distances over `sites`, the columns of `values`. Each row's is the same in any batch."""
    at = [envelope.sites.index(site) for site in sites]
    axes = np.array(envelope.axes).reshape(-1, len(envelope.sites))[:, at]
    whiten = np.linalg.inv(np.linalg.cholesky(axes.T @ axes + np.diag(np.array(envelope.variances)[at])))
    offsets = values - np.array(envelope.centre)[at]
    white = np.zeros_like(offsets, order="C")
    for offset, column in zip(offsets.T, whiten.T, strict=True):
        white += offset[:, None] * column
    return np.asarray(np.sqrt((white**2).sum(axis=1)))


def reversals(sites: Sequence[str], assay: Assay | None = None) -> list[list[int]]:
    """The column orders that undo a reading in the wrong direction: of all sites, or of one kind of well."""
    wells = [[site for site in each.sites if site and site in sites] for each in (assay.maps if assay else ())]
    orders = []
    groupings: list[list[list[str]]] = [[list(sites)], wells, *([well] for well in wells)]
    for groups in groupings:
        swap = {site: other for group in groups for site, other in zip(group, reversed(group), strict=True)}
        order = [sites.index(swap.get(site, site)) for site in sites]
        if order != sorted(order) and order not in orders:
            orders.append(order)
    return orders
