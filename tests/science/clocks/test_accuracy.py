import numpy as np
import pytest

from epiage_desktop.science.clocks.accuracy import accuracies, accuracy
from tests.science.clocks.made_up import PROBES, array, run_of


def test_the_measures_of_error():
    estimates = [21, 28, 46]
    ages = [20, 30, 40]
    result = accuracy("sum", "", estimates, ages)
    assert (result.median_error, result.error_90, result.bias) == pytest.approx((2, 5.2, 5 / 3))
    assert result.r == pytest.approx(np.corrcoef(estimates, ages)[0, 1])


def test_two_samples_have_no_correlation():
    assert accuracy("sum", "", [21, 28], [20, 30]).r is None


def test_only_samples_with_both_ages_count_overall_and_in_their_group():
    run = run_of(
        array("A", age=39.0, facts={"study": "one"}),
        array("B", age=43.0, facts={"study": "two"}),
        array("no known age", facts={"study": "one"}),
        array("withheld", age=10.0, facts={"study": "two"}, missing=PROBES),
    )
    rows = [(result.group, result.samples, result.bias) for result in accuracies(run, by="study")]
    assert rows == [("", 2, -1), ("one", 1, 1), ("two", 1, -3)]
