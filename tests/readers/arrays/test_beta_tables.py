import math

import msgspec
import pytest

from epiage_desktop.domain.arrays.array import ArraySample
from epiage_desktop.domain.common.errors import Question, Refusal
from epiage_desktop.domain.common.messages import sentence
from tests.readers.sheets import PROBES, tall

WIDE = ",".join(PROBES[:3])
SERIES = "!series_matrix_table_begin\n"


def names_and_first_betas(table):
    return dict(zip([sample.name for sample in table.samples], table.betas[0].tolist(), strict=True))


def test_signals_give_betas_by_illuminas_formula(read_array):
    [table] = read_array(tall("ID,A Unmethylated Signal,A Methylated Signal,B.Signal_A,B.Signal_B", "2900,1000,-5,900"))
    assert names_and_first_betas(table) == {"A": 0.25, "B": 0.9}


def test_a_beta_past_the_detection_limit_is_missing(read_array):
    [table] = read_array(tall("ID,A,Detection Pval,B,Detection Pval,C,Detection Pval", "0.5,0.01,0.5,0.011,0.5,>0.01"))
    assert [math.isnan(beta) for beta in table.betas[0]] == [False, True, True]
    assert [sample.undetected for sample in table.samples] == [0, 3, 3]


def test_annotation_is_noted_and_a_sample_named_like_a_column_is_kept(read_array):
    [table] = read_array(tall("ID,CHR,Region,Elizabeta,Fully methylated", "6,Island,0.25,0.9"))
    assert names_and_first_betas(table) == {"Elizabeta": 0.25, "Fully methylated": 0.9}
    assert [sentence(note) for note in table.file.notes] == ['betas.csv: not read as samples: "CHR", "Region".']


@pytest.mark.parametrize(
    "content",
    [
        tall("A,B", "0.25,0.5"),
        f"{WIDE}\nA,0.25,0.1,0.1\n\nB,0.5,0.1,0.1\n",
        f"{WIDE},sample\n0.25,0.1,0.1,A\n0.5,0.1,0.1,B",
        f",donor,{WIDE}\nA,x,0.25,0.1,0.1\nB,y,0.5,0.1,0.1\n",
    ],
)
def test_values_stay_with_their_names_whichever_cell_has_no_heading(read_array, content):
    assert names_and_first_betas(read_array(content)[0]) == {"A": 0.25, "B": 0.5}


def test_twin_probes_are_averaged_over_those_that_have_a_value(read_array):
    [table] = read_array(f"ID,A,B\n{PROBES[0]}_TC21,0.25,NA\n{PROBES[0]}_BC11,0.75,0.3\n")
    assert (names_and_first_betas(table), table.file.platform) == ({"A": 0.5, "B": 0.3}, "EPICv2")


def test_a_final_reports_group_means_and_numeric_annotation_are_not_samples(read_array):
    groups = "[Group Methylation Profile]\n" + tall("TargetID,All.AVG_Beta", "0.9")
    columns = ",".join(f"{name}.{kind}" for name in "AB" for kind in ("AVG_Beta", "Signal_A", "Signal_B", "Detection"))
    samples = "[Sample Methylation Profile]\n" + tall(f"TargetID,{columns},GC", "0.25,3000,1000,0," * 2 + "0.6")
    assert names_and_first_betas(read_array(groups + samples)[0]) == {"A": 0.25, "B": 0.25}


def test_a_separator_in_quotation_marks_does_not_shift_a_samples_row(read_array):
    assert names_and_first_betas(read_array(f'sample,{WIDE}\n"A, left",0.25,0.5,0.5\n')[0]) == {"A, left": 0.25}


def test_a_table_has_a_limit_of_samples(read_array, monkeypatch):
    monkeypatch.setattr("epiage_desktop.readers.arrays.columns.MOST_SAMPLES", 2)
    assert len(read_array(tall("ID,A,B", "0.1,0.2"))[0].samples) == 2
    with pytest.raises(Refusal, match="limit of 2 samples"):
        read_array(tall("ID,A,B,C", "0.1,0.2,0.3"))


def test_row_numbers_are_not_names(read_array):
    [table] = read_array(f",who,{WIDE}\n1,A,0.1,0,0\n2,B,0.2,0,0\n3,C,0.3,0,0\n")
    assert names_and_first_betas(table) == {"A": 0.1, "B": 0.2, "C": 0.3}


