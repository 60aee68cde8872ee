"""The self-test's certificate, for the lab's installation records: each check's outcome, and the verdict."""

import platform
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.domain.common.wording import date_and_time
from epiage_desktop.example.known_answers import SOURCES, Answer, KnownAnswers
from epiage_desktop.reports.layout.document import (
    SOFTWARE,
    Document,
    Facts,
    Paragraph,
    Section,
    Signatures,
    Table,
    columns,
)
from epiage_desktop.reports.layout.render import Rendered, render
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.lab.reports import report_heading


class Check(NamedTuple):
    name: str
    passed: bool
    found: str  # what the check saw, in words

    @property
    def verdict(self) -> str:
        return "pass" if self.passed else "FAIL"


def run_checks(progress: Progress = silent) -> list[Check]:
    outcomes = []
    with tempfile.TemporaryDirectory() as scratch, Workspace.in_memory(practice=True) as workspace:
        checks = list(KnownAnswers(workspace, Path(scratch)).checks())
        for index, (name, make_check) in enumerate(checks):
            progress(index / len(checks), name)
            try:
                answer = make_check()
            except Exception as error:  # a broken installation must fail its check, not stop the certificate
                answer = Answer(passed=False, found=f"{type(error).__name__}: {error}")
            outcomes.append(Check(name, answer.passed, answer.found))
    return outcomes


def installation() -> list[tuple[str, str]]:
    """What was tested, where and when."""
    return [
        ("Software", SOFTWARE),
        ("System", platform.platform()),
        ("Computer", platform.node()),
        ("Date", date_and_time(now())),
    ]


def verdict(checks: Sequence[Check]) -> str:
    failed = [check for check in checks if not check.passed]
    if failed:
        return f"FAILED: {len(failed)} of {len(checks)} checks. Do not use this installation."
    return f"PASSED: this installation gives all {len(checks)} known answers."


def certificate(workspace: Workspace, checks: Sequence[Check]) -> Document:
    rows = [(check.name, check.verdict, check.found) for check in checks]
    table = Table("Checks", columns("Check", "Verdict", "Found"), rows, SOURCES)
    sections = [
        Section("Result", [Paragraph(verdict(checks), emphasis=True), Facts(installation())]),
        Section("Checks", [table]),
        Section("For the laboratory's records", [Signatures([("Checked by", "", "")])]),
    ]
    return Document("Self-test certificate", report_heading(workspace, "TEST"), sections)


def certified(workspace: Workspace, progress: Progress = silent) -> Rendered:
    """Runs the checks, and renders their certificate."""
    return render(certificate(workspace, run_checks(progress)))
