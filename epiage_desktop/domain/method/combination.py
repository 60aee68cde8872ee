"""The published search's models by number: families in the paper's order, then by size, then by site order."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.model import quadratic_terms

FAMILIES = {
    "MQR": "multiple quadratic regression",
    "SVMr": "support vector machine, radial kernel",
    "SVMl": "support vector machine, linear kernel",
    "SVMp": "support vector machine, polynomial kernel",
    "GBR": "gradient boosting regressor",
    "mMDA": "age imputed by principal components",
}
ADVISED = ("MQR", "SVMr", "GBR")  # the families among which the paper tells a lab to choose
MAX_SITES = 9  # 264,698 models; each further site would multiply them by four


class ModelNames(NamedTuple):
    """Both lists have an entry for every model, by number."""

    families: list[str]
    terms: list[str]  # as in `CpG6+CpG7^2`


def site_subsets(site_count: int) -> list[tuple[int, ...]]:
    """The columns that each model of a family uses. MQR differs, since it also chooses among the squares."""
    subsets: list[tuple[int, ...]] = []
    for size in range(1, site_count + 1):
        subsets += combinations(range(site_count), size)
    return subsets


@lru_cache
def family_numbers(site_count: int) -> dict[str, range]:
    """The numbers of each family's models: one for every subset of its terms but the empty one."""
    numbers = {}
    start = 0
    for family in FAMILIES:
        term_count = 2 * site_count if family == "MQR" else site_count
        numbers[family] = range(start, start + 2**term_count - 1)
        start = numbers[family].stop
    return numbers


def family_of(site_count: int, number: int) -> str | None:
    """None if no model has that number."""
    for family, numbers in family_numbers(site_count).items():
        if number in numbers:
            return family
    return None


@lru_cache(maxsize=2)
def model_names(sites: tuple[str, ...]) -> ModelNames:
    names = ModelNames(families=[], terms=[])
    for family, numbers in family_numbers(len(sites)).items():
        names.families.extend([family] * len(numbers))
        terms = quadratic_terms(sites) if family == "MQR" else sites
        for size in range(1, len(terms) + 1):
            names.terms.extend(map("+".join, combinations(terms, size)))
    return names


def describe(sites: tuple[str, ...], number: int) -> str:
    """Such as "MQR on CpG6 + CpG7^2"."""
    names = model_names(sites)
    return f"{names.families[number]} on {names.terms[number].replace('+', ' + ')}"


def model_number(sites: tuple[str, ...], name: str) -> int:
    """From a name such as `MQR:CpG6+CpG7^2`."""
    family, _, terms = (part.strip() for part in name.partition(":"))
    if len(sites) <= MAX_SITES and family in FAMILIES:
        terms_by_number = model_names(sites).terms
        for number in family_numbers(len(sites))[family]:
            if terms_by_number[number] == terms:
                return number
    raise Refusal(f'"{name}" is not a ranked model. Write its family and terms as in ranking.csv, with a colon.')
