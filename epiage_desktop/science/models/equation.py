"""A published equation, as an analyst types it or pastes it from a paper."""

import re
import unicodedata
from collections.abc import Sequence
from math import isfinite

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.model import Polynomial

SIGNS = str.maketrans({"²": "^2", "−": "-", "–": "-", "—": "-", "×": "*", "·": "*", "⋅": "*", "∙": "*", "∗": "*"})
NUMBER = r"(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[+-]?\d+)?"
EXAMPLE = "Write it as in: age = -10 + 0.5 * {0} + 0.002 * {0}^2, with methylation in percent."


def parse_equation(text: str, sites: Sequence[str]) -> Polynomial:
    """A sum of a constant, and of multiples of sites and of their squares. The model has only the sites named."""

    def refuse(cause: str) -> Refusal:
        return Refusal(f"The equation {cause}. {EXAMPLE.format(sites[0])}")

    names = {_plain(site): site for site in sites}
    site = f"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})"
    power = r"(?:\^|\*\*)2"
    factor = rf"(?:(?P<site>{site})|[(\[](?P<inner>{site})(?P<inner_square>{power})?[)\]])(?P<square>{power})?"
    number = rf"(?:{NUMBER}|\([+-]?{NUMBER}\))"
    term = re.compile(
        rf"(?P<signs>[+-]*)(?P<open>\()??(?:(?P<before>{number})(?:[*x](?=[^+-]))?)??"
        rf"(?:{factor}(?:[*x](?P<after>{number}))?|(?P<constant>{number}))(?(open)\))(?=[+-]|$)"
    )
    if re.search(r"(?<![\w.,^*²])[\d.,]+\s+[\d.,]", text):
        raise refuse("has two numbers with no sign between them")
    left, _, rest = _plain(text).rpartition("=")
    if "=" in left or re.search(r"log|ln\(|sqrt|√|[\d+*/^]", left):
        raise refuse("must give the age itself, in years")
    weights: dict[tuple[str, bool], float] = {}
    at = 0
    while at < len(rest):
        found = term.match(rest, at)
        if not found or (found["before"] and found["constant"]) or (found["square"] and found["inner_square"]):
            raise refuse(f"cannot be read from '{rest[at : at + 30]}' on. The sites are {', '.join(sites)}")
        weight = (-1.0) ** found["signs"].count("-")
        for written in filter(None, found.group("before", "after", "constant")):
            weight *= float(written.strip("()").replace(",", "."))
        name = names.get(found["site"] or found["inner"], "")
        key = name, bool(found["square"] or found["inner_square"])
        if key in weights:
            raise refuse(f"has {name + '^2' * key[1] or 'a constant'} twice")
        if not isfinite(weight) or abs(weight) > 1e9:
            raise refuse("has a number that is far too large")
        weights[key], at = weight, found.end()
    used = tuple(site for site in sites if weights.get((site, False)) or weights.get((site, True)))
    if not used:
        raise refuse("names no site")
    linear, squared = (tuple(weights.get((site, square), 0.0) for site in used) for square in (False, True))
    return Polynomial(used, weights.get(("", False), 0.0), linear, squared)


def _plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text.translate(SIGNS)).casefold().split())
