"""Sample means from imported plates, under the lab's limits and the analyst's decisions."""

from collections.abc import Sequence

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.wording import counted, listed
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.plate import Plate, Use
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.sample import Sample, SampleSet
from epiage_desktop.science.quality.samples import SAME_AGE, Rules, assemble
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.runs import plates_of, stored_plates
from epiage_desktop.workflows.lab.settings import limits_of
from epiage_desktop.workflows.review.decisions import decisions_on

NO_AGE = Finding("withheld", "no age", "It has no age, in its file or under this very name in an age sheet.")


def samples_of(
    workspace: Workspace,
    plates: Sequence[Plate],
    assay: Assay,
    sheets: Sequence[DonorSheet] = (),
    join: bool | None = None,
) -> SampleSet:
    """With `join` None, what the analyst must decide withholds its sample; otherwise it is a Question or a Refusal."""
    donors = _donors(sheets)
    rules = Rules(
        limits=limits_of(workspace),
        decisions=decisions_on(workspace, (plate.id for plate in plates)),
        ages={name: age for name, (age, _) in donors.items()},
        join=join,
    )
    found = assemble(plates, assay.site_names, rules)
    if not sheets:
        return found
    measured = {sample.name for sample in found.samples}
    alone = [name for name in donors if name not in measured]
    note = f"{counted(len(alone), 'name')} with an age but no measurements: {listed(f'“{name}”' for name in alone)}."
    return replace(
        found,
        samples=tuple(replace(s, tissue=s.tissue or donors.get(s.name, (0, ""))[1]) for s in found.samples),
        sources=(*found.sources, *(sheet.source for sheet in sheets)),
        simulated=found.simulated or any(sheet.simulated for sheet in sheets),
        notes=(note,) if alone else (),
    )


def _donors(sheets: Sequence[DonorSheet]) -> dict[str, tuple[float, str]]:
    """Age and tissue by name."""
    donors: dict[str, tuple[float, str]] = {}
    origins: dict[str, str] = {}
    for sheet in sheets:
        for donor in sheet.donors:
            if donor.age is None:
                continue
            age = donors.setdefault(donor.name, (donor.age, donor.tissue))[0]
            origin = origins.setdefault(donor.name, sheet.source.name)
            if abs(age - donor.age) > SAME_AGE:
                cause = f"“{donor.name}” has two ages: {donor.age:g} here, and {age:g} in {origin}."
                raise Refusal(cause, sheet.source.name, f"row {donor.row}")
    return donors


def require_ages(people: SampleSet) -> None:
    """Refuses donors without an age, naming the first one's place and listing them all."""
    if not (ageless := [sample for sample in people.samples if sample.age is None and sample.replicates]):
        return
    first = ageless[0].replicates[0]
    file = next(check.file for check in (people.quality.plates if people.quality else ()) if check.plate == first.plate)
    cause = f"there is no age for {listed((f'“{sample.name}”' for sample in ageless), 20)}. "
    cause += "Each donor needs one, in an age column or under the very same name in an age sheet."
    raise Refusal(" ".join((cause, *map(sentence, people.notes))), file, f"row {first.row}")


def stored_people(workspace: Workspace, use: Use, assay: Assay) -> SampleSet:
    """The workspace's donors or its reference set. Anyone without an age is withheld."""
    sheets = [sheet for sheet in workspace.all(DonorSheet).values() if sheet.use == use]
    people = samples_of(workspace, stored_plates(workspace, use, assay), assay, sheets)

    def checked(sample: Sample) -> Sample:
        return sample if sample.age is not None else replace(sample, findings=(NO_AGE, *sample.findings))

    return replace(people, samples=tuple(map(checked, people.samples)))


def with_bias_curves(donors: SampleSet, standards: Sequence[Plate]) -> SampleSet:
    if not standards or not donors.quality:
        return donors
    from epiage_desktop.science.quality.bias import LEAST_LEVELS, bias_curves

    if not (curves := bias_curves(standards)):
        cause = f"standards need at least {LEAST_LEVELS} levels, each named by its percentage, such as 25%."
        raise Refusal(cause, standards[0].source.name)
    quality = replace(donors.quality, bias=curves, bias_simulated=any(plate.simulated for plate in standards))
    return replace(donors, quality=quality, sources=(*donors.sources, *(plate.source for plate in standards)))


def imported_samples(workspace: Workspace, use: Use, assay: Assay, run: str) -> SampleSet:
    """Donors and the reference set are seen whole; casework and standards one run at a time."""
    if use in ("donors", "reference"):
        return stored_people(workspace, use, assay)
    return samples_of(workspace, plates_of(workspace, [run]), assay)
