"""The people who enter a validation. Sets that cannot support one are refused."""

from collections.abc import Sequence
from typing import NamedTuple

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, message, sentence
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.method import FEWEST_DONORS
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.science.donors.eligibility import Selection, usable_people, without_donors, without_repeated_donors
from epiage_desktop.science.donors.likeness import (
    assumed_tissue_notes,
    check_same_order,
    check_same_unit,
    common_tissue,
)
from epiage_desktop.science.donors.people import people_of, site_means

# Kernel fits grow with the square of the people, and the donors' fits are made again in every fold.
MOST_DONORS = 5_000
MOST_REFERENCE_PEOPLE = 20_000
MOST_SITES = 50  # more than a targeted assay has; an array needs a clock
MOST_FILES_NAMED = 3  # in a refusal


class Screened(NamedTuple):
    donors: Selection  # sorted by their values, so that the order of a file changes no result
    reference: Selection  # empty if there is no reference set
    tissue: str
    notes: list[Message]


def screen(donor_set: SampleSet, reference_set: SampleSet | None, assay: Assay | None = None) -> Screened:
    sites = donor_set.sites
    donors = _select_donors(donor_set)
    reference = Selection(kept=[], left_out=[])
    notes: list[Message] = []
    if reference_set is not None:
        reference, notes = _select_reference(reference_set, donors, sites)
        donor_people = people_of(donors.kept, sites)
        reference_people = people_of(reference.kept, sites)
        check_same_unit(donor_people, reference_people, _file_names(donor_set))
        check_same_order(donor_people, reference_people, sites, assay, _file_names(donor_set))
    tissue = common_tissue(donors.kept, reference.kept)
    notes += assumed_tissue_notes(donors.kept, reference.kept)
    donors.kept.sort(key=lambda sample: (site_means(sample, sites), sample.age, sample.name))
    return Screened(donors, reference, tissue, notes)


def _select_donors(donor_set: SampleSet) -> Selection:
    sites = donor_set.sites
    files = _file_names(donor_set)
    if not 1 <= len(sites) <= MOST_SITES:
        raise Refusal(f"A method takes 1 to {MOST_SITES} sites, and the donors have {len(sites)}.", files)
    donors = without_repeated_donors(usable_people(donor_set, sites), sites)
    _check_count_and_ages(donors, "donors", MOST_DONORS, files)
    return donors


def _select_reference(
    reference_set: SampleSet, donors: Selection, sites: Sequence[str]
) -> tuple[Selection, list[Message]]:
    """With a note if some of its people are donors."""
    files = _file_names(reference_set)
    absent_sites = [site for site in sites if site not in reference_set.sites]
    if absent_sites:
        raise Refusal(f"the reference set lacks {', '.join(absent_sites)}, which the donors have.", files)
    usable = usable_people(reference_set, sites)
    reference = without_donors(usable, donors.kept, sites)
    _check_count_and_ages(reference, "reference people", MOST_REFERENCE_PEOPLE, files)
    notes = []
    in_both_sets = len(usable.kept) - len(reference.kept)
    if in_both_sets:
        notes.append(message("validation.people-in-both-sets", count=in_both_sets))
    return reference, notes


def _check_count_and_ages(people: Selection, who: str, most: int, files: str) -> None:
    count = len(people.kept)
    if count > most:
        raise Refusal(f"there are {count:,} {who}, and the limit is {most:,}.", files)
    if count < FEWEST_DONORS:
        cause = f"a validation needs at least {FEWEST_DONORS} {who}, and {count} can be used."
        if people.left_out:
            example = people.left_out[0]
            cause += f" Left out: {len(people.left_out)}, such as {example.donor}. {sentence(example.reason)}"
        raise Refusal(cause, files)
    ages = {sample.age for sample in people.kept}
    if len(ages) == 1:
        raise Refusal(f"all the {who} are aged {ages.pop():g}. Check the column of ages.", files)


def _file_names(samples: SampleSet) -> str:
    names = list(dict.fromkeys(source.name for source in samples.sources))
    shown = ", ".join(names[:MOST_FILES_NAMED])
    return f"{shown} and others" if len(names) > MOST_FILES_NAMED else shown
