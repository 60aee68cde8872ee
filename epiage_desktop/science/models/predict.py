"""Ages from a model's plain numbers, with NumPy alone.

Every sum runs along one sample's own row, never through a matrix product over the batch, whose rounding
depends on the batch's size. So a sample gets the same age, to the last bit, alone or among others.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike, NDArray

from epiage_desktop.domain.method.model import Blend, Cubic, Model, Polynomial, Radial, Trees
from epiage_desktop.science.common.metrics import Floats

ROWS_AT_ONCE = 128  # keeps the working arrays in the processor's cache


def predict(model: Model, values: ArrayLike, sites: Sequence[str] | None = None) -> Floats:
    """An age for each row of `values`, whose columns are `sites`, or else the model's own. A gap gives NaN."""
    table = np.asarray(values, float)
    if sites is not None:
        table = table[:, [sites.index(site) for site in model.sites]]
    table = np.ascontiguousarray(table)
    match model:
        case Polynomial():
            return model.intercept + _row_sums((table * model.squared + model.linear) * table)
        case Cubic():
            return model.intercept + _row_sums(cubes((table - model.centre) / model.scale) * model.weights)
        case Radial():
            return _radial(model, table)
        case Trees():
            return _trees(model, table)
        case Blend():
            shifted = table + (model.shifts or 0.0)
            ages = np.full(len(table), model.intercept, float)
            for weight, part in zip(model.weights, model.parts, strict=True):
                ages += weight * predict(part, shifted, model.sites)
            return ages


def triples(site_count: int) -> NDArray[np.intp]:
    """3 x products: the sites i <= j <= k of each product in a cubic model."""
    return np.array(list(combinations_with_replacement(range(site_count), 3))).T


def cubes(z: Floats) -> Floats:
    i, j, k = triples(z.shape[1])
    return np.asarray(z[:, i] * z[:, j] * z[:, k])


def _row_sums(table: Floats) -> Floats:
    return np.asarray(np.ascontiguousarray(table).sum(axis=1))


def _batches(count: int) -> list[slice]:
    return [slice(start, start + ROWS_AT_ONCE) for start in range(0, count, ROWS_AT_ONCE)]


def _radial(model: Radial, table: Floats) -> Floats:
    z = (table - model.centre) / model.scale
    vectors, weights = np.array(model.vectors), np.array(model.weights)
    # -|z - v|^2 = 2 z.v - |v|^2 - |z|^2, as one small product per sample
    left = np.column_stack([z, np.ones(len(z)), _row_sums(z * z)])[:, None, :]
    right = model.gamma * np.vstack([2 * vectors, -(vectors**2).sum(axis=0), -np.ones(len(weights))])
    ages = np.empty(len(z))
    for rows in _batches(len(z)):
        kernel = (left[rows] @ right)[:, 0]
        ages[rows] = np.vecdot(np.exp(kernel, out=kernel), weights)
    return model.intercept + ages


def _trees(model: Trees, table: Floats) -> Floats:
    split_leaf, split_site = np.array(model.split_leaf, np.int16).T, np.array(model.split_site).T
    threshold, leaves = np.array(model.threshold).T, np.array(model.leaves)
    first_leaf = np.arange(len(leaves)) * leaves.shape[1]
    ages = np.empty(len(table))
    for rows in _batches(len(table)):
        columns = np.ascontiguousarray(table[rows].T)
        leaf = np.zeros((len(leaves), columns.shape[1]), np.int16)  # trees x samples
        for k, (source, site, limit) in enumerate(zip(split_leaf, split_site, threshold, strict=True)):
            moves = (columns[site] > limit[:, None]) & (leaf == source[:, None])
            np.maximum(leaf, moves * np.int16(k + 1), out=leaf)
        ages[rows] = _row_sums(leaves.take(np.add(leaf.T, first_leaf, order="C")))
    return np.where(np.isnan(table).any(axis=1), np.nan, ages)
