"""Casework on methylation arrays."""

from collections.abc import Collection, Iterator, Sequence

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.casework.case import Item
from epiage_desktop.domain.casework.case_file import Basis, Runs
from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.progress import Progress
from epiage_desktop.domain.measurement.run import ARRAYS
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.quality.decision import Decision, WellId
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.reports.layout.csv_table import csv_text
from epiage_desktop.science.platforms import arrays
from epiage_desktop.science.platforms.seam import CasePart, Measured
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.clocks import method_clock, probe_reference
from epiage_desktop.workflows.arrays.reading import by_run_id, read_arrays
from epiage_desktop.workflows.importing.runs import stored_run
from epiage_desktop.workflows.platforms.steps import FilesToRead


class ArraySteps:
    def run_assay(self, method: Method) -> str:
        return ARRAYS

    def read_runs(
        self, workspace: Workspace, method: Method, files: FilesToRead, progress: Progress
    ) -> tuple[Runs, list[Text]]:
        clock = method_clock(workspace, method)
        extracts = read_arrays(
            workspace, files.paths, [clock], unit=files.profile.unit, hashed=files.for_report, progress=progress
        )
        return Runs(arrays=by_run_id(extracts), clock=clock), []

    def stored_runs(self, workspace: Workspace, method: Method, run_ids: Collection[str]) -> Runs:
        clock = method_clock(workspace, method)
        return Runs(arrays={run_id: stored_run(workspace, ArrayExtract, run_id) for run_id in run_ids}, clock=clock)

    def items(self, workspace: Workspace, run_id: str) -> list[Item]:
        return arrays.items_in(run_id, stored_run(workspace, ArrayExtract, run_id))

    def case_part(
        self, runs: Runs, own_wells: Collection[WellId], decisions: Sequence[Decision], limits: Limits
    ) -> CasePart:
        return arrays.case_part(runs, own_wells)

    def measure(self, basis: Basis) -> Measured:
        return arrays.measure(basis, probe_reference())

    def unchecked_means(self, basis: Basis, reported: Sample) -> dict[str, float]:
        return arrays.unchecked_means(basis, reported)

    def disclosed_files(self, workspace: Workspace, basis: Basis) -> Iterator[tuple[str, bytes]]:
        """The betas that were used."""
        for run_id, extract in basis.arrays.items():
            header = ["probe", *(sample.name for sample in extract.samples)]
            rows = zip(extract.probes, *(sample.betas for sample in extract.samples), strict=True)
            yield f"betas {run_id[:8]}.csv", csv_text(header, rows).encode()
