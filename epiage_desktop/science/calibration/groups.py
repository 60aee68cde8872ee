"""A trial's errors and coverage: for all donors, by age, by estimate and by replicate scheme."""

from dataclasses import dataclass
from math import inf

import numpy as np

from epiage_desktop.domain.method.assessment import Coverage, Group
from epiage_desktop.domain.method.method import LEVELS
from epiage_desktop.domain.quality.sample import Scheme
from epiage_desktop.science.calibration.accuracy import accuracy, percent_of_donors
from epiage_desktop.science.calibration.trial import Trial
from epiage_desktop.science.common.metrics import Indices
from epiage_desktop.science.donors.donors import Donors

# From the first age up to, but without, the second.
AGE_BANDS = {
    "under 20": (0, 20),
    "20 to 39": (20, 40),
    "40 to 59": (40, 60),
    "60 to 79": (60, 80),
    "80 or over": (80, inf),
}


@dataclass(frozen=True)
class Groups:
    donors: Donors
    trial: Trial
    seed: int

    def overall(self) -> Group:
        label = f"All donors, {self.donors.scheme}" if self.donors.scheme else "All donors"
        return self._group(label, self.donors.quoted_rows)

    def by_age(self) -> tuple[Group, ...]:
        """The bands that have a donor."""
        rows = self.donors.quoted_rows
        ages = self.donors.ages[rows]
        groups = []
        for label, (start, end) in AGE_BANDS.items():
            in_band = (start <= ages) & (ages < end)
            if in_band.any():
                groups.append(self._group(label, rows[in_band]))
        return tuple(groups)

    def by_estimate(self) -> tuple[Group, ...]:
        """The lowest, middle and highest third of the estimates."""
        rows = self.donors.quoted_rows
        lowest_first = rows[np.argsort(self.trial.estimates[rows], kind="stable")]
        groups = []
        for third in np.array_split(lowest_first, 3):
            estimates = self.trial.estimates[third]
            groups.append(self._group(f"{estimates[0]:.0f} to {estimates[-1]:.0f}", third))
        return tuple(groups)

    def by_scheme(self) -> tuple[Group, ...]:
        schemes = self.donors.validated_schemes
        return tuple(self._group(str(scheme), self.donors.rows[scheme], scheme) for scheme in schemes)

    def _group(self, label: str, rows: Indices, scheme: Scheme | None = None) -> Group:
        return Group(
            label,
            accuracy=accuracy(self.donors, rows, self.trial.estimates, self.seed),
            coverage=self._coverage(rows),
            width=self._mean_closed_width(rows),
            scheme=scheme,
        )

    def _coverage(self, rows: Indices) -> tuple[Coverage, ...]:
        ages = self.donors.ages[rows]
        is_inside = (self.trial.lower[:, rows] <= ages) & (ages <= self.trial.upper[:, rows])  # levels x rows
        shares = np.average(is_inside, axis=1, weights=self.donors.weights[rows])
        shares = np.minimum(shares, 1.0)  # which rounding can pass
        donor_count = self.donors.count_in(rows)
        return tuple(
            Coverage(level, inside=percent_of_donors(share, donor_count))
            for level, share in zip(LEVELS, shares.tolist(), strict=True)
        )

    def _mean_closed_width(self, rows: Indices) -> float | None:
        """At the highest level. None if every interval has an open end."""
        widths = self.trial.upper[-1, rows] - self.trial.lower[-1, rows]
        is_closed = np.isfinite(widths)
        if not is_closed.any():
            return None
        return float(np.average(widths[is_closed], weights=self.donors.weights[rows][is_closed]))
