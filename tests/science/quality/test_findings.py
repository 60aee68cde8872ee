import pytest

from epiage_desktop.domain.common.rewriting import Rewriter
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.limits import Limits
from tests.science.quality.wells import (
    NO_RESULT,
    assembled,
    blank,
    decision,
    findings_of,
    first_sample,
    plate,
    sentences_of,
    well,
    with_unused_position,
)

UNFLAGGED = (40, "unknown")


def test_a_failed_control_withholds_its_own_plate_only():
    bad, good = assembled(plate(well("X"), well("NTC", 3, NO_RESULT)), plate(well("Y"), blank())).samples
    assert findings_of(bad) == [("withheld", "control")]
    assert sentences_of(bad) == ["The control “NTC” of run.csv failed. It gave a result in A2, at CpG1."]
    assert good.findings == ()


def test_a_controls_finding_has_the_code_that_stored_decisions_name():
    run = plate(well("X"), well("NTC", 3, 3), places=False)
    assert first_sample(run).findings[0].code == f"control {run.id} row 3"


def test_a_controls_name_in_a_finding_is_marked_as_a_persons():
    class Eraser(Rewriter):
        def rewrite_name(self, name):
            return "erased"

    limits = Limits(controls=(Control("Meyer", "known-age", 40),))
    [finding] = first_sample(plate(well("X"), well("Meyer", NO_RESULT)), limits=limits).findings
    assert str(Eraser().rewrite(finding).text) == "The control “erased” of run.csv failed. It gave no usable result."


def test_an_incomplete_control_puts_the_plate_in_review():
    sample = first_sample(plate(well("X"), well("100%", 96, NO_RESULT)))
    assert findings_of(sample) == [("review", "control")]
    assert sentences_of(sample)[0].startswith("The control “100%” of run.csv is incomplete.")


def test_a_name_that_may_mean_a_blank_puts_the_plate_in_review_without_showing():
    sample = first_sample(plate(well("X"), well("Blank Meyer")))
    assert findings_of(sample) == [("review", "control")]
    assert sentences_of(sample)[0].startswith("The control “Well A2” of run.csv is doubtful.")


@pytest.mark.parametrize(
    ("other", "ages"),
    [
        (well("Blank Meyer", age=40), {}),
        (well("Blank Meyer"), {"Blank Meyer": 40}),
        (well("Blank Meyer", NO_RESULT), {}),
    ],
)
def test_such_a_name_raises_no_doubt_with_an_age_or_without_a_result(other, ages):
    assert first_sample(plate(well("X"), other), ages=ages).findings == ()


@pytest.mark.parametrize(("control", "status"), [(None, "ok"), (Control("Blank Meyer", "no-template"), "withheld")])
def test_the_analyst_settles_a_doubtful_well(control, status):
    run = plate(well("X"), well("Blank Meyer"))
    assert first_sample(run, decisions=[decision("role", (run, 1), control=control)]).status == status


def test_a_failed_plate_does_not_count_where_the_sample_has_no_value_from_it():
    failed = plate(well("X", NO_RESULT, NO_RESULT, pcr="A"), well("NTC", 3, 3))
    assert findings_of(first_sample(failed, plate(well("X", pcr="B")))) == [("ok", "failed")]


def test_a_failed_plate_does_not_count_once_a_rerun_replaces_it():
    failed = plate(well("X"), well("NTC", 3, 3))
    sample = first_sample(failed, plate(well("X", 41, 51)), decisions=[decision("replace", (failed, 0))])
    assert (sample.status, sentences_of(sample)) == ("ok", ["Well A1 was replaced by a re-run."])


@pytest.mark.parametrize(
    ("places", "strict", "status"), [(True, False, "review"), (False, True, "review"), (False, False, "ok")]
)
def test_casework_needs_controls_and_flags_from_an_instrument_or_when_strict(places, strict, status):
    sample = first_sample(plate(well("X", UNFLAGGED, 50), places=places), casework=True, strict=strict)
    assert findings_of(sample) == [(status, "no controls"), (status, "unknown quality")]


def test_donors_need_neither_controls_nor_flags():
    assert first_sample(plate(well("X", UNFLAGGED, 50))).findings == ()


def test_casework_with_a_blank_and_flags_has_no_finding():
    assert first_sample(plate(well("X"), blank()), casework=True).findings == ()


