"""Array clocks: ages from betas, and the reasons to doubt or withhold one. No sample affects another.

Pipek and Csabai 2023, J Math Chem, doi 10.1007/s10910-022-01381-4, sections 2.3 and 2.4.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.domain.arrays.array import ArrayExtract, ArraySample, ClockAge
from epiage_desktop.domain.arrays.clock import Clock, ProbeReference
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.quality.finding import Finding

Floats = NDArray[np.float64]

MOST_FILLED = 10  # percent of a clock's probes
LEAST_CORRELATION = 0.8
LEAST_PROFILE = 30  # probes, for a correlation to mean anything
CONTRAST = (0.6, 1.6)  # the slope of betas on the reference means, which a correlation cannot see
PLAUSIBLE = (-1.0, 122.0)


def transformed(ages: Floats, adult_age: float) -> Floats:
    """Horvath's transform: logarithmic up to the adult age, and linear after it."""
    scaled = (ages + 1) / (adult_age + 1)
    return np.where(scaled <= 1, np.log(scaled), scaled - 1)


def years(scores: Floats, adult_age: float | None, unit: str = "years") -> Floats:
    if adult_age is not None:
        scores = (adult_age + 1) * np.where(scores < 0, np.exp(np.minimum(scores, 0)), scores + 1) - 1
    return scores / 12 if unit == "months" else scores


def clock_ages(clock: Clock, betas: Floats) -> Floats:
    """Years, from samples x the clock's probes in its own order."""
    # Not a matrix product, whose rounding depends on how many samples there are.
    terms = np.ascontiguousarray(betas * np.array(list(clock.weights.values())))
    return years(clock.intercept + terms.sum(axis=1), clock.adult_age, clock.unit)


def answer_at_means(clock: Clock) -> float | None:
    """What `Clock.known_answer` must be; None where a probe has no mean."""
    if not clock.weights.keys() <= clock.means.keys():
        return None
    return float(clock_ages(clock, np.array([[clock.means[probe] for probe in clock.weights]]))[0])


def unchecked_ages(extract: ArrayExtract, clock: Clock) -> list[float]:
    """Each sample's age with its gaps filled, whatever a check would say of it. NaN where a gap cannot be filled."""
    column_of = {probe: column for column, probe in enumerate(extract.probes)}
    measured = np.array([(*sample.betas, None) for sample in extract.samples], float)
    betas = measured[:, [column_of.get(probe, -1) for probe in clock.weights]]
    means = [clock.means.get(probe, np.nan) for probe in clock.weights]
    return list(clock_ages(clock, np.where(np.isnan(betas), means, betas)).tolist())


class Profiles:
    """An extract's samples, each compared with the reference means."""

    def __init__(self, extract: ArrayExtract, reference: ProbeReference) -> None:
        self._extract, self._reference = extract, reference
        self._column = {probe: column for column, probe in enumerate(extract.probes)}
        self._betas = np.full((len(extract.samples), len(extract.probes) + 1), np.nan)  # the last is any absent probe
        for row, sample in enumerate(extract.samples):
            self._betas[row, :-1] = sample.betas
        means = np.array([reference.means[probe] for probe in reference.profile])
        self.correlations: list[float | None] = []
        self._scatter: list[float] = []
        self._findings: list[list[Finding]] = []
        for sample, betas in zip(extract.samples, self.of(reference.profile), strict=True):
            found = ~np.isnan(betas)
            correlation, slope, scatter = _compare(betas[found], means[found])
            self.correlations.append(None if sample.fault else correlation)
            self._scatter.append(scatter)
            self._findings.append(_sample_findings(sample, correlation, slope))

    def of(self, probes: Sequence[str]) -> Floats:
        """Samples x `probes`, with NaN for a missing beta."""
        return self._betas[:, [self._column.get(probe, -1) for probe in probes]]

    def ages(self, clock: Clock) -> list[ClockAge]:
        probes = list(clock.weights)
        betas = self.of(probes)
        missing = np.isnan(betas)
        ages = clock_ages(clock, np.where(missing, [clock.means.get(probe, np.nan) for probe in probes], betas))
        results = []
        for row, (age, count) in enumerate(zip(ages.tolist(), missing.sum(axis=1).tolist(), strict=True)):
            findings = list(self._findings[row])
            if 100 * count > MOST_FILLED * len(probes):
                share = f"{count} of the clock's {len(probes)} probes ({count / len(probes):.1%}) are missing"
                findings.append(Finding("withheld", "probes", f"{share}; the limit is {MOST_FILLED}%."))
            elif count:
                lacking = [probes[column] for column in np.flatnonzero(missing[row])]
                findings += self._fill_findings(clock, lacking, age, row)
            if withheld := tuple(finding for finding in findings if finding.status == "withheld"):
                results.append(ClockAge(None, count, withheld))
                continue
            if not PLAUSIBLE[0] <= age <= PLAUSIBLE[1]:
                text = "No person has this age. Check the sample, and the clock's transform and unit."
                findings.append(Finding("review", "implausible", text))
            results.append(ClockAge(age, count, tuple(findings)))
        return results

    def _fill_findings(self, clock: Clock, lacking: list[str], age: float, row: int) -> list[Finding]:
        if unknown := [probe for probe in lacking if probe not in clock.means]:
            names = ", ".join(unknown[:3]) + (f" and {len(unknown) - 3} more" if len(unknown) > 3 else "")
            return [Finding("withheld", "no means", f"The clock has no reference mean with which to fill {names}.")]
        platform, gaps = self._known_gaps(clock, set(lacking))
        filled = f"Filled {len(lacking)} of {len(clock.weights)} probes ({len(lacking) / len(clock.weights):.1%})"
        if not (beyond := len(set(lacking) - gaps)):
            return [Finding("ok", "known gaps", f"{filled} with reference means: those that {platform} lacks.")]
        reach = fill_reach(clock, lacking, age, self._scatter[row])
        among = f", {beyond} beyond those that {platform} lacks" if gaps else ""
        text = f"{filled} with reference means{among}. That could move the age by about {reach:.1f} years either way."
        return [Finding("review", "filled", text)]

    def _known_gaps(self, clock: Clock, lacking: set[str]) -> tuple[str, set[str]]:
        """The missing probes that the platform never had. A table of unknown platform must lack a whole set."""
        stated = self._extract.file.platform
        platform, known = "", set[str]()
        for name, dropped in self._reference.gaps.items():  # oldest first; a later platform keeps the earlier gaps
            gaps = clock.weights.keys() & dropped
            # EPICv2 with its twins merged and its poor probes filtered has as few as EPIC.
            if stated.startswith(name) or (stated in ("", "EPIC") and gaps <= lacking):
                platform, known = (name, known | gaps & lacking) if gaps & lacking else (platform, known)
        return platform, known


