"""The donors as arrays: their means, and the mean of every subset of their wells that a replicate scheme allows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.method import FEWEST_DONORS
from epiage_desktop.domain.quality.sample import ONE_WELL, PAPER_SCHEMES, Sample, Scheme
from epiage_desktop.science.common.metrics import Floats, Indices
from epiage_desktop.science.donors.people import People, people_of
from epiage_desktop.science.quality.replicates import subsets


@dataclass(frozen=True, eq=False, kw_only=True)
class Donors:
    """A row is one way to measure one donor. The first rows are the donors' means of all wells, in their order."""

    sites: tuple[str, ...]
    names: tuple[str, ...]
    people: People  # each donor's age, and mean of all wells
    values: Floats  # rows x sites
    donor_of_row: Indices
    rows: dict[Scheme | None, Indices]  # those of each scheme; None is the means of all wells
    scheme: Scheme | None  # to rank by and to quote the error for

    def __len__(self) -> int:
        return len(self.names)

    @property
    def quoted_rows(self) -> Indices:
        return self.rows[self.scheme]

    @cached_property
    def ages(self) -> Floats:
        """For each row."""
        return self.people.ages[self.donor_of_row]

    @cached_property
    def weights(self) -> Floats:
        """For each row: within a scheme, a donor's rows sum to 1."""
        weights = np.ones(len(self.donor_of_row))
        for rows in self.rows.values():
            weights[rows] = equal_weight_per_donor(self.donor_of_row[rows])
        return weights

    def count_in(self, rows: Indices) -> int:
        """The number of donors whom the rows belong to."""
        return len(set(self.donor_of_row[rows].tolist()))

    def count_with(self, scheme: Scheme) -> int:
        """The number of donors whose wells allow the scheme."""
        if scheme not in self.rows:
            return 0
        return self.count_in(self.rows[scheme])

    @cached_property
    def validated_schemes(self) -> list[Scheme]:
        """Those that enough donors have for an interval."""
        return sorted(scheme for scheme in self.rows if scheme and self.count_with(scheme) >= FEWEST_DONORS)


def equal_weight_per_donor(donor_of_row: Indices) -> Floats:
    """A weight for each row, such that each donor's rows sum to 1."""
    return 1 / np.bincount(donor_of_row)[donor_of_row]


def schemes_of(samples: Sequence[Sample]) -> set[Scheme]:
    """The schemes to validate: the paper's, 2x2, and those of the design that most donors have."""
    usual, _ = Counter(_design_of(sample) for sample in samples).most_common(1)[0]
    pcrs = max(usual.pcrs, 1)
    return {*PAPER_SCHEMES, Scheme(2, 2), Scheme(pcrs, 1), Scheme(pcrs, usual.runs)}


def _design_of(sample: Sample) -> Scheme:
    """All of its PCRs, with the runs that every one of them has."""
    runs_by_pcr = Counter(well.pcr for well in sample.replicates)
    return Scheme(pcrs=len(runs_by_pcr), runs=min(runs_by_pcr.values(), default=1))


def donors_of(
    samples: Sequence[Sample], sites: tuple[str, ...], scheme: Scheme | None, other_schemes: Iterable[Scheme] = ()
) -> Donors:
    """With rows for `scheme`, which enough donors must have, and for each of the others that any donor has."""
    schemes = set(other_schemes)
    if scheme:
        schemes.add(scheme)
    people = people_of(samples, sites)
    values = people.values
    everyone = np.arange(len(samples))
    donor_of_row = everyone
    rows: dict[Scheme | None, Indices] = {None: everyone}
    if any(len(sample.replicates) > 1 for sample in samples):
        for wanted in sorted(schemes):
            means_by_donor = [_subset_means(sample, wanted, sites) for sample in samples]
            row_counts = [len(means) for means in means_by_donor]
            if any(row_counts):
                rows[wanted] = len(values) + np.arange(sum(row_counts))
                values = np.vstack([values, *means_by_donor])
                donor_of_row = np.concatenate([donor_of_row, np.repeat(everyone, row_counts)])
    elif ONE_WELL in schemes:
        rows[ONE_WELL] = everyone  # each mean is of one well, and needs no second row

    names = tuple(sample.name for sample in samples)
    donors = Donors(
        sites=sites, names=names, people=people, values=values, donor_of_row=donor_of_row, rows=rows, scheme=scheme
    )
    _check_enough_have_scheme(donors)
    return donors


def _subset_means(sample: Sample, scheme: Scheme, sites: tuple[str, ...]) -> Floats:
    """Subsets x sites. It has no rows if the sample's wells do not allow the scheme."""
    if len(sample.replicates) > 1:
        return subsets(sample, scheme, sites)
    if scheme == ONE_WELL:
        return people_of([sample], sites).values
    return np.empty((0, len(sites)))


def _check_enough_have_scheme(donors: Donors) -> None:
    if donors.scheme and donors.scheme not in donors.validated_schemes:
        raise Refusal(
            f"{donors.count_with(donors.scheme)} donors have the replicates of scheme {donors.scheme} "
            f"(PCRs x runs), and {FEWEST_DONORS} are needed. Choose a leaner scheme, or say which wells are which PCR."
        )


def deal(ages: Floats, folds: int, seed: int) -> Indices:
    """A fold for each donor. From the youngest up, each round gives every fold one donor, in a random order."""
    random = np.random.default_rng(seed)
    rounds = [random.permutation(folds) for _ in range(0, len(ages), folds)]
    youngest_first = np.argsort(ages, kind="stable")
    fold_of_donor = np.empty(len(ages), np.intp)
    fold_of_donor[youngest_first] = np.concatenate(rounds)[: len(ages)]
    return fold_of_donor
