"""What a review shows, whether of imported samples or of estimates."""

from collections.abc import Sequence
from typing import NamedTuple

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.quality.decision import Decision
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.quality_record import QualityRecord, WellUse
from epiage_desktop.domain.quality.sample import Sample, SampleSet


class ReviewedSample(NamedTuple):
    sample: Sample
    findings: Sequence[Finding]
    evidence: str = ""  # what an acceptance of its estimate's findings rests on
    estimate: Estimate | None = None


class ReviewContent(NamedTuple):
    samples: Sequence[ReviewedSample] = ()
    sites: Sequence[str] = ()
    quality: QualityRecord | None = None  # None where the samples were not measured in wells
    decisions: Sequence[Decision] = ()
    simulated: bool = False
    method: Method | None = None  # that made the estimates

    def wells_of(self, sample: Sample) -> list[WellUse]:
        if not self.quality:
            return []
        return [use for use in self.quality.wells if use.sample == sample.name and not use.is_control]

    def wells_of_controls(self, rows: Sequence[int]) -> list[WellUse]:
        """By their rows in the table of controls."""
        if not self.quality:
            return []
        places_by_row = []
        for check in self.quality.plates:
            for result in check.controls:
                places_by_row.append([(check.plate, place) for place in result.places])
        places = set()
        for row in rows:
            places.update(places_by_row[row])
        return [use for use in self.quality.wells if (use.id.plate, use.well.where) in places]


def content_of_samples(sample_set: SampleSet) -> ReviewContent:
    return ReviewContent(
        samples=[ReviewedSample(sample, sample.findings) for sample in sample_set.samples],
        sites=sample_set.sites,
        quality=sample_set.quality,
        decisions=sample_set.quality.decisions if sample_set.quality else (),
        simulated=sample_set.simulated,
    )


def content_of_results(file: CaseFile) -> ReviewContent:
    samples = [
        ReviewedSample(result.sample, result.estimate.findings, result.evidence, result.estimate)
        for result in file.results
    ]
    return ReviewContent(
        samples=samples,
        sites=file.basis.method.assay.site_names,
        quality=file.quality,
        decisions=file.quality.decisions if file.quality else file.basis.decisions,
        simulated=SIMULATED in file.stamps,
        method=file.basis.method,
    )
