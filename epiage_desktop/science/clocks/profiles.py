"""Each array's age under a clock, with the reasons to doubt or withhold it."""

import numpy as np

from epiage_desktop.domain.arrays.array import ArrayExtract, ClockAge
from epiage_desktop.domain.arrays.clock import Clock, ProbeReference
from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.science.clocks.ages import Betas, clock_ages
from epiage_desktop.science.clocks.array_checks import array_findings, likeness_to_reference
from epiage_desktop.science.clocks.missing_probes import fill_finding, fill_reach, known_gaps, reason_not_to_fill

YOUNGEST_PLAUSIBLE = -1.0  # years; a clock may date a sample to before birth
OLDEST_PLAUSIBLE = 122.0  # the longest life on record


class Profiles:
    """An extract's samples, each compared once with the reference means. A row is a sample's place in the extract."""

    def __init__(self, extract: ArrayExtract, reference: ProbeReference) -> None:
        self._extract = extract
        self._reference = reference
        self._betas = Betas(extract)
        means = np.array([reference.means[probe] for probe in reference.profile])
        self._likenesses = [likeness_to_reference(betas, means) for betas in self._betas.of(reference.profile)]
        self._array_findings = [
            array_findings(sample, likeness) for sample, likeness in zip(extract.samples, self._likenesses, strict=True)
        ]

    def correlation(self, row: int) -> float | None:
        """With the reference means. None if the sample has too few reference probes, or its values are no betas."""
        if self._extract.samples[row].fault:
            return None
        return self._likenesses[row].correlation

    def ages(self, clock: Clock) -> list[ClockAge]:
        """One for each row."""
        probes = list(clock.weights)
        betas = self._betas.of(probes)
        is_missing = np.isnan(betas)
        results = []
        for row, age in enumerate(clock_ages(clock, betas).tolist()):
            missing = [probes[column] for column in is_missing[row].nonzero()[0].tolist()]
            results.append(self._checked_age(clock, row, age, missing))
        return results

    def _checked_age(self, clock: Clock, row: int, age: float, missing: list[str]) -> ClockAge:
        findings = list(self._array_findings[row])
        if missing:
            findings.append(self._missing_probes_finding(clock, row, age, missing))
        reasons_to_withhold = tuple(finding for finding in findings if finding.status == "withheld")
        if reasons_to_withhold:
            return ClockAge(age=None, filled=len(missing), findings=reasons_to_withhold)
        if not YOUNGEST_PLAUSIBLE <= age <= OLDEST_PLAUSIBLE:
            findings.append(Finding("review", "implausible", message("clock-age.implausible")))
        return ClockAge(age=age, filled=len(missing), findings=tuple(findings))

    def _missing_probes_finding(self, clock: Clock, row: int, age: float, missing: list[str]) -> Finding:
        if finding := reason_not_to_fill(clock, missing):
            return finding
        gaps = known_gaps(clock, set(missing), self._extract.file.platform, self._reference)
        reach = fill_reach(clock, missing, age, self._likenesses[row].scatter)
        return fill_finding(clock, missing, gaps, reach)
