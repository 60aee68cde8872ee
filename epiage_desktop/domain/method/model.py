"""Fitted models as plain numbers, from which NumPy alone predicts an age. Inputs are percent, in `sites` order."""

from __future__ import annotations

from collections.abc import Iterable, Sized
from math import comb

from epiage_desktop.domain.common.record import Record

Numbers = tuple[float, ...]


def _check_same_length(*lists: Sized) -> None:
    if len({len(values) for values in lists}) > 1:
        raise ValueError("the model's lists differ in length")


class Polynomial(Record, frozen=True, tag="polynomial"):
    """age = intercept + sum of linear x value + sum of squared x value^2"""

    sites: tuple[str, ...]
    intercept: float
    linear: Numbers
    squared: Numbers

    def __post_init__(self) -> None:
        _check_same_length(self.sites, self.linear, self.squared)


class Cubic(Record, frozen=True, tag="cubic"):
    """age = intercept + sum of weight x z_i z_j z_k over i <= j <= k, where z = (value - centre) / scale"""

    sites: tuple[str, ...]
    intercept: float
    centre: Numbers
    scale: Numbers
    weights: Numbers

    def __post_init__(self) -> None:
        _check_same_length(self.sites, self.centre, self.scale)
        products_of_three_sites = comb(len(self.sites) + 2, 3)
        _check_same_length(self.weights, range(products_of_three_sites))


class Radial(Record, frozen=True, tag="radial"):
    """age = intercept + sum of weight x exp(-gamma |z - vector|^2), where z = (value - centre) / scale"""

    sites: tuple[str, ...]
    intercept: float
    centre: Numbers
    scale: Numbers
    gamma: float
    weights: Numbers
    vectors: tuple[Numbers, ...]  # for each site, the z of every person who is a support vector

    def __post_init__(self) -> None:
        _check_same_length(self.sites, self.centre, self.scale, self.vectors)
        _check_same_length(self.weights, *self.vectors)


class Trees(Record, frozen=True, tag="trees"):
    """age = the sum over trees of the value of the sample's leaf. Each list has a row per tree.

    A sample starts in leaf 0. Split k moves it from leaf `split_leaf[k]` to leaf k + 1 if its value at
    `split_site[k]` is above `threshold[k]`. A tree that stopped early is filled with splits of leaf -1.
    """

    sites: tuple[str, ...]
    split_leaf: tuple[tuple[int, ...], ...]
    split_site: tuple[tuple[int, ...], ...]
    threshold: tuple[Numbers, ...]
    leaves: tuple[Numbers, ...]

    def __post_init__(self) -> None:
        _check_same_length(self.split_leaf, self.split_site, self.threshold, self.leaves)
        split_counts = set(map(len, self.split_leaf + self.split_site + self.threshold))
        leaf_counts = set(map(len, self.leaves))
        if len(split_counts) != 1 or leaf_counts != {count + 1 for count in split_counts}:
            raise ValueError("every tree needs as many splits as the others, and one leaf more")
        sites_split_on = set().union(*self.split_site)
        if not sites_split_on <= set(range(len(self.sites))):
            raise ValueError("a tree splits on a site that the model lacks")


class Blend(Record, frozen=True, tag="blend"):
    """age = intercept + sum of weight x part(values + shifts). A part may use any of the sites."""

    sites: tuple[str, ...]
    parts: tuple[Model, ...]
    weights: Numbers
    intercept: float = 0.0
    shifts: Numbers = ()  # one per site, or none

    def __post_init__(self) -> None:
        _check_same_length(self.parts, self.weights)
        if self.shifts:
            _check_same_length(self.sites, self.shifts)
        if not all(set(part.sites) <= set(self.sites) for part in self.parts):
            raise ValueError("a part of the model uses a site that the whole lacks")


Model = Polynomial | Cubic | Radial | Trees | Blend


def carries_measurements(model: Model) -> bool:
    """Whether people's measurements can be read back from the model."""
    if isinstance(model, Blend):
        return any(carries_measurements(part) for part in model.parts)
    return isinstance(model, Radial)


def as_polynomial(model: Model) -> Polynomial | None:
    """The same ages from one equation, where there is one."""
    if isinstance(model, Polynomial):
        return model
    if isinstance(model, Blend):
        return _blend_as_polynomial(model)
    return None


def _blend_as_polynomial(blend: Blend) -> Polynomial | None:
    """Multiplies out each shifted term: a (x + s) + b (x + s)^2 = (a + b s) s + (a + 2 b s) x + b x^2."""
    shifts = dict(zip(blend.sites, blend.shifts, strict=False))
    intercept = blend.intercept
    linear = dict.fromkeys(blend.sites, 0.0)
    squared = dict.fromkeys(blend.sites, 0.0)
    for weight, part in zip(blend.weights, blend.parts, strict=True):
        polynomial = as_polynomial(part)
        if polynomial is None:
            return None
        intercept += weight * polynomial.intercept
        for site, a, b in zip(polynomial.sites, polynomial.linear, polynomial.squared, strict=True):
            shift = shifts.get(site, 0.0)
            intercept += weight * (a + b * shift) * shift
            linear[site] += weight * (a + 2 * b * shift)
            squared[site] += weight * b
    return Polynomial(blend.sites, intercept, tuple(linear.values()), tuple(squared.values()))


def straight_line(sites: tuple[str, ...], intercept: float, slopes: Iterable[float]) -> Polynomial:
    return Polynomial(sites, intercept, linear=tuple(slopes), squared=(0.0,) * len(sites))


def quadratic_terms(sites: tuple[str, ...]) -> tuple[str, ...]:
    """The names of a polynomial's terms: the sites, then their squares."""
    return (*sites, *(f"{site}^2" for site in sites))


def coefficients(model: Polynomial) -> dict[str, float]:
    """The terms in use: plain ones in site order, then squares."""
    terms = zip(quadratic_terms(model.sites), model.linear + model.squared, strict=True)
    return {name: weight for name, weight in terms if weight != 0}


def equation(model: Polynomial) -> str:
    """The model written out, to seven significant digits."""
    text = f"age = {model.intercept:.7g}"
    for name, weight in coefficients(model).items():
        sign = "-" if weight < 0 else "+"
        text += f" {sign} {abs(weight):.7g} × {name}"
    return text
