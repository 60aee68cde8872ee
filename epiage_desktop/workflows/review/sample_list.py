"""Imported samples, with the table that lists them."""

from typing import NamedTuple

from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Use
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.reports.layout.document import Table
from epiage_desktop.reports.quality.tables import samples_table
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.review.samples import imported_samples


class SampleList(NamedTuple):
    sample_set: SampleSet
    table: Table  # a row for each sample, in the same order


def list_samples(workspace: Workspace, use: Use, assay: Assay, run_id: str) -> SampleList:
    sample_set = imported_samples(workspace, use, assay, run_id)
    return SampleList(sample_set, samples_table(sample_set.samples, sample_set.sites))
