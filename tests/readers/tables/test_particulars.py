import pytest

from epiage_desktop.domain.common.errors import Refusal
from tests.readers.sheets import wells_of


def well_with(headings, cells):
    [well] = wells_of(f"sample,{headings},CpG1,CpG2\nA,{cells},10,20\n")
    return well


@pytest.mark.parametrize(
    ("cells", "single_source"),
    [("yes,", False), ("no,", True), (",yes", True), (",no", False), ("yes,yes", False), ("no,no", False), (",", None)],
)
def test_a_mixture_in_either_column_is_a_mixture(cells, single_source):
    assert well_with("Mixture,Single source", cells).single_source is single_source


@pytest.mark.parametrize(
    ("heading", "cell", "nanograms"),
    [
        ("DNA (ng)", "20", 20),
        ("DNA (pg)", "500", 0.5),
        ("DNA", "500 pg", 0.5),
        ("DNA (pg)", "2 ng", 2),
        ("DNA", "0", 0),
    ],
)
def test_dna_is_read_in_nanograms(heading, cell, nanograms):
    assert well_with(heading, cell).dna_ng == nanograms


@pytest.mark.parametrize(
    ("headings", "cells", "unconverted"),
    [
        ("Unconverted", "2.5", 2.5),
        ("Conversion (%)", "97.5", 2.5),
        ("Unconverted,Conversion", "1,92", 8),
        ("Bisulfite control", "Passed", None),
        ("Bisulfite control", "", None),
    ],
)
def test_the_worst_bisulfite_control_is_kept_as_percent_unconverted(headings, cells, unconverted):
    assert well_with(headings, cells).unconverted == unconverted


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("Mixture", "maybe", "neither yes nor no"),
        ("Mixture", "+", "neither yes nor no"),
        ("DNA", "-0.1", "cannot be -0.1"),
        ("DNA", "2 ug", "not a number"),
        ("Conversion", "100.1", "outside 0 to 100"),
        ("Bisulfite control", "Failed", "not a number"),
        ("Quality", "so-so", "not a quality"),
    ],
)
def test_a_particular_that_cannot_be_read_is_refused(heading, cell, cause):
    with pytest.raises(Refusal, match=f"cell B2: .*{cause}"):
        well_with(heading, cell)


def test_labels_are_written_one_way():
    well = well_with("Well,PCR,Run,Tissue,Note,Comment", "b03,a,01.0,n/a,thin,late")
    assert (well.place, well.pcr, well.run, well.tissue, well.note) == ("B3", "A", "1", "", "thin; late")


def test_a_name_has_a_limit_of_length():
    assert len(wells_of(f"sample,CpG1,CpG2\n{'x' * 200},10,20\n")[0].name) == 200
    with pytest.raises(Refusal, match="longer than the limit"):
        wells_of(f"sample,CpG1,CpG2\n{'x' * 201},10,20\n")
