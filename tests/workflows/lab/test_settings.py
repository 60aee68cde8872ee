import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.lab.lab import Lab
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.workflows.lab.settings import save_lab, save_limits


@pytest.mark.parametrize("reviews", [0, 6])
def test_a_report_needs_one_to_five_reviews(workspace, reviews):
    with pytest.raises(Refusal, match="1 to 5 reviews"):
        save_lab(workspace, Lab(reviews=reviews))


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        (Limits(unmethylated_max=80, methylated_min=80), "must lie below"),
        (Limits(controls=(Control("Half", "intermediate"),)), "“Half” needs its expected value"),
        (Limits(controls=(Control("Known", "known-age"),)), "“Known” needs its expected value"),
    ],
)
def test_limits_that_could_not_fail_a_control_are_refused(workspace, limits, cause):
    with pytest.raises(Refusal, match=cause):
        save_limits(workspace, limits)
