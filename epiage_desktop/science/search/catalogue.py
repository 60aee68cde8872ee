"""Every model of the published search, fitted to one set of people."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.domain.method.combination import FAMILIES, describe, family_rows, model_names, subsets
from epiage_desktop.domain.method.model import Model, Polynomial
from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.common.threads import in_threads
from epiage_desktop.science.models.boosting import fit_boosting
from epiage_desktop.science.models.imputation import fit_imputation
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.models.quadratic import fit_every_subset, subset_masks, with_squares
from epiage_desktop.science.models.support_vectors import fit_cubic, fit_linear, fit_radial

FITTERS: dict[str, Callable[[tuple[str, ...], Floats, Floats], Model]] = {
    "SVMr": fit_radial,
    "SVMl": fit_linear,
    "SVMp": fit_cubic,
    "GBR": fit_boosting,
    "mMDA": fit_imputation,
}
FITS_VERSION = 1  # raise it with any change to a family, so that no cached fit outlives the change
BLOCK_CELLS = 100_000  # estimates in one block of MQR models, so that a block stays in the processor's cache
BLOCK_MODELS = 8  # models in one block of any other family


def fit_families(
    sites: tuple[str, ...], values: Floats, ages: Floats, progress: Progress = silent
) -> tuple[Model, ...]:
    """The models after MQR, in the search's order. They take nearly all the time, and are what a cache holds."""
    # Imported here, before the threads start: two threads that import one package can deadlock.
    import lightgbm  # noqa: F401
    import sklearn.svm  # noqa: F401

    def fit(job: tuple[str, tuple[int, ...]]) -> Model:
        family, columns = job
        return FITTERS[family](tuple(sites[column] for column in columns), values[:, columns], ages)

    # Families take turns, so that progress is even and one thread's Python runs beside another's compiled code.
    models = in_threads(
        fit,
        [(family, columns) for columns in subsets(len(sites)) for family in FITTERS],
        progress,
        "Fitting the models",
    )
    return tuple(model for first in range(len(FITTERS)) for model in models[first :: len(FITTERS)])


class Catalogue:
    """Models are numbered as in `domain.combination`. Tables of values have a column for each of `sites`."""

    def __init__(self, sites: tuple[str, ...], values: Floats, ages: Floats, fits: tuple[Model, ...]) -> None:
        """`fits` are those of `fit_families` for the same people."""
        self.sites, self.values, self.ages, self.fits = sites, values, ages, fits
        self._quadratic = fit_every_subset(values, ages)

    def __len__(self) -> int:
        return len(self.rows("MQR")) + len(self.fits)

    def rows(self, family: str) -> range:
        return family_rows(len(self.sites))[family]

    def family(self, row: int) -> str:
        return model_names(self.sites)[0][row]

    def terms(self, row: int) -> str:
        return model_names(self.sites)[1][row]

    def describe(self, row: int) -> str:
        return describe(self.sites, row)

    @cached_property
    def site_use(self) -> NDArray[np.bool_]:
        """Models x sites: whether the model uses the site, plain or squared."""
        count = len(self.sites)
        quadratic = subset_masks(2 * count)
        masks = np.concatenate([quadratic | quadratic >> count, *[subset_masks(count)] * len(FITTERS)])
        return np.asarray(masks[:, None] & 1 << np.arange(count) > 0)

    def model(self, row: int) -> Model:
        """The model on its own, with only the sites that it uses."""
        intercepts, coefficients = self._quadratic
        if row >= len(intercepts):
            return self.fits[row - len(intercepts)]
        used = np.flatnonzero(self.site_use[row])
        linear, squared = coefficients[row].reshape(2, -1)[:, used].tolist()
        return Polynomial(tuple(self.sites[i] for i in used), float(intercepts[row]), tuple(linear), tuple(squared))

    def spans(self, people: int, families: Iterable[str] = FAMILIES) -> list[range]:
        """The families' rows, cut into blocks of a handy size for so many people."""
        spans = []
        for family in families:
            rows, size = self.rows(family), max(1, BLOCK_CELLS // people) if family == "MQR" else BLOCK_MODELS
            spans += [rows[start : start + size] for start in range(0, len(rows), size)]
        return spans

    def predict(self, values: Floats, rows: Sequence[int] | None = None) -> Floats:
        """Estimates, models x people, by the models in `rows` or by all."""
        chosen = np.arange(len(self)) if rows is None else np.asarray(rows)
        intercepts, coefficients = self._quadratic
        quadratic = np.minimum(chosen, len(intercepts) - 1)  # other families' rows are overwritten below
        estimates: Floats = coefficients[quadratic] @ with_squares(values).T
        estimates += intercepts[quadratic, None]
        for at in np.flatnonzero(chosen > quadratic):
            estimates[at] = predict(self.model(chosen[at]), values, self.sites)
        return estimates


def fit_one(sites: tuple[str, ...], values: Floats, ages: Floats, row: int) -> Model:
    """The model of that number, without the cost of the others."""
    family, rows = next(each for each in family_rows(len(sites)).items() if row in each[1])
    if family == "MQR":
        return Catalogue(sites, values, ages, ()).model(row)
    columns = subsets(len(sites))[row - rows.start]
    return FITTERS[family](tuple(sites[column] for column in columns), values[:, columns], ages)


def fit_catalogue(sites: tuple[str, ...], values: Floats, ages: Floats, progress: Progress = silent) -> Catalogue:
    return Catalogue(sites, values, ages, fit_families(sites, values, ages, progress))
