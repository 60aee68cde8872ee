"""GBR: gradient-boosted trees under squared loss (Friedman 2001).

The paper gives no settings. These are our own, and R's gbm was run with the same ones as the oracle.
"""

import re

from epiage_desktop.domain.method.model import Numbers, Trees
from epiage_desktop.science.common.metrics import Floats

TREES = 200
LEAVES = 8
SPLITS = LEAVES - 1
NO_LEAF = -1  # what the unused splits of a tree that stopped early divide
SETTINGS = {
    "objective": "l2",
    "num_leaves": LEAVES,
    "learning_rate": 0.05,
    "min_data_in_leaf": 10,
    # A bin for every value, as gbm tries every split. The usual 255 bins moved a MAD by up to 0.4 years.
    "max_bin": 2048,
    "min_data_in_bin": 1,
    "feature_pre_filter": False,
    "enable_bundle": False,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}


def fit_boosting(sites: tuple[str, ...], values: Floats, ages: Floats) -> Trees:
    """`values` is people x sites."""
    import lightgbm

    booster = lightgbm.Booster(SETTINGS, lightgbm.Dataset(values, ages, params=SETTINGS))
    for _ in range(TREES):
        booster.update()
    return _read_trees(sites, booster.model_to_string())


def _read_trees(sites: tuple[str, ...], text: str) -> Trees:
    """Reads LightGBM's text format, which numbers splits and leaves in the order of growth, as `Trees` does."""
    return Trees(
        sites,
        split_leaf=tuple(_divided_leaves(words) for words in _field(text, "left_child")),
        split_site=tuple(_split_sites(words) for words in _field(text, "split_feature")),
        threshold=tuple(_padded_numbers(words, SPLITS) for words in _field(text, "threshold")),
        leaves=tuple(_padded_numbers(words, LEAVES) for words in _field(text, "leaf_value")),
    )


def _field(text: str, name: str) -> list[list[str]]:
    """For each tree, the words of its line `name=...`."""
    return [line.split() for line in re.findall(f"\n{name}=(.*)", text)]


def _padded_numbers(words: list[str], length: int) -> Numbers:
    return tuple(map(float, words)) + (0.0,) * (length - len(words))


def _split_sites(words: list[str]) -> tuple[int, ...]:
    return tuple(map(int, words)) + (0,) * (SPLITS - len(words))


def _divided_leaves(left_children: list[str]) -> tuple[int, ...]:
    """The leaf that each split divided. That leaf's number stays with its left half, however often it is divided."""
    divided = [NO_LEAF] * SPLITS
    for split in reversed(range(len(left_children))):
        child = int(left_children[split])
        if child < 0:  # leaf n is written as ~n
            divided[split] = ~child
        else:  # a later split
            divided[split] = divided[child]
    return tuple(divided)
