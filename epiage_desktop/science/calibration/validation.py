"""A whole validation: the donors are screened, the published search is run, and every procedure is tested."""

from collections.abc import Sequence
from functools import partial

from epiage_desktop import __version__
from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.progress import Progress, stage
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.assessment import Assessment
from epiage_desktop.domain.method.method import Method, Procedure
from epiage_desktop.domain.method.validation import Settings, Validation
from epiage_desktop.domain.quality.limits import Repeatability
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.science.calibration.assess import Assessor
from epiage_desktop.science.calibration.hand_picked import no_better_than
from epiage_desktop.science.calibration.least_input import least_input
from epiage_desktop.science.calibration.lineups import Recipes, lineup_for
from epiage_desktop.science.donors.donors import donors_of, schemes_of
from epiage_desktop.science.donors.people import cohort_of
from epiage_desktop.science.donors.reference import split_reference
from epiage_desktop.science.donors.screening import screen
from epiage_desktop.science.search.baseline import baseline_for
from epiage_desktop.science.search.catalogue import SlowFitter
from epiage_desktop.science.search.paper_tables import compare_models
from epiage_desktop.science.search.picks import resampled_choices
from epiage_desktop.science.search.ranking import score_search
from epiage_desktop.science.search.search import fit_search

# Shares of the whole time, for the progress bar.
FITTED = 0.55
SCORED = 0.75
COMPARED = 0.76
EACH_PROCEDURE = 0.04


def run_validation(
    donor_set: SampleSet,
    reference_set: SampleSet | None,
    assay: Assay,
    settings: Settings,
    *,
    practice: bool,
    fit: SlowFitter,
    progress: Progress,
) -> Validation:
    """`practice` marks the methods as simulated, whatever the samples say."""
    sites = donor_set.sites
    screened = screen(donor_set, reference_set, assay)
    lineup = lineup_for(settings, assay, sites)
    lineup.check_settings()
    donors = donors_of(screened.donors.kept, sites, settings.scheme, schemes_of(screened.donors.kept))
    parts = split_reference(screened.reference.kept, sites, settings.hold_out, settings.seed)
    min_dna_ng, input_notes = least_input(screened.donors.kept, settings.min_dna_ng)

    scored = comparison = choices = None
    if lineup.has_search:
        fitting = stage(progress, 0, FITTED)
        search = fit_search(sites, donors.people, parts.get("reference"), settings.seed, fit, fitting)
        scored = score_search(search, donors, parts, stage(progress, FITTED, SCORED))
        comparison = compare_models(scored, baseline_for(assay, sites))
        choices = resampled_choices(search, donors, scored.published_pick, settings.seed)

    sample_sets = [donor_set, reference_set] if reference_set else [donor_set]
    default_name = f"{settings.clock or assay.name}, {screened.tissue}"
    make_method = partial(
        Method,
        name=settings.name.strip() or default_name,
        assay=assay,
        tissue=screened.tissue,
        clock=settings.clock,
        min_dna_ng=min_dna_ng,
        data_hashes=_file_hashes(sample_sets),
        repeatability=donor_set.quality.repeatability if donor_set.quality else Repeatability(),
        simulated=practice or any(samples.simulated for samples in sample_sets),
        software=f"EpiAge Desktop {__version__}",
    )
    assessor = Assessor(donors, make_method, tuple(screened.donors.left_out), settings.seed)
    assessments = _assess_all(assessor, lineup.recipes(donors, parts.get("reference"), scored), progress)

    cohorts = {part: cohort_of(people) for part, people in parts.items()}
    notes = [*_notes_of(sample_sets), *screened.notes, *lineup.notes(), *input_notes]
    return Validation(
        settings=settings,
        assay=assay,
        assessments=assessments,
        donors=cohort_of(donors.people),
        reference=cohorts.get("reference"),
        held_out=cohorts.get("held-out"),
        ranking=scored.ranking() if scored else None,
        comparison=comparison,
        choices=choices,
        donor_sources=donor_set.sources,
        reference_sources=reference_set.sources if reference_set else (),
        reference_left_out=tuple(screened.reference.left_out),
        quality=donor_set.quality,
        notes=tuple(dict.fromkeys(notes)),
    )


def _assess_all(assessor: Assessor, recipes: Recipes, progress: Progress) -> tuple[Assessment, ...]:
    assessments: dict[Procedure, Assessment] = {}
    for procedure, recipe in recipes:
        progress(COMPARED + EACH_PROCEDURE * len(assessments), f"Testing the {procedure} procedure on held-out donors")
        assessments[procedure] = assessor.assess(procedure, recipe)
    if "hand-picked" in assessments:
        assessments["hand-picked"] = no_better_than(assessments["hand-picked"], assessments["published"])
    return tuple(assessments.values())


def _file_hashes(sample_sets: Sequence[SampleSet]) -> tuple[str, ...]:
    hashes = []
    for samples in sample_sets:
        hashes += [source.sha256 for source in samples.sources]
    return tuple(dict.fromkeys(hashes))


def _notes_of(sample_sets: Sequence[SampleSet]) -> list[Text]:
    notes: list[Text] = []
    for samples in sample_sets:
        notes += samples.notes
    return notes
