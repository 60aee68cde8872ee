"""Sample means from imported plates, under the lab's limits and the analyst's decisions."""

from collections.abc import Sequence

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import joined, quoted, sentence
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.plate import Plate, Use
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.science.quality.known_ages import ages_by_name, with_age_sheets, with_ageless_withheld
from epiage_desktop.science.quality.rules import Rules
from epiage_desktop.science.quality.samples import assemble
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.donors import stored_ages
from epiage_desktop.workflows.importing.runs import plates_of, stored_plates
from epiage_desktop.workflows.lab.settings import limits_of
from epiage_desktop.workflows.review.decisions import decisions_on

MOST_AGELESS_LISTED = 20


def samples_of(
    workspace: Workspace,
    plates: Sequence[Plate],
    assay: Assay,
    sheets: Sequence[DonorSheet] = (),
    join: bool | None = None,
) -> SampleSet:
    """With `join` None, what the analyst must decide withholds its sample; otherwise it is a Question or a Refusal."""
    rules = Rules(
        limits=limits_of(workspace),
        decisions=decisions_on(workspace, (plate.id for plate in plates)),
        ages=ages_by_name(sheets),
        join=join,
    )
    return with_age_sheets(assemble(plates, assay.site_names, rules), sheets)


def stored_people(workspace: Workspace, use: Use, assay: Assay) -> SampleSet:
    """The workspace's donors or its reference set. Anyone without an age is withheld."""
    people = samples_of(workspace, stored_plates(workspace, use, assay), assay, stored_ages(workspace, use))
    return with_ageless_withheld(people)


def imported_samples(workspace: Workspace, use: Use, assay: Assay, run: str) -> SampleSet:
    """Donors and the reference set are seen whole; casework and standards one run at a time."""
    if use in ("donors", "reference"):
        return stored_people(workspace, use, assay)
    return samples_of(workspace, plates_of(workspace, [run]), assay)


def require_ages(people: SampleSet) -> None:
    """Refuses donors without an age, naming the first one's place and listing them all."""
    ageless = [sample for sample in people.samples if sample.age is None and sample.replicates]
    if not ageless:
        return
    assert people.quality is not None
    files_by_plate = {check.plate: check.file for check in people.quality.plates}
    first_well = ageless[0].replicates[0]
    names = listed((quoted(sample.name) for sample in ageless), MOST_AGELESS_LISTED)
    cause = (
        f"there is no age for {names}. "
        "Each donor needs one, in an age column or under the very same name in an age sheet."
    )
    raise Refusal(sentence(joined([cause, *people.notes])), files_by_plate[first_well.plate], f"row {first_well.row}")


def with_bias_curves(donors: SampleSet, standards: Sequence[Plate]) -> SampleSet:
    if not standards or not donors.quality:
        return donors
    from epiage_desktop.science.quality.bias import LEAST_LEVELS, bias_curves  # loads SciPy

    curves = bias_curves(standards)
    if not curves:
        cause = f"standards need at least {LEAST_LEVELS} levels, each named by its percentage, such as 25%."
        raise Refusal(cause, standards[0].source.name)
    quality = replace(donors.quality, bias=curves, bias_simulated=any(plate.simulated for plate in standards))
    return replace(donors, quality=quality, sources=(*donors.sources, *(plate.source for plate in standards)))
