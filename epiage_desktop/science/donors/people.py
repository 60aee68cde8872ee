"""People of known age as arrays, and as the cohort that a validation stores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from epiage_desktop.domain.method.validation import Cohort
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.science.common.metrics import Floats, Indices, pearson


class People(NamedTuple):
    values: Floats  # people x sites
    ages: Floats

    def take(self, rows: Indices) -> "People":
        return People(self.values[rows], self.ages[rows])


def site_means(sample: Sample, sites: Sequence[str]) -> list[float]:
    return [sample.means[site] for site in sites]


def people_of(samples: Sequence[Sample], sites: Sequence[str]) -> People:
    values = np.array([site_means(sample, sites) for sample in samples], float)
    ages = np.array([sample.age for sample in samples], float)
    return People(values.reshape(len(samples), len(sites)), ages)


def cohort_of(people: People) -> Cohort:
    values_by_site = people.values.T
    return Cohort(
        ages=tuple(people.ages.tolist()),
        values=tuple(tuple(site_values) for site_values in values_by_site.tolist()),
        correlations=tuple(pearson(site_values, people.ages) for site_values in values_by_site),
    )


def people_in(cohort: Cohort) -> People:
    # In the memory order of `people_of`, so that a fit to them rounds alike.
    return People(np.ascontiguousarray(np.array(cohort.values).T), np.array(cohort.ages))
