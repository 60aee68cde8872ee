"""Computing a disclosed case's results again, in any installation.

The ages must come out as they were reported. The findings must too, unless the report was made under other checks:
then what this installation's checks would say is listed apart, and is no difference.
"""

from collections.abc import Iterator
from math import isclose
from pathlib import Path
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from epiage_desktop.domain.casework.case_file import Basis, CaseFile, Result
from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.hashes import method_hash
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.reports.quality.tables import FINDING_STATUS_NAMES
from epiage_desktop.science.results.estimate import unchecked_estimate
from epiage_desktop.science.results.results import results_of
from epiage_desktop.storage.bundle_file import read_bundle
from epiage_desktop.workflows.casework.signed_content import content_to_sign, has_same_checks, signed_basis, stands_for
from epiage_desktop.workflows.platforms.choice import steps_for

SAME_AGE_WITHIN = 1e-6  # years, since processors differ in the last bits of a sum


class Recomputed(NamedTuple):
    files: dict[str, CaseFile]  # by report
    differences: list[str]
    newer_checks: list[str]  # where they would now say something else

    @property
    def verdict(self) -> str:
        lines = self.differences or ["Every result was recomputed, and is as it was reported."]
        if self.newer_checks:
            heading = "This EpiAge has other checks than the one that made the report. Under its own checks:"
            lines = [*lines, heading, *self.newer_checks]
        return "\n".join(lines)


def recompute(path: Path) -> Recomputed:
    bundle, is_intact = read_bundle(path)
    files = {}
    differences = []
    newer_checks = []
    if not is_intact:
        differences.append("A file in the bundle was changed, added or removed: the checksums differ.")
    for report, reported in bundle.files.items():
        measured = steps_for(reported.basis.method.platform).measure(reported.basis)
        recomputed = results_of(reported.basis, measured, reported.stamps)
        if not _was_made_under_these_checks(reported):
            as_reported = _under_reported_checks(reported, recomputed)
            newer_checks += [f"{report}: {change}" for change in _changes(as_reported, recomputed)]
            recomputed = as_reported
        faults = [*_faults_of_identity(reported), *_faults_of_results(reported, recomputed)]
        differences += [f"{report}: {fault}" for fault in faults]
        files[report] = recomputed
    return Recomputed(files, differences, newer_checks)


def _was_made_under_these_checks(reported: CaseFile) -> bool:
    return reported.content is not UNSET and has_same_checks(reported.content, content_to_sign(reported))


def _estimates_by_sample(file: CaseFile) -> dict[str, Estimate]:
    return {result.sample.name: result.estimate for result in file.results}


def _under_reported_checks(reported: CaseFile, recomputed: CaseFile) -> CaseFile:
    """The report says which samples got an age, and from which wells. Each such age is computed again."""
    results = [replace(result, estimate=_estimate_again(reported.basis, result)) for result in reported.results]
    reported_names = _estimates_by_sample(reported)
    results += [result for result in recomputed.results if result.sample.name not in reported_names]
    return replace(recomputed, results=tuple(results))


def _estimate_again(basis: Basis, reported: Result) -> Estimate:
    level = basis.details.level
    estimate = Estimate(reported.sample.name, age=None, level=level)
    if reported.estimate.status != "withheld":
        means = steps_for(basis.method.platform).unchecked_means(basis, reported.sample)
        estimate = unchecked_estimate(basis.method, replace(reported.sample, means=means), level)
    return replace(estimate, findings=reported.estimate.findings)


def _changes(as_reported: CaseFile, recomputed: CaseFile) -> Iterator[str]:
    """What this installation's checks would say instead."""
    estimates_now = _estimates_by_sample(recomputed)
    for name, then in _estimates_by_sample(as_reported).items():
        now = estimates_now.get(name)
        if now is None:
            yield f"“{name}” would no longer count as a sample."
            continue
        if then.age is not None and now.age is not None and not _is_same_age(then.age, now.age):
            yield f"“{name}” would now be estimated at {now.age:.1f} years, from other wells or values."
        for finding in _findings_lacking_in(then, of=now):
            yield f"“{name}” would now get ({FINDING_STATUS_NAMES[finding.status]}): {sentence(finding.text)}"
        for finding in _findings_lacking_in(now, of=then):
            yield f"“{name}” would no longer get ({FINDING_STATUS_NAMES[finding.status]}): {sentence(finding.text)}"


def _findings_lacking_in(estimate: Estimate, of: Estimate) -> list[Finding]:
    present = {(finding.status, finding.code) for finding in estimate.findings}
    return [finding for finding in of.findings if (finding.status, finding.code) not in present]


def _faults_of_identity(reported: CaseFile) -> Iterator[str]:
    """Whether the bundle holds the method that its case names, and what its signers signed."""
    if method_hash(reported.basis.method) != reported.basis.details.method:
        yield "the method is not the one that the case names."
    if not reported.signatures:
        return
    content = content_to_sign(reported)
    if reported.content is not UNSET:
        content = replace(content, rules=reported.content.rules, probe_reference=reported.content.probe_reference)
    unmatched = [signature for signature in reported.signatures if not stands_for(signature, content)]
    if not unmatched:
        return
    if signed_basis(unmatched[0]) != content.basis:
        yield "the inputs are not those that were signed."
    else:
        yield "the results are not those that were signed."


def _faults_of_results(reported: CaseFile, recomputed: CaseFile) -> Iterator[str]:
    then = _estimates_by_sample(reported)
    now = _estimates_by_sample(recomputed)
    for name in then | now:
        if name not in then or name not in now or not _are_same(then[name], now[name]):
            yield f"the result for “{name}” differs from the reported one."


def _are_same(first: Estimate, second: Estimate) -> bool:
    ages = ((first.age, second.age), (first.lower, second.lower), (first.upper, second.upper))
    return first.status == second.status and all(_is_same_age(*pair) for pair in ages)


def _is_same_age(first: float | None, second: float | None) -> bool:
    if first is None or second is None:
        return first is None and second is None
    return isclose(first, second, abs_tol=SAME_AGE_WITHIN)
