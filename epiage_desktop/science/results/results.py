"""Results from a basis, with no workspace: the same for a quick estimate, a case, and a case that is recomputed."""

from collections.abc import Sequence

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Item
from epiage_desktop.domain.casework.case_file import Basis, CaseFile, Result
from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.domain.common.messages import listing, message
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.hashes import estimate_evidence
from epiage_desktop.domain.measurement.tissue import tissue_of
from epiage_desktop.domain.quality.decision import after_review
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.sample import Sample, single_source_of
from epiage_desktop.science.platforms.seam import Measured
from epiage_desktop.science.results.estimate import estimates

RULES_VERSION = 2
"""Raise it with any change to what a check finds. Signatures cover it. Release 0.1.0 had version 1."""


def results_of(basis: Basis, measured: Measured, stamps: Sequence[str] = ()) -> CaseFile:
    sample_set = measured.sample_set
    item_by_well = {well: item for item in basis.details.items for well in item.wells}
    items = []
    samples = []
    for sample in sample_set.samples:
        item = item_by_well.get(measured.wells[sample.name])
        items.append(item or Item(sample.name))
        samples.append(_as_item(sample, item) if item else _with_defaults(sample, basis))
    sample_estimates = estimates(basis.method, samples, basis.details.level, basis.strict)
    results = [
        _reviewed_result(item, sample, estimate, basis)
        for item, sample, estimate in zip(items, samples, sample_estimates, strict=True)
    ]
    if sample_set.simulated or basis.method.simulated:
        stamps = (SIMULATED, *stamps)
    return CaseFile(
        basis=basis,
        results=tuple(results),
        sources=sample_set.sources,
        quality=sample_set.quality,
        stamps=tuple(dict.fromkeys(stamps)),
    )


def _with_defaults(sample: Sample, basis: Basis) -> Sample:
    """Outside a case, the analyst's tissue and DNA input stand in where the file states none."""
    dna_ng = basis.dna_ng if sample.dna_ng is None else sample.dna_ng
    return replace(sample, tissue=sample.tissue or basis.tissue, dna_ng=dna_ng)


def _as_item(sample: Sample, item: Item) -> Sample:
    """With what the analyst says of the item. Where the file says otherwise, the more cautious statement holds."""
    findings = list(sample.findings)
    if item.tissue and sample.tissue and tissue_of(item.tissue) != tissue_of(sample.tissue):
        text = message("item.other-tissue", entered=item.tissue, in_file=sample.tissue)
        findings.append(Finding("withheld", "item tissue", text))
    single_source = single_source_of((item.single_source, sample.single_source))
    if single_source is None:
        findings.append(Finding("ok", "unknown-source", message("item.unknown-source")))
    stated_inputs = [amount for amount in (item.dna_ng, sample.dna_ng) if amount is not None]
    return replace(
        sample,
        tissue=item.tissue or sample.tissue,
        dna_ng=min(stated_inputs, default=None),
        single_source=single_source,
        findings=tuple(findings),
    )


def _reviewed_result(item: Item, sample: Sample, estimate: Estimate, basis: Basis) -> Result:
    """With the analyst's acceptances of the estimate's own findings."""
    if runs_taken_out := basis.taken_out.get(item.sample):
        estimate = replace(estimate, findings=(*estimate.findings, _taken_out_finding(runs_taken_out)))
    if estimate.status != "review":
        return Result(item, sample, estimate, evidence="")
    evidence = estimate_evidence(sample, basis.details.method)
    findings = after_review(estimate.findings, evidence, basis.decisions)
    return Result(item, sample, replace(estimate, findings=findings), evidence)


def _taken_out_finding(run_ids: Sequence[str]) -> Finding:
    short_ids = [run_id[:8] for run_id in run_ids]
    return Finding("review", f"taken out {listed(short_ids)}", message("item.taken-out", runs=listing(short_ids)))
