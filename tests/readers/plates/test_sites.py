import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Question
from epiage_desktop.domain.measurement.profile import MappedColumn
from tests.readers.sheets import ASSAY, notes_of, values_of, wells_of

EXPORT = "Assay,Sample,Pos. 1 Meth,Pos. 2 Meth\n"
IN_ORDER = [("A", {"CpG1": 10, "CpG2": 20})]
REVERSED = [("A", {"CpG1": 20, "CpG2": 10})]
NAMED_BACKWARDS = "Sample,Pos. 1 Name,Pos. 1 Meth,Pos. 2 Name,Pos. 2 Meth\nA,CpG2,10,CpG1,20\n"


@pytest.mark.parametrize(
    "table",
    [
        "sample,CpG2,CpG1\nA,10,20\n",
        "sample,chr6:11044655,11044661\nA,10,20\n",
        "sample,Pos. 2 Meth,Pos. 1 Meth\nA,10,20\n",
        ",chr6:11044655,chr6:11044661\nsample,CpG#-2,CpG#-1\nA,10,20\n",
        "sample,chr,position,meth\nA,6,11044655,10\nA,6,11044661,20\n",
        "sample,position,meth\nA,2,10\nA,1,20\n",
    ],
)
def test_a_name_a_coordinate_or_a_number_outweighs_the_order_in_the_file(table):
    assert values_of(table) == REVERSED


def test_a_service_labs_series_is_taken_in_order_with_a_note():
    table = "sample,CpG#-12,CpG#-11\nA,10,20\n"
    assert values_of(table) == IN_ORDER
    assert notes_of(table) == ["f: CpG#-12 and CpG#-11 are taken in that order as CpG1, CpG2."]


def test_declared_positions_take_the_place_of_the_map():
    assert values_of(f"{EXPORT}x,A,10,20\n", positions=("CpG2", "CpG1")) == REVERSED


def test_a_confirmed_map_outweighs_the_operators_names():
    assert values_of(NAMED_BACKWARDS, assay=replace(ASSAY, confirmed=True)) == IN_ORDER


@pytest.mark.parametrize(
    ("rows", "other"),
    [
        ("FHL2,B,30,40\nx,A,10,20\n", "FHL2"),
        (",B,30,40\nour ELOVL2,A,10,20\n", "(unnamed)"),
        ("y,B,30,\nx,A,10,20\n", "y"),
    ],
)
def test_wells_of_another_assay_are_left_out_with_a_note(rows, other):
    assert values_of(EXPORT + rows) == IN_ORDER
    assert notes_of(EXPORT + rows) == [f"f: the wells of {other} are not of the assay ELOVL2, and are left out."]


def test_a_control_or_a_snp_among_the_positions_is_no_cpg():
    types = ("CpG", "Bisulfite control", "SNP", "CpG")
    header = ",".join(f"Pos. {number} Type,Pos. {number} Meth" for number in range(1, 5))
    row = ",".join(f"{kind},{value}" for kind, value in zip(types, (10, 3, 50, 20), strict=True))
    table = f"Sample,{header}\nA,{row}\n"
    assert values_of(table) == IN_ORDER
    assert wells_of(table)[0].unconverted == 3


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (f"{EXPORT}FHL2,A,10,20\n", "holds the assay FHL2, and not ELOVL2"),
        (f"{EXPORT}x,A,10,20\ny,B,30,40\n", "more than one could be ELOVL2"),
        ("sample,Pos. 1 Meth\nA,10\n", "has 1 positions, but the assay ELOVL2 reads 2"),
        ("sample,CpG1,CpG2,CpG3\nA,10,20,30\n", "also has CpG3, so it may number its CpGs otherwise"),
        ("sample,CpG_2,CpG_1\nA,10,20\n", "A digit in a heading does not say which CpG it is"),
        (NAMED_BACKWARDS, "against the assay's order"),
        ("sample,CpG1,CpG2,chr6:11044661\nA,10,20,30\n", "CpG1 and chr6:11044661 all give CpG1"),
        ("sample,CpG1,CpG2,CpG1\nA,10,20,30\n", "two columns give CpG1"),
        ("sample,chr7:11044661,chr7:11044655\nA,10,20\n", "no column for CpG1 and CpG2"),
        ("sample,CpG#-12,CpG#-10\nA,10,20\n", "no column for CpG1 and CpG2"),
        ("sample,cg00000011,cg00000012\nA,10,20\n", "no column for CpG1 and CpG2"),
    ],
)
def test_a_site_is_never_guessed(table, cause):
    with pytest.raises(Question, match=cause):
        wells_of(table)


def test_a_mapping_to_a_site_that_the_assay_lacks_is_asked_about():
    with pytest.raises(Question, match="the mapping names CpG9"):
        wells_of("sample,CpG1,CpG2,x\nA,10,20,30\n", columns=(MappedColumn("x", "percent", "CpG9"),))
