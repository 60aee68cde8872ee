import pytest

from epiage_desktop.domain.common.errors import Question
from tests.science.quality.wells import decision, findings_of, first_sample, plate, sentences_of, well


def two_runs(first_labels=("", ""), second_labels=("", "")):
    first = plate(well("X", 40, 50, pcr=first_labels[0], run=first_labels[1]), file="first.csv")
    second = plate(well("X", 41, 51, pcr=second_labels[0], run=second_labels[1]), file="second.csv")
    return first, second


def pcrs_of(sample):
    return [replicate.pcr for replicate in sample.replicates]


@pytest.mark.parametrize(
    "labels", [(("", ""), ("", "")), (("A", "1"), ("", "")), (("A", "1"), ("A", "1")), (("a", "01"), ("A", "1"))]
)
def test_a_bare_name_or_a_repeated_label_in_two_files_is_withheld(labels):
    sample = first_sample(*two_runs(*labels))
    assert findings_of(sample) == [("withheld", "join")]
    assert "(first.csv and second.csv)" in sentences_of(sample)[0]


@pytest.mark.parametrize("second_labels", [("B", "1"), ("A", "2")])
def test_different_labels_in_two_files_are_replicates(second_labels):
    assert first_sample(*two_runs(("A", "1"), second_labels)).findings == ()


def test_a_label_repeated_within_one_file_needs_no_word():
    twice = plate(well("X", pcr="A"), well("X", pcr="A"))
    assert first_sample(twice, plate(well("X", pcr="B"))).findings == ()


def test_the_command_line_is_asked():
    with pytest.raises(Question, match=r"second\.csv, A1: “X” is also in first\.csv, A1, and may be another person"):
        first_sample(*two_runs(), join=False)


def test_a_yes_joins_them_as_runs_of_one_pcr():
    sample = first_sample(*two_runs(), join=True)
    assert (sample.findings, pcrs_of(sample)) == ((), ["", ""])


@pytest.mark.parametrize(("action", "pcrs"), [("join", {""}), ("join-as-pcr", {"1", "2"})])
def test_a_decision_joins_them(action, pcrs):
    first, second = two_runs()
    sample = first_sample(first, second, decisions=[decision(action, (first, 0), (second, 0))])
    assert (sample.findings, set(pcrs_of(sample))) == ((), pcrs)


def test_a_join_does_not_cover_a_third_run():
    first, second = two_runs()
    decisions = [decision("join", (first, 0), (second, 0))]
    assert first_sample(first, second, plate(well("X", 42, 52)), decisions=decisions).status == "withheld"


def test_an_unlabelled_well_or_another_letter_case_adds_no_pcr():
    assert pcrs_of(first_sample(plate(well("X", pcr="A"), well("X", pcr="a"), well("X")))) == ["a", "a", "a"]


def test_separated_wells_are_named_after_their_runs():
    first, second = two_runs()
    sample = first_sample(first, second, decisions=[decision("separate", (first, 0), (second, 0))])
    assert (sample.name, sample.findings, sample.means["CpG1"]) == (f"X (run {first.id[:8]})", (), 40)


def test_wells_join_by_their_sample_or_else_by_their_whole_name():
    assert len(first_sample(plate(well("X_A1", sample="X"), well("X", sample=""))).replicates) == 2
