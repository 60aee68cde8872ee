"""From a procedure's trial to its method, and to the figures of its report."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from epiage_desktop.domain.method.approval import DONORS_FOR_APPROVAL
from epiage_desktop.domain.method.assessment import (
    Assessment,
    Coverage,
    Group,
    HeldOut,
    LearningPoint,
    LeftOut,
    Outlier,
)
from epiage_desktop.domain.method.method import LEVELS, Method, Procedure
from epiage_desktop.domain.quality.sample import ONE_WELL, Scheme
from epiage_desktop.science.calibration.accuracy import accuracy, beats_guessing, bias_per_year, percent
from epiage_desktop.science.calibration.intervals import closed
from epiage_desktop.science.calibration.procedures import Recipe
from epiage_desktop.science.calibration.trial import FOLDS, Trial, run_trial
from epiage_desktop.science.common.metrics import Indices
from epiage_desktop.science.donors.donors import Donors
from epiage_desktop.science.models.envelope import distances, fit_envelope

AGE_BANDS = ((0, 20, "under 20"), (20, 40, "20 to 39"), (40, 60, "40 to 59"), (60, 80, "60 to 79"))
OUTLYING = 5.5  # times the median error: 3.7 standard deviations of a normal law
NARROW = 30  # years between the 5th and 95th percentiles of the donors' ages


@dataclass(frozen=True)
class Assessor:
    donors: Donors
    make_method: Callable[..., Method]  # takes the fields that a trial decides
    left_out: tuple[LeftOut, ...]
    seed: int

    def assess(self, procedure: Procedure, recipe: Recipe, remark: str = "") -> Assessment:
        donors, rows = self.donors, self.donors.quoted
        trial = run_trial(recipe, donors, self.seed)
        overall = self._group(f"All donors, {donors.scheme}" if donors.scheme else "All donors", rows, trial)
        method = self.make_method(
            procedure=procedure,
            description=recipe.description,
            model=recipe.model,
            youngest=float(donors.people.ages.min()),
            oldest=float(donors.people.ages.max()),
            accuracy=overall.accuracy,
            coverage=overall.coverage[-1].inside.value,
            intervals=trial.intervals,
            envelope=fit_envelope(donors.sites, donors.people.values, donors.values[donors.rows[ONE_WELL]]),
            informative=beats_guessing(donors, rows, trial.estimates, self.seed),
        )
        by_scheme = tuple(self._group(str(each), donors.rows[each], trial, each) for each in donors.validated)
        pcrs = [
            LearningPoint(group.scheme.pcrs, group.accuracy.mad.value)
            for group in by_scheme
            if group.scheme and group.scheme.runs == 1
        ]
        held_out = tuple(
            HeldOut(name, float(donors.ages[at]), float(trial.estimates[at]), *map(closed, (lower, upper)))
            for at, (name, lower, upper) in enumerate(zip(donors.names, trial.lower[-1], trial.upper[-1], strict=False))
        )
        return Assessment(
            method=method,
            how=" ".join(filter(None, (self._how(recipe), remark))),
            overall=overall,
            by_age=self._bands(trial),
            by_estimate=self._thirds(trial),
            by_scheme=by_scheme,
            bias_per_year=bias_per_year(donors, rows, trial.estimates, self.seed),
            held_out=held_out,
            outliers=tuple(self._outliers(method, held_out)),
            left_out=self.left_out,
            by_donors=_projected(trial.by_donors, (2 * len(donors), 4 * len(donors))),
            by_pcrs=_projected(pcrs, (pcrs[-1].count + 1,)) if len(pcrs) > 1 else (),
            cautions=tuple(self._cautions(method)),
        )

    def _how(self, recipe: Recipe) -> str:
        errors = (
            "Each donor was estimated by the whole procedure, every choice included, run again without their fold."
            if recipe.learns
            else "Each donor was estimated by a model that was not fitted to them."
        )
        return (
            f"The {len(self.donors)} donors were dealt into {FOLDS} folds (seed {self.seed}), each with all their "
            f"wells. {errors} Coverage is of intervals set by a second cross-validation, inside the other folds. "
            "Confidence intervals are at 95%, and reflect which donors happened to be tested."
        )

    def _group(self, label: str, rows: Indices, trial: Trial, scheme: Scheme | None = None) -> Group:
        figures = accuracy(self.donors, rows, trial.estimates, self.seed)
        ages, weights = self.donors.ages[rows], self.donors.weights[rows]
        inside = np.average((trial.lower[:, rows] <= ages) & (ages <= trial.upper[:, rows]), axis=1, weights=weights)
        coverage = (
            Coverage(level, percent(min(share, 1.0), figures.donors))
            for level, share in zip(LEVELS, inside.tolist(), strict=True)
        )
        widths = trial.upper[-1, rows] - trial.lower[-1, rows]
        both = np.isfinite(widths)
        width = float(np.average(widths[both], weights=weights[both])) if both.any() else None
        return Group(label, figures, tuple(coverage), width, scheme)

    def _bands(self, trial: Trial) -> tuple[Group, ...]:
        rows = self.donors.quoted
        ages = self.donors.ages[rows]
        bands = [(label, (low <= ages) & (ages < high)) for low, high, label in AGE_BANDS]
        bands.append(("80 or over", ages >= AGE_BANDS[-1][1]))
        return tuple(self._group(label, rows[band], trial) for label, band in bands if band.any())

    def _thirds(self, trial: Trial) -> tuple[Group, ...]:
        rows = self.donors.quoted
        thirds = np.array_split(rows[np.argsort(trial.estimates[rows], kind="stable")], 3)
        return tuple(
            self._group(f"{trial.estimates[third[0]]:.0f} to {trial.estimates[third[-1]]:.0f}", third, trial)
            for third in thirds
        )

    def _outliers(self, method: Method, held_out: Sequence[HeldOut]) -> Iterator[Outlier]:
        interval = method.interval(method.schemes[-1])
        sizes = np.array([abs(each.error) / max(interval.half_width(each.estimate), 1e-9) for each in held_out])
        wrong = sizes > OUTLYING * np.median(sizes)
        far = distances(method.envelope, self.donors.people.values, self.donors.sites) > method.envelope.limit
        for at in sorted(np.flatnonzero(wrong | far).tolist(), key=lambda at: -sizes[at]):
            each = held_out[at]
            reasons = [
                f"Reads {abs(each.error):.0f} years too {'old' if each.error > 0 else 'young'}." * bool(wrong[at]),
                "The profile is unlike the other donors'." * bool(far[at]),
            ]
            yield Outlier(each.donor, each.age, each.estimate, " ".join(filter(None, reasons)))

    def _cautions(self, method: Method) -> Iterator[str]:
        if not method.informative:
            yield (
                "The method does no better than guessing the donors' median age, so all its results go to review. "
                "Check that each age belongs to its sample, and that the donors' ages are wide enough apart."
            )
        if len(self.donors) < DONORS_FOR_APPROVAL:
            yield (
                f"The donor set is small: {len(self.donors)} donors, where {DONORS_FOR_APPROVAL} are advised. The "
                "error and the intervals are themselves uncertain."
            )
        low, high = np.quantile(self.donors.people.ages, [0.05, 0.95])
        if high - low < NARROW:
            yield (
                f"The donor set is narrow: nine in ten are aged {low:.0f} to {high:.0f}. Estimates are pulled into "
                "that range, and the quoted error does not hold for people outside it."
            )


def _projected(points: Sequence[LearningPoint], counts: Sequence[int]) -> tuple[LearningPoint, ...]:
    """The points, and from the last one on, the curve MAD^2 = a + b / count."""
    if len(points) < 2:
        return tuple(points)
    sizes = np.array([point.count for point in points])
    slope = max(np.polyfit(1 / sizes, [point.mad**2 for point in points], 1, w=np.sqrt(sizes))[0], 0)
    last = points[-1]
    squares = (max(last.mad**2 - slope * (1 / last.count - 1 / count), last.mad**2 / 2) for count in counts)
    return (*points, *(LearningPoint(count, float(s**0.5), True) for count, s in zip(counts, squares, strict=True)))


def no_better_than(own: Assessment, nested: Assessment) -> Assessment:
    """A model picked with the scores in view was chosen on the donors too, so it may not claim more than the search."""

    def worse(first: Group, second: Group) -> Group:
        return max(first, second, key=lambda group: group.accuracy.mad.value)

    overall = worse(own.overall, nested.overall)
    intervals = (
        replace(a, base=max(a.base, b.base), per_year=max(a.per_year, b.per_year), mad=max(a.mad or 0, b.mad or 0))
        for a, b in zip(own.method.intervals, nested.method.intervals, strict=True)
    )
    informative = own.method.informative and nested.method.informative
    return replace(
        own,
        method=replace(
            own.method,
            accuracy=overall.accuracy,
            coverage=overall.coverage[-1].inside.value,
            intervals=tuple(intervals),
            informative=informative,
        ),
        how=f"{own.how} The model was picked by hand with the donors' scores in view, so each error and interval is "
        "the larger of its own and that of the search run inside the folds. The plotted estimates are its own.",
        overall=overall,
        by_age=tuple(map(worse, own.by_age, nested.by_age)),
        by_estimate=tuple(map(worse, own.by_estimate, nested.by_estimate)),
        by_scheme=tuple(map(worse, own.by_scheme, nested.by_scheme)),
        by_pcrs=max(own.by_pcrs, nested.by_pcrs, key=lambda points: sum(point.mad for point in points)),
        cautions=tuple(dict.fromkeys(own.cautions + nested.cautions)),
    )
