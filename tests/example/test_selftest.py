import pytest
from msgspec.structs import replace

from epiage_desktop.example import known_answers, selftest
from epiage_desktop.example.known_answers import Answer, KnownAnswers
from epiage_desktop.example.selftest import Check, run_checks, verdict
from epiage_desktop.workflows.arrays.clocks import bundled_clocks


@pytest.fixture
def check(workspace, tmp_path):
    """Makes the one check of this name."""
    checks = dict(KnownAnswers(workspace, tmp_path).checks())
    return lambda name: checks[name]()


@pytest.mark.parametrize(("shift", "passed"), [(0.00005, True), (0.00015, False), (float("nan"), False)])
def test_a_clock_must_give_its_known_answer(check, monkeypatch, shift, passed):
    first, *others = bundled_clocks()
    shifted = replace(first, intercept=first.intercept + shift / 21)  # an adult's score of 1 is 21 years
    monkeypatch.setattr("epiage_desktop.workflows.arrays.clocks.bundled_clocks", lambda: (shifted, *others))
    assert check("Clock, filtered-h-272").passed is passed


@pytest.mark.parametrize("last_mean", [82.6, float("nan")])
def test_a_plate_must_give_every_mean(check, monkeypatch, last_mean):
    assert check("Reader, layout B.csv").passed
    monkeypatch.setattr(known_answers, "PLATE_MEANS", (12.5, 42.5, last_mean))
    assert not check("Reader, layout B.csv").passed


def test_a_plate_must_give_its_samples_name(check, monkeypatch):
    monkeypatch.setattr(known_answers, "PLATE_SAMPLE", "12")
    assert check("Reader, layout B.csv") == (False, "the sample 0012, and not 12")


def test_a_report_must_name_its_sample(check, monkeypatch):
    monkeypatch.setattr(known_answers, "ARRAY_SAMPLE", "Somebody else")
    answer = check("Report, array")
    assert not answer.passed
    assert answer.found.endswith("a workbook without its samples")


@pytest.mark.parametrize("differences", [[], ["A difference"]])
def test_verifying_must_tell_an_edited_history_from_a_sound_one(check, monkeypatch, differences):
    assert check("Workspace and history").passed
    monkeypatch.setattr(known_answers, "verify", lambda path: (differences, ""))
    assert not check("Workspace and history").passed


def test_a_wrong_passphrase_key_fails(check, monkeypatch):
    monkeypatch.setattr(known_answers, "scrypt_key", lambda *arguments, **costs: bytes(32))
    assert not check("Passphrases").passed


def test_a_check_that_crashes_fails_and_the_others_still_run(monkeypatch):
    def crash():
        raise OSError("a library is missing")

    checks = [("First", crash), ("Second", lambda: Answer(passed=True, found="all well"))]
    monkeypatch.setattr(selftest.KnownAnswers, "checks", lambda self: checks)
    assert run_checks() == [("First", False, "OSError: a library is missing"), ("Second", True, "all well")]


def test_one_failed_check_fails_the_installation():
    checks = [Check("First", True, ""), Check("Second", False, "")]
    assert verdict(checks) == "FAILED: 1 of 2 checks. Do not use this installation."
    assert verdict(checks[:1]).startswith("PASSED")
