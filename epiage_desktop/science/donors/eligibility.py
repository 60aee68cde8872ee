"""Who stays out of a validation, and why."""

from collections.abc import Sequence
from math import isfinite, nan
from typing import NamedTuple

from epiage_desktop.domain.common.messages import Message, Person, joined, message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.method.assessment import A_CONTROL, LeftOut
from epiage_desktop.domain.quality.finding import gravest_first
from epiage_desktop.domain.quality.sample import Sample, SampleSet

FINGERPRINT_DECIMALS = 4  # more than an instrument gives, and fewer than a spreadsheet keeps
# A whole number is one clue to a person, and a number with decimals is two. Two people may share fewer by chance.
FEWEST_CLUES = 6


class Selection(NamedTuple):
    kept: list[Sample]
    left_out: list[LeftOut]


def usable_people(samples: SampleSet, sites: Sequence[str]) -> Selection:
    """Those with an age and a sound value at every site. The controls come last among those left out."""
    wells = samples.quality.wells if samples.quality else ()
    control_names = dict.fromkeys(use.sample for use in wells if use.is_control)
    kept = []
    left_out = []
    for sample in samples.samples:
        if sample.name in control_names:
            continue
        reason = _reason_to_leave_out(sample, sites)
        if reason:
            left_out.append(LeftOut(sample.name, reason))
        else:
            kept.append(sample)
    left_out += [LeftOut(name, A_CONTROL) for name in control_names]
    return Selection(kept, left_out)


def _reason_to_leave_out(sample: Sample, sites: Sequence[str]) -> Message | None:
    if sample.status != "ok":
        return _reason_from_findings(sample)
    missing_sites = [site for site in sites if not isfinite(sample.means.get(site, nan))]
    if missing_sites:
        return message("left-out.missing-site", sites=", ".join(missing_sites))
    if sample.age is None:
        return message("left-out.no-age")
    if sample.single_source is False:
        return message("left-out.mixture")
    return None


def _reason_from_findings(sample: Sample) -> Message:
    faults = [finding.text for finding in gravest_first(sample.findings) if finding.status != "ok"]
    findings = joined(dict.fromkeys(faults))
    if sample.status == "review":
        return message("left-out.in-review", findings=findings)
    return message("left-out.withheld", findings=findings)


def without_repeated_donors(donors: Selection, sites: Sequence[str]) -> Selection:
    """A donor entered twice would be tested on a fit that had seen them. The name that sorts first stays."""
    kept = []
    left_out = list(donors.left_out)
    name_by_fingerprint: dict[tuple[float, ...], str] = {}
    for sample in sorted(donors.kept, key=lambda sample: sample.name):
        fingerprint = _fingerprint(sample, sites)
        if fingerprint in name_by_fingerprint:
            twin = Person(name_by_fingerprint[fingerprint])
            left_out.append(LeftOut(sample.name, message("left-out.same-values", donor=twin)))
            continue
        kept.append(sample)
        if _is_distinctive(fingerprint):
            name_by_fingerprint[fingerprint] = sample.name
    return Selection(kept, left_out)


def without_donors(reference: Selection, donors: Sequence[Sample], sites: Sequence[str]) -> Selection:
    """The reference people who are not also donors, by name and age or by their values."""
    donor_by_name_and_age = {(folded(donor.name), donor.age): donor for donor in donors}
    donor_by_fingerprint = {}
    for donor in donors:
        fingerprint = _fingerprint(donor, sites)
        if _is_distinctive(fingerprint):
            donor_by_fingerprint[fingerprint] = donor

    kept = []
    left_out = list(reference.left_out)
    for sample in reference.kept:
        twin = donor_by_name_and_age.get((folded(sample.name), sample.age))
        if twin is None:
            twin = donor_by_fingerprint.get(_fingerprint(sample, sites))
        if twin is None:
            kept.append(sample)
        else:
            left_out.append(LeftOut(sample.name, message("left-out.also-a-donor", donor=Person(twin.name))))
    return Selection(kept, left_out)


def _fingerprint(sample: Sample, sites: Sequence[str]) -> tuple[float, ...]:
    return tuple(round(sample.means[site], FINGERPRINT_DECIMALS) for site in sites)


def _is_distinctive(fingerprint: tuple[float, ...]) -> bool:
    with_decimals = [value for value in fingerprint if value % 1 != 0]
    return len(fingerprint) + len(with_decimals) >= FEWEST_CLUES
