"""Fitted models as plain numbers, from which NumPy alone predicts an age. Inputs are percent, in `sites` order."""

from __future__ import annotations

from collections.abc import Sized
from math import comb

from epiage_desktop.domain.common.record import Record

Numbers = tuple[float, ...]


def _same_length(*lists: Sized) -> None:
    if len(set(map(len, lists))) > 1:
        raise ValueError("the model's lists differ in length")


class Polynomial(Record, frozen=True, tag="polynomial"):
    """age = intercept + sum of linear x value + sum of squared x value^2"""

    sites: tuple[str, ...]
    intercept: float
    linear: Numbers
    squared: Numbers

    def __post_init__(self) -> None:
        _same_length(self.sites, self.linear, self.squared)


class Cubic(Record, frozen=True, tag="cubic"):
    """age = intercept + sum of weight x z_i z_j z_k over i <= j <= k, where z = (value - centre) / scale"""

    sites: tuple[str, ...]
    intercept: float
    centre: Numbers
    scale: Numbers
    weights: Numbers

    def __post_init__(self) -> None:
        _same_length(self.sites, self.centre, self.scale)
        _same_length(self.weights, range(comb(len(self.sites) + 2, 3)))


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
        _same_length(self.sites, self.centre, self.scale, self.vectors)
        _same_length(self.weights, *self.vectors)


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
        _same_length(self.split_leaf, self.split_site, self.threshold, self.leaves)
        splits = set(map(len, self.split_leaf + self.split_site + self.threshold))
        if len(splits) != 1 or set(map(len, self.leaves)) != {splits.pop() + 1}:
            raise ValueError("every tree needs as many splits as the others, and one leaf more")
        if not set().union(*self.split_site) <= set(range(len(self.sites))):
            raise ValueError("a tree splits on a site that the model lacks")


class Blend(Record, frozen=True, tag="blend"):
    """age = intercept + sum of weight x part(values + shifts). A part may use any of the sites."""

    sites: tuple[str, ...]
    parts: tuple[Model, ...]
    weights: Numbers
    intercept: float = 0.0
    shifts: Numbers = ()  # one per site, or none

    def __post_init__(self) -> None:
        _same_length(self.parts, self.weights)
        _same_length(self.sites, self.shifts or self.sites)
        if not all(set(part.sites) <= set(self.sites) for part in self.parts):
            raise ValueError("a part of the model uses a site that the whole lacks")


Model = Polynomial | Cubic | Radial | Trees | Blend


def carries_measurements(model: Model) -> bool:
    """Whether people's measurements can be read back from the model."""
    return any(map(carries_measurements, model.parts)) if isinstance(model, Blend) else isinstance(model, Radial)


def as_polynomial(model: Model) -> Polynomial | None:
    """The same ages from one equation, where there is one."""
    if not isinstance(model, Blend):
        return model if isinstance(model, Polynomial) else None
    shifts = dict(zip(model.sites, model.shifts, strict=False))
    intercept, linear, squared = model.intercept, dict.fromkeys(model.sites, 0.0), dict.fromkeys(model.sites, 0.0)
    for weight, part in zip(model.weights, map(as_polynomial, model.parts), strict=True):
        if part is None:
            return None
        intercept += weight * part.intercept
        for site, plain, square in zip(part.sites, part.linear, part.squared, strict=True):
            shift = shifts.get(site, 0.0)
            intercept += weight * (plain + square * shift) * shift
            linear[site] += weight * (plain + 2 * square * shift)
            squared[site] += weight * square
    return Polynomial(model.sites, intercept, tuple(linear.values()), tuple(squared.values()))


def coefficients(model: Polynomial) -> dict[str, float]:
    """The terms in use: plain ones in site order, then squares."""
    names = (*model.sites, *(f"{site}^2" for site in model.sites))
    return {name: weight for name, weight in zip(names, model.linear + model.squared, strict=True) if weight}


def equation(model: Polynomial) -> str:
    terms = (f" {'-' if w < 0 else '+'} {abs(w):.7g} × {name}" for name, w in coefficients(model).items())
    return f"age = {model.intercept:.7g}{''.join(terms)}"
