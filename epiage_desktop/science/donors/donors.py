"""The donors as arrays: their means, and the mean of every subset of their wells that a replicate scheme allows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.method import FEWEST_DONORS
from epiage_desktop.domain.quality.sample import ONE_WELL, PAPER_SCHEMES, Sample, Scheme
from epiage_desktop.science.common.metrics import Floats, Indices
from epiage_desktop.science.quality.replicates import subsets


class People(NamedTuple):
    values: Floats  # people x sites
    ages: Floats

    def take(self, rows: Indices) -> "People":
        return People(self.values[rows], self.ages[rows])


def people_of(samples: Sequence[Sample], sites: Sequence[str]) -> People:
    values = np.array([[sample.means[site] for site in sites] for sample in samples], float)
    return People(values.reshape(len(samples), len(sites)), np.array([sample.age for sample in samples], float))


@dataclass(frozen=True, eq=False)
class Donors:
    sites: tuple[str, ...]
    names: tuple[str, ...]
    people: People
    values: Floats  # rows x sites: first each donor's mean of all wells, then the subsets
    owner: Indices  # whose each row is
    rows: dict[Scheme | None, Indices]  # those of each scheme; None is the means
    scheme: Scheme | None  # to rank by and to quote the error for

    def __len__(self) -> int:
        return len(self.names)

    @property
    def quoted(self) -> Indices:
        return self.rows[self.scheme]

    @cached_property
    def ages(self) -> Floats:
        """For each row."""
        return self.people.ages[self.owner]

    @cached_property
    def weights(self) -> Floats:
        """For each row: within a scheme, a donor's rows sum to 1."""
        weights = np.ones(len(self.owner))
        for rows in self.rows.values():
            weights[rows] = 1 / np.bincount(self.owner[rows])[self.owner[rows]]
        return weights

    def count(self, rows: Indices) -> int:
        return len(set(self.owner[rows].tolist()))

    @cached_property
    def validated(self) -> list[Scheme]:
        """The schemes that enough donors have for an interval."""
        return sorted(scheme for scheme, rows in self.rows.items() if scheme and self.count(rows) >= FEWEST_DONORS)


def schemes_of(samples: Sequence[Sample]) -> set[Scheme]:
    """The paper's, and those of the design that most donors have."""
    runs = [Counter(well.pcr for well in sample.replicates) for sample in samples]
    pcrs, each = Counter((len(each), min(each.values(), default=1)) for each in runs).most_common(1)[0][0]
    return {*PAPER_SCHEMES, Scheme(2, 2), Scheme(max(pcrs, 1), 1), Scheme(max(pcrs, 1), each)}


def donors_of(
    samples: Sequence[Sample], sites: tuple[str, ...], scheme: Scheme | None, others: Iterable[Scheme] = ()
) -> Donors:
    people = people_of(samples, sites)
    blocks, owners = [people.values], [np.arange(len(samples))]
    rows: dict[Scheme | None, Indices] = {None: owners[0]}
    single = all(len(sample.replicates) <= 1 for sample in samples)
    for each in sorted({*others, *([scheme] if scheme else [])}):
        if single:
            rows |= {each: owners[0]} if each == ONE_WELL else {}
            continue
        found = [
            subsets(sample, each, sites) if len(sample.replicates) > 1 else mean[None][: each == ONE_WELL]
            for sample, mean in zip(samples, people.values, strict=True)
        ]
        if count := sum(map(len, found)):
            rows[each] = sum(map(len, blocks)) + np.arange(count)
            blocks.append(np.vstack(found))
            owners.append(np.repeat(owners[0], [len(block) for block in found]))
    names = tuple(sample.name for sample in samples)
    donors = Donors(sites, names, people, np.vstack(blocks), np.concatenate(owners), rows, scheme)
    if scheme and scheme not in donors.validated:
        raise Refusal(
            f"{donors.count(rows[scheme]) if scheme in rows else 0} donors have the replicates of scheme {scheme} "
            f"(PCRs x runs), and {FEWEST_DONORS} are needed. Choose a leaner scheme, or say which wells are which PCR."
        )
    return donors


def deal(ages: Floats, folds: int, seed: int) -> Indices:
    """A fold for each donor. Each run of donors of like age is dealt across all the folds."""
    random = np.random.default_rng(seed)
    dealt = np.concatenate([random.permutation(folds) for _ in range(0, len(ages), folds)])
    fold_of = np.empty(len(ages), np.intp)
    fold_of[np.argsort(ages, kind="stable")] = dealt[: len(ages)]
    return fold_of
