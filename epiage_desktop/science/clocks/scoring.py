"""Every sample of a run under every clock, and the samples from which a clock becomes a lab method."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import DISAGREEMENT, ArrayExtract, ArrayRun, ScoredSample
from epiage_desktop.domain.arrays.clock import Clock, ProbeReference
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.hashes import clock_hash
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.science.clocks.ages import Profiles
from epiage_desktop.science.clocks.known_ages import with_ages

if TYPE_CHECKING:
    from epiage_desktop.domain.measurement.donor import DonorSheet
    from epiage_desktop.domain.quality.sample import SampleSet

GERM_CELLS = re.compile(r"semen|sperm|seminal")


def score_run(
    extracts: Sequence[ArrayExtract],
    clocks: Sequence[Clock],
    reference: ProbeReference,
    sheet: DonorSheet | None = None,
    tissue: str = "",
) -> ArrayRun:
    using = tuple(clocks)
    known, notes = with_ages([sample for extract in extracts for sample in extract.samples], sheet)
    scored: list[ScoredSample] = []
    for extract in extracts:
        if unread := [clock.name for clock in using if clock_hash(clock) not in extract.clocks]:
            cause = f"it was read without the probes of the clock {unread[0]}. Add the file again."
            raise Refusal(cause, extract.file.source.name)
        profiles = Profiles(extract, reference)
        by_clock = {clock.name: profiles.ages(clock) for clock in using}
        for row, correlation in enumerate(profiles.correlations):
            sample = known[len(scored)]
            results = {name: each[row] for name, each in by_clock.items()}
            given = [result.age for result in results.values() if result.age is not None]
            spread = max(given) - min(given) if len(given) > 1 else None
            facts = dict(sample.facts)
            scored.append(
                ScoredSample(
                    name=sample.name,
                    file=extract.file.source.name,
                    platform=_take(facts, "platform") or extract.file.platform,
                    correlation=correlation,
                    undetected=sample.undetected,
                    ages=results,
                    spread=spread,
                    disagree=spread is not None and spread > DISAGREEMENT,
                    known_age=sample.age,
                    tissue=_take(facts, "tissue") or tissue.strip(),
                    facts=facts,
                )
            )
    marked = [sheet and SIMULATED in sheet.source.name, *(each.file.simulated for each in extracts)]
    return ArrayRun(
        extracts=tuple(extracts),
        clocks=using,
        samples=tuple(map(_with_tissue_caution, scored)),
        tissue=tissue.strip(),
        age_source=sheet.source if sheet else None,
        simulated=any(marked),
        notes=(*dict.fromkeys(note for extract in extracts for note in extract.file.notes), *notes),
    )


def _take(facts: dict[str, str], name: str) -> str:
    """Removes the fact, however its heading is cased. The last one wins, which is the age sheet's."""
    return ["", *(facts.pop(key) for key in list(facts) if folded(key) == name)][-1]


def _with_tissue_caution(sample: ScoredSample) -> ScoredSample:
    if not GERM_CELLS.search(folded(sample.tissue)):
        return sample
    caution = Finding("review", "germ cells", "The clocks were made for somatic tissue; no error is known for semen.")
    ages = {
        name: result if result.age is None else replace(result, findings=(*result.findings, caution))
        for name, result in sample.ages.items()
    }
    return replace(sample, ages=ages)


def run_samples(run: ArrayRun, clock: Clock) -> SampleSet:
    """One site, named as the clock, whose value is the raw clock age in years."""
    from epiage_desktop.domain.quality.sample import Replicate, Sample, SampleSet

    samples = []
    for sample in run.samples:
        result = sample.ages[clock.name]
        values = {} if result.age is None else {clock.name: result.age}
        replicates = (Replicate("1", "1", values),)
        samples.append(
            Sample(sample.name, values, replicates, sample.known_age, sample.tissue, findings=result.findings)
        )
    sources = dict.fromkeys(filter(None, (*(extract.file.source for extract in run.extracts), run.age_source)))
    return SampleSet((clock.name,), tuple(samples), tuple(sources), run.simulated or clock.simulated, run.notes)
