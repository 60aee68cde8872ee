"""Ages from a basis, with no workspace: the same for a quick estimate, a case, and a case that is recomputed."""

from collections.abc import Sequence
from math import isfinite

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Item
from epiage_desktop.domain.casework.case_file import Basis, CaseFile, Result
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.measurement.tissue import tissue_of
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.quality.decision import WellId, after_review, digest
from epiage_desktop.domain.quality.finding import SIMULATED, Finding
from epiage_desktop.domain.quality.sample import Sample, SampleSet, single_source_of
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.quality.controls import AgeModel
from epiage_desktop.science.quality.samples import Rules, assemble
from epiage_desktop.science.results.estimate import estimates
from epiage_desktop.storage.workspace import Workspace


def array_well(key: str, name: str) -> WellId:
    """How items and decisions name one array of a stored file."""
    return WellId(key, digest(key, name))


def age_model(method: Method) -> AgeModel:
    def age_of(means: dict[str, float]) -> float | None:
        age = float(predict(method.model, [[means.get(site, float("nan")) for site in method.model.sites]])[0])
        return age if isfinite(age) else None

    return AgeModel(age_of, method.mad)


def results_of(basis: Basis, stamps: Sequence[str] = ()) -> CaseFile:
    found, wells = _array_samples(basis) if basis.clock else _plate_samples(basis)
    owners = {well: item for item in basis.details.items for well in item.wells}
    items = [owners.get(wells[sample.name]) or Item(sample.name) for sample in found.samples]
    samples = [_as_described(sample, item, basis) for sample, item in zip(found.samples, items, strict=True)]
    results = []
    for item, sample, estimate in zip(
        items, samples, estimates(basis.method, samples, basis.details.level, basis.strict), strict=True
    ):
        evidence = ""
        if runs := listed(run[:8] for run in basis.taken_out.get(item.sample, ())):
            text = f"This item once had wells of run {runs}, which were taken out of the case."
            estimate = replace(estimate, findings=(*estimate.findings, Finding("review", f"taken out {runs}", text)))
        if estimate.status == "review":
            facts = (sample.tissue, sample.dna_ng, sample.single_source)
            evidence = digest(sample.fingerprint, basis.details.method, facts)
            estimate = replace(estimate, findings=after_review(estimate.findings, evidence, basis.decisions))
        results.append(Result(item, sample, estimate, evidence))
    simulated = (SIMULATED,) if found.simulated or basis.method.simulated else ()
    marks = tuple(dict.fromkeys((*simulated, *stamps)))
    return CaseFile(basis=basis, results=tuple(results), sources=found.sources, quality=found.quality, stamps=marks)


def _plate_samples(basis: Basis) -> tuple[SampleSet, dict[str, WellId]]:
    """The samples, and a well of each."""
    method, details = basis.method, basis.details
    rules = Rules(
        limits=basis.limits,
        decisions=basis.decisions,
        join=basis.join,
        scatter=method.repeatability,  # never the batch's own, or a result would depend on its neighbours
        model=age_model(method),
        casework=True,
        strict=basis.strict,
        only={well for item in details.items for well in item.wells} if details.reference else None,
    )
    found = assemble(basis.plates, method.assay.site_names, rules)
    if details.reference and found.quality:  # all of a case's decisions concern it, even on wells that it may not see
        found = replace(found, quality=replace(found.quality, decisions=basis.decisions))
    return found, {use.sample: use.id for use in (found.quality.wells if found.quality else ()) if not use.is_control}


def _array_samples(basis: Basis) -> tuple[SampleSet, dict[str, WellId]]:
    from epiage_desktop.workflows.arrays.scoring import run_samples, score_extracts

    assert basis.clock
    with Workspace.in_memory() as defaults:
        found = run_samples(score_extracts(defaults, list(basis.arrays.values()), using=[basis.clock]), basis.clock)
    wells = {each.name: array_well(key, each.name) for key, extract in basis.arrays.items() for each in extract.samples}

    def reviewed(sample: Sample) -> Sample:
        id = wells[sample.name]
        sample = replace(sample, replicates=(replace(sample.replicates[0], plate=id.plate, well=id.well),))
        return replace(sample, findings=after_review(sample.findings, sample.fingerprint, basis.decisions))

    return replace(found, samples=tuple(map(reviewed, found.samples))), wells


def _as_described(sample: Sample, item: Item, basis: Basis) -> Sample:
    """With what the analyst says of the item. Where the file says otherwise, the more cautious word holds."""
    if not item.wells:
        dna_ng = basis.dna_ng if sample.dna_ng is None else sample.dna_ng
        return replace(sample, tissue=sample.tissue or basis.tissue, dna_ng=dna_ng)
    findings = sample.findings
    if item.tissue and sample.tissue and tissue_of(item.tissue) != tissue_of(sample.tissue):
        text = f"The item is entered as {item.tissue}, and its file says {sample.tissue}."
        findings = (*findings, Finding("withheld", "item tissue", text))
    single_source = single_source_of((item.single_source, sample.single_source))
    if single_source is None:
        findings = (*findings, Finding("ok", "unknown-source", "It is not known whether the DNA is one person's."))
    return replace(
        sample,
        tissue=item.tissue or sample.tissue,
        dna_ng=min((amount for amount in (item.dna_ng, sample.dna_ng) if amount is not None), default=None),
        single_source=single_source,
        findings=findings,
    )