def fill_reach(clock: Clock, lacking: Sequence[str], age: float, scatter: float) -> float:
    """How many years the fills could move an age, 19 times in 20.

    Each missing beta is taken to stray from its mean m as the sample's measured ones do: by `scatter` x sqrt(m(1 - m)).
    """
    variance = sum(clock.weights[probe] ** 2 * clock.means[probe] * (1 - clock.means[probe]) for probe in lacking)
    step = 1.96 * scatter * math.sqrt(variance)
    score = np.array([age * 12 if clock.unit == "months" else age])
    if clock.adult_age is not None:
        score = transformed(np.maximum(score, -1 + 1e-9), clock.adult_age)
    return max(float(years(score + step, clock.adult_age, clock.unit)[0]) - age, 0.1)


def _compare(betas: Floats, means: Floats) -> tuple[float | None, float, float]:
    """Correlation, slope and scatter of a sample about the reference means."""
    if len(betas) < LEAST_PROFILE:
        return None, 1.0, 0.3
    x, y = means - means.mean(), betas - betas.mean()
    covariance, spread = float(x @ y), float(x @ x)
    scatter = math.sqrt(np.mean((betas - means) ** 2 / (means * (1 - means))))
    return covariance / math.sqrt(spread * max(float(y @ y), 1e-12)), covariance / spread, scatter


def _sample_findings(sample: ArraySample, correlation: float | None, slope: float) -> list[Finding]:
    if sample.fault:
        return [Finding("withheld", "scale", sample.fault)]
    findings = []
    if folded(organism := sample.facts.get("organism", "human")) not in ("homo sapiens", "human"):
        findings.append(Finding("withheld", "organism", f"The file gives the organism as {organism}."))
    if correlation is None:
        text = (
            f"With fewer than {LEAST_PROFILE} reference probes, it was not checked to be a human methylation profile."
        )
        findings.append(Finding("review", "profile", text))
    elif correlation < LEAST_CORRELATION:
        figure = math.floor(correlation * 1000 + 1e-6) / 1000  # never rounded up to the limit
        text = f"its correlation with the reference means is {figure:.3f}, and the limit is {LEAST_CORRELATION}."
        findings.append(Finding("withheld", "profile", f"Not a human methylation profile: {text}"))
    elif not CONTRAST[0] <= slope <= CONTRAST[1]:
        text = f"The betas span {slope:.2f} times the range of the reference means: a failed array, or a wrong scale."
        findings.append(Finding("withheld", "contrast", text))
    if sample.rescaled_from:
        low, high = sample.rescaled_from
        text = f"Rescaled to 0 to 1 from {low:.4g} to {high:.4g}."
        if low < -0.05 or high > 1.05:
            findings.append(Finding("review", "rescaled", f"{text} If these were M-values, the age is wrong."))
        else:
            findings.append(Finding("ok", "rescaled", text))
    if sample.undetected:
        text = f"Probes counted as missing for their detection p-value: {sample.undetected}."
        findings.append(Finding("ok", "undetected", text))
    return findings
