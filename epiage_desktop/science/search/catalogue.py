"""Every model of the published search, fitted to one set of people."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.domain.method.combination import FAMILIES, family_numbers, family_of, model_names, site_subsets
from epiage_desktop.domain.method.model import Model, Polynomial
from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.common.threads import in_threads
from epiage_desktop.science.donors.people import People
from epiage_desktop.science.models.boosting import fit_boosting
from epiage_desktop.science.models.imputation import fit_imputation
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.models.quadratic import fit_every_subset, subset_masks, with_squares
from epiage_desktop.science.models.support_vectors import fit_cubic, fit_linear, fit_radial

# The families after MQR, in the search's order. Their models are fitted one by one, which takes nearly all the time.
SLOW_FAMILIES: dict[str, Callable[[tuple[str, ...], Floats, Floats], Model]] = {
    "SVMr": fit_radial,
    "SVMl": fit_linear,
    "SVMp": fit_cubic,
    "GBR": fit_boosting,
    "mMDA": fit_imputation,
}
FITS_VERSION = 1  # raise it with any change to a family, so that no cached fit outlives the change
BLOCK_ESTIMATES = 100_000  # in one block of MQR models, so that a block stays in the processor's cache
BLOCK_MODELS = 8  # in one block of any other family

SlowFitter = Callable[[tuple[str, ...], People, Progress], tuple[Model, ...]]
"""`fit_slow_families`, or a cache in front of it."""


def fit_slow_families(sites: tuple[str, ...], people: People, progress: Progress = silent) -> tuple[Model, ...]:
    """The models after MQR, in the search's order."""
    # Imported here, before the threads start: two threads that import one package can deadlock.
    import lightgbm  # noqa: F401
    import sklearn.svm  # noqa: F401

    # Families take turns, so that progress is even and one thread's Python runs beside another's compiled code.
    jobs = []
    for columns in site_subsets(len(sites)):
        jobs += [(family, columns) for family in SLOW_FAMILIES]
    in_turns = in_threads(lambda job: _fit_slow_model(sites, people, *job), jobs, progress, "Fitting the models")

    by_family: list[Model] = []
    for turn in range(len(SLOW_FAMILIES)):
        by_family += in_turns[turn :: len(SLOW_FAMILIES)]
    return tuple(by_family)


def _fit_slow_model(sites: tuple[str, ...], people: People, family: str, columns: tuple[int, ...]) -> Model:
    used_sites = tuple(sites[column] for column in columns)
    return SLOW_FAMILIES[family](used_sites, people.values[:, columns], people.ages)


class Catalogue:
    """Models are numbered as in `domain.method.combination`. Tables of values have a column for each of `sites`."""

    def __init__(self, sites: tuple[str, ...], people: People, slow_models: tuple[Model, ...]) -> None:
        """`slow_models` are those of `fit_slow_families` for the same people."""
        self.sites = sites
        self.people = people
        self._slow_models = slow_models
        self._intercepts, self._coefficients = fit_every_subset(people.values, people.ages)
        self._mqr_count = len(self._intercepts)

    def __len__(self) -> int:
        return self._mqr_count + len(self._slow_models)

    def numbers_of(self, family: str) -> range:
        return family_numbers(len(self.sites))[family]

    def family(self, number: int) -> str:
        return model_names(self.sites).families[number]

    def terms(self, number: int) -> str:
        return model_names(self.sites).terms[number]

    @cached_property
    def uses_site(self) -> NDArray[np.bool_]:
        """Models x sites: whether the model uses the site, plain or squared."""
        site_count = len(self.sites)
        mqr_terms = subset_masks(2 * site_count)
        mqr_sites = mqr_terms | (mqr_terms >> site_count)  # moves each square's bit onto its site's
        slow_sites = np.tile(subset_masks(site_count), len(SLOW_FAMILIES))
        masks = np.concatenate([mqr_sites, slow_sites])
        site_bits = 1 << np.arange(site_count)
        return np.asarray((masks[:, None] & site_bits) > 0)

    def model(self, number: int) -> Model:
        """The model on its own, with only the sites that it uses."""
        if number >= self._mqr_count:
            return self._slow_models[number - self._mqr_count]
        columns = np.flatnonzero(self.uses_site[number])
        linear, squared = np.split(self._coefficients[number], 2)
        return Polynomial(
            sites=tuple(self.sites[column] for column in columns),
            intercept=float(self._intercepts[number]),
            linear=tuple(linear[columns].tolist()),
            squared=tuple(squared[columns].tolist()),
        )

    def blocks(self, row_count: int, families: Iterable[str] = FAMILIES) -> list[range]:
        """The families' model numbers, cut into pieces of work for a table with so many rows."""
        blocks = []
        for family in families:
            numbers = self.numbers_of(family)
            size = max(1, BLOCK_ESTIMATES // row_count) if family == "MQR" else BLOCK_MODELS
            blocks += [numbers[start : start + size] for start in range(0, len(numbers), size)]
        return blocks

    def predict(self, values: Floats, numbers: Sequence[int]) -> Floats:
        """Estimates (models x rows) for `values` (rows x sites), by the models of those numbers."""
        wanted = np.asarray(numbers)
        # One product gives all the MQR estimates. The last MQR model holds the place of any other family's.
        mqr_numbers = np.minimum(wanted, self._mqr_count - 1)
        estimates: Floats = self._coefficients[mqr_numbers] @ with_squares(values).T
        estimates += self._intercepts[mqr_numbers, None]
        for place in np.flatnonzero(wanted >= self._mqr_count):
            estimates[place] = predict(self.model(wanted[place]), values, self.sites)
        return estimates


def fit_model(sites: tuple[str, ...], people: People, number: int) -> Model:
    """The model of that number, without the cost of the others."""
    family = family_of(len(sites), number)
    assert family is not None
    if family == "MQR":
        return Catalogue(sites, people, slow_models=()).model(number)
    place_in_family = family_numbers(len(sites))[family].index(number)
    return _fit_slow_model(sites, people, family, site_subsets(len(sites))[place_in_family])
