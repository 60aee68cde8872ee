"""Validating a method on the lab's donors: the published search, and every procedure side by side."""

from collections.abc import Iterator
from functools import partial

import msgspec
import numpy as np

from epiage_desktop import __version__
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Text, in_sentences
from epiage_desktop.domain.common.progress import Progress, silent, stage
from epiage_desktop.domain.hashes import method_hash
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.assessment import Assessment, left_out_notes
from epiage_desktop.domain.method.combination import MAX_SITES, family_rows
from epiage_desktop.domain.method.method import FEWEST_DONORS, Method, Procedure
from epiage_desktop.domain.method.model import Polynomial, equation
from epiage_desktop.domain.method.ranking import Part, Ranking
from epiage_desktop.domain.method.validation import Cohort, Settings, Validation
from epiage_desktop.domain.quality.limits import Repeatability
from epiage_desktop.domain.quality.sample import Sample, SampleSet
from epiage_desktop.science.calibration import procedures
from epiage_desktop.science.calibration.assess import Assessor, no_better_than
from epiage_desktop.science.calibration.calibrated import calibrate_line, calibrator
from epiage_desktop.science.calibration.procedures import Recipe
from epiage_desktop.science.common.metrics import Floats, pearson
from epiage_desktop.science.donors.donors import Donors, People, donors_of, people_of, schemes_of
from epiage_desktop.science.donors.screening import screen
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.search.catalogue import FITS_VERSION, Catalogue, fit_catalogue, fit_families, fit_one
from epiage_desktop.science.search.paper_tables import Tables, baseline_form, score_all
from epiage_desktop.science.search.search import FOLDS, Search, folds_of, search_own_donors
from epiage_desktop.storage.cache import load_fits, store_fits
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.runs import stored_plates
from epiage_desktop.workflows.review.samples import stored_people, with_bias_curves

OWN_SEARCH = (
    f"With no reference set, the search's models were fitted by {FOLDS}-fold cross-validation on the donors; the "
    "choice among them was redone in each fold on those out-of-fold estimates, without fitting them again."
)


def rank(
    donors: SampleSet, reference: SampleSet | None, settings: Settings, progress: Progress = silent
) -> tuple[Ranking, list[Text]]:
    """Every model's score on the donors, and on the held-out part of the reference if there is one; and notes."""
    if len(donors.sites) > MAX_SITES:
        raise Refusal(f"The exhaustive ranking takes up to {MAX_SITES} sites, and there are {len(donors.sites)}.")
    screened = screen(donors, reference)
    table = donors_of(screened.donors, donors.sites, settings.scheme)
    parts = _parts(screened.reference, donors.sites, settings)
    search = _search(table, parts.pop("reference", None), settings, stage(progress, 0, 0.9))
    notes = [*donors.notes, *screened.notes, *left_out_notes(screened.donors_left_out)]
    return score_all(search, table, parts, stage(progress, 0.9, 1)).ranking(), notes


def validate(
    workspace: Workspace,
    donors: SampleSet,
    reference: SampleSet | None,
    assay: Assay,
    settings: Settings,
    progress: Progress = silent,
    cached: bool = True,
) -> Validation:
    sites = donors.sites
    ranked = len(sites) <= MAX_SITES and not settings.clock
    screened = screen(donors, reference, assay)
    _check_settings(settings, sites, assay, ranked)
    table = donors_of(screened.donors, sites, settings.scheme, schemes_of(screened.donors))
    parts = _parts(screened.reference, sites, settings)
    sets = [donors, *([reference] if reference else [])]
    notes = [*(note for each in sets for note in each.notes), *screened.notes]
    if len(sites) > MAX_SITES:
        notes.append(
            f"The exhaustive ranking and the published procedure are left out: they take up to {MAX_SITES} sites, "
            f"and this assay has {len(sites)}."
        )
    make_method = partial(
        Method,
        name=settings.name.strip() or f"{settings.clock or assay.name}, {screened.tissue}",
        assay=assay,
        tissue=screened.tissue,
        clock=settings.clock,
        min_dna_ng=_least_input(screened.donors, settings, notes),
        data_hashes=tuple(dict.fromkeys(source.sha256 for each in sets for source in each.sources)),
        repeatability=donors.quality.repeatability if donors.quality else Repeatability(),
        simulated=workspace.practice or any(each.simulated for each in sets),
        software=f"EpiAge Desktop {__version__}",
    )

    tables = comparison = choices = None
    if ranked:
        search = _search(table, parts.get("reference"), settings, stage(progress, 0, 0.55), cached)
        tables = score_all(search, table, parts, stage(progress, 0.55, 0.75))
        comparison = tables.comparison(*baseline_form(assay, sites))
        choices = procedures.choices(search, table, comparison.paper_style.models[0], settings.seed)

    assessor = Assessor(table, make_method, tuple(screened.donors_left_out), settings.seed)
    assessments: dict[Procedure, Assessment] = {}
    for procedure, recipe in _recipes(table, parts.get("reference"), tables, assay, settings):
        progress(0.76 + 0.04 * len(assessments), f"Testing the {procedure} procedure on held-out donors")
        own_search = procedure in ("published", "hand-picked") and not parts
        assessments[procedure] = assessor.assess(procedure, recipe, OWN_SEARCH if own_search else "")
    if "hand-picked" in assessments:
        assessments["hand-picked"] = no_better_than(assessments["hand-picked"], assessments["published"])
    progress(1, "Done")
    return Validation(
        settings=settings,
        assay=assay,
        assessments=tuple(assessments.values()),
        donors=_cohort(table.people),
        reference=_cohort(parts["reference"]) if parts else None,
        held_out=_cohort(parts["held-out"]) if "held-out" in parts else None,
        ranking=tables.ranking() if tables else None,
        comparison=comparison,
        choices=choices,
        donor_sources=donors.sources,
        reference_sources=reference.sources if reference else (),
        reference_left_out=tuple(screened.reference_left_out),
        quality=donors.quality,
        notes=tuple(dict.fromkeys(notes)),
    )


