"""A published equation, as an analyst types it or pastes it from a paper."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from math import isfinite
from typing import NamedTuple

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.model import Polynomial

TYPESET_SIGNS = str.maketrans(
    {"²": "^2", "−": "-", "–": "-", "—": "-", "×": "*", "·": "*", "⋅": "*", "∙": "*", "∗": "*"}
)
UNSIGNED_NUMBER = r"(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[+-]?\d+)?"
NUMBER = rf"(?:{UNSIGNED_NUMBER}|\([+-]?{UNSIGNED_NUMBER}\))"
SQUARED = r"(?:\^|\*\*)2"
# Spaces are dropped before the terms are read, which would turn "3 4" into 34.
NUMBERS_SIDE_BY_SIDE = re.compile(r"(?<![\w.,^*²])[\d.,]+\s+[\d.,]")
# On the left of the equals sign, these mean a transformed age, or a second equation.
ARITHMETIC = re.compile(r"log|ln\(|sqrt|√|[\d+*/^=]")
LARGEST_WEIGHT = 1e9  # far beyond any published one, and far from overflow
QUOTED_CHARACTERS = 30  # of the part that cannot be read


class _Term(NamedTuple):
    site: str  # empty for the constant
    squared: bool

    def __str__(self) -> str:
        if self.squared:
            return f"{self.site}^2"
        return self.site or "a constant"


CONSTANT = _Term(site="", squared=False)


def parse_equation(text: str, sites: Sequence[str]) -> Polynomial:
    """A sum of a constant, and of multiples of sites and of their squares. The model has only the sites named."""
    weights = _read_terms(_right_side(text, sites), sites)
    used_sites = []
    linear = []
    squared = []
    for site in sites:
        linear_weight = weights.get(_Term(site, squared=False), 0.0)
        squared_weight = weights.get(_Term(site, squared=True), 0.0)
        if linear_weight != 0 or squared_weight != 0:
            used_sites.append(site)
            linear.append(linear_weight)
            squared.append(squared_weight)
    if not used_sites:
        raise _refusal("names no site", sites)
    return Polynomial(tuple(used_sites), weights.get(CONSTANT, 0.0), tuple(linear), tuple(squared))


def _refusal(cause: str, sites: Sequence[str]) -> Refusal:
    example = f"age = -10 + 0.5 * {sites[0]} + 0.002 * {sites[0]}^2"
    return Refusal(f"The equation {cause}. Write it as in: {example}, with methylation in percent.")


def _normalised(text: str) -> str:
    """In lower case, with a keyboard's signs and no spaces."""
    with_plain_signs = unicodedata.normalize("NFKC", text.translate(TYPESET_SIGNS))
    return "".join(with_plain_signs.casefold().split())


def _right_side(text: str, sites: Sequence[str]) -> str:
    """What follows "age =", or all of a text with no equals sign."""
    if NUMBERS_SIDE_BY_SIDE.search(text):
        raise _refusal("has two numbers with no sign between them", sites)
    left_side, _, right_side = _normalised(text).rpartition("=")
    if ARITHMETIC.search(left_side):
        raise _refusal("must give the age itself, in years", sites)
    return right_side


def _read_terms(text: str, sites: Sequence[str]) -> dict[_Term, float]:
    """The weight of each term in a normalised sum."""
    site_by_spelling = {_normalised(site): site for site in sites}
    pattern = _term_pattern(site_by_spelling)
    weights: dict[_Term, float] = {}
    position = 0
    while position < len(text):
        match = pattern.match(text, position)
        if match is None or _is_malformed(match):
            unread = text[position : position + QUOTED_CHARACTERS]
            raise _refusal(f"cannot be read from '{unread}' on. The sites are {', '.join(sites)}", sites)
        site = site_by_spelling.get(match["site"] or match["bracketed_site"], "")
        term = _Term(site, squared=bool(match["square"] or match["bracketed_square"]))
        if term in weights:
            raise _refusal(f"has {term} twice", sites)
        weight = _weight_of(match)
        if not isfinite(weight) or abs(weight) > LARGEST_WEIGHT:
            raise _refusal("has a number that is far too large", sites)
        weights[term] = weight
        position = match.end()
    return weights


def _term_pattern(spellings: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(spellings, key=len, reverse=True)  # so that CpG10 is not read as CpG1
    site = "|".join(re.escape(spelling) for spelling in longest_first)
    return re.compile(
        rf"""
        (?P<signs> [+-]* )
        (?P<opening> \( )??                                     # the whole term may be in brackets
        (?: (?P<number_before> {NUMBER} ) (?: [*x] (?=[^+-]) )? )??
        (?:
            (?:
                (?P<site> {site} )
                | [(\[] (?P<bracketed_site> {site} ) (?P<bracketed_square> {SQUARED} )? [)\]]
            )
            (?P<square> {SQUARED} )?
            (?: [*x] (?P<number_after> {NUMBER} ) )?
            | (?P<constant> {NUMBER} )
        )
        (?(opening) \) )
        (?= [+-] | $ )                                          # the next term, or the end
        """,
        re.VERBOSE,
    )


def _is_malformed(match: re.Match[str]) -> bool:
    """The pattern also lets through a product of two numbers, and a square of a square."""
    has_two_numbers = all(match.group("number_before", "constant"))
    is_squared_twice = all(match.group("square", "bracketed_square"))
    return has_two_numbers or is_squared_twice


def _weight_of(match: re.Match[str]) -> float:
    weight = (-1.0) ** match["signs"].count("-")
    for number in match.group("number_before", "number_after", "constant"):
        if number is not None:
            weight *= float(number.strip("()").replace(",", "."))
    return weight