def test_casework_without_a_blank_has_a_note():
    assert findings_of(first_sample(plate(well("X"), well("100%", 96, 96)), casework=True)) == [("ok", "no blank")]


def test_an_empty_cell_needs_no_flag():
    assert findings_of(first_sample(plate(well("X", 40, (None, "unknown")), blank()), casework=True)) == [
        ("ok", "gaps")
    ]


def test_a_sample_without_a_usable_value_is_withheld():
    sample = first_sample(plate(well("X", (40, "failed"), NO_RESULT)))
    assert findings_of(sample) == [("withheld", "no values"), ("ok", "failed")]
    assert sentences_of(sample)[1] == "Failed at every site in A1: left out."


def test_a_failed_bisulfite_conversion_withholds_a_sample():
    assert first_sample(plate(well("X", unconverted=5))).findings == ()
    sample = first_sample(plate(well("X"), well("X", unconverted=5.1)))
    assert findings_of(sample) == [("withheld", "conversion")]
    assert sentences_of(sample) == ["Bisulfite conversion failed in A2: 5.1% is unconverted, and the limit is 5%."]


def test_the_lab_sets_the_limit_of_conversion():
    assert first_sample(plate(well("X", unconverted=3)), limits=Limits(unconverted_max=2)).status == "withheld"


def test_a_failed_conversion_does_not_count_in_a_well_that_gives_no_value():
    assert first_sample(plate(well("X"), well("X", NO_RESULT, NO_RESULT, unconverted=30))).status == "ok"


@pytest.mark.parametrize(("sites", "status"), [((), "ok"), (("CpG1",), "withheld")])
def test_a_failed_conversion_counts_until_the_whole_well_is_excluded(sites, status):
    run = plate(well("X"), well("X", unconverted=30))
    assert first_sample(run, decisions=[decision("exclude", (run, 1), sites=sites)]).status == status


def test_a_check_value_enters_the_mean_and_puts_the_sample_in_review():
    sample = first_sample(plate(well("X", (42, "check", "Low peak"), 50), well("X")))
    assert (findings_of(sample), sample.means["CpG1"]) == ([("review", "check")], 41)
    assert (sentences_of(sample), sample.findings[0].sites) == (["Check at CpG1 in A1 (Low peak)."], ("CpG1",))


def test_a_check_flag_without_a_value_is_a_note():
    sample = first_sample(plate(well("X", (None, "check"), 50), well("X")))
    assert (findings_of(sample), sentences_of(sample)) == ([("ok", "check")], ["Check at CpG1 in A1: left out."])


def test_excluding_a_check_value_ends_the_review():
    run = plate(well("X", (42, "check"), 52), well("X"))
    sample = first_sample(run, decisions=[decision("exclude", (run, 0), sites=("CpG1",))])
    assert (sample.status, sample.means) == ("ok", {"CpG1": 40, "CpG2": 51})
    assert sentences_of(sample) == ["CpG1 of A1 was excluded."]


def test_wells_that_name_two_tissues_withhold_their_sample():
    sample = first_sample(plate(well("X", tissue="Saliva"), well("X", tissue="blood")))
    assert findings_of(sample) == [("withheld", "two tissues")]
    assert sentences_of(sample) == ["Its wells name different tissues: blood and saliva."]


@pytest.mark.parametrize("other", ["BLOOD", ""])
def test_another_letter_case_or_no_tissue_is_no_conflict(other):
    assert first_sample(plate(well("X", tissue="blood"), well("X", tissue=other))).findings == ()


def test_an_excluded_well_is_in_no_conflict():
    run = plate(well("X", tissue="blood", age=30), well("X", tissue="saliva", age=40))
    assert findings_of(first_sample(run, decisions=[decision("exclude", (run, 1))])) == [("ok", "excluded")]


@pytest.mark.parametrize("flag", ["check", "failed", "unknown"])
def test_the_flag_of_a_position_that_the_assay_does_not_use_is_no_finding(flag):
    assert first_sample(plate(with_unused_position(well("X"), 40, flag), blank()), casework=True).findings == ()


@pytest.mark.parametrize(
    ("cells", "sites"), [([NO_RESULT], "CpG1"), ([NO_RESULT, NO_RESULT, 60], "CpG1 and CpG2")], ids=["one", "some"]
)
def test_failed_sites_are_named_unless_they_are_all_of_several(cells, sites):
    assert f"Failed at {sites} in A1: left out." in sentences_of(first_sample(plate(well("X", *cells))))
