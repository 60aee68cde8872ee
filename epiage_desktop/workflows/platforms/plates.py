"""Casework on plates of wells."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePath

from epiage_desktop.domain.casework.case import Item
from epiage_desktop.domain.casework.case_file import Basis, Runs
from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.progress import Progress
from epiage_desktop.domain.measurement.plate import Plate
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.quality.decision import Decision, WellId
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.science.platforms import plates
from epiage_desktop.science.platforms.seam import CasePart, Measured
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.assays import assay_for
from epiage_desktop.workflows.importing.plates import load_plates
from epiage_desktop.workflows.importing.runs import plates_of, stored_run
from epiage_desktop.workflows.lab.settings import limits_of
from epiage_desktop.workflows.platforms.steps import FilesToRead
from epiage_desktop.workflows.review.decisions import decisions_on


class PlateSteps:
    def run_assay(self, method: Method) -> str:
        return method.assay.name

    def read_runs(
        self, workspace: Workspace, method: Method, files: FilesToRead, progress: Progress
    ) -> tuple[Runs, list[Text]]:
        loaded = load_plates(
            workspace,
            files.paths,
            "casework",
            assay_for(workspace, method.assay),
            files.profile,
            plate_sheet=files.plate_sheet,
            partial=True,  # the model may need only some of the assay's sites
            progress=progress,
        )
        return Runs(plates=tuple(loaded.plates)), loaded.notes

    def stored_runs(self, workspace: Workspace, method: Method, run_ids: Collection[str]) -> Runs:
        return Runs(plates=tuple(plates_of(workspace, run_ids)))

    def items(self, workspace: Workspace, run_id: str) -> list[Item]:
        plate = stored_run(workspace, Plate, run_id)
        return plates.items_on(plate, decisions_on(workspace, [run_id]), limits_of(workspace))

    def case_part(
        self, runs: Runs, own_wells: Collection[WellId], decisions: Sequence[Decision], limits: Limits
    ) -> CasePart:
        return plates.case_part(runs, own_wells, decisions, limits)

    def measure(self, basis: Basis) -> Measured:
        return plates.measure(basis)

    def unchecked_means(self, basis: Basis, reported: Sample) -> dict[str, float]:
        return plates.unchecked_means(basis, reported)

    def disclosed_files(self, workspace: Workspace, basis: Basis) -> Iterator[tuple[str, bytes]]:
        """Each imported file that holds nothing but this case and the controls."""
        for plate in basis.plates:
            if plate.whole_file and (data := workspace.file(plate.source.sha256)):
                yield f"run {plate.id[:8]}{PurePath(plate.source.name).suffix}", data
