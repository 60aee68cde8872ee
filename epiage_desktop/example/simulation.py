"""A SIMULATED ELOVL2 lab. No number here was measured.

The settings were chosen to come near Garali et al. 2020: r of 0.85 to 0.91 per CpG (Table 1), a second PCR
that helps more than a second run, and CpG1 to CpG3 reading high in the new lab (Table 3).
"""

import numpy as np

from epiage_desktop.science.common.metrics import Floats

# One value for each of the 7 CpGs. Methylation and its standard deviations are in percent.
AT_BIRTH = np.array([24.0, 8.0, 40.0, 17.0, 5.0, 12.0, 30.0])
AT_NINETY = np.array([66.0, 52.0, 86.0, 78.0, 52.0, 70.0, 88.0])
CURVATURE = np.array([0.85, 1.0, 0.7, 0.8, 1.15, 1.0, 0.75])  # the power of age; 1 is a straight line
PERSON_SD = np.array([4.6, 6.0, 6.3, 8.9, 5.8, 6.2, 7.3])  # at the age of 50
LAB_OFFSET = np.array([4.0, 3.5, 4.0, 0.5, 0.0, 0.0, -0.5])  # of the example lab from the reference set
PCR_BIAS = np.linspace(0.7, 0.9, len(AT_BIRTH))  # how well methylated DNA amplifies, where unmethylated DNA is 1

PCR_SD = 1.7  # moves all the CpGs of a PCR together
PCR_SITE_SD = 0.8  # moves one CpG of a PCR
RUN_SD = 0.9  # moves one CpG of one sequencing run

# What the 0% standard reads, and how much more the 100% standard does.
BACKGROUND = 1.5
SPAN = 95.5

BETA_NOISE = 0.1  # a standard deviation, as a share of the probe's room to move


def people(ages: Floats, random: np.random.Generator) -> Floats:
    """True methylation in percent, people x 7 CpGs. Older people stray further from their age."""
    apparent_ages = np.maximum(ages + random.normal(0, 1 + 0.07 * ages), 0)
    curve = AT_BIRTH + (AT_NINETY - AT_BIRTH) * (apparent_ages[:, None] / 90) ** CURVATURE
    scatter = PERSON_SD * (0.5 + ages[:, None] / 100)
    return np.asarray(np.clip(curve + random.normal(0, scatter), 0, 100))


def wells(truth: Floats, pcrs: int, runs: int, random: np.random.Generator, spread: float = 1) -> Floats:
    """What the instrument reads for one DNA, PCRs x runs x CpGs. `spread` scales every error."""
    sites = len(truth)
    pcr_errors = random.normal(0, PCR_SD, (pcrs, 1, 1))
    site_errors = random.normal(0, PCR_SITE_SD, (pcrs, 1, sites))
    run_errors = random.normal(0, RUN_SD, (pcrs, runs, sites))
    return np.clip(truth + spread * (pcr_errors + site_errors + run_errors), 0, 100)


def standard(percent: float) -> Floats:
    """The 7 CpGs of a methylation standard, after a PCR that slightly favours unmethylated DNA.

    A methylated share s, amplified with the bias b, becomes bs / (bs + 1 - s).
    """
    share = percent / 100
    return BACKGROUND + SPAN * PCR_BIAS * share / (PCR_BIAS * share + 1 - share)


def arrays(scores: Floats, weights: Floats, means: Floats, random: np.random.Generator) -> Floats:
    """Betas near `means`, samples x probes, whose weighted sums come near `scores` (samples x clocks).

    `weights` is probes x clocks. A probe moves in step with its room to move, so that betas stay within 0 to 1.
    """
    room = means * (1 - means)
    betas = means + random.normal(0, BETA_NOISE, (len(scores), len(means))) * room
    directions = weights * room[:, None] ** 2
    # Clocks x probes: the change that adds 1 to one clock's score, and nothing to the others'.
    unit_moves = np.linalg.solve(weights.T @ directions, directions.T)
    betas += (scores - betas @ weights) @ unit_moves
    return np.clip(betas, 0.001, 0.999)
