"""The published search's models by number: families in the paper's order, then by size, then by site order."""

from functools import lru_cache
from itertools import combinations

from epiage_desktop.domain.common.errors import Refusal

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


def subsets(count: int) -> list[tuple[int, ...]]:
    return [subset for size in range(1, count + 1) for subset in combinations(range(count), size)]


def term_names(sites: tuple[str, ...], family: str) -> tuple[str, ...]:
    return (*sites, *(f"{site}^2" for site in sites)) if family == "MQR" else sites


@lru_cache
def family_rows(site_count: int) -> dict[str, range]:
    rows, start = {}, 0
    for family in FAMILIES:
        rows[family] = range(start, start + (4 if family == "MQR" else 2) ** site_count - 1)
        start = rows[family].stop
    return rows


@lru_cache(maxsize=2)
def model_names(sites: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Every model's family, and its terms as in `CpG6+CpG7^2`."""
    families: list[str] = []
    terms: list[str] = []
    for family, rows in family_rows(len(sites)).items():
        names = term_names(sites, family)
        families += [family] * len(rows)
        for size in range(1, len(names) + 1):
            terms += map("+".join, combinations(names, size))
    return families, terms


def describe(sites: tuple[str, ...], row: int) -> str:
    families, terms = model_names(sites)
    return f"{families[row]} on {terms[row].replace('+', ' + ')}"


def model_number(sites: tuple[str, ...], name: str) -> int:
    """From a name such as `MQR:CpG6+CpG7^2`."""
    family, _, terms = name.partition(":")
    wanted = (family.strip(), terms.strip())
    names = zip(*model_names(sites), strict=True) if len(sites) <= MAX_SITES else ()
    if (number := next((at for at, each in enumerate(names) if each == wanted), None)) is None:
        raise Refusal(f'"{name}" is not a ranked model. Write its family and terms as in ranking.csv, with a colon.')
    return number
