"""Looking at, and taking, another procedure or model than the one that a validation proposes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.assessment import Assessment
from epiage_desktop.domain.method.combination import describe
from epiage_desktop.domain.method.validation import Cohort, Validation
from epiage_desktop.figures.accuracy import predicted_and_residual
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.methods.methods import save_draft
from epiage_desktop.workflows.methods.validation import model_estimates, validate_stored

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def adopt_procedure(workspace: Workspace, validation: Validation, assessment: Assessment) -> MethodEntry:
    """Saves the method of another of the validation's assessments as a draft. Nothing is computed again."""
    settings = replace(validation.settings, procedure=assessment.method.procedure)
    return save_draft(workspace, replace(validation, settings=settings))


def validate_picked_model(
    workspace: Workspace, validation: Validation, model_number: int, progress: Progress = silent
) -> Validation:
    """Validates one model of the ranking, with the other settings as they were."""
    settings = replace(validation.settings, procedure="hand-picked", pick=model_number)
    use_reference = validation.reference is not None
    return validate_stored(workspace, validation.assay, settings, use_reference, progress)


def ranked_model_figure(
    sites: tuple[str, ...], donors: Cohort, reference: Cohort | None, seed: int, model_number: int, simulated: bool
) -> Figure:
    """One model of the ranking on the donors. It takes parts of a validation, since the whole is slow to send."""
    estimates = model_estimates(sites, donors, reference, seed, model_number)
    return predicted_and_residual(donors.ages, estimates, describe(sites, model_number), simulated)
