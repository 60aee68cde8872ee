"""Ages from a model's plain numbers, with NumPy alone.

Every sum runs along one sample's own row, never through a matrix product over the batch, whose rounding
depends on the batch's size. So a sample gets the same age, to the last bit, alone or among others.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from epiage_desktop.domain.method.model import Blend, Cubic, Model, Polynomial, Radial, Trees
from epiage_desktop.science.common.metrics import Floats, Indices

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
            return model.intercept + _row_sums(triple_products(_z_scores(model, table)) * model.weights)
        case Radial():
            return _predict_radial(model, table)
        case Trees():
            return _predict_trees(model, table)
        case Blend():
            return _predict_blend(model, table)


def site_triples(site_count: int) -> Indices:
    """3 x products: the sites i <= j <= k of each product in a cubic model."""
    return np.array(list(combinations_with_replacement(range(site_count), 3))).T


def triple_products(z: Floats) -> Floats:
    """Samples x products, from samples x sites."""
    i, j, k = site_triples(z.shape[1])
    return np.asarray(z[:, i] * z[:, j] * z[:, k])


def _z_scores(model: Cubic | Radial, table: Floats) -> Floats:
    return (table - model.centre) / model.scale


def _row_sums(table: Floats) -> Floats:
    """NumPy adds in another order if a row's numbers are not next to each other in memory."""
    return np.asarray(np.ascontiguousarray(table).sum(axis=1))


def _batches(row_count: int) -> list[slice]:
    return [slice(start, start + ROWS_AT_ONCE) for start in range(0, row_count, ROWS_AT_ONCE)]


def _predict_radial(model: Radial, table: Floats) -> Floats:
    z = _z_scores(model, table)
    vectors = np.array(model.vectors)  # sites x support vectors
    weights = np.array(model.weights)
    # -|z - v|^2 = 2 z.v - |v|^2 - |z|^2, which is the product of (z, 1, |z|^2) and (2 v, -|v|^2, -1).
    sample_factors = np.column_stack([z, np.ones(len(z)), _row_sums(z * z)])
    vector_factors = model.gamma * np.vstack([2 * vectors, -(vectors**2).sum(axis=0), -np.ones(len(weights))])
    ages = np.empty(len(z))
    for rows in _batches(len(z)):
        # The added axis makes this one small product per sample.
        exponents = (sample_factors[rows, None, :] @ vector_factors)[:, 0]
        ages[rows] = np.vecdot(np.exp(exponents, out=exponents), weights)
    return model.intercept + ages


def _predict_trees(model: Trees, table: Floats) -> Floats:
    # Splits x trees, so that one step takes the same split of every tree.
    split_leaf = np.array(model.split_leaf, np.int16).T
    split_site = np.array(model.split_site).T
    threshold = np.array(model.threshold).T
    leaf_values = np.array(model.leaves)
    tree_count, leaf_count = leaf_values.shape
    first_leaf_of_tree = np.arange(tree_count) * leaf_count

    ages = np.empty(len(table))
    for rows in _batches(len(table)):
        values_by_site = np.ascontiguousarray(table[rows].T)
        leaf = np.zeros((tree_count, values_by_site.shape[1]), np.int16)  # trees x samples
        for split in range(leaf_count - 1):
            is_in_divided_leaf = leaf == split_leaf[split, :, None]
            is_above = values_by_site[split_site[split]] > threshold[split, :, None]
            # The new leaf has the highest number so far. This is much faster than assigning through the mask.
            np.maximum(leaf, (is_in_divided_leaf & is_above) * np.int16(split + 1), out=leaf)
        ages[rows] = _row_sums(leaf_values.take(np.add(leaf.T, first_leaf_of_tree, order="C")))
    has_gap = np.isnan(table).any(axis=1)
    return np.where(has_gap, np.nan, ages)


def _predict_blend(model: Blend, table: Floats) -> Floats:
    shifted = table + model.shifts if model.shifts else table
    ages = np.full(len(table), model.intercept, float)
    for weight, part in zip(model.weights, model.parts, strict=True):
        ages += weight * predict(part, shifted, model.sites)
    return ages
