import math

import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.messages import Person, joined, message
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.method.assessment import A_CONTROL, LeftOut
from epiage_desktop.domain.method.identities import Renamer
from epiage_desktop.domain.quality.decision import WellId
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.limits import Limits, Repeatability
from epiage_desktop.domain.quality.quality_record import QualityRecord, WellUse
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.science.donors.eligibility import Selection, usable_people, without_donors, without_repeated_donors
from tests.science.lab import sample_of

SITES = ("A", "B", "C")
NOTE = Finding("ok", "note", "A note.")
DOUBT = Finding("review", "doubt", "A doubt.")
FAULT = Finding("withheld", "mixture", message("estimate.mixture"))


def person(name="X", values=(10.1, 20.2, 30.3), age=40, **facts):
    return sample_of(name, SITES, values, age, **facts)


def usable(*samples, quality=None):
    return usable_people(SampleSet(SITES, samples, (), quality=quality), SITES)


def outcome(selection):
    reasons = {absentee.donor: str(absentee.reason) for absentee in selection.left_out}
    return [sample.name for sample in selection.kept], reasons


@pytest.mark.parametrize("sample", [person(), person(age=0), person(single_source=True), person(findings=(NOTE,))])
def test_a_sound_person_is_kept(sample):
    assert outcome(usable(sample)) == (["X"], {})


@pytest.mark.parametrize(
    ("sample", "reason"),
    [
        (person(findings=(NOTE, DOUBT, DOUBT)), "In review: A doubt."),
        (person(findings=(Finding("withheld", "fault", "A fault."),)), "Withheld: A fault."),
        (person(values=(10, math.nan, math.inf)), "No usable value for B, C."),
        (replace(person(), means={"B": 20, "C": 30}), "No usable value for A."),
        (person(age=None), "No age."),
        (person(single_source=False), "A mixture."),
    ],
)
def test_each_reason_for_leaving_a_person_out(sample, reason):
    assert outcome(usable(sample)) == ([], {"X": reason})


def test_a_reason_holds_the_findings_own_messages_with_the_gravest_first():
    [absentee] = usable(person(findings=(DOUBT, FAULT))).left_out
    assert absentee.reason == message("left-out.withheld", findings=joined([FAULT.text, DOUBT.text]))


def test_a_control_is_left_out_once_even_with_an_age():
    well = WellUse(WellId("plate", "well"), Well(1, "Control", ()), "Control", "control passed")
    quality = QualityRecord(limits=Limits(), repeatability=Repeatability(), wells=(well, well))
    assert usable(person("Control"), person(), quality=quality) == ([person()], [LeftOut("Control", A_CONTROL)])


def test_a_donor_entered_twice_counts_once_under_the_first_name():
    donors = Selection([person("Y", (10.10001, 20.2, 30.3), age=41), person("X")], [])
    expected = (["X"], {"Y": "The same values as donor X, who counts once."})
    assert outcome(without_repeated_donors(donors, SITES)) == expected


@pytest.mark.parametrize(
    ("first", "second"),
    [((10.1, 20.2, 30), (10.1, 20.2, 30)), ((10.1, 20.2, 30.3), (10.1, 20.2, 30.3001))],
    ids=["too few digits to tell", "nearly the same"],
)
def test_values_that_two_people_could_have_leave_nobody_out(first, second):
    donor, other = person("X", first), person("Y", second)
    assert without_repeated_donors(Selection([donor, other], []), SITES).kept == [donor, other]
    assert without_donors(Selection([other], []), [donor], SITES).kept == [other]


@pytest.mark.parametrize("twin", [person("x", (1, 2, 3)), person("Z", age=70)], ids=["name and age", "values"])
def test_a_donor_is_kept_out_of_the_reference(twin):
    reference = without_donors(Selection([twin], []), [person()], SITES)
    assert reference == ([], [LeftOut(twin.name, message("left-out.also-a-donor", donor=Person("X")))])


def test_a_namesake_of_another_age_stays_in_the_reference():
    namesake = person("X", (1, 2, 3), age=41)
    assert without_donors(Selection([namesake], []), [person()], SITES) == ([namesake], [])


def test_erasure_finds_the_donor_in_a_reason():
    [absentee] = without_repeated_donors(Selection([person("1"), person("2")], []), SITES).left_out
    assert absentee.reason.arguments == {"donor": Person("1")}
    assert str(Renamer({"1": "Erased"}).rewrite(absentee).reason) == "The same values as donor Erased, who counts once."
