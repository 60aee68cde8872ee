"""Every sample of a run under every clock, and the samples from which a clock becomes a lab method."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import (
    DISAGREEMENT,
    ArrayExtract,
    ArrayFile,
    ArrayRun,
    ArraySample,
    ClockAge,
    ScoredSample,
)
from epiage_desktop.domain.arrays.clock import Clock, ProbeReference
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Text, message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.hashes import clock_hash
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.sample import Replicate, Sample, SampleSet
from epiage_desktop.science.clocks.known_ages import with_ages
from epiage_desktop.science.clocks.profiles import Profiles

GERM_CELLS = re.compile(r"semen|sperm|seminal")


def score_run(
    extracts: Sequence[ArrayExtract],
    clocks: Sequence[Clock],
    reference: ProbeReference,
    sheet: DonorSheet | None = None,
    tissue: str = "",
) -> ArrayRun:
    """`sheet` holds known ages. `tissue` is that of the samples that state none."""
    tissue = tissue.strip()
    described_samples, sheet_notes = with_ages([sample for extract in extracts for sample in extract.samples], sheet)
    _check_probes_were_read(extracts, clocks)

    scored: list[ScoredSample] = []
    file_notes: list[Text] = []
    for extract in extracts:
        first = len(scored)
        samples = described_samples[first : first + len(extract.samples)]
        scored += _score_extract(extract, samples, clocks, reference, tissue)
        file_notes += extract.file.notes

    has_simulated_betas = any(extract.file.simulated for extract in extracts)
    has_simulated_ages = sheet is not None and sheet.simulated
    return ArrayRun(
        extracts=tuple(extracts),
        clocks=tuple(clocks),
        samples=tuple(scored),
        tissue=tissue,
        age_source=sheet.source if sheet else None,
        simulated=has_simulated_betas or has_simulated_ages,
        notes=(*dict.fromkeys(file_notes), *sheet_notes),
    )


def _check_probes_were_read(extracts: Sequence[ArrayExtract], clocks: Sequence[Clock]) -> None:
    """A probe that was never asked for would pass for a missing one, and be filled."""
    hashes = {clock.name: clock_hash(clock) for clock in clocks}
    for extract in extracts:
        for clock in clocks:
            if hashes[clock.name] not in extract.clocks:
                cause = f"it was read without the probes of the clock {clock.name}. Add the file again."
                raise Refusal(cause, extract.file.source.name)


def _score_extract(
    extract: ArrayExtract,
    described_samples: Sequence[ArraySample],
    clocks: Sequence[Clock],
    reference: ProbeReference,
    default_tissue: str,
) -> list[ScoredSample]:
    """`described_samples` are the extract's samples with what the age sheet says of them."""
    profiles = Profiles(extract, reference)
    ages_by_clock = {clock.name: profiles.ages(clock) for clock in clocks}
    scored = []
    for row, sample in enumerate(described_samples):
        ages = {clock.name: ages_by_clock[clock.name][row] for clock in clocks}
        scored.append(_scored_sample(sample, extract.file, profiles.correlation(row), ages, default_tissue))
    return scored


def _scored_sample(
    sample: ArraySample, file: ArrayFile, correlation: float | None, ages: dict[str, ClockAge], default_tissue: str
) -> ScoredSample:
    facts = dict(sample.facts)
    platform = _pop_fact(facts, "platform") or file.platform
    tissue = _pop_fact(facts, "tissue") or default_tissue
    if GERM_CELLS.search(folded(tissue)):
        ages = {clock_name: _with_germ_cell_doubt(result) for clock_name, result in ages.items()}
    spread = _spread(ages)
    return ScoredSample(
        name=sample.name,
        file=file.source.name,
        platform=platform,
        correlation=correlation,
        undetected=sample.undetected,
        ages=ages,
        spread=spread,
        disagree=spread is not None and spread > DISAGREEMENT,
        known_age=sample.age,
        tissue=tissue,
        facts=facts,
    )


def _pop_fact(facts: dict[str, str], name: str) -> str:
    """Removes the fact, however its heading is cased. The last one wins, which is the age sheet's."""
    value = ""
    for heading in list(facts):
        if folded(heading) == name:
            value = facts.pop(heading)
    return value


def _with_germ_cell_doubt(result: ClockAge) -> ClockAge:
    if result.age is None:
        return result
    doubt = Finding("review", "germ cells", message("clock-age.germ-cells"))
    return replace(result, findings=(*result.findings, doubt))


def _spread(results: dict[str, ClockAge]) -> float | None:
    """Years from the lowest age to the highest; None with fewer than two."""
    ages = [result.age for result in results.values() if result.age is not None]
    if len(ages) < 2:
        return None
    return max(ages) - min(ages)


def run_samples(run: ArrayRun, clock: Clock) -> SampleSet:
    """One site, named as the clock, whose value is the raw clock age in years."""
    sources = [extract.file.source for extract in run.extracts]
    if run.age_source:
        sources.append(run.age_source)
    return SampleSet(
        sites=(clock.name,),
        samples=tuple(_one_site_sample(sample, clock) for sample in run.samples),
        sources=tuple(dict.fromkeys(sources)),
        simulated=run.simulated or clock.simulated,
        notes=run.notes,
    )


def _one_site_sample(sample: ScoredSample, clock: Clock) -> Sample:
    result = sample.ages[clock.name]
    values = {} if result.age is None else {clock.name: result.age}
    return Sample(
        name=sample.name,
        means=values,
        replicates=(Replicate(pcr="1", run="1", values=values),),
        age=sample.known_age,
        tissue=sample.tissue,
        findings=result.findings,
    )
