"""A validation: everything that its report and its page show."""

from typing import ClassVar

from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Source
from epiage_desktop.domain.measurement.platform import Platform
from epiage_desktop.domain.method.assessment import Assessment, Choices, LeftOut
from epiage_desktop.domain.method.method import Method, Procedure, platform_with
from epiage_desktop.domain.method.model import Polynomial
from epiage_desktop.domain.method.ranking import Comparison, Ranking
from epiage_desktop.domain.quality.quality_record import QualityRecord
from epiage_desktop.domain.quality.sample import Scheme


class Settings(Record, frozen=True, kw_only=True):
    procedure: Procedure = "calibrated"  # which becomes the method
    scheme: Scheme | None = None  # to rank by and to quote the error for; None is the mean of all wells
    hold_out: int = 0  # reference people set aside as a testing set
    pick: int | None = None  # the number of a hand-picked model
    equation: Polynomial | None = None  # one that the lab entered
    equation_source: str = ""
    name: str = ""
    min_dna_ng: float | None = None
    seed: int = 0
    clock: str = ""  # the array clock whose raw age, in years, is the one site

    @property
    def platform(self) -> Platform:
        return platform_with(self.clock)


class Cohort(Record, frozen=True):
    """People's ages and mean values, without their names."""

    ages: tuple[float, ...]
    values: tuple[tuple[float, ...], ...]  # for each of the assay's sites, a value per person
    correlations: tuple[float | None, ...]  # each site's r with age: the paper's Table 1


class Validation(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "validation"

    settings: Settings
    assay: Assay
    assessments: tuple[Assessment, ...]  # one per procedure, to show side by side
    donors: Cohort
    reference: Cohort | None = None  # the people that the models were fitted to; None is own donors only
    held_out: Cohort | None = None
    ranking: Ranking | None = None  # None above 9 sites, as are the next two
    comparison: Comparison | None = None
    choices: Choices | None = None
    donor_sources: tuple[Source, ...] = ()
    reference_sources: tuple[Source, ...] = ()
    reference_left_out: tuple[LeftOut, ...] = ()  # donors left out are in each assessment
    quality: QualityRecord | None = None
    notes: tuple[Text, ...] = ()  # what the reader of the report must see

    def assessment_of(self, procedure: Procedure) -> Assessment | None:
        for assessment in self.assessments:
            if assessment.method.procedure == procedure:
                return assessment
        return None

    @property
    def assessment(self) -> Assessment:
        """That of the chosen procedure."""
        assessment = self.assessment_of(self.settings.procedure)
        assert assessment is not None
        return assessment

    @property
    def method(self) -> Method:
        return self.assessment.method

    @property
    def simulated(self) -> bool:
        return self.method.simulated
