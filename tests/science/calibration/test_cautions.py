import numpy as np
import pytest

from epiage_desktop.domain.method.assessment import HeldOut
from epiage_desktop.science.calibration.cautions import cautions_on, outliers_among
from epiage_desktop.science.donors.donors import donors_of
from tests.science.calibration.validating import codes
from tests.science.lab import set_of
from tests.science.results.by_hand import METHOD, SITES

USUAL = (40, 50, 80)
FAR = (40, 50, 111)  # the method's envelope ends 30 points from its centre


@pytest.mark.parametrize(
    ("ages", "informative", "expected"),
    [
        ([20, 50] * 50, True, []),
        ([20, 50] * 50, False, ["caution.uninformative"]),
        ([20, 35, 50] * 33, True, ["caution.few-donors"]),
        ([20, 49.9] * 50, True, ["caution.narrow-ages"]),
        ([1, 90, *[30, 40] * 49], True, ["caution.narrow-ages"]),
    ],
)
def test_each_caution_is_given_just_past_its_limit(ages, informative, expected):
    assert codes(cautions_on(np.array(ages), informative)) == expected


def outliers(*people):
    """Each of `people` is an error and a profile. Five more donors make the median error 2 years."""
    errors, profiles = zip(*people, *[(2, USUAL)] * 5, strict=True)
    donors = donors_of(set_of(SITES, profiles, [40] * len(errors)).samples, SITES, None)
    held_out = [HeldOut(name, 40, 40 + error, None, None) for name, error in zip(donors.names, errors, strict=True)]
    return [(outlier.donor, str(outlier.reason)) for outlier in outliers_among(donors, held_out, METHOD)]


def test_a_donor_just_inside_both_limits_is_no_outlier():
    assert outliers((11, (40, 50, 109))) == []


def test_outliers_are_listed_with_their_reasons_and_the_worst_error_first():
    assert outliers((0, FAR), (11.1, USUAL), (-20, FAR)) == [
        ("D2", "Reads 20 years too young. The profile is unlike the other donors'."),
        ("D1", "Reads 11 years too old."),
        ("D0", "The profile is unlike the other donors'."),
    ]
