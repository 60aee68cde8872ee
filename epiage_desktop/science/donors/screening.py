"""Who enters a validation, who stays out and why, and whether the two sets belong together."""

from collections import Counter
from collections.abc import Sequence
from math import isfinite
from typing import NamedTuple

import numpy as np

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.tissue import ASSUMED, tissue_of
from epiage_desktop.domain.method.assessment import A_CONTROL, LeftOut
from epiage_desktop.domain.method.method import FEWEST_DONORS
from epiage_desktop.domain.quality.finding import notes_of
from epiage_desktop.domain.quality.sample import Sample, SampleSet
from epiage_desktop.science.donors.donors import People, people_of
from epiage_desktop.science.models.envelope import reversals

MOST_SITES = 50
MOST_PEOPLE = {"donors": 5_000, "reference people": 20_000}


class Screened(NamedTuple):
    donors: list[Sample]  # in an order of their own, so that the order of a file changes no result
    reference: list[Sample]
    donors_left_out: list[LeftOut]
    reference_left_out: list[LeftOut]
    tissue: str
    notes: list[str]


def screen(donors: SampleSet, reference: SampleSet | None, assay: Assay | None = None) -> Screened:
    sites = donors.sites
    if not 1 <= len(sites) <= MOST_SITES:
        raise Refusal(f"A method takes 1 to {MOST_SITES} sites, and the donors have {len(sites)}.", _files(donors))
    kept, left_out = _usable(donors, sites)
    kept = _once_each(kept, sites, left_out)
    _check_count(donors, kept, left_out, "donors")
    notes = []
    known: list[Sample] = []
    known_out: list[LeftOut] = []
    if reference is not None:
        if absent := [site for site in sites if site not in reference.sites]:
            raise Refusal(f"the reference set lacks {', '.join(absent)}, which the donors have.", _files(reference))
        usable, known_out = _usable(reference, sites)
        twins = {key: donor.name for donor in kept for key in _identities(donor, sites)}
        for sample in usable:
            if twin := next((twins[key] for key in _identities(sample, sites) if key in twins), None):
                known_out.append(LeftOut(sample.name, f"The same person as donor {twin}."))
            else:
                known.append(sample)
        if both := len(usable) - len(known):
            notes.append(
                f"{both} of the reference set's people {'is' if both == 1 else 'are'} also among the donors, by name "
                "and age or by identical values. They count as donors, and were kept out of the reference."
            )
        _check_count(reference, known, known_out, "reference people")
        _check_alike(people_of(kept, sites), people_of(known, sites), sites, assay, _files(donors))
    tissue = _one_tissue(kept, known, notes)
    kept.sort(key=lambda sample: ([sample.means[site] for site in sites], sample.age, sample.name))
    return Screened(kept, known, left_out, known_out, tissue, notes)


def _files(samples: SampleSet) -> str:
    names = list(dict.fromkeys(source.name for source in samples.sources))
    return ", ".join(names[:3]) + (" and others" if len(names) > 3 else "")


def _usable(samples: SampleSet, sites: Sequence[str]) -> tuple[list[Sample], list[LeftOut]]:
    wells = samples.quality.wells if samples.quality else ()
    controls = dict.fromkeys(use.sample for use in wells if use.is_control)
    kept, left_out = [], []
    for sample in samples.samples:
        if sample.name in controls:
            continue
        if sample.status != "ok":
            state = "In review" if sample.status == "review" else "Withheld"
            reason = f"{state}: {notes_of(finding for finding in sample.findings if finding.status != 'ok')}"
        elif missing := [site for site in sites if not isfinite(sample.means.get(site, np.nan))]:
            reason = f"No usable value for {', '.join(missing)}."
        elif sample.age is None:
            reason = "No age."
        elif sample.single_source is False:
            reason = "A mixture."
        else:
            kept.append(sample)
            continue
        left_out.append(LeftOut(sample.name, reason))
    return kept, left_out + [LeftOut(name, A_CONTROL) for name in controls]


