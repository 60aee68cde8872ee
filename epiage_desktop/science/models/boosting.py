"""GBR: gradient-boosted trees, with the settings that reproduce R's gbm."""

import re

from epiage_desktop.domain.method.model import Trees
from epiage_desktop.science.common.metrics import Floats

TREES = 200
LEAVES = 8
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
    import lightgbm

    booster = lightgbm.Booster(SETTINGS, lightgbm.Dataset(values, ages, params=SETTINGS))
    for _ in range(TREES):
        booster.update()
    return trees_of(sites, booster.model_to_string())


def trees_of(sites: tuple[str, ...], text: str) -> Trees:
    """Reads LightGBM's text format, which numbers splits and leaves in the order of growth, as `Trees` does."""

    def lines(key: str) -> list[list[str]]:
        return [line.split() for line in re.findall(f"\n{key}=(.*)", text)]

    def numbers(key: str, length: int) -> tuple[tuple[float, ...], ...]:
        return tuple((*map(float, line), *(0.0,) * (length - len(line))) for line in lines(key))

    split_leaf = []
    for line in lines("left_child"):
        # A divided leaf leaves its number to its left half; leaf n is written as ~n.
        divided = [-1] * (LEAVES - 1)
        for split in reversed(range(len(line))):
            child = int(line[split])
            divided[split] = ~child if child < 0 else divided[child]
        split_leaf.append(tuple(divided))
    split_site = tuple((*map(int, line), *(0,) * (LEAVES - 1 - len(line))) for line in lines("split_feature"))
    return Trees(sites, tuple(split_leaf), split_site, numbers("threshold", LEAVES - 1), numbers("leaf_value", LEAVES))
