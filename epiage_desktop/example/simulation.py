"""A SIMULATED ELOVL2 lab. No number here was measured.

The settings were chosen to come near Garali et al. 2020: r of 0.85 to 0.91 per CpG (Table 1), a second PCR
that helps more than a second run, and CpG1 to CpG3 reading high in the new lab (Table 3).
"""

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

AT_BIRTH = np.array([24.0, 8.0, 40.0, 17.0, 5.0, 12.0, 30.0])
AT_NINETY = np.array([66.0, 52.0, 86.0, 78.0, 52.0, 70.0, 88.0])
CURVATURE = np.array([0.85, 1.0, 0.7, 0.8, 1.15, 1.0, 0.75])
PERSON_SD = np.array([4.6, 6.0, 6.3, 8.9, 5.8, 6.2, 7.3])
LAB_OFFSET = np.array([4.0, 3.5, 4.0, 0.5, 0.0, 0.0, -0.5])
PCR_SD, PCR_SITE_SD, RUN_SD = 1.7, 0.8, 0.9


def people(ages: Values, random: np.random.Generator) -> Values:
    """True methylation in percent, people x 7 CpGs."""
    apparent = np.maximum(ages + random.normal(0, 1 + 0.07 * ages), 0)
    curve = AT_BIRTH + (AT_NINETY - AT_BIRTH) * (apparent[:, None] / 90) ** CURVATURE
    scatter = PERSON_SD * (0.5 + ages[:, None] / 100)
    return np.asarray(np.clip(curve + random.normal(0, scatter), 0, 100))


def wells(truth: Values, pcrs: int, runs: int, random: np.random.Generator, spread: float = 1) -> Values:
    """What the instrument reads for one DNA, PCRs x runs x 7 CpGs. A PCR's error moves all its CpGs together."""
    sites = len(truth)
    pcr = random.normal(0, PCR_SD, (pcrs, 1, 1)) + random.normal(0, PCR_SITE_SD, (pcrs, 1, sites))
    return np.clip(truth + spread * (pcr + random.normal(0, RUN_SD, (pcrs, runs, sites))), 0, 100)


def standard(percent: float) -> Values:
    """A methylation standard after a PCR that slightly favours unmethylated DNA."""
    share, bias = percent / 100, np.linspace(0.7, 0.9, len(AT_BIRTH))
    return 1.5 + 95.5 * bias * share / (bias * share + 1 - share)


def arrays(scores: Values, weights: Values, means: Values, random: np.random.Generator) -> Values:
    """Betas near `means`, samples x probes, whose weighted sums come near `scores` (samples x clocks).

    `weights` is probes x clocks. A probe moves in step with its room to move, so that betas stay within 0 to 1.
    """
    room = means * (1 - means)
    betas = means + random.normal(0, 0.1, (len(scores), len(means))) * room
    directions = weights * room[:, None] ** 2
    betas += (scores - betas @ weights) @ np.linalg.solve(weights.T @ directions, directions.T)
    return np.clip(betas, 0.001, 0.999)