def _fingerprint(sample: Sample, sites: Sequence[str]) -> tuple[object, ...] | None:
    """The values, if they hold so many digits that two people would not share them by chance."""
    values = tuple(round(sample.means[site], 4) for site in sites)
    return values if len(values) + sum(value % 1 != 0 for value in values) >= 6 else None


def _identities(sample: Sample, sites: Sequence[str]) -> list[tuple[object, ...]]:
    return [key for key in ((folded(sample.name), sample.age), _fingerprint(sample, sites)) if key]


def _once_each(samples: list[Sample], sites: Sequence[str], left_out: list[LeftOut]) -> list[Sample]:
    """A donor entered twice would be tested on a fit that had seen them."""
    first: dict[object, Sample] = {}
    for number, sample in enumerate(sorted(samples, key=lambda sample: sample.name)):
        if (twin := first.setdefault(_fingerprint(sample, sites) or number, sample)) is not sample:
            left_out.append(LeftOut(sample.name, f"The same values as donor {twin.name}, who counts once."))
    return list(first.values())


def _check_count(samples: SampleSet, kept: list[Sample], left_out: list[LeftOut], who: str) -> None:
    if len(kept) > MOST_PEOPLE[who]:
        raise Refusal(f"there are {len(kept):,} {who}, and the limit is {MOST_PEOPLE[who]:,}.", _files(samples))
    if len(kept) < FEWEST_DONORS:
        cause = f"a validation needs at least {FEWEST_DONORS} {who}, and {len(kept)} can be used."
        if left_out:
            cause += f" Left out: {len(left_out)}, such as {left_out[0].donor}. {left_out[0].reason}"
        raise Refusal(cause, _files(samples))
    if len({sample.age for sample in kept}) == 1:
        raise Refusal(f"all the {who} are aged {kept[0].age:g}. Check the column of ages.", _files(samples))


def _one_tissue(donors: list[Sample], reference: list[Sample], notes: list[str]) -> str:
    counts: Counter[tuple[str, str]] = Counter()
    for who, samples in (("donors", donors), ("reference people", reference)):
        for stated, count in Counter(sample.tissue.strip() for sample in samples).items():
            counts[tissue_of(stated), who if stated else f"{who}, assumed since none is stated"] += count
            if not stated:
                notes.append(f"No tissue was stated for {count:,} {who}; it was assumed to be {ASSUMED}.")
    tissues = {tissue for tissue, _ in counts}
    if len(tissues) > 1:
        found = "; ".join(f"{tissue} ({count} {who})" for (tissue, who), count in list(counts.items())[:6])
        raise Refusal(f"A method holds for one tissue, and these are mixed: {found}. Validate each tissue on its own.")
    return tissues.pop()


def _check_alike(donors: People, reference: People, sites: Sequence[str], assay: Assay | None, files: str) -> None:
    """Calibration would absorb a reversed or rescaled set and hide it, and the published models would be nonsense."""
    ours, theirs = np.abs(donors.values).mean(), np.abs(reference.values).mean()
    if max(ours, theirs) > 20 * min(ours, theirs):
        raise Refusal(
            f"the donors' values average {ours:.3g} and the reference set's {theirs:.3g}, so one of them seems to hold "
            "fractions and the other percent. Declare the unit of each.",
            files,
        )
    slopes, intercepts = np.polyfit(reference.ages, reference.values, 1)
    expected, found = intercepts + slopes * donors.ages.mean(), donors.values.mean(axis=0)
    # The spread, since an offset that all sites share says nothing of their order.
    misfit = np.std(found - expected)
    for order in reversals(sites, assay):
        if misfit > 5 and np.std(found[order] - expected) < misfit / 2.5:
            raise Refusal(
                "the donors match the reference set far better with their CpGs in reverse order, so one of the two "
                "sets seems to be reversed. Check the position-to-CpG map of each.",
                files,
            )
