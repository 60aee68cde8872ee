"""Validating a method on the lab's donors: the published search, and every procedure side by side."""

import msgspec

from epiage_desktop.domain.common.messages import Text, in_sentences
from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.model import Model
from epiage_desktop.domain.method.ranking import Ranking
from epiage_desktop.domain.method.validation import Cohort, Settings, Validation
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.reports.methods.validation_json import validation_figures
from epiage_desktop.science.calibration.validation import run_validation
from epiage_desktop.science.donors.people import People, people_in
from epiage_desktop.science.search.catalogue import FITS_VERSION, fit_slow_families
from epiage_desktop.science.search.ranking import rank_models
from epiage_desktop.science.search.search import estimates_by_model
from epiage_desktop.storage.cache import load_fits, store_fits
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.runs import stored_plates
from epiage_desktop.workflows.review.samples import stored_people, with_bias_curves


def rank(
    donors: SampleSet, reference: SampleSet | None, settings: Settings, progress: Progress = silent
) -> tuple[Ranking, list[Text]]:
    """Every model's score on the donors, and on the held-out part of the reference if there is one; and notes."""
    return rank_models(donors, reference, settings, _load_or_fit, progress)


def validate(
    workspace: Workspace,
    donors: SampleSet,
    reference: SampleSet | None,
    assay: Assay,
    settings: Settings,
    progress: Progress = silent,
    cached: bool = True,
) -> Validation:
    fit = _load_or_fit if cached else fit_slow_families
    validation = run_validation(
        donors, reference, assay, settings, practice=workspace.practice, fit=fit, progress=progress
    )
    progress(1, "Done")
    return validation


def validate_stored(
    workspace: Workspace, assay: Assay, settings: Settings, use_reference: bool = True, progress: Progress = silent
) -> Validation:
    """On the donors, the standards and any reference set that the workspace holds."""
    donors = with_bias_curves(stored_people(workspace, "donors", assay), stored_plates(workspace, "standards", assay))
    reference = _stored_reference(workspace, assay) if use_reference else None
    return validate(workspace, donors, reference, assay, settings, progress)


def _stored_reference(workspace: Workspace, assay: Assay) -> SampleSet | None:
    reference = stored_people(workspace, "reference", assay)
    return reference if reference.samples else None


def _load_or_fit(sites: tuple[str, ...], people: People, progress: Progress) -> tuple[Model, ...]:
    """The search's slow models: from the cache, if these very people were fitted before."""
    key = msgspec.msgpack.encode((FITS_VERSION, sites, people.values.tobytes(), people.ages.tobytes()))
    models = load_fits(key)
    if models is None:
        models = fit_slow_families(sites, people, progress)
        store_fits(key, models)
    return models


def model_estimates(
    sites: tuple[str, ...], donors: Cohort, reference: Cohort | None, seed: int, number: int
) -> tuple[float, ...]:
    """A ranked model's estimates for a stored validation's donors, from the mean of all their wells."""
    reference_people = people_in(reference) if reference else None
    return tuple(estimates_by_model(sites, people_in(donors), reference_people, seed, number).tolist())


def validation_json(validation: Validation) -> bytes:
    """The file of figures for other programs, with every message in English."""
    figures = in_sentences(validation_figures(validation))
    return msgspec.json.format(msgspec.json.encode(figures)) + b"\n"