def model_estimates(
    sites: tuple[str, ...], people: Cohort, reference: Cohort | None, seed: int, number: int
) -> tuple[float, ...]:
    """A ranked model's estimates for the donors, from the mean of all their wells."""
    donors = _people(people)
    if reference:
        return tuple(predict(fit_one(sites, *_people(reference), number), donors.values, sites).tolist())
    fold_of, estimates = folds_of(len(donors.ages), seed), np.empty(len(donors.ages))
    for fold in range(FOLDS):
        model = fit_one(sites, *donors.take(np.flatnonzero(fold_of != fold)), number)
        estimates[fold_of == fold] = predict(model, donors.values[fold_of == fold], sites)
    return tuple(estimates.tolist())


def validation_json(validation: Validation) -> bytes:
    """The figures for other programs. `mad` is the error to expect on new people, for the chosen method."""

    def figures(assessment: Assessment) -> dict[str, object]:
        method, rest = assessment.method, msgspec.structs.asdict(assessment)
        del rest["method"], rest["held_out"]
        return {"mad": method.mad, "description": method.description, "intervals": method.intervals, **rest}

    method, comparison = validation.method, validation.comparison
    content = {
        "mad": method.mad,
        "mad_low": method.accuracy.mad.low,
        "mad_high": method.accuracy.mad.high,
        "procedure": method.procedure,
        "method": method.name,
        "method_sha256": method_hash(method),
        "simulated": method.simulated,
        "software": method.software,
        "sites": method.envelope.sites,
        "tissue": method.tissue,
        "donors": len(validation.donors.ages),
        "reference": len(validation.reference.ages) if validation.reference else 0,
        "youngest": method.youngest,
        "oldest": method.oldest,
        "notes": (*validation.notes, *validation.assessment.cautions),
        "procedures": {each.method.procedure: figures(each) for each in validation.assessments},
        "optimistic_paper_style_score": comparison.paper_style.donors if comparison else None,
        "choices": validation.choices,
        "held_out": validation.assessment.held_out,
        "reference_left_out": validation.reference_left_out,
        "sources": {"donors": validation.donor_sources, "reference": validation.reference_sources},
        "settings": validation.settings,
    }
    return msgspec.json.format(msgspec.json.encode(in_sentences(content))) + b"\n"


def _check_settings(settings: Settings, sites: tuple[str, ...], assay: Assay, ranked: bool) -> None:
    procedure = settings.procedure
    if absent := [site for site in sites if site not in assay.site_names]:
        raise Refusal(f"The donors have {', '.join(absent)}, which the assay {assay.name} lacks.")
    if settings.clock and (len(sites) != 1 or procedure not in ("calibrated", "equation")):
        raise Refusal("An array clock is validated from its one raw age, by the calibrated procedure.")
    if not ranked and (procedure in ("published", "hand-picked") or settings.pick is not None):
        raise Refusal(
            f"The published search takes up to {MAX_SITES} sites, and there are {len(sites)}. "
            "Use the calibrated procedure, or fewer sites."
        )
    if (procedure == "hand-picked" or settings.pick is not None) and not any(
        settings.pick in rows for rows in family_rows(len(sites)).values()
    ):
        raise Refusal("Pick one of the ranked models.")
    if "equation" in procedure and not (settings.equation or settings.clock):
        raise Refusal("Enter the equation that is to be validated.")
    if settings.equation and (absent := [site for site in settings.equation.sites if site not in sites]):
        raise Refusal(f"The equation needs {', '.join(absent)}, which the donors lack.")


