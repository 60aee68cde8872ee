import pytest

from epiage_desktop.domain.method.model import (
    Blend,
    Cubic,
    Polynomial,
    Radial,
    Trees,
    as_polynomial,
    carries_measurements,
)
from epiage_desktop.science.models.predict import predict

QUADRATIC = Polynomial(("b",), 1, (2,), (3,))
BLEND = Blend(("a", "b"), (QUADRATIC,), (0.5,), 4, (9, 1))  # 4 + (1 + 2(b+1) + 3(b+1)^2) / 2
KERNEL = Radial(("b",), 0, centre=(0,), scale=(1,), gamma=1, weights=(1,), vectors=((0,),))
BLEND_WITH_KERNEL = Blend(("b",), (QUADRATIC, KERNEL), (0.5, 0.5))


def one_tree(split_site=((0,),), threshold=((50,),), leaves=((20, 60),)):
    return Trees(("a",), split_leaf=((0,),), split_site=split_site, threshold=threshold, leaves=leaves)


def test_a_blend_of_equations_is_one_equation():
    assert as_polynomial(BLEND) == Polynomial(("a", "b"), 7, (0, 4), (0, 1.5))


def test_a_blend_with_a_kernel_is_no_equation():
    assert as_polynomial(BLEND_WITH_KERNEL) is None


def test_a_blend_shifts_each_site_by_name():
    assert predict(BLEND, [[2, 100]], sites=("b", "a")).tolist() == [21]


def test_a_value_on_a_trees_threshold_stays_in_its_leaf():
    assert predict(one_tree(), [[50], [50.01]]).tolist() == [20, 60]


def test_only_a_model_with_a_kernel_carries_measurements():
    assert [carries_measurements(model) for model in (KERNEL, BLEND_WITH_KERNEL, BLEND)] == [True, True, False]


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Polynomial(("a",), 0, (1, 2), (0,)), "differ in length"),
        (lambda: Cubic(("a", "b"), 0, (0, 0), (1, 1), (1, 1, 1)), "differ in length"),
        (lambda: Radial(("a",), 0, (0,), (1,), 1, (1, 1), ((0,),)), "differ in length"),
        (lambda: Blend(("b",), (QUADRATIC,), (1,), 0, (1, 1)), "differ in length"),
        (lambda: Blend(("a",), (QUADRATIC,), (1,)), "a site that the whole lacks"),
        (lambda: one_tree(leaves=((20,),)), "one leaf more"),
        (lambda: one_tree(threshold=((1, 2),)), "as many splits"),
        (lambda: one_tree(split_site=((1,),)), "a site that the model lacks"),
    ],
)
def test_a_model_whose_lists_do_not_fit_together_cannot_be_made(build, cause):
    with pytest.raises(ValueError, match=cause):
        build()
