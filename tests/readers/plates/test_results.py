import pytest

from epiage_desktop.domain.common.errors import Question, Refusal
from epiage_desktop.readers.plates.id_pattern import split_name
from tests.readers.sheets import notes_of, plate_of, values_of, wells_of

HEADER = "sample,CpG1,CpG2\n"


@pytest.mark.parametrize(("unit", "cells"), [("fraction", "0.2,0.8"), ("m-value", "-2,2"), ("fraction", "20%,80%")])
def test_a_declared_unit_becomes_percent(unit, cells):
    assert values_of(f"{HEADER}A,{cells}\n", unit=unit) == [("A", {"CpG1": 20, "CpG2": 80})]


@pytest.mark.parametrize(
    ("unit", "inside", "outside"),
    [
        ("percent", "0,100", "100.01"),
        ("percent", "0,100", "-0.01"),
        ("fraction", "0,1", "1.01"),
        ("m-value", "-15,15", "15.1"),
    ],
)
def test_a_value_outside_its_unit_is_refused(unit, inside, outside):
    [(_, values)] = values_of(f"{HEADER}A,{inside}\n", unit=unit)
    assert values == pytest.approx({"CpG1": 0, "CpG2": 100}, abs=0.01)
    with pytest.raises(Refusal, match=f"cell B2: {outside} is"):
        wells_of(f"{HEADER}A,{outside},1\n", unit=unit)


def test_rescaling_is_refused_for_a_plate():
    with pytest.raises(Refusal, match="rescaling is for arrays"):
        wells_of(f"{HEADER}A,10,20\n", unit="rescale")


def test_a_table_with_no_value_above_one_is_asked_about():
    assert values_of(f"{HEADER}A,0.5,1.06\n") == [("A", {"CpG1": 0.5, "CpG2": 1.06})]
    with pytest.raises(Question, match="cell B2: no value without a percent sign is above 1"):
        wells_of(f"{HEADER}A,0.5,1.05\n")


def test_a_column_of_fractions_is_asked_about():
    assert len(wells_of(HEADER + "A,40,0.5\n" * 7)) == 7
    with pytest.raises(Question, match="no value of CpG2 is above 1"):
        wells_of(HEADER + "A,40,0.5\n" * 8)


def test_a_donors_row_of_fractions_is_asked_about():
    with pytest.raises(Question, match="no value of B is above 1"):
        wells_of("sample,age,CpG1,CpG2,CpG3\nA,30,40,50,60\nB,30,0.4,0.5,0.6\n", assay=None)


def test_the_worst_flag_holds_and_warnings_are_joined():
    header = "sample,Quality,Warnings,CpG1,CpG1 Quality,CpG1 Warning,CpG2,CpG2 Quality\n"
    [well] = wells_of(f"{header}A,Check,low,10,Passed,wide,Failed,Passed\n")
    assert [(reading.percent, reading.quality, reading.warning) for reading in well.readings] == [
        (10, "check", "low; wide"),
        (None, "failed", "low"),
    ]


def test_in_a_long_table_a_site_that_comes_again_starts_the_next_replicate():
    assert values_of("sample,site,meth\nA,CpG1,10\nA,CpG2,20\nA,CpG1,11\n") == [
        ("A", {"CpG1": 10, "CpG2": 20}),
        ("A", {"CpG1": 11, "CpG2": None}),
    ]


def test_in_a_long_table_a_later_row_may_say_that_it_is_a_mixture():
    [well] = wells_of("sample,site,meth,mixture\nA,CpG1,10,\nA,CpG2,20,yes\n")
    assert well.single_source is False


def test_nameless_wells_are_samples_of_their_own_and_unused_ones_are_left_out():
    table = "Well,Sample,CpG1,CpG2\nA1,,10,20\nA2,,30,40\nA3,,,\n"
    assert [well.sample for well in wells_of(table)] == ["Well A1", "Well A2"]
    assert notes_of(table) == ["f: these have no name, so each is a sample of its own: A1 and A2."]


def test_a_reference_set_needs_no_names():
    assert wells_of("CpG1,CpG2\n10,20\n", use="reference")[0].sample == "f row 2"


def test_with_no_assay_columns_of_decimals_are_taken_with_a_note():
    table = "sample,batch,x,y\nA,1,10.5,20.5\n"
    assert [reading.percent for reading in wells_of(table, assay=None)[0].readings] == [10.5, 20.5]
    assert notes_of(table, assay=None) == [
        "f: no heading names a CpG, so these columns are taken as methylation: x, y."
    ]


def test_a_runs_facts_come_from_its_title_or_from_every_row():
    plate = plate_of("Run name: R7\nRun date: 4 March 2020\nsample,lot,CpG1,CpG2\nA,L1,10,20\nB,L1,30,40\n")
    assert (plate.run_name, plate.run_date, plate.lot) == ("R7", "2020-03-04", "L1")
    assert plate_of("sample,lot,CpG1,CpG2\nA,L1,10,20\nB,L2,30,40\n").lot == ""


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Peak heights\nWell,Sample,Pos. 1,Pos. 2\nA1,A,10,20\n", "peak-height report"),
        ("AQ results\nWell,Sample,Pos. 1,Pos. 2\nA1,A,10,20\n", "allele-frequency report"),
        ("Well,Sample,Pos. 1 A (%),Pos. 1 G (%)\nA1,A,10,90\n", "allele-frequency report"),
        ("Well,Sample,Pos. 1 Frequency\nA1,A,10\n", "allele-frequency report"),
        ("sample,x,y\nA,10.5,20.5\n", "no column holds methylation"),
        ("Results\nCpG1\nCpG2\n", "holds no values beside them"),
        (HEADER, "no rows below the header"),
        ("Well,Sample,CpG1,CpG2\nA1,,,\n", "no row below the header has a name or a result"),
        ("group,CpG1,CpG2\nx,10,20\nx,30,40\n", 'no column "sample"'),
        (f"{HEADER},10,20\nB,30,40\n", "results but no sample name"),
        ("sample,site,meth\nA,,10\nA,CpG2,20\n", "the row names no site"),
        ("sample,site,meth,tissue\nA,CpG1,10,blood\nA,CpG2,20,saliva\n", "two values for its tissue"),
        ("Well,Assay,Sample,Pos. 1 Meth,Pos. 2 Meth\nA1,ELOVL2,A,10,20\nA2,ELO", "cut off"),
    ],
)
def test_a_table_that_is_not_whole_methylation_results_is_refused(table, cause):
    with pytest.raises(Refusal, match=cause):
        wells_of(table)


@pytest.mark.parametrize(("name", "parts"), [("0012_b01", ("0012", "B", "1")), ("Item_12", None), ("NTC", None)])
def test_a_name_is_split_only_if_it_fits_the_pattern(name, parts):
    assert split_name(name, "{sample}_{pcr}{run}") == parts


@pytest.mark.parametrize("pattern", ["{pcr}", "{sample}{sample}", "{sample}_{well}", "{sample}_{run"])
def test_an_unsound_name_pattern_is_refused(pattern):
    with pytest.raises(Refusal, match="the name pattern"):
        wells_of(f"{HEADER}A,10,20\n", id_pattern=pattern)
