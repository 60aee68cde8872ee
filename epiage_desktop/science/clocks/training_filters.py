"""The samples and probes that Pipek and Csabai 2023 train on (section 2.2).

`betas` is probes x samples, with NaN for a missing beta. `studies` holds the number of each sample's study.
"""

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.domain.common.messages import Text, message
from epiage_desktop.science.clocks.elastic_net import Singles
from epiage_desktop.science.common.metrics import Indices

# The paper's limits.
LEAST_MEAN_CORRELATION = 0.9
LEAST_MAXIMUM = 0.96
MOSTLY_MISSING = 0.9  # share of the samples
MOST_STUDIES_WITHOUT_PROBE = 1

LEAST_NORM = 1e-9  # so that a sample whose betas are all alike is not divided by zero


def sample_faults(betas: Singles, studies: Indices) -> list[Text]:
    """For each sample, why the paper's filters drop it. Empty if they keep it."""
    faults: list[Text] = [""] * len(studies)
    for study in np.unique(studies):
        members = np.flatnonzero(studies == study)
        study_betas = betas.take(members, axis=1)
        maxima = np.fmax.reduce(study_betas, axis=0).tolist()
        correlations = _mean_correlations(study_betas)
        for sample, correlation, maximum in zip(members.tolist(), correlations, maxima, strict=True):
            faults[sample] = _fault(correlation, maximum)
    return faults


def _fault(correlation: float, maximum: float) -> Text:
    # Written with "not", so that NaN fails.
    if not correlation >= LEAST_MEAN_CORRELATION:
        return message("training.low-correlation", correlation=correlation, limit=LEAST_MEAN_CORRELATION)
    if not maximum >= np.float32(LEAST_MAXIMUM):  # in single precision, as the betas are
        return message("training.low-maximum", beta=maximum, limit=LEAST_MAXIMUM)
    return ""


def _mean_correlations(betas: Singles) -> list[float]:
    """Each sample's mean Pearson correlation with the others. A missing beta counts as its probe's mean.

    Centred and scaled to length 1, two samples correlate by their dot product. A sample's dot product with the sum
    of all is then the sum of its correlations, so no table of all pairs is needed.
    """
    sample_count = betas.shape[1]
    if sample_count == 1:
        return [1.0]
    is_missing = np.isnan(betas)
    probe_means = np.nansum(betas, axis=1) / np.maximum((~is_missing).sum(axis=1), 1)
    is_ever_measured = ~is_missing.all(axis=1)
    profiles = np.where(is_missing, probe_means[:, None].astype(np.float32), betas)[is_ever_measured]
    profiles -= profiles.mean(axis=0)
    profiles /= np.maximum(np.linalg.norm(profiles, axis=0), LEAST_NORM)
    sums_without_self = profiles.sum(axis=1) @ profiles - 1
    return list((sums_without_self / (sample_count - 1)).tolist())


def measured_probes(betas: Singles, studies: Indices) -> NDArray[np.bool_]:
    """For each probe, False if it is mostly missing, either overall or in several studies."""
    is_missing = np.isnan(betas)
    studies_without_probe = np.zeros(len(betas), int)
    for study in np.unique(studies):
        studies_without_probe += is_missing[:, studies == study].mean(axis=1) >= MOSTLY_MISSING
    is_measured_overall = is_missing.mean(axis=1) < MOSTLY_MISSING
    return np.asarray(is_measured_overall & (studies_without_probe <= MOST_STUDIES_WITHOUT_PROBE))
