"""Arrays: their samples, whose one site is a raw clock age, and a case's part of them."""

from collections.abc import Collection

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.arrays.clock import ProbeReference
from epiage_desktop.domain.casework.case import Item
from epiage_desktop.domain.casework.case_file import Basis, Runs
from epiage_desktop.domain.hashes import array_well_id, sample_fingerprint
from epiage_desktop.domain.quality.decision import WellId, after_review
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.science.clocks.ages import unchecked_ages
from epiage_desktop.science.clocks.scoring import run_samples, score_run
from epiage_desktop.science.platforms.seam import CasePart, Measured, unnamed_source


def measure(basis: Basis, reference: ProbeReference) -> Measured:
    clock = basis.clock
    assert clock is not None
    sample_set = run_samples(score_run(list(basis.arrays.values()), [clock], reference), clock)
    wells: dict[str, WellId] = {}
    for run_id, extract in basis.arrays.items():
        wells |= {sample.name: array_well_id(run_id, sample.name) for sample in extract.samples}
    samples = tuple(_after_decisions(sample, wells[sample.name], basis) for sample in sample_set.samples)
    return Measured(replace(sample_set, samples=samples), wells)


def unchecked_means(basis: Basis, reported: Sample) -> dict[str, float]:
    """The raw age of the array of that name, from the basis's own betas."""
    clock = basis.clock
    assert clock is not None
    for extract in basis.arrays.values():
        for sample, age in zip(extract.samples, unchecked_ages(extract, clock), strict=True):
            if sample.name == reported.name:
                return {clock.name: age}
    return {}


def _after_decisions(sample: Sample, well: WellId, basis: Basis) -> Sample:
    """An array stands where a plate has a well, so that decisions can name it."""
    [replicate] = sample.replicates
    sample = replace(sample, replicates=(replace(replicate, plate=well.plate, well=well.well),))
    return replace(sample, findings=after_review(sample.findings, sample_fingerprint(sample), basis.decisions))


def items_in(run_id: str, extract: ArrayExtract) -> list[Item]:
    """An item for each array, as the file describes it."""
    return [
        Item(sample.name, tissue=sample.facts.get("tissue", ""), wells=(array_well_id(run_id, sample.name),))
        for sample in extract.samples
    ]


def case_part(runs: Runs, own_wells: Collection[WellId]) -> CasePart:
    """The case's own arrays. A file that holds no others stays as it is."""
    extracts = {}
    for run_id, extract in runs.arrays.items():
        own_names = {sample.name for sample in extract.samples if array_well_id(run_id, sample.name) in own_wells}
        if len(own_names) < len(extract.samples):
            extract = extract.only(own_names)
            source = unnamed_source(extract.file.source, run_id)
            extract = replace(extract, file=replace(extract.file, source=source))
        extracts[run_id] = extract
    return CasePart(replace(runs, arrays=extracts), controls=set(), overruled={}, file_names={})