def _least_input(donors: list[Sample], settings: Settings, notes: list[Text]) -> float | None:
    stated = settings.min_dna_ng
    if stated is not None and not 0 < stated < np.inf:
        raise Refusal("The least DNA input must be more than 0 ng.")
    recorded = [donor.dna_ng for donor in donors if donor.dna_ng]
    if stated is not None and len(recorded) == len(donors) and stated < min(recorded):
        notes.append(f"No donor had as little as {stated:g} ng of DNA, so the least input is {min(recorded):g} ng.")
        return min(recorded)
    return stated or min(recorded, default=None)


def _parts(reference: list[Sample], sites: tuple[str, ...], settings: Settings) -> dict[Part, People]:
    """The reference people to fit to, and those set aside."""
    if settings.seed < 0:
        raise Refusal("The seed must be 0 or more.")
    if settings.hold_out and not 2 <= settings.hold_out <= len(reference) - FEWEST_DONORS:
        raise Refusal(
            f"{settings.hold_out} of {len(reference)} reference people cannot be held out: "
            f"that takes at least 2, and {FEWEST_DONORS} must be left to fit the models to."
        )
    if not reference:
        return {}
    people = people_of(reference, sites)
    people = people.take(np.lexsort((people.ages, *people.values.T)))  # so that a file's order changes no fit
    if not settings.hold_out:
        return {"reference": people}
    aside, rest = np.split(np.random.default_rng(settings.seed).permutation(len(reference)), [settings.hold_out])
    return {"reference": people.take(np.sort(rest)), "held-out": people.take(np.sort(aside))}


def _catalogue(sites: tuple[str, ...], values: Floats, ages: Floats, progress: Progress) -> Catalogue:
    key = msgspec.msgpack.encode((FITS_VERSION, sites, values.tobytes(), ages.tobytes()))
    if (fits := load_fits(key)) is None:
        fits = fit_families(sites, values, ages, progress)
        store_fits(key, fits)
    return Catalogue(sites, values, ages, fits)


def _search(
    donors: Donors, reference: People | None, settings: Settings, progress: Progress, cached: bool = True
) -> Search:
    fit = _catalogue if cached else fit_catalogue
    if reference:
        return Search(fit(donors.sites, *reference, progress))
    return search_own_donors(donors.sites, *donors.people, settings.seed, progress, fit)


def _recipes(
    donors: Donors, reference: People | None, tables: Tables | None, assay: Assay, settings: Settings
) -> Iterator[tuple[Procedure, Recipe]]:
    sites = donors.sites
    if settings.clock:
        raw = Polynomial(sites, 0.0, (1.0,), (0.0,))
        line = partial(calibrate_line, raw, sites)
        yield "calibrated", procedures.refitted(f"{settings.clock}, calibrated on the lab's donors", line, donors)
        yield "equation", procedures.given(f"{settings.clock}, raw", raw, donors)
        return
    basis = "the reference set and the lab's donors" if reference else "the lab's donors alone"
    yield "calibrated", procedures.refitted(f"Calibrated on {basis}", calibrator(sites, reference), donors)
    if tables:
        yield "published", procedures.published(tables.search, donors, tables.pick)
        if settings.pick is not None:
            yield "hand-picked", procedures.hand_picked(tables.search, donors, settings.pick)
    name, used = baseline_form(assay, sites)
    fit = partial(procedures.least_squares, sites, used)
    if reference:
        yield "baseline", procedures.given(f"{name} on the reference set", fit(reference), donors)
    else:
        yield "baseline", procedures.refitted(f"{name} on the donors", fit, donors)
    if entered := settings.equation:
        name = settings.equation_source.strip() or equation(entered)
        yield "equation", procedures.given(f"As entered: {name}", entered, donors)
        line = partial(calibrate_line, entered, sites)
        yield "calibrated equation", procedures.refitted(f"Calibrated on the lab's donors: {name}", line, donors)


def _cohort(people: People) -> Cohort:
    correlations = tuple(pearson(column, people.ages) for column in people.values.T)
    return Cohort(tuple(people.ages.tolist()), tuple(map(tuple, people.values.T.tolist())), correlations)


def _people(cohort: Cohort) -> People:
    return People(np.array(cohort.values).T.copy(), np.array(cohort.ages))


def validate_stored(
    workspace: Workspace, assay: Assay, settings: Settings, use_reference: bool = True, progress: Progress = silent
) -> Validation:
    """On the donors, the standards and any reference set that the workspace holds."""
    donors = with_bias_curves(stored_people(workspace, "donors", assay), stored_plates(workspace, "standards", assay))
    reference = stored_people(workspace, "reference", assay) if use_reference else None
    return validate(
        workspace, donors, reference if reference and reference.samples else None, assay, settings, progress
    )
