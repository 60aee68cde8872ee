import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.workflows.importing.plates import load_plates, store_plates, withdraw_plate
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.lab.settings import save_limits
from tests.workflows.conftest import ASSAY, CONTROLS, FIFTY, FORTY, MANAGER

SEVERAL = [("X", FORTY), ("Y", FIFTY), CONTROLS[0]]


@pytest.mark.parametrize(
    ("again", "cause"),
    [
        ([*SEVERAL, ("NTC", (33.17, 11.28, 44.39))], "failed control"),
        ([("X", ((FORTY[0], "Failed"), *FORTY[1:])), *SEVERAL[1:]], "Failed flag"),
    ],
)
def test_a_second_export_that_says_more_is_not_dropped_as_a_copy(bench, again, cause):
    runs = bench.store(SEVERAL)
    with pytest.raises(Refusal, match=cause):
        bench.store(again)
    withdraw_plate(bench.workspace, runs[0], "Exported too early")
    assert bench.file(bench.open("K1", bench.store(again), "X")).results[0].estimate.age is None


def test_a_failed_control_that_the_lab_lists_by_its_full_name_is_not_lost_with_a_second_export(bench):
    save_limits(bench.workspace, Limits(controls=(Control("QC_A1", "no-template"),)), MANAGER)
    bench.store(SEVERAL)
    with pytest.raises(Refusal, match="failed control “QC_A1”"):
        bench.store([*SEVERAL, ("QC_A1", (33.17, 11.28, 44.39))])


def test_a_failed_ntc_with_an_age_filled_in_is_not_lost_with_a_second_export(bench):
    def store(text):
        store_plates(bench.workspace, load_plates(bench.workspace, [File("run.csv", text.encode())], "casework", ASSAY))

    first = "Sample,Age,CpG1,CpG5,CpG7\nX,40,48.11,22.22,61.33\nY,50,52.44,28.55,67.66\n"
    store(first)
    with pytest.raises(Refusal, match="failed control “NTC”"):
        store(first + "NTC,50,33.17,11.28,44.39\n")
