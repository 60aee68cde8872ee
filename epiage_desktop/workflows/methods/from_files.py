"""The search and the validation on files that no workspace holds. Nothing is stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.casework.statement import expected_error
from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.progress import Progress
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Plate, Use
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.method.assessment import left_out_notes
from epiage_desktop.domain.method.validation import Settings, Validation
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.donors import load_ages
from epiage_desktop.workflows.importing.plates import load_plates
from epiage_desktop.workflows.methods.exports import ranking_csv, validation_files
from epiage_desktop.workflows.methods.methods import export_notice, method_stamps
from epiage_desktop.workflows.methods.validation import rank, validate
from epiage_desktop.workflows.review.samples import require_ages, samples_of, with_bias_curves

OnNote = Callable[[Text], None]
"""Takes each note on a file as soon as the file is read, since it may explain a refusal that follows."""


@dataclass(frozen=True, kw_only=True)
class SearchRequest:
    assay: Assay
    settings: Settings
    donors: Sequence[Path]
    ages: Path | None  # of the donors, where their measurements carry none
    reference: Path | None
    standards: Path | None
    profile: Profile  # how the donors' files are read
    plate_sheet: Path | None  # of the donors' files
    join: bool  # a name repeated across run files is one sample


class SearchOutcome(NamedTuple):
    files: dict[Path, bytes]  # still to be written
    notes: list[Text]


def rank_files(
    workspace: Workspace, request: SearchRequest, folder: Path, on_note: OnNote, progress: Progress
) -> SearchOutcome:
    """The ranking alone."""
    reader = _RequestReader(workspace, request, on_note, progress)
    donors = reader.donors()
    reference = reader.reference()
    ranking, notes = rank(donors, reference, request.settings, progress)
    simulated = donors.simulated or (reference is not None and reference.simulated)
    return SearchOutcome({folder / "ranking.csv": ranking_csv(ranking, simulated)}, notes)


def validate_files(
    workspace: Workspace, request: SearchRequest, folder: Path, on_note: OnNote, progress: Progress
) -> SearchOutcome:
    """The method, its validation and its report."""
    reader = _RequestReader(workspace, request, on_note, progress)
    donors = reader.donors()
    reference = reader.reference()
    donors = with_bias_curves(donors, reader.standards())
    validation = validate(workspace, donors, reference, request.assay, request.settings, progress)
    return SearchOutcome(validation_files(workspace, validation, folder), _notes_on(workspace, validation))


def _notes_on(workspace: Workspace, validation: Validation) -> list[Text]:
    method = validation.method
    stamps = ", ".join(method_stamps(workspace, method))
    return [
        *validation.notes,
        *left_out_notes(validation.assessment.left_out),
        *validation.assessment.cautions,
        f"{stamps}: {method.description}. {expected_error(method)}",
        export_notice(method),
    ]


@dataclass(frozen=True)
class _RequestReader:
    workspace: Workspace
    request: SearchRequest
    on_note: OnNote
    progress: Progress

    def donors(self) -> SampleSet:
        request = self.request
        sheets = []
        if request.ages:
            sheets.append(load_ages(self.workspace, request.ages, profile=Profile(dates=request.profile.dates)))
        plates = self._plates(request.donors, "donors", request.profile, request.plate_sheet)
        donors = samples_of(self.workspace, plates, request.assay, sheets, join=request.join)
        require_ages(donors)
        return donors

    def reference(self) -> SampleSet | None:
        if self.request.reference is None:
            return None
        plates = self._other_plates(self.request.reference, "reference")
        reference = samples_of(self.workspace, plates, self.request.assay, join=self.request.join)
        require_ages(reference)
        return reference

    def standards(self) -> list[Plate]:
        if self.request.standards is None:
            return []
        return self._other_plates(self.request.standards, "standards")

    def _other_plates(self, path: Path, use: Use) -> list[Plate]:
        """The donors' sheet, name pattern and plate sheet say nothing of another table."""
        profile = replace(self.request.profile, sheet="", id_pattern="")
        return self._plates([path], use, profile, plate_sheet=None)

    def _plates(self, paths: Sequence[Path], use: Use, profile: Profile, plate_sheet: Path | None) -> list[Plate]:
        loaded = load_plates(
            self.workspace, paths, use, self.request.assay, profile, plate_sheet=plate_sheet, progress=self.progress
        )
        for note in loaded.notes:
            self.on_note(note)
        return loaded.plates
