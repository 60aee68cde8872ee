"""The known ages of donors, from their wells and from age sheets, which join the samples by name."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, Person, Text, listing, message, quoted, sentence
from epiage_desktop.domain.measurement.ages import ages_conflict
from epiage_desktop.domain.measurement.donor import Donor, DonorSheet
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.science.quality.joining import PlacedWell

NO_AGE = Finding("withheld", "no age", message("sample.no-age"))


class TwoAges(NamedTuple):
    """A row that gives a person another age than an earlier source did."""

    name: str
    age: float
    file: str
    row: int
    earlier_age: float
    earlier_source: Text

    def refusal(self) -> Refusal:
        return Refusal(sentence(self._cause()), self.file, f"row {self.row}")

    def finding(self) -> Finding:
        place = message("source.row-of-file", file=self.file, row=self.row)
        return Finding("withheld", "two ages", message("about", subject=place, text=self._cause()))

    def _cause(self) -> Message:
        return message(
            "sample.two-ages",
            name=Person(self.name),
            age=self.age,
            earlier_age=self.earlier_age,
            earlier_source=self.earlier_source,
        )


def two_ages_in(name: str, wells: Iterable[PlacedWell], age_in_sheet: float | None) -> TwoAges | None:
    """The first well that contradicts the age sheet or, where that is silent, the first well with an age."""
    earlier_age = age_in_sheet
    earlier_source = None
    for placed in wells:
        age = placed.well.age
        if age is None:
            continue
        file = placed.plate.source.name
        if earlier_age is None:
            earlier_age = age
            earlier_source = message("source.row-of-file", file=file, row=placed.well.row)
        elif ages_conflict(earlier_age, age):
            return TwoAges(
                name=name,
                age=age,
                file=file,
                row=placed.well.row,
                earlier_age=earlier_age,
                earlier_source=earlier_source or message("source.age-sheet"),
            )
    return None


def ages_by_name(sheets: Sequence[DonorSheet]) -> dict[str, float]:
    """Refuses sheets that give one person two ages."""
    ages: dict[str, float] = {}
    files: dict[str, str] = {}
    for sheet in sheets:
        for donor in sheet.donors:
            if donor.age is None:
                continue
            earlier_age = ages.setdefault(donor.name, donor.age)
            earlier_file = files.setdefault(donor.name, sheet.source.name)
            if ages_conflict(earlier_age, donor.age):
                raise TwoAges(
                    name=donor.name,
                    age=donor.age,
                    file=sheet.source.name,
                    row=donor.row,
                    earlier_age=earlier_age,
                    earlier_source=earlier_file,
                ).refusal()
    return ages


def with_age_sheets(people: SampleSet, sheets: Sequence[DonorSheet]) -> SampleSet:
    """Adds the sheets' tissues and sources, and a note on whom they list in vain."""
    if not sheets:
        return people
    donors = _donors_with_ages(sheets)
    samples = []
    for sample in people.samples:
        if not sample.tissue and sample.name in donors:
            sample = replace(sample, tissue=donors[sample.name].tissue)
        samples.append(sample)
    return replace(
        people,
        samples=tuple(samples),
        sources=(*people.sources, *(sheet.source for sheet in sheets)),
        simulated=people.simulated or any(sheet.simulated for sheet in sheets),
        notes=_notes_on_unmeasured(donors, people),
    )


def with_ageless_withheld(people: SampleSet) -> SampleSet:
    samples = []
    for sample in people.samples:
        if sample.age is None:
            sample = replace(sample, findings=(NO_AGE, *sample.findings))
        samples.append(sample)
    return replace(people, samples=tuple(samples))


def _donors_with_ages(sheets: Sequence[DonorSheet]) -> dict[str, Donor]:
    """By name, the first row that gives an age."""
    donors: dict[str, Donor] = {}
    for sheet in sheets:
        for donor in sheet.donors:
            if donor.age is not None:
                donors.setdefault(donor.name, donor)
    return donors


def _notes_on_unmeasured(donors: Mapping[str, Donor], people: SampleSet) -> tuple[Message, ...]:
    measured = {sample.name for sample in people.samples}
    unmeasured = [quoted(name) for name in donors if name not in measured]
    if not unmeasured:
        return ()
    note = message("ages.not-measured", count=len(unmeasured))
    return (message("note.with-names", note=note, names=listing(unmeasured)),)
