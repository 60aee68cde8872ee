"""The mutation script, on made-up modules."""

import ast
import subprocess
import sys
from textwrap import dedent

import pytest

from build_scripts import remove_guards
from build_scripts.guards.mutant import node_key
from build_scripts.guards.rules import find_mutants
from build_scripts.guards.source import Source

CHECKS = "epiage_desktop/science/checks.py"
SIGNOFF = "epiage_desktop/workflows/casework/signoff.py"

TWO_GUARDS = """\
from collections import namedtuple

Finding = namedtuple("Finding", "status code")


def findings(dna_ng, age):
    if dna_ng < 1:
        yield Finding("withheld", "low-input")
    if age > 90:
        yield Finding("review", "too-old")
"""

ONE_GUARD_TESTED = """\
from epiage_desktop.science.checks import findings


def test_too_little_dna_is_withheld():
    assert list(findings(0.5, 40)) == [("withheld", "low-input")]


def test_that_fires_the_other_guard_but_ignores_its_status():
    assert len(list(findings(5, 95))) == 1
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # the made-up tests need none, and start sooner

    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text), encoding="utf-8")

    write_file("epiage_desktop/__init__.py", "")
    write_file("pytest.ini", "")
    return write_file


def run_script(root):
    command = [sys.executable, "-m", "build_scripts.remove_guards", "--jobs=1", f"--root={root}"]
    return subprocess.run(command, cwd=remove_guards.ROOT, capture_output=True, text=True, check=False)


def changes(root):
    return {(mutant.original, mutant.replacement) for mutant in find_mutants(Source(root))}


def test_the_untested_guard_survives_and_the_tested_one_does_not(write, tmp_path):
    write(CHECKS, TWO_GUARDS)
    write("test_checks.py", ONE_GUARD_TESTED)
    result = run_script(tmp_path)
    assert result.returncode == 1
    assert f'SURVIVED  {CHECKS}:10: yield Finding("review", "too-old")' in result.stdout
    assert "2 mutants: 1 killed, 1 survived" in result.stdout
    assert (tmp_path / CHECKS).read_text("utf-8") == TWO_GUARDS


def test_it_passes_once_a_later_test_checks_what_a_shared_fixture_found(write, tmp_path):
    write(CHECKS, TWO_GUARDS)
    write(
        "test_checks.py",
        """\
        import pytest
        from epiage_desktop.science.checks import findings

        @pytest.fixture(scope="module")
        def statuses():
            return [finding.status for finding in findings(0.5, 95)]

        def test_first(statuses):
            assert statuses[0] == "withheld"

        def test_second(statuses):
            assert statuses[1] == "review"
        """,
    )
    result = run_script(tmp_path)
    assert "2 mutants: 2 killed" in result.stdout
    assert result.returncode == 0


def test_a_guard_that_no_test_fires_is_not_killed(write, tmp_path):
    write(CHECKS, TWO_GUARDS)
    mutant = find_mutants(Source(tmp_path))[0]
    assert remove_guards.judge(tmp_path, mutant, tests=[]) == "never fired"


@pytest.mark.parametrize("breaks", ["the module", "the test file"])
def test_a_mutant_that_only_breaks_an_import_is_no_kill(write, tmp_path, breaks):
    fails_on_import = '\nassert next(findings(0, 0)).status == "withheld"\n'
    write(CHECKS, TWO_GUARDS + fails_on_import if breaks == "the module" else TWO_GUARDS)
    write("test_checks.py", ONE_GUARD_TESTED + fails_on_import if breaks == "the test file" else ONE_GUARD_TESTED)
    mutant = find_mutants(Source(tmp_path))[0]
    test = remove_guards.RecordedTest("test_checks.py::test_too_little_dna_is_withheld", 0, 0, [])
    assert remove_guards.run_trial(tmp_path, mutant, [test]) == "not judged"


def test_each_cause_of_a_finding_is_dropped_alone(write, tmp_path):
    write(
        CHECKS,
        """\
        def findings(age, mixed, flags):
            is_odd = flags.high | flags.low
            if mixed or not 19 <= age <= 65 or is_odd.any():
                yield Finding("review", "odd")
            if mixed or age:
                yield Finding("ok", "note")
        """,
    )
    assert changes(tmp_path) == {
        ("'review'", "'ok'"),
        ("mixed", "(mixed) and False"),
        ("not 19 <= age <= 65", "(not 19 <= age <= 65) and False"),
        ("is_odd.any()", "(is_odd.any()) and False"),
        ("19 <= age <= 65", "19 <= age"),
        ("19 <= age <= 65", "age <= 65"),
        ("flags.high | flags.low", "flags.high"),
        ("flags.high | flags.low", "flags.low"),
    }


def test_a_verdict_is_a_rule_and_a_comparison_with_one_is_not(write, tmp_path):
    write(
        CHECKS,
        """\
        from epiage_desktop.domain import ControlResult

        def judge(reading):
            if reading.quality == "failed":
                return ControlResult("incomplete")
            return ControlResult("passed")
        """,
    )
    assert changes(tmp_path) == {("'incomplete'", "'passed'")}


def test_a_verdict_in_a_pair_is_a_rule_and_a_readings_quality_is_not(write, tmp_path):
    write(
        CHECKS,
        """\
        from epiage_desktop.domain import Verdict

        def flagged(well, quality: Quality): ...

        def judge(well):
            flagged(well, "failed")
            verdict, text = "doubtful", "Its name is odd."
        """,
    )
    assert changes(tmp_path) == {("'doubtful'", "'passed'")}


def test_the_causes_of_a_finding_are_followed_through_a_list_and_a_method(write, tmp_path):
    write(
        CHECKS,
        """\
        class Gap:
            def finding(self) -> Finding:
                return Finding("review", "gap")

        def findings(gaps):
            too_wide = []
            for gap in gaps:
                if gap.in_run or gap.in_pcr:
                    too_wide.append(gap)
            if too_wide:
                yield too_wide[0].finding()
        """,
    )
    assert changes(tmp_path) == {
        ("'review'", "'ok'"),
        ("too_wide", "(too_wide) and False"),
        ("gap.in_run", "(gap.in_run) and False"),
        ("gap.in_pcr", "(gap.in_pcr) and False"),
    }


def test_each_use_of_a_ready_made_finding_is_a_rule(write, tmp_path):
    write(
        CHECKS,
        """\
        NO_AGE = Finding("withheld", "no age")

        def far():
            return Finding("review", "far")

        def finding_on(age, distance):
            if age is None:
                return NO_AGE
            if distance < 3:
                return None
            return far()
        """,
    )
    assert changes(tmp_path) == {
        ("NO_AGE", "__import__('msgspec').structs.replace(NO_AGE, status='ok')"),
        ("'review'", "'ok'"),
        ("distance < 3", "(distance < 3) or True"),
    }


def test_refusals_obstacles_and_their_predicates_are_rules_on_the_way_to_a_signature(write, tmp_path):
    signing = """\
        def _is_complete(lab) -> bool:
            return lab.name and lab.address

        def _obstacle(lab):
            if not _is_complete(lab):
                return "No lab."
            return ""

        def sign(seen):
            if not seen:
                raise Refusal("Look first.")
        """
    write(CHECKS, signing)
    assert changes(tmp_path) == set()
    write(SIGNOFF, signing)
    assert changes(tmp_path) == {
        ("raise Refusal('Look first.')", "pass"),
        ("return 'No lab.'", "pass"),
        ("lab.name and lab.address", "True"),
        ("lab.name", "(lab.name) or True"),
        ("lab.address", "(lab.address) or True"),
    }


def test_a_rule_that_starts_where_another_node_does_has_its_own_key():
    [statement] = ast.parse("low or high").body
    nodes = [statement, statement.value, statement.value.values[0]]
    assert len({node_key(node) for node in nodes}) == 3
