import time

import pytest

from epiage_desktop.domain.common.errors import Cancelled
from epiage_desktop.science.common.threads import in_threads


def test_results_keep_the_order_of_the_items_when_the_first_is_slowest():
    def wait(seconds):
        time.sleep(seconds)
        return seconds

    assert in_threads(wait, [0.02, 0.0, 0.001]) == [0.02, 0.0, 0.001]


def test_progress_is_told_the_share_done():
    steps = []
    in_threads(str, range(4), lambda share, doing: steps.append((share, doing)), "Counting")
    assert steps == [(0, "Counting"), (0.25, "Counting"), (0.5, "Counting"), (0.75, "Counting")]


def test_cancelling_drops_the_items_not_yet_begun():
    begun = []

    def work(item):
        begun.append(item)
        time.sleep(0.05)

    def cancel(share, doing):
        raise Cancelled

    with pytest.raises(Cancelled):
        in_threads(work, range(500), cancel)
    assert len(begun) < 500
