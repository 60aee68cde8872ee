"""From a procedure's trial to its method, and to the figures of its report."""

from collections.abc import Callable
from dataclasses import dataclass

from epiage_desktop.domain.common.messages import Text, joined, message
from epiage_desktop.domain.method.assessment import Assessment, Group, HeldOut, LeftOut
from epiage_desktop.domain.method.method import Method, Procedure
from epiage_desktop.domain.quality.sample import ONE_WELL
from epiage_desktop.science.calibration.accuracy import beats_guessing, bias_per_year
from epiage_desktop.science.calibration.cautions import cautions_on, outliers_among
from epiage_desktop.science.calibration.groups import Groups
from epiage_desktop.science.calibration.intervals import none_if_open
from epiage_desktop.science.calibration.learning import curve_by_donors, curve_by_pcrs
from epiage_desktop.science.calibration.procedures import Recipe
from epiage_desktop.science.calibration.trial import FOLDS, Trial, run_trial
from epiage_desktop.science.donors.donors import Donors
from epiage_desktop.science.models.envelope import fit_envelope


@dataclass(frozen=True)
class Assessor:
    donors: Donors
    make_method: Callable[..., Method]  # takes the fields that a trial decides
    left_out: tuple[LeftOut, ...]
    seed: int

    def assess(self, procedure: Procedure, recipe: Recipe) -> Assessment:
        donors = self.donors
        trial = run_trial(recipe, donors, self.seed)
        groups = Groups(donors, trial, self.seed)
        overall = groups.overall()
        by_scheme = groups.by_scheme()
        method = self._method(procedure, recipe, trial, overall)
        held_out = self._held_out(trial)
        return Assessment(
            method=method,
            how=self._how(recipe),
            overall=overall,
            by_age=groups.by_age(),
            by_estimate=groups.by_estimate(),
            by_scheme=by_scheme,
            bias_per_year=bias_per_year(donors, donors.quoted_rows, trial.estimates, self.seed),
            held_out=held_out,
            outliers=outliers_among(donors, held_out, method),
            left_out=self.left_out,
            by_donors=curve_by_donors(trial.by_donors, len(donors)),
            by_pcrs=curve_by_pcrs(by_scheme),
            cautions=cautions_on(donors.people.ages, method.informative),
        )

    def _method(self, procedure: Procedure, recipe: Recipe, trial: Trial, overall: Group) -> Method:
        donors = self.donors
        single_wells = donors.values[donors.rows[ONE_WELL]]
        return self.make_method(
            procedure=procedure,
            description=recipe.description,
            model=recipe.model,
            youngest=float(donors.people.ages.min()),
            oldest=float(donors.people.ages.max()),
            accuracy=overall.accuracy,
            coverage=overall.coverage[-1].inside.value,
            intervals=trial.intervals,
            envelope=fit_envelope(donors.sites, donors.people.values, single_wells),
            informative=beats_guessing(donors, donors.quoted_rows, trial.estimates, self.seed),
        )

    def _held_out(self, trial: Trial) -> tuple[HeldOut, ...]:
        """From each donor's first row, the mean of all their wells, with the interval of the highest level."""
        return tuple(
            HeldOut(
                donor=name,
                age=float(self.donors.ages[row]),
                estimate=float(trial.estimates[row]),
                lower=none_if_open(trial.lower[-1, row]),
                upper=none_if_open(trial.upper[-1, row]),
            )
            for row, name in enumerate(self.donors.names)
        )

    def _how(self, recipe: Recipe) -> Text:
        folds = message("how.folds", count=len(self.donors), folds=FOLDS, seed=self.seed)
        estimates = message("how.refitted") if recipe.learns else message("how.not-fitted")
        return joined([folds, estimates, message("how.coverage"), *recipe.remarks])
