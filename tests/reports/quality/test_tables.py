from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.measurement.plate import Reading, Well
from epiage_desktop.domain.quality.control import PlateCheck
from epiage_desktop.domain.quality.decision import Decision, WellId
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.limits import Limits, Repeatability
from epiage_desktop.domain.quality.quality_record import QualityRecord, WellUse
from epiage_desktop.reports.quality.tables import decisions_table, grouped_findings, wells_table


def test_findings_are_listed_gravest_first():
    findings = [("S", Finding(status, status, status)) for status in ("ok", "withheld", "review")]
    assert [row[0] for row in grouped_findings(findings, None).rows] == ["withheld", "review", "note"]


def test_a_message_and_a_stored_sentence_that_read_the_same_are_one_row():
    findings = [("A", Finding("review", "x", message("row", row=3))), ("B", Finding("review", "x", "row 3"))]
    assert grouped_findings(findings, None).rows == [("review", "A and B", "row 3")]


def test_only_a_table_that_may_be_cut_shortens_its_list_of_names():
    findings = [(name, Finding("review", "x", "Text")) for name in "ABCDEFGHI"]
    assert grouped_findings(findings, None).rows[0][1] == "A, B, C, D, E, F, G, H and I"
    assert grouped_findings(findings, 60).rows[0][1] == "A, B, C, D, E and 4 more"


def test_a_value_that_is_not_in_the_mean_stands_in_brackets_beside_its_flag():
    readings = (
        Reading(1, 41.5, "check", warning="Low peak", site="CpG1"),
        Reading(2, 77.0, "failed", site="CpG2"),
        Reading(3, None, "failed", site="CpG3"),
    )
    use = WellUse(WellId("plate", "A1"), Well(2, "S", readings, place="A1"), "S", "review", used=("CpG1",))
    plate = PlateCheck("plate", "plate.csv", "hash", "", "", ())
    quality = QualityRecord(limits=Limits(), repeatability=Repeatability(), plates=(plate,), wells=(use,))
    (row,) = wells_table(quality, [use], ["CpG1", "CpG2", "CpG3"]).rows
    assert row[4:] == (41.5, "(77.00)", None, "review, check", "check: Low peak; failed", "plate.csv")


def test_only_a_decision_that_was_undone_says_so():
    decisions = [
        Decision(action="exclude", wells=(), reason="Kept", id="1"),
        Decision(action="exclude", wells=(), reason="A slip", id="2"),
        Decision(action="undo", wells=(), reason="Put right", id="3", code="2"),
    ]
    assert [row[0].endswith(" (undone)") for row in decisions_table(decisions).rows] == [False, True, False]