def test_geo_characteristics_are_read_by_their_own_names(read_array):
    facts = (
        "!Sample_geo_accession,G1,G2\n!Sample_platform_id,GPL13534,GPL13534\n"
        "!Sample_characteristics_ch1,age: 40,sex: m\n!Sample_characteristics_ch1,sex: f,age (months): 18\n"
    )
    [table] = read_array(facts + SERIES + tall("ID_REF,G1,G2", "0.1,0.2") + "!series_matrix_table_end\n")
    assert [(sample.age, sample.facts["sex"]) for sample in table.samples] == [(40, "f"), (1.5, "m")]
    assert (table.file.platform, table.file.probes) == ("450K", 3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tall("ID,A,a", "0.1,0.2"), 'the sample name "a" is repeated'),
        (tall("ID,A,,B", "0.1,0.2,0.3"), "these values have no sample name"),
        (tall("ID,A Methylated Signal", "5000"), "has no partner"),
        (tall("ID,A,Z Detection Pval", "0.1,0.001"), "match no sample by name"),
        (tall("ID,A,Detection Pval", "0.1,1.01"), "1.01 is not a p-value"),
        (tall("ID,A.Signal_A,A.Signal_B", "500.5,999", count=21), "no signal reaches 1000"),
        (tall("ID,Gene", "ELOVL2"), "holds no sample's betas"),
        (tall("ID,A,B", "0,1,0,2"), "Does a decimal comma"),
        (tall("ID,A,B", "0.1,0.2") + "cg99999999,0.1", "line 5: .*Is the file cut off"),
        (tall("ID,A,B", "0.1,0.2") + "cg000", "line 5: the file is cut off"),
        (tall("ID,A,B", "0.1,0.2") + tall("ID,B,A", "0.1,0.2"), "line 5: a second header"),
        (tall("ID,A", "0.1") + f"{PROBES[0]},0.2\n", "listed twice, with different values"),
        (tall("ID,A", "0.1") + f"{PROBES[0]},0.1\n" * 1300, "listed over and over"),
        (tall("ID,A", "0.1") + f"{PROBES[3]}9,0.2\n", "is not a probe name"),
        (tall("", "0.1,0.2"), "no row above the first probe names the samples"),
        (SERIES + tall("ID_REF,A", "0.1"), "table_end is missing"),
        (f"{SERIES}ID_REF,A\n!series_matrix_table_end\n", "has no table of values"),
        ("ID,A\ncg99999999,0.1\n", "none of its 1 probes is one that a clock uses"),
        ("gene,A\nTP53,0.1\n", 'Its columns are "gene", "A"; its rows, "TP53"'),
        (f"sample,{WIDE}\nA,0.1,0.2\n", "line 2: .*Is the file cut off"),
        (f"sample,{WIDE}\nA,0.1,0.2,0,3\n", "line 2: .*Does a decimal comma"),
        (f"sample,{WIDE}\nA,0.1,low,0.3\n", 'line 2, cg00000002: "low" is not a number'),
        (f"sample,{WIDE}\n", "no sample follows"),
        (f"{WIDE}\n0.1,0.2,0.3\n", "no column names the samples"),
    ],
    ids=lambda value: value[:30],
)
def test_a_table_that_could_give_a_wrong_beta_is_refused(read_array, content, cause):
    with pytest.raises(Refusal, match=cause):
        read_array(content)


@pytest.mark.parametrize(
    ("cell", "count", "unit", "fault"),
    [
        ("1.05", 3, None, ""),
        ("1.06", 3, None, "The values are not all betas from 0 to 1: cg00000001 is 1.06."),
        ("-inf", 3, None, "The values are not all betas from 0 to 1: cg00000001 is -inf."),
        ("55", 10, None, "The values look like percentages, not betas from 0 to 1 (cg00000001 is 55)."),
        ("-3", 10, None, "The values look like M-values, not betas from 0 to 1 (cg00000001 is -3)."),
        ("0.5", 10, "percent", "The values look like betas from 0 to 1, not percentages."),
        ("inf", 3, "rescale", "A value is infinite."),
    ],
)
def test_a_samples_fault_keeps_its_english_when_it_is_stored(read_array, cell, count, unit, fault):
    sound = "50" if unit == "percent" else "0.5"
    samples = read_array(tall("ID,A,B", f"{sound},{cell}", count), unit=unit)[0].samples
    stored = msgspec.json.decode(msgspec.json.encode(samples), type=list[ArraySample])
    assert [sentence(sample.fault) for sample in stored] == ["", fault]


def test_an_infinite_example_on_another_scale_is_named(read_array):
    content = tall("ID,A,B", "0.5,-3", count=20).replace("-3", "inf", 1)
    fault = read_array(content)[0].samples[1].fault
    assert sentence(fault) == "The values look like M-values, not betas from 0 to 1 (cg00000001 is inf)."


def test_where_most_samples_are_on_another_scale_it_is_asked_about(read_array):
    content = tall("ID,A,B,C", "50,25,0.5", count=10)
    with pytest.raises(Question, match="sample A: the values look like percentages"):
        read_array(content)
    assert read_array(content, unit="percent")[0].betas[0, :2].tolist() == [0.5, 0.25]


@pytest.mark.parametrize(
    "content",
    [
        f"ID,A\n{PROBES[0]},0\ncg99999998,-1\ncg99999999,3\n",
        f"age,sample,cg99999998,{PROBES[0]},cg99999999\n40,A,-1,0,3\n",
    ],
)
def test_rescaling_takes_its_range_from_every_probe_and_from_nothing_else(read_array, content):
    [table] = read_array(content, unit="rescale")
    assert (table.samples[0].rescaled_from, table.betas.tolist()) == ((-1, 3), [[0.25]])
