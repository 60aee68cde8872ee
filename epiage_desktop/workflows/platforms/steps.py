"""What a platform must be able to do for casework."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from epiage_desktop.domain.casework.case import Item
from epiage_desktop.domain.casework.case_file import Basis, Runs
from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.progress import Progress
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.quality.decision import Decision, WellId
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.science.platforms.seam import CasePart, Measured
from epiage_desktop.storage.workspace import Workspace


class FilesToRead(NamedTuple):
    paths: Sequence[Path]
    profile: Profile
    plate_sheet: Path | None = None
    for_report: bool = True  # a report prints each file's hash, which takes long for a file of gigabytes


class PlatformSteps(Protocol):
    def run_assay(self, method: Method) -> str:
        """What the runs that this method can use are listed under."""

    def read_runs(
        self, workspace: Workspace, method: Method, files: FilesToRead, progress: Progress
    ) -> tuple[Runs, list[Text]]:
        """The runs in these files, and notes on how they were read. Nothing is stored."""

    def stored_runs(self, workspace: Workspace, method: Method, run_ids: Collection[str]) -> Runs:
        """The workspace's runs of these ids."""

    def items(self, workspace: Workspace, run_id: str) -> list[Item]:
        """What a case could take from a stored run."""

    def case_part(
        self, runs: Runs, own_wells: Collection[WellId], decisions: Sequence[Decision], limits: Limits
    ) -> CasePart:
        """The runs, with nothing of any other case."""

    def measure(self, basis: Basis) -> Measured:
        """Sample means, each with its findings."""

    def unchecked_means(self, basis: Basis, reported: Sample) -> dict[str, float]:
        """A reported sample's means, computed again with no check having its say."""

    def disclosed_files(self, workspace: Workspace, basis: Basis) -> Iterator[tuple[str, bytes]]:
        """The names and contents of the raw data in a disclosure bundle."""
