"""The procedures that a validation tests side by side, and the settings that they can take.

There is one lineup for sites that hold methylation, and one for a site that is already an age.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, message
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.combination import MAX_SITES, family_of
from epiage_desktop.domain.method.method import Procedure
from epiage_desktop.domain.method.model import Polynomial, equation, straight_line
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.science.calibration.calibrated import calibrator
from epiage_desktop.science.calibration.procedures import (
    Recipe,
    hand_picked,
    line_calibrated,
    published,
    refitted,
    unchanged,
)
from epiage_desktop.science.donors.donors import Donors
from epiage_desktop.science.donors.people import People
from epiage_desktop.science.models.linear import fit_least_squares
from epiage_desktop.science.search.baseline import baseline_for
from epiage_desktop.science.search.ranking import ScoredSearch

Recipes = Iterator[tuple[Procedure, Recipe]]


@dataclass(frozen=True)
class Lineup(ABC):
    settings: Settings
    assay: Assay
    sites: tuple[str, ...]  # the donors'

    def check_settings(self) -> None:
        """Refuses what cannot be validated, before any model is fitted."""
        unknown_sites = [site for site in self.sites if site not in self.assay.site_names]
        if unknown_sites:
            raise Refusal(f"The donors have {', '.join(unknown_sites)}, which the assay {self.assay.name} lacks.")
        self._check_procedure()
        equation_sites = self.settings.equation.sites if self.settings.equation else ()
        absent_sites = [site for site in equation_sites if site not in self.sites]
        if absent_sites:
            raise Refusal(f"The equation needs {', '.join(absent_sites)}, which the donors lack.")

    @abstractmethod
    def _check_procedure(self) -> None:
        """Refuses a procedure that is not in the lineup, or that lacks what it needs."""

    @property
    @abstractmethod
    def has_search(self) -> bool:
        """Whether the published search is run."""

    @abstractmethod
    def recipes(self, donors: Donors, reference: People | None, scored: ScoredSearch | None) -> Recipes:
        """In the report's order. Each is fitted when it is asked for."""

    def notes(self) -> list[Message]:
        """On procedures that a reader would expect, and that are left out."""
        return []


def lineup_for(settings: Settings, assay: Assay, sites: tuple[str, ...]) -> Lineup:
    if settings.platform.site_is_age:
        return RawAgeLineup(settings, assay, sites)
    return MethylationLineup(settings, assay, sites)


class RawAgeLineup(Lineup):
    """A clock's raw age is the equation "age = its one site", which is tested calibrated and as it stands."""

    def _check_procedure(self) -> None:
        is_in_lineup = self.settings.procedure in ("calibrated", "equation") and self.settings.pick is None
        if len(self.sites) != 1 or not is_in_lineup:
            raise Refusal("An array clock is validated from its one raw age, by the calibrated procedure.")

    @property
    def has_search(self) -> bool:
        return False

    def recipes(self, donors: Donors, reference: People | None, scored: ScoredSearch | None) -> Recipes:
        raw_age = straight_line(self.sites, intercept=0.0, slopes=[1.0])
        yield "calibrated", line_calibrated(f"{self.settings.clock}, calibrated on the lab's donors", raw_age, donors)
        yield "equation", unchanged(f"{self.settings.clock}, raw", raw_age, donors)


class MethylationLineup(Lineup):
    """The calibrated and published procedures, the baseline, and any model that the lab picked or entered."""

    def _check_procedure(self) -> None:
        procedure = self.settings.procedure
        pick = self.settings.pick
        is_picking = procedure == "hand-picked" or pick is not None
        if (is_picking or procedure == "published") and not self.has_search:
            raise Refusal(
                f"The published search takes up to {MAX_SITES} sites, and there are {len(self.sites)}. "
                "Use the calibrated procedure, or fewer sites."
            )
        if is_picking and (pick is None or family_of(len(self.sites), pick) is None):
            raise Refusal("Pick one of the ranked models.")
        if procedure in ("equation", "calibrated equation") and self.settings.equation is None:
            raise Refusal("Enter the equation that is to be validated.")

    @property
    def has_search(self) -> bool:
        return len(self.sites) <= MAX_SITES

    def notes(self) -> list[Message]:
        if self.has_search:
            return []
        return [message("validation.too-many-sites-to-rank", most=MAX_SITES, count=len(self.sites))]

    def recipes(self, donors: Donors, reference: People | None, scored: ScoredSearch | None) -> Recipes:
        basis = "the reference set and the lab's donors" if reference else "the lab's donors alone"
        yield "calibrated", refitted(f"Calibrated on {basis}", calibrator(self.sites, reference), donors)
        if scored:
            yield "published", published(scored.search, donors, scored.published_pick)
            if self.settings.pick is not None:
                yield "hand-picked", hand_picked(scored.search, donors, self.settings.pick)
        yield "baseline", self._baseline_recipe(donors, reference)
        entered = self.settings.equation
        if entered:
            name = self.settings.equation_source.strip() or equation(entered)
            yield "equation", unchanged(f"As entered: {name}", entered, donors)
            yield "calibrated equation", line_calibrated(f"Calibrated on the lab's donors: {name}", entered, donors)

    def _baseline_recipe(self, donors: Donors, reference: People | None) -> Recipe:
        baseline = baseline_for(self.assay, self.sites)
        columns = [self.sites.index(site) for site in baseline.sites]

        def fit(people: People) -> Polynomial:
            return fit_least_squares(baseline.sites, people.values[:, columns], people.ages)

        if reference:
            return unchanged(f"{baseline.name} on the reference set", fit(reference), donors)
        return refitted(f"{baseline.name} on the donors", fit, donors)
