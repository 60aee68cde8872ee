import math

import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.arrays.clock_table import read_clock_table
from tests.readers.sheets import PROBES, values_of

PLACEHOLDERS = ["", "NA", "n/a", "#N/A", "N.D.", "NaN", "null", "None", "-", "--", "–", ".", "?", "*", "<NA>"]
NO_RESULTS = ["#DIV/0!", "missing", "Unknown", "no result", "No signal"]


def plate_with(cell):
    return f"sample,CpG1,CpG2\nA,{cell},20\n"


def array_with(cell):
    return f"ID,A\n{PROBES[0]},{cell}\n{PROBES[1]},0.5\n{PROBES[2]},0.5\n"


def clock_with(cell):
    table = f"probe,one,two\nIntercept,1,1\n{PROBES[0]},{cell},3\n{PROBES[1]},2,3\n"
    return read_clock_table(table.encode(), "f", name="Clock", adult_age=None, column="one")


@pytest.mark.parametrize("cell", PLACEHOLDERS + NO_RESULTS)
def test_a_missing_value_is_missing_in_a_plate_and_in_an_array(read_array, cell):
    assert values_of(plate_with(cell)) == [("A", {"CpG1": None, "CpG2": 20})]
    [table] = read_array(array_with(cell))
    assert math.isnan(table.betas[0, 0])
    assert table.betas[1:, 0].tolist() == [0.5, 0.5]


@pytest.mark.parametrize("cell", ["###", "+", "#VALUE!", "low", "0_5"])
def test_other_text_is_refused_in_a_plate_and_in_an_array(read_array, cell):
    with pytest.raises(Refusal, match=r"cell B2: .* is not a number"):
        values_of(plate_with(cell))
    with pytest.raises(Refusal, match=r"line 2, cg00000001, A: .* is not a number"):
        read_array(array_with(cell))


@pytest.mark.parametrize("cell", PLACEHOLDERS)
def test_a_placeholder_in_a_table_of_several_clocks_is_a_probe_not_used(cell):
    assert clock_with(cell).weights == {PROBES[1]: 2}


@pytest.mark.parametrize("cell", [*NO_RESULTS, "###"])
def test_a_coefficient_that_was_lost_is_never_taken_as_zero(cell):
    with pytest.raises(Refusal, match="is not a number"):
        clock_with(cell)
