"""A whole validation, with no workspace. The slow fits are kept in memory, so that tests can share a reference."""

from epiage_desktop.domain.common.progress import silent
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.science.calibration.validation import run_validation
from epiage_desktop.science.search.catalogue import fit_slow_families
from tests.science.lab import assay_of, simulated

SITES = ("CpG1", "CpG5", "CpG7")
REFERENCE = simulated(500, 0, ages=(1, 90), sites=SITES, prefix="R", offset=0)

_fits = {}


def _fit_once(sites, people, progress):
    key = (sites, people.values.tobytes(), people.ages.tobytes())
    if key not in _fits:
        _fits[key] = fit_slow_families(sites, people, progress)
    return _fits[key]


def validated(donors, reference=None, **settings):
    assay = assay_of(donors.sites)
    return run_validation(
        donors, reference, assay, Settings(**settings), practice=False, fit=_fit_once, progress=silent
    )


def is_inside(sample, estimate):
    return (estimate.lower or 0) <= sample.age <= (estimate.upper or 200)


def codes(messages):
    return [message.code for message in messages]
