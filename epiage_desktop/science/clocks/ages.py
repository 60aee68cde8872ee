"""The arithmetic of array clocks: from betas to ages. No sample affects another's age.

Pipek and Csabai 2023, J Math Chem, doi 10.1007/s10910-022-01381-4, sections 2.3 and 2.4.
"""

from collections.abc import Sequence

import numpy as np

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.arrays.clock import KNOWN_ANSWER_TOLERANCE, AgeUnit, Clock
from epiage_desktop.science.common.metrics import Floats

MONTHS_PER_YEAR = 12


class Betas:
    """An extract's betas, to be looked up by probe."""

    def __init__(self, extract: ArrayExtract) -> None:
        self._column_of = {probe: column for column, probe in enumerate(extract.probes)}
        # A last column of NaN stands for every probe that the file does not list.
        self._unlisted_column = len(extract.probes)
        self._table = np.full((len(extract.samples), len(extract.probes) + 1), np.nan)
        for row, sample in enumerate(extract.samples):
            self._table[row, : self._unlisted_column] = sample.betas

    def of(self, probes: Sequence[str]) -> Floats:
        """Samples x `probes`, with NaN for a missing beta."""
        columns = [self._column_of.get(probe, self._unlisted_column) for probe in probes]
        return self._table[:, columns]


def transformed(ages: Floats, adult_age: float) -> Floats:
    """Horvath's transform, for ages of any shape: logarithmic up to the adult age, and linear after it.

    With x = (age + 1) / (adult age + 1), the score is log(x) up to x = 1, and x - 1 above.
    """
    scaled = (ages + 1) / (adult_age + 1)
    return np.where(scaled <= 1, np.log(scaled), scaled - 1)


def years(scores: Floats, adult_age: float | None, unit: AgeUnit = "years") -> Floats:
    """Ages in years, in the shape of `scores`. It undoes `transformed`, unless `adult_age` is None."""
    ages = scores
    if adult_age is not None:
        # Both branches are computed for every score, and the exponential of a large one would overflow.
        scaled = np.where(scores < 0, np.exp(np.minimum(scores, 0)), scores + 1)
        ages = (adult_age + 1) * scaled - 1
    if unit == "months":
        return ages / MONTHS_PER_YEAR
    return ages


def clock_ages(clock: Clock, betas: Floats) -> Floats:
    """Each sample's age in years. `betas` is samples x the clock's probes, in the clock's order.

    A missing beta is filled with the clock's mean for that probe. The age is NaN if the clock has none.
    """
    weights = np.array(list(clock.weights.values()))
    means = [clock.means.get(probe, np.nan) for probe in clock.weights]
    filled = np.where(np.isnan(betas), means, betas)
    # Not a matrix product, whose rounding depends on how many samples there are.
    terms = np.ascontiguousarray(filled * weights)
    return years(clock.intercept + terms.sum(axis=1), clock.adult_age, clock.unit)


def unchecked_ages(extract: ArrayExtract, clock: Clock) -> list[float]:
    """Each sample's age with its gaps filled, whatever a check would say of it. NaN where a gap cannot be filled."""
    betas = Betas(extract).of(list(clock.weights))
    return list(clock_ages(clock, betas).tolist())


def answer_at_means(clock: Clock) -> float | None:
    """What `Clock.known_answer` must be; None where a probe has no mean."""
    if any(probe not in clock.means for probe in clock.weights):
        return None
    sample_at_means = np.array([[clock.means[probe] for probe in clock.weights]])
    return float(clock_ages(clock, sample_at_means)[0])


def contradicts_known_answer(clock: Clock) -> bool:
    """Whether the clock states a known answer that its coefficients and means do not give."""
    if clock.known_answer is None:
        return False
    answer = answer_at_means(clock)
    return answer is None or abs(answer - clock.known_answer) > KNOWN_ANSWER_TOLERANCE
